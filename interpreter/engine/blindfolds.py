"""What a strategy must not read: all that its seat does not see, but for what its own piles hold."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from random import Random

from interpreter.backends.seats import SEEN, UNKNOWN, Blindfold, Secret
from interpreter.ir.layout import Layout, Slot, holds_cards
from interpreter.knowledge.compiled import CompiledGame
from interpreter.knowledge.watched import Watched
from interpreter.lowering.results import condition_of, conditions
from rulesdsl import RulesError, builtins
from rulesdsl.faults import Fault
from rulesdsl.model.declarations import Preference
from rulesdsl.model.expressions import Call, Declared, Expr, Function, Local, Variable, is_apply
from rulesdsl.model.types import CARD, PLACE, Type

_GAMES = 20
# In fuel. Each move is charged for being watched, besides what its rules spend.
_WORK, _WORK_OF_A_MOVE = 80_000_000, 160_000
# These lead from a card or a place that is in sight to one that may not be.
_LEADING_ON = (builtins.ZONE_OF, builtins.FACE_UP, builtins.ABOVE, builtins.PARENT)


def blindfold_for(game: CompiledGame) -> Blindfold:
    program, layout = game.program, game.program.layout
    known, seats = _piles_that_owners_know(game), range(1, layout.players + 1)
    places, slots = list(enumerate(layout.places)), list(enumerate(layout.slots))
    numbered: dict[object, int] = {each: at for at, each in enumerate(conditions(layout), 1)}

    def pool(number: int, seat: int) -> int:
        place = layout.places[number]
        if not number or place.audience >> seat & 1:
            return SEEN
        return UNKNOWN + number if number in known and place.owner == seat else UNKNOWN

    def secrets(seat: int) -> Iterator[Secret]:
        for number, slot in slots:
            if slot.var and not _is_seen(slot, seat):
                audiences = (slot.audiences if slot.card else [slot.audience]) if slot.var.seen_by else ()
                owners = sum(1 << at for at, audience in enumerate(audiences) if audience >> seat & 1)
                yield Secret(number, slot.card, owners, numbered.get(condition_of(slot), 0))

    told = {slot for menu in program.menus for slot in menu.arguments}
    return Blindfold(
        [[pool(number, seat) for number, _ in places] for seat in seats],
        [list(secrets(seat)) for seat in seats],
        [number for number, slot in slots if holds_cards(slot.type) and (slot.var or number in told)],
        bool(numbered),
    )


def _is_seen(slot: Slot, seat: int) -> bool:
    """Always."""
    is_plain = slot.var and slot.var.seen_by and not slot.card and not condition_of(slot)
    return bool(is_plain and slot.audience >> seat & 1)


def _piles_that_owners_know(game: CompiledGame) -> set[int]:
    """Face-down places, such as a deck-builder's deck, whose cards the owner could always list.

    A few watched games judge that. A place that they never fill is not one.
    """
    places, random, work = game.program.layout.places, Random(0), 0
    known = {at for at, place in enumerate(places) if place.owner and not place.audience >> place.owner & 1}
    filled = set[int]()
    for seed in range(_GAMES):
        with suppress(RulesError, Fault):
            watched = Watched(game, seed) if known and work < _WORK else None
            while watched and watched.player is not None and known and work < _WORK:
                position = watched.position
                work += _WORK_OF_A_MOVE + position.fuel_spent
                for place in [each for each in known if position.piles[each]]:
                    pile, knowledge = position.piles[place], position.knowledge[places[place].owner]
                    filled.add(place)
                    if len(list(knowledge.known_among(pile))) < len(pile):
                        known.remove(place)
                watched.apply(random.choice(watched.legal_moves()))
    return known & filled


def suspects(preferences: Iterable[Preference], layout: Layout) -> Iterator[Expr]:
    """Every part that could read a secret, and some that cannot. With none, no blindfold is needed."""
    seen = set[tuple[Function, frozenset[Variable]]]()
    for preference in preferences:
        action = preference.action
        sources = {each.variable: each.source for each in action.choices}
        parts = [
            preference.when,
            preference.by,
            *(each.chosen for each in action.choices[: len(preference.words)]),
        ]
        pending = [(part, frozenset([action.me])) for part in parts if part]
        for expr, mine in pending:
            given = [isinstance(each, Local) and each.variable in mine for each in expr.args]
            pending += [(each, mine) for each in expr.args]
            if isinstance(expr, Call):
                inner = frozenset(
                    name for name, is_me in zip(expr.function.parameters, given, strict=True) if is_me
                )
                if (expr.function, inner) not in seen:
                    seen.add((expr.function, inner))
                    pending.append((expr.function.body, inner))
            elif isinstance(expr, Local) and expr.variable in sources and _points(expr.type):
                pending.append((sources.pop(expr.variable), frozenset([action.me])))
            if _is_suspect(expr, any(given[:1]), action.inputs, layout):
                yield expr


def _points(type: Type) -> bool:
    return _points(type.element) if type.is_list else type in (CARD, PLACE)


def _is_suspect(expr: Expr, is_mine: bool, inputs: tuple[Variable, ...], layout: Layout) -> bool:
    players = layout.everyone - 1

    def is_hidden(places: Iterable[int]) -> bool:
        found = (layout.places[each] for each in places)
        return any((1 << place.owner if is_mine else players) & ~place.audience for place in found)

    def has_hidden_boards() -> bool:
        boards = (place for place in layout.places[1:] if place.zone.has_several)
        return any(players & ~place.audience for place in boards)

    match expr:
        case Call():
            return bool(expr.function.supposes)
        case Local():
            return expr.variable in inputs and _points(expr.type)
        case Declared(what="zone"):
            is_on_a_board = layout.model.zones[expr.name].board is not None
            return is_hidden(layout.places_of(expr.name)) or (is_on_a_board and has_hidden_boards())
        case Declared(what="place"):
            return has_hidden_boards()
        case Declared(what="var"):
            slots = [layout.slots[number] for number in layout.var_slots[expr.name].values()]
            return _points(expr.type) or not all(
                _is_seen(slot, seat)
                for slot in slots
                for seat in (slot.owners[:1] if is_mine else range(1, layout.players + 1))
            )
        case Declared():
            return expr.what == "group"
    if is_apply(expr, builtins.CARD_NAMED):
        # The card that stands for a name has the same fields wherever it is, unless they can change.
        return any(len(layout.sides[card]) > 1 for card in layout.first_named.values())
    return is_apply(expr, *_LEADING_ON)
