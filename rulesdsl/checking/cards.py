"""Declares the cards, and the types of their fields."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial

from rulesdsl import builtins
from rulesdsl.checking import card_names
from rulesdsl.checking.card_rules import comes_first, designs_in, over
from rulesdsl.checking.context import Context, Scope, unknown
from rulesdsl.checking.conversions import as_list, mismatch, require_fixed
from rulesdsl.checking.expressions import check_fixed, check_optional, check_text
from rulesdsl.checking.follow_ons import LOOKS_LIKE_A_PICTURE
from rulesdsl.checking.operators import is_ordered
from rulesdsl.diagnostics import closest, suggest
from rulesdsl.model.declarations import CardGroup, Design, Figure, Kind
from rulesdsl.model.expressions import Expr, Variable, apply, const
from rulesdsl.model.types import CARD, FLAG, NUMBER, PLACE, PLAYER, UNKNOWN, Type, common, list_of, picture_of
from rulesdsl.reading.nodes import Entry, Map, Node, Scalar

_CORNERS = 4
_NAMES = re.compile(r"\[\w+(?:, \w+)*\]")
_PICTURE = re.compile(r"""[^\s,\[\]"']+""")


def declare(context: Context) -> None:
    card_names.declare(context)
    for name, entry in context.section("cards"):
        rules = entry.map
        look = rules.text("look", "card")
        context.groups[name] = CardGroup(
            name, entry.key.span, rules.text("title"), rules.text("about"), look=look
        )
        owners = [rules, *(card.map for _, card in rules.section("named"))]
        values = [pair for each in owners for key in ("sides", "fields") for pair in each.section(key)]
        fields = [field for field, _ in values]
        drawn = next((pair for pair in values if LOOKS_LIKE_A_PICTURE.search(pair[1].value.span.text)), None)
        if drawn and "pictures" not in rules:
            advice = f"say whose letters it uses: add `pictures: {{{drawn[0]}: KIND}}` under `{name}`"
            context.misdeclare(drawn[1].value.span, "no-pictures", "this looks like a picture", advice)
        for field, pictured in rules.section("pictures"):
            if fields and field not in fields:
                message = f"none of the cards `{name}` has a `{field}`"
                context.misdeclare(
                    pictured.key.span, "no-field", message, suggest(field, fields, "they have")
                )


def check_designs(context: Context) -> None:
    written: list[tuple[Design, Map, Map]] = []
    for name, entry in context.section("cards"):
        group, shared = context.groups[name], entry.map
        for design_name, own in designs_in(name, entry):
            group.designs.append(design := _design(context, design_name, own, shared))
            written.append((design, own.map, shared))
            design.number = len(written)
    for design, rules, shared in written:
        _check_face(context, design, rules, shared)


def _check_face(context: Context, design: Design, own: Map, shared: Map) -> None:
    scope = Scope(missing=_without_this).bind(*context.fields.values())
    if show := own.get("show") or shared.get("show"):
        design.show = check_text(context, show, scope)
    if text := over(own.get("text"), shared.get("text")):
        first = comes_first(own.get("text"), shared.get("text"), _has_base)
        above = (*check_text(context, first, scope), "\n") if first else ()
        design.text = tuple(
            piece if isinstance(piece, str) else require_fixed(context, piece)
            for piece in (*above, *check_text(context, text, scope))
        )
    if corners := own.get("corners") or shared.get("corners"):
        design.corners = _corners(context, corners)


def _has_base(text: Node) -> bool:
    return isinstance(text, Scalar) and re.search(r"\{[^{}]*\bbase\b", text.text) is not None


def _without_this(name: str) -> str:
    return "on a card's face, a field needs only its name, as in `{cost}`" if name == "this" else ""


def _corners(context: Context, entry: Entry) -> tuple[str, ...]:
    words = {word.text: word for word in entry.items if isinstance(word, Scalar)}
    for name, word in words.items():
        field = context.fields.get(name)
        if not field:
            advice = suggest(name, context.fields, "the fields are") or "give a card one under `fields`"
            context.error(word.span, "unknown-name", f"no card has a field named `{name}`", advice)
        elif field.type.depth:
            message = f"`{name}` is {field.type}, which does not fit in a corner"
            context.error(word.span, "wrong-type", message, "show it in the card's `text`")
    if len(words) > _CORNERS:
        advice = "keep the key figures here, and put the others in the card's `text`"
        context.error(entry.value.span, "bad-value", f"a card has only {_CORNERS} corners", advice)
    return tuple(words)


def check_figures(context: Context) -> dict[str, Figure]:
    designs = (design for group in context.groups.values() for design in group.designs)
    corners = dict.fromkeys(name for design in designs for name in design.corners if name in context.fields)
    card, me, figures = Variable("card", CARD), Variable("me", PLAYER), {}
    for name, entry in context.section("table").section("figures"):
        if name not in corners:
            advice = f"add `{name}` to their `corners`"
            if name not in context.fields:
                advice = suggest(name, corners, "the corners are") or "list a field under their `corners`"
            context.error(entry.key.span, "unknown-name", f"no cards have `{name}` in a corner", advice)
        elif value := check_optional(context, entry, Scope().bind(card, me), context.fields[name].type):
            figures[name] = Figure(card, me, value)
    return figures


