"""Assembles one seat's view."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from interpreter.backends.move_tree import MoveTree
from interpreter.backends.moves import picked
from interpreter.contracts.moves import Move
from interpreter.contracts.view import (
    VIEW_VERSION,
    ArgumentView,
    CardView,
    Line,
    LogEntry,
    MoveView,
    PlaceView,
    ResultView,
    TeamView,
    TurnView,
    VarView,
    ViewData,
    ZoneView,
)
from interpreter.ir.layout import UNLIMITED, Layout, Slot
from interpreter.knowledge.observed import ObservedPosition
from interpreter.knowledge.teams import known_teams, sees_variable
from interpreter.knowledge.views.boards import describe_board, describe_spot
from interpreter.knowledge.views.cards import cards_in
from interpreter.knowledge.views.log import label_of
from interpreter.knowledge.views.phrases import (
    Own,
    Phrasebook,
    Sentence,
    Value,
    fill,
    mention,
    pay_for,
    pay_for_the_table,
    plain_text,
    title_of,
)
from rulesdsl.model.declarations import Choice, Kind, Zone
from rulesdsl.model.expressions import Expr
from rulesdsl.model.types import CARD, NUMBER, PLACE, PLAYER, Type

# Gives the whole log in words for an observer. The view holds that list itself, not a copy.
Reader = Callable[[Phrasebook, int], Sequence[LogEntry]]


def var_heading(phrasebook: Phrasebook, layout: Layout, slot: Slot) -> VarView:
    """All of a variable's view but its value."""
    assert slot.var
    place = layout.places[slot.owner("zones")]
    player = slot.owner("player") or place.owner
    view: VarView = {
        "name": slot.var.name,
        "title": title_of(slot.var),
        "owner": player - 1 if player else None,
        "place": place.name if slot.owner("zones") else None,
        "value": None,
        "text": [],
    }
    owners = [
        (per, owner) for per, owner in zip(slot.var.per, slot.owners, strict=True) if per.what != "cards"
    ]
    fields = [phrasebook.field(per.type, owner) for per, owner in owners]
    if len(slot.owners) > 1:
        view["of"] = fields
    # The first player, place and member have keys of their own, and the title names any more.
    for at, (per, _) in enumerate(owners):
        if any(earlier.what == per.what for earlier, _ in owners[:at]):
            view["title"] += f", {fields[at]['title']}"
        elif per.what == "kind":
            view["label"] = fields[at]
    return view


class _Onlooker:
    """What a view and its moves share: words, cards and variables, as one seat knows them."""

    def __init__(self, phrasebook: Phrasebook, position: ObservedPosition, seat: int | None) -> None:
        self._position, self._seat = position, seat
        self._observer = 0 if seat is None else seat + 1
        self._program, self._layout, self._phrasebook = position.program, position.layout, phrasebook
        # Where each card that has variables is, among its place's cards.
        self._indexes: dict[int, int] = {}

    def _line(self, sentence: Sentence, says_your: bool = True) -> Line:
        return self._phrasebook.line(sentence, self._observer, Own(self._observer) if says_your else None)

    def _cards(self, place: int) -> list[CardView]:
        cards, views = cards_in(self._position, self._phrasebook, place, self._observer)
        if self._layout.counters.keys().isdisjoint(cards):
            return views
        for card, view in zip(cards, views, strict=True):
            if counters := self._counters(card):
                view["vars"] = counters
        pairs = list(zip(cards, views, strict=True))
        if not self._layout.is_ordered[place]:
            # The order of copies in a hand would tell which of them each is.
            runs = (
                list(run) for _, run in groupby(pairs, lambda pair: (pair[1]["face"], pair[1]["face_up"]))
            )
            pairs = [pair for run in runs for pair in sorted(run, key=lambda pair: repr(pair[1].get("vars")))]
        self._indexes |= {card: at for at, (card, view) in enumerate(pairs) if "vars" in view}
        return [view for _, view in pairs]

    def _counters(self, card: int) -> list[VarView]:
        shown = [slot for slot, who in self._position.counters(card).items() if who >> self._observer & 1]
        return [self._var(self._layout.slots[slot], self._position.slots[slot]) for slot in shown]

    def _var(self, slot: Slot, value: Any) -> VarView:
        assert slot.var
        pay_for(self._position, slot.type, value, slot.var.span)
        view = var_heading(self._phrasebook, self._layout, slot)
        view["value"] = self._data(slot.type, value)
        view["text"] = self._line([mention(self._position, slot.type, value)], says_your=False)
        if slot.var.look:
            # A box that starts below zero is empty until the rules write in it, be it only a 0.
            view["blank"] = value == slot.start < 0 if slot.type == NUMBER else not value
        if slot.var.look == "sheet":
            view["sheet"] = True
        elif view.get("blank"):
            view["text"] = [{"text": "–", "plain": "-"}]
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


