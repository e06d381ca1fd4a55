"""Each file's sheets as a layer of cards, which is merged just before the file itself."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from rulesdsl import limits
from rulesdsl.diagnostics import Report, RulesError, Source
from rulesdsl.reading.nodes import Entry, Map, Scalar
from rulesdsl.reading.sheets.rows import Rows
from rulesdsl.reading.sheets.sheet import Sheet
from rulesdsl.reading.sheets.usage import columns_used, warn_of_near_keys
from rulesdsl.reading.sheets.values import Kinds, member_key
from rulesdsl.reading.shelves import Copy, Shelf
from rulesdsl.reading.yaml_tree import Usage


@dataclass(eq=False)
class Layer:
    """`root` is a rule file's tree with nothing but cards. `sources` has each cell that went into it."""

    root: Map = field(repr=False)
    sources: set[Source] = field(default_factory=set, repr=False)
    paths: list[Path] = field(default_factory=list)


def read_layers(roots: Mapping[Copy, Map], shelf: Shelf, report: Report, usage: Usage) -> dict[Copy, Layer]:
    """Also leaves in each copy what is to be stored of its sheets."""
    layers: dict[Copy, Layer] = {}
    whole: dict[tuple[Copy, str], Sheet] = {}
    for copy, name, source in _sheets_named(roots):
        if "file" not in source.map:
            raise RulesError.at(
                source.key.span, "missing-key", "this `from` has no `file`", "add `file: FILE`."
            )
        if len(whole) >= limits.SHEETS:
            message = f"with this sheet, the rules pass the limit of {limits.SHEETS} sheets"
            raise RulesError.at(source.value.span, "limit", message, "join some of them into one.")
        tab = source.map["sheet"].scalar if source.map.text("sheet") else None
        whole[copy, name], path = shelf.sheet(copy, name, source.map["file"].scalar, tab)
        layer = layers.setdefault(copy, Layer(_empty_groups(roots[copy])))
        layer.paths += [path.absolute()] if path else []
    if not whole:
        return layers
    used, kinds = columns_used(roots.values(), whole.values()), _kinds(roots.values())
    for (copy, name), sheet in whole.items():
        group = roots[copy]["cards"].map[name]
        warn_of_near_keys(sheet, used, group.map, report)
        copy.sheets[name] = sheet.only(used)
        rows = Rows(copy.sheets[name], report, usage)
        named = rows.named(_under(group.map, "named"), kinds, _under(group.map, "pictures").entries)
        span = group.map["from"].value.span
        in_layer = layers[copy].root["cards"].map[name].map
        in_layer.entries["named"] = Entry(Scalar("named", span), Map(named, span))
        layers[copy].sources |= rows.sources
    return layers


def _under(owner: Map, name: str) -> Map:
    """As `Map.section`, in a tree that still has its `null`s."""
    entry = owner.get(name)
    return entry.value if entry and isinstance(entry.value, Map) else Map({}, owner.span)


def _sheets_named(roots: Mapping[Copy, Map]) -> Iterator[tuple[Copy, str, Entry]]:
    named: list[tuple[Copy, str, Entry]] = []
    for copy, root in roots.items():
        groups = _under(root, "cards")
        for name, _ in groups:
            source = _under(groups, name).get("from")
            if source and isinstance(source.value, Map):
                named.append((copy, name, source))
            elif source:  # `from: null`
                named = [each for each in named if each[1] != name]
    return iter(named)


def _empty_groups(root: Map) -> Map:
    """All of the file's groups, so that they keep the order in which it declares them."""
    cards = root["cards"]
    groups = {
        name: Entry(group.key, Map({}, group.value.span))
        for name, group in cards.map
        if isinstance(group.value, Map)
    }
    return Map({"cards": Entry(cards.key, Map(groups, cards.value.span))}, root.span)


def _kinds(roots: Iterable[Map]) -> Kinds:
    kinds: dict[str, dict[str, str]] = {}
    for root in roots:
        for kind, _ in _under(root, "kinds"):
            members, known = _under(_under(root, "kinds"), kind), kinds.setdefault(kind, {})
            for name, _ in members:
                for key in ("title", "symbol", "letter"):
                    if text := _under(members, name).text(key):
                        known.setdefault(member_key(text), name)
                known[member_key(name)] = name
    return kinds
