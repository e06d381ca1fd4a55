"""How well the bots play, with 95% intervals and seats rotated, and how long they think.

Run: uv run --extra peer python benchmarks/strength.py TEST [--games N]
The defaults take a minute or two each. docs/bots.md gives the longer runs behind its figures.
"""

from __future__ import annotations

import argparse
import time
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import sqrt
from random import Random
from statistics import fmean, stdev

import pyspiel
from scipy import stats
from throne_room_odds import PIECES, THROWS, odds_for

import rulesdsl
from interpreter import Game, State, bots
from interpreter.contracts.moves import Result
from interpreter.knowledge.memory import witness_of
from rulesdsl.folders import bundled_games

MOST_MOVES = 5_000


def wilson(outcomes: Sequence[float]) -> str:
    """For outcomes from 0 to 1. With draws among them it is wider than it need be."""
    share, count, z = fmean(outcomes), len(outcomes), stats.norm.ppf(0.975)
    centre = (share + z * z / (2 * count)) / (1 + z * z / count)
    half = z * sqrt(share * (1 - share) / count + z * z / (4 * count * count)) / (1 + z * z / count)
    return f"{share:.1%} ({max(0, centre - half):.1%} to {centre + half:.1%})"


def student(values: Sequence[float], style: str) -> str:
    centre = fmean(values)
    if len(set(values)) < 2:
        return f"{centre:{style}}"
    half = stats.t.ppf(0.975, len(values) - 1) * stdev(values) / sqrt(len(values))
    return f"{centre:{style}} ({centre - half:{style}} to {centre + half:{style}})"


def load(name: str, players: int | None = None) -> Game:
    return Game(rulesdsl.load(name), players)


def play(game: Game, names: Sequence[str], deal: int) -> Result:
    """A game that goes on too long is a draw."""
    players = [
        bots.make(name, Random(f"{deal} {seat} {name}").getrandbits(64)) for seat, name in enumerate(names)
    ]
    state = game.start(deal)
    for _ in range(MOST_MOVES):
        state.apply(players[state.player].choose(state))
        if state.result:
            return state.result
    return Result((), (0,) * game.players)


def one_among(game: Game, one: str, others: str, games: int) -> Iterator[tuple[int, Result]]:
    """Gives the seat of `one` and the result. Each deal is played once with it in each seat."""
    for number in range(games):
        deal, seat = divmod(number, game.players)
        yield seat, play(game, [one if each == seat else others for each in range(game.players)], deal)


class Solitaire:
    """Reads a game of Throne Room for one in the terms of `throne_room_odds`."""

    def __init__(self, state: State) -> None:
        position, layout = state._position.unpacked(), state.game.program.layout

        def letter(number: int) -> str:
            return f".{PIECES}"[number]

        def pieces(zone: str) -> str:
            cards = [card for place in layout.places_of(zone) for card in position.piles[place]]
            return "".join(letter(layout.faces[position.faces[card]].values["piece"]) for card in cards)

        def picture(face: int) -> str:
            return "".join(
                letter(each) for row in reversed(layout.faces[face].values["layout"]) for each in row
            )

        pile = position.piles[layout.places_of("pile")[0]]
        self.court, self.dice, self.cards_left = pieces("court"), pieces("rolled"), len(pile)
        self.throws_left = position.slots[layout.var_slots["throws_left"][()]]
        self.odds = odds_for(picture(position.faces[pile[-1]]))
        self.pictures = [[picture(face) for face in layout.cards[card].faces] for card in pile]

    def luck_of_roll(self) -> float:
        return self.odds.luck_of_roll(self.court, self.throws_left, self.dice)

    def luck_of_card(self) -> float:
        """Any card of the pile could have come up, on either side, and is turned over if it matches."""
        possible = []
        for sides in self.pictures:
            chances = [odds_for(side).of(self.court, THROWS) for side in sides]
            possible.append(fmean(chance for chance in chances if chance < 1))
        return self.odds.of(self.court, THROWS) - fmean(possible)


