"""A card's `choose` and `may`, which become a prompt and an action of their own."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from rulesdsl import builtins
from rulesdsl.checking import actions, expressions
from rulesdsl.checking.context import Context, Scope
from rulesdsl.checking.conversions import one_or_more, truth
from rulesdsl.diagnostics import Span
from rulesdsl.model.closures import Values, changes_outside, copies_of, locals_read, run_apart, substituted
from rulesdsl.model.declarations import Action, Choice, Prompt, Var
from rulesdsl.model.expressions import (
    Declared,
    Expr,
    If,
    Let,
    Logic,
    Loop,
    Template,
    Variable,
    apply,
    const,
    local,
)
from rulesdsl.model.steps import Ask, Bind, Branch, ForEach, Run, Step, Steps, Store, together
from rulesdsl.model.types import CARD, FLAG, PLAYER, list_of
from rulesdsl.reading.nodes import Entry, Map
from rulesdsl.reading.validation import Removal

# The card whose question has just been answered, or `none` if it was declined. No file can name it.
_ANSWERED = "cards.answered"
_DECLINE = "decline"
Body = Callable[[Scope], Steps]


@dataclass
class Answer:
    """What a card lets a player do, while it still reads the locals around it."""

    name: str
    me: Variable
    this: Variable
    choices: tuple[Choice, ...]
    label: Template
    run: Run

    def outer_locals(self) -> list[Variable]:
        parts = [*self.run.args, *self.label, local(self.this, self.run.span)]
        parts += [part for choice in self.choices for part in _parts_of(choice)]
        own = {self.me, *(choice.variable for choice in self.choices)}
        return [
            each
            for each in locals_read(part for part in parts if not isinstance(part, str))
            if each not in own
        ]


def _parts_of(choice: Choice) -> list[Expr]:
    return [part for part in (choice.source, *(choice.count or ()), choice.when, choice.seen_by) if part]


def check_answer(context: Context, name: str, rules: Map, scope: Scope, body: Body) -> Answer:
    """`scope` has `this`, and the `me` who is asked."""
    span, me, this = rules.span, scope.names["me"], scope.names["this"]
    choices: list[Choice] = []
    for choice_name, entry in rules.section("choose"):
        if _is_whole(context, entry):
            inner = replace(scope, missing=partial(_undeclared_mode, choice_name, entry))
            choices.append(actions.check_choice(context, choice_name, entry, inner))
            scope = scope.bind(choices[-1].variable)
    written = rules.get("label") or rules.get("may")
    is_bare = not written or written.scalar.text.lower() in ("true", "yes")
    label = (
        expressions.check_text(context, written, scope) if written and not is_bare else (local(this, span),)
    )
    # Two answers must not read alike.
    told = locals_read(piece for piece in label if not isinstance(piece, str))
    for at, choice in enumerate(each for each in choices if each.variable not in told):
        label += (", " if at else ": ", choice.chosen)
    return Answer(name, me, this, tuple(choices), label, run_apart(name, body(scope), span))


def _undeclared_mode(name: str, choice: Entry, _: str) -> str:
    words = choice.map.text("from")
    is_list_of_words = re.fullmatch(r"\[\w+(?:, *\w+)+\]", words)
    return f"declare these first, under `kinds`, as in `{name}: {words}`" if is_list_of_words else ""


def _is_whole(context: Context, choice: Entry) -> bool:
    """Steps are never merged, so nothing has taken a `null` out of them."""
    rules = choice.value
    if isinstance(rules, Map) and "from" in rules and not any(isinstance(e.value, Removal) for _, e in rules):
        return True
    message = f"the choice `{choice.key.text}` needs a `from`, and no `null`"
    context.misdeclare(choice.key.span, "missing-key", message, "write `from: LIST` under it")
    return False


def add_action(
    context: Context,
    answer: Answer,
    inputs: Sequence[Variable],
    when: Expr,
    this: Expr | None = None,
    first: Steps = (),
    is_noted: bool = True,
) -> Action:
    """`this` is the card, if it is neither among the inputs nor chosen. The `first` steps may read it."""
    span, copies = answer.run.span, copies_of([answer.me, *inputs], answer.run.span)
    values: dict[Variable, Expr] = dict(copies)
    in_steps, opening = dict(values), list[Step]()
    if this:
        values[answer.this] = substituted(this, copies)
        in_steps[answer.this] = card = local(replace(answer.this), span)
        opening.append(Bind(span, (values[answer.this],), card.variable))
    steps: list[Step] = [*first, answer.run]
    if is_noted:
        steps.append(Store(span, (_answered(context, span), local(answer.this, span))))
    name = unused_name(
        answer.name, context.actions, context.section("actions").entries, context.offers, context.prompts
    )
    context.actions[name] = action = Action(
        name,
        span,
        _title(context, answer.name),
        me=copies[answer.me].variable,
        inputs=tuple(copies[each].variable for each in inputs),
        when=substituted(when, values),
        ends=const(False, FLAG, span),
        choices=tuple(_with_values(choice, values) for choice in answer.choices),
        steps=(*opening, *(replace(step, args=_all_with(step.args, in_steps)) for step in steps)),
        label=template_with(answer.label, values),
    )
    return action


def _all_with(exprs: Sequence[Expr], values: Values) -> tuple[Expr, ...]:
    return tuple(substituted(each, values) for each in exprs)


def template_with(template: Template, values: Values) -> Template:
    return tuple(piece if isinstance(piece, str) else substituted(piece, values) for piece in template)


def _with_values(choice: Choice, values: Values) -> Choice:
    when, seen_by = (part and substituted(part, values) for part in (choice.when, choice.seen_by))
    bounds = choice.count and (substituted(choice.count[0], values), substituted(choice.count[1], values))
    return Choice(choice.variable, substituted(choice.source, values), bounds, when, seen_by)


def _title(context: Context, name: str) -> str:
    owners = (group.map.section("named") for _, group in context.section("cards"))
    title = (
        next((each for each in owners if name in each), context.section("cards")).section(name).text("title")
    )
    words = name.replace("_", " ")
    return title or words[:1].upper() + words[1:]


def unused_name(name: str, *taken: Container[str]) -> str:
    tries = (f"{name}_{number}" if number > 1 else name for number in count(1))
    return next(each for each in tries if not any(each in names for names in taken))


def decline(context: Context, span: Span) -> Action:
    """The one action that every `may` offers."""
    name = unused_name(_DECLINE, context.section("actions").entries, context.card_rules.names, context.groups)
    if name not in context.actions:
        always, never = const(True, FLAG, span), const(False, FLAG, span)
        me = Variable("me", PLAYER)
        context.actions[name] = Action(name, span, "Decline", me=me, inputs=(), when=always, ends=never)
        context.actions[name].log = (local(me, span), " declines.")
    return context.actions[name]


def _answered(context: Context, span: Span) -> Expr:
    context.vars.setdefault(_ANSWERED, Var(_ANSWERED, span, per=(), type=CARD, start=const(0, CARD, span)))
    return Declared(CARD, span, (), "var", _ANSWERED)


def outcome(context: Context, span: Span, answered: Callable[[Expr], Steps], declined: Steps) -> Steps:
    """For straight after an `ask` whose answers are noted. `answered` is given the card."""
    noted, card = _answered(context, span), local(Variable("card", CARD), span)
    return (
        Bind(span, (noted,), card.variable),
        Store(span, (noted, const(0, CARD, span))),
        Branch(span, (truth(card),), blocks=(answered(card), declined)),
    )


def ask(
    context: Context,
    name: str,
    rules: Map,
    scope: Scope,
    body: Body,
    answered: Steps = (),
    otherwise: Steps = (),
) -> Step:
    """Asks a card's question, and runs `body` on the answer."""
    span, asked = rules.span, scope.bind(Variable("me", PLAYER))
    who = local(scope.names["me"], span)
    answer = check_answer(context, name, rules, asked, body)
    text = (
        expressions.check_text(context, rules["prompt"], asked) if "prompt" in rules else _plain_text(answer)
    )
    in_text = locals_read(piece for piece in text if not isinstance(piece, str))
    inputs = [each for each in dict.fromkeys([*answer.outer_locals(), *in_text]) if each is not answer.me]
    is_noted = bool(answered or otherwise)
    action = add_action(context, answer, inputs, const(True, FLAG, span), is_noted=is_noted)
    offered = [action, decline(context, span)] if "may" in rules else [action]
    add_prompt(context, action.name, action.title, [answer.me, *inputs], text, offered)
    # To skip a choice of cards would tell the others how few there are to choose from.
    is_plain = not any(choice.item_type == CARD for choice in answer.choices)
    step: Step = Ask(
        span, (who, *(local(each, span) for each in inputs)), action.name, False, False, is_plain
    )
    if not is_plain and "may" not in rules:
        can_answer = substituted(_has_an_answer(answer.choices, span), {answer.me: who})
        step = Branch(span, (can_answer,), blocks=((step,), ()))
    return together(span, step, *outcome(context, span, lambda _: answered, otherwise)) if is_noted else step


