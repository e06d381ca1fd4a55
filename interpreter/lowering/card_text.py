"""Fills in the `text` of each face."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from interpreter.ir.layout import Face, Layout
from interpreter.ir.words import CHARACTERS_FOR_A_UNIT
from interpreter.lowering.setup import Fixed
from rulesdsl.model.expressions import Expr, Local, Template
from rulesdsl.model.types import CARD, PLAYER, Type


def fill_in_texts(layout: Layout, fixed: Fixed) -> None:
    for face in layout.faces:
        face.text = _text_of(face, layout, fixed) if face.design.text else ""


def _text_of(face: Face, layout: Layout, fixed: Fixed) -> str:
    """Leaves out each line that has `{field}` for a field which the card lacks."""
    fields = layout.model.fields
    names = {field: face.values.get(name, field.type.nothing) for name, field in fields.items()}

    def is_lacking(piece: str | Expr) -> bool:
        return isinstance(piece, Local) and piece.variable.name not in face.values

    def filled(piece: str | Expr) -> str:
        if isinstance(piece, str):
            fixed.pay_for_words(len(piece) // CHARACTERS_FOR_A_UNIT, face.design.span)
            return piece
        value = fixed(piece, names)
        fixed.pay_for_words(fixed.words.price(piece.type, value), piece.span)
        return _in_words(layout, piece.type, value)

    fixed.pay_for_words(len(names) + len(face.design.text), face.design.span)
    lines = (line for line in _lines(face.design.text) if not any(map(is_lacking, line)))
    return "\n".join(filter(None, ("".join(map(filled, line)).strip() for line in lines)))


def _lines(template: Template) -> Iterator[list[str | Expr]]:
    line: list[str | Expr] = []
    for piece in template:
        first, *others = piece.split("\n") if isinstance(piece, str) else [piece]
        line.append(first)
        for start in others:
            yield line
            line = [start]
    yield line


def _in_words(layout: Layout, type: Type, value: Any) -> str:
    if type.is_list:
        *others, last = [_in_words(layout, type.element, item) for item in value] or ["nothing"]
        return f"{', '.join(others)} and {last}" if others else last
    if type.base == "flag":
        return "yes" if value else "no"
    if type.base == "member" and value:
        member = layout.member(type, value)
        return member.title or member.name.replace("_", " ")
    if type == PLAYER and value:
        return f"Player {value}"
    return layout.written(type, layout.sides[value][0] if type == CARD else value)
