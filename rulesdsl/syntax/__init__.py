"""The grammar of expressions, commands and templates."""