def add_prompt(
    context: Context, name: str, title: str, given: Sequence[Variable], text: Template, offered: list[Action]
) -> None:
    """`given` are the player asked, and then the arguments."""
    copies = copies_of(given, span := offered[0].span)
    me, *parameters = (each.variable for each in copies.values())
    context.prompts[name] = Prompt(
        name,
        span,
        title,
        me=me,
        parameters=tuple(parameters),
        text=template_with(text, copies),
        actions=offered,
    )


def _plain_text(answer: Answer) -> Template:
    wanted = " and ".join(f"the {choice.variable.name.replace('_', ' ')}" for choice in answer.choices)
    return local(answer.this, answer.run.span), f": choose {wanted}." if wanted else ": will you use it?"


def _has_an_answer(choices: Sequence[Choice], span: Span) -> Expr:
    if not choices:
        return const(True, FLAG, span)
    choice, item = choices[0], replace(choices[0].variable)
    source, rest = choice.source, _has_an_answer(choices[1:], span)
    rest = substituted(rest, {choice.variable: local(item, span)})
    found: Expr
    if choice.count and item not in rest.reads:
        least, most = choice.count
        fits = (apply(builtins.LE, span, least, each) for each in (most, apply(builtins.COUNT, span, source)))
        found = Logic(FLAG, span, (*fits, rest), is_or=False)
    else:
        if choice.count:
            source = apply(builtins.SELECTIONS, span, source, *choice.count, type=list_of(source.type))
        found = Loop(FLAG, span, (source, rest), "any", item)
    if not choice.when:
        return found
    unmade = Let(FLAG, span, (const(item.type.nothing, item.type, span), rest), item)
    return If(FLAG, span, (choice.when, found, unmade))


