"""How well the bots play, with 95% intervals and seats rotated, and how long they think.

Run: uv run --extra peer python benchmarks/strength.py TEST [--games N]
The defaults take a few minutes each. docs/bots.md gives the longer runs behind its figures.
"""

from __future__ import annotations

import argparse
import gc
import json
import resource
import subprocess
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, median, stdev
from typing import ClassVar
from weakref import WeakKeyDictionary

import pyspiel
from five_dice_odds import FIVE_ALIKE, Dice, Sheet, odds
from scipy import stats
from throne_room_odds import PIECES, THROWS, odds_for

import rulesdsl
from interpreter import Game, State, bots
from interpreter.bots.budget import MILLISECOND, Level
from interpreter.bots.players import SearchBot
from interpreter.bots.survey import sides_of
from interpreter.contracts.moves import Move, Result
from rulesdsl.folders import bundled_games

MOST_MOVES, LONGEST_DUEL = 1_000, 600
PEER_GAMES = {
    "connect-four": "connect_four",
    "breakthrough": "breakthrough",
    "hex": "hex(board_size=11)",
    "othello": "othello",
}
SECONDS = defaultdict[str, list[float]](list)  # for each choice, by the bot's name
PATHS: WeakKeyDictionary[Game, Path | str] = WeakKeyDictionary()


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


def load(name: str, players: int | None = None, **options: int | str | bool) -> Game:
    """Against a release, a game is played by that release's own rule file, which both can read."""
    released = Released.folder.absolute() / "games" / name / f"{name}.yaml"
    path = released if Released.folder.parts and released.exists() else name
    game = Game(rulesdsl.load(path, options=options), players)
    PATHS[game] = path
    return game


class Released:
    """A bot of an earlier release, in a process of its own that plays the same game from the same seed."""

    folder = Path()
    _SERVER = """
import json, sys, rulesdsl
from interpreter import Game, bots
for line in sys.stdin:
    start, moves = json.loads(line)
    if start:
        path, players, deal, name, seed = start
        if globals().get("loaded") != (path, players):
            loaded, game = (path, players), Game(rulesdsl.load(path), players)
        state, bot = game.start(deal), bots.make(name, seed)
    for move in moves:
        state.apply(move)
    print(bot.choose(state), flush=True)
"""
    _processes: ClassVar[dict[int, subprocess.Popen[str]]] = {}

    def __init__(self, game: Game, deal: int, seat: int, name: str, seed: int, moves: list[Move]) -> None:
        if seat not in self._processes:
            command, pipe = [sys.executable, "-c", self._SERVER], subprocess.PIPE
            self._processes[seat] = subprocess.Popen(
                command, cwd=self.folder, stdin=pipe, stdout=pipe, text=True
            )
        self._process, self._moves, self._told = self._processes[seat], moves, 0
        self._start: object = [str(PATHS[game]), game.players, deal, name, seed]

    def choose(self, state: State, stop: object = None) -> Move:
        assert self._process.stdin and self._process.stdout
        print(json.dumps([self._start, self._moves[self._told :]]), file=self._process.stdin, flush=True)
        self._start, self._told, legal = None, len(self._moves), list(state.legal_moves())
        return legal[legal.index(self._process.stdout.readline().strip())]  # type: ignore[arg-type]


def played(game: Game, names: Sequence[str], deal: int, most_moves: int = MOST_MOVES) -> tuple[Result, int]:
    """The result, and how many moves it took. A game that goes on too long is a draw."""
    state, moves, players = game.start(deal), list[Move](), list[bots.Bot]()
    for seat, name in enumerate(names):
        seed, old = Random(f"{deal} {seat} {name}").getrandbits(64), name.removeprefix("released:")
        players.append(
            Released(game, deal, seat, old, seed, moves) if old != name else bots.make(name, seed, game.rules)
        )
    while state.player is not None and len(moves) < most_moves:
        start = time.process_time()
        moves.append(players[state.player].choose(state))
        if state.legal_moves()[1:]:
            SECONDS[names[state.player]].append(time.process_time() - start)
        state.apply(moves[-1])
    return state.result or Result((), (0,) * game.players), len(moves)


