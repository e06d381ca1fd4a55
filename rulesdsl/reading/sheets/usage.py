"""Which of a sheet's columns the rules use. The others never leave this package."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from rulesdsl.diagnostics import Report
from rulesdsl.reading.nodes import Map, Node, Scalar, Seq
from rulesdsl.reading.sheets.sheet import KEYS, Sheet

_AFTER_A_DOT = re.compile(r"\. *([^\s.,;:()\[\]{}<>=!+*/%\"'-]+)")
_WORD = re.compile(r"[^\s.,;:()\[\]{}<>=!+*/%\"'-]+")
_BRACES = re.compile(r"\{[^{}]*\}")
_PROSE = ("title", "about", "credit", "from", "image")
_TEMPLATES = ("label", "log", "why", "may", "prompt", "because")
# Where a card's field is named alone.
_FACE_TEMPLATES = ("show", "text")
_FACE_LISTS = ("corners",)
_NEAR_KEYS = {
    "copies": ("qty", "quantity", "count", "amount", "copy", "number_of_copies", "how_many"),
    "text": ("description", "effect", "ability", "rules", "rules_text", "card_text"),
}


def columns_used(roots: Iterable[Map], sheets: Iterable[Sheet]) -> set[str]:
    used = set(KEYS)
    for root in roots:
        used.update(_fields_in(root, ()))
    for sheet in sheets:
        for index, name in enumerate(sheet.names):
            for row in sheet.rows if name in ("do", "text") else ():
                used.update(_fields_named(row.cells[index], ("cards", name)))
    return used


def warn_of_near_keys(sheet: Sheet, used: set[str], group: Map, report: Report) -> None:
    """A column headed `Qty` would otherwise be left out without a word."""
    names = sheet.names
    for key, near in _NEAR_KEYS.items():
        index = next((at for at, name in enumerate(names) if name in near and name not in used), None)
        if index is not None and key not in names and key not in group:
            message = f"the rules do not use the column `{names[index]}`"
            help = f"if it has the cards' {key}, head it `{key}`. If it is only for you, head it `notes`."
            report.warn(sheet.cell(sheet.headings, index), "unused-column", message, help)


def _fields_in(node: Node, path: tuple[str, ...]) -> Iterator[str]:
    if isinstance(node, Scalar):
        yield from _fields_named(node.text, path)
    elif isinstance(node, Seq):
        for item in node.items:
            yield from _fields_in(item, path)
    else:
        for name, entry in node:
            yield from _AFTER_A_DOT.findall(_in_braces(name) if " " in name else name)
            yield from _fields_in(entry.value, (*path, name))


def _fields_named(text: str, path: tuple[str, ...]) -> list[str]:
    section, key = path[0], path[-1]
    if key in _PROSE and "choose" not in path:
        return []
    if section == "print" or (section == "cards" and key in _FACE_LISTS):
        return _WORD.findall(text)
    if section == "cards" and key in _FACE_TEMPLATES:
        return _WORD.findall(_in_braces(text))
    is_template = section == "prompts" or (key in _TEMPLATES and section not in ("define", "kinds"))
    return _AFTER_A_DOT.findall(_in_braces(text) if is_template else text)


def _in_braces(text: str) -> str:
    return " ".join(_BRACES.findall(text))
