"""The log in a table's view. Copying a long one for each view would make each move dearer than the last."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, overload

from interpreter.contracts.view import LogEntry
from interpreter.knowledge.tape import Tape

Item = TypeVar("Item")
_LONGEST_COPIED = 500


def log_of(tape: Tape[Item], entry_of: Callable[[Item], LogEntry]) -> Sequence[LogEntry]:
    """A list while that is cheap. `entry_of` must give the very same entry each time for one item."""
    return [entry_of(item) for item in tape] if len(tape) <= _LONGEST_COPIED else _LongLog(tape, entry_of)


def shared_start(one: Sequence[LogEntry], other: Sequence[LogEntry]) -> int:
    """How many entries two logs begin with alike."""
    shared = min(len(one), len(other))
    # Logs of one line of play hold the very same entries, up to where they part.
    same = next((at + 1 for at in reversed(range(shared)) if one[at] is other[at]), 0)
    return next((at for at in range(same, shared) if one[at] != other[at]), shared)


class _LongLog(Sequence[LogEntry]):
    def __init__(self, tape: Tape[Any], entry_of: Callable[[Any], LogEntry]) -> None:
        self._tape, self._entry_of = tape, entry_of

    def __len__(self) -> int:
        return len(self._tape)

    @overload
    def __getitem__(self, index: int) -> LogEntry: ...
    @overload
    def __getitem__(self, index: slice) -> list[LogEntry]: ...
    def __getitem__(self, index: int | slice) -> LogEntry | list[LogEntry]:
        if isinstance(index, slice):
            return list(map(self._entry_of, self._tape[index]))
        return self._entry_of(self._tape[index])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and len(self) == len(other) == shared_start(self, other)
