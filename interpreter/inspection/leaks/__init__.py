"""Finds rules that give away a hidden card, by changing the hidden cards and seeing what else changes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from random import Random

from interpreter.contracts.moves import Move
from interpreter.engine.game import Game
from interpreter.inspection.leaks.differences import after_the_same_sights, at_a_glance
from interpreter.inspection.leaks.twins import other_deal, other_opening, same_move
from interpreter.knowledge.watched import Watched
from rulesdsl import Diagnostic, RulesError

_GAMES = 4
_MOVES = 120
_PROBES = 30
_PROBES_FOR_AN_ACTION = 6


def find_leaks(game: Game, seed: int = 0) -> list[Diagnostic]:
    """Warnings from a few quick games, so finding none proves nothing. Faults in play are ignored."""
    layout = game.program.layout
    if all(place.audience == layout.everyone for place in layout.places[1:]):
        return []
    found: dict[tuple[str, int], Diagnostic] = {}
    with suppress(RulesError):
        for leak in _leaks(game, Random(seed)):
            found.setdefault((leak.file, leak.line), leak)
    return list(found.values())


def _leaks(game: Game, random: Random) -> Iterator[Diagnostic]:
    probed: Counter[str] = Counter()
    moves_left = _MOVES
    for _ in range(_GAMES):
        watched = Watched(game, random.getrandbits(64))
        seat = random.randrange(game.players)
        yield from after_the_same_sights(watched, other_opening(watched, seat, random), seat)
        while moves_left and watched.player is not None and probed.total() < _PROBES:
            moves_left -= 1
            legal = watched.legal_moves()
            rarest = min(probed[move.action] for move in legal)
            if rarest >= _PROBES_FOR_AN_ACTION:
                watched.apply(random.choice(legal))
                continue
            move = random.choice([move for move in legal if probed[move.action] == rarest])
            probed[move.action] += 1
            # Mostly the mover, who alone is shown the moves.
            seat = (watched.player + (rarest % 3 == 1)) % game.players
            yield from _probe(watched, move, seat, random)


def _probe(watched: Watched, move: Move, seat: int, random: Random) -> Iterator[Diagnostic]:
    """Makes the move, in the game and in a twin with other hidden cards."""
    twin, becomes = other_deal(watched, seat, random)
    yield from at_a_glance(watched, twin, seat)
    counterpart, moment = same_move(move, twin, becomes), (len(watched.events), len(watched.position.journal))
    twin_moment = len(twin.events), len(twin.position.journal)
    watched.apply(move)
    if counterpart:
        twin.apply(counterpart)
        yield from after_the_same_sights(watched, twin, seat, moment, twin_moment)
