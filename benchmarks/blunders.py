"""Counts the deals in which a bot makes a mistake that no person would.

Run: uv run --extra peer python benchmarks/blunders.py [--bots NAME ...] [--games N] [--only GAME ...]
"""

from __future__ import annotations

import argparse
import time
from collections.abc import Callable, Iterator, Mapping
from itertools import tee
from pathlib import Path
from typing import Any, NamedTuple

from strength import wilson

import rulesdsl
from interpreter import Game, State, bots
from interpreter.contracts.moves import Move

GAMES = Path(__file__).parent / "games"
MOST_MOVES = 2_000
Deal = Iterator[tuple[State, Move]]  # the bot's own moves, each with the state that it was chosen in


def values_in(state: State, place: str, field: str) -> list[Any]:
    position, layout = state._position.unpacked(), state.game.program.layout
    cards = position.piles[layout.place_numbers[place]]
    return [layout.faces[position.faces[card]].values[field] for card in cards]


def stands_too_soon(deal: Deal) -> bool:
    """stands on 11 or less"""
    totals = (values_in(state, "hand", "pips") for state, move in deal if move == "stand")
    return any(sum(pips) + 10 * (1 in pips) <= 11 for pips in totals)


def raises_in_vain(deal: Deal) -> bool:
    """raises on a bid that its own cup disproves"""
    for state, move in deal:
        slots, layout = state._position.unpacked().slots, state.game.program.layout
        quantity, face = (slots[layout.var_slots[name][()]] for name in ("bid_quantity", "bid_face"))
        cups = [values_in(state, f"p{seat + 1}.cup", "spots") for seat in range(state.game.players)]
        misses = sum(spots not in (1, face) for spots in cups[state.player])
        if move.action == "bid" and quantity > sum(map(len, cups)) - misses:
            return True
    return False


def buys_a_debt(deal: Deal) -> bool:
    """buys a Debt"""
    return any(move == "buy debt" for _, move in deal)


def buys_no_shire(deal: Deal) -> bool:
    """buys no Shire"""
    return not any(move == "buy shire" for _, move in deal)


def makes_no_meld(deal: Deal) -> bool:
    """could meld, and never does"""
    could = False
    for state, move in deal:
        if move.action == "meld":
            return False
        could |= any(each.action == "meld" for each in state.legal_moves())
    return could


class Case(NamedTuple):
    rules: str | Path
    players: int
    blunders: list[Callable[[Deal], bool]]
    options: Mapping[str, Any] = {}
    rival: str = ""  # who has the other seats, if not the bot's copies


CASES = {
    "blackjack": Case(GAMES / "blackjack.yaml", 1, [stands_too_soon]),
    "liars-dice": Case("liars-dice", 4, [raises_in_vain], {"dice": 5, "wild": 1, "knockout": True}),
    "market-town": Case("market-town", 2, [buys_a_debt, buys_no_shire], rival="money"),
    "rummy": Case(GAMES / "rummy.yaml", 2, [makes_no_meld]),
}


def played(game: Game, name: str, rival: str, number: int, wins: list[bool]) -> Deal:
    """It goes on only for as long as it is read. If it ends, `wins` is told whether one seat won alone."""
    own, state = number % game.players, game.start(number)
    names = [name if seat == own else rival or name for seat in range(game.players)]
    players = [bots.make(each, 100 * number + seat, game.rules) for seat, each in enumerate(names)]
    for _ in range(MOST_MOVES):
        if state.player is None:
            break
        move = players[state.player].choose(state)
        if names[state.player] == name:
            yield state.copy(), move
        state.apply(move)
    wins.append(bool(state.result and state.result.winners == (own,)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", nargs="+", default=["random", "trained"], metavar="NAME")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--only", nargs="+", default=list(CASES), choices=CASES, metavar="GAME")
    arguments = parser.parse_args()
    for title in arguments.only:
        rules, players, blunders, options, rival = CASES[title]
        game = Game(rulesdsl.load(rules).with_options(options), players)
        for name in arguments.bots:
            wins, found = list[bool](), []
            for number in range(arguments.games):
                deals = tee(played(game, name, rival, number, wins), len(blunders))
                found.append([blunder(deal) for blunder, deal in zip(blunders, deals, strict=True)])
            if rival:
                print(f"{title}: `{name}` beats `{rival}` in {sum(wins)} of {len(wins)}, {wilson(wins)}")
            for blunder, made in zip(blunders, zip(*found, strict=True), strict=True):
                print(f"{title}: `{name}` {blunder.__doc__} in {sum(made)} of {len(made)}, {wilson(made)}")
    print(f"\n{time.process_time():.0f} CPU-seconds")


if __name__ == "__main__":
    main()
