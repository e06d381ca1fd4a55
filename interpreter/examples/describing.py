"""A position and its values in plain text, written as an example would write them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any

from interpreter.knowledge.views.phrases import plain_text
from interpreter.knowledge.watched import Watched
from rulesdsl import builtins
from rulesdsl.diagnostics import printable
from rulesdsl.model.boards import Board
from rulesdsl.model.expressions import Apply, Call, Expr, Logic, apply
from rulesdsl.model.types import CARD, CARDS, PLACE, Type

_MOST_SHOWN = 12
_LONGEST_VALUE = 2_000
_LOG_LINES = 4
_TESTS = ("eq", "ne", "lt", "le", "gt", "ge", "in", "not", "truth")


def some(words: Sequence[str], separator: str = ", ") -> str:
    return _first_of(words[:_MOST_SHOWN], len(words), separator)


def _first_of(words: Sequence[str], count: int, separator: str = ", ") -> str:
    return separator.join([*words, *[f"and {count - len(words)} more"] * (count > len(words))])


def value_text(watched: Watched, type: Type, value: Any) -> str:
    """However large the value, the text stops soon after `_LONGEST_VALUE` characters."""
    layout, room = watched.game.program.layout, _LONGEST_VALUE

    def text(type: Type, value: Any) -> str:
        nonlocal room
        if not type.is_list:
            word = layout.written(type, watched.position.faces[value] if type == CARD else value)
            room -= len(word)
            return word if len(word) <= _LONGEST_VALUE else f"{word[:_LONGEST_VALUE]}…"
        room -= len("[], ")
        items = takewhile(lambda _: room > 0, value if type == CARDS else value[:_MOST_SHOWN])
        words = [text(type.element, item) for item in items]
        if type == CARDS:
            return _first_of(words, len(value), " ") or "empty"
        return f"[{_first_of(words, len(value))}]"

    return text(type, value)


def _top_of(watched: Watched, place: int) -> str:
    top = watched.position.tops[place]
    return value_text(watched, CARD, top) if top else "."


def _drawn(watched: Watched, board: Board) -> Iterator[str]:
    """The top cards of a grid or of hexagons, with the rows' numbers and the columns' letters."""
    names = {place: _top_of(watched, place) for place in board.places}
    width = max(map(len, names.values()))
    is_hexes = board.shape == "hexes"
    width += is_hexes and width % 2 == 0
    for row in range(board.rows, 0, -1):
        cells = (names.get(board.at(column, row), "").ljust(width) for column in range(1, board.columns + 1))
        indent = " " * (is_hexes * board.indent(row) * (width + 1) // 2)
        yield f"{row:4} {indent}{' '.join(cells)}".rstrip()
    letters = (chr(ord("a") + column).ljust(width) for column in range(board.columns))
    yield f"     {' '.join(letters)}".rstrip()


def picture_text(watched: Watched, squares: Sequence[int]) -> str:
    board = watched.game.program.layout.geometry.board_of(squares)
    rows = [[_top_of(watched, place) for place in row] for row in board.in_rows or [[*squares]]]
    gap = " " if any(len(name) > 1 for row in rows for name in row) else ""
    return f"{gap}/{gap}".join(gap.join(row) for row in rows)


def question_text(watched: Watched) -> str:
    if watched.player is None:
        return "the game is over"
    return f"p{watched.player + 1} is asked for `{watched.prompt}`"


def clues(watched: Watched, condition: Expr) -> list[str]:
    """The values of a false condition's parts."""
    evaluate = watched.position.evaluate
    if isinstance(condition, Logic) and not condition.is_or:
        false = next((part for part in condition.args if not evaluate(part)), condition)
        return [] if false is condition else clues(watched, false) or [f"`{false.span.text}` is false"]
    if not (
        isinstance(condition, Call) or (isinstance(condition, Apply) and condition.builtin.name in _TESTS)
    ):
        return []
    found = []
    for part in condition.args:
        if part.span == condition.span and part.args:
            found += clues(watched, part)
            continue
        value = evaluate(part)
        if part.type == PLACE:
            part, value = apply(builtins.CARDS_IN, part.span, part), watched.position.piles[value]
        if (text := value_text(watched, part.type, value)) != part.span.text:
            found.append(f"`{part.span.text}` is {text}")
    return found


def table_text(watched: Watched) -> list[str]:
    """Everything on the table, secrets included. Piles are bottom first."""
    lines = [*_places(watched), *_variables(watched)]
    for event in watched.events[-_LOG_LINES:]:
        lines.append(f"log: {plain_text(event.entry(watched.game.phrasebook, 0)['text'])}")
    moves = f", and can: {some(watched.legal_moves())}" if watched.legal_moves() else ""
    return [printable(line) for line in [*lines, question_text(watched) + moves]]


def _places(watched: Watched) -> Iterator[str]:
    layout, position = watched.game.program.layout, watched.position
    for name, by_owner in layout.zone_places.items():
        for places in by_owner.values():
            if layout.model.zones[name].is_grid:
                owner = layout.places[places[0]].owner
                yield f"p{owner}.{name}:" if owner else f"{name}:"
                yield from _drawn(watched, layout.geometry.board_of(places))
                continue
            for place in filter(position.piles.__getitem__, places):
                pile = position.piles[place]
                skipped = f"({len(pile) - _MOST_SHOWN} more) " if len(pile) > _MOST_SHOWN else ""
                cards = value_text(watched, CARDS, pile[-_MOST_SHOWN:])
                is_up = position.face_up[pile[-1]] and not watched.game.program.layout.is_open[place]
                yield f"{layout.places[place].name}: {skipped}{cards}{' face up' * is_up}"


def _variables(watched: Watched) -> Iterator[str]:
    layout = watched.game.program.layout
    for name, slots in layout.var_slots.items():
        if not name.isidentifier():
            continue  # It is the language's own, and no file can name it.
        values, in_use = (
            [],
            [at for at in slots.values() if watched.position.slots[at] or layout.slots[at].start],
        )
        for number in in_use[:_MOST_SHOWN]:
            slot, value = layout.slots[number], watched.position.slots[number]
            pairs = zip(layout.model.vars[name].per, slot.owners, strict=True)
            first, *rest = [value_text(watched, per.type, owner) for per, owner in pairs] or [""]
            written = f"{first}.{name}".lstrip(".") + "".join(f"[{each}]" for each in rest)
            values.append(f"{written}: {value_text(watched, slot.type, value)}")
        if values:
            yield _first_of(values, len(in_use))
