"""A seat's view as a vector of numbers. The rules decide its layout, and the view alone fills it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from hashlib import blake2s
from math import copysign, log2
from typing import Any

import numpy as np
from numpy.typing import NDArray

from interpreter.contracts.view import FaceView, Line, PlaceView, VarView, ViewData
from interpreter.engine.game import Game
from interpreter.ir.layout import Place, Slot
from interpreter.knowledge.views.phrases import plain_text
from interpreter.knowledge.views.variables import name_in_view, name_of_slot
from rulesdsl.model.types import CARD, Type

LARGEST = 64  # what the largest number in a game is squashed to
MOST_FEATURES = 5_000_000
_TEXT_FEATURES = 32
_LISTED_NUMBERS = 16

Vector = NDArray[np.float32]


class Observer:
    """The vector is a row of blocks. Each has a name, and a feature for each of its labels."""

    def __init__(self, game: Game, history: int, steps: Sequence[str]) -> None:
        """`steps` names the parts that a move can be spelt with."""
        self.size = 0
        self._game, self._layout, self._history = game, game.program.layout, history
        self._blocks: dict[str, tuple[int, dict[Any, int]]] = {}
        self._faces = self._face_labels()
        counters = (self._layout.slots[slot] for slots in self._layout.counters.values() for slot in slots)
        self._counters = list(dict.fromkeys(name_of_slot(self._layout, slot) for slot in counters))

        layout, model = self._layout, self._layout.model
        seats = _numbered(f"p{seat + 1}" for seat in range(layout.players))
        places = _numbered(place.name for place in layout.places[1:])
        faces, hashes = _numbered(self._faces.values()), _numbered(range(_TEXT_FEATURES))
        self._add(seats, "me", "asked", "waiting", "winners")
        self._add(_numbered(model.prompts), "prompt")
        self._add(hashes, "prompt text")
        self._add(_numbered(model.zones), "shown")
        for word in model.status:
            self._add(_numbered([*seats, *places]), f"status {word}")
        for place in layout.places[1:]:
            self._add_place(place, faces)
        for slot in layout.slots:
            self._add_var(slot)
        for team in model.teams.kind.members if model.teams else ():
            self._add(_numbered([*seats, "whole"]), f"team {team.name}")
        for age in range(history):
            self._add(seats, f"log {age} by")
            self._add(places, f"log {age} places")
            self._add(hashes, f"log {age} text")
        self._add(_numbered(steps), "steps")

    @property
    def names(self) -> list[str]:
        return [f"{block}: {label}" for block, (_, labels) in self._blocks.items() for label in labels]

    def observe(self, view: ViewData, steps: Sequence[str] = ()) -> Vector:
        """`steps` is the part of a move that this seat has spelt so far."""
        vector = np.zeros(self.size, np.float32)
        self._count(vector, "me", _seats([view["seat"]]))
        if turn := view["turn"]:
            self._count(vector, "asked", _seats([turn["seat"]]))
            self._count(vector, "waiting", _seats(turn["waiting"]))
            self._count(vector, "prompt", [turn["prompt"]])
            self._write(vector, "prompt text", turn["text"])
        if result := view["result"]:
            self._count(vector, "winners", _seats(result["winners"]))
        self._count(vector, "shown", [zone["name"] for zone in view["zones"] if zone["shown"]])
        for seat, words in enumerate(view["status"]):
            for word in self._layout.model.status.keys() & words:
                self._count(vector, f"status {word}", _seats([seat]))
        for place in view["places"]:
            self._fill_place(vector, place)
        for var in view["vars"]:
            self._fill_var(vector, var)
        for team in view.get("teams", ()):
            self._count(vector, f"team {team['name']}", _seats(team["members"]) + ["whole"] * team["whole"])
        for age, entry in zip(range(self._history), reversed(view["log"]), strict=False):
            self._count(vector, f"log {age} by", _seats([entry["seat"]]))
            self._rank(vector, f"log {age} places", entry["places"])
            self._write(vector, f"log {age} text", entry["text"])
        self._rank(vector, "steps", steps)
        return vector

    def _add(self, labels: dict[Any, int], *blocks: str) -> None:
        for block in blocks:
            self._blocks[block] = self.size, labels
            self.size += len(labels)
        if self.size > MOST_FEATURES:
            raise ValueError(
                f"an observation of {self._game.rules.title} would be past the limit of "
                f"{MOST_FEATURES:,} numbers: use fewer places, fewer different cards or a shorter `history`"
            )

    def _face_labels(self) -> dict[Hashable, str]:
        """The sides of a named card share its name, so they are told apart by what they show."""
        labels: dict[Hashable, str] = {}
        taken = set()
        for number, face in enumerate(self._layout.faces[1:], 1):
            label = f"{face.name} ({number})" if face.name in taken else face.name
            taken.add(labels.setdefault(_face_key(self._game.phrasebook.face(number)), label))
        return labels

    def _add_place(self, place: Place, faces: dict[Any, int]) -> None:
        self._add(_numbered(["cards", "unknown", "face up"]), f"{place.name} count")
        self._add(faces, f"{place.name} cards")
        if place.ordered and place.holds > 1:
            self._add(faces, f"{place.name} order")
        if self._game.secrets and place.audience != self._layout.everyone:
            self._add(faces, f"{place.name} public")
        self._add(faces, *(f"{place.name} {counter} on" for counter in self._counters))

    def _fill_place(self, vector: Vector, place: PlaceView) -> None:
        name, cards = place["name"], place["cards"]
        for word in place["status"]:
            self._count(vector, f"status {word}", [name])
        if not cards:
            return
        faces = [card["face"] and self._faces[_face_key(card["face"])] for card in cards]
        face_up = sum(card["face_up"] for card in cards)
        self._set(vector, f"{name} count", [len(cards), faces.count(None), face_up])
        self._count(vector, f"{name} cards", faces)
        if f"{name} order" in self._blocks:
            self._rank(vector, f"{name} order", faces)
        if f"{name} public" in self._blocks:
            public = [face for face, card in zip(faces, cards, strict=True) if card["public"]]
            self._count(vector, f"{name} public", public)
        for face, card in zip(faces, cards, strict=True):
            for var in card.get("vars", ()):
                start, labels = self._blocks[f"{name} {name_in_view(var)} on"]
                at = start + labels[face]
                vector[at] = min(max(vector[at] + _amount(var), -LARGEST), LARGEST)

    def _add_var(self, slot: Slot) -> None:
        if not slot.var or not slot.audience:
            return
        name, type = name_of_slot(self._layout, slot), slot.type
        self._add(_numbered(["shown", "length"] if type.is_list else ["shown"]), f"var {name} is")
        item = type.element if type.is_list else type
        if (values := self._values(item)) is not None:
            self._add(values, f"var {name}", *[f"var {name} order"] * type.is_list)
        elif item.base in ("number", "flag"):
            self._add(_numbered(range(_LISTED_NUMBERS) if type.is_list else ["value"]), f"var {name} numbers")
        else:
            self._add(_numbered(range(_TEXT_FEATURES)), f"var {name} text")

    def _values(self, type: Type) -> dict[Any, int] | None:
        count = len(self._layout.faces) if type == CARD else self._layout.count(type)
        return _numbered(self._layout.written(type, each) for each in range(1, count)) if count else None

    def _fill_var(self, vector: Vector, var: VarView) -> None:
        name = name_in_view(var)
        value = var["value"]
        items: list[Any] = value if isinstance(value, list) else [value]
        self._set(vector, f"var {name} is", [1, len(items)])
        if f"var {name} numbers" in self._blocks:
            self._set(vector, f"var {name} numbers", items[::-1])
        elif f"var {name} text" in self._blocks:
            self._write(vector, f"var {name} text", var["text"])
        else:
            self._count(vector, f"var {name}", items)
        if f"var {name} order" in self._blocks:
            self._rank(vector, f"var {name} order", items)

    def _set(self, vector: Vector, block: str, numbers: Sequence[int]) -> None:
        start, labels = self._blocks[block]
        for index, number in enumerate(numbers[: len(labels)], start):
            vector[index] = _squashed(number)

    def _count(self, vector: Vector, block: str, present: Sequence[str | None]) -> None:
        start, labels = self._blocks[block]
        for label in set(present) - {None}:
            vector[start + labels[label]] = _squashed(present.count(label))

    def _rank(self, vector: Vector, block: str, ordered: Sequence[str | None]) -> None:
        """The last counts for 1, the one before it for a half, the one before that for a third, and so on."""
        start, labels = self._blocks[block]
        for depth, label in enumerate(reversed(ordered), 1):
            if label is not None:
                vector[start + labels[label]] += 1 / depth

    def _write(self, vector: Vector, block: str, line: Line) -> None:
        start, text = self._blocks[block][0], plain_text(line)
        vector[start : start + _TEXT_FEATURES] = _hashed(text)


@lru_cache(maxsize=4096)
def _hashed(text: str) -> Vector:
    """The mean of a pattern of signs for each word in its position, so like sentences come out alike."""
    words = [f"{position} {word}".encode() for position, word in enumerate(text.split())] or [b""]
    digests = b"".join(blake2s(word, digest_size=_TEXT_FEATURES // 8).digest() for word in words)
    bits = np.unpackbits(np.frombuffer(digests, np.uint8)).reshape(len(words), _TEXT_FEATURES)
    signs: Vector = (2 * bits.mean(axis=0) - 1).astype(np.float32)
    return signs


def _amount(var: VarView) -> float:
    """One number for a card's variable: a hash of its words, if it is not a number or a flag."""
    value = var["value"] or 0
    return _squashed(value) if isinstance(value, int) else 1 + float(_hashed(plain_text(var["text"])).mean())


def _squashed(number: int) -> float:
    """Keeps 0 and 1, and brings large numbers into a range that suits a neural network."""
    return copysign(log2(1 + abs(number)), number)


def _numbered(labels: Iterable[Hashable]) -> dict[Any, int]:
    return {label: number for number, label in enumerate(dict.fromkeys(labels))}


def _seats(seats: Iterable[int | None]) -> list[str]:
    return [f"p{seat + 1}" for seat in seats if seat is not None]


def _face_key(face: FaceView) -> Hashable:
    pictures = [row for picture in face["pictures"].values() for row in picture["rows"]]
    squares = (square and square["value"] for row in pictures for square in row)
    return face["name"], *(field["value"] for field in face["fields"].values()), *squares
