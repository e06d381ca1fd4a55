"""Lists the legal moves by trying every combination of choices. It shares no code with the native lister."""

from __future__ import annotations

from collections.abc import Sequence
from math import comb
from typing import Any

from interpreter.backends.move_tree import Made, MoveTree, Node
from interpreter.backends.moves import MoveMaker, chosen, picked
from interpreter.ir.evaluator import Budget, Evaluator, Locals, Thunk
from interpreter.ir.program import Level, Menu, Offer
from rulesdsl import faults, limits
from rulesdsl.model.expressions import Const


class Lister:
    def __init__(self, menu: Menu, evaluator: Evaluator, maker: MoveMaker) -> None:
        self._menu, self._maker = menu, maker
        levels = [level for offer in menu.offers for level in offer.levels]
        exprs = [
            each for level in levels for each in (level.when, level.values, level.allowed, level.spelling)
        ]
        exprs += [offer.when for offer in menu.offers]
        self._thunks = {id(expr): evaluator.thunk(expr) for expr in exprs if expr}

    def tree(self, position: Budget, player: int) -> MoveTree:
        names: Locals = {self._menu.prompt.me: player, **dict.fromkeys(self._menu.cells)}
        roots: list[tuple[int, Node | None]] = []
        room = limits.MOVES_AT_A_PROMPT
        for offer in self._menu.offers:
            if self._thunks[id(offer.when)](position, names):
                search = _Search(self._thunks, self._maker, offer, position, names, room)
                if not offer.levels:
                    search.count(1)
                    roots.append((offer.action, None))
                elif (root := search.node(Made())).size:
                    roots.append((offer.action, root))
                room = search.room
        return MoveTree(self._maker, roots)


class _Search:
    """Through the choices of one action. `room` is how many more moves the prompt may have."""

    def __init__(
        self,
        thunks: dict[int, Thunk],
        maker: MoveMaker,
        offer: Offer,
        position: Budget,
        names: Locals,
        room: int,
    ) -> None:
        self._thunks, self._maker, self._offer = thunks, maker, offer
        self._position, self._names, self.room = position, names, room
        self._action = maker.program.actions[offer.action]
        self._texts: set[tuple[str, ...]] = set()
        # For each way to make all but the last choice, the ways found to make that.
        self._selections: dict[tuple[Any, ...], set[Any]] = {}

    def count(self, moves: int) -> None:
        self.room -= moves
        if self.room < 0:
            raise faults.too_many_moves().at(self._action.span)

    def node(self, made: Made) -> Node:
        level = self._offer.levels[len(made.values)]
        values = self._values(level)
        node = Node(level.choice, (), {} if level.spelling else None, None, 0)
        if level is self._offer.levels[-1]:
            allows_all = isinstance(level.allowed, Const) and level.allowed.value
            if not allows_all:
                values = [value for value in values if self._allows(level, value)]
            self._spell(level, node, values)
            node.values = values
            if self._offer.may_repeat:
                is_simple = allows_all and not made.values and _are_all_selections(node)
                node.values = _with_earliest_copies(node) if is_simple else self._new(node, made, values)
            node.size = len(node.values)
            self.count(node.size)
            return node
        node.values = kept = list[Any]()
        node.children = []
        for value in values:
            if self._allows(level, value):
                self._spell(level, node, [value])
                if (child := self.node(made.then(node, value))).size:
                    kept.append(value)
                    node.children.append(child)
                    node.size += child.size
        return node

    def _values(self, level: Level) -> Sequence[Any]:
        if level.when and not self._thunks[id(level.when)](self._position, self._names):
            return [()]
        values: Sequence[Any] = self._thunks[id(level.values)](self._position, self._names)
        return [(each,) for each in values] if level.when and not level.choice.count else values

    def _allows(self, level: Level, value: Any) -> bool:
        names = self._names
        names[level.choice.variable] = chosen(level.choice, value)
        for cell in level.cells:
            names[cell] = None
        return bool(self._thunks[id(level.allowed)](self._position, names))

    def _spell(self, level: Level, node: Node, values: Sequence[Any]) -> None:
        if node.spellings is not None:
            for item in node.items_in(values):
                if item not in node.spellings:
                    self._names[level.item] = item
                    node.spellings[item] = self._thunks[id(level.spelling)](self._position, self._names)

    def _new(self, node: Node, made: Made, values: Sequence[Any]) -> list[Any]:
        """Leaves out the values of the last choice that only repeat an earlier move."""
        choices = self._action.choices
        if sum(not choice.is_plain for choice in choices) > 1:
            values = [value for value in values if self._is_new_text(made.then(node, value))]
        before = tuple(tuple(sorted(each)) for each in map(picked, choices, made.spellings))
        found, new = self._selections.setdefault(before, set()), []
        for value, spelt in zip(values, map(node.spelt, values), strict=True):
            if (key := spelt if node.choice.is_plain else tuple(sorted(spelt))) not in found:
                found.add(key)
                new.append(value)
        return new

    def _is_new_text(self, made: Made) -> bool:
        known = len(self._texts)
        self._texts.add(self._maker.words(self._action, made.spellings))
        return len(self._texts) > known


def _are_all_selections(node: Node) -> bool:
    """Of some different cards. A list that holds the same card twice has more."""
    if node.choice.groups or not (node.choice.count and node.spellings):
        return False
    sizes = range(len(node.values[0]), len(node.values[-1]) + 1)
    return len(node.values) == sum(comb(len(node.spellings), size) for size in sizes)


def _with_earliest_copies(node: Node) -> Sequence[Any]:
    """Leaves out the same repeats as `_new`, but many times sooner: those that pass over a card's copy."""
    values, latest = node.values, dict[int, int]()
    for card, spelling in (node.spellings or {}).items():
        if (copy := latest.get(spelling)) is not None:
            values = [value for value in values if card not in value or copy in value]
        latest[spelling] = card
    return values
