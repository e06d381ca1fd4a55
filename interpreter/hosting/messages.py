"""The protocol's messages and limits. Reading a message checks its shape."""

from __future__ import annotations

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from interpreter.contracts.rulebook import Rulebook
from interpreter.contracts.table import Hint, Seat
from interpreter.contracts.view import StepView, ViewData

PROTOCOL = 1

GUEST_MESSAGE_BYTES = 16 * 1024
HOST_MESSAGE_BYTES = 64 * 1024 * 1024
BACKLOG_BYTES = 4 * 1024 * 1024
BURST = 50
PER_SECOND = 10
SPECTATORS = 50
SILENT_CONNECTIONS = 100
HELLO_SECONDS = 10
PING_SECONDS = 10  # to answer one
SECONDS_BETWEEN_PINGS = 5

WRONG_TOKEN = "That invitation is not for this game. Ask the host for it again."

Id = Annotated[int, Meta(ge=0, lt=2**53)]
Code = Literal[
    "protocol", "malformed", "flood", "full", "replaced", "spectator", "turn", "stale", "illegal", "unable"
]


class Message(msgspec.Struct, frozen=True, tag_field="type", tag=str.lower):
    pass


class Hello(Message, frozen=True):
    protocol: int
    name: str = ""
    steps: bool = False  # whether it picks a wide action step by step, and so needs no list of its moves


class Move(Message, frozen=True):
    id: Id
    ask: str | None
    move: str


class Step(Message, frozen=True):
    id: Id
    ask: str | None
    words: list[str]


class Undo(Message, frozen=True):
    id: Id


class Redo(Message, frozen=True):
    id: Id


class Advise(Message, frozen=True, tag="hint"):
    id: Id


class Answer(Message, frozen=True):
    id: Id
    question: int
    yes: bool


class Welcome(Message, frozen=True):
    protocol: int
    seat: int | None


class Rules(Message, frozen=True):
    rulebook: Rulebook


class State(Message, frozen=True):
    ask: str | None
    seats: list[Seat]
    seconds_left: Annotated[float, Meta(ge=0, le=10**6)] | None
    log_from: Annotated[int, Meta(ge=0)]
    view: ViewData


class Ok(Message, frozen=True):
    id: Id


class Hints(Message, frozen=True):
    id: Id
    hints: list[Hint]


class Options(Message, frozen=True):
    id: Id
    step: StepView


class Refusal(Message, frozen=True, tag="refused"):
    id: Id | None
    code: str
    reason: str


class Told(Message, frozen=True, tag="notice"):
    text: str
    severity: Literal["information", "warning", "error"]


class Asked(Message, frozen=True, tag="question"):
    question: int
    text: str


class Unasked(Message, frozen=True, tag="withdrawn"):
    question: int


Request = Move | Step | Undo | Redo | Advise | Answer
FromHost = Welcome | Rules | State | Ok | Hints | Options | Refusal | Told | Asked | Unasked


def encode(message: Message) -> str:
    return msgspec.json.encode(message).decode()
