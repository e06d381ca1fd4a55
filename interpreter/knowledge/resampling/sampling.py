"""Hands out samples: a few good ones as whole games, or thousands for a search."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from random import Random

from interpreter.backends.reference.position import ReferencePosition
from interpreter.ir.layout import holds_cards
from interpreter.knowledge.labels import labels_in
from interpreter.knowledge.resampling.dealing import Deal, redealt
from interpreter.knowledge.resampling.searching import Sample, Search
from interpreter.knowledge.resampling.witness import Witness
from rulesdsl.sizes import fingerprint

# In moves replayed: the most for one sample, and what a search may spend on average for each that it takes.
BUDGET = 12_000
_ALLOWANCE = 10
_PLAIN_TRIES = 40
# After this many replays in a row that changed nothing, a search is given plain deals.
TRUSTED_AFTER = 8


class Sampler:
    def __init__(self, witness: Witness, budget: int = BUDGET, trusted_after: int = TRUSTED_AFTER) -> None:
        """With no budget, it only deals the hidden cards again."""
        self._budget, self._trusted_after = budget, trusted_after
        self._witness, self._search = witness, Search(witness)
        self.is_all_known = self._search.recollection.is_complete and not witness.position.waiting
        self._random: Random | None = None
        self._pool: list[Sample] = []
        self._given = 0
        self._is_hopeless, self._is_trusted = not budget, False

    @property
    def effort(self) -> int:
        """The moves replayed so far."""
        return self._search.effort

    @property
    def variety(self) -> int:
        """How many of the positions given so far were not used again."""
        return self._given if self._is_hopeless or self._is_trusted else len(self._pool)

    def exchangeable(self, only_if_all: bool = False) -> list[int]:
        """The most cards that can change places freely in any sample, if the samples so far show that."""
        knowledge, layout = self._search.recollection.knowledge, self._witness.position.layout
        doubts = Counter(labels for labels in knowledge.could_be if labels.bit_count() > 1)
        # Copies of one card may be in doubt, though nothing that matters is.
        doubts = Counter(
            {each: count for each, count in doubts.items() if each & ~layout.copies[each.bit_length() - 1]}
        )
        for labels, count in doubts.most_common(1) if self._is_trusted else ():
            cards = list(labels_in(labels))
            is_closed = len(cards) == count and all(len(layout.sides[card]) == 1 for card in cards)
            if is_closed and not (only_if_all and len(doubts) > 1):
                return cards
        return []

    def candidates(self, seed: int) -> Iterator[Sample]:
        """For a whole game: the best that can be found first, and the witness itself last."""
        random, search = Random(str(seed)), self._search
        future = random.getrandbits(128)
        plain = (search.plain_sample(random) for _ in range(_PLAIN_TRIES))
        drawn = () if self.is_all_known else chain(search.samples(random, self._budget), plain)
        for sample in chain(drawn, [self._itself()]):
            yield sample._replace(position=_ready(sample.position, future))

    def position(self, seed: int) -> ReferencePosition:
        """For a search, which wants thousands and lists their moves. Costly samples are used again."""
        if self.is_all_known:
            return _ready(self._witness.position, seed)
        random = self._random = self._random or Random(seed)
        self._given += 1
        search, pool = self._search, self._pool
        if not (self._is_hopeless or self._is_trusted) and search.effort <= self._given * _ALLOWANCE:
            if found := next(search.samples(random, self._budget), None):
                pool.append(found)
                self._is_trusted = len(pool) == self._trusted_after and _are_plain(pool)
                return _ready(found.position, seed)
            self._is_hopeless = not pool
        if self._is_hopeless:
            return _ready(search.plain_sample(random).position, seed)
        if self._is_trusted:
            return _ready(_dealt_again(pool[0], search.dealer.deal(random)), seed)
        return _ready(pool[self._given % len(pool)].position, seed)

    def _itself(self) -> Sample:
        position = self._witness.position.unpacked()
        return Sample(position, Deal(list(range(len(position.places))), position.faces))


def _are_plain(samples: list[Sample]) -> bool:
    """Whether they differ in nothing but their cards."""
    layout = samples[0].position.layout
    slots = layout.slots
    others = [number for number, slot in enumerate(slots) if not holds_cards(slot.type)]
    values = {tuple(fingerprint(sample.position.slots[number]) for number in others) for sample in samples}
    return (
        len(values) == 1
        and not layout.card_slots
        and not (layout.model.teams and not layout.fixed_teams)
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
