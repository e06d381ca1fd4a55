"""A hidden-traitor game and a rummy, neither of them bundled."""

import pytest

from rulesdsl import RulesError
from tests.support.tiny import played, tiny

MOLES = """
format: 1
title: Moles
players: 5
kinds:
  side: [mole, gardener]
cards:
  roles: {for: {side: side}, copies: 2 if side == mole else 3, into: box}
zones:
  box: {seen_by: nobody}
  role: {per: player, seen_by: owner}
teams:
  moles: {members: players where it.role.top.side == mole, seen_by: members, color: red}
  gardeners: {members: players, seen_by: nobody}
vars:
  beds: {per: team, title: Beds}
  tunnels: {per: team, seen_by: members, title: Tunnels}
  spoilt: false
actions:
  invite:
    offered: leading
    choose: {guest: "players - [me]"}
    do:
      - spoilt = false
      - ask each of [me, guest] for digging
      - let scorer = moles if spoilt else gardeners
      - scorer.beds += 1
  dig: {offered: digging, seen_by: me}
  spoil: {offered: digging, seen_by: me, when: me in moles, do: spoilt = true}
flow:
  main:
    - shuffle box
    - deal 1 from box to each of role
    - moles.tunnels = 7
    - turns: leader
      while: moles.beds + gardeners.beds < 3
      do: ask leader for leading
    - win max(teams by it.beds)
"""

RUMMY = """
format: 1
title: Rummy
include: [aces-low]
players: 2
cards:
  playing_cards: {where: rank <= seven, into: stock}
zones:
  stock: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  laid: {per: player}
define:
  is_set(group): count(unique(card.rank for card in group)) == 1
  is_run(group):
    - let values = [card.rank.value for card in group]
    - count(unique(card.suit for card in group)) == 1 and max(values) - min(values) == count(group) - 1
  melds(held): subsets(held, 3..4) where is_set(it) or is_run(it)
  worth(group): sum(card.rank.value for card in group)
  deadwood(held): worth(held) - worth(flatten(best_split(melds(held) by worth(it))))
actions:
  meld:
    offered: turn
    choose: {group: melds(me.hand)}
    do: move group to me.laid
  draw: {offered: turn, do: deal 1 from stock to me.hand}
flow:
  main:
    - shuffle stock
    - deal 7 from stock to each of hand
    - turns: player
      while: stock
      do: ask player for turn
result:
  score: -deadwood(player.hand)
"""


def changed(text, *pairs):
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    return tiny(text, head="")


def moles_are(*seats, moves=(), changes=()):
    roles = " ".join("mole" if seat in seats else "gardener" for seat in range(5))
    return played(changed(MOLES, *changes), *moves, chance=[f"shuffle box gives {roles}"])


def rummy_with(hand, *moves):
    """The first player's hand. The other's has no meld."""
    dealt = zip(hand.split(), ["AC", "AD", "2S", "3D", "3C", "4S", "6C"], strict=True)
    cards = " ".join(card for pair in dealt for card in pair)
    return played(changed(RUMMY), *moves, chance=[f"shuffle stock gives {cards}"])


def known(state, seat):
    return {team["name"]: team["members"] for team in state.view(seat).to_dict()["teams"]}


def error_in(text, *pairs):
    with pytest.raises(RulesError) as raised:
        changed(text, *pairs).start(0)
    (error,) = (each for each in raised.value.diagnostics if each.severity == "error")
    return f"{error.message}. {error.help}"
