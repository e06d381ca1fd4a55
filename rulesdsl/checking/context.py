"""What every part of the checker shares: the declarations so far, and the names in scope."""

from __future__ import annotations

import copy
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from rulesdsl import limits
from rulesdsl.checking import card_rules
from rulesdsl.checking.instances import ROUNDS, Checked, Instances
from rulesdsl.diagnostics import Diagnostic, Report, RulesError, Span
from rulesdsl.model.declarations import Action, CardGroup, Kind, Option, Prompt, Var, Zone
from rulesdsl.model.expressions import Expr, Function, Variable, const
from rulesdsl.model.questions import Afterwards, Can, Candidate
from rulesdsl.model.types import UNKNOWN, Type
from rulesdsl.reading.nodes import Entry, Map, Scalar

# Many of them may turn out to be about one name.
_MOST_ERRORS = 4 * limits.PROBLEMS
Parsed = TypeVar("Parsed")
# Advice for a name that is not known, where the place suggests a cause. It may give "".
Missing = Callable[[str], str] | None


@dataclass(frozen=True)
class Scope:
    names: Mapping[str, Variable] = field(default_factory=dict)
    # Checks what `base` stands for here, if anything.
    base: Callable[[Span], Expr] | None = None
    loops: int = 0
    missing: Missing = None
    # The move that `afterwards` looks beyond here, if any.
    move: Candidate | None = None

    def bind(self, *variables: Variable) -> Scope:
        return replace(self, names={**self.names, **{variable.name: variable for variable in variables}})

    def a_name_for(self, type: Type) -> str:
        """For advice: the latest name of this type, or else a word to stand in for one."""
        named = (name for name, variable in reversed(list(self.names.items())) if variable.type == type)
        return next(named, type.noun.upper())

    @property
    def me(self) -> Variable | None:
        return self.names.get("me")


class TooManyErrors(Exception):
    """Checking gives up, with what it has found so far."""


class Context:
    def __init__(self, root: Map, assumed: dict[object, Type] | None = None) -> None:
        self.root = root
        self.instances = Instances(assumed or {})
        self.options: dict[str, Option] = {}
        self.kinds: dict[str, Kind] = {}
        self.kinds_with_member: dict[str, list[Kind]] = {}
        self.groups: dict[str, CardGroup] = {}
        self.card_rules = card_rules.index(root.section("cards"))
        self.fields: dict[str, Variable] = {}
        self.zones: dict[str, Zone] = {}
        self.on_maps: set[str] = set()  # the places of the maps that belong to nobody
        self.place_fields: dict[str, Type] = {}
        self.vars: dict[str, Var] = {}
        self.actions: dict[str, Action] = {}
        self.prompts: dict[str, Prompt] = {}
        # For each prompt, the actions that name it.
        self.offers: dict[str, list[str]] = {}
        # The functions that stand for `afterwards` and `can`, and what each copy of a function was made from.
        self.questions: dict[Function, Afterwards | Can] = {}
        self.originals: dict[Function, Function] = {}
        # For each variable that `times_faced` keeps, the digest that goes into it.
        self.histories: dict[str, Expr] = {}
        # Once it is, whatever is checked apart can add nothing to the game.
        self.is_complete = False
        self.used: set[tuple[str, str]] = set()
        # Errors in declarations, of which any other error may be only a result.
        self.misdeclared: list[Diagnostic] = []
        self.latest = root.span
        self._parsed: dict[tuple[Callable[[Scalar], object], Scalar], object] = {}
        self._parts_checked = 0
        self._errors = 0
        self._gives_up = True

    @property
    def report(self) -> Report:
        return self.instances.report

    def _fork(self, assumed: dict[object, Type]) -> Context:
        """A copy in which to check something more, since every game made from these rules shares this one."""
        twin = copy.copy(self)
        vars(twin).update(
            {name: each.copy() for name, each in vars(self).items() if isinstance(each, dict | set)}
        )
        twin._gives_up, twin._errors = False, 0
        twin.instances = Instances(assumed)
        twin.instances.checked = dict(self.instances.checked)
        return twin

    def check_apart(self, work: Callable[[Context], Checked]) -> tuple[Checked, Report]:
        """Checks something more in a fork, for as many rounds as rules that use themselves need."""
        assumed = self.instances.assumed
        for _ in range(ROUNDS):
            twin = self._fork(assumed)
            result = work(twin)
            previous, assumed = assumed, twin.instances.recursive_types()
            if assumed == previous:
                break
        return result, twin.instances.settle()

    def section(self, name: str) -> Map:
        return self.root.section(name)

    def members(self, kind: str) -> list[Entry]:
        declared = self.section("kinds").get(kind)
        return [entry for _, entry in declared.map] if declared else []

    def error(self, span: Span, code: str, message: str, help: str = "") -> Expr:
        """Reports a problem, and gives a stand-in that lets checking go on quietly."""
        self.report.error(span, code, message, help)
        self._count_error()
        return unknown(span)

    @property
    def _has_errors_enough(self) -> bool:
        return self._errors > _MOST_ERRORS

    def _count_error(self) -> None:
        self._errors += 1
        if self._gives_up and self._has_errors_enough:
            raise TooManyErrors

    def misdeclare(self, span: Span, code: str, message: str, help: str) -> Expr:
        """Reports a problem with a declaration, of which any other may be only a result."""
        found = Diagnostic.at(span, code, message, help)
        self.misdeclared.append(found)
        self.instances.overall.add(found)
        return unknown(span)

    def parse(self, parser: Callable[[Scalar], Parsed], scalar: Scalar) -> Parsed | None:
        key = (parser, scalar)
        if self._has_errors_enough:
            return None
        if key not in self._parsed:
            try:
                self._parsed[key] = parser(scalar)
            except RulesError as error:
                self._parsed[key] = None
                self.instances.overall.add(error.diagnostics[0])
                self._count_error()
        return self._parsed[key]  # type: ignore[return-value]

    def count_part(self, span: Span) -> None:
        self.latest = span
        self._parts_checked += 1
        if self._parts_checked > limits.CHECKED_PARTS:
            message = f"these rules are past the limit of {limits.CHECKED_PARTS:,} parts of expressions"
            raise RulesError.at(
                span, "limit", message, "a definition counts once for each way that it is used"
            )


def unknown(span: Span) -> Expr:
    return const(0, UNKNOWN, span)
