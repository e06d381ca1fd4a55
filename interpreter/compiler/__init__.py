"""From checked rules to a program, for one choice of options and number of players."""
