"""Moves a witness on to an observer's next view, by trying what could have happened until something fits."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import count, zip_longest
from random import Random
from typing import Any, NamedTuple

from interpreter.backends.moves import picked
from interpreter.backends.reference.position import ReferencePosition
from interpreter.contracts.view import LogEntry
from interpreter.knowledge.glances import Glance, differences
from interpreter.knowledge.resampling.acting import Director
from interpreter.knowledge.resampling.clues import WORDED_ALIKE, Answer, Clues
from interpreter.knowledge.resampling.conforming import conformed, set_variables
from interpreter.knowledge.resampling.correcting import correction
from interpreter.knowledge.resampling.dealing import Deal, Dealer, redealt
from interpreter.knowledge.resampling.planting import Planter, exchange
from interpreter.knowledge.resampling.replaying import Replay
from interpreter.knowledge.resampling.scripting import Scene
from interpreter.knowledge.resampling.searching import Search
from interpreter.knowledge.resampling.story import Renamed
from interpreter.knowledge.resampling.witness import Witness, WitnessPosition
from interpreter.knowledge.views.log import Retold
from rulesdsl.builtins import FUEL_FOR_A_MOVE
from rulesdsl.faults import Fault

# Work is counted in trials of a small game. Each view earns some, and may spend half of what is saved up too.
_EARNED, MOST_SAVED = 50, 2_500
_THINGS_IN_A_TRIAL = 200
_FUEL_IN_A_TRIAL = 5_000
_REPLAYED_MOVES_IN_A_TRIAL = 5
_LISTED_MOVES_IN_A_TRIAL = 100
# In moves replayed, for one round.
_EFFORT_FOR_A_HISTORY, _EFFORT_FOR_A_VARIATION = 300, 40
# After these, most rounds only exchange two cards of the best trial so far.
_ROUNDS_OF_WHOLE_DEALS = 12
_CORRECTIONS = 4
_MOST_RANKED = 300
_UNTOLD: LogEntry = {"text": [{"text": "Something happens."}], "seat": None, "places": []}


class _Start(NamedTuple):
    """The witness just before the move, or that with other hidden cards and variables."""

    position: WitnessPosition
    becomes: list[int] | None = None  # for each of the witness's cards, the one that has taken its position
    replay: Replay | None = None  # the other history

    def changed_to(self, position: ReferencePosition, deal: Deal) -> _Start:
        becomes = [deal.becomes[card] for card in self.becomes] if self.becomes else deal.becomes
        return _Start(self.position.become(position, deal.becomes), becomes, self.replay)

    def dealt(self, deal: Deal | None) -> _Start:
        return self.changed_to(redealt(self.position, deal), deal) if deal else self


class _Trial(NamedTuple):
    start: _Start
    answer: Answer | None
    position: WitnessPosition
    glance: Glance
    errors: int


def follow(witness: Witness, glance: Glance) -> Witness:
    game, observer, last = witness.game, witness.observer, witness.glance
    if last and glance == last._replace(lines=[], answer="", is_laid_out=True):
        return witness
    number = witness.moves_made + (not glance.is_laid_out)
    hunt = _Hunt(witness, glance)
    trial = None if glance.is_laid_out else hunt.best()
    told = [event.entry(game.phrasebook, 0) for event in trial.position.events] if trial else []
    pairs = zip_longest(glance.lines, told[: len(glance.lines)], fillvalue=_UNTOLD)
    log = witness.log.extended([Retold(observer, *pair) for pair in pairs])
    witness = replace(witness, glance=glance, moves_made=number, log=log, credit=hunt.credit)
    if trial and all(trial.glance.table[key] == glance.table[key] for key in ("places", "turn", "result")):
        position, start = trial.position, trial.start
        is_explained = (trial.glance.lines, trial.glance.table) == (glance.lines, glance.table)
        if not is_explained:
            set_variables(position, glance.table)
        pause = position.paused(observer, number, glance.answer)
        pause = pause if is_explained else pause._replace(remarks=None)
        story = *witness.story, *([Renamed(start.becomes)] if start.becomes else []), *position.journal, pause
        guesses = start.replay.guesses if start.replay else witness.guesses
        return replace(witness, position=position.copy(), story=story, guesses=guesses).within_the_horizon()
    position = conformed(game, observer, trial.position if trial else witness.position, glance.table)
    root = position.restarted(observer, number)
    return replace(witness, position=position, story=(root,), next_story=None, guesses={})


class _Hunt:
    def __init__(self, witness: Witness, glance: Glance) -> None:
        self._witness, self._glance = witness, glance
        self._game, self._observer = witness.game, witness.observer
        self._random = Random(witness.moves_made + 1)
        self.credit = min(max(witness.credit, 0) + _EARNED, MOST_SAVED)
        layout = witness.position.layout
        self._price = 1 + (len(layout.cards) + len(layout.places) + len(layout.slots)) / _THINGS_IN_A_TRIAL
        self._tried: Counter[Any] = Counter()
        self._round = 0
        self._best: _Trial | None = None
        before = witness.glance and witness.glance.table
        self._clues, self._planter = Clues(self._game, before, glance), Planter(self._game, before, glance)

    def best(self) -> _Trial | None:
        """One with no errors, or else the nearest."""
        reserve = max(self.credit - _EARNED, 0) / 2
        for trial in self._trials():
            if trial and (not self._best or trial.errors <= self._best.errors):
                if self._best and trial.errors < self._best.errors:
                    self._tried.clear()
                self._best = trial
                if not trial.errors:
                    break
                self._clues.notice(trial.glance)
            if self.credit <= reserve:
                break
        return self._best

    def _trials(self) -> Iterator[_Trial | None]:
        for start in self._starts():
            with suppress(Fault):
                for answer in self._answers(start.position):
                    yield from self._with_corrections(self._with_likely_answers(start), answer)
            self._round += 1
            self.credit -= self._price
            yield None

    def _starts(self) -> Iterator[_Start]:
        """The witness with its hidden cards as they are, then dealt again or with another history."""
        start, observer, random = _Start(self._witness.position), self._observer, self._random
        for number in count():
            if number > 1 and (other := self._other_history(number)):
                start = other
            elif number > _ROUNDS_OF_WHOLE_DEALS and number % 4 and self._best:
                start = self._best.start.dealt(exchange(self._best.start.position, observer, random))
                yield start
                continue
            elif number > 1:
                start = start.dealt(Dealer(start.position, start.position.knowledge[observer]).deal(random))
            yield (
                start
                if number % 8 == 7
                else start.dealt(self._planter.deal(start.position, observer, random))
            )

    @cached_property
    def _search(self) -> Search:
        return Search(self._witness)

    def _other_history(self, number: int) -> _Start | None:
        """Mostly the best so far with one guess changed, since several may have to be put right."""
        if not self._witness.glance or number % 4 == 0:
            return None
        search, sample, effort = self._search, None, self._search.effort
        if search.recollection.guesses:
            base, director = self._best and self._best.start.replay, self._director()
            while not sample and search.effort < effort + _EFFORT_FOR_A_VARIATION:
                sample = search.variation(base, director)
        elif number % 8 == 3:
            sample = next(search.samples(self._random, _EFFORT_FOR_A_HISTORY), None)
        self.credit -= self._price * (search.effort - effort) / _REPLAYED_MOVES_IN_A_TRIAL
        return sample and _Start(self._witness.position, None, sample.replay).changed_to(
            sample.position, sample.deal
        )

    def _director(self) -> Director:
        """Clues can mislead, so some rounds do without."""
        return Director(
            self._observer,
            self._random,
            self._clues.score if self._round < 2 or self._random.random() < 0.5 else None,
        )

    def _answers(self, position: WitnessPosition) -> list[Answer | None]:
        """The likeliest moves that have been tried least, and more of them in each round."""
        if not self._witness.glance:
            return [None]
        legal = self._game.backend.adopt(position).legal
        self.credit -= len(legal) / _LISTED_MOVES_IN_A_TRIAL
        if own := [move for move in legal if move == self._glance.answer]:
            return [(own[0]._index, own[0]._values)]
        clues, random, player = self._clues, self._random, position.asked
        is_wide = len(legal) > _MOST_RANKED
        some = random.sample(legal, _MOST_RANKED) if is_wide else legal
        answers = [] if self._glance.answer else [(move._index, move._values) for move in some]
        ranked = clues.ranked(position, player, answers, random)
        if is_wide or not ranked or ranked[0][0] < WORDED_ALIKE / 2 or self._round % 3 == 2:
            ranked += clues.ranked(position, player, list(clues.unchecked(position, player, random)), random)
        likely = [pair for pair in ranked if pair[0] >= WORDED_ALIKE / 2] or ranked[:1]
        likely.sort(key=lambda pair: self._tried[pair[1]] - pair[0])
        chosen: list[Answer | None] = [answer for _, answer in likely[: 1 + self._round // 8]]
        self._tried.update(chosen)
        if self._best and self._best.answer not in chosen and self._best.answer in answers:
            chosen.append(self._best.answer)
        return chosen

    def _with_likely_answers(self, start: _Start) -> _Start:
        """Others' answers in a simultaneous choice were guesses, and this view may show what they were."""
        position = start.position
        is_near = self._round > _ROUNDS_OF_WHOLE_DEALS and self._random.random() < 0.7
        if len(position.waiting) != 1 or is_near:
            return start
        likeliest = {}
        for (player,), *_ in position.slots[position.program.sites[position.site].answers or 0]:
            if player != self._observer:
                answers = [(move._index, move._values) for move in position.copy().moves_of(player)]
                if self._round % 3 == 2:
                    answers += self._clues.unchecked(position, player, self._random)
                if ranked := self._clues.ranked(position, player, answers, self._random)[: self._round + 1]:
                    likeliest[player] = ranked[int(self._random.random() ** 3 * len(ranked))][1]
        return start._replace(position=_with_answers(position, likeliest))

    def _with_corrections(self, start: _Start, answer: Answer | None) -> Iterator[_Trial | None]:
        scene, picks, seed = Scene(), tuple[int, ...](), self._random.getrandbits(64)
        for _ in range(1 + _CORRECTIONS):
            trial = self._try(start, answer, scene, picks, seed)
            yield trial
            if not trial:
                return
            positions, glances = (start.position, trial.position), (trial.glance, self._glance)
            script = correction(self._game, self._observer, positions, glances, self._random)
            if not script:
                return
            start = start.dealt(script.start)
            # A player's first move in the story is the one that they had been asked for.
            moves = {player: (cue.action, cue.values) for player, cue in script.answers}
            answer = answer and moves.pop(start.position.asked, answer)
            start = start._replace(position=_with_answers(start.position, moves))
            scene, picks = script.scenes[1], tuple(trial.position.picked)

    def _try(
        self, start: _Start, answer: Answer | None, scene: Scene, picks: tuple[int, ...], seed: int
    ) -> _Trial | None:
        game, observer, right = self._game, self._observer, self._glance
        position = start.position.copy()
        position.reseed(seed)
        position.begin_scene(self._director(), scene, picks)
        try:
            position.answer_with(answer)
            table = position.table_for(game, observer)
        except Fault:
            return None
        finally:
            fuel = 2 * FUEL_FOR_A_MOVE - position.fuel - position.fuel_for_words + position.fuel_for_view
            self.credit -= self._price + fuel / _FUEL_IN_A_TRIAL
        lines = [event.entry(game.phrasebook, observer) for event in position.events]
        glance = Glance(table, lines, position.moves_for(game, observer))
        self.credit -= len(glance.moves) / _LISTED_MOVES_IN_A_TRIAL
        return _Trial(start, answer, position, glance, differences(glance, right))


def _with_answers(position: WitnessPosition, moves: dict[int, Answer]) -> WitnessPosition:
    """With these players' answers in place of those that they have given so far in a simultaneous choice."""
    slot = position.program.sites[position.site].answers if position.waiting else None
    if slot is None or not moves:
        return position
    position, actions, answers = position.copy(), position.program.actions, []
    for answer in position.slots[slot]:
        if move := moves.get(answer[0][0]):
            answer = answer[0], (move[0],), *map(picked, actions[move[0]].choices, move[1])
        answers.append(answer)
    position.slots[slot] = tuple(answers)
    return position
