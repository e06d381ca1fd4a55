"""Types for `subsets` and `best_split`."""

from __future__ import annotations

from rulesdsl import builtins
from rulesdsl.checking import definitions, expressions
from rulesdsl.checking.context import Context, Scope, unknown
from rulesdsl.checking.conversions import as_list, mismatch, one_or_more
from rulesdsl.model.expressions import Expr, Let, Loop, Variable, apply, const, is_apply, local, loop
from rulesdsl.model.types import NUMBER, UNKNOWN, list_of
from rulesdsl.syntax.tree import Term


def subsets(context: Context, term: Term, scope: Scope) -> Expr:
    span = term.span
    if not definitions.takes(context, "subsets", ["list", "sizes"], term.parts, span):
        return unknown(span)
    source = as_list(context, expressions.check(context, term.parts[0], scope))
    sizes = one_or_more(context, expressions.check(context, term.parts[1], scope), NUMBER)
    type, items = list_of(source.type), Variable("", source.type)
    if is_apply(sizes, builtins.RANGE):
        most = apply(builtins.SUBTRACT, span, sizes.args[1], const(1, NUMBER, span))
        return apply(builtins.SUBSETS, span, source, sizes.args[0], most, type=type)
    of_each_size = loop(
        "flat_map",
        type,
        sizes,
        lambda size: apply(builtins.SUBSETS, span, local(items, span), size, size, type=type),
    )
    return Let(type, span, (source, of_each_size), items)


def best_split(context: Context, term: Term, scope: Scope) -> Expr:
    span = term.span
    if not definitions.takes(context, "best_split", ["groups"], term.parts, span):
        return unknown(span)
    (part,) = term.parts
    source = expressions.check(context, part.parts[0] if part.form == "keyed" else part, scope)
    type, group = source.type, Variable("it", source.type.element)
    if UNKNOWN not in (type, type.element) and not (type.element.is_list and type.depth == 2):
        advice = "give it the groups that may be made, as in `subsets(me.hand, 3..4) where is_meld(it)`"
        return mismatch(context, source, "a list of groups, each a list,", advice)
    worth: Expr = apply(builtins.COUNT, span, local(group, span))
    if part.form == "keyed":
        worth = expressions.check_as(context, part.parts[1], scope.bind(group), NUMBER)
    groups = Variable("", type)
    worths = Loop(list_of(NUMBER), span, (local(groups, span), worth), "map", group)
    return Let(
        type, span, (source, apply(builtins.BEST_SPLIT, span, local(groups, span), worths, type=type)), groups
    )
