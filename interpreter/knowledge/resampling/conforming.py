"""The last resort: lays a witness's table out as a view shows it, with no regard to how it came to be so."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from functools import partial

from interpreter.contracts.moves import Result
from interpreter.contracts.view import CardView, VarView, ViewData
from interpreter.knowledge.compiled import CompiledGame
from interpreter.knowledge.labels import Knowledge
from interpreter.knowledge.resampling.dealing import bearers
from interpreter.knowledge.resampling.faces import FaceFinder
from interpreter.knowledge.resampling.witness import WitnessPosition
from interpreter.knowledge.views.variables import Unknown, name_in_view, name_of_slot, value_in_view

# A place, and a position in its list of cards.
Spot = tuple[int, int]


def conformed(game: CompiledGame, observer: int, near: WitnessPosition, table: ViewData) -> WitnessPosition:
    """Whatever the view does not show stays as it is in `near`."""
    position, layout = near.copy(), near.layout
    views = {
        (layout.place_numbers[place["name"]], at): card
        for place in table["places"]
        for at, card in enumerate(place["cards"])
    }
    cast = _cast(position, observer, views, FaceFinder.of(game))
    for each, knowledge in position.knowledge.items():
        known = {
            cast[spot]
            for spot, view in views.items()
            if view["face"] and (each == observer or view["public"])
        }
        _relearn(knowledge, near, cast, known)
    piles: list[list[int]] = [[] for _ in layout.places]
    for spot, view in views.items():
        card = cast[spot]
        piles[spot[0]].append(card)
        position.places[card], position.face_up[card] = spot[0], view["face_up"]
        _set_slots(position, layout.card_slots.get(card, []), view.get("vars", []))
    for place, pile in enumerate(piles[1:], 1):
        position.lay(place, tuple(pile))
    set_variables(position, table)
    _set_turn(position, table)
    return position


def set_variables(position: WitnessPosition, table: ViewData) -> None:
    slots = [number for number, slot in enumerate(position.layout.slots) if slot.var and not slot.card]
    _set_slots(position, slots, table["vars"])


def _cast(
    position: WitnessPosition, observer: int, views: dict[Spot, CardView], finder: FaceFinder
) -> dict[Spot, int]:
    """A card for each spot, from the same place if it can be. It turns the known ones to their sides."""
    layout, could_be = position.layout, position.knowledge[observer].could_be
    here = [sum(1 << card for card in pile) for pile in position.piles]
    likely = [position.knowledge[observer].labels_of(pile) for pile in position.piles]
    vague = sum(1 << card for card, labels in enumerate(could_be) if labels & ~layout.copies[card])
    faces = {spot: finder.drawn_as(view) for spot, view in views.items() if view["face"]}
    fits = {spot: sum({bearers(layout)[face] for face in each}) for spot, each in faces.items()}
    backs = {spot: layout.looks.get(view["look"], 0) for spot, view in views.items() if spot not in faces}
    cast, free = dict[Spot, int](), (1 << len(could_be)) - 2

    def fill(wanted: dict[Spot, int], by_place: list[int] | None, mask: int = -1) -> None:
        nonlocal free
        for spot, cards in wanted.items():
            if spot not in cast and (
                options := cards & free & mask & (by_place[spot[0]] if by_place else -1)
            ):
                cast[spot] = options.bit_length() - 1
                free ^= 1 << cast[spot]

    fill(fits, here)
    fill(fits, None)
    anything = dict.fromkeys(views, -1)
    for wanted in (backs, anything):
        fill(wanted, here, vague)
        fill(wanted, here)
        fill(wanted, likely)
        fill(wanted, None)
    for spot, each in faces.items():
        card = cast[spot]
        position.faces[card] = next(
            (face for face in each if face in layout.sides[card]), position.faces[card]
        )
    return cast


def _relearn(knowledge: Knowledge, near: WitnessPosition, cast: dict[Spot, int], known: set[int]) -> None:
    """A card that is not shown could be any that might have been in its place, or came there."""
    pinned = sum(1 << card for card in known)
    hidden: dict[int, list[int]] = {}
    for (place, _), card in cast.items():
        if card not in known:
            hidden.setdefault(place, []).append(card)
    could_be = [1 << card for card in range(len(knowledge.could_be))]
    for place, cards in hidden.items():
        labels = knowledge.labels_of([*cards, *near.piles[place]]) | sum(1 << card for card in cards)
        for card in cards:
            could_be[card] = knowledge.with_copies(labels) & ~pinned
    knowledge.could_be, knowledge.pinned, knowledge.sides_known = could_be, pinned | 1, pinned | 1
    for place, cards in hidden.items():
        deduced = [could_be[card] for card in cards if knowledge.knows_card(card)]
        deduced += (
            [] if near.layout.is_ordered[place] else [1 << each for each in knowledge.known_among(cards)]
        )
        for labels in deduced:
            knowledge.seen &= ~labels
    knowledge.seen |= pinned


def _set_slots(position: WitnessPosition, slots: list[int], views: list[VarView]) -> None:
    layout = position.layout
    by_name = {name_of_slot(layout, layout.slots[number]): number for number in slots} if views else {}
    for view in views:
        if number := by_name.get(name_in_view(view)):
            with suppress(Unknown):
                read = partial(_card_named, position, Counter[int]())
                position.slots[number] = value_in_view(layout, layout.slots[number].type, view["value"], read)


def _card_named(position: WitnessPosition, used: Counter[int], name: str) -> int:
    """Each copy in turn."""
    faces = position.layout.faces
    named = [card for card, face in enumerate(position.faces) if card and faces[face].name == name]
    if not named:
        raise Unknown
    card = min(named, key=used.__getitem__)
    used[card] += 1
    return card


def _set_turn(position: WitnessPosition, table: ViewData) -> None:
    turn, result, program = table["turn"], table["result"], position.program
    position.result = result and Result(tuple(result["winners"]), tuple(result["scores"]))
    if not turn:
        position.site = position.asked = 0
        position.slots[program.waiting] = ()
        return
    waiting = tuple(seat + 1 for seat in turn["waiting"])
    sites = [number for number, site in enumerate(program.sites) if site.menu.prompt.name == turn["prompt"]]
    sites.sort(
        key=lambda number: (
            len(waiting) > 1 and program.sites[number].answers is None,
            number != position.site,
        )
    )
    position.site, position.asked = sites[0], turn["seat"] + 1
    position.slots[program.waiting] = () if program.sites[sites[0]].answers is None else waiting
