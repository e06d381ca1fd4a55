"""Typed steps: what procedures and actions are made of. The last five kinds come only from the compiler."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Self

from rulesdsl.builtins import Builtin
from rulesdsl.diagnostics import Span
from rulesdsl.model.expressions import Expr, Variable, const
from rulesdsl.model.types import FLAG


@dataclass(frozen=True, eq=False)
class _Node:
    span: Span = field(repr=False)
    args: tuple[Expr, ...]
    blocks: tuple[Steps, ...] = field(default=(), kw_only=True)

    def map(self, expression: Callable[[Expr], Expr], block: Callable[[Steps], Steps]) -> Self:
        return replace(self, args=tuple(map(expression, self.args)), blocks=tuple(map(block, self.blocks)))


@dataclass(frozen=True, eq=False)
class Command(_Node):
    builtin: Builtin


@dataclass(frozen=True, eq=False)
class Bind(_Node):
    """Gives a local its value: for the rest of these steps if it `is_new`, or else in place of its last."""

    variable: Variable
    is_new: bool = True


@dataclass(frozen=True, eq=False)
class Pick(_Node):
    """Binds a local to a random item of a list."""

    variable: Variable


class Store(_Node):
    """`args` are an expression that reads a variable, and the new value."""


@dataclass(frozen=True, eq=False)
class Say(_Node):
    """`words` has None where each of `args` goes."""

    words: tuple[str | None, ...]


class Branch(_Node):
    """`blocks` are the steps for when the condition holds, and for when it does not."""


class While(_Node):
    pass


@dataclass(frozen=True, eq=False)
class ForEach(_Node):
    variable: Variable


@dataclass(frozen=True, eq=False)
class Run(_Node):
    procedure: Procedure


@dataclass(frozen=True, eq=False)
class Ask(_Node):
    """`args` are a condition if it is `ask … while`, then who is asked, and then the prompt's arguments."""

    prompt: str
    repeats: bool
    is_simultaneous: bool
    skips_if_forced: bool = False


class Stop(_Node):
    pass


class End(_Node):
    pass


@dataclass(frozen=True, eq=False)
class Spend(_Node):
    price: int


@dataclass(frozen=True, eq=False)
class Announce(_Node):
    """Logs the move that is being made. `args` must not fail, even in a game that keeps no log."""

    action: int


class Jump(_Node):
    """Goes on at the block whose number is given."""


@dataclass(frozen=True, eq=False)
class Pause(_Node):
    """Waits for a player's move at a site. With no site, the game is over."""

    site: int | None


@dataclass(frozen=True, eq=False)
class Recall(_Node):
    """Makes a stored or forced answer the move being made. `args` are its player and the move."""

    site: int


Step = (
    Command | Bind | Pick | Store | Say | Branch | While | ForEach | Run | Ask | Stop | End
) | (Spend | Announce | Jump | Pause | Recall)  # fmt: skip
Steps = tuple[Step, ...]


@dataclass(eq=False)
class Procedure:
    """A procedure, checked for one combination of argument types."""

    name: str
    parameters: tuple[Variable, ...]
    steps: Steps = field(repr=False)
    is_recursive: bool = False
    # Whether it is run only to look ahead. An `End` in it then leaves all the supposed steps.
    is_supposed: bool = False


def together(span: Span, *steps: Step) -> Step:
    """One step that runs these."""
    return Branch(span, (const(True, FLAG, span),), blocks=(steps, ()))


def walk(steps: Iterable[Step]) -> Iterator[Step]:
    """These steps and those nested in them, but not the procedures that they run."""
    for step in steps:
        yield step
        for block in step.blocks:
            yield from walk(block)


def reached(steps: Steps, answers: Callable[[str], Iterable[Steps]] = lambda prompt: ()) -> Iterator[Step]:
    """Like `walk`, but into each procedure too, once, and into whatever `answers` gives for each prompt."""
    pending, seen = [steps], set[int]()
    while pending:
        for step in walk(pending.pop()):
            yield step
            bodies = answers(step.prompt) if isinstance(step, Ask) else ()
            for body in [step.procedure.steps] if isinstance(step, Run) else bodies:
                if id(body) not in seen:
                    seen.add(id(body))
                    pending.append(body)
