"""A sequence that grows at its end, and costs nothing to copy however long it is."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import islice
from threading import Lock
from typing import Any, Generic, TypeVar, overload

Item = TypeVar("Item")
Form = TypeVar("Form")

# Bots play on copies of a game in other threads.
_growing = Lock()


class Tape(Sequence[Item], Generic[Item]):
    """It never changes. Tapes share one list, each as far as its own length, until they part ways."""

    __slots__ = ("_forms", "_items", "_length")

    def __init__(self, items: Iterable[Item] = ()) -> None:
        self._items = list(items)
        self._length = len(self._items)
        self._forms: dict[Hashable, list[Any]] = {}

    def extended(self, more: Sequence[Item]) -> Tape[Item]:
        if not more:
            return self
        longer: Tape[Item] = object.__new__(Tape)
        with _growing:
            longer._items, longer._forms = self._items, self._forms
            if len(self._items) > self._length:
                longer._items = self._items[: self._length]
                longer._forms = {key: forms[: self._length] for key, forms in self._forms.items()}
            longer._items += more
            longer._length = len(longer._items)
        return longer

    def mapped(self, key: Hashable, form_of: Callable[[Item], Form]) -> list[Form]:
        """The form of each item. It is worked out once for each `key`."""
        with _growing:
            forms = self._forms.setdefault(key, [])
            done = len(forms)
        more = [form_of(item) for item in self._items[done : self._length]]
        with _growing:
            forms += more[len(forms) - done :]
            return forms[: self._length]

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Item]:
        return islice(self._items, self._length)

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> list[Item]: ...
    def __getitem__(self, index: int | slice) -> Item | list[Item]:
        found = range(self._length)[index]
        return self._items[found] if isinstance(found, int) else [self._items[at] for at in found]

    def __reduce__(self) -> tuple[Any, ...]:
        return Tape, (list(self),)
