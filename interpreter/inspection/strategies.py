"""Tries each strategy in a few games, for faults, and for choices that hang on what its seat cannot see."""

from __future__ import annotations

from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random

from interpreter.backends.interface import Position
from interpreter.backends.seats import Wish
from interpreter.engine.blindfolds import suspects
from interpreter.engine.game import Game
from interpreter.engine.strategies import wish_of
from rulesdsl import Diagnostic, RulesError
from rulesdsl.faults import Fault
from rulesdsl.model.declarations import Preference
from rulesdsl.model.expressions import Call, Declared

_MOVES_IN_A_GAME = 300
# In fuel, for all the strategies. A call from Python takes about as long as `_WORK_OF_A_CALL`.
_WORK, _WORK_OF_A_CALL = 100_000_000, 5_000
_STRAYING = 0.25  # the share of moves that are random, so as to see more of the game


def try_strategies(game: Game, own: Container[str]) -> Iterator[Diagnostic]:
    """Those with a preference in one of the `own` files."""
    strategies = game.rules.model.strategies.values()
    names = [each.name for each in strategies if any(it.span.source.name in own for it in each.preferences)]
    for name in names:
        try:
            yield from _Trial(game, wish_of(game, name)).run(_WORK // len(names))
        except RulesError as error:
            yield from error.diagnostics
        except Fault as fault:
            yield from fault.as_error(f"in the strategy `{name}`").diagnostics


class _Trial:
    def __init__(self, game: Game, wish: Wish) -> None:
        self._game, self._wish, self._work = game, wish, 0
        likings, layout = game.program.likings, game.program.layout
        self._in_doubt = [each for each in wish.likings if any(suspects([likings[each].preference], layout))]

    def run(self, work: int) -> Iterator[Diagnostic]:
        """Raises the strategy's own `Fault`. The game's are for other checks to report."""
        random, position, made = Random(0), None, 0
        while self._work < work:
            if position and position.asked and made < _MOVES_IN_A_GAME:
                yield from self._peeks(position)
                best = self._preferred(position, self._wish) if len(position.legal) > 1 else []
                index = random.choice(
                    best if best and random.random() > _STRAYING else range(len(position.legal))
                )
                made, before, position = made + 1, position, None
                with suppress(Fault):
                    before.play(index)
                    position = before
            else:
                made, position = 0, None
                with suppress(Fault):
                    position = self._game.backend.start(random.getrandbits(32))
            self._work += _WORK_OF_A_CALL + (position.work if position else work // 10)

    def _preferred(self, position: Position, wish: Wish) -> list[int]:
        best = self._game.backend.preferred(position, wish)
        self._work += _WORK_OF_A_CALL + position.work
        return best

    def _peeks(self, position: Position) -> Iterator[Diagnostic]:
        likings, offered = self._game.program.likings, {move._index for move in position.legal}
        for number in [each for each in self._in_doubt if likings[each].action in offered]:
            seen, true = (
                self._outcome(position, Wish((number,), each)) for each in (self._wish.blindfold, None)
            )
            if seen != true:
                self._in_doubt.remove(number)
                yield self._refusal(likings[number].preference, position.asked)

    def _outcome(self, position: Position, wish: Wish) -> list[int] | None:
        """An earlier preference may keep this one from failing in play."""
        try:
            return self._preferred(position, wish)
        except Fault:
            self._work += _WORK // 100
            return None

    def _refusal(self, preference: Preference, player: int) -> Diagnostic:
        layout, model = self._game.program.layout, self._game.rules.model
        found = list(suspects([preference], layout))
        named = [each for each in found if isinstance(each, Declared) and each.name.isidentifier()]
        names = [f"`{each.name}`" for each in named] + [
            "`afterwards`" for each in found if isinstance(each, Call)
        ]
        through = f", through {' or '.join(list(dict.fromkeys(names))[:3])}" if names else ""
        message = f"this preference reads something that player {player} cannot see{through}"
        advice = "a strategy knows only what its seat sees, and what it has put in its own piles"
        if unshown := [
            each.name for each in named if each.what == "var" and not model.vars[each.name].seen_by
        ]:
            advice = f"if `{unshown[0]}` is no secret, show it to the players with `seen_by: everyone`"
        halves = (replace(preference, by=None, words=()), replace(preference, when=None, words=()))
        parts = (half.when or half.by for half in halves if any(suspects([half], layout)))
        return Diagnostic.at((next(parts, None) or preference).span, "peeking", message, advice)
