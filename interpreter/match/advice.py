"""Asking a bot about one seat's decision, for a move or for a hint."""

from __future__ import annotations

import hashlib

from interpreter import State, bots
from interpreter.contracts.table import Hint
from interpreter.match.setup import is_built_in
from interpreter.match.thinker import Thinker
from interpreter.records.history import History


class Advisers:
    """Raises `BotFailed`. Hints have a process of their own, so that they hold up no bot."""

    def __init__(self) -> None:
        self._moves = Thinker()
        self._hints = Thinker()

    async def move(self, history: History, seat: int, bot: str) -> str:
        state = _facing(history, seat)
        # A hash, so that a match repeats with its seed and yet no bot can work the seed out.
        digest = hashlib.shake_128(f"{history.seed} {len(history.steps)} {seat}".encode()).digest(8)
        seed = int.from_bytes(digest)
        if bot == "random":
            return str(bots.make(bot, seed).choose(state))
        return (await self._moves.think(state, seed, bot, not is_built_in(bot)))[0].move

    async def hints(self, history: History, seat: int) -> list[Hint]:
        # The seed is fixed so that a hint depends on nothing but what the seat knows.
        return await self._hints.think(_facing(history, seat), 0, None, False)

    async def stop(self) -> None:
        await self._moves.stop()
        await self._hints.stop()


def _facing(history: History, seat: int) -> State:
    """In a simultaneous choice, earlier seats get a dummy answer, so no bot is ever near a real one."""
    # A bot thinks in another process, so this one need not wait for the game to be compiled.
    state = State(history.game, history.now.position.unpacked(), history.now.copy())
    while state.player != seat:
        state.apply(state.legal_moves()[0])
    return state
