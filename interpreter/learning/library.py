"""Finds a game's policy: in memory, on disk, or by training, which a table does in the background."""

from __future__ import annotations

import hashlib
import math
import os
import threading
import warnings
from contextlib import suppress
from weakref import WeakKeyDictionary

from interpreter.backends.native.codec import Declined
from interpreter.knowledge.compiled import CompiledGame
from interpreter.learning import cache
from interpreter.learning.bar import training_bar
from interpreter.learning.policy import Policy
from interpreter.learning.training import Progress, Stop, Stopped, fingerprint_of, train

MOST_EFFORT = 3600
_MOST_IN_MEMORY = 4


def _usual_effort() -> float:
    with suppress(KeyError, ValueError):
        if 0 < (effort := float(os.environ["RULESDSL_TRAINING"])) <= MOST_EFFORT:
            return effort
    return 20


# In about seconds.
EFFORT = _usual_effort()
_fingerprints: WeakKeyDictionary[CompiledGame, bytes] = WeakKeyDictionary()
_recent: dict[bytes, Policy] = {}


def _key(game: CompiledGame, seed: int, effort: float) -> bytes:
    """Raises `Declined`."""
    if not (math.isfinite(effort) and effort > 0):
        raise ValueError(f"the effort must be above 0, not {effort}")
    if game not in _fingerprints:
        _fingerprints[game] = fingerprint_of(game)
    return hashlib.sha256(_fingerprints[game] + f"{seed:x} {float(effort)}".encode()).digest()


def _kept(key: bytes, policy: Policy) -> Policy:
    _recent[key] = policy
    for oldest in list(_recent)[:-_MOST_IN_MEMORY]:
        _recent.pop(oldest, None)
    return policy


def _found(key: bytes) -> Policy | None:
    if policy := _recent.get(key):
        return _kept(key, policy)
    return _kept(key, Policy(data)) if (data := cache.read(key)) else None


def policy_for(
    game: CompiledGame,
    seed: int = 0,
    effort: float = EFFORT,
    progress: Progress | None = None,
    stop: Stop | None = None,
) -> Policy:
    """`progress` is told the share that is done, only if there is training to do. Raises `Stopped`."""
    try:
        if not (policy := _found(key := _key(game, seed, effort))):
            policy = _kept(key, train(game, seed, effort, progress, stop))
            cache.write(key, policy.data)
        return policy
    except Declined:
        return Policy()


class _Background:
    """Trains one policy at a time, in a thread."""

    def __init__(self) -> None:
        self.is_used = False
        self._fingerprint = b""
        self._thread: threading.Thread | None = None

    def policy(self, game: CompiledGame, effort: float) -> Policy | None:
        try:
            if policy := _found(_key(game, 0, effort)):
                return policy
        except Declined:
            return None
        self._fingerprint = fingerprint = _fingerprints[game]

        def work() -> None:
            # When the rules are edited, the old ones are no longer wanted.
            with suppress(Stopped):
                policy_for(game, 0, effort, stop=lambda: self._fingerprint != fingerprint)

        if not (self._thread and self._thread.is_alive()):
            self._thread = threading.Thread(target=work, name="training", daemon=True)
            self._thread.start()
        return None


_background = _Background()


def never_wait() -> None:
    """From now on, in this process, `at_hand` trains in the background. It is for tables alone."""
    _background.is_used = True


def usual_policy(game: CompiledGame, effort: float = EFFORT, stop: Stop | None = None) -> Policy:
    """The one that bots use, with a bar in a terminal if it must be trained. Raises `Stopped`."""
    with training_bar(game.rules.title, effort) as progress:
        policy = policy_for(game, 0, effort, progress, stop)
    if not policy.games and effort >= 1:
        message = f"no bot could teach itself {game.rules.title}, since no game of it ran as machine code"
        warnings.warn(message, stacklevel=1)
    return policy


def at_hand(game: CompiledGame, effort: float = EFFORT, stop: Stop | None = None) -> Policy | None:
    """`usual_policy`, or None if that is not ready at a table, was stopped, or could learn nothing."""
    try:
        policy = _background.policy(game, effort) if _background.is_used else usual_policy(game, effort, stop)
    except Stopped:
        return None
    return policy if policy and policy.games else None
