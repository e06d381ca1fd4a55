"""What is printed on a card besides its face: its words, its key figures and the kinds that it is of."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any

from interpreter.contracts.view import FaceView, FieldView
from interpreter.ir.layout import Face, Layout
from rulesdsl.model.declarations import CardGroup, Design
from rulesdsl.model.expressions import Local
from rulesdsl.model.types import NUMBER, Type

# A view repeats these for each copy, and no fuel is paid for them. The rulebook has the whole of an `about`.
_LONGEST_ABOUT, _LONGEST_TRAIT, _MOST_TRAITS = 1_000, 60, 8
_MOST_UNASKED_FIGURES = 4


def fields_in_text(design: Design) -> set[str]:
    return {piece.variable.name for piece in design.text if isinstance(piece, Local)}


def has_its_own_words(design: Design) -> bool:
    """Whether it has a text, or else is known by its title and not by a picture of it."""
    is_a_row = design.span.source.cell is not None
    is_titled = design.is_named and design.show is None and not design.sides
    return bool(design.text or design.corners or (is_titled and (design.about or is_a_row)))


class Printing:
    def __init__(self, layout: Layout, field: Callable[[Type, Any], FieldView]) -> None:
        self._layout, self._field = layout, field

    @cached_property
    def _worded_groups(self) -> dict[CardGroup, list[str]]:
        """The groups of cards that are known by their words, each with its figures if it names no corners."""
        groups = {}
        for group in self._layout.model.groups.values():
            designs, fields = group.designs, self._layout.model.fields
            # One named card with an `about` does not make a pack of symbols one to read.
            is_mixed = not all(each.is_named for each in designs)
            if group.look == "card" and any(
                each.text or each.corners if is_mixed else has_its_own_words(each) for each in designs
            ):
                told = {name for each in designs for name in fields_in_text(each)}
                numbers = {
                    name: 0
                    for each in designs
                    for name in each.fields
                    if fields[name].type == NUMBER and name not in told
                }
                groups[group] = list(numbers) if len(numbers) <= _MOST_UNASKED_FIGURES else []
        return groups

    def is_worded(self, face: Face) -> bool:
        design, fields = face.design, self._layout.model.fields
        return (
            face.group in self._worded_groups
            and bool(design.is_named or design.text or design.corners)
            and not any(fields[name].type.base == "picture" for name in face.values)
        )

    @cached_property
    def is_mostly_worded(self) -> bool:
        faces = [face for face in self._layout.faces[1:] if face.group.look == "card"]
        return 2 * sum(map(self.is_worded, faces)) > len(faces)

    def add_to(self, view: FaceView, face: Face) -> None:
        design = face.design
        about = _cut(design.about, _LONGEST_ABOUT) if design.is_named else ""
        if words := face.text or about:
            view["words"] = words
        if face.text and about:
            view["note"] = about
        if not self.is_worded(face):
            return
        view["worded"] = True
        corners = design.corners or self._worded_groups[face.group]
        view["figures"] = [
            {
                "corner": at,
                "field": name,
                "title": name[:1].upper() + name[1:].replace("_", " "),
                "of": view["fields"][name],
            }
            for at, name in enumerate(corners)
            if name in view["fields"]
        ]
        traits = []
        for name, value in face.values.items():
            type = self._layout.model.fields[name].type
            item = type.element if type.is_list else type
            if item.base == "member" and name not in (*corners, *face.named_by):
                members = value[:_MOST_TRAITS] if type.is_list else [value]
                traits += [self._field(item, member) for member in members if member]
        view["traits"] = [each for each in traits if _length(each) <= _LONGEST_TRAIT][:_MOST_TRAITS]


def _length(field: FieldView) -> int:
    return max(len(field["value"]), len(field["title"]), len(field["symbol"]), len(field["letter"]))


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"
