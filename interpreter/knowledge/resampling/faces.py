"""Reads faces back from views."""

from __future__ import annotations

import re
from functools import cached_property
from typing import ClassVar
from weakref import WeakKeyDictionary

from interpreter.contracts.view import CardView, Line
from interpreter.knowledge.compiled import CompiledGame


class FaceFinder:
    """Faces of different groups may look alike, so it gives a list for each."""

    _made: ClassVar[WeakKeyDictionary[CompiledGame, FaceFinder]] = WeakKeyDictionary()

    def __init__(self, game: CompiledGame) -> None:
        layout = game.program.layout
        self._views = [
            (game.phrasebook.face(at), face.group.look) for at, face in enumerate(layout.faces) if at
        ]
        self._by_text: dict[str, list[int]] = {}
        for number, (view, _) in enumerate(self._views, 1):
            self._by_text.setdefault(view["text"], []).append(number)

    @classmethod
    def of(cls, game: CompiledGame) -> FaceFinder:
        return cls._made.get(game) or cls._made.setdefault(game, cls(game))

    def drawn_as(self, card: CardView) -> list[int]:
        alike = self._by_text[card["face"]["text"]] if card["face"] else []
        return [each for each in alike if self._views[each - 1] == (card["face"], card["look"])]

    def named_in(self, line: Line) -> list[list[int]]:
        return [self._by_text[text] for text in self._pattern.findall(unnamed(line))]

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        texts = sorted(filter(None, self._by_text), key=len, reverse=True)
        return re.compile(rf"(?<!\w)({'|'.join(map(re.escape, texts)) or '(?!)'})(?!\w)")


def unnamed(line: Line) -> str:
    """Without players' names, whose digits would pass for numbers or cards."""
    return "".join(" " if "seat" in part else part["text"] for part in line)
