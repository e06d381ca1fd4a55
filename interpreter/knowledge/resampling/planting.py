"""Small changes to a witness's hidden cards, which may account for a view sooner than a new deal."""

from __future__ import annotations

from collections import Counter
from random import Random

from interpreter.contracts.view import PlaceView, ViewData
from interpreter.knowledge.compiled import CompiledGame
from interpreter.knowledge.glances import Glance, changed_places
from interpreter.knowledge.labels import Knowledge, labels_in
from interpreter.knowledge.observed import ObservedPosition
from interpreter.knowledge.resampling.dealing import Deal, bearers
from interpreter.knowledge.resampling.faces import FaceFinder
from interpreter.knowledge.resampling.matching import Contradiction, match

_USUALLY = 0.8


class Planter:
    """Puts the cards that a view brings to light where they may have come from."""

    def __init__(self, game: CompiledGame, before: ViewData | None, glance: Glance) -> None:
        layout, finder = game.program.layout, FaceFinder.of(game)
        changes, cards_with = changed_places(before, glance.table), bearers(layout)
        self._changed = {layout.place_numbers[now["name"]] for now, _ in changes}

        def shown(places: list[PlaceView]) -> Counter[int]:
            cards = (card for place in places for card in place["cards"] if card["face"])
            return Counter(cards_with[finder.drawn_as(card)[0]] for card in cards)

        named = [cards_with[faces[0]] for entry in glance.lines for faces in finder.named_in(entry["text"])]
        new = shown([now for now, _ in changes]) - shown([was for _, was in changes]) - Counter(named)
        # For each card that is named or newly shown, its copies.
        self._wanted = [*dict.fromkeys(named), *new.elements()]

    def deal(self, position: ObservedPosition, observer: int, random: Random) -> Deal | None:
        """It exchanges as few hidden cards as it can. None if that is none."""
        knowledge = position.knowledge[observer]
        could_be, copies = knowledge.could_be, knowledge.copies
        becomes = list(range(len(could_be)))
        hidden = {card for card, labels in enumerate(could_be) if labels & ~copies[card]}
        for number, wanted in enumerate(self._wanted):
            places = self._sources(position, is_own=not number and random.random() < _USUALLY)
            piles = (
                [card for card in position.piles[at] if card in hidden and could_be[card] & wanted]
                for at in places
            )
            if not (sources := [cards for cards in piles if cards]):
                continue
            pile = random.choice(sources)
            card = pile[-1] if random.random() < _USUALLY else random.choice(pile)
            holders = (becomes.index(label) for label in labels_in(wanted))
            if others := [
                each for each in holders if each in hidden and _can_exchange(knowledge, becomes, card, each)
            ]:
                other = random.choice(others)
                becomes[card], becomes[other] = becomes[other], becomes[card]
                hidden.remove(card)
        return None if becomes == sorted(becomes) else Deal(becomes, position.faces)

    def _sources(self, position: ObservedPosition, is_own: bool) -> list[int]:
        """The first card that a move names is usually the mover's."""
        places = position.layout.places
        own = [at for at, pile in enumerate(position.piles) if pile and places[at].owner == position.asked]
        own = [place for place in own if place in self._changed] or own
        return own if is_own and own else sorted({*own, *self._changed})


def exchange(position: ObservedPosition, observer: int, random: Random) -> Deal | None:
    """Of two hidden cards in different places. A card in a small pile is as likely as any in a large one."""
    knowledge = position.knowledge[observer]
    could_be, copies = knowledge.could_be, knowledge.copies
    piles = ([card for card in pile if could_be[card] & ~copies[card]] for pile in position.piles)
    hidden = [cards for cards in piles if cards]
    if not hidden:
        return None
    one, becomes = random.choice(random.choice(hidden)), list(range(len(could_be)))
    others = [
        card
        for cards in hidden
        for card in cards
        if position.places[card] != position.places[one] and _can_exchange(knowledge, becomes, one, card)
    ]
    other = random.choice(others or [one])
    becomes[one], becomes[other] = other, one
    return Deal(becomes, position.faces)


def _can_exchange(knowledge: Knowledge, becomes: list[int], one: int, other: int) -> bool:
    """Two decks may each be known to hold so many of a card, so its copies must all still have a label."""
    could_be, copies = knowledge.could_be, knowledge.copies
    for leaves, arrives in ((one, other), (other, one)):
        labels = copies[becomes[leaves]]
        if not could_be[arrives] & labels:
            return False
        if (could_be[arrives] ^ could_be[leaves]) & labels and labels != copies[becomes[arrives]]:
            holders = [
                arrives if at == leaves else at for at, card in enumerate(becomes) if labels >> card & 1
            ]
            try:
                match([could_be[at] & labels for at in holders], Random(0))
            except Contradiction:
                return False
    return True
