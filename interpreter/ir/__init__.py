"""The rules as a back end runs them, for one set of options and number of players."""
