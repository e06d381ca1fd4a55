"""Lays each file over those before it."""

from __future__ import annotations

import re
from collections.abc import Collection

from rulesdsl.diagnostics import Report, Source, suggest
from rulesdsl.reading.nodes import Entry, Map, Node, Scalar, Seq
from rulesdsl.reading.validation import Removal

OWN_KEYS = ("format", "title", "about", "credit", "include", "extends")
OTHER_EXAMPLES = "everything else"
_BASE = re.compile(r"(?<![\w.])base\b")
_ESSENTIAL = (("players",), ("players", "min"), ("players", "max"), ("flow",), ("flow", "main"))
_Path = tuple[str, ...]
Removed = dict[_Path, Entry]


class Merger:
    """Merges one file. `rivals` names the earlier house rules that it does not know about.

    `removed` is what earlier files took away, and gains what this one does.
    """

    def __init__(self, report: Report, rivals: dict[Source, str], removed: Removed | None = None) -> None:
        self.removed = {} if removed is None else removed
        self.report = report
        self.rivals = rivals
        self.changed = False

    def merge(self, old: Map, new: Map, path: _Path = (), skip: Collection[str] = ()) -> Map:
        entries = dict(old.entries)
        wraps = len(path) == 2 and path[0] in ("actions", "flow")
        for name, entry in new:
            if name in skip or (wraps and name in ("before", "after")):
                continue
            before = entries.get(name)
            if not isinstance(entry.value, Removal) and (gone := self.removed.pop((*path, name), None)):
                self._warn_of_clash(gone, entry, (*path, name))
            if isinstance(entry.value, Removal) and (*path, name.lower()) == ("examples", OTHER_EXAMPLES):
                for title in [title for title in entries if title not in new]:
                    self._remove(entries, title, entry, path)
            elif isinstance(entry.value, Removal):
                self._remove(entries, name, entry, path)
            elif isinstance(entry.value, Map):
                entries[name] = self._merge_entry(before, entry, (*path, name))
            else:
                if before is None or not _same(before.value, entry.value) or _uses_base(entry.value):
                    self.changed = True
                    if before and not _uses_base(entry.value):
                        self._warn_of_clash(before, entry, (*path, name))
                entries[name] = Entry(entry.key, entry.value, before)
        if wraps:
            self._wrap(entries, new)
        return Map(entries, old.span)

    def _merge_entry(self, before: Entry | None, entry: Entry, path: _Path) -> Entry:
        if before is None or not isinstance(before.value, Map):
            self.changed |= len(path) > 1
            return Entry(entry.key, self.merge(Map({}, entry.map.span), entry.map, path), before)
        merged = self.merge(before.map, entry.map, path)
        new_steps = merged.get("do") is not before.map.get("do")
        if (
            path[0] == "flow"
            and new_steps
            and "(" in entry.key.text
            and _parameters(entry) != _parameters(before)
        ):
            return Entry(entry.key, merged, before)
        return Entry(before.key, merged, before.replaced)

    def _remove(self, entries: dict[str, Entry], name: str, entry: Entry, path: _Path) -> None:
        if (*path, name) in _ESSENTIAL:
            help = "replace it with something else, or leave it as it is."
            self.report.error(entry.key.span, "missing-key", f"a game cannot do without `{name}`", help)
            return
        if name in entries:
            self.changed = True
            self.removed[*path, name] = entry
            gone = entries.pop(name)
            self._warn_of_clash(_rival_part(gone, self.rivals), entry, (*path, name))
            return
        self.changed = True  # One warning is enough.
        if (*path, name) in self.removed or not self.report.takes_warnings:
            return
        where = f" in `{'.'.join(path)}`" if path else ""
        help = suggest(name, entries, "there is") or "`null` removes something. No player or card is `none`."
        self.report.warn(entry.key.span, "removes-nothing", f"there is no `{name}`{where} to remove", help)

    def _wrap(self, entries: dict[str, Entry], new: Map) -> None:
        first, last = (
            entry if entry and not isinstance(entry.value, Removal) else None
            for entry in (new.get("before"), new.get("after"))
        )
        written = first or last
        if written is None:
            return
        self.changed = True
        key = Scalar("do", written.key.span)
        steps = [*(first.items if first else ()), Scalar("base", key.span), *(last.items if last else ())]
        entries["do"] = Entry(
            key, Seq(steps, written.value.span), entries.get("do") or Entry(key, Seq([], key.span))
        )

    def _warn_of_clash(self, before: Entry, entry: Entry, path: _Path) -> None:
        rival = self.rivals.get(before.key.span.source)
        if rival is None or path[0] == "examples":
            return
        self.report.warn(
            entry.key.span,
            "clash",
            f"this undoes what the house rule `{rival}` did to `{'.'.join(path)}`",
            f"that is at {before.key.span}. Use `base` to keep both, or `extends: {rival}` to overrule it.",
        )


def _rival_part(entry: Entry, rivals: Collection[Source]) -> Entry:
    """Something in it that a rival wrote, or else the entry itself."""
    pending = [entry]
    while pending:
        part = pending.pop()
        if part.key.span.source in rivals:
            return part
        pending += [inner for _, inner in part.value] if isinstance(part.value, Map) else []
    return entry


def _parameters(entry: Entry) -> list[str]:
    return re.findall(r"[^\s,()]+", entry.key.text)[1:]


def _same(one: Node, other: Node) -> bool:
    if isinstance(one, Scalar) and isinstance(other, Scalar):
        return one.text.split() == other.text.split()
    if isinstance(one, Seq) and isinstance(other, Seq):
        return len(one.items) == len(other.items) and all(map(_same, one.items, other.items))
    if isinstance(one, Map) and isinstance(other, Map):
        same_keys = one.entries.keys() == other.entries.keys()
        return same_keys and all(_same(entry.value, other[name].value) for name, entry in one)
    return False


def _uses_base(node: Node) -> bool:
    if isinstance(node, Scalar):
        return _BASE.search(node.text) is not None
    return any(map(_uses_base, node.items if isinstance(node, Seq) else (entry.value for _, entry in node)))
