"""Reads variables back from a view."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from interpreter.contracts.view import VarView
from interpreter.ir.layout import Layout, Slot
from rulesdsl.model.types import CARD, Type


class Unknown(LookupError):
    """The view does not say."""


def name_of_slot(layout: Layout, slot: Slot) -> str:
    assert slot.var
    pairs = zip(slot.var.per, slot.owners, strict=True)
    owners = [layout.written(per.type, owner) for per, owner in pairs if per.what != "cards"]
    return ".".join([*owners, slot.var.name])


def name_in_view(var: VarView) -> str:
    """The same as `name_of_slot`."""
    player = None if var["owner"] is None else f"p{var['owner'] + 1}"
    owners = [var["place"], var["label"]["value"] if "label" in var else None, player]
    named = [each["value"] for each in var["of"]] if "of" in var else [each for each in owners if each][:1]
    return ".".join([*named, var["name"]])


def value_in_view(layout: Layout, type: Type, data: Any, card_named: Callable[[str], int]) -> Any:
    """Undoes what a view makes of a value. Raises `Unknown`."""
    if type.is_list:
        return tuple(value_in_view(layout, type.element, item, card_named) for item in data)
    if not type.is_reference:
        return data
    if data is None:
        # A view writes an unknown card as it writes no card.
        if type == CARD:
            raise Unknown
        return 0
    if type == CARD:
        return card_named(data)
    for value in range(1, layout.count(type) or 0):
        if layout.written(type, value) == data:
            return value
    raise Unknown