class ViewBuilder(_Onlooker):
    def build(self, log: Reader, title: str = "", secrets: bool = False, moves: bool = True) -> ViewData:
        """Without `moves`, the view lists none, and the rules that offer them are not run."""
        position, layout = self._position, self._layout
        pay_for_the_table(position)
        marks: dict[tuple[Type, int], list[str]] = {}
        for word, marked in layout.model.status.items():
            for each in dict.fromkeys(position.evaluate(marked)):
                marks.setdefault((marked.type.element, each), []).append(word)
        is_waited_for = self._observer in (position.waiting or (position.asked,)) and self._observer
        offered: list[MoveView] = []
        if moves and is_waited_for:
            legal = position.fresh_tree(self._observer)
            offered = list(map(MoveViews(self._phrasebook, position, self._seat, legal).move, legal.listed()))
        view: ViewData = {
            "version": VIEW_VERSION,
            "title": title,
            "seat": self._seat,
            "players": layout.players,
            "secrets": secrets,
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
            "moves": offered,
            "log": log(self._phrasebook, self._observer),
            "result": self._result(),
        }
        if self._phrasebook.printing.is_mostly_worded:
            view["worded"] = True
        if layout.model.teams:
            self._add_teams(view, layout.model.teams.kind)
        return view

    def _add_teams(self, view: ViewData, kind: Kind) -> None:
        view["teams"], known = [], known_teams(self._position, self._observer)
        for member, (seats, is_whole) in zip(kind.members, known, strict=True):
            title = title_of(member)
            team: TeamView = {"name": member.name, "title": title, "members": [*seats], "whole": is_whole}
            if member.color:
                team["color"] = member.color
            view["teams"].append(team)
            # As a mark too, which is all that a client from before teams can show.
            for seat in seats:
                view["status"][seat].insert(0, title)
            if (result := view["result"]) and {*seats} & {*result["winners"]}:
                result.setdefault("teams", []).append(title)

    def _holds(self, condition: Expr | None) -> bool:
        return condition is None or bool(self._position.evaluate(condition))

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
        if zone.board:
            describe_board(view, self._layout)
        return view

    def _place(self, number: int, status: list[str]) -> PlaceView:
        place = self._layout.places[number]
        view: PlaceView = {
            "name": place.name,
            "zone": place.zone.name,
            "owner": place.owner - 1 if place.owner else None,
            "parent": self._layout.places[place.parent].name if place.parent else None,
            "cards": self._cards(number) if self._position.piles[number] else [],
            "status": status,
        }
        if place.label:
            view["label"] = self._phrasebook.field(*place.label)
        if place.zone.board:
            describe_spot(view, number, self._layout, self._phrasebook)
        return view

    def _shows(self, slot: Slot) -> bool:
        return bool(
            slot.var and sees_variable(self._position, slot, self._observer) and self._holds(slot.var.shown)
        )

    def _turn(self, is_asked: bool) -> TurnView | None:
        position = self._position
        if not position.asked:
            return None
        prompt = position.menu.prompt
        sentence: Sentence = [title_of(prompt)]
        if is_asked and prompt.text is not None:
            names = {
                each: position.slots[at]
                for each, at in zip(prompt.parameters, position.menu.arguments, strict=True)
            }
            sentence = fill(position, prompt.text, names | {prompt.me: self._observer})
        waiting = [player - 1 for player in position.waiting or (position.asked,)]
        return {
            "seat": position.asked - 1,
            "waiting": waiting,
            "prompt": prompt.name,
            "text": self._line(sentence),
        }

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


class MoveViews(_Onlooker):
    """Puts a seat's legal moves into words."""

    def __init__(
        self, phrasebook: Phrasebook, position: ObservedPosition, seat: int | None, legal: MoveTree
    ) -> None:
        super().__init__(phrasebook, position, seat)
        self._word, faces = position.rules.maker.word, len(self._layout.faces)
        roots = filter(None, legal.actions.values()) if self._layout.counters else ()
        nodes = (node for root in roots for node in root.nodes() if node.spellings)
        variants = {spelling % faces for node in nodes for spelling in node.items if spelling >= faces}
        self._with_variants = {self._layout.faces[face].name for face in variants}
        self._places_read: set[int] = set()
        self._arguments: dict[tuple[Choice, int, str], ArgumentView] = {}

    def move(self, move: Move) -> MoveView:
        action = self._program.actions[move._index]
        names = self._position.names_for(action, self._observer, move._values)
        label = fill(self._position, label_of(self._position, action, names), names)
        pairs = zip(action.choices, move._values, strict=True)
        items = [(choice, item) for choice, value in pairs for item in picked(choice, value)]
        args = []
        for (choice, item), word in zip(items, move.args, strict=True):
            args.append(self._argument(choice, item, word))
            label += self._which(choice, item, word)
        return {
            "text": str(move),
            "action": action.name,
            "title": title_of(action),
            "label": self._line(label),
            "args": args,
        }

    def argument(self, choice: Choice, item: int, spelling: int) -> ArgumentView:
        return self._argument(choice, item, self._word(choice, spelling))

    def _which(self, choice: Choice, card: int, word: str) -> list[str | Value]:
        """Words that tell a card from its copies, if it needs any."""
        if (
            not self._with_variants
            or choice.item_type != CARD
            or word.partition("#")[0] not in self._with_variants
        ):
            return []
        counters = (f", {each['title']} {plain_text(each['text'])}" for each in self._counters(card))
        return [" (", Value(PLACE, self._position.places[card]), *counters, ")"]

    def _argument(self, choice: Choice, item: int, word: str) -> ArgumentView:
        if known := self._arguments.get((choice, item, word)):
            return known
        type = choice.item_type
        text = self._line([mention(self._position, type, item), *self._which(choice, item, word)])
        view: ArgumentView = {"choice": choice.variable.name, "type": "value", "name": word, "text": text}
        if item and type in (PLACE, CARD):
            place = item if type == PLACE else self._position.places[item]
            view["type"], view["place"] = (
                "place" if type == PLACE else "card",
                self._layout.places[place].name,
            )
            if type == CARD and item in self._layout.counters and place not in self._places_read:
                self._places_read.add(place)
                self._cards(place)
            if type == CARD and item in self._indexes:
                view["index"] = self._indexes[item]
        elif item and type == PLAYER:
            view["type"], view["seat"] = "player", item - 1
        self._arguments[choice, item, word] = view
        return view
