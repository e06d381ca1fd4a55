"""Looks for other histories that would have looked to an observer as the witness's did."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from interpreter.backends.reference.position import ReferencePosition
from interpreter.knowledge.resampling.acting import Director
from interpreter.knowledge.resampling.dealing import Deal, Dealer, answer_afresh, redealt
from interpreter.knowledge.resampling.deducing import excluded_labels
from interpreter.knowledge.resampling.matching import Contradiction
from interpreter.knowledge.resampling.recollection import Recollection
from interpreter.knowledge.resampling.replaying import Replay
from interpreter.knowledge.resampling.scripting import write_script
from interpreter.knowledge.resampling.story import Guess
from interpreter.knowledge.resampling.witness import Witness
from interpreter.knowledge.teams import clues_to_teams

# Effort is counted in moves replayed. Setting up a replay costs about this many.
_COST_OF_A_TRY = 8
_LEAST_TRIES = 4
_RECENT, _ONE_AT_A_TIME = 3, 1.3
_LONGEST_WALK = 1_500
_DEALS_FOR_THE_TEAMS, _DEALS_IN_A_MOVE = 1_000, 4


class Sample(NamedTuple):
    position: ReferencePosition
    deal: Deal
    replay: Replay | None = None  # the way to it, unless it was only dealt
    # Whether dealing the cards alone would have given the same position.
    is_plain: bool = False


class Search:
    def __init__(self, witness: Witness) -> None:
        self._witness = witness
        self._exclusions: dict[int, dict[int, int]] = {}
        self._studied: set[int] = set()
        self._recall()
        self.effort = 0
        self._teams = clues_to_teams(witness.position, witness.observer)
        # Those of the latest history found, which fit together.
        self._guesses = {
            pause: witness.guesses.get(pause, guess) for pause, guess in self.recollection.guesses.items()
        }
        self._is_hard_to_guess = False
        self._as_witnessed: Replay | None = None

    def _recall(self) -> None:
        witness = self._witness
        self.recollection = Recollection(
            witness.game.program, witness.observer, witness.story, self._exclusions
        )
        self.dealer = Dealer(witness.position, self.recollection.knowledge)

    def samples(self, random: Random, budget: int) -> Iterator[Sample]:
        """Faithful samples, until the budget is spent."""
        limit, director = self.effort + budget, Director(self._witness.observer, random)
        if not self._is_hard_to_guess:
            yield from self._dealt({}, self.effort + budget // 4 if self._guesses else limit, director)
        if self._guesses:
            # Histories that fit are too rare to come upon, so walk from one that is known to others.
            steps = budget // 8 if self._is_hard_to_guess else budget // 2
            self._is_hard_to_guess = True
            for sample in self._dealt(self._guesses, limit, director):
                yield self._stirred(sample, self.effort + min(steps, _LONGEST_WALK), director)

    def _dealt(self, kept: dict[int, Guess], limit: int, director: Director) -> Iterator[Sample]:
        tries = 0
        while tries < _LEAST_TRIES or self.effort < limit:
            tries += 1
            replay, sample = self._try(kept, director)
            if replay and sample:
                is_plain = sample.is_plain and tries == 1 and not kept and replay.guesses == self._guesses
                yield sample._replace(is_plain=is_plain)
            elif replay:
                self._learn_from(replay, director.random)

    def _stirred(self, sample: Sample, limit: int, director: Director) -> Sample:
        while self.effort < limit:
            sample = self.variation(sample.replay, director) or sample
        assert sample.replay
        self._guesses = sample.replay.guesses
        return sample

    def variation(self, base: Replay | None, director: Director) -> Sample | None:
        """One try at a history like `base`, or the witness's, but with a few guesses in a row made again."""
        base = base or self._as_witnessed
        if base is None:
            sample = self._try(self._guesses, director)[1]
            self._as_witnessed = sample and sample.replay
            return sample
        random, pauses = director.random, sorted(base.guesses, reverse=True)
        # The latest guesses are the likeliest still to be open, and the cheapest to change.
        age = int(random.expovariate(1 / _RECENT) if random.random() < 0.6 else random.random() * len(pauses))
        first, *more = pauses[age % len(pauses) :][: 1 + int(random.expovariate(_ONE_AT_A_TIME))]
        changes = dict.fromkeys([first, *more], Guess())
        if not more and random.random() < 0.5:
            changes[first] = base.guesses[first].loosened(random)
        replay = base.branch(changes, director)
        self.effort += replay.effort
        if not replay.is_faithful or replay.guesses == base.guesses:
            return None
        try:
            return self._sample(None, replay, random)
        except Contradiction:
            return None

    def _try(self, kept: dict[int, Guess], director: Director) -> tuple[Replay | None, Sample | None]:
        self.effort += _COST_OF_A_TRY + len(self.recollection.pauses) // 4
        try:
            deal = self._deal(director.random)
            script = write_script(self.recollection, deal, director.random)
            replay = Replay(self._witness.game, self.recollection, script, (kept, self._guesses), director)
            self.effort += replay.effort
            return replay, self._sample(deal, replay, director.random) if replay.is_faithful else None
        except Contradiction:
            return None, None

    def _deal(self, random: Random) -> Deal:
        """One that gives the teams as the observer knows them, which is far quicker to try than a replay."""
        position, observer, deal = self._witness.position, self._witness.observer, self.dealer.deal(random)
        for tries in range(_DEALS_FOR_THE_TEAMS if self._teams else 0):
            if clues_to_teams(redealt(position, deal), observer) == self._teams:
                break
            deal = self.dealer.deal(random)
            self.effort += tries % _DEALS_IN_A_MOVE == 0
        return deal

    def _sample(self, intended: Deal | None, replay: Replay, random: Random) -> Sample:
        position, witnessed = replay.position.unpacked(), self._witness.position
        deal = self.dealer.deal_of(position, self._witness.observer, random)
        for card, successor in enumerate(deal.becomes):
            position.face_up[successor] = witnessed.face_up[card]
        if not intended or self._exclusions:
            return Sample(position, deal, replay)
        dealt = (
            (intended.faces[label], witnessed.places[card]) for card, label in enumerate(intended.becomes)
        )
        return Sample(
            position, deal, replay, sorted(zip(position.faces, position.places, strict=True)) == sorted(dealt)
        )

    def _learn_from(self, replay: Replay, random: Random) -> None:
        if replay.refused is None or not replay.reached or replay.reached in self._studied:
            return
        self._studied.add(replay.reached)
        pause, known = replay.reached - 1, (self.recollection, self.dealer)
        if not (excluded := excluded_labels(replay, self.recollection)):
            return
        self.effort += len(self._witness.position.places)
        self._exclusions[pause] = excluded
        try:
            self._recall()
            self.dealer.deal(random)
        except Contradiction:
            del self._exclusions[pause]
            self.recollection, self.dealer = known

    def plain_sample(self, random: Random) -> Sample:
        """For when no history is found: a fresh deal, with the witness's guesses at the hidden variables."""
        deal = self._deal(random)
        position = redealt(self._witness.position, deal)
        answer_afresh(position, self._witness.observer, random)
        return Sample(position, deal)
