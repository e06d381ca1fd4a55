"""One name for a variable's value, which its slot and its view both give."""

from __future__ import annotations

from interpreter.contracts.view import VarView
from interpreter.ir.layout import Layout, Slot


def name_of_slot(layout: Layout, slot: Slot) -> str:
    assert slot.var
    pairs = zip(slot.var.per, slot.owners, strict=True)
    owners = [layout.written(per.type, owner) for per, owner in pairs if per.what != "cards"]
    return ".".join([*owners, slot.var.name])


def name_in_view(var: VarView) -> str:
    player = None if var["owner"] is None else f"p{var['owner'] + 1}"
    owners = [var["place"], var["label"]["value"] if "label" in var else None, player]
    named = [each["value"] for each in var["of"]] if "of" in var else [each for each in owners if each][:1]
    return ".".join([*named, var["name"]])
