# yaml-language-server: $$schema=$schema
# A house rule, which plays as it stands. Write only what should be different from the game.
# A line that starts with `#` is a comment: delete the `# ` to use it. Indent with spaces, never tabs.
format: 1
extends: $extends
title: $title
about: Say here, in a sentence, what this house rule changes.

# What you write replaces the rule of the same name, a new name adds a rule, and `null` removes one.
# `base` stands for the old rule, as in `base + 1`. `rulesdsl rules` shows all that is in force.
$options$definitions$actions
# The order of play. `before` and `after` add steps to a procedure, and `do` replaces its steps.
flow:
  main:
    before: $announcement
$procedures
# A position, some moves, and what must then be true. `rulesdsl test` runs these with the game's own.
examples:
  The house rule's first question:
    steps:
      - $first_step
