"""Asking a bot about one seat's decision, for a move or for a hint."""

from __future__ import annotations

import hashlib
from random import Random

from interpreter.bots.plug_ins import is_plug_in
from interpreter.contracts.table import Hint
from interpreter.knowledge.wide import legal_tree
from interpreter.match.thinker import Thinker
from interpreter.records.history import History


class Advisers:
    """Raises `BotFailed`. Hints have a process of their own, so that they hold up no bot."""

    def __init__(self) -> None:
        self._moves = Thinker()
        self._hints = Thinker()

    async def move(self, history: History, seat: int, bot: str) -> str:
        # A hash, so that a match repeats with its seed and yet no bot can work the seed out.
        digest = hashlib.shake_128(f"{history.seed} {len(history.steps)} {seat}".encode()).digest(8)
        seed = int.from_bytes(digest)
        if bot == "random":
            legal = legal_tree(history.now, seat)
            return str(legal.move_at(int(Random(seed).random() * legal.size)))
        return (await self._moves.think(history, seat, seed, bot, is_plug_in(bot)))[0].move

    @property
    def is_untrained(self) -> bool:
        return self._moves.is_untrained

    async def hints(self, history: History, seat: int) -> list[Hint]:
        # The seed is fixed so that a hint depends on nothing but what the seat knows.
        return await self._hints.think(history, seat, 0, None, False)

    async def stop(self) -> None:
        await self._moves.stop()
        await self._hints.stop()
