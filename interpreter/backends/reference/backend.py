"""A program made ready to run in Python."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import cache
from typing import Protocol

from interpreter.backends.moves import MoveMaker
from interpreter.backends.reference.listing import Lister
from interpreter.backends.reference.position import ReferencePosition
from interpreter.backends.reference.preferring import preferred
from interpreter.backends.reference.steps import StepCompiler
from interpreter.backends.runs import Counts, Key, Stretch
from interpreter.backends.seats import Wish
from interpreter.lowering.pipeline import Pipeline
from rulesdsl.faults import Fault


class _AnyPosition(Protocol):
    def unpacked(self) -> ReferencePosition: ...


class ReferenceBackend:
    def __init__(self, pipeline: Pipeline) -> None:
        self.pipeline, self.program = pipeline, pipeline.program
        program, evaluator = pipeline.program, pipeline.evaluator
        self.maker, self.compiler = MoveMaker(program), StepCompiler(program, evaluator)
        # A game that runs natively may never need these.
        self.block = cache(lambda number: self.compiler.steps(program.blocks[number]))
        self.supposed = cache(lambda function: self.compiler.steps(function.supposes))
        self.lister = cache(lambda menu: Lister(menu, evaluator, self.maker))
        self.reading = cache(lambda name: evaluator.thunk(program.readings[name]))
        self.liking = cache(lambda number: evaluator.thunk(program.likings[number].worth))

    def start(self, seed: int) -> ReferencePosition:
        position = ReferencePosition(self, seed)
        position.run(0)
        return position

    def adopt(self, position: ReferencePosition) -> ReferencePosition:
        twin = position.unpacked()
        twin.legal = ()
        with suppress(Fault):
            twin.relist_moves()
        return twin

    def play_many(self, run: object, numbers: range, is_surveying: bool, stop: Callable[[], bool]) -> Stretch:
        return Stretch(array("q"), set(), None)

    def preferred(self, position: _AnyPosition, wish: Wish, refused: Collection[int] = ()) -> list[int]:
        return preferred(position.unpacked(), wish, refused)

    def count(self, rows: array[int], width: int, keys: Sequence[Key]) -> list[Counts]:
        each_row = [rows[start : start + width] for start in range(0, len(rows), width)]
        return [
            Counter(
                tuple(sum(row[at] * weight for at, weight in part.items()) for part in key)
                for row in each_row
            )
            for key in keys
        ]
