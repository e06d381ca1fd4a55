"""Mistakes in the rules that only show in play."""

from __future__ import annotations

from typing import NoReturn

from rulesdsl import limits
from rulesdsl.diagnostics import RulesError, Span


class Fault(Exception):
    def __init__(self, span: Span, code: str, message: str, help: str = "") -> None:
        super().__init__(message)
        self.span, self.code, self.message, self.help = span, code, message, help

    def as_error(self, circumstances: str = "") -> RulesError:
        message = f"{self.message} ({circumstances})" if circumstances else self.message
        return RulesError.at(self.span, self.code, message, self.help)


def out_of_steps(span: Span) -> NoReturn:
    message = f"this went past the limit of {limits.STEPS_IN_A_MOVE:,} steps without asking anyone"
    raise Fault(
        span, "endless", message, "if it is a loop, make sure that something in it changes its condition"
    )


def too_deep(span: Span) -> NoReturn:
    message = f"definitions called one another past the limit of {limits.CALL_DEPTH} deep"
    raise Fault(span, "endless", message, "give this one a case that does not lead back to itself")


def too_long(span: Span) -> NoReturn:
    raise Fault(span, "limit", f"this list is past the limit of {limits.LIST_ITEMS:,} items")


def too_large(span: Span) -> NoReturn:
    raise Fault(span, "limit", f"this number is past the limit of {limits.LARGEST_NUMBER:,}")


def too_many_moves(span: Span) -> NoReturn:
    message = f"this offers more than the limit of {limits.MOVES_AT_A_PROMPT:,} moves at one prompt"
    raise Fault(span, "limit", message, "ask for one choice at a time, with a prompt for each")


def no_card(span: Span) -> NoReturn:
    raise Fault(
        span, "no-card", "there is no card here: the place is empty, or the card is `none`", _CHECK_FIRST
    )


def no_owner(span: Span) -> NoReturn:
    raise Fault(
        span,
        "no-owner",
        "this variable cannot be changed, because what it belongs to is `none`",
        _CHECK_FIRST,
    )


def nobody_to_ask(span: Span) -> NoReturn:
    raise Fault(span, "no-player", "the player to ask is `none`", _CHECK_FIRST)


def no_legal_move(span: Span, player: int) -> NoReturn:
    advice = "offer an action that is always allowed, such as a pass, or ask only when there is a move"
    raise Fault(span, "dead-end", f"player {player} is asked here, but has no legal move", advice)


_CHECK_FIRST = "check for that first, with an `if` or a `when`"