def refuse_changes_outside(
    context: Context, steps: Steps, why: Mapping[Variable, str] | None = None
) -> Steps:
    for step in changes_outside(steps):
        advice = (why or {}).get(step.variable, "keep the value in a variable under `vars`")
        context.error(
            step.span, "not-changeable", f"`{step.variable.name}` cannot be changed from here", advice
        )
    return steps


def check_step(
    context: Context, node: Map, scope: Scope, block: Callable[[str, Scope], Steps]
) -> Step | None:
    """`choose` or `may` among a card's steps."""
    use = context.instances.open[-1] if context.instances.open else None
    if not use or not use.section.startswith("cards ") or "this" not in scope.names:
        key = next(entry.key for name, entry in node if name in ("choose", "may"))
        advice = "elsewhere, give an action the choices, and `ask` for a prompt at which it is `offered`"
        context.error(key.span, "steps", f"`{key.text}` can be a step only in a card's own steps", advice)
        return None
    who = expressions.check_entry(context, node["who"], scope) if "who" in node else None
    scope = scope.bind(Variable("me", PLAYER)) if who else scope
    step = ask(
        context,
        use.name,
        node,
        scope,
        lambda inner: refuse_changes_outside(context, block("do", inner)),
        otherwise=block("else", scope),
    )
    if not who:
        return step
    return ForEach(node.span, (one_or_more(context, who, PLAYER),), scope.names["me"], blocks=((step,),))
