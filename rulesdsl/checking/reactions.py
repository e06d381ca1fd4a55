"""Triggers with `may`. One prompt offers them all, and who is asked depends only on what everyone can see."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulesdsl import builtins
from rulesdsl.checking import expressions, questions
from rulesdsl.checking.context import Context, Scope
from rulesdsl.checking.conversions import truth
from rulesdsl.checking.lasting import Holding, all_of, any_of
from rulesdsl.model.closures import substituted
from rulesdsl.model.declarations import Action, Choice
from rulesdsl.model.expressions import (
    Declared,
    Expr,
    If,
    Template,
    Variable,
    apply,
    const,
    end_of,
    is_apply,
    is_declared,
    local,
    loop,
    walk,
)
from rulesdsl.model.steps import Ask, Bind, Command, Steps, While
from rulesdsl.model.types import CARDS, FLAG, PLAYER


@dataclass
class Reaction:
    holding: Holding
    answer: questions.Answer
    conditions: list[Expr]  # which read the answer's `this` and `me`
    used: Variable  # the cards that have acted on this event, as the answer reads them

    def tests(self, card: Expr, player: Expr) -> list[Expr]:
        values = {self.answer.this: card, self.answer.me: player}
        return [
            *self.holding.conditions(card, player),
            *(substituted(each, values) for each in self.conditions),
        ]


class Window:
    """A chance to react. `given` are the event's arguments and then its actor."""

    def __init__(
        self, context: Context, name: str, given: Sequence[Variable], reactions: list[Reaction]
    ) -> None:
        self._context, self._given, self._reactions = context, given, reactions
        self._span = span = reactions[0].answer.run.span
        context.used.add(("attributes", "face_up"))
        offered = [*map(self._action, reactions), questions.decline(context, span)]
        self._name = questions.unused_name(name, context.offers, context.prompts)
        me, used = Variable("me", PLAYER), Variable("used", CARDS)
        questions.add_prompt(context, self._name, "React", [me, *given, used], self._text(name, me), offered)

    def _text(self, name: str, me: Variable) -> Template:
        """The event's arguments may be secret, so only the file's own text shows them."""
        if entry := self._context.section("prompts").get(self._name):
            return expressions.check_text(
                self._context, entry, Scope().bind(*self._given, me), self._given[:-1]
            )
        return (f"You may react: {name.replace('_', ' ')}.",)

    def _action(self, reaction: Reaction) -> Action:
        answer, holding, span = reaction.answer, reaction.holding, reaction.answer.run.span
        me, this, used = (local(each, span) for each in (answer.me, answer.this, reaction.used))
        cards = loop(
            "filter",
            CARDS,
            holding.found(me, holding.ability.designs),
            lambda card: all_of([_is_unused(card, used), *reaction.tests(card, me)], span),
        )
        shown = apply(builtins.LIST, span, this, type=CARDS), apply(builtins.PLAYERS_IN_ORDER, span)
        first, inputs = (Command(span, shown, builtins.SHOW),), [*self._given, reaction.used]
        if self._are_alike(holding.ability.designs):
            return questions.add_action(self._context, answer, inputs, truth(cards), end_of(cards), first)
        is_named = any(not isinstance(piece, str) and answer.this in piece.reads for piece in answer.label)
        answer = replace(
            answer,
            choices=(Choice(answer.this, cards, None, None, None), *answer.choices),
            label=answer.label if is_named else (*answer.label, " (", this, ")"),
        )
        return questions.add_action(self._context, answer, inputs, const(True, FLAG, span), None, first)

    def _are_alike(self, numbers: Sequence[int]) -> bool:
        """Whether it cannot matter which of these cards reacts."""
        context = self._context
        group, design = next(
            (group, design)
            for group in context.groups.values()
            for design in group.designs
            if design.number in numbers
        )
        pers = (per for var in context.vars.values() for per in var.per if per.what == "cards")
        has_variables = any(not per.names or group.name in per.names for per in pers)
        return len(numbers) == 1 and not (design.combinations or design.sides or has_variables)

    def steps(self, player: Expr, used: Expr, replaced: Steps) -> Steps:
        """Asks until the player declines, or has no card left that could react."""
        span = self._span
        spent, goes_on = (local(Variable("", type, changeable=True), span) for type in (CARDS, FLAG))

        def answered(card: Expr) -> Steps:
            more = apply(builtins.JOIN, span, spent, apply(builtins.LIST, span, card, type=CARDS), type=CARDS)
            return replaced or (Bind(span, (more,), spent.variable, is_new=False),)

        arguments = (player, *(local(each, span) for each in self._given), spent)
        declined = (Bind(span, (const(False, FLAG, span),), goes_on.variable, is_new=False),)
        round = (
            Ask(span, arguments, self._name, False, False),
            *questions.outcome(self._context, span, answered, declined),
        )
        return (
            Bind(span, (used,), spent.variable),
            Bind(span, (const(True, FLAG, span),), goes_on.variable),
            While(span, (all_of([goes_on, self.is_open(player, spent)], span),), blocks=(round,)),
        )

    def is_open(self, player: Expr, used: Expr) -> Expr:
        """Whether the player could react, for all that a spectator knows."""
        return any_of([self._could_be_held(each, player, used) for each in self._reactions], self._span)

    def _could_be_held(self, reaction: Reaction, player: Expr, used: Expr) -> Expr:
        span, holding, this = self._span, reaction.holding, local(replace(reaction.answer.this), self._span)
        tests = [each for each in reaction.tests(this, player) if not self._reads_a_secret(each)]
        of_card = [each for each in tests if this.variable in each.reads]
        of_design = [each for each in of_card if not any(map(self._tells_copies_apart, walk(each, True)))]
        has_a_hidden_card = loop(
            "any",
            FLAG,
            holding.cards(player),
            lambda each: all_of([_is_hidden(each), _is_unused(each, used)], span),
        )

        def could_react(card: Expr) -> Expr:
            hidden, seen = (
                all_of([has_a_hidden_card, *of_design], span),
                [holding.lies(this, player), *of_card],
            )
            either = If(FLAG, span, (_is_hidden(this), hidden, all_of(seen, span)))
            return substituted(all_of([_is_unused(this, used), either], span), {this.variable: card})

        rules, designs = self._context.card_rules, holding.ability.designs
        copies = loop(
            "filter", CARDS, Declared(CARDS, span, (), "group", ""), lambda c: rules.is_among(c, designs)
        )
        general = [each for each in tests if this.variable not in each.reads]
        return all_of([*general, loop("any", FLAG, copies, could_react)], span)

    def _reads_a_secret(self, test: Expr) -> bool:
        zones, variables = self._context.zones, self._context.vars
        for part in walk(test, into_calls=True):
            named = zones[part.name] if is_declared(part, "zone") else None
            owner = variables[part.name] if is_declared(part, "var") else named
            if owner and owner.seen_by and owner.seen_by.players:
                return True
        return False

    def _tells_copies_apart(self, part: Expr) -> bool:
        if is_declared(part, "var"):
            return any(per.what == "cards" for per in self._context.vars[part.name].per)
        if is_declared(part, "field"):
            return any(
                part.name in each.sides for group in self._context.groups.values() for each in group.designs
            )
        return is_apply(part, builtins.ZONE_OF, builtins.FACE_UP, builtins.ABOVE)


def _is_unused(card: Expr, used: Expr) -> Expr:
    return apply(builtins.NOT, card.span, apply(builtins.IN, card.span, card, used))


def _is_hidden(card: Expr) -> Expr:
    span = card.span
    in_sight = (
        apply(builtins.IS_OPEN, span, apply(builtins.ZONE_OF, span, card)),
        apply(builtins.FACE_UP, span, card),
    )
    return apply(builtins.NOT, span, any_of(in_sight, span))
