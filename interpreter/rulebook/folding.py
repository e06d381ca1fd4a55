"""Code without words of its own is folded away too, if only folded code needs it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from interpreter.contracts.rulebook import RuleEntry


def fold_unneeded(entries: Iterable[RuleEntry], helpers: Sequence[tuple[str, RuleEntry]]) -> None:
    """`helpers` are some of the entries, each with the name by which code refers to it."""
    by_name: dict[str, list[RuleEntry]] = {}
    for name, entry in helpers:
        if not entry["about"] and not entry["changed_by"]:
            entry["notes"] = []
            by_name.setdefault(name, []).append(entry)
    shown = [entry for entry in entries if "notes" not in entry]
    while shown:
        for name in re.findall(r"\w+", " ".join(shown.pop()["lines"])):
            for entry in by_name.pop(name, ()):
                del entry["notes"]
                shown.append(entry)
