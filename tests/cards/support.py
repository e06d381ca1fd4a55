"""A small card game, to which each test adds its own cards."""

import pytest

from rulesdsl import RulesError
from tests.support.tiny import log_of, played, tiny

GAME = """
format: 1
players: 3
zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  table: {per: player}
  middle: {}
vars:
  life: {per: player, start: 10, title: Life}
define:
  price(card): card.cost
actions:
  play:
    offered: turn
    choose: {card: me.hand}
    do: [move card to me.table, resolve card]
  hit:
    offered: turn
    choose: {rival: "players - [me]"}
    do: hurt(rival, 3)
  quote:
    offered: turn
    do: say {price(card) for card in me.hand}
  rest: {offered: turn, ends: true}
flow:
  main:
    - for: player in players
      do: ask player for turn while true
  hurt(victim, amount):
    - victim.life -= amount
    - say {victim} loses {amount}
cards:
  junk: {copies: 3, fields: {cost: 5}, into: p1.hand}
"""


def game_with(cards, more=""):
    """`cards` are groups, indented by any amount."""
    lines = [line for line in cards.splitlines() if line.strip()]
    margin = len(lines[0]) - len(lines[0].lstrip())
    return tiny(GAME + "".join(f"  {line[margin:]}\n" for line in lines) + more, head="")


def said(state):
    """The lines of the log that are not moves."""
    return [
        line for line in log_of(state, None) if not line.startswith(("Player 1:", "Player 2:", "Player 3:"))
    ]


def story(cards, *moves):
    return said(played(game_with(cards), *moves))


def question(state):
    return state.player, sorted(map(str, state.legal_moves()))


def errors_in(cards, more=""):
    with pytest.raises(RulesError) as raised:
        game_with(cards, more)
    return [f"{each.message}. {each.help}" for each in raised.value.diagnostics if each.severity == "error"]
