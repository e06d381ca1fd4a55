"""One training, and all the games that its bot then plays: the unit of work, wherever it is done."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, permutations
from typing import Literal

from interpreter import learning
from interpreter.backends.native.codec import Declined
from interpreter.bots.budget import LEVELS
from interpreter.bots.players import SearchBot
from interpreter.learning.training import train
from interpreter.playtest.batches import Batch, play_batch
from interpreter.playtest.designs import designs_of
from interpreter.playtest.plan import MOST_FAILURES, Denial, Plan
from interpreter.playtest.playing import Stop, Stopped
from interpreter.playtest.skilled.effort import Effort
from interpreter.playtest.tally import Tally
from rulesdsl import RulesError
from rulesdsl.card_settings import is_for_a_card

TRAINED, SEARCHING, RANDOM = "trained", "easy", "random"
# A skilled game's number says how to play it again: 3,000,017 is the 17th of the third training, and the
# searching bot's games start halfway to the next.
STRIDE = 1_000_000
FEW_CARDS = 30
MOST_STRATEGIES = 6
# Searching bots that block each other would otherwise spend the whole budget on one game.
SEARCH_MOVE_LIMIT = 600

# The moves of each kind of match, as a share of those that the training made.
_SELF_PLAY, _AGAINST_RANDOM, _STRATEGIES, _DENIALS, _EACH_DENIAL = 0.15, 0.04, 0.08, 0.25, 0.04
_WATCHED = 1_500  # moves for each second of training, since Python follows each
# The searching bot's time, as a share of the training's, and in nanoseconds what it does not count of a move.
_SEARCHING_SHARE, _WORK_IN_PYTHON = 0.4, 100_000
_WORK_TO_BEGIN = 10**8  # it first surveys the game
_MOST_TRIED, _FEWEST_SEARCHED = 100, 4  # moves to learn its cost, and games worth its playing by itself
_OFTEN_TAKEN = 0.25  # times a game, or for each time that it is played
_MOST_GAMES = 600  # of one match, for each second of training


@dataclass
class Trial:
    """What one training's games showed."""

    self_play: Tally
    watched: Tally = field(default_factory=Tally)
    watched_at_random: Tally = field(default_factory=Tally)
    searched: Tally = field(default_factory=Tally)
    # By the bot that has one seat or team, and the one that has the rest.
    matches: dict[tuple[str, str], Tally] = field(default_factory=dict)
    denials: dict[str, Tally] = field(default_factory=dict)
    rows: list[str] = field(default_factory=list)  # of the CSV
    seconds: float = 0

    def use_of(self, card: str) -> Literal["taken", "played"] | None:
        """What players decide: whether to have it, or if it mostly just comes to them, whether to play it."""
        counts = [
            (_times(tally, card, "taken"), _times(tally, card, "played"))
            for tally in (self.watched, self.watched_at_random)
        ]
        if any(taken > min(_OFTEN_TAKEN, _OFTEN_TAKEN * played) for taken, played in counts):
            return "taken"
        return "played" if any(played for _, played in counts) else None


def _times(watched: Tally, card: str, use: str) -> float:
    """By a player in a game."""
    sums = watched.watch.get(("design", card, use))
    return sums.total / sums.size if sums else 0


@dataclass(frozen=True)
class Training:
    """A job for a pool."""

    plan: int  # its position among the study's plans
    number: int  # from 1
    effort: Effort
    swept: str = ""  # the setting that the study sweeps
    columns: tuple[str, ...] = ()  # of the CSV, if there is one

    def play(self, plan: Plan, stop: Stop = bool) -> Trial:
        started = time.perf_counter()
        trial = _Matches(self, trained_plan(plan, self.number, self.effort, stop), stop).play()
        trial.seconds = time.perf_counter() - started
        return trial


def plan_for(plan: Plan, bot: str) -> Plan:
    """For `bot` in every seat, but with no policy."""
    limit = min(plan.move_limit, SEARCH_MOVE_LIMIT) if bot == SEARCHING else plan.move_limit
    return Plan(plan.game, plan.seed, (bot,), limit, plan.label)


def sides_of(plan: Plan) -> int:
    """How many seats or fixed teams there are. A lone player counts as two, since two bots take turns."""
    return replace(plan, bots=(TRAINED, RANDOM)).rotation


def trained_plan(plan: Plan, training: int, effort: Effort, stop: Stop = bool) -> Plan:
    """It goes past the cache, which a study with a fresh seed would fill with what nobody asks for again."""
    try:
        policy = train(plan.game, plan.seed * STRIDE + training, effort.seconds, stop=stop)
    except learning.Stopped:
        raise Stopped from None
    except Declined:
        policy = learning.Policy()
    return replace(plan_for(plan, TRAINED), policies=((TRAINED, policy),))


def plan_of_game(plan: Plan, number: int, effort: Effort) -> Plan:
    """That which played a skilled game."""
    training, within = divmod(number, STRIDE)
    return plan_for(plan, SEARCHING) if within > STRIDE // 2 else trained_plan(plan, training, effort)


