"""Games that differ from a given one only in what a seat has not seen. Future chance is the same."""

from __future__ import annotations

from contextlib import suppress
from random import Random

from interpreter.backends.interface import Position
from interpreter.backends.reference.position import ReferencePosition
from interpreter.contracts.moves import Move
from interpreter.inspection.leaks.differences import looks, sights
from interpreter.ir.layout import Layout, holds_cards
from interpreter.knowledge.memory import retold, witness_of
from interpreter.knowledge.resampling.dealing import Deal, Dealer, redealt, renamed_choices
from interpreter.knowledge.resampling.searching import Search
from interpreter.knowledge.teams import clues_to_teams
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
    mover = before.position.asked
    clues, movers_team = clues_to_teams(before.position, seat + 1), _team_of(before.position, mover)
    for _ in range(min(_MOST_DEALS, 1 + _CARDS_DEALT // len(knowledge.could_be))):
        deal = dealer.deal(random)
        dealt = redealt(before.position, deal)
        if clues_to_teams(dealt, seat + 1) != clues:
            continue
        position = game.backend.adopt(dealt)
        wanted = move._index, renamed_choices(game.program, move._index, move._values, deal.becomes)
        index = next(
            (at for at, each in enumerate(position.legal) if (each._index, each._values) == wanted), None
        )
        if index is not None:
            found = deal, position.legal[index]
            if _leads_elsewhere(position, index, after) or _team_of(dealt, mover) != movers_team:
                break
    if not found:
        return None
    twin = _dealt(before, seat, found[0])
    twin.apply(found[1])
    return twin


def _team_of(position: ReferencePosition, player: int) -> list[bool]:
    return [player - 1 in team.seats for team in clues_to_teams(position, player)]


def onlookers(watched: Watched) -> list[int]:
    """The seats that do not know the team of whoever is asked, where teams are secret."""
    position = watched.position
    clues = (clues_to_teams(position, seat + 1) for seat in range(watched.game.players))
    return [
        seat
        for seat, teams in enumerate(clues)
        if teams and not any(position.asked - 1 in team.seats for team in teams)
    ]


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
    faces, seen = watched.game.program.layout.faces, sights(watched, seat)
    outcomes = _other_outcomes(watched, {faces[face].name for face in seen}, random)
    if outcomes == list(watched.outcomes):
        # Roles are few, and others hold copies of the seat's own, so those must move too.
        for _ in range(_MOST_DEALS if any(each.startswith("shuffle") for each in outcomes) else 0):
            twin = Watched(watched.game, watched.position.seed, _other_outcomes(watched, set(), random))
            if sights(twin, seat) == seen and twin.outcomes != watched.outcomes:
                return twin
    return Watched(watched.game, watched.position.seed, outcomes)


def _other_outcomes(watched: Watched, seen: set[str], random: Random) -> list[str]:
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
    return outcomes
