"""What a column's cells mean: numbers, flags, members of a kind, or text."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping, Sequence

from rulesdsl.diagnostics import Report, Span, suggest
from rulesdsl.reading.nodes import Quoted, Scalar
from rulesdsl.reading.sheets.sheet import as_name

# For each kind, its members by each name that a cell may give them.
Kinds = Mapping[str, Mapping[str, str]]
_FLAGS = {
    **dict.fromkeys(["true", "yes", "y", "x", "✓", "✔", "☑"], "true"),
    **dict.fromkeys(["false", "no", "n", "☐"], "false"),
}
_WHOLE = re.compile(r"([-+]?) ?([0-9]{1,18})(?:[.,](?:00?|0{4,}))?")
_NUMERIC = re.compile(r"[-+(]?[$€£¥]? ?[0-9.,][0-9.,'’ ]*(?:[eE][-+]?[0-9]+)? ?[%$€£¥)]?")
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}(?:[.,'’ ][0-9]{3})+")
_WORKED_OUT = re.compile(r"\[.*\]|.*(?:\boptions\.\w|\bcount\(players\)).*", re.DOTALL)
_BETWEEN_ITEMS = re.compile(r"[,;/+&|\n–—]| - ")


def values_of(field: str, cells: Sequence[Span], kinds: Kinds, report: Report) -> list[Scalar | None]:
    """The whole column decides, so that a slip in one cell is reported, and does not change the type."""
    plain = [cell for cell in cells if not _WORKED_OUT.fullmatch(cell.text)]
    numeric = sum(bool(_NUMERIC.fullmatch(_digits(cell.text))) for cell in plain)
    flags = sum(cell.text.lower() in _FLAGS for cell in plain)
    kind = _kind_of(field, plain, kinds) if field != "copies" else None
    is_list = kind and any(
        cell.text.startswith("[") or len(_members(cell, kinds[kind])) > 1 for cell in cells
    )

    def value(cell: Span) -> Scalar | None:
        if _WORKED_OUT.fullmatch(cell.text):
            return Scalar(cell.text, cell)
        if kind:
            return _member_value(cell, kind, kinds[kind], bool(is_list), report)
        if field == "copies" or 2 * numeric >= len(plain):
            return _number(field, cell, report)
        return _flag(field, cell, report) if 2 * flags > len(plain) else Quoted(cell.text, cell)

    return [value(cell) for cell in cells]


def _standing_for(text: str, cell: Span) -> Scalar:
    return Scalar(text, cell, offsets=())


def _digits(text: str) -> str:
    return re.sub("[−–]", "-", unicodedata.normalize("NFKC", text[:100])).removeprefix("'")


def _number(field: str, cell: Span, report: Report) -> Scalar | None:
    text = _digits(cell.text)
    if whole := _WHOLE.fullmatch(text):
        return _standing_for(str(int(whole[1] + whole[2])), cell)
    if _THOUSANDS.fullmatch(text):
        message = f"`{cell.text}` could be read as more than one number"
        help = f"write it in digits alone, as in `{re.sub('[^-0-9]', '', text)}`."
    elif _NUMERIC.fullmatch(text):
        message = f"`{field}` must be a whole number, not `{cell.text}`"
        help = "write it in digits alone, such as `3`. For halves, double the whole column."
    else:
        others = "" if field == "copies" else ", as in the other rows"
        message = f"`{field}` must be a number{others}, not `{cell.text}`"
        help = "write it in digits alone, such as `3`, or leave the cell blank."
    report.error(cell, "bad-cell", message, help)
    return None


def _flag(field: str, cell: Span, report: Report) -> Scalar | None:
    if flag := _FLAGS.get(cell.text.lower()):
        return _standing_for(flag, cell)
    message = f"`{field}` must be yes or no, as in the other rows, not `{cell.text}`"
    report.error(cell, "bad-cell", message, "write `yes` or `no`.")
    return None


def member_key(text: str) -> str:
    """A member is found by its name, title or symbol, in any capitals."""
    return as_name(text) or text.strip()


def _members(cell: Span, members: Mapping[str, str]) -> list[str]:
    """The items in a cell, which need not all be members."""
    if member_key(cell.text) in members:
        return [cell.text]
    items = [item.strip() for item in _BETWEEN_ITEMS.split(cell.text) if item.strip()]
    words = re.split("[- ]+", cell.text)
    return words if all(member_key(word) in members for word in words) else items or [cell.text]


def _kind_of(field: str, cells: Sequence[Span], kinds: Kinds) -> str | None:
    """The kind that most of the cells name. One that the column is headed by needs only one of them."""
    distinct = list({cell.text: cell for cell in cells}.values())[:50]

    def named(kind: str, cells: Sequence[Span]) -> int:
        members = kinds[kind]
        return sum(all(member_key(item) in members for item in _members(cell, members)) for cell in cells)

    for kind in (field, field.removesuffix("s")):
        if kind in kinds and named(kind, distinct):
            return kind
    # Otherwise a column of costs would be taken for ranks, and one of X's for a mark.
    words = [cell for cell in distinct if len(cell.text) > 1 and not _NUMERIC.fullmatch(cell.text)]
    starts = {member_key(word) for cell in words for word in (cell.text, re.split(r"\W", cell.text)[0])}
    likely = [kind for kind in kinds if not starts.isdisjoint(kinds[kind])][:20]
    best = max(likely, key=lambda kind: named(kind, words), default=None)
    return best if best and 2 * named(best, words) >= len(distinct) else None


def _member_value(
    cell: Span, kind: str, members: Mapping[str, str], is_list: bool, report: Report
) -> Scalar | None:
    found = []
    for item in _members(cell, members):
        if member_key(item) not in members:
            start = cell.text.find(item)
            help = suggest(member_key(item), members.values(), f"add it to `{kind}` under `kinds`, or use")
            where = Span(cell.source, start, start + len(item))
            report.error(where, "bad-cell", f"there is no {kind} named `{item}`", help)
            return None
        found.append(f"{kind}.{members[member_key(item)]}")
    return _standing_for(f"[{', '.join(found)}]" if is_list else found[0], cell)
