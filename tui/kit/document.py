"""A kit as one PDF."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Set
from typing import Any

from interpreter.contracts.rulebook import RuleEntry
from tui.kit.components import diagram
from tui.kit.imposition import Faces, Imposition
from tui.kit.kit import Kit
from tui.kit.parts import Component, Mark
from tui.kit.reference import mark_of_entry
from tui.kit.typesetting import Typesetter

# These sections come first, with the kinds that have words. The others are small print.
_FOR_EVERY_PLAYER = ("This game", "Teams", "How it goes", "Moves", "Winning", "Card by card")
# The short lines of a card, such as its bonuses, are run together.
_LINE_ENDS = re.compile(r"(?<![.,;:!?。\n])\n(?=[+−\d])")
_DICE = (4, 6, 8, 10, 12, 20, 100)


def pdf(kit: Kit, faces: Faces, with_backs: bool, typesetter: Typesetter) -> bytes:
    imposition, book = Imposition(kit, faces, with_backs), kit.book
    diagrams = {
        (section["title"], entry["title"]): entry["diagram"]
        for section in book["reference"]
        for entry in section["entries"]
        if "diagram" in entry
    }
    # A map is on its board, so its typed picture is left out.
    plans = [zone.board for zone in kit.game.rules.model.zones.values() if zone.board]
    maps = {line.strip() for plan in plans if plan.drawing for line in plan.drawing.lines}
    told = {*_FOR_EVERY_PLAYER, *(section["title"] for section in book["reference"])}
    sections = [
        {
            "title": section["title"],
            "is_detail": not kit.is_changes and section["title"] not in told,
            "entries": [
                _entry(each, diagrams.get((section["title"], each["title"])), maps)
                for each in section["entries"]
            ],
        }
        for section in book["sections"]
    ]
    taken_out: Counter[str] = Counter()
    for each in kit.taken_out:
        taken_out[each.title] += each.copies
    data = {
        "title": book["title"],
        "about": book["about"].strip(),
        "credit": book["credit"].strip(),
        "players": kit.game.players,
        "paper": kit.paper,
        "is_changes": kit.is_changes,
        "with_backs": with_backs,
        "house_rules": [_entry(each) for each in book["house_rules"]],
        "sections": sections,
        "contents": list(imposition.contents.values()),
        "taken_out": list(taken_out.items()),
        "dice": [_die(die, faces) for die in kit.having("die")],
        "set_ups": [
            {"title": board.title, "size": board.size, "shapes": [*board.shapes, *board.at_start]}
            for board in kit.boards
            if board.at_start
        ],
        "beside_text": imposition.beside_text,
        "pages": imposition.pages,
    }
    return typesetter.pdf({**data, "faces": list(faces.numbers)})


def _die(die: Component, faces: Faces) -> dict[str, Any]:
    """Each face, with the numbers that mean it on a die that people have."""
    count = len(die.sides)
    stand_in = 6 if 6 % count == 0 else next((each for each in _DICE if each >= count), count)
    each = stand_in // count
    rolls = [f"{at * each + 1}" + f"–{(at + 1) * each}" * (each > 1) for at in range(count)]
    advice = f"Roll a die with {stand_in} sides, and read the face above its number."
    advice += f" Roll again if it is over {each * count}." * (each * count < stand_in)
    if stand_in == count and all(
        side.symbol == roll and not side.title for side, roll in zip(die.sides, rolls, strict=True)
    ):
        advice, rolls = f"Ordinary, with {count} sides.", [""] * count
    shown = list(zip(map(faces.number, die.sides), rolls, strict=True))
    return {"title": die.title, "copies": die.copies, "advice": advice, "faces": shown}


def _entry(
    entry: RuleEntry, rows: list[str] | None = None, left_out: Set[str] = frozenset()
) -> dict[str, Any]:
    mark, lines = mark_of_entry(entry), [*entry.get("notes", ()), *entry["lines"]]
    return {
        "title": entry["title"],
        "about": _LINE_ENDS.sub(", ", entry["about"].strip()),
        "lines": [
            (len(line) - len(line.lstrip(" ")), line.strip())
            for line in lines
            if line.strip() not in left_out
        ],
        "changed_by": entry["changed_by"],
        "mark": mark,
        "picture": diagram(rows, mark or Mark("o")) if rows else None,
    }
