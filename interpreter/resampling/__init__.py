"""Draws afresh all that a seat does not know."""

from __future__ import annotations

from random import Random
from typing import Any

from interpreter.resampling.matching import match
from interpreter.runtime.chance import fresh_seed
from interpreter.runtime.position import Position
from interpreter.state import State
from rulesdsl.model.types import CARD, Type


def resample(state: State, seat: int | None, seed: int | None = None) -> State:
    return Sampler(state, seat).state(fresh_seed() if seed is None else seed)


class Sampler:
    def __init__(self, state: State, seat: int | None) -> None:
        state.game.require_seat(seat)
        self._watched = state.watched()
        position = self._watched.position
        self._knowledge = knowledge = position.knowledge[0 if seat is None else seat + 1]
        self._cards = [
            card
            for place, pile in enumerate(position.piles)
            for card in (
                pile
                if position.program.is_ordered[place]
                else sorted(pile, key=knowledge.could_be.__getitem__)
            )
            if not knowledge.could_be[card] & knowledge.pinned
        ]
        self._pool: dict[int, Position] = {}

    def position(self, seed: int) -> Position:
        if seed % 64 not in self._pool:
            self._pool[seed % 64] = Position()
            self._deal(self._pool[seed % 64], seed % 64)
        position = self._pool[seed % 64].copy()
        position.reseed(seed)
        return position

    def state(self, seed: int) -> State:
        watched = self._watched.copy()
        becomes = self._deal(watched.position, seed)
        for knowledge in watched.position.knowledge:
            knowledge.could_be = [knowledge.could_be[becomes.index(card)] for card in range(len(becomes))]
        return State.from_watched(watched)

    def _deal(self, sample: Position, seed: int) -> list[int]:
        truth, random = self._watched.position, Random(seed)
        program, becomes = truth.program, list(range(len(truth.places)))
        truth.copy_into(sample)
        labels = match([self._knowledge.could_be[card] for card in self._cards], random)
        for card, label in zip(self._cards, labels, strict=True):
            becomes[card] = label
            sample.places[label], sample.face_up[label] = truth.places[card], truth.face_up[card]
        for card, label in enumerate(becomes):
            if not self._knowledge.sides_known >> card & 1:
                sample.faces[label] = random.choice(program.sides[label])
        for place, pile in enumerate(truth.piles):
            sample.lay(place, tuple(becomes[card] for card in pile))

        def renamed(type: Type, value: Any) -> Any:
            if type.is_list:
                return tuple(renamed(type.element, item) for item in value)
            return becomes[value] if type == CARD else value

        sample.slots = [renamed(slot.type, value) for slot, value in zip(program.layout.slots, truth.slots)]
        sample.reseed(seed)
        sample.legal = sample.moves_of(sample.asked) if sample.asked else ()
        return becomes
