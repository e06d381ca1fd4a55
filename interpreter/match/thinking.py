"""The process behind a `Thinker`. It reads pickled thoughts from its parent, and answers in lines of JSON."""

from __future__ import annotations

import json
import os
import pickle
import sys
import threading
from queue import SimpleQueue
from typing import Any, BinaryIO

from interpreter import bots
from interpreter.match.thinker import Thought
from rulesdsl import RulesError


class _Mind:
    def __init__(self) -> None:
        self.inbox: SimpleQueue[Thought | None] = SimpleQueue()
        self._plug_ins: dict[tuple[str, int], Any] = {}  # a user's bot may remember things between moves

    def listen(self, parent: BinaryIO) -> None:
        try:
            while True:
                self.inbox.put(pickle.load(parent))
        finally:
            os._exit(0)  # the table has gone, perhaps by `kill -9`

    def answer(self, thought: Thought) -> list[tuple[str, float]]:
        state = pickle.loads(thought.state)
        if thought.bot is None:
            return [(str(move), chance) for move, chance in bots.hints(state, thought.seed, self._stop)]
        if not thought.plug_in:
            return [(str(bots.make(thought.bot, thought.seed).choose(state, self._stop)), 1.0)]
        key = (thought.bot, state.player)
        if key not in self._plug_ins:
            self._plug_ins[key] = bots.plug_in(thought.bot, thought.seed)
        return [(str(self._plug_ins[key].choose(state, self._stop)), 1.0)]

    def _stop(self) -> bool:
        return not self.inbox.empty()


def main() -> None:
    # A user's bot may print, and that must not be taken for an answer.
    replies = os.fdopen(os.dup(1), "w", encoding="ascii")
    os.dup2(2, 1)
    if hasattr(os, "nice"):
        os.nice(5)
    mind = _Mind()
    threading.Thread(target=mind.listen, args=(sys.stdin.buffer,), daemon=True).start()
    while True:
        if (thought := mind.inbox.get()) is None:
            continue
        reply: dict[str, object] = {"number": thought.number}
        try:
            reply["moves"] = mind.answer(thought)
        except RulesError as error:
            reply["error"] = str(error)
        except Exception as error:
            reply["error"] = f"{type(error).__name__}: {error}"
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main()
