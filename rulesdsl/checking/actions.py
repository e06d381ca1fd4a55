"""Types for actions, and the prompts that offer them."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial

from rulesdsl import builtins, limits
from rulesdsl.checking import definitions, steps, triggers, unknown_names
from rulesdsl.checking.context import Context, Missing, Scope, unknown
from rulesdsl.checking.conversions import as_list, convert, mismatch, one_or_more
from rulesdsl.checking.expressions import (
    check_entry,
    check_optional,
    check_scalar,
    check_template,
    check_text,
)
from rulesdsl.checking.instances import Use
from rulesdsl.checking.names import is_taken
from rulesdsl.diagnostics import Span, suggest
from rulesdsl.model.declarations import Action, Choice, Objection, Prompt
from rulesdsl.model.expressions import Expr, Variable, apply, const, loop
from rulesdsl.model.questions import Candidate
from rulesdsl.model.types import CARDS, FLAG, NUMBER, PLAYER, PLAYERS, UNKNOWN, Type, common
from rulesdsl.reading.nodes import Entry, Map, Scalar
from rulesdsl.syntax.parser import is_expression, parse_signature
from rulesdsl.syntax.tree import Word

_CHOOSABLE = ("place", "card", "player", "member", "number", "flag", "direction", "unknown")
_AUDIENCES = dict.fromkeys(["all", "all players", "anyone", "public", "true", "yes"], "everyone")
_AUDIENCES |= dict.fromkeys(["none", "no one", "no-one", "noone", "hidden", "false", "no"], "nobody")


def offers_of(context: Context, offered: Entry | None) -> list[tuple[Word, tuple[Word, ...]]]:
    """The prompts in an `offered`, each with the names that it gives the prompt's arguments."""
    offers: list[tuple[Word, tuple[Word, ...]]] = []
    replaced = offered and offered.replaced
    for item in offered.items if offered else []:
        signature = context.parse(parse_signature, item) if isinstance(item, Scalar) else None
        if offered and offered.replaced and signature and signature[0].text == "base":
            offers += offers_of(context, replaced)
            replaced = None
        elif signature:
            offers.append(signature)
    return offers


def index_offers(context: Context) -> None:
    for name, entry in context.section("actions"):
        for prompt in dict.fromkeys(word.text for word, _ in offers_of(context, entry.map.get("offered"))):
            context.offers.setdefault(prompt, []).append(name)


def check_prompt(context: Context, word: Word, arguments: tuple[Expr, ...], span: Span) -> Prompt | None:
    """The first `ask` for a prompt settles the types of its arguments, and its actions are checked then."""
    name = word.text
    if name not in context.offers:
        advice = suggest(name, context.offers, f"give an action `offered: {name}`, or ask for one of")
        advice = advice or f"give an action `offered: {name}`"
        if name in context.section("actions"):
            offers = offers_of(context, context.section("actions")[name].map.get("offered"))
            advice = f"`{name}` is an action, and `ask` takes a prompt at which it is `offered`"
            advice += f", so write `{offers[0][0].text}`" if offers else ""
        context.error(word.span, "unknown-name", f"no action is offered at `{name}`", advice)
        return None
    if prompt := context.prompts.get(name):
        if definitions.takes(context, name, [each.name for each in prompt.parameters], arguments, span):
            for argument, parameter in zip(arguments, prompt.parameters, strict=True):
                convert(context, argument, parameter.type)
        return prompt
    entry = context.section("prompts").get(name)
    named = definitions.parameter_names(context, entry) if entry else []
    otherwise = f", or change the names at {entry.key.span}" if entry else ""
    if named and not definitions.takes(context, name, named, arguments, span, otherwise):
        arguments = tuple(unknown(span) for _ in named)
    named = named or [f"argument{number + 1}" for number in range(len(arguments))]
    parameters = tuple(Variable(each, argument.type) for each, argument in zip(named, arguments, strict=True))
    prompt = context.prompts[name] = Prompt(name, span, me=Variable("me", PLAYER), parameters=parameters)
    if entry:
        scope = Scope(missing=unknown_names.unnamed_argument(entry.key, arguments))
        prompt.text = check_text(context, entry, scope.bind(prompt.me, *parameters), parameters)
    for action in context.offers[name]:
        prompt.actions.append(check_action(context, action, prompt, arguments))
    return prompt


def check_action(
    context: Context, name: str, prompt: Prompt | None, asked_with: tuple[Expr, ...] = ()
) -> Action:
    entry = context.section("actions")[name]
    offers = offers_of(context, entry.map.get("offered"))
    names = next(([word.text for word in words] for _, words in offers if words), [])
    types = [each.type for each in prompt.parameters] if prompt else [UNKNOWN] * len(names)
    here = next((word for word, _ in offers if prompt and word.text == prompt.name), None)
    if names and here and len(types) != len(names):
        passed = f"{len(types)} argument{'s' * (len(types) != 1)}"
        message = f"`{here.text}` is asked for with {passed}, but `{name}` names {len(names)}"
        advice = f"give one name for each value that the `ask` at {prompt and prompt.span} passes"
        advice += ". The player who is asked is `me`, and needs none"
        context.instances.overall.error(here.span, "wrong-arguments", message, advice)
        types = [UNKNOWN] * len(names)
    if name not in context.actions:
        inputs = tuple(Variable(each, type) for each, type in zip(names, types, strict=False))
        # Its own steps may lead back to it, so it exists before they are checked.
        context.actions[name] = _blank(entry, inputs)
        use = Use("actions", name, (), has_me=True)
        heading = Scalar(here.text, here.span) if here and not names else None
        missing = unknown_names.unnamed_argument(heading, asked_with) if heading else None
        fill = partial(_fill, context, context.actions[name], entry.map, missing)
        context.instances.check(use, entry.key.span, fill)
    action = context.actions[name]
    for variable, type in zip(action.inputs, types, strict=False):
        if here and not common(variable.type, type):
            message = f"`{variable.name}` is {type} at this prompt, but {variable.type} at another"
            context.instances.overall.error(
                here.span, "wrong-type", message, "write a separate action for each"
            )
    return action


