"""The cards in a place, as one observer knows them."""

from __future__ import annotations

from typing import Literal, cast

from interpreter.contracts.view import CardView
from interpreter.knowledge.observed import ObservedPosition
from interpreter.knowledge.views.phrases import Phrasebook

Look = Literal["card", "die", "piece"]


def cards_in(
    position: ObservedPosition, phrasebook: Phrasebook, place: int, observer: int
) -> tuple[list[int], list[CardView]]:
    """The cards in the order that they are shown, and how. A card stands for its view only if it is known."""
    layout = position.layout
    if layout.is_ordered[place]:
        known = [
            (card, position.faces[card] * position.knows(observer, card)) for card in position.piles[place]
        ]
        public = [position.knows(0, card) for card in position.piles[place]]
    else:
        known = _as_a_set(position, place, observer)
        public = _public_among(position, place, known)
    views: list[CardView] = [
        {
            "look": cast(Look, layout.faces[face].group.look) if face else _back(position, observer, card),
            "face": phrasebook.face(face) if face else None,
            "visible": bool(position.watchers(card) >> observer & 1),
            "face_up": position.face_up[card],
            "public": is_public,
        }
        for (card, face), is_public in zip(known, public, strict=True)
    ]
    return [card for card, _ in known], views


def _public_among(position: ObservedPosition, place: int, known: list[tuple[int, int]]) -> list[bool]:
    public = [position.face_up[card] for card, _ in known]
    in_doubt = [(at, face) for at, (_, face) in enumerate(known) if face and not public[at]]
    if in_doubt:
        spare = [face for card, face in _as_a_set(position, place, 0) if not position.face_up[card]]
        for at, face in in_doubt:
            if face in spare:
                spare.remove(face)
                public[at] = True
    return public


def _as_a_set(position: ObservedPosition, place: int, observer: int) -> list[tuple[int, int]]:
    """Pairs of a card and a face, or 0. Among hidden cards, a face goes with any of them."""
    pile, sides = position.piles[place], position.layout.sides
    known = [(card, position.faces[card]) for card in pile if position.knows(observer, card)]
    if len(known) == len(pile):
        return sorted(known, key=lambda pair: (pair[1], position.face_up[pair[0]]))
    rest = [card for card in pile if not position.knows(observer, card)]
    labels = position.knowledge[observer].known_among(rest)
    faces = [sides[label][0] for label in labels if len(sides[label]) == 1]
    known += zip(rest, faces, strict=False)
    known.sort(key=lambda pair: (pair[1], position.face_up[pair[0]]))
    unknown = sorted(rest[len(faces) :], key=lambda card: _back(position, observer, card))
    return known + [(card, 0) for card in unknown]


def _back(position: ObservedPosition, observer: int, card: int) -> Look:
    """A hidden die still looks like a die, to someone who knows that it can be nothing else."""
    labels = position.knowledge[observer].could_be[card]
    for look, cards in position.layout.looks.items():
        if not labels & ~cards:
            return cast(Look, look)
    return "card"
