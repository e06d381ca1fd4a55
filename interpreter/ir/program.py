"""A lowered game. Its expressions and steps are the model's own kinds, with every name replaced by a number.

The flow is cut into blocks at each `ask`, so a paused game is only a site's number and some slots. A block
ends with a `Jump` or a `Pause`, and no local outlives its block.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from interpreter.ir.layout import Layout
from rulesdsl.diagnostics import Span
from rulesdsl.faults import Fault
from rulesdsl.model.declarations import Action, Choice, Preference, Prompt
from rulesdsl.model.expressions import Expr, Variable
from rulesdsl.model.steps import Steps

# Lists of numbers that bots and reports read from a position. `results` in `lowering` says what each holds.
Reading = Literal["progress", "figures", "teams", "shown"]


@dataclass
class Level:
    """One choice of an action. Its expressions may read the choices before it."""

    choice: Choice
    when: Expr | None
    values: Expr  # a list of what the choice may be, which pays for trying each
    allowed: Expr  # whether no objection rules out the choices so far, this one included
    # For a choice of cards: a number that says how `item` is written. See `MoveMaker`.
    item: Variable
    spelling: Expr | None
    cells: tuple[Variable, ...] = ()  # emptied for each value


@dataclass
class Offer:
    action: int
    when: Expr
    levels: list[Level]
    may_repeat: bool  # whether two combinations of choices can be the same move


@dataclass(eq=False)
class Menu:
    """What a prompt offers to `prompt.me`."""

    prompt: Prompt
    arguments: tuple[int, ...]  # the slots that hold them while it is being asked
    offers: list[Offer] = field(default_factory=list)
    cells: tuple[Variable, ...] = ()


class Shortcut(NamedTuple):
    """Of an `ask … unless forced`: the block that looks at the moves, and where to go if there are none."""

    block: int
    past: int


@dataclass(eq=False)
class Site:
    """One `ask` in the rules."""

    menu: Menu
    span: Span
    # If all choose at once: the slot that keeps their answers, and the block that adds one to it.
    answers: int | None = None
    collector: int | None = None
    shortcut: Shortcut | None = None


class Liking(NamedTuple):
    """One of a strategy's preferences."""

    preference: Preference
    action: int
    worth: Expr  # for the move in `ANSWER`: a list of its `by`, which is empty if the move does not fit
    price: int  # in fuel, for each move


@dataclass(eq=False)
class Program:
    layout: Layout
    actions: list[Action]  # those that some site offers
    blocks: list[Steps]  # play starts at the first
    entries: list[int]  # the first block of each action
    sites: list[Site]
    finish: int  # the block that `End` goes to
    # Slots: who has yet to answer a simultaneous choice, and the winners as bits, followed by each score.
    waiting: int
    result: int
    readings: dict[Reading, Expr] = field(default_factory=dict)
    likings: list[Liking] = field(default_factory=list)
    # Each one's numbers in `likings`, or why it does not fit these options.
    strategies: dict[str, tuple[int, ...] | Fault] = field(default_factory=dict)
    # The most work that a move can do without paying for it, in fuel.
    unpaid: int = 0

    @property
    def menus(self) -> list[Menu]:
        return list(dict.fromkeys(site.menu for site in self.sites))
