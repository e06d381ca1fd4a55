"""Positions drawn from what the thinking seat knows, as many as a share of the budget buys."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

from interpreter.backends.reference.position import ReferencePosition
from interpreter.bots.budget import MILLISECOND, Budget
from interpreter.ir.layout import Layout, holds_cards
from interpreter.knowledge.resampling.following import MOST_SAVED
from interpreter.knowledge.resampling.sampling import BUDGET, TRUSTED_AFTER, Sampler
from interpreter.knowledge.resampling.witness import Witness
from rulesdsl.sizes import fingerprint

_SHARE_FOR_SAMPLES, _MOST_FOR_FOLLOWING = 0.4, 0.4
_WORK_FOR_A_PLAYOUT, _LEAST_WORK = MILLISECOND // 2, 50 * MILLISECOND
_PLAYOUTS_FOR_A_SAMPLE = 4
# Native code deals the loose cards afresh each time, so a few samples serve if all unseen cards are loose.
_MOST_SAMPLES, _FEW, _FEW_TO_TRUST = 2_000, 48, 2
# What is the same in this many samples is taken to be known.
_SAMPLES_TO_COMPARE = 32
_LEAST_EFFORT, _VARIED = 600, 100

_PRICE_OF_VIEW, _PRICE_OF_VIEWED_THING, _PRICE_OF_TRIAL = 1_200_000, 20_000, 600_000
_PRICE_OF_SAMPLE, _PRICE_OF_THING = 60_000, 1_500  # a thing is a card, a place or a slot
_PRICE_OF_REPLAYED_MOVE, _PRICE_OF_REPLAYED_THING = 140_000, 500


class Samples(NamedTuple):
    positions: list[ReferencePosition]  # their chance is yet to be seeded, and their moves to be listed
    loose: list[int]  # cards that may change places in any of them
    decks: list[int]  # places in which, for all that the seat saw, any card could be anywhere
    are_varied: bool  # whether there are so many different ones that no search could learn them by heart


def _things_in(layout: Layout) -> int:
    return len(layout.cards) + len(layout.places) + len(layout.slots)


def price_of_view(layout: Layout) -> int:
    """Of keeping one seat's witness up with one move."""
    return _PRICE_OF_VIEW + _PRICE_OF_VIEWED_THING * _things_in(layout)


def draw(witness: Witness, budget: Budget, random: Random, wants_few: bool) -> Samples:
    """`wants_few` is for a search that seldom looks as far as a hidden card."""
    level, layout = budget.level, witness.position.layout
    things = _things_in(layout)
    price = _PRICE_OF_SAMPLE + _PRICE_OF_THING * things
    price_of_replay = _PRICE_OF_REPLAYED_MOVE + _PRICE_OF_REPLAYED_THING * things
    # The views since the seat's last turn are paid for whether or not they had been followed already.
    following = price_of_view(layout) * layout.players + _PRICE_OF_TRIAL * max(MOST_SAVED - witness.credit, 0)
    budget.work += int(min(following, _MOST_FOR_FOLLOWING * level.work))

    share = min(_SHARE_FOR_SAMPLES * level.work, max(level.playouts * _WORK_FOR_A_PLAYOUT, _LEAST_WORK))
    effort = int(min(max(share / price_of_replay, _LEAST_EFFORT), BUDGET)) if level.infers else 0
    sampler = Sampler(witness, effort, _FEW_TO_TRUST if wants_few else TRUSTED_AFTER)
    most = min(_FEW if wants_few else _MOST_SAMPLES, 2 + level.playouts // _PLAYOUTS_FOR_A_SAMPLE)
    positions, work = list[ReferencePosition](), 0
    # A hunt for one history may take the whole share, and to search one deal alone is to trust it.
    least = min(most, _FEW, share // price // 2)
    while not positions or (len(positions) < (most if work < share else least) and not budget.is_stopped()):
        positions.append(sampler.position(random.getrandbits(64)))
        work = price * len(positions) + price_of_replay * sampler.effort
        if sampler.is_all_known or (len(positions) == _SAMPLES_TO_COMPARE and are_alike(positions)):
            break
        if len(positions) % _FEW == 0 and sampler.exchangeable(only_if_all=True):
            break
    if loose := sampler.exchangeable():
        slots = [number for number, slot in enumerate(layout.slots) if holds_cards(slot.type)]
        held = {
            card for position in positions for number in slots for card in _numbers(position.slots[number])
        }
        loose = loose if held.isdisjoint(loose) else []
    # One hard sample must not leave no time to think.
    budget.work += int(min(work, 1.25 * _SHARE_FOR_SAMPLES * level.work))
    could_be = witness.position.knowledge[witness.observer].could_be
    decks = [
        place
        for place, pile in enumerate(witness.position.piles)
        if layout.is_ordered[place] and pile[1:] and len({could_be[card] for card in pile}) == 1
    ]
    return Samples(positions, loose, [] if loose else decks, sampler.variety >= _VARIED)


def are_alike(positions: list[ReferencePosition]) -> bool:
    first = _contents(positions[0])
    return all(_contents(each) == first for each in positions[1:])


def _contents(position: ReferencePosition) -> tuple[Any, ...]:
    return position.piles, position.faces, list(map(fingerprint, position.slots))


def _numbers(value: Any) -> Iterator[int]:
    pending, seen = [value], set[int]()
    for each in pending:
        if not isinstance(each, tuple):
            yield each
        elif id(each) not in seen:
            seen.add(id(each))
            pending += each
