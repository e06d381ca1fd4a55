"""What a checked rule file declares. Nothing here depends on the options or the number of players."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from rulesdsl import limits
from rulesdsl.diagnostics import Span
from rulesdsl.model.boards import Drawing, Shape
from rulesdsl.model.expressions import Expr, Template, Variable, local
from rulesdsl.model.steps import Procedure, Steps
from rulesdsl.model.types import CARD, PLACE, PLAYER, UNKNOWN, Type, member_of

OptionValue = int | bool | str
# How the names begin of the variables that `times_faced` keeps.
HISTORY = "faced."


@dataclass(eq=False)
class Named:
    name: str
    span: Span = field(repr=False)
    title: str = ""
    about: str = ""


@dataclass(eq=False, kw_only=True)
class Option(Named):
    type: Type
    default: OptionValue
    choices: tuple[str, ...] = ()
    min: int | None = None
    max: int | None = None

    def allows(self, number: int) -> bool:
        least = -limits.LARGEST_NUMBER if self.min is None else self.min
        return least <= number <= (limits.LARGEST_NUMBER if self.max is None else self.max)

    @property
    def allowed(self) -> str:
        if self.choices:
            return "one of " + ", ".join(f"`{choice}`" for choice in self.choices)
        if isinstance(self.default, str):
            return "one line of text"
        if isinstance(self.default, bool):
            return "`true` or `false`"
        least = "" if self.min is None else f" from {self.min}"
        return f"a whole number{least}" + ("" if self.max is None else f" up to {self.max}")


@dataclass(eq=False, kw_only=True)
class Member(Named):
    symbol: str = ""
    letter: str = ""
    color: str = ""

    @property
    def written(self) -> str:
        """How a card's name spells this member."""
        letter = "".join(self.letter.split())
        return letter or (self.symbol if self.symbol.isascii() and self.symbol.isalnum() else self.name)


@dataclass(eq=False, kw_only=True)
class Kind(Named):
    members: list[Member]
    columns: list[str] = field(default_factory=list)

    def number(self, member: str) -> int:
        return next((number for number, each in enumerate(self.members, 1) if each.name == member), 0)


@dataclass(eq=False, kw_only=True)
class Design(Named):
    """Cards that are made together: a group's combinations, or one of its named cards."""

    is_named: bool
    combinations: dict[Variable, Expr]
    where: Expr
    copies: Expr
    fields: dict[str, Expr]
    sides: dict[str, Expr]
    into: Expr
    show: Template | None = None
    sorted_by: Expr | None = None
    text: Template = ()  # reads `Model.fields`, as `show` does
    corners: tuple[str, ...] = ()
    number: int = 0  # among all the designs, from 1
    name_number: int = 0  # among the names of cards, if it `is_named`


@dataclass(eq=False, kw_only=True)
class CardGroup(Named):
    look: str
    designs: list[Design] = field(default_factory=list)


@dataclass(frozen=True)
class Per:
    """What there is one of something for: `player`, `kind`, `zones`, `cards`, `number`, or nothing."""

    what: str = ""
    # Of the kind, the zones or the groups; with no groups, all cards. Groups follow the kind of cards' names.
    names: tuple[str, ...] = ()

    @property
    def type(self) -> Type:
        if self.what == "kind":
            return member_of(self.names[0])
        return {"player": PLAYER, "zones": PLACE, "cards": CARD}.get(self.what, UNKNOWN)


@dataclass(frozen=True)
class Audience:
    """Who sees something: a list of players, which may read `owner`, or None for everyone."""

    owner: Variable  # a player, or a team
    players: Expr | None
    is_fixed: bool = True


@dataclass(eq=False)
class Teams:
    kind: Kind
    of_seats: Expr  # each player's team
    is_fixed: bool
    seen_by: list[Audience]  # for each team, who knows its members


@dataclass(eq=False, kw_only=True)
class PlaceDetails(Named):
    """What a board's `places` or `links` says of one place."""

    color: str = ""
    fields: dict[str, Expr] = field(default_factory=dict)


@dataclass(eq=False)
class Holes:
    """A condition on a place: on its `column`, `row` or `number`, or on flags for "it has this name"."""

    condition: Expr
    numbers: tuple[Variable, ...]
    names: dict[Variable, Span]


@dataclass(eq=False)
class BoardPlan:
    shape: Shape
    span: Span
    sizes: dict[str, Expr] = field(default_factory=dict)  # of `columns`, `rows`, `radius` and `length`
    outline: str = "rhombus"
    loops: bool = False
    has_diagonals: bool = False
    has_lines: bool = False  # these three are only for drawing it
    color: str = ""
    rim: dict[str, str] = field(default_factory=dict)
    base: str = ""  # the zone that corners or edges lie on
    drawing: Drawing | None = None
    holes: Holes | None = None
    details: list[PlaceDetails] = field(default_factory=list)