def _design(context: Context, name: str, entry: Entry, shared: Map) -> Design:
    own, span = entry.map, entry.key.span
    is_named = own is not shared
    # Named cards beside a `for` are extras, which its `where`, `fields` and `sides` say nothing about.
    inherited = own if is_named and "for" in shared else shared
    scope, combinations = Scope(), {}
    for field, values in own.section("for"):
        inner = replace(scope, missing=partial(_undeclared_member, context, field, values))
        source = as_list(context, check_fixed(context, values, inner, UNKNOWN))
        variable = Variable(field, source.type.element)
        _declare_field(context, field, variable.type, source)
        combinations[variable], scope = source, scope.bind(variable)

    def values_of(key: str) -> dict[str, Expr]:
        entries = {**inherited.section(key).entries, **own.section(key).entries}
        return {
            field: _value(context, field, each, shared, scope, key == "sides")
            for field, each in entries.items()
        }

    def setting(key: str, rules: Map, type: Type, default: int) -> Expr:
        given = own.get(key) or rules.get(key)
        return check_fixed(context, given, scope, type) if given else const(default, type, span)

    pile = card_names.own_pile(context, own.get("into") or shared.get("into"), name)
    return Design(
        name,
        span,
        own.text("title"),
        own.text("about"),
        is_named=is_named,
        combinations=combinations,
        where=setting("where", inherited, FLAG, True),
        copies=setting("copies", inherited, NUMBER, 1),
        fields=values_of("fields"),
        sides=values_of("sides"),
        into=pile or setting("into", inherited if "into" not in shared else shared, PLACE, 0),
        name_number=context.card_rules.names[name] if is_named else 0,
        sorted_by=None if is_named else _sort_key(context, shared, scope),
    )


def _undeclared_member(context: Context, field: str, values: Entry, name: str) -> str:
    is_slip = closest(name, [*context.kinds, *context.kinds_with_member])
    if is_slip or field in context.kinds or not _NAMES.fullmatch(values.scalar.text):
        return ""
    return f"declare these first, under `kinds`, as in `{field}: {values.scalar.text}`"


def _sort_key(context: Context, group: Map, scope: Scope) -> Expr | None:
    given = group.get("sorted_by")
    key = check_fixed(context, given, scope) if given else None
    if key and not is_ordered(key.type):
        return mismatch(context, key, "a number, a member or a player")
    return key


def _value(context: Context, field: str, entry: Entry, group: Map, scope: Scope, is_list: bool) -> Expr:
    if pictured := group.section("pictures").get(field):
        value = _pictures(context, entry, pictured.scalar, is_list)
    else:
        known = context.fields[field].type if field in context.fields else UNKNOWN
        value = check_fixed(context, entry, scope, list_of(known) if is_list else known)
    _declare_field(context, field, value.type.element if is_list else value.type, value)
    return value


def _declare_field(context: Context, name: str, type: Type, value: Expr) -> None:
    field = context.fields.setdefault(name, Variable(name, type))
    if shared := common(field.type, type):
        field.type = shared
    else:
        mismatch(context, value, f"{field.type}, like the other cards' `{name}`,")


def _pictures(context: Context, entry: Entry, kind_name: Scalar, is_list: bool) -> Expr:
    span = entry.value.span
    kind = context.kinds.get(kind_name.text)
    if not kind:
        advice = suggest(kind_name.text, context.section("kinds").entries, "the kinds are")
        context.error(kind_name.span, "unknown-name", f"there is no kind named `{kind_name.text}`", advice)
        return unknown(span)
    pictures = [
        _picture(context, kind, scalar, found)
        for scalar in entry.items
        if isinstance(scalar, Scalar)
        for found in _PICTURE.finditer(scalar.text)
    ]
    if is_list:
        return apply(builtins.LIST, span, *pictures, type=list_of(picture_of(kind.name)))
    if len(pictures) != 1:
        return context.error(span, "bad-picture", "one picture is needed here", "for several, use `sides`")
    return pictures[0]


def _picture(context: Context, kind: Kind, scalar: Scalar, found: re.Match[str]) -> Expr:
    numbers = {".": 0} | {member.written: number for number, member in enumerate(kind.members, 1)}
    span = scalar.span_of(*found.span())
    for offset, letter in enumerate(found[0], found.start()):
        if letter != "/" and letter not in numbers:
            letters = ", ".join(f"`{each}`" for each in numbers if len(each) == 1 and each != ".")
            advice = f"the letters are {letters}, and `.` is anything"
            if letter == "…":
                advice = "an editor has joined three dots into one character; type `...` again"
            elif letter.swapcase() in numbers:
                advice = f"did you mean `{letter.swapcase()}`? Capitals matter."
            message = f"no {kind.name} has the letter `{letter}`"
            return context.error(scalar.span_of(offset, offset + 1), "bad-picture", message, advice)
    rows = tuple(tuple(numbers[letter] for letter in row) for row in found[0].split("/"))
    if len({len(row) for row in rows}) > 1 or not rows[0]:
        advice = "give each row the same number of squares, with `.` for anything"
        return context.error(span, "bad-picture", f"the rows of `{found[0]}` differ in length", advice)
    return const(rows, picture_of(kind.name), span)
