"""The `log` line: a `say` after each roll, and after cards land face up in the zones that it names."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from rulesdsl import builtins
from rulesdsl.checking.context import Context
from rulesdsl.checking.conversions import cards_in, truth
from rulesdsl.diagnostics import Span, suggest
from rulesdsl.model.declarations import Action
from rulesdsl.model.expressions import (
    Declared,
    Expr,
    Local,
    Logic,
    Variable,
    apply,
    const,
    is_apply,
    is_declared,
    local,
    loop,
)
from rulesdsl.model.steps import Bind, Branch, Command, ForEach, Procedure, Run, Say, Step, Steps, reached
from rulesdsl.model.types import CARDS, FLAG, PLACE, PLACES, list_of
from rulesdsl.reading.nodes import Entry, Scalar

_ROLLS = "rolls"


def narrate(context: Context, main: Procedure) -> None:
    """Changes the checked rules in place, so a game with no such line pays nothing."""
    words = list(_words(context.root.get("log")))
    for word in words:
        if word.text != _ROLLS and word.text not in context.zones:
            advice = suggest(word.text, [_ROLLS, *context.zones], "choose from")
            context.error(word.span, "unknown-name", f"`{word.text}` is not `rolls` or a zone", advice)
    if not words:
        return
    named, actions = {word.text for word in words}, list(context.actions.values())
    steps = reached((*main.steps, *(step for action in actions for step in action.steps)))
    for procedure in dict.fromkeys([main, *(step.procedure for step in steps if isinstance(step, Run))]):
        me = next((each for each in procedure.parameters if each.name == "me"), None)
        procedure.steps = _Narrator(context, named, me, set()).steps(procedure.steps)
    for action in actions:
        # The log must not say who made a secret move do what.
        me = None if action.seen_by else action.me
        action.steps = _Narrator(context, named, me, _named_in_its_line(action)).steps(action.steps)


def _words(entry: Entry | None) -> Iterator[Scalar]:
    for item in entry.items if entry else ():
        if entry and entry.replaced and isinstance(item, Scalar) and item.text == "base":
            yield from _words(entry.replaced)
        elif isinstance(item, Scalar):
            yield item


def _named_in_its_line(action: Action) -> set[Variable]:
    """The choices that the move's own line of the log gives to everyone."""
    template = action.label if action.log is None else action.log
    told = {choice.variable for choice in action.choices if not (choice.seen_by or action.seen_by)}
    return (
        told if template is None else told & {each.variable for each in template if isinstance(each, Local)}
    )


class _Narrator:
    def __init__(self, context: Context, named: set[str], me: Variable | None, told: set[Variable]) -> None:
        self._context, self._me, self._told = context, me, told
        self._tells_rolls, self._zones = _ROLLS in named, [name for name in context.zones if name in named]

    def steps(self, steps: Steps) -> Steps:
        return tuple(each for step in steps for each in self._step(step))

    def _step(self, step: Step) -> Steps:
        if not isinstance(step, Command):
            return (replace(step, blocks=tuple(map(self.steps, step.blocks))),) if step.blocks else (step,)
        if step.builtin is builtins.ROLL and self._tells_rolls:
            return self._roll(step)
        if step.builtin is builtins.MOVE and not self._is_told(step.args[0]):
            return self._arrivals(step, apply(builtins.LIST, step.span, step.args[1], type=PLACES))
        if step.builtin is builtins.DEAL:
            return self._arrivals(step, step.args[2])
        if step.builtin is builtins.SWAP:
            places = (apply(builtins.ZONE_OF, step.span, card) for card in step.args)
            return self._arrivals(step, apply(builtins.LIST, step.span, *places, type=PLACES))
        return (step,)

    def _is_told(self, cards: Expr) -> bool:
        chosen = cards.args if is_apply(cards, builtins.LIST) else (cards,)
        return all(isinstance(each, Local) and each.variable in self._told for each in chosen)

    def _roll(self, step: Command) -> Steps:
        span, dice = step.span, Variable("rolled", CARDS)
        who = (local(self._me, span),) if self._me else ()
        words = (None, " rolls ", None, ".") if self._me else ("The roll is ", None, ".")
        roll = replace(step, args=(local(dice, span),))
        return Bind(span, step.args, dice), roll, *self._if_seen(local(dice, span), words, before=who)

    def _arrivals(self, step: Command, places: Expr) -> Steps:
        """Tells of each card that is in one of the places after the step, and was not before."""
        span = step.span
        if not any(map(self._may_be_logged, places.args if is_apply(places, builtins.LIST) else [places])):
            return (step,)
        logged = self._places(self._zones, span)
        watched, place = Variable("watched", PLACES), Variable("place", PLACE)
        among = loop("filter", PLACES, places, lambda each: apply(builtins.IN, span, each, logged))
        # A swap may carry a card from one of the places to the other, so each has a list of its own.
        held = loop("map", list_of(CARDS), local(watched, span), cards_in)
        before = Variable("before", held.type)
        position = apply(builtins.INDEX, span, local(watched, span), local(place, span))
        had = apply(builtins.LOOKUP, span, local(before, span), position, type=CARDS)
        news = apply(builtins.WITHOUT, span, cards_in(local(place, span)), had, type=CARDS)
        telling = self._if_seen(news, ("To ", None, ": ", None, "."), before=(local(place, span),))
        return (
            Bind(span, (apply(builtins.UNIQUE, span, among, type=PLACES),), watched),
            Bind(span, (held,), before),
            step,
            ForEach(span, (local(watched, span),), place, blocks=(telling,)),
        )

    def _may_be_logged(self, place: Expr) -> bool:
        return place.name in self._zones if is_declared(place, "zone") else bool(self._zones)

    def _places(self, zones: list[str], span: Span) -> Expr:
        found: Expr = const((), PLACES, span)
        for name in zones:
            zone = self._context.zones[name]
            is_many = bool(zone.per.what or zone.has_several)
            places = Declared(PLACES if is_many else PLACE, span, (), "zone", name)
            listed = places if is_many else apply(builtins.LIST, span, places, type=PLACES)
            found = apply(builtins.JOIN, span, found, listed, type=PLACES)
        return found

    def _if_seen(self, cards: Expr, words: tuple[str | None, ...], before: tuple[Expr, ...]) -> Steps:
        """Tells of those that everyone sees. A `swap` can leave a card that is not face up in plain sight."""
        span, shown, zones = cards.span, Variable("shown", CARDS), self._context.zones
        public = [name for name in self._zones if (seen_by := zones[name].seen_by) and not seen_by.players]

        def is_seen(card: Expr) -> Expr:
            lies_open = apply(
                builtins.IN, span, apply(builtins.ZONE_OF, span, card), self._places(public, span)
            )
            return Logic(FLAG, span, (apply(builtins.FACE_UP, span, card), lies_open), is_or=True)

        say = Say(span, (*before, local(shown, span)), words)
        return (
            Bind(span, (loop("filter", CARDS, cards, is_seen),), shown),
            Branch(span, (truth(local(shown, span)),), blocks=((say,), ())),
        )
