"""Whether a game is best played by a search, a trained policy or both, which is found by trying them."""

from __future__ import annotations

import hashlib
import threading
from collections.abc import Callable
from contextlib import suppress
from math import inf, sqrt
from random import Random
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from interpreter import learning
from interpreter.bots.budget import MILLISECOND, Budget, Level, Stop
from interpreter.bots.forgetting import forgetting_for
from interpreter.bots.samples import price_of_view
from interpreter.bots.survey import leads, mean, progress, spread, survey_of
from interpreter.bots.thinking import method_for, rank
from interpreter.learning import Policy, cache
from interpreter.learning.bar import training_bar
from rulesdsl import RulesError

if TYPE_CHECKING:
    from interpreter.engine.game import Game

_TRIAL_LEVEL = Level(work=10 * MILLISECOND, infers=False)
# The trial may work for as long as the training. This is the most for the first of its two questions.
_SHARE_FOR_THE_FIRST = 0.75
_PRICE_OF_MOVE, _PRICE_OF_GAME = MILLISECOND // 20, MILLISECOND
_LONGEST_GAME, _GAMES_BY_POLICY = 400, 6
_FEW_DEALS, _MANY_DEALS = 3, 30
# In standard errors: the lead that the policy needs at the end, and one that ends the trial early.
_NEEDED, _DECISIVE = 2.0, 4.0
_LEAST_SPREAD, _SMALL_ERROR = 1e-6, 0.03  # in wins


class Guide(NamedTuple):
    policy: Policy | None = None  # if it helps
    is_best_alone: bool = False  # whether a search adds nothing to it


_guides: WeakKeyDictionary[Game, Guide] = WeakKeyDictionary()
_trials: WeakKeyDictionary[Game, threading.Thread] = WeakKeyDictionary()
_is_at_a_table = threading.Event()


def never_wait() -> None:
    """From now on, in this process, training and the trial go on in the background."""
    learning.never_wait()
    _is_at_a_table.set()


def may_be_guided(game: Game) -> bool:
    """The other searches look at every move, or have the rules' own `estimate`, and need no training."""
    if game.backend is game.reference:
        return False
    return method_for(game, is_all_known=all(game.program.layout.is_open[1:])) == "race"


def guide_for(game: Game, stop: Stop | None = None) -> Guide | None:
    """None if `stop()` came true first, or at a table for as long as the work goes on in the background."""
    if game in _guides:
        return _guides[game]
    if not may_be_guided(game):
        return _guides.setdefault(game, Guide())
    if not (policy := learning.at_hand(game, stop=stop)):
        return None
    key = hashlib.sha256(f"verdict {policy.digest}".encode()).digest()
    verdicts = {b"search": Guide(), b"both": Guide(policy), b"policy": Guide(policy, is_best_alone=True)}
    if (verdict := cache.read(key)) in verdicts:
        return _guides.setdefault(game, verdicts[verdict])

    def decide(stop: Stop | None) -> None:
        with suppress(learning.Stopped):
            cache.write(key, verdict := _verdict(game, policy, stop))
            _guides[game] = verdicts[verdict]

    if not _is_at_a_table.is_set():
        decide(stop)
    elif game not in _trials:
        _trials[game] = threading.Thread(target=decide, args=(None,), name="trial", daemon=True)
        _trials[game].start()
    return _guides.get(game)


def _verdict(game: Game, policy: Policy, stop: Stop | None) -> bytes:
    with training_bar(game.rules.title, learning.EFFORT) as show:
        trial = _Trial(game, policy, stop, show)
        lead, error = trial.lead_of_policy(None, _SHARE_FOR_THE_FIRST, _FEW_DEALS)
        if lead <= _NEEDED * error:
            return b"search"
        # A search takes all deals that fit to be equally likely, whatever the bids suggest. That upsets a
        # policy's mix of bluffs and calls, so it is left out if it is seen to add nothing.
        lead, error = trial.lead_of_policy(policy, 1, _MANY_DEALS) if game.secrets else (0, inf)
        return b"policy" if lead > (-error if error < _SMALL_ERROR else _NEEDED * error) else b"both"


class _OutOfWork(Exception):
    pass


class _Trial:
    def __init__(
        self, game: Game, policy: Policy, stop: Stop | None, show: Callable[[float], object]
    ) -> None:
        self._game, self._policy, self._stop, self._show = game, policy, stop, show
        self._work, self._most_work = 0, learning.EFFORT * 1000 * MILLISECOND
        self._limit = self._most_work
        self._price_of_view = 0 if forgetting_for(game, may_lose=True) else price_of_view(game.program.layout)

    def _pay(self, work: int) -> None:
        self._work += work
        if self._work > self._limit:
            raise _OutOfWork
        if self._stop and self._stop():
            raise learning.Stopped
        self._show(self._work / self._most_work)

    def lead_of_policy(self, guide: Policy | None, share: float, fewest_deals: int) -> tuple[float, float]:
        """With its standard error. Among the policy's copies, one seat plays by it, or by that search."""
        gains, error = list[float](), inf
        self._limit = min(self._most_work, self._work + share * self._most_work)
        with suppress(_OutOfWork):
            while len(gains) < 4 * _FEW_DEALS or abs(mean(gains)) < _DECISIVE * error:
                deal = len(gains)
                by_policy = mean([self._play(deal, luck) for luck in range(_GAMES_BY_POLICY)])
                gains.append(by_policy - self._play(deal, 0, searches=True, guide=guide))
                if len(gains) >= fewest_deals:
                    error = (spread(gains) + _LEAST_SPREAD) / sqrt(len(gains) - 1)
        return mean(gains), error

    def _play(self, deal: int, luck: int, searches: bool = False, guide: Policy | None = None) -> float:
        """How well that deal's seat did."""
        game, survey, random = self._game, survey_of(self._game), Random(f"{deal} {luck}")
        seat = deal % game.players
        self._pay(_PRICE_OF_GAME)
        try:
            state = game.start(deal)
            for _ in range(_LONGEST_GAME):
                if not (legal := state.legal_moves()):
                    break
                budget = Budget(_TRIAL_LEVEL)
                if searches and state.player == seat and legal[1:]:
                    state.apply(rank(state, budget, random, guide)[0].move)
                else:
                    state.apply(legal[self._policy.choose(game, state._position, random.getrandbits(63))])
                self._pay(_PRICE_OF_MOVE + budget.work + searches * self._price_of_view)
        except RulesError:
            return 0.0
        scores = state.result.scores if state.result else progress(state._position) or [0] * game.players
        margin = survey.score_sign * leads(scores, survey.teams)[seat] / survey.wide_margin
        has_won = bool(state.result and seat in state.result.winners)
        return has_won + survey.score_share * (margin / 2 - has_won)