def play(game: Game, names: Sequence[str], deal: int) -> Result:
    return played(game, names, deal)[0]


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
        play_alone(game, "easy", 0)  # The first search of a game also surveys it.
        start, results = (
            time.process_time(),
            [play_alone(game, name, deal) for deal in range(arguments.games or 4)],
        )
        seconds = (time.process_time() - start) / len(results)
        completed = [card < score for score, _ in results for card in range(cards)]
        without_luck = student([(score - luck) / cards for score, luck in results], ".1%")
        print(
            f"{name}, {len(results)} games: {wilson(completed)}; with luck taken out, {without_luck}; "
            f"{seconds:.1f} s a game",
            flush=True,
        )


def duel(arguments: argparse.Namespace) -> None:
    """Throne Room for two, as `--bots ONE OTHER`: wins, and length in moves. `--only` names a house rule."""
    one, other = arguments.bots or ["normal", "race"]
    game, wins, lengths = Game(rulesdsl.load("throne-room", arguments.only or []), 2), [], []
    for number in range(arguments.games or 8):
        deal, seat = divmod(number, 2)
        result, moves = played(game, [other, one] if seat else [one, other], deal, LONGEST_DUEL)
        wins.append(seat in result.winners)
        lengths.append(moves)
    cut_off = wilson([each == LONGEST_DUEL for each in lengths])
    print(f"{one} against {other}, {len(wins)} games: wins {wilson(wins)}")
    print(f"median {median_of(lengths)} moves; unfinished after {LONGEST_DUEL}: {cut_off}", flush=True)


def median_of(values: Sequence[int]) -> str:
    """With the interval between order statistics, which assumes no distribution."""
    ordered, skipped = sorted(values), max(int(stats.binom.ppf(0.025, len(values), 0.5)) - 1, 0)
    return f"{median(values):.0f} ({ordered[skipped]} to {ordered[-1 - skipped]})"


def loss_at_dice(state: State, move: Move) -> float:
    """In points, against best play of Five Dice alone."""
    position, layout = state._position.unpacked(), state.game.program.layout
    sheet, (upper,), (rolls_left,) = (
        [position.slots[slot] for slot in layout.var_slots[name].values()]
        for name in ("sheet", "upper", "rolls_left")
    )
    tray = position.piles[layout.places_of("tray")[0]]
    spots = Counter(layout.faces[position.faces[die]].values["spots"] for die in tray)
    filled = sum((points >= 0) << box for box, points in enumerate(sheet))
    if move.action == "score":
        made: int | Dice = [box.name for box in layout.model.kinds["boxes"].members].index(move.args[0])
    else:
        made = tuple(sorted((spots - Counter(map(int, move.args))).elements()))
    return odds().loss(
        Sheet(filled, upper, sheet[FIVE_ALIKE] > 0), tuple(sorted(spots.elements())), rolls_left, made
    )


def dice(arguments: argparse.Namespace) -> None:
    """Five Dice alone: the mean score, and best play's mean less what the bot's moves gave away."""
    game, best = load("five-dice", 1), odds().best_mean
    for name in arguments.bots or ["normal"]:
        scores, expected = [], []
        for deal in range(arguments.games or 4):
            bot, state, lost = bots.make(name, deal), game.start(deal), 0.0
            while state.result is None:
                lost += loss_at_dice(state, move := bot.choose(state))
                state.apply(move)
            scores.append(state.result.scores[0])
            expected.append(best - lost)
        print(f"{name}, {len(scores)} games: {student(scores, '.0f')}; best play, {best:.2f}")
        print(f"with luck taken out, {student(expected, '.1f')}", flush=True)


