"""A module and a stylesheet for each screen."""