def play_alone(game: Game, name: str, deal: int) -> tuple[int, float]:
    """The cards completed, and how many of them the dice and the shuffle gave beyond their average."""
    bot, state = bots.make(name, deal + 1), game.start(deal)
    now = Solitaire(state)
    luck = now.luck_of_card() + now.luck_of_roll()
    while True:
        move = bot.choose(state)
        state.apply(move)
        if state.result:
            return state.result.scores[0], luck
        before, now = now, Solitaire(state)
        if now.cards_left < before.cards_left:
            luck += now.luck_of_card()
        if len(now.dice) == 2 and move.action != "concede":
            luck += now.luck_of_roll()


def alone(arguments: argparse.Namespace) -> None:
    """Throne Room alone: the share of cards completed."""
    game = load("throne-room", 1)
    cards = Solitaire(game.start(0)).cards_left
    for name in arguments.bots or ["random", "easy", "normal"]:
        results = [play_alone(game, name, deal) for deal in range(arguments.games or 4)]
        completed = [card < score for score, _ in results for card in range(cards)]
        without_luck = student([(score - luck) / cards for score, luck in results], ".1%")
        print(
            f"{name}, {len(results)} games: {wilson(completed)}; with luck taken out, {without_luck}",
            flush=True,
        )


def duel(arguments: argparse.Namespace) -> None:
    """Throne Room for two: wins against `random`."""
    game = load("throne-room", 2)
    for name in arguments.bots or ["normal"]:
        wins = [
            seat in result.winners for seat, result in one_among(game, name, "random", arguments.games or 8)
        ]
        print(f"{name}, {len(wins)} games: {wilson(wins)}", flush=True)


def kingdoms(arguments: argparse.Namespace) -> None:
    """4 Kingdoms: one bot's wins among three `random`, and as a multiple of theirs."""
    game = load("four-kingdoms", 4)
    for name in arguments.bots or ["normal"]:
        results = list(one_among(game, name, "random", arguments.games or 24))
        wins = [seat in result.winners for seat, result in results]
        others = [len(set(result.winners) - {seat}) / 3 for seat, result in results]
        print(f"{name}, {len(wins)} games: {wilson(wins)}; a random seat, {student(others, '.1%')}")
        print(f"ratio: {ratio(wins, others, game.players)}", flush=True)


def ratio(wins: Sequence[float], others: Sequence[float], games_in_a_deal: int) -> str:
    """With a percentile interval from resampling whole deals."""
    deals = [
        (sum(wins[first : first + games_in_a_deal]), sum(others[first : first + games_in_a_deal]))
        for first in range(0, len(wins), games_in_a_deal)
    ]

    def of(sample: Sequence[tuple[float, float]]) -> float:
        mine, theirs = map(sum, zip(*sample, strict=True))
        return mine / theirs if theirs else float("inf")

    random = Random(0)
    ratios = sorted(of(random.choices(deals, k=len(deals))) for _ in range(10_000))
    return f"{of(deals):.2f} ({ratios[250]:.2f} to {ratios[-251]:.2f})"


def peer(arguments: argparse.Namespace) -> None:
    """Connect Four against OpenSpiel's MCTS bot at equal playouts. A draw is half a win."""
    game, their_game = load("connect-four"), pyspiel.load_game("connect_four")
    for name in arguments.bots or ["mcts:100", "mcts:1000"]:
        playouts, points = int(name.partition(":")[2]), []
        for number in range(arguments.games or 40):
            seat, ours = number % 2, bots.make(name, number)
            # The settings of OpenSpiel's own MCTS example, with its solver on.
            theirs = pyspiel.MCTSBot(
                their_game,
                pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=number),
                uct_c=2,
                max_simulations=playouts,
                max_memory_mb=1000,
                solve=True,
                seed=number,
                verbose=False,
            )
            state, their_state = game.start(number), their_game.new_initial_state()
            while state.result is None:
                by_column = {"abcdefg".index(move.args[0][0]): move for move in state.legal_moves()}
                if state.player == seat:
                    column = "abcdefg".index(ours.choose(state).args[0][0])
                else:
                    column = theirs.step(their_state)
                state.apply(by_column[column])
                their_state.apply_action(column)
            points.append((their_state.returns()[seat] + 1) / 2)
        print(f"{name}, {len(points)} games: {wilson(points)}", flush=True)


