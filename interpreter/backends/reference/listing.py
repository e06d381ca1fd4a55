"""Lists the legal moves by trying every combination of choices. It shares no code with the native lister."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from interpreter.backends.moves import MoveMaker, chosen, picked
from interpreter.contracts.moves import Move
from interpreter.ir.evaluator import Budget, Evaluator, Locals
from interpreter.ir.program import Level, Menu, Offer, Program
from rulesdsl import faults, limits

# Each choice's value, and how it is spelt.
Choices = tuple[tuple[Any, ...], tuple[Any, ...]]


class Lister:
    def __init__(self, program: Program, menu: Menu, evaluator: Evaluator, maker: MoveMaker) -> None:
        self._program, self._menu, self._maker = program, menu, maker
        levels = [level for offer in menu.offers for level in offer.levels]
        exprs = [
            each for level in levels for each in (level.when, level.values, level.allowed, level.spelling)
        ]
        exprs += [offer.when for offer in menu.offers]
        self._thunks = {id(expr): evaluator.thunk(expr) for expr in exprs if expr}

    def moves(self, position: Budget, player: int) -> tuple[Move, ...]:
        names: Locals = {self._menu.prompt.me: player, **dict.fromkeys(self._menu.cells)}
        moves: list[Move] = []
        for offer in self._menu.offers:
            if self._thunks[id(offer.when)](position, names):
                self._add(offer, self._combinations(position, names, offer.levels, ((), ())), moves)
        return tuple(moves)

    def _add(self, offer: Offer, combinations: Iterator[Choices], moves: list[Move]) -> None:
        action, texts, selections = self._program.actions[offer.action], set(), set()
        picks_several = any(choice.count for choice in action.choices)
        for values, spellings in combinations:
            move = self._maker.make(offer.action, values, spellings)
            if move in texts:
                continue
            texts.add(move)
            if picks_several:
                selection = tuple(tuple(sorted(each)) for each in map(picked, action.choices, spellings))
                if selection in selections:
                    continue
                selections.add(selection)
            moves.append(move)
            if len(moves) > limits.MOVES_AT_A_PROMPT:
                raise faults.too_many_moves().at(action.span)

    def _combinations(
        self, position: Budget, names: Locals, levels: list[Level], made: Choices
    ) -> Iterator[Choices]:
        depth, thunks = len(made[0]), self._thunks
        if depth == len(levels):
            yield made
            return
        level = levels[depth]
        values = [()]
        if not level.when or thunks[id(level.when)](position, names):
            values = thunks[id(level.values)](position, names)
            values = [(each,) for each in values] if level.when and not level.choice.count else values
        for value in values:
            names[level.choice.variable] = chosen(level.choice, value)
            names.update(dict.fromkeys(level.cells))
            if thunks[id(level.allowed)](position, names):
                more = (*made[0], value), (*made[1], self._spelling(position, names, level, value))
                yield from self._combinations(position, names, levels, more)

    def _spelling(self, position: Budget, names: Locals, level: Level, value: Any) -> Any:
        if not level.spelling:
            return value
        spell, spellings = self._thunks[id(level.spelling)], []
        for item in picked(level.choice, value):
            names[level.item] = item
            spellings.append(spell(position, names))
        return spellings[0] if level.choice.is_plain else tuple(spellings)
