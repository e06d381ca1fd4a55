"""A playtest's report for people. `composing` lays it out as a `sheet`, which `terminal` and `page` draw."""
