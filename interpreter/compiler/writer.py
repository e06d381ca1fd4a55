"""Collects the generated Python. Only numbers and the compiler's own words ever enter its text."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from rulesdsl.diagnostics import RulesError, Span
from rulesdsl.limits import EXPRESSION_DEPTH, NESTED_LOOPS
from rulesdsl.model.expressions import Expr

_ARRAYS = re.compile(r"(?<![.\w])(piles|tops|places|faces|face_up|slots)\b")


class Module:
    def __init__(self) -> None:
        self.globals: dict[str, Any] = {}
        self.sources: list[str] = []
        self._constants: dict[int, str] = {}
        self._numbers = count()

    def fresh(self, prefix: str) -> str:
        return f"{prefix}{next(self._numbers)}"

    def constant(self, value: Any) -> str:
        if isinstance(value, int):
            return repr(value) if value >= 0 else f"({value})"
        if isinstance(value, tuple) and not value:
            return "()"
        if id(value) not in self._constants:
            self._constants[id(value)] = self.fresh("k")
            self.globals[self._constants[id(value)]] = value
        return self._constants[id(value)]

    def define(self, name: str, parameters: list[str], body: Body, span: Span) -> None:
        text = "\n".join(body.lines) or " pass"
        loads = "".join(f" {array} = p.{array}\n" for array in sorted(set(_ARRAYS.findall(text))))
        self.sources.append(f"def {name}({', '.join(['p', *parameters])}):\n{loads}{text}\n")
        try:
            exec(compile(self.sources[-1], "<rules>", "exec"), self.globals)
        except (SyntaxError, RecursionError, MemoryError):
            message = (
                f"this is past the limit of {NESTED_LOOPS} nested loops, or {EXPRESSION_DEPTH} nested "
                "conditions, counting those in what it uses"
            )
            raise RulesError.at(
                span, "limit", message, "move some of it into a procedure or a definition"
            ) from None


class Body:
    """The lines of one function, and the expressions that its variables hold at this point in them."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.depth = 1
        self.held: dict[Expr, str] = {}
        # Variables that are None until their expressions are first needed.
        self.awaited: dict[Expr, str] = {}

    def add(self, line: str) -> None:
        self.lines.append(" " * self.depth + line)

    @contextmanager
    def indented(self) -> Iterator[None]:
        held, awaited = dict(self.held), dict(self.awaited)
        self.depth += 1
        yield
        self.depth -= 1
        self.held, self.awaited = held, awaited

    def forget(self, is_stale: Callable[[Expr], bool] = lambda expr: True) -> None:
        self.held = {expr: name for expr, name in self.held.items() if not is_stale(expr)}
        self.awaited = {expr: name for expr, name in self.awaited.items() if not is_stale(expr)}

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        self.add(f"{header}:")
        start = len(self.lines)
        with self.indented():
            yield
            if len(self.lines) == start:
                self.add("pass")

    @contextmanager
    def aside(self) -> Iterator[list[str]]:
        """Catches lines meant for a block that is opened only if there turn out to be any."""
        lines, self.lines = self.lines, []
        with self.indented():
            yield self.lines
        self.lines = lines
