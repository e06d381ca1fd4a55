"""The designs of card that a report speaks of, and what it means to take or to play one.

A move *names* the cards that it chooses, the top cards of the places that it chooses if the mover sees them,
and the cards that have a member that it chooses. It *takes* a card that it brings into one of the mover's
places from any other, if it names that card, or names none and the mover could see it. If it takes none, it
*plays* each card that its first such choice names and that leaves its place. An answer to a card's question
plays nothing.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from interpreter.backends.reference.position import Whereabouts
from interpreter.backends.seats import CARDS, TOPS, Ban, Naming
from interpreter.contracts.moves import Move
from interpreter.engine.game import Game
from interpreter.ir.layout import Layout
from rulesdsl.model.declarations import Action
from rulesdsl.model.types import CARD, CARD_NAME, PLACE, Type

# A group with more faces than this is told by the members of its kinds instead.
_MOST_FACES = 30


class Design(NamedTuple):
    name: str
    title: str
    cards: frozenset[int]


@lru_cache(maxsize=8)
def designs_of(game: Game) -> dict[str, Design]:
    """Named cards, and the faces or members of those made from kinds. Designs may share cards."""
    layout, found = game.program.layout, dict[str, tuple[str, set[int]]]()
    faces = {card: layout.faces[sides[0]] for card, sides in enumerate(layout.sides) if card}
    names: dict[str, set[str]] = {}
    for face in faces.values():
        names.setdefault(face.group.name, set()).add(face.name)
    for card, face in faces.items():
        fields = [name for name in face.named_by if name not in face.design.sides]
        if face.group.look == "die":
            continue
        if face.design.is_named or not fields:
            parts = [(face.design.name, face.design.title)]
        elif fields[1:] and len(names[face.group.name]) <= _MOST_FACES:
            parts = [(face.name, face.name)]
        else:
            parts = [_part(layout, name, face.values[name]) for name in fields]
        for name, title in parts:
            found.setdefault(name, (title or name.replace("_", " ").capitalize(), set()))[1].add(card)
    return {name: Design(name, title, frozenset(cards)) for name, (title, cards) in found.items()}


def _part(layout: Layout, field: str, value: int) -> tuple[str, str]:
    type = layout.model.fields[field].type
    if type.base == "member" and value:
        return layout.member(type, value).name, layout.member(type, value).title
    return f"{field} {layout.written(type, value)}", ""


class Uses:
    """Tells which cards a move took or played. `broke_ban` in `seating.c` does the same."""

    def __init__(self, game: Game) -> None:
        layout, actions = game.program.layout, game.program.actions
        self._places, self._cards = layout.places, range(len(layout.cards))
        self._namings = [tuple(_namings(action, layout)) for action in actions]
        self._plays = [action.name in game.rules.document.root.section("actions") for action in actions]

    def ban(self, design: Design, is_on_taking: bool) -> Ban:
        return Ban([card in design.cards for card in self._cards], is_on_taking, self._namings, self._plays)

    def of(
        self, player: int, move: Move, before: Whereabouts, after: Whereabouts
    ) -> tuple[list[int], list[int]]:
        """The cards taken, and those played."""
        taken, played, namings = list[int](), list[int](), self._namings[move._index]
        for card in [
            card
            for card, was, now in zip(self._cards, before.places, after.places, strict=True)
            if was != now
        ]:
            was, now = self._places[before.places[card]], self._places[after.places[card]]
            is_seen = before.face_up[card] or was.audience >> player & 1
            named = [
                _names(each, move, card, before.tops) and (is_seen or each.how != TOPS) for each in namings
            ]
            if was.owner != player == now.owner:
                taken += [card] * bool(any(named) if named else is_seen)
            elif any(named[:1]) and (is_seen or namings[0].how == CARDS):
                played.append(card)
        return taken, played if self._plays[move._index] and not taken else []


def _names(naming: Naming, move: Move, card: int, tops: Sequence[int]) -> bool:
    value = move._values[naming.choice - 1]
    items = value if naming.is_list else (value,)
    if isinstance(naming.how, tuple):
        return bool(naming.how[card]) and naming.how[card] in items
    return card in (items if naming.how == CARDS else map(tops.__getitem__, items))


def _namings(action: Action, layout: Layout) -> Iterator[Naming]:
    for at, choice in enumerate(action.choices, 1):
        if choice.item_type in (CARD, PLACE):
            yield Naming(at, not choice.is_plain, CARDS if choice.item_type == CARD else TOPS)
        elif choice.item_type.base == "member" and any(members := _members(choice.item_type, layout)):
            yield Naming(at, not choice.is_plain, members)


def _members(type: Type, layout: Layout) -> tuple[int, ...]:
    """Each card's member of one kind, if a field that never changes gives it one."""
    if type == CARD_NAME:
        return (0, *(design.name_number for design in layout.designs[1:]))
    fields = [name for name, field in layout.model.fields.items() if field.type == type]
    faces = (layout.faces[sides[0]] for sides in layout.sides[1:])
    fixed = (
        [each.values[name] for name in fields if name in each.values and name not in each.design.sides]
        for each in faces
    )
    return (0, *(next(iter(values), 0) for values in fixed))
