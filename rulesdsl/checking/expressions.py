"""Types for expressions and templates."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from rulesdsl import builtins, limits
from rulesdsl.checking import attributes, definitions, functions, names, operators
from rulesdsl.checking.context import Context, Scope, unknown
from rulesdsl.checking.conversions import (
    as_list,
    cards_in,
    conversion_help,
    convert,
    mismatch,
    operand,
    quoted,
    require_fixed,
    truth,
)
from rulesdsl.diagnostics import RulesError, Span, suggest
from rulesdsl.model.expressions import (
    Declared,
    Expr,
    If,
    Let,
    Loop,
    LoopKind,
    Template,
    Variable,
    apply,
    const,
    is_declared,
)
from rulesdsl.model.types import CARDS, FLAG, NUMBER, PLACE, TEXT, UNKNOWN, Type, common, list_of
from rulesdsl.reading.nodes import Entry, Scalar
from rulesdsl.syntax.parser import parse_expression, parse_template
from rulesdsl.syntax.tree import TemplateTree, Term


def check_scalar(context: Context, scalar: Scalar, scope: Scope, hint: Type = UNKNOWN) -> Expr:
    term = context.parse(parse_expression, scalar)
    return check(context, term, scope, hint) if term else unknown(scalar.span)


def check_entry(context: Context, entry: Entry, scope: Scope, needed: Type = UNKNOWN) -> Expr:
    """A value in a rule file, where `base` is the value that it replaced."""
    replaced = entry.replaced if entry.replaced and isinstance(entry.replaced.value, Scalar) else None
    base = (lambda _: check_entry(context, replaced, scope, needed)) if replaced else None
    return convert(context, check_scalar(context, entry.scalar, replace(scope, base=base), needed), needed)


def check_optional(context: Context, entry: Entry | None, scope: Scope, needed: Type) -> Expr | None:
    return check_entry(context, entry, scope, needed) if entry else None


def check_fixed(context: Context, entry: Entry, scope: Scope, needed: Type = UNKNOWN) -> Expr:
    return require_fixed(context, check_entry(context, entry, scope, needed))


def check_as(context: Context, term: Term, scope: Scope, needed: Type) -> Expr:
    return convert(context, check(context, term, scope, needed), needed)


def check_template(context: Context, scalar: Scalar, scope: Scope) -> Template:
    return check_pieces(context, context.parse(parse_template, scalar) or (), scope)


def check_text(context: Context, entry: Entry, scope: Scope, given: Sequence[Variable] = ()) -> Template:
    """A key's template, where `{base}` is the one that it replaced. The key may name what is `given`."""
    parameters = definitions.parameter_names(context, entry)
    inner = replace(scope, names={**scope.names, **dict(zip(parameters, given, strict=False))})
    pieces = context.parse(parse_template, entry.scalar) or ()
    replaced = entry.replaced
    if not replaced or names.is_taken(context, "base", inner):
        return check_pieces(context, pieces, inner)

    def as_value(span: Span) -> Expr:
        old = check_text(context, replaced, scope, given)
        if all(isinstance(piece, str) for piece in old):
            return const("".join(map(str, old)), TEXT, span)
        message = "the old text has values in it, so it cannot be part of an expression"
        return context.error(span, "wrong-type", message, "give `{base}` braces of its own")

    checked: list[str | Expr] = []
    for piece in pieces:
        if isinstance(piece, Term) and piece.form == "name" and piece.name.text == "base":
            context.count_part(piece.span)
            checked += check_text(context, replaced, scope, given)
        else:
            checked += check_pieces(context, (piece,), replace(inner, base=as_value))
    if sum(len(piece) for piece in checked if isinstance(piece, str)) > limits.EXPRESSION_CHARACTERS:
        message = f"with `base`, this is longer than the limit of {limits.EXPRESSION_CHARACTERS:,} characters"
        raise RulesError.at(entry.value.span, "limit", message, "shorten it")
    return tuple(checked)


def check_pieces(context: Context, pieces: TemplateTree, scope: Scope) -> Template:
    return tuple(piece if isinstance(piece, str) else check(context, piece, scope) for piece in pieces)


def check(context: Context, term: Term, scope: Scope, hint: Type = UNKNOWN) -> Expr:
    """`hint` is the type expected, which settles names that more than one kind has."""
    context.count_part(term.span)
    return _FORMS[term.form](context, term, scope, hint)


