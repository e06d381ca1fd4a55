"""YAML's events as a tree with positions. Nothing is guessed: `no` and `010` stay what was typed."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass
from typing import Any

import yaml

from rulesdsl import limits
from rulesdsl.diagnostics import RulesError, Source, Span, suggest
from rulesdsl.reading.decoding import FORBIDDEN, control_character
from rulesdsl.reading.nodes import Scalar
from rulesdsl.reading.yaml_errors import explain, needs_quotes

_ANCHOR = re.compile(r"&[\w-]+(?:\s|#.*)*")
_ESCAPE_LENGTHS = {"x": 4, "u": 6, "U": 10}


@dataclass(eq=False)
class Text(Scalar):
    """`style` is the quote or the block sign that it was written with, if any."""

    style: str = ""

    @property
    def blank(self) -> bool:
        return not self.text and not self.style


@dataclass(eq=False)
class Items:
    items: list[Raw]
    span: Span
    inline: bool


@dataclass(eq=False)
class Pairs:
    pairs: list[tuple[Raw, Raw]]
    span: Span
    inline: bool


Raw = Text | Items | Pairs


def parse(source: Source) -> Raw:
    """Raises `RulesError` at the first thing that is not YAML or is past a limit."""
    loader = yaml.SafeLoader(source.text)
    try:
        return _Builder(source, loader).document()
    except yaml.MarkedYAMLError as error:
        raise explain(error, source) from None
    except (OverflowError, ValueError):
        raise RulesError.at(
            Span(source, loader.index, loader.index + 1),
            "yaml",
            "this number is too large to stand for a character",
            "type the character itself.",
        ) from None


@dataclass
class _Anchored:
    node: Raw
    values: int
    characters: int
    height: int


class _Builder:
    def __init__(self, source: Source, loader: yaml.SafeLoader) -> None:
        self.source = source
        self.loader: Any = loader
        self.anchors: dict[str, _Anchored | None] = {}
        self.values = self.characters = self.deepest = 0

    def document(self) -> Raw:
        found: Raw | None = None
        while not isinstance(event := self.loader.get_event(), yaml.StreamEndEvent):
            if not isinstance(event, yaml.NodeEvent):
                continue
            node = self.node(event, 1)
            if isinstance(node, Text) and node.blank:
                continue
            if found is not None:
                start = self.source.text.rfind("\n---", 0, node.span.start) + 1
                message = "`---` starts a second document, and a rule file holds only one"
                raise RulesError.at(Span(self.source, start, start + 3), "yaml", message, "delete this line.")
            found = node
        return found or Text("", Span(self.source, 0, 0))

    def node(self, event: Any, depth: int) -> Raw:
        span = Span(self.source, event.start_mark.index, event.end_mark.index)
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event.anchor or "", span, depth)
        if event.tag is not None:
            raise needs_quotes(self.source, span.start)
        if event.anchor is None:
            return self.content(event, span, depth)
        self.anchors[event.anchor] = None
        values, characters, deepest = self.values, self.characters, self.deepest
        self.deepest = depth
        anchor = _ANCHOR.match(self.source.text, span.start, span.end)
        node = self.content(event, Span(self.source, anchor.end(), span.end) if anchor else span, depth)
        size = (self.values - values, self.characters - characters, self.deepest - depth)
        self.anchors[event.anchor] = _Anchored(node, *size)
        self.deepest = max(deepest, self.deepest)
        return node

    def alias(self, name: str, span: Span, depth: int) -> Raw:
        if name not in self.anchors:
            help = suggest(name, self.anchors, "so far there are") or "if this is text, put it in quotes."
            raise RulesError.at(
                span, "alias", f"`*{name}` repeats `&{name}`, but there is none above it", help
            )
        anchored = self.anchors[name]
        if anchored is None:
            raise RulesError.at(
                span, "alias", f"`*{name}` is inside the very thing that it repeats", "remove it."
            )
        self.count(span, anchored.values, anchored.characters, depth + anchored.height)
        return anchored.node

    def count(self, span: Span, values: int, characters: int, depth: int) -> None:
        self.values += values
        self.characters += characters
        self.deepest = max(self.deepest, depth)
        if depth > limits.YAML_DEPTH:
            message = f"this is nested deeper than the limit of {limits.YAML_DEPTH} levels"
            raise RulesError.at(span, "limit", message, "move the inner part to a procedure or a definition.")
        if self.values > limits.YAML_VALUES:
            passed = f"{limits.YAML_VALUES:,} keys and values"
        elif self.characters > limits.FILE_BYTES:
            passed = f"{limits.FILE_BYTES:,} characters"
        else:
            return
        help = "each `*name` counts as all that it repeats."
        raise RulesError.at(span, "limit", f"this file passes the limit of {passed} here", help)

    def content(self, event: Any, span: Span, depth: int) -> Raw:
        if isinstance(event, yaml.ScalarEvent):
            self.count(span, 1, len(event.value), depth)
            return _text(event.value, event.style or "", span)
        self.count(span, 1, 0, depth)
        inside: list[Raw] = []
        while not isinstance(inner := self.loader.get_event(), yaml.CollectionEndEvent):
            inside.append(self.node(inner, depth + 1))
        inline = bool(event.flow_style)
        # A block's end mark lies after any comments that follow it.
        end = inner.end_mark.index if inline else max(span.start, *(each.span.end for each in inside))
        span = Span(self.source, span.start, end)
        if isinstance(event, yaml.SequenceStartEvent):
            return Items(inside, span, inline)
        return Pairs(_with_merges(list(zip(inside[::2], inside[1::2], strict=True))), span, inline)


def _with_merges(pairs: list[tuple[Raw, Raw]]) -> list[tuple[Raw, Raw]]:
    """Applies `<<`, under which a map's own keys win."""
    if not any(_is_merge(key) for key, _ in pairs):
        return pairs
    taken = {key.text for key, _ in pairs if isinstance(key, Text)}
    merged: list[tuple[Raw, Raw]] = []
    for key, value in pairs:
        if not _is_merge(key):
            merged.append((key, value))
            continue
        for other in value.items if isinstance(value, Items) else [value]:
            if not isinstance(other, Pairs):
                help = "mark them with `&name`, and write `<<: *name`."
                raise RulesError.at(key.span, "alias", "`<<` needs some keys to copy", help)
            merged += [
                pair for pair in other.pairs if not (isinstance(pair[0], Text) and pair[0].text in taken)
            ]
            taken |= {each.text for each, _ in other.pairs if isinstance(each, Text)}
    return merged


