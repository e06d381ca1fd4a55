"""`while`: which cards' abilities hold, and for whom. Also the abilities that change a definition."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import reduce

from rulesdsl import builtins
from rulesdsl.checking import definitions, expressions
from rulesdsl.checking.card_rules import Ability, design_of
from rulesdsl.checking.context import Context, Scope, unknown
from rulesdsl.checking.conversions import as_cards, convert, truth
from rulesdsl.diagnostics import Span, suggest
from rulesdsl.model.closures import copies_of, locals_read, substituted
from rulesdsl.model.expressions import (
    Call,
    Declared,
    Expr,
    Function,
    If,
    Let,
    Local,
    Logic,
    Switch,
    Variable,
    apply,
    const,
    local,
    loop,
)
from rulesdsl.model.types import CARD, CARDS, FLAG, NUMBER, PLAYER, Type, list_of
from rulesdsl.reading.nodes import Entry
from rulesdsl.syntax.parser import parse_expression
from rulesdsl.syntax.tree import Term

_WHERE = "say where it must lie, as in `while: this in me.hand`. For anywhere, write `this in cards`"
# A card and the player whom it acts for.
_PAIR = list_of(NUMBER)


def all_of(tests: Sequence[Expr], span: Span) -> Expr:
    return Logic(FLAG, span, tuple(tests), is_or=False) if tests else const(True, FLAG, span)


def any_of(tests: Sequence[Expr], span: Span) -> Expr:
    return Logic(FLAG, span, tuple(tests), is_or=True) if tests else const(False, FLAG, span)


def or_first_seat(player: Expr) -> Expr:
    return If(PLAYER, player.span, (truth(player), player, Declared(PLAYER, player.span, (), "seat", "p1")))


def actor_among(arguments: Sequence[Expr]) -> Expr | None:
    return next((each for each in arguments if each.type == PLAYER), None)


class Holding:
    """An ability's `while`, as `this in CARDS` or `this == CARD`, and any further conditions."""

    def __init__(self, context: Context, ability: Ability, actor: Expr) -> None:
        self.ability, self._rules, self._actor = ability, context.card_rules, actor
        self._this, self._me = Variable("this", CARD), Variable("me", PLAYER)
        self.span = span = (ability.lasts or ability.entry).key.span
        self._cards, self._conditions = unknown(span), list[Expr]()
        terms, scope = list(_conjuncts(context, ability.lasts)), Scope().bind(self._me)
        first, others = terms[0] if terms else None, terms[1:]
        if first and _is_this_in(first):
            self._cards = as_cards(context, expressions.check(context, first.parts[1], scope))
            scope = scope.bind(self._this)
            self._conditions = [expressions.check_as(context, each, scope, FLAG) for each in others]
        elif first:
            context.error(first.span, "bad-while", "a card's `while` must start with `this in`", _WHERE)
        elif not ability.lasts:
            context.error(span, "missing-key", f"`{ability.name}` has no `while` for this", _WHERE)
        self._names_me = any(_depends_on(each, self._me, set()) for each in (self._cards, *self._conditions))
        # Abilities with the same key look for their cards in the same places.
        self.key = "".join(self._cards.span.text.split()), self._names_me

    def cards(self, player: Expr) -> Expr:
        """Of any design, in the places where the ability would act for that player."""
        cards = substituted(replace(self._cards, type=CARDS), {self._me: player})
        return (
            cards if self._names_me else loop("filter", CARDS, cards, lambda each: self._is_of(each, player))
        )

    def _is_of(self, card: Expr, player: Expr) -> Expr:
        owner = apply(builtins.OWNER, self.span, apply(builtins.ZONE_OF, self.span, card))
        holder = If(PLAYER, self.span, (truth(owner), owner, or_first_seat(self._actor)))
        return apply(builtins.EQ, self.span, holder, player)

    def found(self, player: Expr, designs: Sequence[int]) -> Expr:
        """Those of `cards` that have these designs. The design is tested first, since that is cheap."""
        cards = substituted(replace(self._cards, type=CARDS), {self._me: player})
        alike = loop("filter", CARDS, cards, lambda each: self._rules.is_among(each, designs))
        return (
            alike if self._names_me else loop("filter", CARDS, alike, lambda each: self._is_of(each, player))
        )

    def lies(self, card: Expr, player: Expr) -> Expr:
        there = apply(builtins.IN, self.span, card, substituted(self._cards, {self._me: player}))
        return there if self._names_me else all_of([there, self._is_of(card, player)], self.span)

    def conditions(self, card: Expr, player: Expr) -> list[Expr]:
        return [substituted(each, {self._this: card, self._me: player}) for each in self._conditions]