@dataclass(eq=False, kw_only=True)
class Zone(Named):
    per: Per
    board: BoardPlan | None = None
    look: str = ""
    ordered: bool | None = None
    number: Expr | None = None
    holds: Expr | None = None
    seen_by: Audience | None = None
    shown: Expr | None = None

    @property
    def is_grid(self) -> bool:
        """Whether its places have columns and rows."""
        return self.board is not None and self.board.shape in ("squares", "hexes")

    @property
    def has_several(self) -> bool:
        """Whether each owner has more than one place of it."""
        return self.board is not None or self.per.what == "number"


@dataclass(eq=False, kw_only=True)
class Var(Named):
    per: tuple[Per, ...]  # the first is written before a dot, and the others in square brackets
    type: Type
    start: Expr
    seen_by: Audience | None = None  # None if it is in no view
    longest_set: int | None = 0  # the most items that a step puts in it, if each spells them out
    look: str = ""
    shown: Expr | None = None


@dataclass(eq=False)
class Choice:
    variable: Variable
    source: Expr
    count: tuple[Expr, Expr] | None  # the least and most to pick, if it picks several
    when: Expr | None
    seen_by: Expr | None
    # If it picks one of some lists, those lists. It then picks several of `source`, which is all their items.
    groups: Expr | None = None

    @property
    def item_type(self) -> Type:
        return self.source.type.element

    @property
    def is_plain(self) -> bool:
        """Whether it always picks exactly one item. A move holds any other choice as a list of its items."""
        return not (self.count or self.when)

    @cached_property
    def chosen(self) -> Expr:
        return local(self.variable, self.source.span)


@dataclass(eq=False)
class Objection:
    reason: Template
    condition: Expr


@dataclass(eq=False, kw_only=True)
class Action(Named):
    me: Variable
    inputs: tuple[Variable, ...]  # the prompt's arguments, if the action names them
    when: Expr
    ends: Expr
    choices: tuple[Choice, ...] = ()
    unless: tuple[Objection, ...] = ()
    steps: Steps = ()
    label: Template | None = None
    log: Template | None = None
    seen_by: Expr | None = None

    @property
    def variables(self) -> tuple[Variable, ...]:
        """All that make one of its moves."""
        return (self.me, *self.inputs, *(choice.variable for choice in self.choices))


@dataclass(eq=False, kw_only=True)
class Prompt(Named):
    me: Variable
    parameters: tuple[Variable, ...]
    text: Template | None = None
    actions: list[Action] = field(default_factory=list)


@dataclass(eq=False)
class Requirement:
    message: Template
    condition: Expr
    each: tuple[Variable, Expr] | None


@dataclass(eq=False)
class Scoring:
    """`result` and `playtest`, which read `player`."""

    player: Variable
    score: Expr | None
    wins: Expr | None
    why: Template | None
    estimate: Expr | None
    group_by: dict[str, Expr]
    measure: dict[str, Expr]


@dataclass(eq=False)
class Figure:
    """What a field of `card` comes to in play."""

    card: Variable
    me: Variable
    value: Expr


@dataclass(eq=False)
class Preference:
    """Some of an action's moves. Its expressions read the action's `variables`."""

    action: Action
    span: Span
    words: tuple[tuple[str, Span], ...]  # how its first choices are written
    when: Expr | None
    by: Expr | None


@dataclass(eq=False)
class Strategy:
    name: str
    title: str
    about: str
    preferences: tuple[Preference, ...]  # with those of any strategy that it names
    otherwise: str


@dataclass(eq=False)
class Model:
    min_players: int
    max_players: int
    default_players: int
    options: dict[str, Option]
    kinds: dict[str, Kind]  # an option's choices are the kind `options.NAME`
    groups: dict[str, CardGroup]
    fields: dict[str, Variable]  # `Design.show` reads a face through these
    zones: dict[str, Zone]
    vars: dict[str, Var]
    actions: dict[str, Action]
    prompts: dict[str, Prompt]
    main: Procedure
    scoring: Scoring
    status: dict[str, Expr]
    requirements: list[Requirement]
    teams: Teams | None = None
    figures: dict[str, Figure] = field(default_factory=dict)
    strategies: dict[str, Strategy] = field(default_factory=dict)

    def answers(self, prompt: str) -> list[Steps]:
        return [action.steps for action in self.prompts[prompt].actions]
