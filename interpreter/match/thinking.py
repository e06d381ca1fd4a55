"""The process behind a `Thinker`. It reads pickled thoughts from its parent, and answers in lines of JSON."""

from __future__ import annotations

import json
import os
import pickle
import sys
import threading
from queue import SimpleQueue
from typing import Any, BinaryIO

from interpreter import State, bots
from interpreter.bots import guidance
from interpreter.bots.players import advise
from interpreter.contracts.table import Sureness
from interpreter.knowledge.watched import Watched
from interpreter.learning import TrainedBot
from interpreter.match.thinker import Thought
from rulesdsl import RulesError


class _Mind:
    def __init__(self) -> None:
        self.inbox: SimpleQueue[Thought | None] = SimpleQueue()
        self._plug_ins: dict[tuple[str, int], Any] = {}  # a user's bot may remember things between moves
        self._game: Watched | None = None
        self.is_untrained = False  # whether `easy` gave the latest answer for `trained`

    def listen(self, parent: BinaryIO) -> None:
        try:
            while True:
                self.inbox.put(pickle.load(parent))
        finally:
            os._exit(0)  # the table has gone, perhaps by `kill -9`

    def answer(self, thought: Thought) -> list[tuple[str, float, Sureness]]:
        state, self.is_untrained = self._facing(thought), False
        if thought.bot is None:
            return [
                (str(each.move), each.chance, each.sureness)
                for each in advise(state, thought.seed, self._stop)
            ]
        if not thought.plug_in:
            bot = bots.make(thought.bot, thought.seed, state.game.rules)
            move = bot.choose(state, self._stop)
            self.is_untrained = isinstance(bot, TrainedBot) and not bot.is_trained
            return [(str(move), 1.0, "perhaps")]
        key = (thought.bot, thought.seat)
        if key not in self._plug_ins:
            self._plug_ins[key] = bots.plug_in(thought.bot, thought.seed)
        return [(str(self._plug_ins[key].choose(state, self._stop)), 1.0, "perhaps")]

    def _facing(self, thought: Thought) -> State:
        game, self._game = pickle.loads(thought.game) if thought.game else self._game, None
        assert game is not None
        for step in thought.steps:
            game.apply(step.move, step.outcomes)
        self._game, state = game, State.from_watched(game.copy())
        # In a simultaneous choice, earlier seats get a dummy answer, so no bot is ever near a real one.
        while state.player != thought.seat:
            state.apply(state.legal_moves()[0])
        return state

    def _stop(self) -> bool:
        return not self.inbox.empty()


def main() -> None:
    # A user's bot may print, and that must not be taken for an answer.
    replies = os.fdopen(os.dup(1), "w", encoding="ascii")
    os.dup2(2, 1)
    if hasattr(os, "nice"):
        os.nice(5)
    guidance.never_wait()
    mind = _Mind()
    threading.Thread(target=mind.listen, args=(sys.stdin.buffer,), daemon=True).start()
    while True:
        if (thought := mind.inbox.get()) is None:
            continue
        reply: dict[str, object] = {"number": thought.number}
        try:
            reply |= {"moves": mind.answer(thought), "is_untrained": mind.is_untrained}
        except RulesError as error:
            reply["error"] = str(error)
        except Exception as error:
            reply["error"] = f"{type(error).__name__}: {error}"
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main()
