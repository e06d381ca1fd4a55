"""Types for steps: control, procedures and `base`."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from rulesdsl import limits
from rulesdsl.checking import commands, definitions
from rulesdsl.checking.context import Context, Scope, unknown
from rulesdsl.checking.conversions import as_list, convert
from rulesdsl.checking.expressions import check, check_entry, check_pieces
from rulesdsl.checking.instances import Use
from rulesdsl.diagnostics import RulesError, Span
from rulesdsl.model.expressions import Expr, Variable, const, local
from rulesdsl.model.steps import Procedure, Step, Steps, together
from rulesdsl.model.types import FLAG, NUMBER, PLAYER, UNKNOWN, list_of
from rulesdsl.reading.nodes import Entry, Map, Node, Scalar
from rulesdsl.syntax.parser import parse_command, parse_loop, parse_statement, parse_turns
from rulesdsl.syntax.tree import Term

# Gives the step that `base` stands for, at a position.
Base = Callable[[Span], Step] | None
_CALL = re.compile(r"\s*(\w+)(?:\(|\s*$)")


def check_body(
    context: Context, entry: Entry | None, given: Sequence[Variable], names: Sequence[str]
) -> Steps:
    """A `do`, whose `base` runs the `do` that it replaced as a procedure, so `stop` leaves only that."""
    if not entry:
        return ()

    def base(span: Span) -> Step:
        copies = tuple(Variable(each.name, each.type, each.changeable) for each in given)
        steps = check_body(context, entry.replaced, copies, names)
        return Step(
            "run", span, tuple(local(each, span) for each in given), data=Procedure("base", copies, steps)
        )

    by_name = {each.name: each for each in given}
    scope = Scope({**_older_names(by_name, given, names), **by_name})
    return check_steps(context, entry.items, scope, base if entry.replaced else None)


def _older_names(
    by_name: dict[str, Variable], given: Sequence[Variable], names: Sequence[str]
) -> dict[str, Variable]:
    """A house rule may rename parameters, while the steps that it keeps still use the old names."""
    return {name: each for name, each in zip(names, given, strict=False) if name not in by_name}


def check_steps(context: Context, nodes: Sequence[Node], scope: Scope, base: Base = None) -> Steps:
    steps: list[Step] = []
    for node in nodes:
        context.count_part(node.span)
        step = _command(context, node, scope, base) if isinstance(node, Scalar) else None
        if isinstance(node, Map):
            step = _control(context, node, scope, base)
        if step:
            steps.append(step)
            if step.op in ("let", "pick"):
                scope = scope.bind(step.data)
    return tuple(steps)


def _command(context: Context, scalar: Scalar, scope: Scope, base: Base) -> Step | None:
    # A file's own procedure hides a command of the same name, so that a new command breaks no old file.
    called = _CALL.match(scalar.text)
    is_own = called and called[1] in context.section("flow")
    parsed = context.parse(parse_statement if is_own else parse_command, scalar)
    if parsed is None:
        return commands.unreadable(context, scalar)
    if not isinstance(parsed, Term):
        template = check_pieces(context, parsed, scope)
        values = tuple(piece for piece in template if isinstance(piece, Expr))
        return Step(
            "say",
            scalar.span,
            values,
            data=tuple(each if isinstance(each, str) else None for each in template),
        )
    target = parsed.parts[0] if parsed.form == "run" else None
    if base and target and target.form in ("name", "call") and target.name.text == "base":
        return base(parsed.span)
    return commands.check_command(context, parsed, scope)


def _control(context: Context, node: Map, scope: Scope, base: Base) -> Step | None:
    def block(key: str, inner: Scope = scope) -> Steps:
        inner = replace(inner, loops=inner.loops + (key == "do"))
        if inner.loops > limits.NESTED_LOOPS:
            message = f"this is past the limit of {limits.NESTED_LOOPS} nested loops"
            raise RulesError.at(node.span, "limit", message, "join some of the loops into one")
        return check_steps(context, node[key].items, inner, base) if key in node else ()

    if "turns" in node:
        return _turns(context, node, scope, block)
    if "if" in node:
        condition = check_entry(context, node["if"], scope, FLAG)
        return Step("if", condition.span, (condition,), (block("then"), block("else")))
    if "while" in node:
        condition = check_entry(context, node["while"], scope, FLAG)
        return Step("while", condition.span, (condition,), (block("do"),))
    if "repeat" in node:
        times = check_entry(context, node["repeat"], scope, NUMBER)
        turns = Expr("range", list_of(NUMBER), times.span, (const(0, NUMBER, times.span), times))
        return Step("for", times.span, (turns,), (block("do"),), Variable("", NUMBER))
    if "for" in node:
        item, source = check_loop(context, node["for"].scalar, scope)
        return Step("for", source.span, (source,), (block("do", scope.bind(item)),), item)
    return None


def _turns(context: Context, node: Map, scope: Scope, block: Callable[[str, Scope], Steps]) -> Step:
    written = node["turns"].scalar
    span, term = written.span, context.parse(parse_turns, written)
    player = Variable(term.name.text if term else (written.text.split() or [""])[0], PLAYER, changeable=True)
    first = Expr("seat_named", PLAYER, span, data=1)
    if term and term.parts:
        first = convert(context, check(context, term.parts[0], scope), PLAYER)
    scope = scope.bind(player)
    goes_on = check_entry(context, node["while"], scope, FLAG) if "while" in node else const(True, FLAG, span)
    pass_on = Step("set_local", span, (Expr("next", PLAYER, span, (local(player, span),)),), data=player)
    return together(
        span,
        Step("let", span, (first,), data=player),
        Step("while", goes_on.span, (goes_on,), ((*block("do", scope), pass_on),)),
    )


def check_loop(context: Context, scalar: Scalar, scope: Scope) -> tuple[Variable, Expr]:
    term = context.parse(parse_loop, scalar)
    if not term:
        return Variable((scalar.text.split() or [""])[0], UNKNOWN), unknown(scalar.span)
    source = as_list(context, check(context, term.parts[0], scope))
    return Variable(term.name.text, source.type.element), source


def run_procedure(
    context: Context, name: str, arguments: tuple[Expr, ...], span: Span, scope: Scope
) -> Step | None:
    entry = context.section("flow")[name]
    context.used.add(("flow", name))
    names = definitions.parameter_names(context, entry)
    if not definitions.takes(context, name, names, arguments, span) or is_circular(
        context, "flow", name, span
    ):
        return None
    use = Use("flow", name, tuple(argument.type for argument in arguments), scope.me is not None)
    instances = context.instances
    if use not in instances.checked:
        given = definitions.parameters_for(use, names, changeable=True)
        older = definitions.parameter_names(context, entry.replaced) if entry.replaced else names
        steps = instances.check(use, span, lambda: check_body(context, entry.map.get("do"), given, older))
        instances.checked[use] = Procedure(name, given, steps)
    return Step("run", span, definitions.with_me(arguments, scope, span), data=instances.checked[use])


def is_circular(context: Context, section: str, name: str, span: Span) -> bool:
    chain = [(use.section, use.name) for use in context.instances.open]
    if (section, name) not in chain:
        return False
    path = " → ".join(f"`{each}`" for _, each in [*chain[chain.index((section, name)) :], (section, name)])
    advice = "to repeat something, use `while`; for a reply to an action, ask for a prompt of its own"
    context.instances.overall.error(span, "circular", f"`{name}` leads back to itself: {path}", advice)
    return True
