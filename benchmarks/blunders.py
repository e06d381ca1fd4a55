"""Counts the deals in which a bot, playing its own copies, makes a mistake that no person would.

Run: uv run --extra peer python benchmarks/blunders.py [--bots NAME ...] [--games N] [--only GAME ...]
"""

from __future__ import annotations

import argparse
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from strength import wilson

import rulesdsl
from interpreter import Game, State, bots
from interpreter.contracts.moves import Move

GAMES = Path(__file__).parent / "games"
MOST_MOVES = 2_000
Deal = list[tuple[State, Move]]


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
    bid = None
    for state, move in deal:
        if bid and move.action == "bid":
            cups = [values_in(state, f"p{seat + 1}.cup", "spots") for seat in range(state.game.players)]
            misses = sum(spots not in (1, int(bid[1])) for spots in cups[state.player])
            if int(bid[0]) > sum(map(len, cups)) - misses:
                return True
        bid = move.args
    return False


def buys_a_debt(deal: Deal) -> bool:
    """buys a Debt"""
    return any(move == "buy debt" for _, move in deal)


def buys_no_shire(deal: Deal) -> bool:
    """buys no Shire"""
    return not any(move == "buy shire" for _, move in deal)


def makes_no_meld(deal: Deal) -> bool:
    """could meld, and never does"""
    could = any(each.action == "meld" for state, _ in deal for each in state.legal_moves())
    return could and not any(move.action == "meld" for _, move in deal)


# For each game: its rules, options, players and blunders.
CASES: dict[str, tuple[str | Path, dict[str, Any], int, list[Callable[[Deal], bool]]]] = {
    "blackjack": (GAMES / "blackjack.yaml", {}, 1, [stands_too_soon]),
    "liars-dice": ("liars-dice", {"dice": 5, "wild": 1, "knockout": True}, 4, [raises_in_vain]),
    "market-town": ("market-town", {}, 2, [buys_a_debt, buys_no_shire]),
    "rummy": (GAMES / "rummy.yaml", {}, 2, [makes_no_meld]),
}


def played(game: Game, name: str, seed: int) -> Iterator[tuple[State, Move]]:
    state, players = game.start(seed), [bots.make(name, 100 * seed + seat) for seat in range(game.players)]
    for _ in range(MOST_MOVES):
        if state.player is None:
            return
        yield state.copy(), (move := players[state.player].choose(state))
        state.apply(move)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", nargs="+", default=["random", "trained"], metavar="NAME")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--only", nargs="+", default=list(CASES), choices=CASES, metavar="GAME")
    arguments = parser.parse_args()
    for title in arguments.only:
        rules, options, players, blunders = CASES[title]
        game = Game(rulesdsl.load(rules).with_options(options), players)
        for name in arguments.bots:
            deals = (list(played(game, name, seed)) for seed in range(arguments.games))
            found = [[blunder(deal) for blunder in blunders] for deal in deals]
            for blunder, made in zip(blunders, zip(*found, strict=True), strict=True):
                print(f"{title}: `{name}` {blunder.__doc__} in {sum(made)} of {len(made)}, {wilson(made)}")
    print(f"\n{time.process_time():.0f} CPU-seconds")


if __name__ == "__main__":
    main()
