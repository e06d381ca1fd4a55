"""Types for logic, comparisons and arithmetic."""

from __future__ import annotations

from rulesdsl import builtins
from rulesdsl.checking import card_names, expressions, names
from rulesdsl.checking.context import Context, Scope, unknown
from rulesdsl.checking.conversions import (
    as_cards,
    as_list,
    conversion_help,
    convert,
    mismatch,
    operand,
    quoted,
    truth,
    typed,
)
from rulesdsl.diagnostics import Span
from rulesdsl.model.expressions import Const, Expr, Logic, apply, const, is_declared
from rulesdsl.model.types import CARD, FLAG, NUMBER, PLACE, PLACES, UNKNOWN, Type, common, list_of
from rulesdsl.syntax.tree import Term

_COMPARISONS = {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
_ARITHMETIC = {"+": "add", "-": "subtract", "*": "multiply", "//": "divide", "%": "remainder"}


def logic(op: str, context: Context, term: Term, scope: Scope, hint: Type) -> Expr:
    parts = [expressions.check(context, part, scope, FLAG) for part in term.parts]
    for part, written in zip(parts[1:], term.parts[1:], strict=True):
        is_bare = written.form in ("name", "number") and (
            isinstance(part, Const) or is_declared(part, "seat")
        )
        if is_bare and part.type.base in ("member", "player", "number"):
            advice = f"compare it in full, as in `x == A {op} x == {written.span.text}`, or `x in [A, B]`"
            context.report.warn(part.span, "always-true", f"{quoted(part)} alone compares nothing", advice)
    if op == "not":
        return apply(builtins.NOT, term.span, truth(parts[0]))
    return Logic(FLAG, term.span, tuple(map(truth, parts)), is_or=op == "or")


def span_of_numbers(context: Context, term: Term, scope: Scope, hint: Type) -> Expr:
    first, last = (expressions.check_as(context, part, scope, NUMBER) for part in term.parts)
    stop = apply(builtins.ADD, last.span, last, const(1, NUMBER, last.span))
    return apply(builtins.RANGE, term.span, first, stop)


def negative(context: Context, term: Term, scope: Scope, hint: Type) -> Expr:
    number = expressions.check_as(context, term.parts[0], scope, NUMBER)
    return apply(builtins.SUBTRACT, term.span, const(0, NUMBER, term.span), number)


def arithmetic(context: Context, term: Term, scope: Scope, hint: Type) -> Expr:
    left = expressions.check(context, term.parts[0], scope, hint)
    right = expressions.check(context, term.parts[1], scope, left.type)
    return combine(context, term.words[0].text, left, right, term.span)


def combine(context: Context, sign: str, left: Expr, right: Expr, span: Span) -> Expr:
    types = (left.type, right.type)
    if sign in "+-" and NUMBER not in types:
        if any(type.is_list or type == PLACE for type in types):
            type, lists = expressions.unify(context, [as_list(context, left), as_list(context, right)])
            return apply(builtins.JOIN if sign == "+" else builtins.WITHOUT, span, *lists, type=type)
        if types == (UNKNOWN, UNKNOWN):
            return unknown(span)
    left = convert(context, left, NUMBER)
    # One message is enough when both sides are wrong in the same way.
    right = left if types[0] == types[1] != NUMBER else convert(context, right, NUMBER)
    return apply(builtins.BUILTINS[_ARITHMETIC[sign]], span, left, right)


def comparison(context: Context, term: Term, scope: Scope, hint: Type) -> Expr:
    pairs = zip(term.words, term.parts, term.parts[1:], strict=False)
    tests = tuple(_compare(context, word.text, left, right, scope, term.span) for word, left, right in pairs)
    return tests[0] if len(tests) == 1 else Logic(FLAG, term.span, tests, is_or=False)


def _compare(
    context: Context, sign: str, left_term: Term, right_term: Term, scope: Scope, span: Span
) -> Expr:
    is_membership = sign not in _COMPARISONS
    if left_term.form == "name" and names.is_ambiguous_alone(context, left_term.name.text, scope):
        right = expressions.check(context, right_term, scope)
        left = expressions.check(context, left_term, scope, right.type)
    else:
        left = expressions.check(context, left_term, scope)
        right = expressions.check(
            context, right_term, scope, list_of(left.type) if is_membership else left.type
        )
    left, right = card_names.compared(context, left, right), card_names.compared(context, right, left)
    if is_membership:
        test = _membership(context, left, right, span)
        return test if sign == "in" else apply(builtins.NOT, span, test)
    if left.type.is_list or right.type.is_list:
        left, right = (as_list(context, side) if side.type == PLACE else side for side in (left, right))
    shared = common(left.type, right.type)
    if not shared:
        advice = _comparison_help(context, left, right, scope, span)
        message = (
            f"{quoted(left)} is {left.type} and {quoted(right)} is {right.type}, so they cannot be compared"
        )
        context.error(span, "wrong-type", message, advice)
    elif sign not in ("==", "!=") and not is_ordered(shared):
        mismatch(context, left, "a number, a player or a member of a kind", conversion_help(left, NUMBER))
    return apply(builtins.BUILTINS[_COMPARISONS[sign]], span, left, right)


def _comparison_help(context: Context, left: Expr, right: Expr, scope: Scope, span: Span) -> str:
    for one, other in ((left, right), (right, left)):
        name = one.span.text
        if name in context.fields and name not in scope.names and context.fields[name].type == other.type:
            new = f"{scope.a_name_for(CARD)}.{name}"
            return f"for a card's {name}, write `{new}` in place of `{name}` at {one.span}"
        if (
            one.type.kind.startswith("options.")
            and other.type.base == "member"
            and "." not in other.type.kind
        ):
            option = context.options[one.type.kind.partition(".")[2]]
            choices = f"`choices: {other.type.kind}`"
            return (
                f"give the option at {option.span} the kind itself, as in {choices}, and a member as default"
            )
    # A number or a text that was typed out is the more likely slip.
    sides = [(right, left), (left, right)] if isinstance(right, Const) else [(left, right), (right, left)]
    advice = (conversion_help(one, other.type, span) for one, other in sides)
    return next(filter(None, advice), "compare two values of one type")


def is_ordered(type: Type) -> bool:
    return type.base in ("number", "member", "player", "flag", "unknown")


def _membership(context: Context, item: Expr, source: Expr, span: Span) -> Expr:
    source = (
        as_cards(context, source) if (item.type, source.type) == (CARD, PLACES) else as_list(context, source)
    )
    if not common(item.type, source.type.element):
        message = f"{quoted(item)} is {item.type}, so it cannot be in {source.type}"
        sought = source.type.element
        advice = conversion_help(item, sought, span) or f"look for {sought} in it"
        field = next((name for name, each in context.fields.items() if each.type == item.type), None)
        if field and sought == CARD:
            advice = f"write `any(each.{field} == {operand(item)} for each in {typed(source)})`"
            advice = advice if " not in " not in span.text else advice.replace("`any", "`not any")
        elif item.span.text in context.fields:
            advice = f"that is a card's field, so say whose, as in `it.{item.span.text}`"
        context.error(span, "wrong-type", message, advice)
    return apply(builtins.IN, span, item, source)
