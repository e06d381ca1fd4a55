"""What one seat glimpsed during the latest move."""

from __future__ import annotations

from contextlib import suppress

from interpreter.contracts.view import CardView, GlimpseView, ViewData
from interpreter.knowledge.glimpses import GlimpsedPosition
from interpreter.knowledge.views.cards import cards_in
from interpreter.knowledge.views.phrases import Phrasebook
from rulesdsl.faults import Fault


def add_glimpses(view: ViewData, phrasebook: Phrasebook, position: GlimpsedPosition) -> None:
    observer, layout = 0 if view["seat"] is None else view["seat"] + 1, position.layout
    for glimpse in position.glimpses:
        if not (swept := glimpse.places_for(observer)):
            continue
        changed: dict[str, list[CardView]] = {}
        with suppress(Fault):  # a face that cannot be worded is no reason to lose the view
            for place in view["places"]:
                number = layout.place_numbers[place["name"]]
                if place["cards"] or glimpse.position.piles[number]:
                    _, cards = cards_in(glimpse.position, phrasebook, number, observer)
                    if cards != cards_in(position, phrasebook, number, observer)[1]:
                        changed[place["name"]] = cards
            seen: GlimpseView = {"swept": [layout.places[place].name for place in swept], "cards": changed}
            if changed:
                view.setdefault("glimpses", []).append(seen)
