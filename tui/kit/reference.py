"""The card that each player keeps beside them, made of the rulebook's shortest words."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator

from msgspec.structs import replace

from interpreter.contracts.rulebook import Rulebook, RuleEntry, RuleSection, says_its_title
from tui.kit.colors import color
from tui.kit.components import diagram
from tui.kit.parts import Face, Mark, Note
from tui.kit.sizes import CARDS, Size

_SUMMARISED = ("How it goes", "Moves")
# What the rulebook adds to a title, for the sake of code.
_NAME = re.compile(r" \([^\s()]+\)$")
_LONGEST_AIM = 400
# What a side of a poker card holds at a comfortable size.
_LINES, _CHARACTERS_IN_A_LINE, _LINES_OF_A_DIAGRAM = 29, 50, 4


def reference_sides(book: Rulebook, card: Size, without: Rulebook | None = None) -> list[Face]:
    """`without` leaves out what that book's card already says."""
    room = _LINES * min(1.5, card.width * card.height / (CARDS["poker"].width * CARDS["poker"].height))
    known = {note for _, notes in _sections(without) for note in notes} if without else set()
    sections = [
        (heading, [note for note in notes if note not in known]) for heading, notes in _sections(book)
    ]
    sides = _packed(sections, room)
    if 0 < len(book["about"]) <= _LONGEST_AIM and not without:
        with_aim = _packed([("In short", [Note("", "", book["about"].strip())]), *sections], room)
        # It is not worth a further card.
        sides = with_aim if len(with_aim) <= max(2, len(sides) + len(sides) % 2) else sides
    if not any(note.text or note.picture for notes in sides for note in notes):
        return []
    return [
        Face(
            "reference",
            title=book["title"],
            notes=tuple(notes),
            footer=("Changes" if without else "Reference") + (f" {number}" if len(sides) > 1 else ""),
        )
        for number, notes in enumerate(sides, 1)
    ]


def _packed(sections: list[tuple[str, list[Note]]], room: float) -> list[list[Note]]:
    sides: list[list[Note]] = []
    for heading, notes in (section for section in sections if section[1]):
        # A section starts a new side rather than be split, and a long one is split evenly.
        needed = sum(map(_lines, notes)) + 1.5
        is_new_side = not sides or _used(sides[-1]) + needed > room
        share = needed / math.ceil(needed / room) + 2 if is_new_side else room
        for index, note in enumerate(notes):
            if is_new_side := (is_new_side if index == 0 else _used(sides[-1]) + _lines(note) > share + 1):
                sides.append([])
            sides[-1].append(replace(note, heading=heading) if is_new_side or index == 0 else note)
    return sides


def _sections(book: Rulebook) -> Iterator[tuple[str, list[Note]]]:
    summarised = [section for section in book["sections"] if section["title"] in _SUMMARISED]
    yield from ((section["title"], list(_notes(section))) for section in [*book["reference"], *summarised])


def _notes(section: RuleSection) -> Iterator[Note]:
    for entry in section["entries"]:
        if entry["about"] or "diagram" in entry or section["title"] == "Moves":
            mark, title = mark_of_entry(entry), _NAME.sub("", entry["title"])
            picture = diagram(entry["diagram"], mark or Mark("o")) if "diagram" in entry else None
            yield Note("", title, entry["about"].strip(), mark, picture, bool(entry["changed_by"]))


def mark_of_entry(entry: RuleEntry) -> Mark | None:
    symbol = entry.get("symbol", "")
    is_a_mark = 0 < len(symbol) <= 3 and not says_its_title(symbol, entry)
    return Mark(symbol, color(entry.get("color", ""))) if is_a_mark else None


def _lines(note: Note) -> float:
    characters = len(note.title) + len(note.text) + 3 + 12 * note.is_house_rule
    if note.picture:
        return max(_LINES_OF_A_DIAGRAM, characters / _CHARACTERS_IN_A_LINE * 1.3)
    return math.ceil(characters / _CHARACTERS_IN_A_LINE) + 0.35 + 1.5 * bool(note.heading)


def _used(notes: list[Note]) -> float:
    return sum(map(_lines, notes))
