"""A rule file as a tree that remembers where each value was typed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rulesdsl.diagnostics import Span


@dataclass(eq=False)
class Scalar:
    """Text as it was typed: YAML's guesses at numbers and flags are not applied."""

    text: str
    span: Span
    # Where each character of `text` is in the source, if not simply counted on from `span.start`.
    offsets: Sequence[int] | None = None

    def span_of(self, start: int, end: int) -> Span:
        """Where `text[start:end]` was typed."""
        if self.offsets is None:
            first = min(self.span.start + start, self.span.end)
            return Span(self.span.source, first, max(first, min(self.span.start + end, self.span.end)))
        if not self.offsets:
            return self.span
        last = self.offsets[min(max(end, 1), len(self.offsets)) - 1] + 1
        return Span(self.span.source, self.offsets[start] if start < len(self.offsets) else last, last)


@dataclass(eq=False)
class Quoted(Scalar):
    """An expression that is one text, whatever is in it: a sheet's cell."""


@dataclass(eq=False)
class Seq:
    items: list[Node]
    span: Span


@dataclass(eq=False)
class Members(Seq):
    """The names of a kind's members, where the kind's own name was written."""

    kind: str


@dataclass(eq=False)
class Entry:
    """A key and its value. `replaced` is what a later file put it in place of: the meaning of `base`."""

    key: Scalar
    value: Node
    replaced: Entry | None = None

    @property
    def scalar(self) -> Scalar:
        assert isinstance(self.value, Scalar)
        return self.value

    @property
    def map(self) -> Map:
        assert isinstance(self.value, Map)
        return self.value

    @property
    def items(self) -> list[Node]:
        return self.value.items if isinstance(self.value, Seq) else [self.value]


@dataclass(eq=False)
class Map:
    """Entries by name. Where keys take parameters, the name is the part before them."""

    entries: dict[str, Entry] = field(repr=False)
    span: Span

    def __contains__(self, name: str) -> bool:
        return name in self.entries

    def __getitem__(self, name: str) -> Entry:
        return self.entries[name]

    def __iter__(self) -> Iterator[tuple[str, Entry]]:
        return iter(self.entries.items())

    def get(self, name: str) -> Entry | None:
        return self.entries.get(name)

    def text(self, name: str, default: str = "") -> str:
        return self.entries[name].scalar.text if name in self.entries else default

    def section(self, name: str) -> Map:
        """The map under `name`, or an empty one."""
        return self.entries[name].map if name in self.entries else Map({}, self.span)


Node = Scalar | Seq | Map
