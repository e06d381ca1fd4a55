"""Uses of definitions and of kinds' columns."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from rulesdsl.checking import expressions, lasting, unknown_names
from rulesdsl.checking.context import Context, Missing, Scope, unknown
from rulesdsl.checking.conversions import truth
from rulesdsl.checking.instances import Use
from rulesdsl.diagnostics import Span, closest
from rulesdsl.model.expressions import Call, Expr, Function, Local, Switch, Variable, const, local
from rulesdsl.model.types import FLAG, PLAYER, UNKNOWN
from rulesdsl.reading.nodes import Entry
from rulesdsl.syntax.parser import parse_signature
from rulesdsl.syntax.tree import Term

_LONGEST_LET = 300
_LET = re.compile(r"(?:let +|(?=.*\n))(\w+) *=(?!=) *")


def parameter_names(context: Context, entry: Entry) -> list[str]:
    signature = context.parse(parse_signature, entry.key) if "(" in entry.key.text else None
    return [word.text for word in signature[1]] if signature else []


def takes(
    context: Context,
    name: str,
    names: Sequence[str],
    arguments: Sequence[Expr | Term],
    span: Span,
    otherwise: str = "",
) -> bool:
    if len(names) == len(arguments):
        return True
    wanted = f"{len(names)} argument{'s' * (len(names) != 1)}" if names else "no arguments"
    # The parameters' names stand in for what is missing. If there is too much, any of it may be what must go.
    typed = [each.span.text for each in arguments if len(arguments) < len(names)]
    given = [*typed, *(each.upper() for each in names[len(typed) :])]
    advice = f"write `{name}({', '.join(given)})`" if names else f"write `{name}`"
    context.error(
        span, "wrong-arguments", f"`{name}` takes {wanted}, not {len(arguments)}", advice + otherwise
    )
    return False


def with_me(arguments: tuple[Expr, ...], scope: Scope, span: Span) -> tuple[Expr, ...]:
    """`me` reaches definitions and procedures as a last argument that nobody writes."""
    return (*arguments, local(scope.me, span)) if scope.me else arguments


def parameters_for(use: Use, names: Sequence[str], changeable: bool = False) -> tuple[Variable, ...]:
    parameters = [Variable(name, type, changeable) for name, type in zip(names, use.types, strict=True)]
    return (*parameters, Variable("me", PLAYER)) if use.has_me else tuple(parameters)


def call(context: Context, name: str, arguments: tuple[Expr, ...], span: Span, scope: Scope) -> Expr:
    entry = context.section("define")[name]
    context.used.add(("define", name))
    names = parameter_names(context, entry)
    if not takes(context, name, names, arguments, span):
        return unknown(span)
    use = Use("define", name, tuple(argument.type for argument in arguments), scope.me is not None)
    arguments = with_me(arguments, scope, span)
    missing = unknown_names.not_passed(entry.key, span, scope)

    def whole(given: tuple[Variable, ...]) -> Expr:
        return lasting.changed(context, name, given, body(context, entry, given, missing))

    return _instance(context, use, names, arguments, span, whole)


def column(
    context: Context, owner: Expr, name: str, arguments: tuple[Expr, ...], span: Span, scope: Scope
) -> Expr:
    kind = owner.type.kind
    entries = [member.map.get(name) for member in context.members(kind)]
    context.used.add((f"kinds.{kind}", name))
    names = parameter_names(context, next(entry for entry in entries if entry))
    if not takes(context, name, names, arguments, span):
        return unknown(span)

    def switch(given: tuple[Variable, ...]) -> Expr:
        cases = [
            body(context, entry, given[1:], _meant_as_text(entry)) if entry else unknown(span)
            for entry in entries
        ]
        if any(case.type == FLAG for case in cases):
            cases = [truth(case) for case in cases]
        type, cases = expressions.unify(context, cases)
        return Switch(type, span, (local(given[0], span), const(type.nothing, type, span), *cases))

    use = Use(f"kinds.{kind}", name, tuple(each.type for each in (owner, *arguments)), scope.me is not None)
    return _instance(context, use, ["", *names], with_me((owner, *arguments), scope, span), span, switch)


def _instance(
    context: Context,
    use: Use,
    names: Sequence[str],
    arguments: tuple[Expr, ...],
    span: Span,
    check_body: Callable[[tuple[Variable, ...]], Expr],
) -> Expr:
    instances = context.instances
    if use not in instances.checked:
        function = instances.checked[use] = Function(use.name, parameters_for(use, names), unknown(span))
        function.body = instances.check(use, span, lambda: check_body(function.parameters))
    function = instances.checked[use]
    given = [argument.variable for argument in arguments if isinstance(argument, Local)]
    if instances.open[-1:] == [use] and arguments and given == list(function.parameters):
        advice = "in a house rule, the old version is `base`; otherwise give it other arguments"
        return context.error(span, "circular", f"`{use.name}` would use itself here for ever", advice)
    if use in instances.open:
        instances.recursive.add(use)
        return Call(instances.assumed.get(use, UNKNOWN), span, arguments, function)
    return Call(function.body.type, span, arguments, function)


def body(context: Context, entry: Entry, given: tuple[Variable, ...], missing: Missing = None) -> Expr:
    """Each version of a rule names the same parameters in its own way."""
    me = {"me": given[-1]} if given and given[-1].name == "me" else {}
    names = parameter_names(context, entry)
    if len(names) != len(given) - len(me):
        message = (
            f"`{entry.key.text}` has a different number of parameters from the other versions of this rule"
        )
        return context.error(entry.key.span, "wrong-arguments", message, "give them all the same parameters")
    if found := _LET.match(entry.scalar.text):
        return _refuse_let(context, entry, found, names)
    replaced = entry.replaced
    base = (lambda _: body(context, replaced, given)) if replaced else None
    scope = Scope({**dict(zip(names, given, strict=False)), **me}, base, missing=missing)
    return expressions.check_scalar(context, entry.scalar, scope)


def _refuse_let(context: Context, entry: Entry, found: re.Match[str], parameters: Sequence[str]) -> Expr:
    name, rest = found[1], entry.scalar.span_of(found.end(), len(entry.scalar.text)).text
    value = re.split(rf"\n|;| #| in (?=.*\b{name}\b)", rest[:_LONGEST_LET], maxsplit=1)[0].strip()
    used = [each for each in parameters if each in re.findall(r"\w+", value)]
    call = f"{name}({', '.join(used)})" if used else name
    advice = f"start a line with `- let {name} = {value}`, and give the result a dash too. "
    advice += f"Or make it a definition of its own, `{call}: {value}`, and use `{call}` here"
    message = "a definition with a `let` must be a list of lines"
    return context.error(entry.scalar.span_of(0, found.end(1)), "syntax", message, advice)


def _meant_as_text(column: Entry) -> Missing:
    """A member's key that is not one of its texts is a column, and so its value is an expression."""
    key = column.key
    if meant := closest(key.text, ["title", "symbol", "letter", "color", "about"]):
        return lambda _: (
            f"`{key.text}` makes a column, so write `{meant}` in place of `{key.text}` at {key.span}"
        )
    return None
