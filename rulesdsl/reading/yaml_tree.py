"""YAML's events as a tree with positions. Nothing is guessed: `no` and `010` stay what was typed."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import yaml

from rulesdsl import limits
from rulesdsl.diagnostics import Report, RulesError, Source, Span, suggest
from rulesdsl.reading.decoding import FORBIDDEN, composed, control_character
from rulesdsl.reading.nodes import Scalar
from rulesdsl.reading.scanner import Loader, TabError
from rulesdsl.reading.yaml_errors import explain, quoted

_ANCHOR = re.compile(r"&[^\s,\[\]{}?:%@`]+(?:\s|#.*)*")
_GAP = re.compile(r"[ \n]+")
_GAP_WITH_ESCAPES = re.compile(r"(?:[ \n]|\\[ \nnt])+")
_LINE_JOINS = re.compile(r"(?:\\\n *)+")
_ESCAPE_LENGTHS = {"x": 4, "u": 6, "U": 10}
_MOST_RETRIES = 20
_RETRY_CHARACTERS = 150_000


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


@dataclass
class Usage:
    """What the files read so far have taken of the limits that they share."""

    values: int = 0
    text: int = 0
    # As `text`, but with aliases expanded and without layout.
    characters: int = 0


def parse(source: Source, report: Report, usage: Usage, tabs: Sequence[int] = ()) -> Raw:
    """Reports values that lack quotes and reads on. Raises `RulesError` at any other mistake."""
    text = source.text
    usage.text += len(text)
    if usage.text > limits.ALL_FILES_CHARACTERS:
        message = f"with this file, the rules pass the limit of {limits.ALL_FILES_CHARACTERS:,} characters"
        raise RulesError.at(Span(source, 0, 0), "limit", message, "shorten them, or use fewer files.")
    retries = min(_MOST_RETRIES, _RETRY_CHARACTERS // (usage.text + 1))
    while True:
        loader = Loader(text, tabs)
        builder = _Builder(source, loader, usage, blotted=text is not source.text)
        try:
            raw = builder.document()
            usage.values, usage.characters = builder.values, builder.characters
            return raw
        except yaml.MarkedYAMLError as error:
            mistake = explain(error, source, text)
        except TabError as error:
            help = "indent with spaces, two for each level, here and on any other line that has tabs."
            span = Span(source, error.index, error.index + 1)
            raise RulesError.at(span, "tab", "this line is indented with a tab", help) from None
        except (OverflowError, ValueError):
            span = Span(source, loader.index, loader.index + 1)
            raise RulesError.at(
                span, "yaml", "this number is too large", "for a character, type it."
            ) from None
        if mistake.text is None or retries == 0:
            raise RulesError([mistake.diagnostic])
        report.add(mistake.diagnostic)
        retries -= 1
        text = text[: mistake.text.start] + "x" * len(mistake.text.text) + text[mistake.text.end :]


@dataclass
class _Anchored:
    node: Raw
    values: int
    characters: int
    height: int


class _Builder:
    def __init__(self, source: Source, loader: Loader, usage: Usage, blotted: bool) -> None:
        self.blotted = blotted
        self.source = source
        self.loader: Any = loader
        self.anchors: dict[str, _Anchored | None] = {}
        self.values, self.characters, self.deepest = usage.values, usage.characters, 0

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
            raise yaml.MarkedYAMLError(problem_mark=event.start_mark)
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
            help = suggest(f"*{name}", [f"*{each}" for each in self.anchors], "so far there are")
            help = help or "if this is text, put all of it in quotes."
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
        elif self.characters > limits.ALL_FILES_CHARACTERS:
            passed = f"{limits.ALL_FILES_CHARACTERS:,} characters"
        else:
            return
        help = "all the files count together, and each `*name` counts as all that it repeats."
        raise RulesError.at(span, "limit", f"the rules pass the limit of {passed} here", help)

    def content(self, event: Any, span: Span, depth: int) -> Raw:
        if isinstance(event, yaml.ScalarEvent):
            self.count(span, 1, len(event.value), depth)
            if event.style in ("|", ">") and not event.value.strip():
                help = f"indent the text below it. If the sign is the text, write {quoted(event.style)}"
                raise RulesError.at(span, "no-value", f"`{event.style}` has no text under it", help)
            if self.blotted and not event.style and "\n" not in span.text:
                return Text(span.text, span)
            return _text(event.value, event.style or "", span)
        self.count(span, 1, 0, depth)
        inside: list[Raw] = []
        while not self.loader.check_event(yaml.CollectionEndEvent):
            inside.append(self.node(self.loader.get_event(), depth + 1))
        closing = self.loader.get_event()
        inline = bool(event.flow_style)
        # A block's end mark lies after any comments that follow it.
        end = closing.end_mark.index if inline else max(span.start, *(each.span.end for each in inside))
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
        value = composed(value.replace("\t", " "))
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
        gap = (_LINE_JOINS if blank else _GAP_WITH_ESCAPES) if style == '"' else None if blank else _GAP
        if gap and (skipped := gap.match(typed, at)):
            at = skipped.end()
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
