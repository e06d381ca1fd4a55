"""Assembles one seat's view."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from interpreter.compiler.layout import UNLIMITED, Slot
from interpreter.moves import Move
from interpreter.runtime.move_tables import picked
from interpreter.runtime.observed import ObservedPosition
from interpreter.runtime.stepping import action_names
from interpreter.view_format import (
    VIEW_VERSION,
    ArgumentView,
    Line,
    MoveView,
    PlaceView,
    ResultView,
    TurnView,
    VarView,
    ViewData,
    ZoneView,
)
from interpreter.views.cards import cards_in
from interpreter.views.log import Event, Retold, label_of
from interpreter.views.phrases import Own, Sentence, fill, mention, title_of
from rulesdsl.model.declarations import Zone
from rulesdsl.model.expressions import Expr
from rulesdsl.model.types import CARD, PLACE, PLAYER, Type, member_of

if TYPE_CHECKING:
    from interpreter.game import Game


class ViewBuilder:
    def __init__(self, game: Game, position: ObservedPosition, seat: int | None) -> None:
        self._game, self._position, self._seat = game, position, seat
        self._observer = 0 if seat is None else seat + 1
        self._program, self._layout, self._phrasebook = game.program, game.program.layout, game.phrasebook

    def build(self, log: Sequence[Event | Retold]) -> ViewData:
        position, layout = self._position, self._layout
        marks: dict[tuple[Type, int], list[str]] = {}
        for word, marked in layout.model.status.items():
            for each in dict.fromkeys(self._program.evaluate(marked, position)):
                marks.setdefault((marked.type.element, each), []).append(word)
        is_waited_for = self._observer in (position.waiting or (position.asked,)) and self._observer
        return {
            "version": VIEW_VERSION,
            "title": self._game.rules.title,
            "seat": self._seat,
            "players": layout.players,
            "secrets": self._game.secrets,
            "zones": [self._zone(zone) for zone in layout.model.zones.values()],
            "places": [
                self._place(place, marks.get((PLACE, place), []))
                for zone in layout.model.zones
                for place in layout.places_of(zone)
            ],
            "vars": [
                self._var(slot, value)
                for slot, value in zip(layout.slots, position.slots, strict=True)
                if self._shows(slot)
            ],
            "status": [marks.get((PLAYER, player), []) for player in range(1, layout.players + 1)],
            "turn": self._turn(bool(is_waited_for)),
            "moves": [self._move(move) for move in position.moves_of(self._observer)]
            if is_waited_for
            else [],
            "log": [event.entry(self._phrasebook, self._observer) for event in log],
            "result": self._result(),
        }

    def _line(self, sentence: Sentence, says_your: bool = True) -> Line:
        return self._phrasebook.line(sentence, self._observer, Own(self._observer) if says_your else None)

    def _holds(self, condition: Expr | None) -> bool:
        return condition is None or bool(self._program.evaluate(condition, self._position))

    def _zone(self, zone: Zone) -> ZoneView:
        places = [
            self._layout.places[place] for place in self._layout.places_of(zone.name)
        ] or self._layout.places[:1]
        is_ordered, last = places[0].ordered, places[-1]
        look: Any = "grid" if zone.is_grid else zone.look or ("pile" if is_ordered else "row")
        view: ZoneView = {
            "name": zone.name,
            "title": title_of(zone),
            "about": zone.about,
            "look": look,
            "holds": None if last.holds == UNLIMITED else last.holds,
            "ordered": is_ordered,
            "shown": self._holds(zone.shown),
        }
        if zone.is_grid:
            view["columns"], view["rows"] = last.column, last.row
        return view

    def _place(self, number: int, status: list[str]) -> PlaceView:
        place = self._layout.places[number]
        view: PlaceView = {
            "name": place.name,
            "zone": place.zone.name,
            "owner": place.owner - 1 if place.owner else None,
            "parent": self._layout.places[place.parent].name if place.parent else None,
            "cards": cards_in(self._position, self._phrasebook, number, self._observer)
            if self._position.piles[number]
            else [],
            "status": status,
        }
        if place.label:
            view["label"] = self._phrasebook.field(*place.label)
        if place.column:
            view["column"], view["row"] = place.column, place.row
        return view

    def _shows(self, slot: Slot) -> bool:
        return bool(slot.var and slot.audience >> self._observer & 1 and self._holds(slot.var.shown))

    def _var(self, slot: Slot, value: Any) -> VarView:
        assert slot.var
        per = slot.var.per
        place = self._layout.places[slot.owner] if per.what == "zones" else None
        player = place.owner if place else slot.owner if per.what == "player" else 0
        view: VarView = {
            "name": slot.var.name,
            "title": title_of(slot.var),
            "owner": player - 1 if player else None,
            "place": place.name if place else None,
            "value": self._data(slot.type, value),
            "text": self._line([mention(self._position, slot.type, value)], says_your=False),
        }
        if per.what == "kind":
            view["label"] = self._phrasebook.field(member_of(per.names[0]), slot.owner)
        return view

    def _data(self, type: Type, value: Any) -> Any:
        if type.is_list:
            items = [self._data(type.element, item) for item in value]
            is_partly_known = type.element == CARD and None in items
            return sorted(items, key=lambda name: (name is None, name or "")) if is_partly_known else items
        if not type.is_reference:
            return bool(value) if type.base == "flag" else value
        if not value or (type == CARD and not self._position.knows(self._observer, value)):
            return None
        return self._layout.written(type, self._position.faces[value] if type == CARD else value)

    def _turn(self, is_asked: bool) -> TurnView | None:
        position = self._position
        if not position.asked:
            return None
        prompt = self._program.flow.sites[position.site].prompt
        sentence: Sentence = [title_of(prompt)]
        if is_asked and prompt.text is not None:
            names = {each: position.slots[self._program.flow.slots[each]] for each in prompt.parameters}
            sentence = fill(position, prompt.text, names | {prompt.me: self._observer})
        waiting = [player - 1 for player in position.waiting or (position.asked,)]
        return {
            "seat": position.asked - 1,
            "waiting": waiting,
            "prompt": prompt.name,
            "text": self._line(sentence),
        }

    def _move(self, move: Move) -> MoveView:
        action = self._program.actions[move._index]
        names = action_names(self._position, action, self._observer, move._values)
        written = iter(move.args)
        return {
            "text": str(move),
            "action": action.name,
            "title": title_of(action),
            "label": self._line(fill(self._position, label_of(self._position, action, names), names)),
            "args": [
                self._argument(choice.variable.name, choice.item_type, item, next(written))
                for choice, value in zip(action.choices, move._values, strict=True)
                for item in picked(choice, value)
            ],
        }

    def _argument(self, choice: str, type: Type, item: int, name: str) -> ArgumentView:
        text = self._line([mention(self._position, type, item)])
        view: ArgumentView = {"choice": choice, "type": "value", "name": name, "text": text}
        if item and type in (PLACE, CARD):
            view["type"] = "place" if type == PLACE else "card"
            view["place"] = self._layout.places[item if type == PLACE else self._position.places[item]].name
        elif item and type == PLAYER:
            view["type"], view["seat"] = "player", item - 1
        return view

    def _result(self) -> ResultView | None:
        result, scoring = self._position.result, self._layout.model.scoring
        if result is None:
            return None
        players = range(1, self._layout.players + 1) if scoring.why is not None else ()
        why = [
            self._line(fill(self._position, scoring.why or (), {scoring.player: each}), False)
            for each in players
        ]
        return {"winners": list(result.winners), "scores": list(result.scores), "why": why}
