"""The choices for one game: its house rules, its players and its options."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, field
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widget import Widget
from textual.widgets import Input, Static

from interpreter.match import Setup
from interpreter.match.setup import NAME_CHARACTERS, USUAL_BOT
from rulesdsl.diagnostics import printable
from rulesdsl.limits import PLAYERS
from rulesdsl.reading import GameListing, HouseRuleListing, OptionListing, amended
from tui.app.widgets.stepper import Stepper
from tui.app.widgets.tick import Tick
from tui.app.wording import literal

OptionValue = int | bool | str

_SITTERS = {"you": "Person here", "guest": "Network guest"}
_SITTERS |= {level: f"Bot: {level}" for level in ("random", "easy", "normal", "hard")}
_UNBOUNDED = 10**9
# A form is drawn before its file has been checked, and must be quick to draw whatever that holds.
_MOST_OPTIONS, _LONGEST_TEXT = 40, 2_000


@dataclass
class Choices:
    """What has been chosen for a game. It is kept while the lobby is open."""

    game: GameListing
    players: int = 0
    house_rules: list[HouseRuleListing] = field(default_factory=list)
    options: dict[str, OptionValue] = field(default_factory=dict)
    kinds: dict[int, str] = field(default_factory=dict)
    names: dict[int, str] = field(default_factory=dict)
    listing: GameListing = field(init=False)  # the game, as the chosen house rules leave it

    def __post_init__(self) -> None:
        self.listing = self.game

    def kind(self, seat: int) -> str:
        return self.kinds.get(seat, USUAL_BOT if seat else "you")

    def seat_count(self) -> int:
        fewest, most, usual = self.listing.players
        return min(max(fewest, min(self.players or usual, most)), PLAYERS)

    def setup(self) -> Setup:
        seats = range(self.seat_count())
        defaults = {option.name: option.default for option in self.listing.options}
        return Setup(
            str(self.game.path),
            [str(rule.path) for rule in self.house_rules],
            {name: value for name, value in self.options.items() if defaults.get(name, value) != value},
            [self.kind(seat) for seat in seats],
            [self.names.get(seat, "") for seat in seats],
        )


class SeatRow(Horizontal):
    def __init__(self, choices: Choices, seat: int) -> None:
        super().__init__(classes="row")
        self.choices, self.seat = choices, seat

    def compose(self) -> ComposeResult:
        name, usual = self.choices.names.get(self.seat, ""), f"Player {self.seat + 1}"
        yield Input(name, placeholder=usual, max_length=NAME_CHARACTERS, compact=True)
        yield Stepper(list(_SITTERS), self.choices.kind(self.seat), self._keep, _SITTERS.__getitem__)

    def on_input_changed(self, event: Input.Changed) -> None:
        event.input.value = self.choices.names[self.seat] = printable(event.value)

    def _keep(self, kind: str) -> None:
        self.choices.kinds[self.seat] = kind


class OptionRow(Vertical):
    def __init__(self, choices: Choices, option: OptionListing) -> None:
        super().__init__()
        self.choices, self.option = choices, option

    def compose(self) -> ComposeResult:
        option, values = self.option, _values(self.option)
        chosen = self.choices.options.get(option.name, option.default)
        if not isinstance(chosen, type(option.default)) or chosen not in values:
            chosen = self.choices.options[option.name] = option.default
        with Horizontal(classes="row"):
            yield Static(_brief(option.title), classes="label")
            yield Stepper(values if chosen in values else [chosen], chosen, self._keep, _in_words)
        if option.about:
            yield Static(_brief(option.about), classes="about")

    def _keep(self, value: OptionValue) -> None:
        self.choices.options[self.option.name] = value


def _brief(text: str) -> Text:
    return literal(text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…")


def _values(option: OptionListing) -> range | list[OptionValue]:
    if isinstance(option.default, bool):
        return [False, True]
    if isinstance(option.default, int):
        least = min(0, option.default) if option.min is None else option.min
        return range(least, (_UNBOUNDED if option.max is None else option.max) + 1)
    return list(option.choices)


def _in_words(value: OptionValue) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value).replace("_", " ")


class SetupForm(VerticalScroll, can_focus=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "app.focus_next", show=False),
        Binding("up", "app.focus_previous", show=False),
        Binding("left", "screen.to_list", show=False),
    ]

    def __init__(self, choices: Choices) -> None:
        super().__init__()
        self.choices = choices

    def compose(self) -> ComposeResult:
        game = self.choices.game
        self.border_title = _brief(game.title)
        yield Static(_brief(game.about), id="about")
        with Vertical(id="columns"):
            yield Vertical(*self._players(), id="players")
            with Vertical():
                yield from self._house_rules()
                yield Vertical(*self._options(), id="options")

    def _house_rules(self) -> ComposeResult:
        game = self.choices.game
        yield Static("House rules", id="house-rules", classes="heading")
        for rule in game.house_rules:
            yield Tick(_brief(rule.title).plain, rule in self.choices.house_rules, self._keep_ticks)
            if rule.about:
                yield Static(_brief(rule.about), classes="about rule")
        if not game.house_rules:
            yield Static(literal(f"Write one: rulesdsl new mine.yaml --extends {game.name}"), classes="aside")

    def _players(self) -> list[Widget]:
        fewest, most, _ = self.choices.listing.players
        count = self.choices.seat_count()
        heading: list[Widget] = [Static("Players", classes="heading label")]
        if min(most, PLAYERS) > fewest:
            heading.append(
                Stepper(range(fewest, min(most, PLAYERS) + 1), count, self._keep_count, id="count")
            )
        return [Horizontal(*heading, classes="row"), *(SeatRow(self.choices, seat) for seat in range(count))]

    def _options(self) -> list[Widget]:
        options = self.choices.listing.options
        rows: list[Widget] = [OptionRow(self.choices, option) for option in options[:_MOST_OPTIONS]]
        if more := len(options[_MOST_OPTIONS:]):
            rows.append(Static(f"For the other {more:,}, use rulesdsl play --set", classes="aside"))
        return [Static("Options", classes="heading"), *rows] if rows else []

    def _keep_count(self, count: int) -> None:
        self.choices.players = count

    async def on_stepper_changed(self) -> None:
        for stepper in self.query("#count").results(Stepper):
            rows = list(self.query(SeatRow))
            if stepper.value != len(rows):
                players = self.query_one("#players")
                await players.remove_children(rows[stepper.value :])
                await players.mount_all(
                    SeatRow(self.choices, seat) for seat in range(len(rows), stepper.value)
                )

    def _keep_ticks(self) -> None:
        ticks = zip(self.choices.game.house_rules, self.query(Tick), strict=True)
        self.choices.house_rules = [rule for rule, tick in ticks if tick.value]

    async def on_tick_changed(self) -> None:
        before = self.choices.listing
        self.choices.listing = await asyncio.to_thread(amended, self.choices.game, self.choices.house_rules)
        for section, rows, changed in (
            ("#players", self._players, before.players != self.choices.listing.players),
            ("#options", self._options, before.options != self.choices.listing.options),
        ):
            if changed:
                await self.query_one(section).remove_children()
                await self.query_one(section).mount_all(rows())
