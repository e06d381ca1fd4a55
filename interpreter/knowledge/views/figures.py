"""Cards' key figures as they stand in play, by the rule file's `table.figures`."""

from __future__ import annotations

from contextlib import suppress

from interpreter.backends.reference.position import Rules
from interpreter.contracts.view import FigureView, ViewData
from interpreter.knowledge.views.known import KnownPosition
from interpreter.knowledge.views.phrases import Phrasebook
from rulesdsl.faults import Fault


def update_figures(view: ViewData, phrasebook: Phrasebook, rules: Rules) -> None:
    """They are worked out from the view alone. One that needs more, or that fails, stays as printed."""
    layout = rules.program.layout
    if not (figures := layout.model.figures):
        return
    known = KnownPosition(rules, phrasebook, view, {})
    shown = {zone["name"] for zone in view["zones"] if zone["shown"]}
    asked = view["turn"]["seat"] + 1 if view["turn"] else 0

    def present(figure: FigureView, card: int, me: int) -> FigureView:
        if rule := figures.get(figure.get("field", "")):
            with suppress(LookupError, Fault):
                value = known.evaluate(rule.value, {rule.card: card, rule.me: me})
                if (now := phrasebook.field(rule.value.type, value)) != figure["of"]:
                    return {**figure, "of": now, "printed": figure["of"]}
        return figure

    with known.one_budget():
        for card, seen in known.views.items():
            place, face = layout.places[known.places[card]], seen["face"]
            if face and "figures" in face and place.zone.name in shown:
                now = [present(each, card, place.owner or asked) for each in face["figures"]]
                if now != face["figures"]:
                    seen["face"] = {**face, "figures": now}
