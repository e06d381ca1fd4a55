"""Where a trial showed other cards than a view did, finds a deal and chance that would have shown those."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from interpreter.contracts.view import CardView
from interpreter.knowledge import journal
from interpreter.knowledge.compiled import CompiledGame
from interpreter.knowledge.glances import Glance
from interpreter.knowledge.resampling.dealing import Dealer, bearers
from interpreter.knowledge.resampling.faces import FaceFinder
from interpreter.knowledge.resampling.matching import Contradiction
from interpreter.knowledge.resampling.recollection import Recollection
from interpreter.knowledge.resampling.scripting import Script, write_script
from interpreter.knowledge.resampling.witness import WitnessPosition


class Wish(NamedTuple):
    """A card that came to light with one of the faces `seen` should have had one of those `wanted`."""

    cards: Sequence[int] | None  # None for any
    seen: list[int]
    wanted: list[int]


def correction(
    game: CompiledGame,
    observer: int,
    trial: tuple[WitnessPosition, WitnessPosition],
    glances: tuple[Glance, Glance],
    random: Random,
) -> Script | None:
    """`trial` is before and after a move. `glances` are what it showed, and what it should have."""
    (before, after), finder = trial, FaceFinder.of(game)
    on_the_table = list(_on_the_table(after, *glances, finder))
    for wishes in (
        on_the_table,
        _in_the_log(*glances, finder),
        _by_elimination(on_the_table, after, observer),
    ):
        entries, sides = after.journal[:], dict[int, int]()
        if sum(_grant(wish, entries, sides, before, observer, random) for wish in wishes):
            story = before.restarted(observer, 0), *entries, after.paused(observer, 1, "")
            try:
                recollection = Recollection(game.program, observer, story, {})
                deal = Dealer(after, recollection.knowledge, sides).deal(random)
                return write_script(recollection, deal, random)
            except Contradiction:
                return None
    return None


def _on_the_table(
    position: WitnessPosition, shown: Glance, right: Glance, finder: FaceFinder
) -> Iterator[Wish]:
    layout = position.layout
    for mine, theirs in zip(shown.table["places"], right.table["places"], strict=True):
        if mine["cards"] == theirs["cards"]:
            continue
        place = layout.place_numbers[mine["name"]]
        pile = position.piles[place]
        if layout.is_ordered[place]:
            for card, one, other in zip(pile[::-1], mine["cards"][::-1], theirs["cards"][::-1], strict=False):
                if (
                    one["face"]
                    and other["face"]
                    and (one["face"], one["look"]) != (other["face"], other["look"])
                ):
                    yield Wish([card], finder.drawn_as(one), finder.drawn_as(other))
        else:
            ones, others = (_faces(each["cards"], finder) for each in (mine, theirs))
            yield from _paired(pile, ones, others, bearers(layout))


def _faces(cards: list[CardView], finder: FaceFinder) -> list[list[int]]:
    return [finder.drawn_as(card) for card in cards if card["face"]]


def _paired(
    cards: Sequence[int] | None, ones: list[list[int]], others: list[list[int]], cards_with: Sequence[int]
) -> Iterator[Wish]:
    """Each face that should not be there, with one that is missing: another side of its card, if any is."""
    spare = []
    for faces in ones:
        others.remove(faces) if faces in others else spare.append(faces)
    for faces in spare[: len(others)]:
        wanted = next((each for each in others if cards_with[each[0]] == cards_with[faces[0]]), others[0])
        others.remove(wanted)
        yield Wish(cards, faces, wanted)


def _by_elimination(wishes: list[Wish], position: WitnessPosition, observer: int) -> Iterator[Wish]:
    """The last cards of a deck are known as those that have not gone by, so it is those that must change."""
    gone = [card for card in range(1, len(position.places)) if not position.watchers(card) >> observer & 1]
    return (Wish(gone, wish.wanted, wish.seen) for wish in wishes)


def _in_the_log(shown: Glance, right: Glance, finder: FaceFinder) -> Iterator[Wish]:
    for mine, theirs in zip(shown.lines, right.lines, strict=False):
        if mine != theirs:
            pairs = zip(finder.named_in(mine["text"]), finder.named_in(theirs["text"]), strict=False)
            yield from (Wish(None, one, other) for one, other in pairs if one != other)


def _grant(
    wish: Wish,
    entries: list[journal.Entry],
    sides: dict[int, int],
    before: WitnessPosition,
    observer: int,
    random: Random,
) -> bool:
    """Rewrites what was seen of one card. `sides` collects the side that each such card ends up showing."""
    layout = before.layout
    looks = [
        (at, entry)
        for at, entry in enumerate(entries)
        if isinstance(entry, journal.Looked) and entry.observers >> observer & 1
    ]
    news = {entry.card for _, entry in looks if entry.surprised >> observer & 1} - sides.keys()
    fitting = [
        (at, entry)
        for at, entry in looks
        if entry.card in news and entry.face in wish.seen and (wish.cards is None or entry.card in wish.cards)
    ]
    if not fitting:
        return False
    moment, (card, face, *_) = random.choice(fitting) if wish.cards is None else fitting[-1]
    own, wanted = layout.sides[card], random.choice(wish.wanted)
    wanted = next((each for each in wish.wanted if each in own), wanted)
    new = layout.sides[bearers(layout)[wanted].bit_length() - 1]
    turn = (wanted - new[0]) - (face - own[0])
    rolls = [at for at, each in enumerate(entries) if isinstance(each, journal.Rolled) and card in each.cards]
    for at, entry in looks:
        if entry.card == card:
            is_same_roll = not any(min(at, moment) < roll < max(at, moment) for roll in rolls)
            sides[card] = (entry.face - own[0] + turn * is_same_roll) % len(new)
            entries[at] = entry._replace(face=new[sides[card]])
    return True
