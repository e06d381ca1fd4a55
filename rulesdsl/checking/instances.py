"""Definitions and procedures are checked once for each combination of argument types that they get."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from rulesdsl import limits
from rulesdsl.diagnostics import Report, RulesError, Span
from rulesdsl.model.types import UNKNOWN, Type

Checked = TypeVar("Checked")
# The type of a rule that uses itself is found by checking again, assuming the last round's answer.
ROUNDS = 4


@dataclass(frozen=True)
class Use:
    """`types` has one for each parameter. `has_me` is whether a player is being asked."""

    section: str
    name: str
    types: tuple[Type, ...]
    has_me: bool


@dataclass
class _Attempt:
    use: Use
    span: Span
    report: Report


class Instances:
    def __init__(self, assumed: dict[object, Type]) -> None:
        self.overall = Report(patient=True)
        self.report = self.overall
        # The type that a recursive use is taken to have, from the checker's previous round.
        self.assumed = assumed
        self.recursive: set[Use] = set()
        self.checked: dict[Use, Any] = {}
        self.open: list[Use] = []
        self._attempts: dict[tuple[str, str], list[_Attempt]] = {}

    def check(self, use: Use, span: Span, work: Callable[[], Checked]) -> Checked:
        """Runs `work`, holding back its errors until it is known whose mistake they are."""
        if len(self.open) >= limits.CALL_DEPTH:
            message = f"rules use one another past the limit of {limits.CALL_DEPTH} deep here"
            raise RulesError.at(span, "limit", message)
        outer, self.report = self.report, Report(patient=True)
        self._attempts.setdefault((use.section, use.name), []).append(_Attempt(use, span, self.report))
        self.open.append(use)
        try:
            return work()
        finally:
            self.open.pop()
            self.report = outer

    def recursive_types(self) -> dict[object, Type]:
        """What to assume in the next round. No more rounds are needed once it equals `assumed`."""
        return self.assumed | {use: self.checked[use].body.type for use in self.recursive}

    def settle(self) -> Report:
        """If some use of a rule is fine, the failing uses are wrong. Otherwise the rule is."""
        for attempts in self._attempts.values():
            sound = [each for each in attempts if not each.report.failed and UNKNOWN not in each.use.types]
            failing = [each for each in attempts if each.report.failed]
            for attempt in failing if sound else []:
                self._blame_use(attempt, sound[0].use)
            for attempt in sound or failing[:1] or attempts:
                self._blame_rule(attempt)
        return self.overall

    def _blame_use(self, attempt: _Attempt, sound: Use) -> None:
        use = attempt.use
        cause = next(found for found in attempt.report.diagnostics if found.severity == "error")
        if use.types == sound.types:
            message = f"`{use.name}` uses `me`, but nobody is being asked here"
            advice = f"`me` is known only inside an action; give `{use.name}` a player as a parameter"
        else:
            message = f"`{use.name}` cannot be given {_listing(use.types)}"
            advice = (
                f"elsewhere it gets {_listing(sound.types)}. At {cause.file}:{cause.line}, {cause.message}"
            )
        self.overall.error(attempt.span, "wrong-argument", message, advice)

    def _blame_rule(self, attempt: _Attempt) -> None:
        use = attempt.use
        for found in attempt.report.diagnostics:
            # A column's first argument is only its member.
            has_arguments = len(use.types) > use.section.startswith("kinds.")
            if found.code == "wrong-type" and has_arguments and UNKNOWN not in use.types:
                given = f"`{use.name}` is given {_listing(use.types)} at {attempt.span}"
                found = replace(found, help=f"{found.help}. {given}" if found.help else given)
            self.overall.add(found)


def _listing(types: tuple[Type, ...]) -> str:
    return " and ".join(map(str, types))
