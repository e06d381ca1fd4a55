"""Games that differ from a given one only in what a seat has not seen. Future chance is the same."""

from __future__ import annotations

from contextlib import suppress
from random import Random

from interpreter.backends.interface import Position
from interpreter.backends.reference.position import ReferencePosition
from interpreter.contracts.moves import Move
from interpreter.inspection.leaks.differences import looks
from interpreter.ir.layout import Layout, holds_cards
from interpreter.knowledge.memory import retold, witness_of
from interpreter.knowledge.resampling.dealing import Deal, Dealer, redealt, renamed_choices
from interpreter.knowledge.resampling.searching import Search
from interpreter.knowledge.watched import Watched
from rulesdsl.faults import Fault
from rulesdsl.sizes import fingerprint

# So many cards are dealt, in search of a deal that changes who is asked.
_CARDS_DEALT = 500
_MOST_DEALS = 10
_EFFORT = 100


def other_deal(watched: Watched, seat: int, random: Random) -> Watched:
    return _dealt(watched, seat, Dealer(watched.position, watched.position.knowledge[seat + 1]).deal(random))


def _dealt(watched: Watched, seat: int, deal: Deal) -> Watched:
    position = retold(watched.position, seat + 1, redealt(watched.position, deal), deal.becomes)
    return Watched.laid_out(watched.game, position, watched.events, watched.moves_made)


def with_the_same_sights(
    before: Watched, move: Move, after: Watched, seat: int, random: Random
) -> Watched | None:
    """After the same move, in a deal that keeps the cards which the move shows to the seat."""
    knowledge, game = before.position.knowledge[seat + 1].copy(), before.game
    for look in looks(after, seat):
        knowledge.see(look.card)
    dealer, found = Dealer(before.position, knowledge), None
    for _ in range(min(_MOST_DEALS, 1 + _CARDS_DEALT // len(knowledge.could_be))):
        deal = dealer.deal(random)
        position = game.backend.adopt(redealt(before.position, deal))
        wanted = move._index, renamed_choices(game.program, move._index, move._values, deal.becomes)
        index = next(
            (at for at, each in enumerate(position.legal) if (each._index, each._values) == wanted), None
        )
        if index is not None:
            found = deal, position.legal[index]
            if _leads_elsewhere(position, index, after):
                break
    if not found:
        return None
    twin = _dealt(before, seat, found[0])
    twin.apply(found[1])
    return twin


def _leads_elsewhere(position: Position, index: int, real: Watched) -> bool:
    with suppress(Fault):
        position.play(index)
    return bool(position.asked) and (position.asked, position.site) != (
        real.position.asked,
        real.position.site,
    )


def could_be_forced(watched: Watched, seat: int, random: Random) -> bool:
    """Whether, for all that the seat has seen of the cards, whoever is asked might have had no choice."""
    dealer = Dealer(watched.position, watched.position.knowledge[seat + 1])
    deals = (redealt(watched.position, dealer.deal(random)) for _ in range(_MOST_DEALS))
    return any(map(has_no_choice, deals))


def has_no_choice(position: ReferencePosition) -> bool:
    with suppress(Fault):
        return position.fresh_tree(position.asked).size < 2
    return False


def secret_slots(layout: Layout, seat: int) -> list[int]:
    """Of the variables whose `seen_by` may leave the seat out."""
    return [
        number
        for number, slot in enumerate(layout.slots)
        if slot.var and slot.var.seen_by and not slot.card and not holds_cards(slot.type)
        if not (slot.audience >> seat + 1 & 1 and slot.var.seen_by.is_fixed)
    ]


def other_variables(watched: Watched, seat: int, random: Random) -> Watched | None:
    """With secret variables that fit all that the seat has been told. None if those are the real ones."""
    witness = witness_of(watched, seat)
    found = next(Search(witness).samples(random, _EFFORT), None) if witness and witness.is_exact else None
    if not found:
        return None
    sample, twin = found.position, watched.copy()
    for number in secret_slots(sample.layout, seat):
        twin.position.slots[number] = sample.slots[number]
    if list(map(fingerprint, twin.position.slots)) == list(map(fingerprint, watched.position.slots)):
        return None
    with twin.reporting_faults():
        twin.position.relist_moves()
    return twin


def other_opening(watched: Watched, seat: int, random: Random) -> Watched:
    """A game set up by the same chance, but for the cards that the seat has not seen and one roll."""
    position, layout = watched.position, watched.game.program.layout
    seen = {layout.faces[look.face].name for look in looks(watched, seat)}
    others = Watched(watched.game, random.getrandbits(64)).outcomes
    outcomes = []
    for number, outcome in enumerate(watched.outcomes):
        what, _, given = outcome.partition(" gives ")
        words = given.split()
        if what.startswith("shuffle"):
            unseen = [word for word in words if word not in seen]
            random.shuffle(unseen)
            words = [word if word in seen else unseen.pop() for word in words]
        elif what == "roll" and number < len(others):
            words[-1] = others[number].split()[-1]
        outcomes.append(f"{what} gives {' '.join(words)}")
    return Watched(watched.game, position.seed, outcomes)
