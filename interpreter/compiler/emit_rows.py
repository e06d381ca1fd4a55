"""Python that adds the moves for an action's last choice, making each move once and then looking it up."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from interpreter.compiler.analysis import conjuncts, reads
from interpreter.compiler.inlining import may_fail
from interpreter.runtime.move_tables import MoveMaker
from interpreter.runtime.operations import READS_POSITION
from rulesdsl.model.expressions import Expr, Variable, local

if TYPE_CHECKING:
    from interpreter.compiler.emit_moves import Level, MoveEmitter

# A row's moves are all made at once, legal or not, so it must be short.
_LONGEST_ROW = 100
_PAYMENTS = frozenset(["spend", "carry", "charge"])


def as_tuple(names: list[str]) -> str:
    return f"({', '.join(names)},)"


class RowEmitter:
    """`keys` hold the earlier choices, and `moves` names the list to add to."""

    def __init__(self, out: MoveEmitter, maker: MoveMaker, keys: dict[Variable, str], moves: str) -> None:
        self._out, self._maker, self._keys, self._moves = out, maker, keys, moves

    def emit(self, level: Level, me: Variable, blocks: ExitStack) -> None:
        out, item = self._out, level.choice.variable
        source, conditions = level.source, level.conditions
        while source.op == "filter" and not out.is_shared(source):
            condition = out.generator.inliner.substitute(
                source.args[1], {source.data: local(item, source.span)}
            )
            source, conditions = source.args[0], [*conjuncts(condition), *conditions]
        known = {*self._keys, me, item}
        is_table = _is_settled(source, known) or out.analysis.values(source) is not None
        is_short = not level.price and out.generator.resolver.meter.longest(source) <= _LONGEST_ROW
        if level.when or not (is_table and is_short):
            self._one_by_one(level, blocks)
            return
        settled = [each for each in conditions if _is_settled(each, known)]
        unsettled = [each for each in conditions if each not in settled]
        keys = list(self._keys.values())
        if not _is_settled(source, known):
            items = Variable("", source.type)
            out.bind(items, source)
            keys.append(out.names[items])
            source = local(items, source.span)
        if any(me in reads(each) for each in [source, *settled]):
            keys.append(out.names[me])
        row = replace(level, source=source, conditions=settled)
        shortcut = _shortcut(unsettled, item)
        if not unsettled:
            out.body.add(f"{self._moves} += {self._row(row, keys, with_items=False)}")
            return
        if shortcut:
            with out.body.block(f"if {out.test(shortcut)}"):
                out.body.add(f"{self._moves} += {self._row(row, keys, with_items=False)}")
            blocks.enter_context(out.body.block("else"))
        pairs, name, move = self._row(row, keys, with_items=True), out.fresh(), out.fresh()
        out.hoist(unsettled, item)
        blocks.enter_context(out.body.block(f"for {name}, {move} in {pairs}"))
        out.name(item, name, out.analysis.items(level.source))
        for condition in unsettled:
            blocks.enter_context(out.when(condition))
        out.body.add(f"{self._moves}.append({move})")

    def _row(self, level: Level, keys: list[str], with_items: bool) -> str:
        out, row = self._out, self._out.fresh()
        *path, last = keys or ["0"]
        table = self._table(path)
        with self._unless_found(row, f"{table}[{last}]"):
            out.body.add(f"{row} = []")
            with ExitStack() as blocks:
                item = out.choose(level, blocks)
                out.body.add(
                    f"{row}.append({f'({item}, {self._made(item)})' if with_items else self._made(item)})"
                )
            out.body.add(f"{table}[{last}] = {row}")
        return row

    def _one_by_one(self, level: Level, blocks: ExitStack) -> None:
        out, table = self._out, self._table(list(self._keys.values()))
        item = out.choose(level, blocks)
        out.body.add(f"try: {self._moves}.append({table}[{item}])")
        out.body.add(f"except KeyError: {self._moves}.append({table}.setdefault({item}, {self._made(item)}))")

    def _made(self, item: str) -> str:
        return self._out.call(self._maker.make, as_tuple([*self._keys.values(), item]))

    def _table(self, keys: list[str]) -> str:
        table = self._out.constant(self._maker.new_table())
        for key in keys:
            entry = self._out.fresh()
            with self._unless_found(entry, f"{table}[{key}]"):
                self._out.body.add(f"{entry} = {table}[{key}] = {{}}")
            table = entry
        return table

    @contextmanager
    def _unless_found(self, name: str, lookup: str) -> Iterator[None]:
        self._out.body.add(f"try: {name} = {lookup}")
        with self._out.body.block("except KeyError"):
            yield


def _is_settled(expr: Expr, known: set[Variable]) -> bool:
    """Whether the choices and the chooser alone decide it."""
    is_pure = not any(each.op in READS_POSITION or each.op in _PAYMENTS for each in expr.walk())
    return is_pure and not may_fail(expr) and reads(expr) <= known


def _shortcut(conditions: list[Expr], item: Variable) -> Expr | None:
    """A test that, when it holds, allows the whole row."""
    only = conditions[0] if len(conditions) == 1 else None
    is_early = only and only.op == "or" and item not in reads(only.args[0]) and not may_fail(only.args[0])
    return only.args[0] if only and is_early else None
