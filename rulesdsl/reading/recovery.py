"""Puts back together the text that YAML took for a list or a map."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from rulesdsl.diagnostics import Span
from rulesdsl.reading.nodes import Scalar
from rulesdsl.reading.yaml_tree import Items, Pairs, Raw, Text

_LINE_BREAK = re.compile(r"(?<! ) *(?:(?<= )#.*)?\n(?:\s|#.*)*")
_WHOLE_NUMBER = re.compile(r"-?[0-9]+")


@dataclass(eq=False)
class Listed(Scalar):
    """A YAML list as an expression. It keeps its items, in case the merge shows them to be pictures."""

    items: list[Scalar] = field(default_factory=list)


def as_typed(span: Span) -> Text:
    """The source text, on one line and without comments."""
    typed = span.text
    if "\n" not in typed:
        return Text(typed, span)
    offsets: list[int] = []
    at = 0
    for gap in _LINE_BREAK.finditer(typed):
        offsets += range(at, gap.start() + 1)
        at = gap.end()
    offsets += range(at, len(typed))
    return Text(_LINE_BREAK.sub(" ", typed), span, [span.start + offset for offset in offsets])


def one_line(node: Raw) -> Scalar | None:
    """The text that `node` was meant as, or None if it really is a block of keys or items."""
    if isinstance(node, Text):
        return Scalar(node.text, node.span, node.offsets)
    if node.inline or (isinstance(node, Pairs) and is_sentence(node)):
        return as_typed(node.span)
    return None


def is_sentence(node: Pairs) -> bool:
    """Whether it is one line of several words that happens to have a colon in it."""
    if len(node.pairs) != 1:
        return False
    key, value = node.pairs[0]
    if not isinstance(key, Text) or key.style or " " not in key.text:
        return False
    return "\n" not in node.span.source.text[key.span.end : value.span.start]


def list_expression(node: Items, keep_quotes: bool = True) -> Listed | None:
    """`[a, b]`, however the list was laid out. Between brackets, double quotes are the expression's own."""
    pieces: list[str] = []
    offsets: list[int] = []
    items: list[Scalar] = []

    def put(text: str, places: Iterable[int]) -> None:
        pieces.append(text)
        offsets.extend(places)

    def put_list(inner: Items) -> bool:
        put("[", [inner.span.start])
        for index, raw in enumerate(inner.items):
            if index:
                put(", ", [offsets[-1] + 1] * 2)
            if isinstance(raw, Items):
                if not put_list(raw):
                    return False
                continue
            if (item := one_line(raw)) is None:
                return False
            items.append(item)
            places = item.offsets or range(item.span.start, item.span.start + len(item.text))
            is_text = isinstance(raw, Text) and raw.style == '"' and not _WHOLE_NUMBER.fullmatch(raw.text)
            if keep_quotes and inner.inline and is_text:
                put(f'"{item.text}"', [item.span.start - 1, *places, item.span.end])
            else:
                put(item.text, places)
        put("]", [inner.span.end - 1])
        return True

    return Listed("".join(pieces), node.span, offsets, items) if put_list(node) else None


def open_brackets(text: str) -> int:
    return text.count("(") - text.count(")")


def rejoined_items(node: Items, are_steps: bool = False) -> list[Raw]:
    """Undoes the split in `[answer(a, b)]`."""
    items: list[Raw] = []
    at = 0
    while at < len(node.items):
        first = last = node.items[at]
        at += 1
        depth = (
            open_brackets(first.text) if node.inline and isinstance(first, Text) and not first.style else 0
        )
        after_first = at
        while depth > 0 and at < len(node.items):
            last = node.items[at]
            depth += open_brackets(last.span.text)
            at += 1
        if depth > 0 and are_steps and not first.span.text.startswith("say "):
            return [*items, first, *node.items[after_first:]]  # Its bracket is never closed.
        items.append(first if last is first else _between(first, last))
    return items


def rejoined_pairs(node: Pairs, keys: set[str]) -> list[tuple[Raw, Raw]]:
    """Undoes the splits in `{a: f(x, y)}`, `{about: one, two}` and `{f(x, y): z}`."""
    if not node.inline:
        return node.pairs
    pairs: list[tuple[Raw, Raw]] = []
    at = 0
    while at < len(node.pairs):
        key, value = node.pairs[at]
        at += 1
        first, depth = key, open_brackets(key.span.text)
        while depth > 0 and _has_no_colon(key, value) and at < len(node.pairs):
            key, value = node.pairs[at]
            depth += open_brackets(key.span.text)
            at += 1
        key = key if key is first else _between(first, key)
        last = value
        if isinstance(value, Text) and value.text and not value.style:
            depth = open_brackets(value.text)
            while at < len(node.pairs) and _has_no_colon(*node.pairs[at]):
                more = node.pairs[at][0]
                if depth <= 0 and more.span.text in keys:
                    break
                last, depth, at = more, depth + open_brackets(more.span.text), at + 1
        pairs.append((key, value if last is value else _between(value, last)))
    return pairs


def _has_no_colon(key: Raw, value: Raw) -> bool:
    between = key.span.source.text[key.span.end : value.span.end]
    return isinstance(value, Text) and value.blank and not between.lstrip("\"' ").startswith(":")


def _between(first: Raw, last: Raw) -> Text:
    closing_quote = isinstance(last, Text) and last.style in ("'", '"')
    return as_typed(
        Span(first.span.source, first.span.start, max(first.span.end, last.span.end + closing_quote))
    )
