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

# Effort is counted in moves replayed. Setting up a replay costs about this many.
_COST_OF_A_TRY = 8
_LEAST_TRIES = 4
_RECENT = 3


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
        limit, tries, kept = self.effort + budget, 0, self._first_kept(random)
        while tries < _LEAST_TRIES or self.effort < limit:
            tries += 1
            replay, sample = self._try(kept, Director(self._witness.observer, random))
            if replay and sample:
                is_plain = sample.is_plain and tries == 1 and replay.guesses == self._guesses
                self._is_hard_to_guess |= bool(kept)
                self._guesses, kept = replay.guesses, self._first_kept(random)
                yield sample._replace(is_plain=is_plain)
            elif replay and not self._learn_from(replay, random):
                self._keep_more(kept, replay, random)

    def variation(self, base: Replay | None, director: Director) -> Sample | None:
        """One try at a history like `base`, or the witness's, but for one part of one guess."""
        base = base or self._as_witnessed
        if base is None:
            sample = self._try(self._guesses, director)[1]
            self._as_witnessed = sample and sample.replay
            return sample
        random = director.random
        # The latest guesses are the likeliest to be wrong.
        age = (
            random.expovariate(1 / _RECENT) if random.random() < 0.8 else random.random() * len(base.guesses)
        )
        pause = sorted(base.guesses)[-1 - int(age) % len(base.guesses)]
        replay = base.branch(pause, base.guesses[pause].loosened(random), director)
        self.effort += replay.effort
        try:
            return self._sample(None, replay, random) if replay.is_faithful else None
        except Contradiction:
            return None

    def _try(self, kept: dict[int, Guess], director: Director) -> tuple[Replay | None, Sample | None]:
        self.effort += _COST_OF_A_TRY + len(self.recollection.pauses) // 4
        try:
            deal = self.dealer.deal(director.random)
            script = write_script(self.recollection, deal, director.random)
            replay = Replay(self._witness.game, self.recollection, script, (kept, self._guesses), director)
            self.effort += replay.effort
            return replay, self._sample(deal, replay, director.random) if replay.is_faithful else None
        except Contradiction:
            return None, None

    def _first_kept(self, random: Random) -> dict[int, Guess]:
        """None, or if guessing them all afresh has tended to fail, often all but one."""
        kept = dict(self._guesses) if self._is_hard_to_guess and random.random() < 0.5 else {}
        if kept:
            del kept[random.choice(list(kept))]
        return kept

    def _keep_more(self, kept: dict[int, Guess], failed: Replay, random: Random) -> None:
        """Falls back on guesses that are known to fit, but for the latest, which matter most."""
        suspects = [pause for pause in failed.guesses if pause not in kept]
        luck = random.random()
        if not suspects:
            if kept and luck < 0.25:
                del kept[random.choice(list(kept))]
        elif luck < 0.2:
            kept[suspects[-1]] = self._guesses[suspects[-1]]
        elif luck < 0.4:
            free = sorted(self._guesses.keys() - kept.keys())
            kept |= {pause: self._guesses[pause] for pause in free[: (len(free) + 1) // 2]}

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

    def _learn_from(self, replay: Replay, random: Random) -> bool:
        if replay.refused is None or not replay.reached or replay.reached in self._studied:
            return False
        self._studied.add(replay.reached)
        pause, known = replay.reached - 1, (self.recollection, self.dealer)
        if not (excluded := excluded_labels(replay, self.recollection)):
            return False
        self.effort += len(self._witness.position.places)
        self._exclusions[pause] = excluded
        try:
            self._recall()
            self.dealer.deal(random)
        except Contradiction:
            del self._exclusions[pause]
            self.recollection, self.dealer = known
        return pause in self._exclusions

    def plain_sample(self, random: Random) -> Sample:
        """For when no history is found: a fresh deal, with the witness's guesses at the hidden variables."""
        deal = self.dealer.deal(random)
        position = redealt(self._witness.position, deal)
        answer_afresh(position, self._witness.observer, random)
        return Sample(position, deal)
