"""Draws afresh all that a seat does not know.

A sample is the end of another history of the game. The hidden cards are dealt again (`dealing`), traced back
through what the seat remembers (`recollection`, `scripting`), and played forward through the rules
(`replaying`), which settles the hidden variables and shows whether every move would still have been legal.
`searching` repeats that within a budget, and `deducing` rules out cards to shorten the search.
"""

from __future__ import annotations

from itertools import chain
from random import Random

from interpreter.backends.reference.position import ReferencePosition
from interpreter.ir.layout import holds_cards
from interpreter.knowledge.resampling.dealing import Deal, redealt
from interpreter.knowledge.resampling.retelling import retold
from interpreter.knowledge.resampling.searching import Sample, Search
from interpreter.knowledge.watched import Watched
from rulesdsl import RulesError

# In moves replayed: the most for one sample, and what a search may spend on average for each that it takes.
_BUDGET = 12_000
_ALLOWANCE = 10
_PLAIN_TRIES = 40
# After this many replays in a row that changed nothing, a search is given plain deals.
_TRUSTED = 8


class Sampler:
    def __init__(self, watched: Watched, seat: int | None) -> None:
        seat = watched.game.require_seat(seat)
        self._truth, self._seat = watched.copy(), seat
        self._truth.note_edits()
        self._observer = 0 if seat is None else seat + 1
        self._search = Search(self._truth, self._observer)
        self._is_all_known = self._search.recollection.is_complete and not self._truth.position.waiting
        self._random: Random | None = None
        self._pool: list[Sample] = []
        self._given = 0
        self._is_hopeless = self._is_trusted = False

    @property
    def effort(self) -> int:
        """The moves replayed so far."""
        return self._search.effort

    def game(self, seed: int) -> Watched:
        """A whole game, whose view for the seat is the real one's."""
        random, truth, search = Random(str(seed)), self._truth, self._search
        view, future = truth.view(self._seat), random.getrandbits(128)
        plain = (search.plain_sample(random) for _ in range(_PLAIN_TRIES))
        samples = [self._itself()] if self._is_all_known else chain(search.samples(random, _BUDGET), plain)
        for sample in samples:
            watched = retold(
                truth,
                self._observer,
                sample._replace(position=truth.game.reference.adopt(_ready(sample.position, future))),
            )
            try:
                is_playable = watched.position.legal or watched.result
                if is_playable and watched.view(self._seat) == view:
                    break
            except RulesError:
                continue
        return watched

    def position(self, seed: int) -> ReferencePosition:
        """For a search, which wants thousands and lists their moves. Costly samples are used again."""
        if self._is_all_known:
            return _ready(self._truth.position, seed)
        random = self._random = self._random or Random(seed)
        self._given += 1
        search, pool = self._search, self._pool
        if not (self._is_hopeless or self._is_trusted) and search.effort <= self._given * _ALLOWANCE:
            if found := next(search.samples(random, _BUDGET), None):
                pool.append(found)
                self._is_trusted = len(pool) == _TRUSTED and _are_plain(pool)
                return _ready(found.position, seed)
            self._is_hopeless = not pool
        if self._is_hopeless:
            return _ready(search.plain_sample(random).position, seed)
        if self._is_trusted:
            return _ready(_dealt_again(pool[0], search.dealer.deal(random)), seed)
        return _ready(pool[self._given % len(pool)].position, seed)

    def _itself(self) -> Sample:
        position = self._truth.position.unpacked()
        return Sample(position, Deal(list(range(len(position.places))), position.faces))


def _are_plain(samples: list[Sample]) -> bool:
    """Whether they differ in nothing but their cards."""
    slots = samples[0].position.layout.slots
    others = [number for number, slot in enumerate(slots) if not holds_cards(slot.type)]
    values = {tuple(sample.position.slots[number] for number in others) for sample in samples}
    return (
        len(values) == 1
        and not samples[0].position.layout.card_slots
        and all(sample.is_plain for sample in samples)
    )


def _dealt_again(sample: Sample, deal: Deal) -> ReferencePosition:
    becomes = [0] * len(deal.becomes)
    for old, new in zip(sample.deal.becomes, deal.becomes, strict=True):
        becomes[old] = new
    return redealt(sample.position, Deal(becomes, deal.faces))


def _ready(sample: ReferencePosition, seed: int) -> ReferencePosition:
    position = sample.unpacked()
    position.reseed(seed)
    return position