class _Matches:
    def __init__(self, job: Training, plan: Plan, stop: Stop) -> None:
        self._job, self._plan, self._stop = job, plan, stop
        self._seconds, self._moves = job.effort.seconds, plan.policies[0][1].moves
        self._sides = sides_of(plan)
        self._rows: list[str] = []
        self._dealt = 0  # each match has deals of its own, so that one run of luck cannot colour them all

    def play(self) -> Trial:
        plan, watching = self._plan, _WATCHED * self._seconds
        trial = Trial(self._play(plan, _SELF_PLAY * self._moves, is_kept=True), rows=self._rows)
        if len(trial.self_play.failures) >= MOST_FAILURES:
            return trial
        trial.matches[TRAINED, RANDOM] = self._match(TRAINED, RANDOM, _AGAINST_RANDOM * self._moves)
        self._search(trial)
        if not trial.self_play.finished:
            return trial
        watching = min(watching, _SELF_PLAY * self._moves)
        trial.watched = self._play(replace(plan, is_watched=True), watching)
        trial.watched_at_random = self._play(replace(plan_for(plan, RANDOM), is_watched=True), watching / 2)
        self._deny(trial)
        pairs = list(self._pairs_with_strategies())
        for pair in pairs:
            if replace(plan, bots=pair).is_quick:
                trial.matches[pair] = self._match(*pair, _STRATEGIES * self._moves / len(pairs))
            elif (moves := self._searched_moves / len(pairs)) >= self._length(trial) * self._sides:
                trial.matches[pair] = self._match(*pair, moves)
        return trial

    @cached_property
    def _searched_moves(self) -> float:
        """How many fit the budget, to judge by the work that the searching bot counts in a trial game."""
        budget, game = _SEARCHING_SHARE * self._seconds * 1e9, self._plan.game
        bots = [SearchBot(LEVELS[SEARCHING], seat) for seat in range(game.players)]
        moves = work = 0
        if budget < _WORK_TO_BEGIN:
            return 0
        with suppress(RulesError):  # the games that count will report it
            state = game.start(self._plan.seed_of(self._job.number * STRIDE))
            while state.player is not None and work < budget / 5 and moves < _MOST_TRIED:
                state.apply(bots[state.player].choose(state, self._stop))
                moves += 1
                work = sum(bot.work for bot in bots) + moves * _WORK_IN_PYTHON
        if self._stop():
            raise Stopped
        return budget * moves / work if work else 0

    def _length(self, trial: Trial) -> float:
        return _moves_in(trial.self_play, SEARCH_MOVE_LIMIT) / trial.self_play.games

    def _search(self, trial: Trial) -> None:
        """If few games fit, all go to the match with the trained bot."""
        length = max(self._length(trial), 1)
        if (moves := self._searched_moves) >= 2 * _FEWEST_SEARCHED * length:
            moves /= 2
            trial.searched = self._play(plan_for(self._plan, SEARCHING), moves, is_kept=True)
        if moves >= length:  # it makes only its own side's moves, in each game of a round
            trial.matches[SEARCHING, TRAINED] = self._match(SEARCHING, TRAINED, moves * self._sides / 2)

    def _deny(self, trial: Trial) -> None:
        effort, cards = self._job.effort, designs_of(self._plan.game)
        swept = self._job.swept.rpartition(".")[0] if is_for_a_card(self._job.swept) else ""
        is_all = effort.denies_every_card or len(cards) <= FEW_CARDS
        uses = {card: trial.use_of(card) for card in cards if is_all or card == swept}
        # To deny this bot a card that it never uses would change nothing.
        trial.denials = {card: Tally() for card in uses}
        denials = [
            Denial(card, use) for card, use in uses.items() if use and _times(trial.watched, card, use)
        ]
        for denial in denials:
            share = max(_DENIALS / len(denials), _EACH_DENIAL * effort.denies_every_card)
            trial.denials[denial.design] = self._play(replace(self._plan, denied=denial), share * self._moves)

    def _pairs_with_strategies(self) -> Iterator[tuple[str, str]]:
        written = self._plan.game.rules.model.strategies
        in_time = [name for name, each in written.items() if each.otherwise in (RANDOM, TRAINED, SEARCHING)]
        names = [TRAINED, *in_time[:MOST_STRATEGIES]]
        # With two sides, one match shows both.
        yield from (permutations if self._sides > 2 else combinations)(names, 2)
        yield from ((name, RANDOM) for name in names[1:])

    def _match(self, bot: str, rival: str, moves: float) -> Tally:
        plan = replace(self._plan, bots=(bot, *[rival] * (self._sides - 1)))
        if not plan.is_quick:
            plan = replace(plan, move_limit=min(plan.move_limit, SEARCH_MOVE_LIMIT))
        return self._play(plan, moves)

    def _play(self, plan: Plan, moves: float, is_kept: bool = False) -> Tally:
        """Whole rounds, in which each bot has had each seat, until about that many moves are made.

        Games that are kept have rows in the CSV.
        """
        each_round = plan.game.players if plan.denied else plan.rotation
        most = min(_MOST_GAMES * max(self._seconds, 0.5), STRIDE // 2 - each_round) // each_round
        tally, rounds, columns = Tally(), 1, self._job.columns * is_kept
        offset = STRIDE // 2 if plan.bots == (SEARCHING,) else self._dealt
        while rounds >= 1 and len(tally.failures) < MOST_FAILURES:
            first = self._job.number * STRIDE + offset + tally.games + 1
            numbers = range(first, first + rounds * each_round)
            batch = Batch(numbers, 0, frozenset(tally.seen), MOST_FAILURES - len(tally.failures), columns)
            played = play_batch(plan, batch, self._stop)
            tally.merge(played.tally)
            self._rows += [played.rows] * is_kept
            so_far = tally.games // each_round
            wanted = so_far * moves / max(_moves_in(tally, plan.move_limit), 1)
            rounds = int(min(wanted, most, 4 * so_far)) - so_far
        self._dealt += tally.games
        return tally


def _moves_in(tally: Tally, limit: int) -> int:
    finished = sum(min(moves, limit) * games for moves, games in tally.lengths.items())
    return finished + tally.unfinished * limit + sum(each.moves for each in tally.failures)