def pace(arguments: argparse.Namespace) -> None:
    """4 Kingdoms for four, all of one level: games in a second of processor time."""
    game, games = load("four-kingdoms", 4), arguments.games or 100
    for name in arguments.bots or ["easy"]:
        play(game, [name] * 4, games)  # The first search of a game also surveys it.
        start = time.process_time()
        for deal in range(games):
            play(game, [name] * 4, deal)
        print(f"{name}: {games / (time.process_time() - start):.0f} games a second", flush=True)


def bids(arguments: argparse.Namespace) -> None:
    """Liar's Dice for four with five dice each: raises on a bid that the bot's own cup proves impossible."""
    game = load("liars-dice", 4, dice=5, wild=1, knockout=True)
    layout = game.program.layout
    for name in arguments.bots or ["normal"]:
        raises = []
        for deal in range(arguments.games or 20):
            state = game.start(deal)
            position = state._position.unpacked()
            cup = position.piles[layout.zone_places["cup"][2][0]]
            own = [layout.faces[position.faces[die]].values["spots"] for die in cup]
            face = min(range(2, 7), key=own.count)
            # The other fifteen dice could all help, and the bid is for one more than even that would give.
            if (count := 16 + own.count(face) + own.count(1)) <= 20:
                state.apply(f"bid {count} {face}")
                raises.append(bots.make(name, deal).choose(state).action == "bid")
        print(f"{name}: raised in {sum(raises)} of {len(raises)} deals", flush=True)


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


def their_action(name: str, move: Move, theirs: pyspiel.State) -> int:
    """The same move in OpenSpiel, which numbers some boards' rows from the other side."""
    if name == "connect-four":
        return "abcdefg".index(move.args[0][0])
    wanted = "".join(map(str, move.args)) or "pass"
    if name == "breakthrough":
        wanted = "".join(f"{square[0]}{9 - int(square[1])}" for square in move.args)
    (action,) = (
        each for each in theirs.legal_actions() if theirs.action_to_string(each).rstrip("*") == wanted
    )
    return int(action)


def peer(arguments: argparse.Namespace) -> None:
    """Against OpenSpiel's C++ MCTS bot, given as much processor time as ours takes. A draw is half."""
    for name in arguments.only or PEER_GAMES:
        game, their_game = load(name), pyspiel.load_game(PEER_GAMES[name])
        level = Level(work=arguments.milliseconds * MILLISECOND, may_stop_early=False)
        SearchBot(level, 0).choose(game.start(0))  # The first search of a game also surveys it.
        points, seconds, moves, simulations = [], [0.0, 0.0], [0, 0], 100.0
        # The first game only finds how many simulations they can afford.
        for number in range((arguments.games or 10) + 1):
            seat, ours = number % 2, SearchBot(level, number)
            state, their_state = game.start(number), their_game.new_initial_state()
            if number == 1:
                seconds, moves = [0.0, 0.0], [0, 0]
            before = seconds[:]
            while state.result is None:
                if their_state.action_to_string(their_state.legal_actions()[0]) == "pass":
                    their_state.apply_action(their_state.legal_actions()[0])
                    state.apply("pass") if "pass" in state.legal_moves() else None
                    continue
                actions = {their_action(name, move, their_state): move for move in state.legal_moves()}
                assert sorted(actions) == their_state.legal_actions()
                # The settings of OpenSpiel's own MCTS example, with its solver on.
                rollouts = pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=sum(moves))
                theirs = pyspiel.MCTSBot(
                    their_game, rollouts, 2, round(simulations), 1000, True, sum(moves), False
                )
                is_theirs, start = state.player != seat, time.process_time()
                move = actions[theirs.step(their_state)] if is_theirs else ours.choose(state)
                seconds[is_theirs] += time.process_time() - start
                moves[is_theirs] += 1
                their_state.apply_action(their_action(name, move, their_state))
                state.apply(move)
            simulations *= (seconds[0] - before[0]) / (seconds[1] - before[1])
            points += [(their_state.returns()[seat] + 1) / 2] if number else []
        times = f"{1000 * seconds[0] / moves[0]:.0f} ms a move against {1000 * seconds[1] / moves[1]:.0f}"
        print(f"{name}, {len(points)} games: {wilson(points)}; {times}", flush=True)


