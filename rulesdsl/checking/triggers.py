"""`whenever`: wraps an action or a procedure in steps that let cards act before, instead of and after it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from rulesdsl import builtins
from rulesdsl.checking import definitions, expressions, lasting, questions, reactions, steps
from rulesdsl.checking.card_rules import Ability, acting, design_of, is_question
from rulesdsl.checking.context import Context, Scope
from rulesdsl.checking.conversions import one_or_more
from rulesdsl.checking.instances import Use
from rulesdsl.checking.lasting import Holding, all_of, any_of
from rulesdsl.diagnostics import Span, suggest
from rulesdsl.model.closures import as_procedure, run_apart
from rulesdsl.model.declarations import Action
from rulesdsl.model.expressions import Expr, Logic, Variable, apply, const, local, loop
from rulesdsl.model.steps import Branch, ForEach, Procedure, Run, Step, Steps, Stop
from rulesdsl.model.types import CARD, CARDS, FLAG, PLAYER
from rulesdsl.reading.nodes import Entry

TIMES = ("before", "instead", "after")


def check_names(context: Context) -> None:
    known = [*context.section("actions").entries, *context.section("flow").entries]
    for name, abilities in context.card_rules.triggers.items():
        for key, rules in ((each.entry.key, each.entry.map) for each in abilities):
            if name not in known:
                listed = "make that a procedure under `flow`, or wait for one of"
                advice = suggest(name, [each for each in known if each != "main"], listed)
                context.error(key.span, "unknown-name", f"there is no action or procedure `{name}`", advice)
            elif name == "main" and name not in context.section("actions"):
                advice = "move that part of it to a procedure of its own, and name that"
                context.error(
                    key.span, "bad-trigger", "a card cannot wait for `main`, the whole game", advice
                )
            elif not any(time in rules for time in TIMES):
                advice = "give it steps under `before`, `instead` or `after`"
                context.error(key.span, "missing-key", "this does not say what the card does", advice)


def _waiting_for(context: Context, name: str, is_action: bool) -> list[Ability]:
    """If an action and a procedure share the name, brackets mean the procedure."""
    is_shared = name in context.section("actions") and name in context.section("flow")
    abilities = context.card_rules.triggers.get(name, [])
    return [each for each in abilities if not is_shared or is_action != ("(" in each.entry.key.text)]


def me_for(context: Context, name: str, arguments: Sequence[Expr], scope: Scope, span: Span) -> Expr | None:
    """Who runs a procedure. Where nobody is being asked, cards still need to know whose doing it is."""
    if scope.me or not context.card_rules.triggers or name == "main":
        return local(scope.me, span) if scope.me else None
    is_event = bool(_waiting_for(context, name, is_action=False))
    return lasting.actor_among(arguments) or (const(0, PLAYER, span) if is_event else None)


def around_procedure(context: Context, use: Use, procedure: Procedure) -> Procedure:
    abilities = _waiting_for(context, use.name, is_action=False)
    if not abilities or use.name == "main":
        return procedure
    return _wrapped(context, replace(use, section=f"whenever {use.types}"), procedure, abilities, 0)


def around_action(context: Context, action: Action) -> Steps:
    abilities, span = _waiting_for(context, action.name, is_action=True), action.span
    if not abilities:
        return action.steps
    given = [*(choice.variable for choice in action.choices), *action.inputs, action.me]
    procedure = as_procedure(action.name, given, action.steps, span)
    use = Use("whenever", action.name, (), has_me=True)
    wrapped = _wrapped(context, use, procedure, abilities, len(action.inputs))
    return (Run(span, tuple(local(each, span) for each in given), wrapped),)


def _wrapped(
    context: Context, use: Use, plain: Procedure, abilities: list[Ability], inputs: int
) -> Procedure:
    checked = context.instances.checked
    if use not in checked:
        # A card's steps may lead back to it, so it exists before they are checked.
        whole = checked[use] = Procedure(use.name, _parameters_like(plain), ())
        work = partial(_steps_around, context, whole, plain, abilities, inputs)
        whole.steps = context.instances.check(replace(use, types=()), abilities[0].entry.key.span, work)
    return checked[use]  # type: ignore[no-any-return]


def _parameters_like(plain: Procedure) -> tuple[Variable, ...]:
    *arguments, _ = plain.parameters
    return (
        *(Variable(each.name, each.type, changeable=True) for each in arguments),
        Variable("actor", PLAYER),
    )


def _steps_around(
    context: Context, whole: Procedure, plain: Procedure, abilities: list[Ability], inputs: int
) -> Steps:
    span = abilities[0].entry.key.span

    def phase(time: str, event: Event) -> Steps:
        return _Phase(context, event, time, [each for each in abilities if time in each.entry.map]).steps()

    def happen(event: Event) -> Steps:
        return (Run(span, event.values, plain), *phase("after", event))

    event = Event(whole.name, span, whole.parameters, inputs)
    before = phase("before", event)
    if not any("instead" in each.entry.map for each in abilities):
        return (*before, *happen(event))
    # `base` in an `instead` runs this again, with that card among those that have had their turn.
    rest = Procedure(whole.name, (*_parameters_like(plain), used := Variable("used", CARDS)), ())
    inner = replace(event, given=rest.parameters[:-1])
    rest.steps = (*phase("instead", replace(inner, used=used, rest=rest)), *happen(inner))
    return (*before, Run(span, (*event.values, const((), CARDS, span)), rest))


@dataclass(frozen=True)
class Event:
    """`given` are its arguments and then the actor. The last `inputs` arguments are an action's prompt's."""

    name: str
    span: Span
    given: tuple[Variable, ...]
    inputs: int
    # Only for `instead`: the cards that have replaced it already, and what their `base` runs.
    used: Variable | None = None
    rest: Procedure | None = None

    @property
    def values(self) -> tuple[Expr, ...]:
        return tuple(local(each, self.span) for each in self.given)

    @property
    def actor(self) -> Expr:
        return self.values[-1]


class _Phase:
    """All that cards do at one time: before the event, instead of it or after it."""

    def __init__(self, context: Context, event: Event, time: str, abilities: list[Ability]) -> None:
        self._context, self._event, self._time = context, event, time
        holdings = [Holding(context, each, event.actor) for each in abilities]
        self._forced = [each for each in holdings if "may" not in each.ability.entry.map]
        self._optional = [each for each in holdings if "may" in each.ability.entry.map]
        self._replaced: Steps = (Stop(event.span, ()),) if time == "instead" else ()

    def steps(self) -> Steps:
        event, span = self._event, self._event.span
        if not self._forced and not self._optional:
            return ()
        player = local(Variable("me", PLAYER), span)
        used = local(event.used, span) if event.used else const((), CARDS, span)
        turn, tests = self._forced_steps(player, used), [partial(lasting.has_any, self._forced)]
        if self._optional:
            name = f"{self._time}{'_of' * (self._time == 'instead')}_{event.name}"
            window = reactions.Window(
                self._context, name, event.given, list(map(self._reaction, self._optional))
            )
            turn += window.steps(player, used, self._replaced)
            tests.append(partial(window.is_open, used=used))
        in_order = apply(builtins.PLAYERS_FROM, span, lasting.or_first_seat(event.actor))
        round = ForEach(span, (in_order,), player.variable, blocks=(turn,))
        # Mostly no card acts, and then nothing is stored or sorted.
        is_needed = lasting.for_anyone(span, lambda each: any_of([test(each) for test in tests], span))
        return (Branch(span, (is_needed,), blocks=((round,), ())),)

    def _forced_steps(self, player: Expr, used: Expr) -> Steps:
        if not self._forced:
            return ()
        span, card = self._event.span, local(Variable("this", CARD), self._event.span)
        fired = {each: self._fired(each, card, player, used) for each in self._forced}
        cases = lasting.by_design(self._forced)
        steps = [(designs, tuple(fired[each] for each in held)) for held, designs in cases.items()]
        cards = loop("sort_by", CARDS, lasting.joined(self._forced, player), design_of)
        return (
            ForEach(span, (cards,), card.variable, blocks=(self._context.card_rules.dispatch(card, steps),)),
        )

    def _fired(self, holding: Holding, card: Expr, player: Expr, used: Expr) -> Step:
        context, ability, span = self._context, holding.ability, holding.ability.entry.key.span
        scope, rules = self._scope(ability, *(each.reads for each in (card, player))), ability.entry.map
        tests = [
            holding.lies(card, player),
            *holding.conditions(card, player),
            *self._conditions(ability, scope),
        ]
        if self._event.used:
            tests.insert(0, apply(builtins.NOT, span, apply(builtins.IN, span, card, used)))

        def work() -> Steps:
            body = partial(self._body, ability, self._event.used)
            if is_question(rules):
                return (questions.ask(context, ability.name, rules, scope, body, answered=self._replaced),)
            return (run_apart(ability.name, body(scope), span), *self._replaced)

        does = context.instances.check(self._use(ability), span, work)
        return Branch(span, (all_of(tests, span),), blocks=((acting(card, span), *does), ()))

    def _reaction(self, holding: Holding) -> reactions.Reaction:
        context, ability, used = self._context, holding.ability, Variable("used", CARDS)
        scope = self._scope(ability, [Variable("this", CARD)], [Variable("me", PLAYER)])
        body = partial(self._body, ability, used)
        work = partial(questions.check_answer, context, ability.name, ability.entry.map, scope, body)
        answer = context.instances.check(self._use(ability), ability.entry.key.span, work)
        return reactions.Reaction(holding, answer, self._conditions(ability, scope), used)

    def _use(self, ability: Ability) -> Use:
        types = [each.type for each in self._event.given]
        return Use(f"cards {ability.entry.key.span} {self._time} {types}", ability.name, (), has_me=True)

    def _scope(self, ability: Ability, *own: Sequence[Variable] | frozenset[Variable]) -> Scope:
        *arguments, actor = self._event.given
        scope, names = (
            Scope().bind(actor, *arguments),
            definitions.parameter_names(self._context, ability.entry),
        )
        named = arguments[: len(arguments) - self._event.inputs]
        if names and len(names) != len(named):
            heading = (
                f"{self._event.name}({', '.join(each.name for each in named)})" if named else self._event.name
            )
            values = f"{len(named)} value{'s' * (len(named) != 1)}"
            message = f"`{self._event.name}` has {values} to name, not {len(names)}"
            self._context.misdeclare(ability.entry.key.span, "wrong-arguments", message, f"write `{heading}`")
        scope = replace(scope, names={**scope.names, **dict(zip(names, named, strict=False))})
        return scope.bind(*(variable for each in own for variable in each))

    def _conditions(self, ability: Ability, scope: Scope) -> list[Expr]:
        context, rules, tests = self._context, ability.entry.map, list[Expr]()
        if by := rules.get("by"):
            players = one_or_more(context, expressions.check_entry(context, by, scope), PLAYER)
            tests.append(apply(builtins.IN, players.span, self._event.actor, players))
        if when := expressions.check_optional(context, rules.get("when"), scope, FLAG):
            tests += when.args if isinstance(when, Logic) and not when.is_or else [when]
        return tests

    def _body(self, ability: Ability, used: Variable | None, scope: Scope) -> Steps:
        body = self._versions(ability.entry.map[self._time], used, scope)
        if self._event.rest:
            return body
        advice = "to change what happens, write `instead`, and then `base` after the change"
        return questions.refuse_changes_outside(self._context, body, dict.fromkeys(self._event.given, advice))

    def _versions(self, entry: Entry, used: Variable | None, scope: Scope) -> Steps:
        """In a house rule `base` is the card's old steps. In the oldest `instead`, it is the event itself."""
        event = self._event

        def base(span: Span) -> Step:
            if entry.replaced:
                return run_apart("base", self._versions(entry.replaced, used, scope), span)
            assert used and event.rest
            this = apply(builtins.LIST, span, local(scope.names["this"], span), type=CARDS)
            more = apply(builtins.JOIN, span, local(used, span), this, type=CARDS)
            return Run(span, (*event.values, more), event.rest)

        return steps.check_steps(
            self._context, entry.items, scope, base if entry.replaced or event.rest else None
        )
