"""Mistakes in the rules that only show in play."""

from __future__ import annotations

from typing import Self

from rulesdsl import limits
from rulesdsl.diagnostics import RulesError, Span

CHECK_FIRST = "check for that first, with an `if` or a `when`"


class Fault(Exception):
    """A built-in raises this without a span, and whatever called the built-in adds one."""

    def __init__(self, code: str, message: str, help: str = "") -> None:
        super().__init__(message)
        self.code, self.message, self.help = code, message, help
        self.span: Span | None = None

    def at(self, span: Span) -> Self:
        self.span = self.span or span
        return self

    def as_error(self, circumstances: str = "") -> RulesError:
        assert self.span
        message = f"{self.message} ({circumstances})" if circumstances else self.message
        return RulesError.at(self.span, self.code, message, self.help)


def out_of_steps() -> Fault:
    message = f"this went past the limit of {limits.STEPS_IN_A_MOVE:,} steps without asking anyone"
    return Fault("endless", message, "if it is a loop, make sure that something in it changes its condition")


def too_many_words() -> Fault:
    message = f"putting this into words goes past the limit of {limits.STEPS_IN_A_MOVE:,} steps"
    return Fault("limit", message, "show less of it, such as its `count` or its first few items")


def too_deep(rules: str) -> Fault:
    message = f"{rules} called one another past the limit of {limits.RECURSION_DEPTH:,} deep"
    advice = "make sure that it reaches a case that does not lead back to itself, or use a loop"
    return Fault("endless", message, advice)


def too_long() -> Fault:
    return Fault("limit", f"this list is past the limit of {limits.LIST_ITEMS:,} items")


def too_many_moves() -> Fault:
    message = f"this offers more than the limit of {limits.MOVES_AT_A_PROMPT:,} moves at one prompt"
    return Fault("limit", message, "ask for one choice at a time, with a prompt for each")


def no_card() -> Fault:
    return Fault("no-card", "there is no card here: the place is empty, or the card is `none`", CHECK_FIRST)


def within(number: int, least: int, most: int, span: Span, what: str) -> int:
    if number > most:
        raise Fault("limit", f"this makes {number:,} {what}, which is past the limit of {most:,}").at(span)
    if number < least:
        raise Fault("bad-number", f"this makes {number} {what}, but there must be at least {least}").at(span)
    return number
