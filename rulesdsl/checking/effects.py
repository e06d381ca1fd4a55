"""`resolve`: one procedure, which finds a card's own steps by its design."""

from __future__ import annotations

from functools import partial

from rulesdsl.checking import expressions, questions, steps
from rulesdsl.checking.card_rules import Effect, acting, is_question
from rulesdsl.checking.context import Context, Scope
from rulesdsl.checking.conversions import as_cards, typed
from rulesdsl.checking.instances import Use
from rulesdsl.diagnostics import Source, Span
from rulesdsl.model.closures import run_apart
from rulesdsl.model.expressions import Expr, Variable, local
from rulesdsl.model.steps import ForEach, Procedure, Run, Step, Steps
from rulesdsl.model.types import CARD, PLAYER
from rulesdsl.syntax.tree import Term

RESOLVING = ("cards", "resolve")
_USE = Use(*RESOLVING, (), has_me=True)


def check_resolve(context: Context, term: Term, scope: Scope) -> Step | None:
    span, cards = term.span, expressions.check(context, term.parts[0], scope)
    player: Expr
    if len(term.parts) > 1:
        player = expressions.check_as(context, term.parts[1], scope, PLAYER)
    elif scope.me:
        player = local(scope.me, span)
    else:
        advice = f"write `resolve {typed(cards)} for {scope.a_name_for(PLAYER)}`"
        player = context.error(
            span, "no-player", "nobody is being asked here, so say whose card it is", advice
        )
    if not context.card_rules.effects:
        advice = "give a card or a group a `do`, under `cards`"
        context.instances.overall.warn(span, "ignored", "no card has any steps to resolve", advice)
    context.used.add(RESOLVING)
    procedure = _resolver(context, span)
    if cards.type == CARD:
        return Run(span, (cards, player), procedure)
    card = Variable("card", CARD)
    each = Run(span, (local(card, span), player), procedure)
    return ForEach(span, (as_cards(context, cards),), card, blocks=((each,),))


def _resolver(context: Context, span: Span) -> Procedure:
    checked = context.instances.checked
    if _USE not in checked:
        # A card's steps may resolve another, so it exists before they are checked.
        procedure = checked[_USE] = Procedure("resolve", _this_and_me(), ())
        given = tuple(local(each, span) for each in procedure.parameters)
        cases = [
            (effect.designs, (Run(effect.rules.span, given, _procedure(context, effect)),))
            for effect in context.card_rules.effects
        ]
        procedure.steps = (acting(given[0], span), *context.card_rules.dispatch(given[0], cases))
    return checked[_USE]  # type: ignore[no-any-return]


def _this_and_me() -> tuple[Variable, Variable]:
    return Variable("this", CARD), Variable("me", PLAYER)


def _procedure(context: Context, effect: Effect) -> Procedure:
    given, use = _this_and_me(), Use(f"cards {effect.designs[0]}", effect.name, (), has_me=True)
    work = partial(_steps, context, effect, Scope().bind(*given))
    return Procedure(effect.name, given, context.instances.check(use, effect.rules.span, work))


def _steps(context: Context, effect: Effect, scope: Scope) -> Steps:
    def of_group(inner: Scope) -> Steps:
        shared = steps.check_body(context, effect.first, list(inner.names.values()), ())
        return (run_apart("base", shared, effect.rules.span),) if shared else ()

    def body(inner: Scope) -> Steps:
        own = steps.check_body(context, effect.rules.get("do"), list(inner.names.values()), ())
        return (*of_group(inner), *own) if effect.asks_first else own

    before = () if effect.asks_first else of_group(scope)
    if is_question(effect.rules):
        return (*before, questions.ask(context, effect.name, effect.rules, scope, body))
    return (*before, *body(scope))


def check_unresolved(context: Context) -> None:
    _resolver(context, context.root.span)


def warn_if_unresolved(context: Context, used: set[tuple[str, str]], own: set[Source]) -> None:
    written = (entry.key for effect in context.card_rules.effects for _, entry in effect.rules)
    key = next((each for each in written if each.span.source in own), None)
    if key and RESOLVING not in used:
        advice = "add the step `resolve CARD` where a card is played"
        context.instances.overall.warn(
            key.span, "unused", "nothing resolves a card, so this never runs", advice
        )
