"""Looks for another history of the game that an observer could not tell from the real one."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

from interpreter.backends.reference.position import ReferencePosition
from interpreter.knowledge.resampling.dealing import Deal, Dealer, answer_afresh, recall_variables, redealt
from interpreter.knowledge.resampling.deducing import excluded_labels
from interpreter.knowledge.resampling.matching import Contradiction
from interpreter.knowledge.resampling.recollection import Recollection
from interpreter.knowledge.resampling.replaying import Replay
from interpreter.knowledge.resampling.scripting import write_script
from interpreter.knowledge.watched import Watched

# Effort is counted in moves replayed. Setting up a replay costs about this many.
_COST_OF_A_TRY = 8
_LEAST_TRIES = 4
# After a failure, how often one secret choice is guessed again, rather than the cards dealt again.
_GUESS_AGAIN = 0.75


class Sample(NamedTuple):
    position: ReferencePosition
    deal: Deal
    # Whether dealing the cards alone would have given the same position.
    is_plain: bool = False


class Search:
    def __init__(self, watched: Watched, observer: int) -> None:
        self._game, self._truth, self._observer = watched.game, watched.position, observer
        self._exclusions: dict[int, dict[int, int]] = {}
        self._studied: set[int] = set()
        self._recall()
        self.effort = 0
        self._furthest: Replay | None = None
        # Variables on which two replays that got equally far disagreed, so that they must hang on a secret.
        self._doubtful: set[int] = set()
        self._slots_at: dict[int, list[Any]] = {}

    def _recall(self) -> None:
        self.recollection = Recollection(self._truth, self._observer, self._exclusions)
        self.dealer = Dealer(self._truth, self.recollection)

    def samples(self, random: Random, budget: int) -> Iterator[Sample]:
        """Faithful samples, until the budget is spent."""
        cost = len(self.recollection.pauses) + _COST_OF_A_TRY
        best: tuple[Deal, Replay] | None = None
        for attempt in range(max(budget // cost, _LEAST_TRIES)):
            self.effort += cost
            try:
                deal, replay = self._vary(best, random)
                if replay.is_faithful:
                    best = None
                    yield self._sample(deal, replay, not attempt, random)
                    continue
            except Contradiction:
                continue
            self._note_failure(replay)
            if self._learn_from(replay, random):
                best = None
            elif best is None or replay.progress >= best[1].progress:
                best = deal, replay

    def _vary(self, best: tuple[Deal, Replay] | None, random: Random) -> tuple[Deal, Replay]:
        guesses = dict(best[1].guesses) if best else {}
        if best and guesses and random.random() < _GUESS_AGAIN:
            deal, script = best[0], best[1].script
            # The latest guesses are the likeliest culprits.
            del guesses[sorted(guesses)[-1 - int(random.random() ** 3 * len(guesses))]]
        else:
            deal = self.dealer.deal(random)
            script = write_script(self.recollection, deal, random)
        return deal, Replay(self._game, self.recollection, script, guesses, random.getrandbits(64))

    def _sample(self, intended: Deal, replay: Replay, is_first_try: bool, random: Random) -> Sample:
        position = replay.position.unpacked()
        deal = self.dealer.deal_of(position, random)
        for card, successor in enumerate(deal.becomes):
            position.face_up[successor] = self._truth.face_up[card]
        is_as_intended = sorted(zip(position.faces, position.places, strict=True)) == sorted(
            (intended.faces[label], self._truth.places[card]) for card, label in enumerate(intended.becomes)
        )
        is_plain = is_first_try and is_as_intended and not replay.guesses and not self._exclusions
        return Sample(position, deal, is_plain)

    def _note_failure(self, replay: Replay) -> None:
        if self._furthest is None or replay.progress > self._furthest.progress:
            self._furthest = replay
        earlier = self._slots_at.setdefault(replay.reached, replay.position.slots)
        self._doubtful.update(
            slot for slot, value in enumerate(earlier) if replay.position.slots[slot] != value
        )

    def _learn_from(self, replay: Replay, random: Random) -> bool:
        if replay.refused is None or not replay.reached or replay.reached in self._studied:
            return False
        self._studied.add(replay.reached)
        pause, known = replay.reached - 1, (self.recollection, self.dealer)
        if not (excluded := excluded_labels(replay, self.recollection)):
            return False
        self.effort += len(self._truth.places)
        self._exclusions[pause] = excluded
        try:
            self._recall()
            self.dealer.deal(random)
        except Contradiction:
            del self._exclusions[pause]
            self.recollection, self.dealer = known
        return pause in self._exclusions

    def plain_sample(self, random: Random) -> Sample:
        """For when no history is found: a fresh deal, with the secret variables of the best attempt."""
        deal, layout = self.dealer.deal(random), self._truth.layout
        position = redealt(self._truth, deal)
        for number, slot in enumerate(layout.slots):
            is_shown = slot.audience >> self._observer & 1
            if slot.var and not slot.card and not is_shown and (slot.var.seen_by or number in self._doubtful):
                position.slots[number] = (
                    self._furthest.position.slots[number] if self._furthest else slot.start
                )
        recall_variables(position, deal, self.recollection, random)
        answer_afresh(position, self._observer, random)
        return Sample(position, deal)