def chosen_games(arguments: argparse.Namespace) -> Iterator[tuple[str, Game]]:
    """`throne-room:2` is that game for two."""
    bundled = sorted(each.stem for each in bundled_games().glob("*/*.yaml") if each.stem == each.parent.name)
    for entry in arguments.only or [*bundled, "throne-room:2"]:
        name, _, players = entry.partition(":")
        yield entry, load(name, int(players) if players else None)


def score_gaps(game: Game, stronger: str, weaker: str, deal: int) -> Iterator[list[int]]:
    """On each side, how far the stronger bot outscored each rival. Alone, the rival plays the same deal."""
    sides = sides_of(game.players, game.program.layout.fixed_teams)
    for side in dict.fromkeys(sides):
        scores = play(game, [stronger if each == side else weaker for each in sides], deal).scores
        rivals = [score for score, each in zip(scores, sides, strict=True) if each != side]
        yield [scores[sides.index(side)] - score for score in rivals or play(game, [weaker], deal).scores]


def ladder(arguments: argparse.Namespace) -> None:
    """Each level among the one below: the share of rivals outscored (a tie is half), and by how much."""
    print("| game | bot | against | games | rivals outscored | score ahead | a move, mean and longest |")
    print("|---|---|---|--:|---|---|--:|")
    for title, game in chosen_games(arguments):
        for weaker, stronger in pairwise(arguments.bots or ["random", "easy"]):
            warm_up(game, stronger)
            SECONDS.clear()
            deals, end = list[list[list[int]]](), time.monotonic() + arguments.seconds
            while not deals or (sum(map(len, deals)) < (arguments.games or 400) and time.monotonic() < end):
                deals.append(list(score_gaps(game, stronger, weaker, len(deals))))
            outscored = [fmean((gap > 0) + (gap == 0) / 2 for gap in each) for deal in deals for each in deal]
            by_deal = [fmean(map(fmean, deal)) for deal in deals]
            row = [title, stronger, weaker, str(len(outscored)), wilson(outscored), student(by_deal, "+.2f")]
            seconds = SECONDS[stronger] or [0]
            row.append(f"{fmean(seconds):.3f}, {max(seconds):.2f} s")
            print(f"| {' | '.join(row)} |", flush=True)


def warm_up(game: Game, name: str) -> None:
    """A bot's first choice surveys the game, and does any training."""
    state = game.start(0)
    while len(moves := state.legal_moves()) == 1:
        state.apply(moves[0])
    if moves:
        bots.make(name, 0, game.rules).choose(state)
    # Or Python's collector would spend a tenth of a second on SciPy's objects, in the middle of some move.
    gc.unfreeze()
    gc.collect()
    gc.freeze()


TESTS = {
    "alone": alone,
    "duel": duel,
    "kingdoms": kingdoms,
    "dice": dice,
    "pace": pace,
    "bids": bids,
    "peer": peer,
    "ladder": ladder,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(f"{name:9} {test.__doc__}" for name, test in TESTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("test", choices=TESTS)
    parser.add_argument("--games", type=int, help="for each figure")
    parser.add_argument("--bots", nargs="+", metavar="BOT", help="for `ladder`, weakest first")
    parser.add_argument("--only", nargs="+", metavar="GAME[:PLAYERS]", help="for `ladder`")
    parser.add_argument("--seconds", type=int, default=10, help="after which `ladder` starts no more deals")
    parser.add_argument("--milliseconds", type=int, default=20, help="of work for a move, in `peer`")
    parser.add_argument(
        "--release", type=Path, default=Path(), help="a checkout, for bots like `released:easy`"
    )
    arguments = parser.parse_args()
    Released.folder = arguments.release
    TESTS[arguments.test](arguments)
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    print(f"\n{time.process_time():.0f} CPU-seconds, and at most {memory} MB")


if __name__ == "__main__":
    main()
