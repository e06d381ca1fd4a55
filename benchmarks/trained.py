"""How well `trained` plays, with 95% intervals and seats rotated, and how fast.

Run: uv run --extra peer python benchmarks/trained.py TEST [--games N] [--effort SECONDS] [--seeds N]
Each game is trained first, once for each seed, unless the cache has it. benchmarks/blunders.py has more.
"""

from __future__ import annotations

import argparse
import time
from collections.abc import Iterator
from statistics import fmean

import pyspiel
from strength import chosen_games, load, student, wilson

from interpreter import Game, State, learning
from interpreter.learning import Policy
from interpreter.playtest.plan import Plan
from interpreter.playtest.playing import play_games

MOST_MOVES = 2_000


def policies(game: Game, arguments: argparse.Namespace) -> Iterator[Policy]:
    return (learning.policy_for(game, seed, arguments.effort) for seed in range(arguments.seeds))


def results(game: Game, policy: Policy, rival: str, games: int) -> Iterator[tuple[list[int], int, list[int]]]:
    """The seats of one `trained` side among rivals, the winners as bits, and the scores."""
    sides = len(set(game.program.layout.fixed_teams)) or game.players
    plan = Plan(game, 1, ("trained", *[rival] * (sides - 1)), MOST_MOVES, policies=(("trained", policy),))
    outcomes, columns = play_games(plan, range(1, games + 1)), plan.columns
    rows = {number: at * columns.width for at, number in enumerate(outcomes.finished)}
    for number in outcomes.numbers:
        seats = [seat for seat, name in enumerate(plan.bots_of(number)) if name == "trained"]
        # A game that goes on too long is a draw.
        winners, *scores = (
            outcomes.rows[rows[number] + at] if number in rows else 0 for at in columns.result
        )
        yield seats, winners, scores


def money(arguments: argparse.Namespace) -> None:
    """Market Town: outright wins against the strategy `money`."""
    game = load("market-town", 2)
    for policy in policies(game, arguments):
        played = results(game, policy, "money", arguments.games)
        print(wilson([winners == 1 << seats[0] for seats, winners, _ in played]))


def dice(arguments: argparse.Namespace) -> None:
    """Five Dice alone: the mean score."""
    game = load("five-dice", 1)
    for policy in policies(game, arguments):
        print(student([scores[0] for _, _, scores in results(game, policy, "", arguments.games)], ".1f"))


def poker(arguments: argparse.Namespace) -> None:
    """Kuhn and Leduc poker: exploitability, in chips a hand. It is exact for each training."""
    for name in ("kuhn-poker", "leduc-poker"):
        game = load(name)
        found = [exploitability(game, policy, name) for policy in policies(game, arguments)]
        print(name, *(f"{each:.3f}" for each in found), "with a mean of", student(found, ".3f"))


def exploitability(game: Game, policy: Policy, name: str) -> float:
    """By OpenSpiel, which is told the policy's chances at each of its information states."""
    theirs, layout = pyspiel.load_game(name.replace("-", "_")), game.program.layout
    is_kuhn, table = name == "kuhn-poker", {}
    pack = ["JS", "QS", "KS"] if is_kuhn else ["JS", "JH", "QS", "QH", "KS", "KH"]
    actions = (
        {"check": 0, "fold": 0, "bet": 1, "call": 1}
        if is_kuhn
        else {"fold": 0, "check": 1, "call": 1, "raise": 2}
    )

    def deal_of(state: State) -> tuple[int, ...]:
        """Each hand, and then the top of the deck."""
        position = state._position.unpacked()
        tops = (position.tops[place] for zone in ("hand", "deck") for place in layout.places_of(zone))
        return tuple(pack.index(layout.faces[position.faces[card]].name) for card in tops)

    def visit(state: State, twin: pyspiel.State, cards: tuple[int, ...]) -> None:
        while twin.is_chance_node():
            twin, cards = twin.child(cards[0]), cards[1:]
        if state.result:
            return
        moves, chances = state.legal_moves(), policy.chances(game, state._position)
        table[twin.information_state_string()] = sorted(zip(map(actions.get, moves), chances, strict=True))
        for move in moves:
            (after := state.copy()).apply(move)
            visit(after, twin.child(actions[move]), cards)

    deals = {deal_of(state): state for state in map(game.start, range(1500))}
    assert len(deals) == len(pack) * (len(pack) - 1) * (len(pack) - 2)
    for cards, state in deals.items():
        visit(state, theirs.new_initial_state(), cards)
    return pyspiel.exploitability(theirs, table)


def kingdoms(arguments: argparse.Namespace) -> None:
    """4 Kingdoms for four: games a second on one core, and how often a seat wins among its copies."""
    game = load("four-kingdoms", 4)
    for policy in policies(game, arguments):
        for name in ("random", "trained"):
            plan, speeds, wins = Plan(game, 1, (name,), policies=(("trained", policy),)), [], []
            for first in range(1, 5 * arguments.games, arguments.games):
                started = time.process_time()
                rows = play_games(plan, range(first, first + arguments.games)).rows
                speeds.append(arguments.games / (time.process_time() - started))
                wins += [bits.bit_count() / 4 for bits in rows[plan.columns.result[0] :: plan.columns.width]]
            print(f"{name}: {student(speeds, ',.0f')} games a second; a seat wins {student(wins, '.1%')}")


def ladder(arguments: argparse.Namespace) -> None:
    """Every bundled game: the share of `random` rivals outscored, a tie as half. Alone, on the same deal."""
    for title, game in chosen_games(arguments):
        for policy in policies(game, arguments):
            played = list(results(game, policy, "random", arguments.games))
            if game.players == 1:
                # A policy that has learned nothing plays at random.
                pairs = zip(played, results(game, Policy(), "random", arguments.games), strict=True)
                played = [([0], 0, ours[2] + theirs[2]) for ours, theirs in pairs]
            gaps = [
                [scores[seats[0]] - score for seat, score in enumerate(scores) if seat not in seats]
                for seats, _, scores in played
            ]
            shares = [fmean(((gap > 0) + (gap >= 0)) / 2 for gap in each) for each in gaps]
            print(
                f"{title:14} {wilson(shares)}, ahead by {student(list(map(fmean, gaps)), '+.2f')}", flush=True
            )


TESTS = {test.__name__: test for test in (money, dice, poker, kingdoms, ladder)}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(f"{name:9} {test.__doc__}" for name, test in TESTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("test", choices=TESTS)
    parser.add_argument("--games", type=int, default=2_000, help="for each figure")
    parser.add_argument("--effort", type=float, default=learning.EFFORT, help="of each training")
    parser.add_argument("--seeds", type=int, default=1, help="independent trainings; bots use the first")
    parser.add_argument("--only", nargs="+", metavar="GAME[:PLAYERS]", help="for `ladder`")
    arguments = parser.parse_args()
    TESTS[arguments.test](arguments)
    print(f"\n{time.process_time():.0f} CPU-seconds")


if __name__ == "__main__":
    main()
