from random import Random

from interpreter.knowledge.memory import witness_of
from interpreter.knowledge.resampling.planting import exchange
from tests.support.tiny import played, tiny

TWO_DECKS = """
format: 1
players: 2
cards:
  stock: {into: supply, named: {copper: {copies: 6}, stone: {copies: 6}}}
zones:
  supply: {per: stock}
  deck: {per: player, seen_by: nobody}
  hand: {per: player, seen_by: nobody}
actions:
  rest: {offered: turn}
flow:
  main:
    - deal 3 from copper.supply to each of deck
    - deal 3 from stone.supply to each of deck
    - shuffle deck
    - {for: player in players, do: deal 3 from player.deck to player.hand}
    - ask p1 for turn
"""


def test_an_exchange_leaves_each_player_the_cards_that_they_are_known_to_own():
    position = witness_of(played(tiny(TWO_DECKS, head="")).watched(), 0).position
    owners = [position.layout.places[place].owner for place in position.places]
    changed = 0
    for seed in range(40):
        becomes = exchange(position, 1, Random(seed)).becomes
        for card, other in enumerate(becomes):
            if position.faces[card] != position.faces[other]:
                changed += 1
                assert owners[card] == owners[other]
    assert changed
