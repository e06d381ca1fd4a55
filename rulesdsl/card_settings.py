"""`mill.cost=4`: one named card's field, set wherever an option can be."""

from __future__ import annotations

from collections.abc import Mapping

from rulesdsl import limits
from rulesdsl.diagnostics import Report, RulesError, Span, suggest
from rulesdsl.model.declarations import Design, Model, Option, OptionValue
from rulesdsl.model.types import FLAG, NUMBER, TEXT
from rulesdsl.reading.merging import Merger
from rulesdsl.reading.nodes import Entry, Map, Node, Quoted, Scalar
from rulesdsl.reading.sheets.sheet import as_name


def is_for_a_card(name: str) -> bool:
    return "." in name


def as_option(model: Model, typed: str, where: Span) -> Option:
    """The setting under its proper name, with the values that it allows. Raises `RulesError`."""
    card, _, last = typed.rpartition(".")
    name, (_, design) = _card(model, card, where)
    field = _meant(last, [*model.fields, "copies"])
    full, span = f"{name}.{field}", design.span
    if field not in model.fields:
        if field == "copies":
            return Option(full, span, type=NUMBER, default=0, min=0, max=limits.CARDS)
        help = suggest(field, [*model.fields, "copies"], "you can set")
        raise RulesError.at(span, "bad-option", f"the rules use no field named `{last}`", help)
    type = model.fields[field].type
    if field not in design.sides:
        if type.base == "member":
            choices = tuple(member.name for member in model.kinds[type.kind].members)
            return Option(full, span, type=type, default=choices[0], choices=choices)
        defaults: dict[object, OptionValue] = {NUMBER: 0, FLAG: False, TEXT: ""}
        if type in defaults:
            return Option(full, span, type=type, default=defaults[type])
    reason = "has several sides" if field in design.sides else f"is {type}"
    raise RulesError.at(span, "bad-option", f"`{full}` {reason}", "change it in a house rule")


def with_settings(root: Map, model: Model, settings: Mapping[str, OptionValue]) -> Map:
    """The merged tree, as a house rule that changes those fields would leave it."""
    for name, value in settings.items():
        card, _, field = name.rpartition(".")
        group, design = _named_cards(model)[card]
        span, type = design.span, model.fields[field].type if field in model.fields else NUMBER
        text = f"{type.kind}.{value}" if type.base == "member" else str(value)
        node: Node = (Quoted if type == TEXT else Scalar)(text.lower() if type == FLAG else text, span, ())
        path = ["cards", group, "named", design.name, *["fields"] * (field in model.fields), field]
        for key in reversed(path):
            node = Map({key: Entry(Scalar(key, span, ()), node)}, span)
        assert isinstance(node, Map)
        root = Merger(Report(), {}).merge(root, node)
    return root


def _named_cards(model: Model) -> dict[str, tuple[str, Design]]:
    """Namesakes in different groups are `group.card`."""
    homes: dict[str, list[tuple[str, Design]]] = {}
    for group in model.groups.values():
        for design in group.designs:
            if design.is_named:
                homes.setdefault(design.name, []).append((group.name, design))
    return {
        name if len(found) == 1 else f"{each[0]}.{name}": each
        for name, found in homes.items()
        for each in found
    }


def _card(model: Model, typed: str, where: Span) -> tuple[str, tuple[str, Design]]:
    cards = _named_cards(model)
    name = _meant(typed, list(cards))
    for known, (group, design) in cards.items():
        if name == known or (name not in cards and as_name(typed) in _other_names(group, design)):
            return known, (group, design)
    namesakes = [each for each in cards if each.endswith(f".{name}")]
    if namesakes:
        help = f"say which: {' or '.join(f'`{each}`' for each in namesakes)}"
        raise RulesError.at(where, "bad-option", f"more than one card is named `{name}`", help)
    help = suggest(name, cards, "the cards with names are") or "only `named` cards and a sheet's can be set"
    raise RulesError.at(where, "bad-option", f"there is no card named `{typed}`", help)


def _other_names(group: str, design: Design) -> list[str]:
    title = as_name(design.title)
    return [as_name(f"{group}.{design.name}"), *[title] * (title not in ("", design.name))]


def _meant(typed: str, names: list[str]) -> str:
    """Whatever the capitals, spaces and dashes."""
    return (
        typed if typed in names else next((each for each in names if as_name(each) == as_name(typed)), typed)
    )
