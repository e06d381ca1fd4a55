"""Live reload: what happens to a game in play when one of its rule files is saved."""

from __future__ import annotations

import asyncio
import itertools
from collections.abc import Callable
from dataclasses import replace

from interpreter import Game
from interpreter.backends.reference.chance import fresh_seed
from interpreter.contracts.table import Event, Notice, Question, Refused, Withdrawn
from interpreter.match.play import Play
from interpreter.match.reloading import Diverged, Watcher, load_again, replayed
from interpreter.records.files import SaveFile, new_path
from interpreter.records.format import Origin, Record, SaveError
from interpreter.records.history import History
from rulesdsl import RulesError


class Editing:
    def __init__(self, play: Play, emit: Callable[[Event], None], reloaded: Callable[[Notice], None]) -> None:
        self._play = play
        self._emit = emit
        self._reloaded = reloaded
        self._watcher = Watcher(play.record.origin.files if play.record.origin else ())
        self._numbers = itertools.count(-1, -1)  # below zero, apart from a host's questions
        self._offer: tuple[int, Game, Origin] | None = None
        self._broken = False

    async def follow(self) -> None:
        if self._play.record.origin:
            async for _ in self._watcher.edits():
                await self._reload()
        await asyncio.Future()

    def answer(self, question: Question, yes: bool) -> None:
        if self._offer is None or self._offer[0] != question.number:
            raise Refused("That question needs no answer any more.")
        (_, game, origin), self._offer = self._offer, None
        if not yes:
            return
        history = History(game, fresh_seed(), self._example_in(game))
        old_file, new_file = self._play.file, SaveFile(new_path(game.rules.name))
        self._play.switch(history, self._record(history, origin), new_file)
        old_file.release()
        self._reloaded(Notice("A new game has begun under the new rules. The old one is still saved."))

    async def _reload(self) -> None:
        origin = self._play.record.origin
        assert origin is not None
        if self._offer:
            self._emit(Withdrawn(self._offer[0]))
            self._offer = None
        try:
            game, origin = await asyncio.to_thread(load_again, origin, self._play.record.players)
            self._watcher.include(origin.files)
            if self._broken or game.rules.document.bundle != self._play.record.bundle:
                self._adopt(game, origin)
            self._broken = False
        except RulesError as error:
            self._watcher.include(diagnostic.file for diagnostic in error.diagnostics)
            self._broken = True
            self._emit(Notice(str(error), "rules"))
        except SaveError as error:
            self._emit(Notice(f"The rules were not reloaded. {error}", "error"))

    def _adopt(self, game: Game, origin: Origin) -> None:
        old = self._play.record
        try:
            if old.example != self._example_in(game):
                raise Diverged("the example that this game began from is gone")
            history = replayed(game, old)
        except Diverged as parting:
            self._offer = next(self._numbers), game, origin
            text = f"The rules were edited, and {parting}. Start a new game with them?"
            self._emit(Question(self._offer[0], text))
            return
        record = replace(self._record(history, origin), early=old.early)
        self._play.switch(history, record, self._play.file)
        self._reloaded(Notice("The rules were reloaded."))

    def _record(self, history: History, origin: Origin) -> Record:
        old = self._play.record
        return history.record(old.seats, origin=origin, hosting=old.hosting, rewinds=old.rewinds + 1)

    def _example_in(self, game: Game) -> str | None:
        if (name := self._play.record.example) is None:
            return None
        from interpreter.examples import example_settings

        try:
            example_settings(game.rules, name)
        except LookupError:
            return None
        return name