def unify(context: Context, values: Sequence[Expr]) -> tuple[Type, list[Expr]]:
    """The type that all the values share."""
    if any(value.type.is_list for value in values):
        values = [
            cards_in(value) if value.type == PLACE and _holds_cards(values) else value for value in values
        ]
    type, fitted = UNKNOWN, []
    for value in values:
        shared = common(type, value.type)
        if not shared:
            value = mismatch(context, value, f"{type}, like the others,", conversion_help(value, type))
        fitted.append(value)
        type = shared or type
    return type, fitted


def _holds_cards(values: Sequence[Expr]) -> bool:
    return all(value.type == PLACE or common(value.type, CARDS) for value in values)


def _name(context: Context, term: Term, scope: Scope, hint: Type) -> Expr:
    return names.resolve(context, term.name.text, term.span, scope, hint)


def _number(context: Context, term: Term, scope: Scope, hint: Type) -> Expr:
    digits = term.words[0].text.lstrip("0") or "0"
    if len(digits) > 19 or int(digits) > limits.LARGEST_NUMBER:
        return context.error(
            term.span, "limit", f"this number is past the limit of {limits.LARGEST_NUMBER:,}"
        )
    return const(int(digits), NUMBER, term.span)


def _text(context: Context, term: Term, scope: Scope, hint: Type) -> Expr:
    return const(term.words[0].text[1:-1], TEXT, term.span)


def _brackets(context: Context, term: Term, scope: Scope, hint: Type) -> Expr:
    return replace(check(context, term.parts[0], scope, hint), span=term.span)


def _list(context: Context, term: Term, scope: Scope, hint: Type) -> Expr:
    if len(term.parts) == 1 and term.parts[0].form == "comprehension":
        return _brackets(context, term, scope, hint)
    items: list[Expr] = []
    for part in term.parts:
        items.append(check(context, part, scope, items[0].type if items and not hint.item else hint.element))
    type, items = unify(context, items)
    return apply(builtins.LIST, term.span, *items, type=list_of(type))


def _lets(context: Context, term: Term, scope: Scope, hint: Type) -> Expr:
    *bindings, last = term.parts
    if last.form == "binding":
        advice = "add the value as a last line, starting with `- `"
        return context.error(last.span, "syntax", "a `let` only names a part, so this gives no value", advice)
    named: list[tuple[Variable, Expr]] = []
    for binding in bindings:
        value = check(context, binding.parts[0], scope)
        named.append((Variable(binding.name.text, value.type), value))
        scope = scope.bind(named[-1][0])
    result = check(context, last, scope, hint)
    for variable, value in reversed(named):
        result = Let(result.type, last.span, (value, result), variable)
    return result


def _conditional(context: Context, term: Term, scope: Scope, hint: Type) -> Expr:
    then = check(context, term.parts[0], scope, hint)
    condition = check_as(context, term.parts[1], scope, FLAG)
    branches = [then, check(context, term.parts[2], scope, then.type if hint == UNKNOWN else hint)]
    if hint == FLAG or any(branch.type == FLAG for branch in branches):
        branches = [truth(branch) for branch in branches]
    type, branches = unify(context, branches)
    return If(type, term.span, (condition, *branches))


def _where(context: Context, term: Term, scope: Scope, hint: Type) -> Expr:
    source, word = check(context, term.parts[0], scope, hint), term.words[0].text
    if source.type == FLAG:
        last = term.parts[0]
        while last.form in ("either", "both", "not", "comparison"):
            last = last.parts[-1]
        span = Span(term.span.source, last.span.start, term.span.end)
        if last is term.parts[0]:
            source = mismatch(context, source, "a list", f"put a list before `{word}`")
        else:
            message = f"`{word}` takes all of {quoted(source)}, which is a flag and not a list"
            source = context.error(span, "wrong-type", message, f"write `({' '.join(span.text.split())})`")
    source = as_list(context, source)
    item = Variable("it", source.type.element)
    condition = check_as(context, term.parts[1], scope.bind(item), FLAG)
    return Loop(
        source.type, term.span, (source, condition), "filter" if word == "where" else "take_while", item
    )


def _comprehension(context: Context, term: Term, scope: Scope, hint: Type) -> Expr:
    loops: list[tuple[Variable, Expr]] = []
    for clause in term.parts[1:]:
        source = as_list(context, check(context, clause.parts[0], scope))
        item = Variable(clause.name.text, source.type.element)
        scope = scope.bind(item)
        if len(clause.parts) > 1:
            condition = check_as(context, clause.parts[1], scope, FLAG)
            source = Loop(source.type, clause.span, (source, condition), "filter", item)
        loops.append((item, source))
    if len(loops) > limits.NESTED_LOOPS:
        return context.error(
            term.span, "limit", f"this is past the limit of {limits.NESTED_LOOPS} nested loops"
        )
    result = check(context, term.parts[0], scope, hint.element)
    type = list_of(result.type)
    kind: LoopKind = "map"
    for item, source in reversed(loops):
        result, kind = Loop(type, term.span, (source, result), kind, item), "flat_map"
    return result


