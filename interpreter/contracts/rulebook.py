"""The shape of a rulebook: the rules in force, as JSON data for people to read."""

from __future__ import annotations

from typing import NotRequired, TypedDict


class RuleEntry(TypedDict):
    title: str
    about: str
    lines: list[str]  # the rule itself; leading spaces show nesting
    changed_by: list[str]  # titles of the house rules that added or changed it
    # If it has these, even none, its `lines` can be folded away, and these are read with `about` instead.
    notes: NotRequired[list[str]]
    symbol: NotRequired[str]
    letter: NotRequired[str]
    color: NotRequired[str]
    # How a piece moves: rows from the top, with "o" for the piece, "x" where it reaches and "." elsewhere.
    diagram: NotRequired[list[str]]


class RuleSection(TypedDict):
    title: str
    entries: list[RuleEntry]


class Rulebook(TypedDict):
    title: str
    about: str
    credit: str
    house_rules: list[RuleEntry]
    reference: list[RuleSection]  # the card beside the table: pieces, suits and their like
    sections: list[RuleSection]  # everything else


def says_its_title(symbol: str, entry: RuleEntry) -> bool:
    """A member with no symbol has its name for one, which need not be said twice."""
    return len(symbol) > 2 and symbol.replace("_", " ").casefold() == entry["title"].casefold()


def in_words(book: Rulebook) -> Rulebook:
    """Without the code that can be folded away, or the entries that are nothing else."""
    sections: list[RuleSection] = []
    for section in book["sections"]:
        entries: list[RuleEntry] = [
            {**entry, "lines": []} if "notes" in entry else entry
            for entry in section["entries"]
            if entry["about"] or entry.get("notes") != []
        ]
        sections += [{"title": section["title"], "entries": entries}] if entries else []
    return {**book, "sections": sections}
