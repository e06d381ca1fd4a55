"""A quick way to a sample, for games that allow it: take the real position, and forget its secrets.

Native code deals the unseen cards again, and puts each secret slot back to its starting value. That needs no
witness, which takes longer to keep up than `easy` takes to think.
"""

from __future__ import annotations

from contextlib import suppress
from random import Random
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from interpreter.bots.secrecy import secret_slots
from interpreter.ir.layout import Layout, Slot, holds_cards
from interpreter.knowledge.watched import Watched
from rulesdsl import RulesError

if TYPE_CHECKING:
    from interpreter.engine.game import Game

_MOVES_WATCHED, _LISTED_FOR_A_MOVE = 100, 100
# Of the cards that forgetting lets an unseen one be, the seat must usually be unable to rule out this share.
_LEAST_DOUBT = 0.9


class Forgetting(NamedTuple):
    blanks: tuple[int, ...]  # the slots to put back
    loses_nothing: bool  # whether the seat knows no more than is left


_ways: WeakKeyDictionary[Game, dict[bool, Forgetting | None]] = WeakKeyDictionary()


def forgetting_for(game: Game, may_lose: bool) -> Forgetting | None:
    """None if it could give a secret away, or would lose too much of what a seat knows."""
    ways = _ways.setdefault(game, {})
    if may_lose not in ways:
        way = _fair_way(game)
        is_good = way and (way.loses_nothing or (may_lose and _loses_little(game, way.blanks)))
        ways[may_lose] = way if is_good else None
    return ways[may_lose]


def _fair_way(game: Game) -> Forgetting | None:
    program, layout = game.program, game.program.layout
    is_all_open = all(layout.is_open[1:])
    if not is_all_open and (len(layout.looks) > 1 or any(len(sides) > 1 for sides in layout.sides)):
        return None
    if layout.model.teams and not layout.fixed_teams:
        return None
    try:
        secret = secret_slots(program)
    except RecursionError:
        return None
    if secret is None:
        return None
    blanks = {number for number in secret if not _is_on_show(layout.slots[number], layout)}
    blanks -= set(range(program.result, program.result + layout.players + 1))
    if any(layout.slots[number].start and layout.slots[number].type.depth for number in blanks):
        return None
    return Forgetting(tuple(sorted(blanks)), is_all_open and not blanks)


def _is_on_show(slot: Slot, layout: Layout) -> bool:
    var = slot.var
    is_in_views = var and var.seen_by and var.seen_by.is_fixed and var.shown is None
    return bool(is_in_views) and slot.audience | 1 == layout.everyone and not holds_cards(slot.type)


def _loses_little(game: Game, blanks: tuple[int, ...]) -> bool:
    """Judged by random games, which have nothing to do with the one being played."""
    layout, random = game.program.layout, Random(0)
    doubted = unseen = moves = 0
    with suppress(RulesError):
        for seed in range(_MOVES_WATCHED):
            watched = Watched(game, seed)
            while (legal := watched.legal_moves()) and moves < _MOVES_WATCHED:
                position = watched.position
                if any(position.slots[number] != layout.slots[number].start for number in blanks):
                    return False
                knowledge, cards = position.knowledge[position.asked], range(1, len(position.places))
                hidden = [card for card in cards if not position.watchers(card) >> position.asked & 1]
                labels = sum(1 << card for card in hidden)
                options = [knowledge.could_be[card] for card in hidden]
                for each in set(options):
                    doubted += options.count(each) * (knowledge.with_copies(each) & labels).bit_count()
                unseen, moves = unseen + len(hidden) ** 2, moves + 1 + len(legal) // _LISTED_FOR_A_MOVE
                if moves < _MOVES_WATCHED:
                    watched.apply(legal[int(random.random() * len(legal))])
            if moves >= _MOVES_WATCHED:
                break
        return doubted >= _LEAST_DOUBT * unseen
    return False
