"""A kit as images, for virtual tabletops and for printers that take one file for each card."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from typing import Any

from tui.kit.imposition import Faces
from tui.kit.kit import Kit
from tui.kit.parts import Component
from tui.kit.sizes import Size
from tui.kit.typesetting import Typesetter

DOTS_PER_INCH = 300
SHEET_COLUMNS, SHEET_ROWS = 10, 7
# Tabletops keep a sheet as one texture, and many graphics cards take none larger.
LONGEST_SHEET_SIDE = 4096
_BATCH, _LONGEST_NAME = 40, 60
_DIE = Size(20, 20)
_FOLDERS = {"card": "cards", "piece": "tokens", "die": "dice"}


def images(kit: Kit, faces: Faces, typesetter: Typesetter) -> Iterator[tuple[str, bytes]]:
    """Each file's path under the folder, and its content."""
    cards, names = kit.having("card"), _Names()
    sizes = {"card": kit.card, "piece": Size(kit.token, kit.token), "die": _DIE}
    wanted = {side: sizes[each.look] for each in kit.components for side in each.sides}
    wanted |= dict.fromkeys([kit.back] * bool(cards) + kit.reference, kit.card)
    pages = [{"face": face, "id": faces.number(face), "size": size} for face, size in wanted.items()]
    batches = [(pages[start : start + _BATCH], DOTS_PER_INCH) for start in range(0, len(pages), _BATCH)]
    drawn = dict(zip(wanted, typesetter.pngs(batches), strict=True))
    for each in kit.components:
        for number, side in enumerate(each.sides, 1):
            yield (
                names.new(_FOLDERS[each.look], each.name, f"-side{number}" * (len(each.sides) > 1)),
                drawn[side],
            )
    for number, side in enumerate(kit.reference, 1):
        yield names.new("reference", str(number)), drawn[side]
    if cards:
        yield "back.png", drawn[kit.back]
    groups = [
        [each for each in cards if each.group == group]
        for group in dict.fromkeys(each.group for each in cards)
    ]
    large = dict(sheet for group in groups for sheet in _deck(group, kit, names))
    large |= {
        names.new("boards", each.name): {"shapes": each.shapes, "size": each.size} for each in kit.boards
    }
    drawings = typesetter.pngs([([page], _dots_per_inch(page["size"])) for page in large.values()])
    yield from zip(large, drawings, strict=True)


def _dots_per_inch(size: Size) -> int:
    return min(DOTS_PER_INCH, int(LONGEST_SHEET_SIDE / max(size) * 25.4))


def _deck(cards: list[Component], kit: Kit, names: _Names) -> Iterator[tuple[str, dict[str, Any]]]:
    back = kit.back
    pairs = [
        (each.sides[at], each.sides[at + 1] if at + 1 < len(each.sides) else back)
        for each in cards
        for at in range(0, len(each.sides), 2)
        for _ in range(each.copies)
    ]
    most = SHEET_COLUMNS * SHEET_ROWS
    for number, start in enumerate(range(0, len(pairs), most), 1):
        fronts, backs = zip(*pairs[start : start + most], strict=True)
        # Importers want at least two each way.
        rows = max(2, math.ceil(len(fronts) / SHEET_COLUMNS))
        columns = max(2, math.ceil(len(fronts) / rows))
        for sides, ending in [(fronts, ""), (backs, "-backs")][: 1 if set(backs) == {back} else 2]:
            path = names.new("decks", cards[0].group, f"-{number}-{columns}x{rows}-{len(fronts)}{ending}")
            size = Size(columns * kit.card.width, rows * kit.card.height)
            yield path, {"deck": sides, "columns": columns, "cell": kit.card, "size": size}


class _Names:
    """File names that any system takes, and that differ even where capitals do not count."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def new(self, folder: str, name: str, ending: str = "") -> str:
        stem = re.sub(r"[^\w-]+", "_", name)[:_LONGEST_NAME] + ending
        stem += "_" * bool(re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem, re.IGNORECASE))
        path, number = f"{folder}/{stem}.png", 1
        while path.casefold() in self._taken:
            number += 1
            path = f"{folder}/{stem}-{number}.png"
        self._taken.add(path.casefold())
        return path
