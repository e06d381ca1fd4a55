"""Questions about moves that have not been made, as the checker finds them."""

from __future__ import annotations

from dataclasses import dataclass

from rulesdsl.model.declarations import Action
from rulesdsl.model.expressions import Expr, Variable


@dataclass(eq=False)
class Candidate:
    """A move being considered. `variables` hold its player, its prompt's arguments and its choices."""

    action: Action
    variables: tuple[Variable, ...]


@dataclass(eq=False)
class Afterwards:
    """The value of `question`, once the move's steps have run."""

    parameters: tuple[Variable, ...]
    move: Candidate
    question: Expr


@dataclass(eq=False)
class Can:
    """Whether the first parameter has a legal move, with one of these actions, that meets its condition."""

    parameters: tuple[Variable, ...]
    conditions: dict[Candidate, Expr]
