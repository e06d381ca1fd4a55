"""From a merged rule file to a typed model, reporting every name and type that is wrong."""