def chosen_games(arguments: argparse.Namespace) -> Iterator[tuple[str, Game]]:
    """`throne-room:2` is that game for two."""
    bundled = sorted(each.stem for each in bundled_games().glob("*/*.yaml") if each.stem == each.parent.name)
    for entry in arguments.only or [*bundled, "throne-room:2"]:
        name, _, players = entry.partition(":")
        yield entry, load(name, int(players) if players else None)


def score_gaps(game: Game, stronger: str, weaker: str, games: int) -> Iterator[list[int]]:
    """For each game, how far the stronger bot outscored each rival. Alone, the rival plays the same deal."""
    for number, (seat, result) in enumerate(one_among(game, stronger, weaker, games)):
        rivals = result.scores[:seat] + result.scores[seat + 1 :] or play(game, [weaker], number).scores
        yield [result.scores[seat] - score for score in rivals]


def ladder(arguments: argparse.Namespace) -> None:
    """Each level among the one below: the share of rivals outscored (a tie is half), and by how much."""
    print("| game | bot | against | games | rivals outscored | score ahead |\n|---|---|---|--:|---|---|")
    for title, game in chosen_games(arguments):
        seats = game.players
        games = seats * max(1, round((arguments.games or 20) / seats))
        for weaker, stronger in pairwise(arguments.bots or ["random", "easy"]):
            gaps = list(score_gaps(game, stronger, weaker, games))
            outscored = [fmean((gap > 0) + (gap == 0) / 2 for gap in each) for each in gaps]
            by_deal = [fmean(map(fmean, gaps[first : first + seats])) for first in range(0, games, seats)]
            row = [title, stronger, weaker, str(games), wilson(outscored), student(by_deal, "+.2f")]
            print(f"| {' | '.join(row)} |", flush=True)


def thinking_time(arguments: argparse.Namespace) -> None:
    """CPU seconds for a decision, as the mean and the longest, at positions drawn from random games."""
    names = arguments.bots or ["easy", "normal", "hard"]
    print(f"| game | {' | '.join(names)} |\n|---|{'--:|' * len(names)}")
    for title, game in chosen_games(arguments):
        states, cells = [some_decision(game, deal) for deal in range(arguments.games or 3)], []
        bots.make("mcts:1").choose(states[0])  # The first search of a game also surveys it.
        for name in names:
            seconds = []
            for state in states:
                start = time.process_time()
                bots.make(name, 0).choose(state)
                seconds.append(time.process_time() - start)
            cells.append(f"{fmean(seconds):.2f}, {max(seconds):.2f}")
        print(f"| {title} | {' | '.join(cells)} |", flush=True)


def some_decision(game: Game, deal: int) -> State:
    """From the first half of a game, since the last moves need little thought."""
    random, state, decisions = Random(deal), game.start(deal), []
    while state.result is None:
        if len(state.legal_moves()) > 1:
            decisions.append(state.copy())
        state.apply(random.choice(state.legal_moves()))
    decision = random.choice(decisions[: (len(decisions) + 1) // 2])
    witness_of(decision.watched(), decision.player)  # In play, a bot has kept up with the game so far.
    return decision


TESTS = {
    "alone": alone,
    "duel": duel,
    "kingdoms": kingdoms,
    "peer": peer,
    "ladder": ladder,
    "time": thinking_time,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(f"{name:9} {test.__doc__}" for name, test in TESTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("test", choices=TESTS)
    parser.add_argument("--games", type=int, help="for each figure; for `time`, positions")
    parser.add_argument("--bots", nargs="+", metavar="BOT", help="for `ladder`, weakest first")
    parser.add_argument("--only", nargs="+", metavar="GAME[:PLAYERS]", help="for `ladder` and `time`")
    arguments = parser.parse_args()
    TESTS[arguments.test](arguments)
    print(f"\n{time.process_time():.0f} CPU-seconds")


if __name__ == "__main__":
    main()
