"""What a screen may ask of a match, whether that is in this process or across a network."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from interpreter.contracts.rulebook import Rulebook
from interpreter.contracts.view import StepView, ViewData


class Refused(Exception):
    """A request changed nothing. The text says why, for a player to read."""


class Misused(Refused):
    """A flag or an argument is wrong in itself, which a command reports as bad usage."""


@dataclass(frozen=True)
class Seat:
    name: str
    kind: str  # "you", "guest", or a bot's name
    away: bool = False
    stand_in: str | None = None  # the bot that plays for a guest who is away


@dataclass(frozen=True)
class Invitation:
    seat: int | None  # None for spectators
    address: str
    browser: str = ""  # the same for a guest with nothing installed


# Of a chance: it is proved, or comes from many finished games, or is only a guess.
Sureness = Literal["certain", "about", "perhaps"]


@dataclass(frozen=True)
class Hint:
    move: str
    chance: float  # from 0 to 1
    sureness: Sureness = "about"


@dataclass(frozen=True)
class Question:
    """Something to answer with yes or no, such as another player's wish to undo."""

    number: int
    text: str


@dataclass(frozen=True)
class Withdrawn:
    """The question with this number needs no answer any more."""

    number: int


@dataclass(frozen=True)
class Notice:
    """Something to tell the players. A "rules" notice is a rule file's error, and may run to many lines."""

    text: str
    severity: Literal["information", "warning", "error", "rules"] = "information"
    # More, which may give secrets away. A screen shows it only if asked, and guests never get it.
    spoiler: str = field(default="", compare=False)
    # The text for each seat that knows more than a spectator. No screen gets another's.
    private: Mapping[int, str] = field(default_factory=dict, compare=False)

    def read_by(self, seat: int | None) -> Notice:
        return Notice(
            self.text if seat is None else self.private.get(seat, self.text), self.severity, self.spoiler
        )


@dataclass(frozen=True)
class Changed:
    """The views, the seats or the rulebook are new: read them again."""


Event = Changed | Notice | Question | Withdrawn


class Table(Protocol):
    """Every method is called, and every event delivered, on one asyncio loop."""

    @property
    def seats(self) -> Sequence[Seat]: ...

    @property
    def own_seats(self) -> Sequence[int]:
        """The seats played from this screen; none for a spectator."""

    @property
    def rulebook(self) -> Rulebook: ...

    @property
    def invitations(self) -> Sequence[Invitation]:
        """Empty, except at the host's own screen."""

    @property
    def seconds_left(self) -> float | None:
        """The time left to answer, if turns have a limit. It falls without any event."""

    def view(self, seat: int | None) -> ViewData:
        """The view of one of `own_seats`, or a spectator's. Treat it as read-only.

        An action with very many moves is in its `wide`, and not in its `moves`.
        """

    def subscribe(self, listener: Callable[[Event], None]) -> None: ...

    async def run(self) -> None:
        """Keeps bots moving and connections open, until cancelled."""

    async def play(self, seat: int, move: str) -> None:
        """Makes a move as clicked or typed, or raises `Refused`."""

    async def step(self, seat: int, words: Sequence[str]) -> StepView:
        """What can follow an action's name and its first picks, or raises `Refused`. It changes nothing."""

    async def undo(self, seat: int) -> None:
        """Takes back play to the latest decision made by a person, or raises `Refused`."""

    async def redo(self, seat: int) -> None: ...

    async def hints(self, seat: int) -> Sequence[Hint]:
        """The best few moves, from what this seat knows, or raises `Refused`."""

    async def answer(self, question: Question, yes: bool) -> None: ...

    async def hand_to_bot(self, seat: int, bot: str = "normal") -> None:
        """Lets a bot play for an absent guest until they return, or raises `Refused`. For the host."""

    async def limit_turns(self, seconds: float | None) -> None:
        """Sets how long a person may take before a bot moves for them, or raises `Refused`. For the host."""
