"""The choices for one game: its house rules, its players and its options."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widget import Widget
from textual.widgets import Input, Static

from interpreter.match.setup import NAME_CHARACTERS
from rulesdsl.diagnostics import printable
from rulesdsl.reading import OptionListing
from tui.app.library import Choices, OptionValue
from tui.app.widgets.stepper import Stepper
from tui.app.widgets.tick import Tick
from tui.app.wording import literal

_PEOPLE = {"you": "Person here", "guest": "Network guest"}
_UNBOUNDED = 10**9
# A form is drawn before its file has been checked, and must be quick to draw whatever that holds.
_MOST_OPTIONS, _LONGEST_TEXT = 40, 2_000


class SeatRow(Horizontal):
    def __init__(self, choices: Choices, seat: int) -> None:
        super().__init__(classes="row")
        self.choices, self.seat = choices, seat

    def compose(self) -> ComposeResult:
        name, usual = self.choices.names.get(self.seat, ""), f"Player {self.seat + 1}"
        # The form may be drawn again in the middle of a name, which the next key must not replace.
        yield Input(name, usual, max_length=NAME_CHARACTERS, select_on_focus=False, compact=True)
        yield Stepper(self.choices.sitters, self.choices.kind(self.seat), self._keep, _sitter)

    def on_input_changed(self, event: Input.Changed) -> None:
        event.input.value = self.choices.names[self.seat] = printable(event.value)

    def _keep(self, kind: str) -> None:
        self.choices.kinds[self.seat] = kind


def _sitter(kind: str) -> str:
    return _PEOPLE.get(kind, f"Bot: {kind}")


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
        self.choices, self.offered = choices, choices.offered
        self._drawn_for = (choices.seat_counts(), choices.sitters), choices.listing.options, choices.start
        self._starts: dict[tuple[str, str], Tick] = {}

    def compose(self) -> ComposeResult:
        game = self.choices.game
        self.border_title = _brief(game.title)
        if problem := self.choices.review(game.path).problem:
            yield Static(_brief(problem), classes="problem")
        yield Static(_brief(game.about), id="about")
        with Vertical(id="columns"):
            yield Vertical(*self._players(), id="players")
            with Vertical():
                yield from self._house_rules()
                yield from self._positions()
                yield Vertical(*self._options(), id="options")

    def _house_rules(self) -> ComposeResult:
        choices = self.choices
        yield Static("House rules", id="house-rules", classes="heading")
        for rule in choices.house_rules:
            yield Tick(
                _brief(rule.title).plain, rule.path in choices.ticked, partial(self._keep_tick, rule.path)
            )
            if rule.about:
                yield Static(_brief(rule.about), classes="about rule")
            # Each would repeat its game's error. The whole of its own is under its name in the list.
            if not choices.review(choices.path).problem and (problem := choices.review(rule.path).problem):
                yield Static(_brief(problem.partition("\n")[0]), classes="problem")
        if not choices.house_rules:
            advice = f"Write one: rulesdsl new mine.yaml --extends {choices.game.name}"
            yield Static(literal(advice), classes="aside")

    def _positions(self) -> ComposeResult:
        if positions := self.choices.positions:
            yield Static("Start from a saved position", classes="heading")
        for key, position in positions.items():
            label, is_chosen = _brief(position.title).plain, key == self.choices.start
            self._starts[key] = Tick(label, is_chosen, partial(self._keep_start, key))
            yield self._starts[key]
            if given := [*position.in_force, *(f"{name}={value}" for name, value in position.options)]:
                yield Static(_brief(f"With {', '.join(given)}"), classes="about rule")

    def _players(self) -> list[Widget]:
        counts, count = self.choices.seat_counts(), self.choices.seat_count()
        heading: list[Widget] = [Static("Players", classes="heading label")]
        if len(counts) > 1:
            heading.append(Stepper(counts, count, self._keep_count, id="count"))
        return [Horizontal(*heading, classes="row"), *(SeatRow(self.choices, seat) for seat in range(count))]

    def _options(self) -> list[Widget]:
        position = self.choices.position
        settled = dict(position.options) if position else {}
        options = [option for option in self.choices.listing.options if option.name not in settled]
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

    def _keep_tick(self, path: Path) -> None:
        self.choices.ticked ^= {path}

    def _keep_start(self, key: tuple[str, str]) -> None:
        self.choices.start = None if key == self.choices.start else key
        for other, tick in self._starts.items():
            tick.show(other == self.choices.start)

    async def on_tick_changed(self) -> None:
        await self.choices.amend()
        old_seats, old_options, old_start = self._drawn_for
        self._drawn_for = seats, options, start = (
            (self.choices.seat_counts(), self.choices.sitters),
            self.choices.listing.options,
            self.choices.start,
        )
        has_new_seats = seats != old_seats or len(self.query(SeatRow)) != self.choices.seat_count()
        for section, rows, changed in (
            ("#players", self._players, has_new_seats),
            ("#options", self._options, options != old_options or start != old_start),
        ):
            if changed:
                await self.query_one(section).remove_children()
                await self.query_one(section).mount_all(rows())