def _conjuncts(context: Context, entry: Entry | None) -> Iterator[Term]:
    term = context.parse(parse_expression, entry.scalar) if entry else None
    for part in (term.parts if term.form == "both" else [term]) if term else []:
        if entry and entry.replaced and part.form == "name" and part.name.text == "base":
            context.count_part(part.span)
            yield from _conjuncts(context, entry.replaced)
        else:
            yield part


def _is_this_in(term: Term) -> bool:
    return (
        term.form == "comparison"
        and [word.text for word in term.words] in (["in"], ["=="])
        and term.parts[0].span.text == "this"
    )


def _depends_on(expr: Expr, variable: Variable, seen: set[Variable]) -> bool:
    """Every definition is given `me`, but few read it."""
    if variable not in expr.reads or isinstance(expr, Local):
        return variable in expr.reads
    if not isinstance(expr, Call):
        return any(_depends_on(each, variable, seen) for each in expr.args)
    pairs = zip(expr.function.parameters, expr.args, strict=True)
    given = [name for name, value in pairs if name not in seen and _depends_on(value, variable, seen)]
    return any(_depends_on(expr.function.body, name, seen | {name}) for name in given)


def searches(holdings: Sequence[Holding], player: Expr) -> list[Expr]:
    """The cards that may act for a player, with one look at each place however many designs act from it."""
    alike: dict[object, list[Holding]] = {}
    for holding in holdings:
        alike.setdefault(holding.key, []).append(holding)
    return [
        each[0].found(player, [design for holding in each for design in holding.ability.designs])
        for each in alike.values()
    ]


def has_any(holdings: Sequence[Holding], player: Expr) -> Expr:
    return any_of([truth(each) for each in searches(holdings, player)], player.span)


def joined(holdings: Sequence[Holding], player: Expr) -> Expr:
    lists, span = searches(holdings, player), player.span
    cards = reduce(lambda left, right: apply(builtins.JOIN, span, left, right, type=CARDS), lists)
    return apply(builtins.UNIQUE, span, cards, type=CARDS) if len(lists) > 1 else cards


def by_design(holdings: Sequence[Holding]) -> dict[tuple[Holding, ...], list[int]]:
    """Each combination of abilities that some design has, and those designs."""
    of_design: dict[int, tuple[Holding, ...]] = {}
    for holding in holdings:
        for design in holding.ability.designs:
            of_design[design] = (*of_design.get(design, ()), holding)
    cases: dict[tuple[Holding, ...], list[int]] = {}
    for design, held in of_design.items():
        cases.setdefault(held, []).append(design)
    return cases


def for_anyone(span: Span, test: Callable[[Expr], Expr]) -> Expr:
    return loop("any", FLAG, apply(builtins.PLAYERS_IN_ORDER, span), test)


def check_names(context: Context) -> None:
    known = context.section("define").entries
    for name, abilities in context.card_rules.changes.items():
        for ability in abilities if name not in known else ():
            advice = suggest(name, known, "a card can only change one of the game's, which are")
            advice = (
                advice or "a card can only change one of the game's, so add it under the section `define`"
            )
            if name in context.fields:
                advice = (
                    f"a field never changes, so add `{name}(card): card.{name}` under the section `define`, "
                )
                advice += "and use that in the rules"
            context.error(ability.entry.key.span, "unknown-name", f"there is no definition `{name}`", advice)


