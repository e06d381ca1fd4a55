"""Types for `afterwards` and `can`, the questions about moves that have not been made.

Each becomes a call of a function of its own. The actions that it asks about may still be being checked, so
`answers.py` writes that function when all of them are done.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from rulesdsl import builtins
from rulesdsl.checking import answers, definitions, expressions
from rulesdsl.checking.context import Context, Scope, unknown
from rulesdsl.checking.conversions import convert
from rulesdsl.diagnostics import suggest
from rulesdsl.model.declarations import Action, Prompt
from rulesdsl.model.expressions import Call, Expr, Function, Variable, apply, const, local
from rulesdsl.model.questions import Afterwards, Can, Candidate
from rulesdsl.model.types import FLAG, PLAYER, Type
from rulesdsl.syntax.tree import Term


def afterwards(context: Context, term: Term, scope: Scope, hint: Type) -> Expr:
    if not definitions.takes(context, "afterwards", ["question"], term.parts, term.span):
        return unknown(term.span)
    question, move = expressions.check(context, term.parts[0], replace(scope, move=None), hint), scope.move
    if not move:
        advice = (
            "it belongs in an action's `unless`, `label` or `log`, where all the choices are made, or after "
            "`can(PLAYER, ACTION where`. A definition can go inside it, but not around it"
        )
        return context.error(term.name.span, "no-move", "there is no move here to look beyond", advice)
    parameters = tuple(dict.fromkeys([*move.variables, *_by_name(question.reads)]))
    function = Function("afterwards", parameters, question)
    _ask(context, function, Afterwards(parameters, move, question))
    return Call(question.type, term.span, tuple(local(each, term.span) for each in parameters), function)


def can(context: Context, term: Term, scope: Scope, hint: Type) -> Expr:
    span = term.span
    if not definitions.takes(context, "can", ["player", "action"], term.parts, span):
        return unknown(span)
    who, what = expressions.check_as(context, term.parts[0], scope, PLAYER), term.parts[1]
    what, condition = what.parts if what.form == "where" else (what, None)
    if what.form not in ("name", "call"):
        advice = "write its name, as in `can(me, turn)`. A condition goes after `where`"
        return context.error(what.span, "wrong-type", "this must be a prompt or an action", advice)
    arguments = tuple(expressions.check(context, part, scope) for part in what.parts)
    if (asked := _actions_named(context, what, arguments)) is None:
        return unknown(span)
    mover, *given = (Variable("", each.type) for each in (who, *arguments))
    conditions: dict[Candidate, Expr] = {}
    for action in asked:
        if condition and len(action.choices) < len(
            context.section("actions")[action.name].map.section("choose").entries
        ):
            message = f"the choices of `{action.name}` depend on this, so it cannot ask about them"
            return context.error(
                condition.span, "circular", message, "ask under the action's `unless` instead"
            )
        chosen = tuple(replace(choice.variable) for choice in action.choices) if condition else ()
        move = Candidate(action, (mover, *given[: len(action.inputs)], *chosen))
        inner = replace(scope.bind(*chosen), move=move)
        conditions[move] = (
            expressions.check_as(context, condition, inner, FLAG) if condition else const(True, FLAG, span)
        )
    outer = _by_name({each for move, test in conditions.items() for each in test.reads - {*move.variables}})
    # Until it is written, its body says only that it depends on play.
    function = Function("can", (mover, *given, *outer), apply(builtins.ASKED, span, type=FLAG))
    _ask(context, function, Can(function.parameters, conditions))
    return Call(FLAG, span, (who, *arguments, *(local(each, span) for each in outer)), function)


def _ask(context: Context, function: Function, question: Afterwards | Can) -> None:
    context.questions[function] = question
    if context.is_complete:
        answers.write_answer(context, function)


def _by_name(variables: Iterable[Variable]) -> list[Variable]:
    """So that the same rules give the same code in every run."""
    return sorted(variables, key=lambda each: each.name)


def _actions_named(context: Context, what: Term, arguments: tuple[Expr, ...]) -> list[Action] | None:
    from rulesdsl.checking import actions  # Not above, since it needs all of `expressions` first.

    name, span, declared = what.name.text, what.span, context.section("actions")
    if name in context.offers:
        prompt = actions.check_prompt(context, what.name, arguments, span)
        if not prompt or len(prompt.parameters) != len(arguments):
            return None
        return [actions.check_action(context, each, prompt, arguments) for each in context.offers[name]]
    if name not in declared:
        advice = suggest(name, [*context.offers, *declared.entries], "choose from")
        context.error(what.name.span, "unknown-name", f"there is no prompt or action named `{name}`", advice)
        return None
    offers = actions.offers_of(context, declared[name].map.get("offered"))
    inputs = next(([word.text for word in words] for _, words in offers if words), [])
    if not definitions.takes(context, name, inputs, arguments, span):
        return None
    parameters = tuple(Variable(each, value.type) for each, value in zip(inputs, arguments, strict=True))
    action = actions.check_action(
        context, name, Prompt("", span, me=Variable("me", PLAYER), parameters=parameters)
    )
    for argument, variable in zip(arguments, action.inputs, strict=False):
        convert(context, argument, variable.type)
    return [action]
