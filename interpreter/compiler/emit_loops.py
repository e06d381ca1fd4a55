"""Python for loops over lists."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from operator import itemgetter
from typing import TYPE_CHECKING

from rulesdsl.model.expressions import Expr, Variable

if TYPE_CHECKING:
    from interpreter.compiler.emit_expressions import ExpressionEmitter

_SECOND = itemgetter(1)


@contextmanager
def each(out: ExpressionEmitter, source: Expr, item: Variable, uses: Sequence[Expr] = ()) -> Iterator[str]:
    """A block that runs for each item, inside exactly one Python loop. `uses` is what the block evaluates."""
    with _each(out, source, list(uses), [item]) as name:
        out.name(item, name, out.analysis.items(source))
        yield name


@contextmanager
def _each(out: ExpressionEmitter, source: Expr, uses: list[Expr], varying: list[Variable]) -> Iterator[str]:
    op = "" if out.is_shared(source) else source.op
    if op == "let":
        out.bind(source.data, source.args[0])
        with _each(out, source.args[1], uses, varying) as name:
            yield name
    elif op in ("filter", "map"):
        inner, body = source.args
        with _each(out, inner, [body, *uses], [source.data, *varying]) as name:
            out.name(source.data, name, out.analysis.items(inner))
            if op == "map":
                yield out.atom(body)
            else:
                with out.when(body):
                    yield name
    else:
        items, name = out.value(source), out.fresh()
        out.hoist(uses, *varying)
        with out.body.block(f"for {name} in {items}"):
            yield name


def count(out: ExpressionEmitter, items: Expr) -> str:
    total = out.fresh()
    out.body.add(f"{total} = 0")
    with _each(out, items, [], []):
        out.body.add(f"{total} += 1")
    return total


def loop(out: ExpressionEmitter, expr: Expr) -> str:
    (source, body), op, add = expr.args, expr.op, out.body.add
    result, best = out.fresh(), out.fresh()
    nothing = out.constant(expr.type.nothing)
    starts = {
        "any": "False",
        "all": "True",
        "sum": "0",
        "find": nothing,
        "min_by": nothing,
        "max_by": nothing,
    }
    add(f"{result} = {starts.get(op, '[]')}")
    if op in ("min_by", "max_by"):
        add(f"{best} = None")
    with each(out, source, expr.data, [body]) as item:
        if op in ("filter", "any", "find"):
            with out.when(body):
                add(
                    f"{result}.append({item})"
                    if op == "filter"
                    else f"{result} = {item if op == 'find' else True}; break"
                )
        elif op == "all":
            add(f"if not {out.test(body)}: {result} = False; break")
        elif op in ("min_by", "max_by"):
            key = out.atom(body)
            beats = "<" if op == "min_by" else ">"
            add(f"if {best} is None or {key} {beats} {best}: {best} = {key}; {result} = {item}")
        elif op == "map":
            add(f"{result}.append({out.value(body)})")
        elif op == "sort_by":
            add(f"{result}.append(({item}, {out.value(body)}))")
        else:
            add(f"{result} += {out.value(body)}")
    if op == "sort_by":
        return f"tuple([x[0] for x in sorted({result}, key={out.constant(_SECOND)})])"
    return result if op in starts else f"tuple({result})"
