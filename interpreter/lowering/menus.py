"""Lowers what each prompt offers: the actions' conditions, choices and objections."""

from __future__ import annotations

from collections.abc import Iterator

from interpreter.ir.facts import is_risky, is_worth_keeping
from interpreter.ir.layout import Layout
from interpreter.ir.program import Level, Menu, Offer, Program
from interpreter.ir.words import CHARACTERS_FOR_A_UNIT, length_of
from interpreter.lowering.fuel import Meter, charged, charged_whole
from interpreter.lowering.names import NameResolver
from interpreter.lowering.optimiser import negation
from interpreter.lowering.sharing import Use, share, share_between
from interpreter.lowering.spelling import spelt
from rulesdsl import builtins
from rulesdsl.model.declarations import Action
from rulesdsl.model.expressions import Expr, If, Let, Logic, Loop, Variable, apply, const, local, loop
from rulesdsl.model.types import CARD, FLAG, NUMBER, list_of

# A move's price covers this many characters of its text, title and label.
_FREE_TEXT = 1_000


def fill_menu(menu: Menu, program: Program, names: NameResolver, meter: Meter) -> None:
    menu.offers = offers_of(menu, program, names, meter)
    menu.cells = _share_after(menu.offers, 0)
    for offer in menu.offers:
        for made, level in enumerate(offer.levels, 1):
            level.cells = _share_after([offer], made)
        for owner, name, _ in _pieces(offer):
            setattr(owner, name, share(getattr(owner, name), is_worth_keeping))


def offers_of(menu: Menu, program: Program, names: NameResolver, meter: Meter) -> list[Offer]:
    """Paid for, but with nothing shared yet."""
    meter.facts.locals[menu.prompt.me] = frozenset(range(1, program.layout.players + 1))
    return [_offer(menu, each, program.actions.index(each), names, meter) for each in menu.prompt.actions]


def _offer(menu: Menu, action: Action, number: int, names: NameResolver, meter: Meter) -> Offer:
    layout, facts, span = names.layout, meter.facts, action.span
    known: dict[Variable, Expr] = {action.me: local(menu.prompt.me, span)}
    for variable, slot in zip(action.inputs, menu.arguments, strict=False):
        known[variable] = apply(builtins.SLOT, span, const(slot, NUMBER, span), type=variable.type)

    def resolved(expr: Expr) -> Expr:
        return names.optimiser.substitute(names.resolve(expr), known)

    # Each `or` part of an objection is judged as soon as the choices that it reads are made. One that can
    # fail waits for them all, since an earlier objection or an empty choice may keep it from failing.
    tests = [[resolved(action.when)], *([] for _ in action.choices)]
    for objection in action.unless:
        for test in _conjuncts(negation(resolved(objection.condition))):
            read = [made for made, choice in enumerate(action.choices, 1) if choice.variable in test.reads]
            tests[-1 if is_risky(test) else max(read, default=0)].append(test)
    allowed = [names.optimiser.simplified(Logic(FLAG, span, tuple(each), is_or=False)) for each in tests]

    levels, cost, may_repeat = list[Level](), 0, sum(not choice.is_plain for choice in action.choices) > 1
    for choice, test in zip(action.choices, allowed[1:], strict=True):
        source, item, spelling = spelt(choice, action.me, layout)
        items = resolved(charged_whole(choice.groups, 1, builtins.STEP) if choice.groups else source)
        may_repeat |= (
            bool(choice.groups)
            or not facts.is_distinct(items)
            or (item.type == CARD and _has_namesakes(layout))
        )
        facts.locals[choice.variable] = facts.items(items) if choice.is_plain else None
        if choice.count and not choice.groups:
            items = apply(
                builtins.SELECTIONS, items.span, items, *map(resolved, choice.count), type=list_of(items.type)
            )
        levels.append(
            Level(
                choice,
                choice.when and resolved(choice.when),
                items,
                test,
                item,
                spelling and resolved(spelling),
            )
        )
    words = length_of(action) + sum(meter.words.longest(choice.item_type) for choice in action.choices)
    words += sum(len(piece) for piece in action.label or () if isinstance(piece, str))
    cost += max(words - _FREE_TEXT, 0) // CHARACTERS_FOR_A_UNIT
    for level in reversed(levels):
        costs = dict.fromkeys(["when", "values", "allowed", "spelling"], 0)
        for name in [name for name in costs if getattr(level, name)]:
            metered, costs[name] = meter.expression(getattr(level, name))
            setattr(level, name, metered)
        level.values = charged(level.values, cost + costs["allowed"] + costs["spelling"] + builtins.STEP)
        cost = costs["when"] + costs["values"]
    when, testing = meter.expression(allowed[0])
    meter.unpaid += cost + testing
    return Offer(number, when, levels, may_repeat)


def held_variable(level: Level) -> Variable:
    """For the choice's value in a move."""
    return level.choice.variable if level.choice.is_plain else Variable("", list_of(level.choice.item_type))


def values_of(level: Level, variable: Variable) -> Expr:
    """All that the choice may be, as a move holds it."""
    values, span, type = level.values, level.values.span, list_of(variable.type)
    if level.when and not level.choice.count:
        values = loop("map", type, values, lambda each: apply(builtins.LIST, span, each, type=variable.type))
    return If(type, span, (level.when, values, const(((),), type, span))) if level.when else values


def spelling_of(level: Level, value: Expr) -> Expr:
    if not level.spelling:
        return value
    if level.choice.is_plain:
        return Let(NUMBER, value.span, (value, level.spelling), level.item)
    return Loop(list_of(NUMBER), value.span, (value, level.spelling), "map", level.item)


def _conjuncts(test: Expr) -> Iterator[Expr]:
    yield from test.args if isinstance(test, Logic) and not test.is_or else [test]


def _has_namesakes(layout: Layout) -> bool:
    names = [{layout.namesakes[face] for face in sides} for sides in layout.sides]
    return sum(map(len, names)) > len(set[int]().union(*names))


def _pieces(offer: Offer) -> Iterator[tuple[Offer | Level, str, int]]:
    """Where each of its expressions is kept, and how many choices have been made when it is evaluated."""
    yield offer, "when", 0
    for made, level in enumerate(offer.levels):
        yield from ((level, name, made) for name in ("when", "values", "spelling") if getattr(level, name))
        yield level, "allowed", made + 1


def _share_after(offers: list[Offer], choices: int) -> tuple[Variable, ...]:
    """Shares what pays, and reads no more than that many choices."""
    places, uses = [], []
    for offer in offers:
        later = {level.choice.variable for level in offer.levels[choices:]} | {
            each.item for each in offer.levels
        }
        for owner, name, made in _pieces(offer):
            if made >= choices:
                places.append((owner, name))
                uses.append(Use(getattr(owner, name), frozenset(later), made > choices or name == "spelling"))
    cells, exprs = share_between(uses, is_worth_keeping)
    for (owner, name), expr in zip(places, exprs, strict=True):
        setattr(owner, name, expr)
    return cells
