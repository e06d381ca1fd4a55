"""Finds rules that give a secret away, by changing the secret and seeing what else changes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from random import Random

from interpreter.contracts.moves import Move
from interpreter.engine.game import Game
from interpreter.inspection.leaks import twins
from interpreter.inspection.leaks.differences import (
    A_VARIABLE,
    after_the_same_sights,
    at_a_glance,
    being_asked,
    in_the_asking,
)
from interpreter.knowledge.watched import Watched
from rulesdsl import Diagnostic, RulesError

_GAMES = 6
_PROBES_FOR_AN_ACTION, _PROBES_FOR_SKIPPING = 6, 20
# Work is counted in watched moves of a small game.
_WORK, _WORK_OF_A_PROBE, _WORK_OF_AN_OPENING = 450, 8, 10
_THINGS_IN_A_MOVE, _LISTED_IN_A_MOVE = 1_000, 50


def find_leaks(game: Game, seed: int = 0) -> list[Diagnostic]:
    """Warnings from a few quick games, so finding none proves nothing. Faults in play are ignored."""
    found: dict[tuple[str, int], Diagnostic] = {}
    with suppress(RulesError):
        for leak in _Search(game, Random(seed)).leaks():
            found.setdefault((leak.file, leak.line), leak)
    return list(found.values())


class _Search:
    def __init__(self, game: Game, random: Random) -> None:
        self._game, self._random, layout = game, random, game.program.layout
        self._hides_cards = any(place.audience != layout.everyone for place in layout.places[1:])
        self._hides_variables = any(twins.secret_slots(layout, seat) for seat in range(game.players))
        things = len(layout.cards) * (game.players + 1) + len(layout.places) + len(layout.slots)
        self._price = 1 + things / _THINGS_IN_A_MOVE
        self._work: float = 0
        self._probed: Counter[tuple[int, str]] = Counter()

    def leaks(self) -> Iterator[Diagnostic]:
        game, random = self._game, self._random
        for number in range(_GAMES if self._hides_cards or self._hides_variables else 0):
            watched, seat = Watched(game, random.getrandbits(64)), number % game.players
            self._work += self._price * _WORK_OF_AN_OPENING + self._price_at(watched)
            yield from after_the_same_sights(watched, twins.other_opening(watched, seat, random), seat)
            # The first game goes furthest, but it leaves some work for other deals.
            limit = (self._work + _WORK) / 2
            while watched.player is not None and self._work < limit:
                yield from self._step(watched)
            if self._work >= _WORK:
                return

    def _price_at(self, watched: Watched) -> float:
        return self._price + len(watched.legal_moves()) / _LISTED_IN_A_MOVE

    def _step(self, watched: Watched) -> Iterator[Diagnostic]:
        legal, site, random = watched.legal_moves(), watched.position.site, self._random
        price = self._price_at(watched)
        yield from self._probe_skipping(watched, price)
        rarest = min(self._probed[site, move.action] for move in legal)
        if rarest >= _PROBES_FOR_AN_ACTION or self._work + price * _WORK_OF_A_PROBE > 2 * _WORK:
            self._work += price
            watched.apply(random.choice(legal))
            return
        move = random.choice([move for move in legal if self._probed[site, move.action] == rarest])
        self._probed[site, move.action] += 1
        self._work += price * _WORK_OF_A_PROBE
        players = self._game.players
        # The mover alone is shown the moves, and the others know least about what the mover holds.
        seat = (watched.position.asked - 1 + rarest % 2 * random.randint(1, max(players - 1, 1))) % players
        if rarest % 2 and (onlookers := twins.onlookers(watched)):
            seat = random.choice(onlookers)
        before = watched.copy()
        watched.apply(move)
        if self._hides_cards:
            yield from self._probe_cards(before, move, watched, seat)
        if self._hides_variables and (twin := twins.other_variables(before, seat, random)):
            self._work += price * (_WORK_OF_A_PROBE + before.moves_made / 4)
            yield from at_a_glance(before, twin, seat, A_VARIABLE)
            if move in twin.legal_moves():
                twin.apply(move)
                yield from in_the_asking(watched, twin, seat, A_VARIABLE)

    def _probe_skipping(self, watched: Watched, price: float) -> Iterator[Diagnostic]:
        """At an `ask … unless forced`, everyone learns that there is a choice."""
        number, players, random = watched.position.site, self._game.players, self._random
        site = self._game.program.sites[number]
        if not site.shortcut or players == 1 or self._probed[number, ""] >= _PROBES_FOR_SKIPPING:
            return
        self._probed[number, ""] += 1
        self._work += price * _WORK_OF_A_PROBE
        seat = (watched.position.asked - 1 + random.randint(1, players - 1)) % players
        if self._hides_cards and twins.could_be_forced(watched, seat, random):
            yield being_asked(site)
        twin = twins.other_variables(watched, seat, random) if self._hides_variables else None
        if twin and twins.has_no_choice(twin.position):
            yield being_asked(site, A_VARIABLE)

    def _probe_cards(self, before: Watched, move: Move, after: Watched, seat: int) -> Iterator[Diagnostic]:
        yield from at_a_glance(before, twins.other_deal(before, seat, self._random), seat)
        if twin := twins.with_the_same_sights(before, move, after, seat, self._random):
            yield from after_the_same_sights(after, twin, seat)