def _is_merge(key: Raw) -> bool:
    return isinstance(key, Text) and key.text == "<<" and not key.style


def _text(value: str, style: str, span: Span) -> Text:
    typed = span.text
    if value == typed:
        return Text(value, span)
    if style == '"' and "\\" in typed:
        # JSON writes a character beyond the first plane as two escapes.
        value = value.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
        if found := FORBIDDEN.search(value):
            raise control_character(span, found.group())
        value = unicodedata.normalize("NFC", value.replace("\t", " "))
    value = value.strip()
    start = typed.find("\n") + 1 if style in (">", "|") else len(style)
    offsets = [span.start + offset for offset in _align(value, typed, start, style)]
    if offsets:
        span = Span(span.source, offsets[0], offsets[-1] + 1)
    return Text(value, span, offsets, style)


def _align(value: str, typed: str, at: int, style: str) -> list[int]:
    """Where in `typed` each character of `value` came from, given that folding changes only white space."""
    offsets = []
    last = len(typed) - 1
    for character in value:
        blank = character in " \n"
        while at < last and (
            (not blank and typed[at] in " \n") or (style == '"' and typed.startswith("\\\n", at))
        ):
            at += 1
        at = min(at, last)
        offsets.append(at)
        if style == '"' and typed[at] == "\\":
            length = _ESCAPE_LENGTHS.get(typed[at + 1 : at + 2], 2)
            at += 12 if length == 6 and character > "\uffff" else length
        elif style == "'" and character == "'":
            at += 2
        elif not blank or typed[at] in " \n":
            at += 1
    return offsets
