"""Draws afresh all that a seat does not know. No module here is ever given the real game.

A `witness` is one game that would have given the seat the same views. `following` keeps it up with each new
view, helped by `clues` and `correcting`, and if nothing else works by `conforming`.

A sample is the end of another such history. The witness's hidden cards are dealt again (`dealing`), traced
back through its story (`recollection`, `scripting`), and played forward through the rules (`replaying`),
which settles the hidden variables and shows whether every move would still have been legal. `searching`
repeats that within a budget, `deducing` rules out cards to shorten it, and `sampling` hands out the results.
"""