def changed(context: Context, name: str, given: tuple[Variable, ...], base: Expr) -> Expr:
    """A definition's value, once each card that changes it has done so."""
    abilities = context.card_rules.changes.get(name)
    if not abilities:
        return base
    span, type = abilities[0].entry.key.span, base.type
    arguments = given[: len(definitions.parameter_names(context, context.section("define")[name]))]
    actor = actor_among([local(each, span) for each in (*given[len(arguments) :], *arguments)])
    actor = actor or const(0, PLAYER, span)
    holdings = [Holding(context, each, actor) for each in abilities]
    this, me, value = Variable("this", CARD), Variable("me", PLAYER), Variable("base", type)
    card, holder, before = (local(each, span) for each in (this, me, value))

    def change(holding: Holding) -> Expr:
        named = Variable("actor", PLAYER)
        new = _check_change(context, holding.ability.entry, Scope().bind(named, this, me), arguments, before)
        holds = all_of([holding.lies(card, holder), *holding.conditions(card, holder)], span)
        return If(type, span, (holds, substituted(new, {named: actor}), before))

    def then(first: Expr, second: Expr) -> Expr:
        between = local(replace(value), span)
        return Let(type, span, (first, substituted(second, {value: between})), between.variable)

    changes, cases = {holding: change(holding) for holding in holdings}, by_design(holdings)
    steps = [reduce(then, map(changes.__getitem__, each)) for each in cases]
    one = Switch(type, span, (context.card_rules.case_of(card, list(cases.values())), before, *steps))
    is_changed = for_anyone(span, lambda player: has_any(holdings, player))
    result = _folded(name, _pairs(holdings, span), one, (this, me, value))
    return Let(type, base.span, (base, If(type, span, (is_changed, result, before))), value)


def _check_change(
    context: Context, entry: Entry, scope: Scope, given: Sequence[Variable], base: Expr
) -> Expr:
    """In a house rule, `base` is the card's old change, and in the oldest it is the value so far."""
    names = definitions.parameter_names(context, entry)
    if len(names) != len(given):
        name = entry.key.text.partition("(")[0].rstrip()
        heading = f"{name}({', '.join(each.name for each in given)})" if given else name
        message = f"the `{name}` that this changes has other parameters"
        return context.misdeclare(entry.key.span, "wrong-arguments", message, f"write `{heading}`")
    old = entry.replaced
    inner = Scope(
        {**scope.names, **dict(zip(names, given, strict=True))},
        lambda span: _check_change(context, old, scope, given, base) if old else replace(base, span=span),
    )
    return convert(context, expressions.check_scalar(context, entry.scalar, inner, base.type), base.type)


def _pairs(holdings: Sequence[Holding], span: Span) -> Expr:
    """By design, and then by seat."""
    type = list_of(_PAIR)

    def of_player(player: Expr) -> Expr:
        cards = joined(holdings, player)
        return loop("map", type, cards, lambda card: apply(builtins.LIST, span, card, player, type=_PAIR))

    pairs = loop("flat_map", type, apply(builtins.PLAYERS_IN_ORDER, span), of_player)
    return loop("sort_by", type, pairs, lambda pair: design_of(_part(pair, 0, CARD)))


def _part(pair: Expr, at: int, type: Type) -> Expr:
    return apply(builtins.LOOKUP, pair.span, pair, const(at, NUMBER, pair.span), type=type)


def _folded(name: str, pairs: Expr, one: Expr, names: tuple[Variable, Variable, Variable]) -> Expr:
    """Applies `one` for each pair in turn. It reads the card, its player and the value so far as `names`."""
    (this, me, value), span, type = names, one.span, one.type
    outer = [value, *(each for each in locals_read([one]) if each not in names)]
    left, at = (local(Variable("", each), span) for each in (pairs.type, NUMBER))
    pair = apply(builtins.LOOKUP, span, left, at, type=_PAIR)
    card = apply(builtins.ACTING, span, _part(pair, 0, CARD))
    step = Let(type, span, (card, Let(type, span, (_part(pair, 1, PLAYER), one), me)), this)
    copies = copies_of(outer, span)
    so_far, *others = copies.values()
    parameters = (left.variable, at.variable, *(each.variable for each in copies.values()))
    function, following = (
        Function(name, parameters, one),
        apply(builtins.ADD, span, at, const(1, NUMBER, span)),
    )
    onward = Call(type, span, (left, following, substituted(step, copies), *others), function)
    is_done = apply(builtins.EQ, span, at, apply(builtins.COUNT, span, left))
    function.body = If(type, span, (is_done, so_far, onward))
    return Call(type, span, (pairs, const(0, NUMBER, span), *(local(each, span) for each in outer)), function)