def _item(context: Context, term: Term, scope: Scope, hint: Type) -> Expr:
    source = as_list(context, check(context, term.parts[0], scope, list_of(hint)))
    if owner := attributes.next_owner(context, source):
        given = check_as(context, term.parts[1], scope, owner.type)
        return replace(source, type=source.type.element, span=term.span, args=(*source.args, given))
    index = check(context, term.parts[1], scope, NUMBER)
    if source.type == UNKNOWN and index.type.base in ("member", "player", "card", "place"):
        # In a definition that nothing uses yet, this may be a variable that is `per` several things.
        return unknown(term.span)
    if (
        not common(index.type, NUMBER)
        and is_declared(source, "zone")
        and context.zones[source.name].per.type == index.type
    ):
        message = f"`{source.name}` is picked by its owner with a dot, not with square brackets"
        return context.error(term.span, "wrong-type", message, f"write `{operand(index)}.{source.name}`")
    if term.parts[1].form == "span":
        advice = "for several items, give the first position and the one after the last, as in `deck[0:3]`"
        return context.error(index.span, "wrong-type", "two dots do not go between square brackets", advice)
    index = convert(context, index, NUMBER)
    return apply(builtins.ITEM, term.span, source, index, type=source.type.element)


def _slice(context: Context, term: Term, scope: Scope, hint: Type) -> Expr:
    source = as_list(context, check(context, term.parts[0], scope, hint))
    bounds = [
        check_as(context, bound.parts[0], scope, NUMBER) if bound.parts else const(default, NUMBER, term.span)
        for bound, default in zip(term.parts[1:], (0, limits.LIST_ITEMS), strict=True)
    ]
    return apply(builtins.SLICE, term.span, source, *bounds, type=source.type)


def _attribute(context: Context, term: Term, scope: Scope, hint: Type) -> Expr:
    owner, word = term.parts[0], term.name
    if owner.form == "name" and owner.name.text not in scope.names:
        if owner.name.text == "options":
            return _option(context, term)
        if kind := context.kinds.get(owner.name.text):
            return names.resolve(context, word.text, term.span, Scope(), Type("member", kind=kind.name))
    arguments = tuple(check(context, part, scope) for part in term.parts[1:])
    return attributes.read(context, check(context, owner, scope), word, term.span, scope, arguments)


def _option(context: Context, term: Term) -> Expr:
    name = term.name.text
    if name not in context.options:
        advice = suggest(name, context.options, "the options are") or "declare it under `options`"
        return context.error(term.name.span, "unknown-name", f"there is no option named `{name}`", advice)
    context.used.add(("options", name))
    return Declared(context.options[name].type, term.span, (), "option", name)


def _call(context: Context, term: Term, scope: Scope, hint: Type) -> Expr:
    name = term.name.text
    if name == "base" and scope.base:
        given = [part.name.text if part.form == "name" else "" for part in term.parts]
        if not all(each in scope.names for each in given):
            return context.error(
                term.span, "wrong-arguments", "`base` takes no arguments", "write `base` alone"
            )
        return scope.base(term.span)
    if name in context.section("define"):
        arguments = tuple(check(context, part, scope) for part in term.parts)
        return definitions.call(context, name, arguments, term.span, scope)
    return functions.call(context, term, scope, hint)


def _keyed(context: Context, term: Term, scope: Scope, hint: Type) -> Expr:
    return context.error(
        term.words[0].span,
        "syntax",
        "`by` belongs only in `min`, `max`, `sorted`, `best_split` and `longest_route`",
        "to keep only some items, use `where`",
    )


_FORMS: dict[str, Callable[[Context, Term, Scope, Type], Expr]] = {
    "name": _name,
    "number": _number,
    "text": _text,
    "brackets": _brackets,
    "list": _list,
    "lets": _lets,
    "conditional": _conditional,
    "where": _where,
    "comprehension": _comprehension,
    "item": _item,
    "slice": _slice,
    "attribute": _attribute,
    "call": _call,
    "keyed": _keyed,
    "either": lambda *given: operators.logic("or", *given),
    "both": lambda *given: operators.logic("and", *given),
    "not": lambda *given: operators.logic("not", *given),
    "comparison": lambda *given: operators.comparison(*given),
    "span": lambda *given: operators.span_of_numbers(*given),
    "arithmetic": lambda *given: operators.arithmetic(*given),
    "negative": lambda *given: operators.negative(*given),
}
