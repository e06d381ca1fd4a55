"""A game with no rules but its boards, of which a test asks questions."""

from textwrap import dedent, indent

import pytest

from rulesdsl import RulesError
from tests.support.oracle import play_every_way
from tests.support.tiny import log_of, played, tiny

GAME = """
format: 1
players: 2
cards:
  stones: {copies: 30, look: piece, into: box}
vars:
  never: false
actions:
  %s
flow:
  main:
%s
    - ask p1 for turn
zones:
  box: {}
%s
"""
LAND = r"""
land:
  map: |
    fen --- moor --- crag
       \   /          |
        wold ------- vale   isle
  places:
    moor: {title: Moor, worth: 2}
  links:
    fen - moor: {length: 3}
    moor - crag: {length: 2}
    moor - wold: {length: 4}
road: {edges_of: land}
"""


def game_with(zones, *steps, actions="wait: {offered: turn}"):
    steps = "\n".join(f"    - {step}" for step in steps)
    return tiny(GAME % (actions, steps, indent(dedent(zones), "  ")), head="")


def assert_all(zones, *claims, stones=()):
    """Each claim holds on the reference back end, and every other way of running the rules agrees."""
    steps = [f"move box.top to {place}" for place in stones]
    for number, claim in enumerate(claims):
        steps.append(f'{{if: "{claim}", then: say {number} holds, else: [say {number} fails, never = true]}}')
    game = game_with(zones, *steps)
    verdicts = [line.split()[1] for line in log_of(played(game), None)]
    assert dict(zip(claims, verdicts, strict=True)) == dict.fromkeys(claims, "holds")
    assert play_every_way(game, 0, moves=1) == 1


def error_in(zones, *steps):
    """The only error: what its carets are under, its message and its help."""
    with pytest.raises(RulesError) as raised:
        game_with(zones, *steps)
    (error,) = (each for each in raised.value.diagnostics if each.severity == "error")
    return error.excerpt[error.column - 1 :][: error.length], error.message, error.help