def _blank(entry: Entry, inputs: tuple[Variable, ...]) -> Action:
    span = entry.key.span
    return Action(
        entry.key.text,
        span,
        entry.map.text("title"),
        entry.map.text("about"),
        me=Variable("me", PLAYER),
        inputs=inputs,
        when=const(True, FLAG, span),
        ends=const(False, FLAG, span),
    )


def _fill(context: Context, action: Action, rules: Map, missing: Missing) -> None:
    scope = asked = Scope(missing=missing).bind(action.me, *action.inputs)
    action.when = check_optional(context, rules.get("when"), scope, FLAG) or action.when
    for name, choose in rules.section("choose"):
        action.choices += (check_choice(context, name, choose, scope),)
        scope = scope.bind(action.choices[-1].variable)
    whole = replace(scope, move=Candidate(action, action.variables))
    action.unless = tuple(
        Objection(check_template(context, reason.key, whole), check_entry(context, reason, whole, FLAG))
        for _, reason in rules.section("unless")
        if not _is_back_to_front(context, reason)
    )
    action.steps = steps.check_body(context, rules.get("do"), list(scope.names.values()), (), missing)
    action.steps = triggers.around_action(context, action)
    action.ends = check_optional(context, rules.get("ends"), scope, FLAG) or action.ends
    action.label = check_text(context, rules["label"], whole) if "label" in rules else None
    action.log = check_text(context, rules["log"], whole) if "log" in rules else None
    action.seen_by = check_audience(context, rules.get("seen_by"), asked)


def _is_back_to_front(context: Context, reason: Entry) -> bool:
    condition, words = reason.key, reason.scalar
    if not re.fullmatch(r"\w+(?: [\w{}.',]+)+[.!]?", words.text) or not re.search(
        r"[=<>(]|\w\.\w", condition.text
    ):
        return False
    if is_expression(words) or not is_expression(condition):
        return False
    both = Span(condition.span.source, condition.span.start, words.span.end)
    advice = f"write `{words.text}: {condition.text}`"
    if both.text != f"{condition.text}: {words.text}":
        advice = "swap the two"
    context.error(both, "syntax", "under `unless`, the reason comes first and then the condition", advice)
    return True


def check_choice(context: Context, name: str, entry: Entry, scope: Scope) -> Choice:
    rules = entry.map
    source = as_list(context, check_entry(context, rules["from"], scope))
    groups = source if source.type.element.is_list else None
    source = require_choosable(context, _items_of(groups) if groups else source)
    count = _count(context, rules, source, scope)
    if groups:
        if count:
            advice = "take it away. To choose a second group, add another entry under `choose`"
            key = next(rules[key].key for key in ("count", "min", "max") if key in rules)
            context.error(key.span, "wrong-type", "a choice among groups picks one whole group", advice)
        count = const(0, NUMBER, source.span), const(limits.LIST_ITEMS, NUMBER, source.span)
    type: Type = source.type if count else source.type.element
    when = check_optional(context, rules.get("when"), scope, FLAG)
    seen_by = check_audience(context, rules.get("seen_by"), scope)
    return Choice(Variable(name, type), source, count, when, seen_by, groups)


def _items_of(groups: Expr) -> Expr:
    items = loop("flat_map", groups.type.element, groups, lambda group: group)
    return apply(builtins.UNIQUE, groups.span, items, type=items.type) if items.type == CARDS else items


def _count(context: Context, rules: Map, source: Expr, scope: Scope) -> tuple[Expr, Expr] | None:
    exact, least, most = (
        check_optional(context, rules.get(key), scope, NUMBER) for key in ("count", "min", "max")
    )
    if least or most:
        return least or exact or const(1, NUMBER, source.span), most or apply(
            builtins.COUNT, source.span, source
        )
    return (exact, exact) if exact else None


def require_choosable(context: Context, source: Expr) -> Expr:
    if source.type.element.base in _CHOOSABLE:
        return source
    return mismatch(
        context, source, "a list of places, cards, players, members, numbers, flags or directions"
    )


def check_audience(context: Context, entry: Entry | None, scope: Scope) -> Expr | None:
    """A list of players, or None for everyone."""
    word = entry.scalar.text.strip() if entry else "everyone"
    if not entry or word == "everyone":
        return None
    if word == "nobody":
        return const((), PLAYERS, entry.scalar.span)
    if word.lower() in _AUDIENCES and not is_taken(context, word, scope):
        advice = f"write `{_AUDIENCES[word.lower()]}`"
        return context.error(entry.scalar.span, "bad-value", f"`seen_by` cannot be `{word}`", advice)
    if word.isidentifier() and "did you mean" in (advice := suggest(word, ["everyone", "nobody"])):
        return context.error(entry.scalar.span, "unknown-name", f"nothing is named `{word}`", advice)
    old, span = entry.replaced, entry.scalar.span
    if old and old.scalar.text in ("everyone", "nobody") and not is_taken(context, old.scalar.text, scope):
        audience = check_audience(context, old, scope) or apply(builtins.PLAYERS_IN_ORDER, span)
        with_base = replace(scope, base=lambda _: audience)
        return one_or_more(context, check_scalar(context, entry.scalar, with_base), PLAYER)
    return one_or_more(context, check_entry(context, entry, scope), PLAYER)
