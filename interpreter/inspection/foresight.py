"""Finds an `afterwards` that reads what the mover cannot see, by trying it with those secrets taken away."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any

from interpreter.backends.reference.position import ReferencePosition
from interpreter.contracts.moves import Move
from interpreter.engine.game import Game
from interpreter.ir.evaluator import Locals, Thunk
from interpreter.knowledge.observed import ObservedPosition
from interpreter.knowledge.views.known import MaskedPosition
from interpreter.knowledge.watched import Watched
from rulesdsl import Diagnostic, RulesError
from rulesdsl.diagnostics import Span
from rulesdsl.faults import Fault
from rulesdsl.model.expressions import Function
from rulesdsl.model.questions import Afterwards

_GAMES, _MOVES_IN_A_GAME = 20, 150
# In fuel. A watched move takes about as long as `_WORK_OF_A_MOVE`, besides what its rules spend.
_WORK, _WORK_OF_A_MOVE = 6_000_000, 10_000


def find_foresight(game: Game) -> list[Diagnostic]:
    """Errors from a few quick games. Faults in play are ignored."""
    layout, found = game.program.layout, dict[Span, Diagnostic]()
    players = layout.everyone - 1
    audiences = [place.audience for place in layout.places[1:]]
    audiences += [
        each
        for slot in layout.slots
        if slot.var and slot.var.seen_by
        for each in slot.audiences or [slot.audience]
    ]
    looks_ahead = any(isinstance(each, Afterwards) for each in game.rules.context.questions.values())
    if looks_ahead and any(players & ~audience for audience in audiences):
        with suppress(RulesError, Fault):
            for span, player in _peeks(game, Random(0)):
                message = f"`afterwards` reads something here that player {player} cannot see before moving"
                advice = (
                    "that would tell them the secret. Allow the move, and judge what it turns up under `do`"
                )
                found.setdefault(span, Diagnostic.at(span, "foresight", message, advice))
    return list(found.values())


def _peeks(game: Game, random: Random) -> Iterator[tuple[Span, int]]:
    work, made = 0, Counter[str]()
    for _ in range(_GAMES):
        watched = Watched(game, random.getrandbits(64))
        while watched.player is not None and watched.moves_made < _MOVES_IN_A_GAME:
            legal = watched.legal_moves()
            move = min(random.sample(legal, min(len(legal), 3)), key=lambda each: made[each.action])
            yield from ((span, watched.position.asked) for span in _Probe(watched.position).peeks(move))
            watched.apply(move)
            made[move.action] += 1
            if (work := work + _WORK_OF_A_MOVE + 3 * watched.position.fuel_spent) > _WORK:
                return


class _Probe(ReferencePosition):
    """A copy of a position, which also looks ahead from what its mover knows."""

    def __init__(self, position: ObservedPosition) -> None:
        position.copy_into(self)
        self._masked, self._peeks = MaskedPosition(position, position.asked), list[Span]()

    def peeks(self, move: Move) -> list[Span]:
        """In listing the moves, and in putting this one into words."""
        self.fresh_tree(self.asked)
        action = self.program.actions[move._index]
        for piece in (*(action.label or ()), *(action.log or ())):
            if not isinstance(piece, str):
                self.evaluate(piece, self.names_for(action, self.asked, move._values))
        return self._peeks

    def suppose(self, function: Function, body: Thunk, names: Locals) -> Any:
        self._masked.fuel = self.fuel
        try:
            self._masked.suppose(
                function, body, {name: self._masked.hide(name.type, value) for name, value in names.items()}
            )
        except (LookupError, TypeError):
            self._peeks.append(function.supposes[0].span)
        return super().suppose(function, body, names)
