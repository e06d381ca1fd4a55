"""A player's legal moves, as a tree with a level for each choice.

Thousands of moves are then a few lists of values, which can be searched without spelling out every move.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from interpreter.backends.moves import MoveMaker
from interpreter.contracts.moves import Move
from rulesdsl.model.declarations import Action, Choice

# Among this few, a move is found sooner by its text than by a search of the tree.
_FEW_MOVES = 50
_WORTH_CACHING = 5_000


@dataclass(eq=False)
class Node:
    """The values of one choice that lead to a legal move, given the choices before it."""

    choice: Choice
    values: Sequence[Any]
    spellings: dict[int, int] | None  # of each card; anything else is its own spelling
    children: list[Node] | None  # one for each value, unless this is the last choice
    size: int  # in moves

    def spelt(self, value: Any) -> Any:
        if self.spellings is None:
            return value
        return self.spellings[value] if self.choice.is_plain else tuple(map(self.spellings.get, value))

    def nodes(self) -> Iterator[Node]:
        yield self
        for child in self.children or ():
            yield from child.nodes()

    def items_in(self, values: Sequence[Any]) -> Sequence[int]:
        return values if self.choice.is_plain else list(dict.fromkeys(chain.from_iterable(values)))

    @cached_property
    def items(self) -> dict[int, tuple[int, ...]]:
        """By spelling, in the order of the moves."""
        if self.spellings is None:
            return {item: (item,) for item in self.items_in(self.values)}
        items: dict[int, tuple[int, ...]] = {}
        for item in self.items_in(self.values):
            items[self.spellings[item]] = (*items.get(self.spellings[item], ()), item)
        return items


class Made(NamedTuple):
    """The first so many choices of a move."""

    values: tuple[Any, ...] = ()
    spellings: tuple[Any, ...] = ()

    def then(self, node: Node, value: Any) -> Made:
        return Made((*self.values, value), (*self.spellings, node.spelt(value)))


class Fork(NamedTuple):
    """A choice that can take another pick: those of its values that hold more than is `taken` so far."""

    node: Node
    values: Sequence[Any]
    taken: tuple[int, ...]  # spellings

    @property
    def fewest(self) -> int:
        """How many more picks the choice needs, unless it can stop here."""
        return 1 if self.node.choice.is_plain else min(map(len, self.values)) - len(self.taken)

    def next_items(self) -> dict[int, int]:
        """For each spelling that can come next, an item that has it."""
        node, taken, found = self.node, Counter(self.taken), dict[int, int]()
        if not taken:
            return {spelling: items[0] for spelling, items in node.items.items()}
        for item in node.items_in(self.values):
            found.setdefault(node.spellings[item] if node.spellings else item, item)
        for spelling, count in taken.items():
            alike = frozenset(node.items[spelling])
            if values := _holding(self.values, alike, count + 1):
                found[spelling] = [item for item in values[0] if item in alike][count]
            else:
                del found[spelling]
        return found


# The spelling that a word stands for, among the items of a node.
Reader = Callable[[Node, str], int | None]


class MoveTree:
    def __init__(self, maker: MoveMaker, roots: list[tuple[int, Node | None]]) -> None:
        """`roots` has each action that can be taken, by its number, and its first choice if it has any."""
        self._maker, self._roots = maker, roots
        self.size = sum(root.size if root else 1 for _, root in roots)

    @property
    def actions(self) -> dict[Action, Node | None]:
        return {self._maker.program.actions[number]: root for number, root in self._roots}

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        return tuple(self.listed())

    def listed(self, without: Sequence[Action] = ()) -> Iterator[Move]:
        # Thousands of moves would only push one another out of the maker's cache.
        make = self._maker.make if self.size <= _WORTH_CACHING else self._maker.make_afresh
        actions = self._maker.program.actions
        for number, root in self._roots:
            if actions[number] not in without:
                yield from (make(number, *made) for made in _ends(root, Made()))

    def move_at(self, index: int) -> Move:
        """`moves[index]`, without spelling out the others."""
        for number, root in self._roots:
            if index < (size := root.size if root else 1):
                return self._maker.make(number, *_end_at(root, Made(), index))
            index -= size
        raise IndexError(index)

    def find(self, text: str) -> Move | None:
        """The move with exactly this text."""
        if self.size <= _FEW_MOVES or self._maker.has_spaced_words:
            return self.moves[self.moves.index(text)] if text in self.moves else None
        name, *words = text.split(" ")
        found = self.follow(name, words, self.read_exactly)
        return next((each for each in found if isinstance(each, Move) and each == text), None)

    def follow(self, name: str, words: Sequence[str], read: Reader) -> Iterator[Move | Fork]:
        """Where these picks lead in the action of that name. The picks of one choice come in any order."""
        for number, left, found in self._stops(name, words, read):
            if not left:
                yield self._maker.make(number, *found) if isinstance(found, Made) else found

    def furthest(self, name: str, words: Sequence[str], read: Reader) -> tuple[int, list[Fork]]:
        """How many of the picks lead anywhere in an action that has moves, and the choices open there."""
        stops = list(self._stops(name, words, read))
        least = min(left for _, left, _ in stops)
        return len(words) - least, [
            each for _, left, each in stops if left == least and isinstance(each, Fork)
        ]

    def _stops(self, name: str, words: Sequence[str], read: Reader) -> Iterator[tuple[int, int, Made | Fork]]:
        for number, root in self._roots:
            if self._maker.program.actions[number].name == name:
                yield from ((number, *stop) for stop in _follow(root, Made(), words, read))

    def read_exactly(self, node: Node, word: str) -> int | None:
        if node.choice.item_type.base != "number":
            return next((each for each in node.items if self._maker.word(node.choice, each) == word), None)
        try:
            number = int(word)
        except ValueError:
            return None
        return number if str(number) == word and number in node.items else None


def _ends(node: Node | None, made: Made) -> Iterator[Made]:
    if node is None:
        yield made
    elif node.children is None:
        yield from (made.then(node, value) for value in node.values)
    else:
        for value, child in zip(node.values, node.children, strict=True):
            yield from _ends(child, made.then(node, value))


def _end_at(node: Node | None, made: Made, index: int) -> Made:
    while node and node.children:
        for value, child in zip(node.values, node.children, strict=True):
            if index < child.size:
                node, made = child, made.then(node, value)
                break
            index -= child.size
    return made.then(node, node.values[index]) if node else made


def _follow(
    node: Node | None, made: Made, words: Sequence[str], read: Reader
) -> Iterator[tuple[int, Made | Fork]]:
    """Each point that the words pass through, with how many of them are left there."""
    if node is None:
        yield len(words), made
        return
    choice, values, taken = node.choice, node.values, tuple[int, ...]()
    while values:
        rest, size = words[len(taken) :], len(taken)
        if choice.is_plain:
            whole, longer = (values, ()) if taken else ((), values)
        else:
            whole = [value for value in values if len(value) == size]
            longer = [value for value in values if len(value) > size] if whole else values
        for value, child in _children(node, whole):
            yield from _follow(child, made.then(node, value), rest, read)
        if longer:
            yield len(rest), Fork(node, longer, taken)
        if not longer or not rest or (spelling := read(node, rest[0])) is None:
            return
        taken, alike = (*taken, spelling), frozenset(node.items[spelling])
        if choice.is_plain:
            values = [value for value in longer if value in alike]
        else:
            values = _holding(longer, alike, taken.count(spelling))


def _holding(values: Sequence[Any], alike: frozenset[int], count: int) -> list[Any]:
    """The selections that have at least so many of these items."""
    if count == 1:
        return [value for value in values if not alike.isdisjoint(value)]
    if len(alike) == 1:
        (item,) = alike
        return [value for value in values if value.count(item) >= count]
    return [value for value in values if sum(map(alike.__contains__, value)) >= count]


def _children(node: Node, values: Sequence[Any]) -> Iterator[tuple[Any, Node | None]]:
    if node.children is None:
        return ((value, None) for value in values)
    wanted = set(values)
    return (pair for pair in zip(node.values, node.children, strict=True) if pair[0] in wanted)
