"""The shape of a rulebook: the rules in force, as JSON data for people to read."""

from __future__ import annotations

from typing import NotRequired, TypedDict


class RuleEntry(TypedDict):
    title: str
    about: str
    lines: list[str]  # the rule itself; leading spaces show nesting
    changed_by: list[str]  # titles of the house rules that added or changed it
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
