"""Live reload: what happens to a game in play when one of its rule files is saved, or has been since."""

from __future__ import annotations

import asyncio
import itertools
import os
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from interpreter import Game
from interpreter.backends.reference.chance import fresh_seed
from interpreter.contracts.table import Event, Notice, Question, Refused, Withdrawn
from interpreter.match.play import Play
from interpreter.match.reloading import Diverged, Watcher, changed_files, load_again, replayed
from interpreter.records.files import SaveFile, new_path
from interpreter.records.format import Origin, Record, SaveError
from interpreter.records.history import History
from rulesdsl import RulesError


class _Offer(NamedTuple):
    number: int
    game: Game
    origin: Origin
    keeps_moves: bool


class Editing:
    def __init__(self, play: Play, emit: Callable[[Event], None], reloaded: Callable[[Notice], None]) -> None:
        self._play = play
        self._emit = emit
        self._reloaded = reloaded
        self._watcher = Watcher(play.record.origin.files if play.record.origin else ())
        self._numbers = itertools.count(-1, -1)  # below zero, apart from a host's questions
        self._offer: _Offer | None = None
        self._broken = False

    async def follow(self, is_resumed: bool, is_attended: bool) -> None:
        """With nobody at this screen to be asked, an edit must not change the rules under the guests."""
        if not (is_resumed and await self._look_back(is_attended)):
            self._warn()
        if self._play.record.origin and is_attended:
            async for _ in self._watcher.edits():
                await self._reload()
        await asyncio.Future()

    def answer(self, question: Question, yes: bool) -> None:
        if self._offer is None or self._offer.number != question.number:
            raise Refused("That question needs no answer any more.")
        (_, game, origin, keeps_moves), self._offer = self._offer, None
        if yes and keeps_moves:
            self._adopt(game, origin)
        elif yes:
            history = History(game, fresh_seed(), self._example_in(game))
            old_file, new_file = self._play.file, SaveFile(new_path(game.rules.name))
            self._play.switch(history, self._record(history, origin), new_file)
            old_file.release()
            self._reloaded(Notice("A new game has begun under the new rules. The old one is still saved."))
            self._warn()

    def _warn(self) -> None:
        if warnings := self._play.history.game.rules.warnings:
            text = "\n\n".join(
                ["The game goes on, but the rules may not do what was meant.", *map(str, warnings)]
            )
            self._emit(Notice(text, "rules"))

    async def _look_back(self, is_attended: bool) -> bool:
        """Says so if the files have changed since the game was saved."""
        record = self._play.record
        # On another machine there is nothing to compare.
        if record.origin is None or not all(
            map(os.path.isfile, (record.origin.game, *record.origin.house_rules))
        ):
            return False
        try:
            game, origin = await asyncio.to_thread(load_again, record.origin, record.players)
        except RulesError as error:
            self._watcher.include(diagnostic.file for diagnostic in error.diagnostics)
            self._broken = True
            text = (
                "The rule files have changed since this game was saved, and now fail. It keeps its old rules."
            )
            self._emit(Notice(f"{text}\n\n{error}", "rules"))
            return True
        self._watcher.include(origin.files)
        if not (changed := changed_files(record.bundle, game.rules.document.bundle)):
            return False
        news = f"{' and '.join(changed)} {'have' if changed[1:] else 'has'} changed since this game was saved"
        if not is_attended:
            self._emit(Notice(f"{news}. It keeps its old rules.", "warning"))
            return False
        try:
            await asyncio.to_thread(self._replayed, game)
            self._ask(f"{news}. Play on under the new rules?", game, origin, keeps_moves=True)
        except Diverged as parting:
            self._ask(f"{news}, and {parting}. Start a new game with the new rules?", game, origin)
        except RulesError as error:
            self._emit(
                Notice(f"{news}, and the game so far now fails. It keeps its old rules.\n\n{error}", "rules")
            )
        return True

    def _ask(self, text: str, game: Game, origin: Origin, keeps_moves: bool = False) -> None:
        self._offer = _Offer(next(self._numbers), game, origin, keeps_moves)
        self._emit(Question(self._offer.number, text))

    async def _reload(self) -> None:
        origin = self._play.record.origin
        assert origin is not None
        if self._offer:
            self._emit(Withdrawn(self._offer.number))
            self._offer = None
        try:
            game, origin = await asyncio.to_thread(load_again, origin, self._play.record.players)
            self._watcher.include(origin.files)
            if self._broken or changed_files(self._play.record.bundle, game.rules.document.bundle):
                self._adopt(game, origin)
            self._broken = False
        except RulesError as error:
            self._watcher.include(diagnostic.file for diagnostic in error.diagnostics)
            self._broken = True
            self._emit(Notice(str(error), "rules"))
        except SaveError as error:
            self._emit(Notice(f"The rules were not reloaded. {error}", "error"))

    def _replayed(self, game: Game) -> History:
        if self._play.record.example != self._example_in(game):
            raise Diverged("the example that this game began from is gone")
        return replayed(game, self._play.record)

    def _adopt(self, game: Game, origin: Origin) -> None:
        try:
            history = self._replayed(game)
        except Diverged as parting:
            self._ask(f"The rules were edited, and {parting}. Start a new game with them?", game, origin)
            return
        record = replace(self._record(history, origin), early=self._play.record.early)
        self._play.switch(history, record, self._play.file)
        self._reloaded(Notice("The rules were reloaded."))
        self._warn()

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
