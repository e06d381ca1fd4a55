"""Types for steps: control, procedures and `base`."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from rulesdsl import builtins, limits
from rulesdsl.checking import commands, definitions, questions, triggers, unknown_names
from rulesdsl.checking.context import Context, Missing, Scope, unknown
from rulesdsl.checking.conversions import as_list, convert
from rulesdsl.checking.expressions import check, check_entry, check_pieces
from rulesdsl.checking.instances import Use
from rulesdsl.diagnostics import RulesError, Span, closest
from rulesdsl.model.expressions import Declared, Expr, Variable, apply, const, local
from rulesdsl.model.steps import (
    Bind,
    Branch,
    End,
    ForEach,
    Pick,
    Procedure,
    Run,
    Say,
    Step,
    Steps,
    Stop,
    While,
    reached,
    together,
)
from rulesdsl.model.steps import walk as walk_steps
from rulesdsl.model.types import FLAG, NUMBER, PLAYER, UNKNOWN
from rulesdsl.reading.commands import COMMAND_FORMS
from rulesdsl.reading.nodes import Entry, Map, Node, Scalar
from rulesdsl.reading.yaml_errors import quoted
from rulesdsl.syntax.parser import parse_command, parse_loop, parse_statement, parse_turns
from rulesdsl.syntax.tree import Term

# Gives the step that `base` stands for, at a position.
Base = Callable[[Span], Step] | None
_WITHOUT_BRACKETS = re.compile(r"(\w+) +(?!(?:if|else|in|where|and|or|not)\b)(\w[\w.]*(?:, *[\w.]+)*)")
_WORDS = re.compile(r"[^=()]+")
_CALL = re.compile(r"\s*(\w+)(?:\(|\s*$)")


def check_body(
    context: Context,
    entry: Entry | None,
    given: Sequence[Variable],
    names: Sequence[str],
    missing: Missing = None,
) -> Steps:
    """A `do`, whose `base` runs the `do` that it replaced as a procedure, so `stop` leaves only that."""
    if not entry:
        return ()

    def base(span: Span) -> Step:
        copies = tuple(Variable(each.name, each.type, each.changeable) for each in given)
        steps = check_body(context, entry.replaced, copies, names, missing)
        return Run(span, tuple(local(each, span) for each in given), Procedure("base", copies, steps))

    by_name = {each.name: each for each in given}
    scope = Scope({**_older_names(by_name, given, names), **by_name}, missing=missing)
    return check_steps(context, entry.items, scope, base if entry.replaced else None)


def _older_names(
    by_name: dict[str, Variable], given: Sequence[Variable], names: Sequence[str]
) -> dict[str, Variable]:
    """A house rule may rename parameters, while the steps that it keeps still use the old names."""
    return {name: each for name, each in zip(names, given, strict=False) if name not in by_name}


def check_steps(context: Context, nodes: Sequence[Node], scope: Scope, base: Base = None) -> Steps:
    steps: list[Step] = []
    nodes = _with_else_ifs_nested(context, nodes)
    for before, node in zip([None, *nodes], nodes, strict=False):
        context.count_part(node.span)
        if _is_rest_of_say(context, before, node):
            continue
        step = _command(context, node, scope, base) if isinstance(node, Scalar) else None
        if isinstance(node, Map):
            step = _control(context, node, scope, base)
        if step:
            steps.append(step)
            if isinstance(step, Pick) or (isinstance(step, Bind) and step.is_new):
                scope = scope.bind(step.variable)
    return tuple(steps)


def _with_else_ifs_nested(context: Context, nodes: Sequence[Node]) -> list[Node]:
    """Each `else if` becomes an `if` under the `else` of the step above it."""
    nested: list[Node] = []
    last, branches = None, 0
    for node in nodes:
        if not isinstance(node, Map) or ("if" not in node and "else if" not in node):
            nested.append(node)
            last = None
            continue
        step = Map({name.removeprefix("else "): entry for name, entry in node}, node.span)
        key, branches = step["if"].key, 1 if "if" in node else branches + 1
        if branches > limits.BRANCHES:
            message = f"this `if` is past the limit of {limits.BRANCHES} conditions"
            raise RulesError.at(key.span, "limit", message, "move some of them to a procedure")
        if "if" in node:
            nested.append(step)
        elif last and "else" not in last:
            last.entries["else"] = Entry(key, step)
        else:
            advice = "put it before the `else`" if last else "put it straight after one, or write `if`"
            context.error(key.span, "steps", "this `else if` belongs to no `if`", advice)
        last = step
    return nested


def _is_rest_of_say(context: Context, say: Node | None, rest: Node) -> bool:
    """Reports `[say Hello, world]`."""
    if not (isinstance(say, Scalar) and isinstance(rest, Scalar) and say.text.startswith("say ")):
        return False
    both = Span(say.span.source, say.span.start, rest.span.end)
    first = re.split(r"[ .\[]", rest.text, maxsplit=1)[0]
    procedures = context.section("flow").entries
    if both.text != f"{say.text}, {rest.text}" or not _WORDS.fullmatch(rest.text):
        return False
    if first in (*COMMAND_FORMS, *procedures, "base") or closest(first, [*COMMAND_FORMS, *procedures]):
        return False
    context.error(
        both, "needs-quotes", "between brackets, the comma ends this `say`", f"write {quoted(both.text)}"
    )
    return True


def _command(context: Context, scalar: Scalar, scope: Scope, base: Base) -> Step | None:
    # A file's own procedure hides a command of the same name, so that a new command breaks no old file.
    called = _CALL.match(scalar.text)
    is_own = called and called[1] in context.section("flow")
    bare = _WITHOUT_BRACKETS.fullmatch(scalar.text)
    if bare and bare[1] in context.section("flow") and bare[1] not in COMMAND_FORMS:
        message = f"the arguments of `{bare[1]}` need brackets"
        context.error(scalar.span, "syntax", message, f"write `{bare[1]}({bare[2]})`")
        return None
    parsed = context.parse(parse_statement if is_own else parse_command, scalar)
    if parsed is None:
        return commands.unreadable(context, scalar)
    if not isinstance(parsed, Term):
        template = check_pieces(context, parsed, scope)
        values = tuple(piece for piece in template if not isinstance(piece, str))
        return Say(scalar.span, values, tuple(each if isinstance(each, str) else None for each in template))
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

    if "choose" in node or "may" in node:
        return questions.check_step(context, node, scope, block)
    if "turns" in node:
        return _turns(context, node, scope, block)
    if "if" in node:
        condition = check_entry(context, node["if"], scope, FLAG)
        return Branch(condition.span, (condition,), blocks=(block("then"), block("else")))
    if "while" in node:
        condition = check_entry(context, node["while"], scope, FLAG)
        return While(condition.span, (condition,), blocks=(block("do"),))
    if "repeat" in node:
        times = check_entry(context, node["repeat"], scope, NUMBER)
        turns = apply(builtins.RANGE, times.span, const(0, NUMBER, times.span), times)
        return ForEach(times.span, (turns,), Variable("", NUMBER), blocks=(block("do"),))
    if "for" in node:
        item, source = check_loop(context, node["for"].scalar, scope)
        return ForEach(source.span, (source,), item, blocks=(block("do", scope.bind(item)),))
    return None


def _turns(context: Context, node: Map, scope: Scope, block: Callable[[str, Scope], Steps]) -> Step:
    written = node["turns"].scalar
    span, term = written.span, context.parse(parse_turns, written)
    player = Variable(term.name.text if term else (written.text.split() or [""])[0], PLAYER, changeable=True)
    first: Expr = Declared(PLAYER, span, (), "seat", "p1")
    if term and term.parts:
        first = convert(context, check(context, term.parts[0], scope), PLAYER)
    scope = scope.bind(player)
    goes_on = check_entry(context, node["while"], scope, FLAG) if "while" in node else const(True, FLAG, span)
    pass_on = Bind(span, (apply(builtins.NEXT, span, local(player, span)),), player, is_new=False)
    return together(
        span,
        Bind(span, (first,), player),
        While(goes_on.span, (goes_on,), blocks=((*block("do", scope), pass_on),)),
    )


def check_loop(context: Context, scalar: Scalar, scope: Scope) -> tuple[Variable, Expr]:
    term = context.parse(parse_loop, scalar)
    if not term:
        return Variable((scalar.text.split() or [""])[0], UNKNOWN), unknown(scalar.span)
    source = as_list(context, check(context, term.parts[0], scope))
    return Variable(term.name.text, source.type.element), source


def run_procedure(
    context: Context, name: str, arguments: tuple[Expr, ...], span: Span, scope: Scope
) -> Run | None:
    entry = context.section("flow")[name]
    context.used.add(("flow", name))
    names = definitions.parameter_names(context, entry)
    if not definitions.takes(context, name, names, arguments, span):
        return None
    me = triggers.me_for(context, name, arguments, scope, span)
    use = Use("flow", name, tuple(argument.type for argument in arguments), me is not None)
    instances = context.instances
    if use not in instances.checked:
        given = definitions.parameters_for(use, names, changeable=True)
        older = definitions.parameter_names(context, entry.replaced) if entry.replaced else names
        # Its own steps may lead back to it, so it exists before they are checked.
        procedure = instances.checked[use] = Procedure(name, given, ())
        missing = unknown_names.not_passed(entry.key, span, scope)
        procedure.steps = instances.check(
            use, span, lambda: check_body(context, entry.map.get("do"), given, older, missing)
        )
        _refuse_if_endless(context, procedure)
    whole = triggers.around_procedure(context, use, instances.checked[use])
    return Run(span, (*arguments, me) if me else arguments, whole)


def _refuse_if_endless(context: Context, procedure: Procedure) -> None:
    """Only if it is sure to run itself again, with nothing on the way that could end the game or stop."""
    again = next(
        (step for step in procedure.steps if isinstance(step, Run) and step.procedure is procedure), None
    )
    if not again or any(isinstance(step, Stop) for step in walk_steps(procedure.steps)):
        return
    on_the_way = list(
        reached(procedure.steps, lambda name: [each.steps for each in context.prompts[name].actions])
    )
    # A rule that is still being checked may yet turn out to end the game.
    is_unsure = any(use.name != "main" for use in context.instances.open)
    if not is_unsure and not any(isinstance(step, End) for step in on_the_way):
        message = f"`{procedure.name}` always leads back to itself, and nothing in it ends the game"
        advice = "put this under an `if`; in a house rule, the old steps are `base`"
        context.instances.overall.error(again.span, "circular", message, advice)
