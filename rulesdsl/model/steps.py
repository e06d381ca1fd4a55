"""Typed steps: what procedures and actions are made of."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from rulesdsl.diagnostics import Span
from rulesdsl.model.expressions import Expr, Variable, const
from rulesdsl.model.types import FLAG


@dataclass(frozen=True, eq=False)
class Step:
    """One step, with its expressions in `args` and any nested steps in `blocks`.

    | op | args | blocks | data |
    |---|---|---|---|
    | `move` | cards, place | | a Placing |
    | `deal` | number, place, places | | a Placing |
    | `swap` | card, card | | |
    | `shuffle` | places | | |
    | `roll`, `flip`, `reveal`, `hide` | cards | | |
    | `show` | cards, players | | |
    | `pick` | list | | the Variable |
    | `let`, `set_local` | value | | the Variable |
    | `set` | variable (an expression that reads it), value | | |
    | `say` | the template's expressions | | its pieces, with None for each expression |
    | `if` | condition | then, else | |
    | `while` | condition | body | |
    | `for` | list | body | the Variable |
    | `run` | arguments | | the Procedure |
    | `ask`, `ask_each` | player or players, arguments | | the Prompt |
    | `ask_while` | condition, player, arguments | | the Prompt |
    | `stop`, `end` | | | |
    """

    op: str
    span: Span = field(repr=False)
    args: tuple[Expr, ...] = ()
    blocks: tuple[Steps, ...] = ()
    data: Any = None


Steps = tuple[Step, ...]


@dataclass(frozen=True)
class Placing:
    face_up: bool = False
    at_bottom: bool = False
    # Whether the cards lie together in the order moved, so that anyone could follow each of them.
    is_stack: bool = True


@dataclass(eq=False)
class Procedure:
    """A procedure, checked for one combination of argument types."""

    name: str
    parameters: tuple[Variable, ...]
    steps: Steps = field(repr=False)


def together(span: Span, *steps: Step) -> Step:
    """One step that runs these."""
    return Step("if", span, (const(True, FLAG, span),), (steps, ()))


def walk(steps: Iterable[Step]) -> Iterator[Step]:
    """These steps and those nested in them, but not the procedures that they run."""
    for step in steps:
        yield step
        for block in step.blocks:
            yield from walk(block)
