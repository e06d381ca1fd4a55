"""The shape of a view: everything that one seat knows, as JSON data. Seats count from 0."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

VIEW_VERSION = 1


class Part(TypedDict):
    """A run of text. One with `seat` reads "Player 2", and a screen may put that player's name there."""

    text: str
    seat: NotRequired[int]
    plain: NotRequired[str]  # the same in letters, where `text` has symbols
    color: NotRequired[str]


Line = list[Part]


class FieldView(TypedDict):
    """One field of a card. For a number, all the texts are its digits."""

    value: str
    title: str
    symbol: str
    letter: str
    color: NotRequired[str]
    seat: NotRequired[int]


class PictureView(TypedDict):
    """Rows from top to bottom, with None for "anything", to compare with `field` of the cards on a grid."""

    field: str
    rows: list[list[FieldView | None]]


class FigureView(TypedDict):
    """A key figure of a card, such as its cost. Its `corner`, from 0, is the same throughout a group."""

    corner: int
    field: NotRequired[str]
    title: str
    of: FieldView
    printed: NotRequired[FieldView]  # only at a table: what the card says, if `of` has changed in play


class FaceView(TypedDict):
    name: str  # as written in a move: "10S"
    text: str  # as drawn: "10♠"
    plain: str  # as drawn without symbols
    title: str
    color: NotRequired[str]
    fields: dict[str, FieldView]
    pictures: dict[str, PictureView]
    words: NotRequired[str]  # its `text`, or else its `about`, with "\n" between lines
    note: NotRequired[str]  # its `about`, if it has a `text` too
    worded: NotRequired[bool]  # whether it is known by its words, and not by its symbols. Then it also has:
    figures: NotRequired[list[FigureView]]
    traits: NotRequired[list[FieldView]]  # the members in its other fields, such as its types


class VarView(TypedDict):
    name: str
    title: str
    owner: int | None
    place: str | None
    label: NotRequired[FieldView]  # the member that this value is for
    of: NotRequired[list[FieldView]]  # all that it is for, a card aside, if it is `per` several things
    value: int | bool | str | list[int | bool | str] | None  # references as written in a move
    text: Line
    sheet: NotRequired[bool]  # whether it belongs on the score sheet
    blank: NotRequired[bool]  # whether its box is still empty


class CardView(TypedDict):
    look: Literal["card", "die", "piece"]
    face: FaceView | None  # None if this seat does not know it
    visible: bool  # False for a card that is only remembered, or unknown
    face_up: bool
    public: bool  # whether everyone knows the face
    vars: NotRequired[list[VarView]]  # its own variables, while this seat can tell which card it is


class PlaceView(TypedDict):
    name: str  # as written in a move: "deck", "p1.hand", "a1", "p1.hand.tokens"
    zone: str
    owner: int | None
    parent: str | None  # the place that this one is attached to
    label: NotRequired[FieldView]  # the member or number that this place is for
    column: NotRequired[int]  # from 1, on a grid
    row: NotRequired[int]  # from 1 at the bottom
    at: NotRequired[list[int]]  # x and y, with y downwards, if its zone has a `board`
    ends: NotRequired[list[str]]  # the two places that a map's link joins
    title: NotRequired[str]  # these three are from the board's `places` or `links`
    color: NotRequired[str]
    fields: NotRequired[dict[str, FieldView]]
    cards: list[CardView]  # bottom first; if not ordered, the known ones sorted and then the unknown
    status: list[str]  # words from the rule file's `table.status`


class LinkView(TypedDict):
    ends: list[int]  # which two of the board's places it joins, counting from 0
    line: list[list[int]]  # the x and y of each of its characters in the `picture`


class BoardView(TypedDict):
    """How to draw a board. A screen that does not know its `shape` goes by the zone's `look`."""

    shape: str  # "squares", "hexes", "track", "map", "corners" or "edges"
    width: int  # no place's `at` is beyond these
    height: int
    of: NotRequired[str]  # the zone that corners or edges are drawn on
    loop: NotRequired[bool]
    picture: NotRequired[list[str]]  # a map, as it was typed
    links: NotRequired[list[LinkView]]
    lines: NotRequired[bool]  # whether pieces stand where a grid's lines cross
    color: NotRequired[str]
    rim: NotRequired[dict[str, str]]  # the colours of the "top", "bottom", "left" and "right"


class ZoneView(TypedDict):
    name: str
    title: str
    about: str
    look: Literal["pile", "row", "column", "count", "grid"]
    holds: int | None
    ordered: bool
    shown: bool
    columns: NotRequired[int]
    rows: NotRequired[int]
    board: NotRequired[BoardView]  # on any board but a plain grid


class ArgumentView(TypedDict):
    choice: str  # the `choose` entry; several arguments in a row share it if it picks several, in any order
    type: Literal["place", "card", "player", "value"]
    name: str  # as written in the move
    text: Line
    place: NotRequired[str]  # the place itself, or where the card is
    index: NotRequired[int]  # which of that place's `cards` it is, if it has `vars`
    seat: NotRequired[int]


class MoveView(TypedDict):
    text: str
    action: str
    title: str  # the action's
    label: Line
    args: list[ArgumentView]


class NumbersView(TypedDict):
    choice: str
    runs: list[tuple[int, int, int]]  # the first, the last and the step of each, rising


class StepView(TypedDict):
    """How a move of a wide action can go on from the picks so far."""

    action: str
    title: str  # the action's
    options: list[ArgumentView]  # what can be picked next
    numbers: list[NumbersView]  # likewise, where that is any of many numbers
    fewest: int  # how many more picks a choice of several needs at the least, or 0
    moves: list[MoveView]  # what the picks make as they stand


class TeamView(TypedDict):
    name: str
    title: str
    color: NotRequired[str]
    members: list[int]  # the seats that this seat knows to be on it
    whole: bool  # whether it is shown all of them


class TurnView(TypedDict):
    seat: int
    waiting: list[int]  # everyone yet to answer: more than `seat` in a simultaneous choice
    prompt: str
    text: Line  # what is asked; only the prompt's name for a seat that is not being asked
    chosen: NotRequired[
        MoveView
    ]  # only at a table: this seat's own answer, while others have yet to give theirs


class GlimpseView(TypedDict):
    """The table during the latest move, just before cards that it had shown were swept away."""

    swept: list[str]  # the places that they lay in
    cards: dict[str, list[CardView]]  # of each place that is different now


class LogEntry(TypedDict):
    text: Line
    seat: int | None  # who moved; None for the rules' own `say`
    places: list[str]  # the places that the move openly chose


class ResultView(TypedDict):
    winners: list[int]
    scores: list[int]
    why: list[Line]  # one for each seat, or none
    teams: NotRequired[list[str]]  # the titles of those that won


class ViewData(TypedDict):
    version: int
    title: str
    seat: int | None
    players: int
    secrets: bool  # whether seats can know different things in this game
    worded: NotRequired[bool]  # whether most of this game's cards are
    zones: list[ZoneView]
    places: list[PlaceView]
    vars: list[VarView]
    status: list[list[str]]  # for each seat, its team's title if that is known, and words from `table.status`
    teams: NotRequired[list[TeamView]]  # in a game that has them
    turn: TurnView | None
    moves: list[MoveView]  # this seat's, while it is waited for
    wide: NotRequired[list[StepView]]  # only at a table: the first step of each action left out of `moves`
    glimpses: NotRequired[list[GlimpseView]]  # only at a table
    log: Sequence[LogEntry]  # a list, except that a table shares a long one between its views
    result: ResultView | None


def has_moves(view: ViewData) -> bool:
    return bool(view["moves"] or view.get("wide"))
