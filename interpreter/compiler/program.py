"""Everything that the games of one set of rules share."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from typing import Any

from interpreter.compiler.blocks import cut_flow
from interpreter.compiler.generator import Generator, Reader
from interpreter.compiler.layout import Layout
from interpreter.compiler.resolver import Resolver
from interpreter.compiler.setting_up import set_up
from interpreter.moves import Move, Result
from interpreter.runtime.evaluator import Locals
from interpreter.runtime.position import Block, Position
from rulesdsl import Rules, limits
from rulesdsl.model.expressions import Expr


class Program:
    def __init__(self, rules: Rules, players: int, optimise: bool = True, remarks: bool = False) -> None:
        """With `remarks`, each `say` adds to the position's `remarks`. Raises `Fault` if the set-up fails."""
        self._rules = rules
        self._shared_fuel: dict[Position, int] = {}
        self.layout = layout = Layout(rules.model, dict(rules.options), players)
        self.resolver = Resolver(layout, optimise)
        self.resolver.inliner.keeps_remarks = remarks
        set_up(self.resolver, rules.document.root["format"].key.span)
        self.holds = tuple(place.holds for place in layout.places)
        self.is_ordered = tuple(place.ordered for place in layout.places)
        self.is_open = tuple(place.audience == layout.everyone for place in layout.places)
        self.sides = tuple(tuple(card.faces) for card in layout.cards)
        self.judge = lru_cache(maxsize=1024)(self._judge)

        self.flow = cut_flow(self.resolver)
        self.actions = [action for action in rules.model.actions.values() if action in self.flow.actions]
        self._generator = generator = Generator(self)
        generated = generator.generate()
        self.source = "\n".join(generator.module.sources)
        self.makers = list(generator.makers.values())
        self.blocks: dict[int, Block] = generated["blocks"]
        self.listers: list[Callable[[Position, int], tuple[Move, ...]]] = generated["listers"]
        self.before_play = self._before_play()

    @cached_property
    def with_remarks(self) -> Program:
        """The same game, with the same numbers for everything, for replays that must agree with the log."""
        return Program(self._rules, self.layout.players, remarks=True)

    @cached_property
    def estimates(self) -> Reader | None:
        """Gives `result.estimate` for each seat. Like the other readers, it may raise `Fault`."""
        estimate = self.layout.model.scoring.estimate
        return self._generator.reader([estimate], per_player=True, single=True) if estimate else None

    @cached_property
    def scores(self) -> Reader | None:
        """Gives `result.score` for each seat, also before the end."""
        score = self.layout.model.scoring.score
        return self._generator.reader([score], per_player=True, single=True) if score else None

    @cached_property
    def groups(self) -> Reader:
        """Gives, for each of `playtest.group_by`, a value for each seat."""
        return self._generator.reader(self.layout.model.scoring.group_by.values(), per_player=True)

    @cached_property
    def measures(self) -> Reader:
        return self._generator.reader(self.layout.model.scoring.measure.values())

    def _before_play(self) -> Position:
        layout, position = self.layout, Position()
        position.program = self
        position.places = [card.start for card in layout.cards]
        piles: list[list[int]] = [[] for _ in layout.places]
        for card, place in enumerate(position.places[1:], 1):
            piles[place].append(card)
        position.piles = [tuple(pile) for pile in piles]
        position.tops = [pile[-1] if pile else 0 for pile in piles]
        position.faces = [sides[0] for sides in self.sides]
        position.face_up = [self.is_open[place] for place in position.places]
        position.slots = [slot.start for slot in layout.slots]
        position.site, position.asked, position.waiting, position.legal, position.result = 0, 0, (), (), None
        position.fuel, position.depth = limits.STEPS_IN_A_MOVE, 0
        position.reseed(0)
        return position

    def start(self, seed: int) -> Position:
        """Raises `Fault`."""
        position = Position()
        self.before_play.copy_into(position)
        position.seed = seed
        block: Block | None = self.blocks[self.flow.start]
        while block:
            block = block(position)
        return position

    def restore(self, data: dict[str, Any], position: Position) -> None:
        """Makes `position` the one that gave `data`."""
        self.before_play.copy_into(position)
        for name, value in data.items():
            setattr(position, name, value)
        position.relist_moves()

    def evaluate(self, expr: Expr, position: Position, names: Locals | None = None) -> Any:
        """One of the model's expressions, at no cost to the move being made. Raises `Fault`."""
        fuel, position.depth = position.fuel, 0
        position.fuel = self._shared_fuel.get(position, limits.STEPS_IN_A_MOVE)
        value = self.resolver.evaluator.evaluate(self.resolver.expression(expr), position, dict(names or {}))
        if position in self._shared_fuel:
            self._shared_fuel[position] = position.fuel
        position.fuel = fuel
        return value

    @contextmanager
    def one_budget(self, position: Position) -> Iterator[None]:
        """Meanwhile, all that is evaluated in the position shares the steps of one move."""
        self._shared_fuel[position] = limits.STEPS_IN_A_MOVE
        try:
            yield
        finally:
            self._shared_fuel.pop(position, None)

    def _judge(self, wins: Sequence[bool] | None, scores: Sequence[int] | None) -> Result:
        if wins is None:
            wins = [score == max(scores) for score in scores] if scores else [False] * self.layout.players
        winners = tuple(seat for seat, has_won in enumerate(wins) if has_won)
        return Result(winners, tuple(map(int, wins if scores is None else scores)))
