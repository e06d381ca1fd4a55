"""The name of a card as a value. The names are the members of a kind that no file declares."""

from __future__ import annotations

from rulesdsl import builtins
from rulesdsl.checking.context import Context
from rulesdsl.checking.conversions import as_cards, truth
from rulesdsl.diagnostics import Span
from rulesdsl.model.declarations import Kind, Member, Per
from rulesdsl.model.expressions import Declared, Expr, apply, const, loop
from rulesdsl.model.types import CARD, CARD_NAME, CARDS, PLACE, PLACES, list_of
from rulesdsl.reading.nodes import Entry, Scalar

KIND = CARD_NAME.kind
_NAMES = list_of(CARD_NAME)


def declare(context: Context) -> None:
    members: dict[str, Member] = {}
    for _, group in context.section("cards"):
        for name, card in group.map.section("named"):
            words = name.replace("_", " ")
            title = card.map.text("title") or words[:1].upper() + words[1:]
            members.setdefault(name, Member(name, card.key.span, title))
    context.kinds[KIND] = Kind(KIND, context.root.span, members=list(members.values()))


def value(context: Context, name: str, span: Span) -> Expr | None:
    number = context.card_rules.names.get(name)
    return const(number, CARD_NAME, span) if number else None


def name_of(card: Expr) -> Expr:
    return apply(builtins.NAME_OF, card.span, card)


def names(context: Context, _: str, span: Span, cards: Expr) -> Expr:
    every = loop("map", _NAMES, as_cards(context, cards), name_of)
    return apply(builtins.UNIQUE, span, loop("filter", _NAMES, every, truth), type=_NAMES)


def compared(context: Context, one: Expr, other: Expr) -> Expr:
    """Beside a name, cards stand for their names."""
    if CARD_NAME not in (other.type, other.type.item):
        return one
    if one.type in (CARDS, PLACE, PLACES):
        return loop("map", _NAMES, as_cards(context, one), name_of)
    return name_of(one) if one.type == CARD else one


def attribute(context: Context, owner: Expr, name: str, span: Span) -> Expr | None:
    """A card has its name's pile, and a name has its cards' fields."""
    zone = context.zones.get(name)
    if owner.type == CARD and name == "name":
        return apply(builtins.NAME_OF, span, owner)
    if owner.type == CARD and zone and zone.per.type == CARD_NAME:
        return Declared(PLACES if zone.has_several else PLACE, span, (name_of(owner),), "zone", name)
    if owner.type == CARD_NAME and name in context.fields:
        card = apply(builtins.CARD_NAMED, span, owner)
        return Declared(context.fields[name].type, span, (card,), "field", name)
    return None


def piles(context: Context, entry: Entry) -> Per | None:
    """What a zone is `per`, if that is groups of cards. Whatever else has such a name comes first."""
    words = [item for item in entry.items if isinstance(item, Scalar)]
    groups, others = (
        context.section("cards"),
        [context.section(each) for each in ("zones", "kinds", "define")],
    )
    given = [word.text.strip() for word in words]
    if not given or not all(name in groups and name not in ("player", "players") for name in given):
        return None
    if any(name in section for name in given for section in others):
        return None
    for word, name in zip(words, given, strict=True):
        if not groups[name].map.section("named").entries:
            advice = "list its cards under `named`, or make the zone `per` a kind"
            context.misdeclare(
                word.span, "bad-per", f"the cards `{name}` have no names to sort them by", advice
            )
    return Per("kind", (KIND, *given))


def own_pile(context: Context, into: Entry | None, name: str) -> Expr | None:
    """`into: supply`, where that has a pile for each name."""
    zone = context.zones.get(into.scalar.text.strip()) if into else None
    if not into or not zone or zone.per.type != CARD_NAME or zone.has_several:
        return None
    span = into.scalar.span
    if not any(
        name in context.section("cards").section(each).section("named") for each in zone.per.names[1:]
    ):
        advice = f"add its group to the `per` at {zone.span}, or start it somewhere else"
        return context.error(span, "no-place", f"`{zone.name}` has no pile for `{name}`", advice)
    return Declared(PLACE, span, (const(context.card_rules.names[name], CARD_NAME, span),), "zone", zone.name)
