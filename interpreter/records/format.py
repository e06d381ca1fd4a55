"""What a saved game holds, and its JSON text. `docs/saves.md` describes each key."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Annotated, Any
from urllib.parse import quote, unquote_to_bytes

import msgspec

from rulesdsl import limits
from rulesdsl.diagnostics import printable

FORMAT = 1
# Starts a path whose name is not UTF-8, and so has its bytes written as in a URL.
_ESCAPED = "percent-encoded:"

Options = dict[str, int | bool | str]
SeatNumber = Annotated[int, msgspec.Meta(ge=0, lt=limits.PLAYERS)]
Seconds = Annotated[float, msgspec.Meta(gt=0, le=1_000_000)]
Token = Annotated[str, msgspec.Meta(pattern=r"\A[A-Za-z0-9_-]{22,64}\Z")]


class SaveError(Exception):
    """A saved game cannot be read or written. The text says why, for a player to read."""

    def __init__(self, text: str) -> None:
        super().__init__("\n".join(map(printable, text.split("\n"))))


@dataclass(frozen=True)
class Step:
    seat: SeatNumber
    move: str
    person: bool = False  # whether a person chose it, which makes it a place to undo to
    outcomes: tuple[str, ...] = ()  # of the chance that followed it
    digest: str = ""  # of the position after it


@dataclass(frozen=True)
class Player:
    name: str
    kind: str
    stand_in: str | None = None


@dataclass(frozen=True)
class Origin:
    """Where the rules came from, so that an edit can be reloaded. The game opens without these files."""

    game: str
    house_rules: tuple[str, ...]
    options: Options
    files: tuple[str, ...]


@dataclass(frozen=True)
class Hosting:
    """What keeps the invitations good after a restart."""

    port: Annotated[int, msgspec.Meta(ge=1, le=65535)]
    tokens: tuple[Token, ...]  # one for each seat, and last the spectators'
    bind: str
    address: str | None = None
    certificate: str | None = None
    key: str | None = None
    turn_seconds: Seconds | None = None
    away_seconds: Seconds | None = None


@dataclass(frozen=True, kw_only=True)
class Record:
    title: str
    house_rules: tuple[str, ...] = ()  # their titles
    seats: Annotated[tuple[Player, ...], msgspec.Meta(min_length=1, max_length=limits.PLAYERS)]
    options: Options
    seed: int
    example: str | None = None
    opening: tuple[str, ...] = ()  # the chance outcomes before the first move
    opening_digest: str = ""
    steps: tuple[Step, ...] = ()
    early: tuple[Step, ...] = ()  # answers to a simultaneous choice that others have yet to make
    undone: tuple[Step, ...] = ()
    rewinds: int = 0  # how often play has jumped, so that a move made before a jump is known to be stale
    finished: bool = False
    origin: Origin | None = None
    hosting: Hosting | None = None
    bundle: Any = field(repr=False)

    @property
    def players(self) -> int:
        return len(self.seats)


def dumps(record: Record) -> str:
    return b"".join(parts_of(record)).decode()


def parts_of(record: Record, skipped: int = 0) -> tuple[bytes, bytes, bytes]:
    """The text before the steps, that of the steps but for the first few, and the text after them."""
    record = _with_paths(replace(record, steps=record.steps[skipped:]), _escaped)
    # The seed is text because many JSON readers round a 128-bit number.
    data = {"rulesdsl_save": FORMAT, **vars(record), "seed": str(record.seed)}
    text = msgspec.json.format(msgspec.json.encode(data), indent=1) + b"\n"
    # A line break in a string is escaped, and only the outermost keys have one space before them.
    head, key, rest = text.partition(b'\n "steps": [')
    if not record.steps:
        return head + key, b"", b"\n " * bool(skipped) + rest
    steps, bracket, ending = rest.partition(b"\n ]")
    return head + key, b"," * bool(skipped) + steps, bracket + ending


def _with_paths(record: Record, convert: Callable[[str], str]) -> Record:
    origin, hosting = record.origin, record.hosting
    if origin:
        house_rules, files = (tuple(map(convert, paths)) for paths in (origin.house_rules, origin.files))
        origin = replace(origin, game=convert(origin.game), house_rules=house_rules, files=files)
    if hosting:
        certificate, key = (path and convert(path) for path in (hosting.certificate, hosting.key))
        hosting = replace(hosting, certificate=certificate, key=key)
    return replace(record, origin=origin, hosting=hosting)


def _escaped(path: str) -> str:
    return _ESCAPED + quote(os.fsencode(path)) if re.search("[\ud800-\udfff]", path) else path


def _unescaped(path: str) -> str:
    if not path.startswith(_ESCAPED):
        return path
    try:
        return os.fsdecode(unquote_to_bytes(path.removeprefix(_ESCAPED)))
    except UnicodeError:  # Windows cannot have such a name
        return path


def loads(text: bytes, name: str) -> Record:
    try:
        data = msgspec.json.decode(text.removeprefix(b"\xef\xbb\xbf"))
    except (ValueError, RecursionError, msgspec.DecodeError):
        raise damaged(name, "it is cut short, or is not JSON") from None
    version = data.get("rulesdsl_save") if isinstance(data, dict) else None
    if type(version) is not int or version < 1:
        raise SaveError(f"{name} is not a saved game. `rulesdsl` alone lists the saved games.")
    if version > FORMAT:
        raise SaveError(
            f"{name} was saved in format {version}, and this rulesdsl reads up to format {FORMAT}. "
            "Upgrade rulesdsl to open it."
        )
    seed = data.get("seed")
    if not isinstance(seed, str) or not re.fullmatch(r"[0-9]{1,4000}", seed):
        raise damaged(name, "its seed is not a number in quotes")
    try:
        record = msgspec.convert(data | {"seed": int(seed)}, Record)
    except msgspec.ValidationError as error:
        raise damaged(name, str(error)) from None
    if record.hosting and len(set(record.hosting.tokens)) != record.players + 1:
        raise damaged(name, "its invitations do not match its seats")
    return _with_paths(record, _unescaped)


def damaged(name: str, why: str) -> SaveError:
    return SaveError(f"{name} is damaged: {why}. The file was left as it is; restore it from a copy.")
