"""A table whose game is in this process."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from interpreter import Game
from interpreter.contracts.events import Events, together
from interpreter.contracts.rulebook import Rulebook
from interpreter.contracts.table import Changed, Event, Hint, Invitation, Notice, Question, Refused, Seat
from interpreter.contracts.view import StepView, ViewData
from interpreter.knowledge.wide import legal_tree
from interpreter.match.advice import Advisers
from interpreter.match.editing import Editing
from interpreter.match.play import Play
from interpreter.match.retraction import Retraction
from interpreter.match.setup import PEOPLE, USUAL_BOT, Setup, begin, reseated
from interpreter.match.thinker import BotFailed
from interpreter.records.files import SaveFile, new_path, read
from interpreter.records.format import Record, SaveError
from interpreter.records.history import History
from rulesdsl import RulesError

_SECONDS_BETWEEN_RETRIES = 2
_MOST_MOVES_IN_A_NOTICE = 12
_PAUSES_FOR_A_GLIMPSE = 2.5  # at the usual pace, as long as a screen holds one


class Unsaved(Refused):
    """The disk refused a change. The text has a path in it, so it is not for guests."""


class Fault(Refused):
    """A rule failed in play. The details went to this screen alone, as a notice."""


class Match:
    """A `Table`. It gives any seat's view, so what stands between it and a guest is `Host`."""

    invitations: Sequence[Invitation] = ()
    seconds_left: float | None = None

    def __init__(self, play: Play) -> None:
        self.pace = 0.6  # the least seconds before a bot's move
        self.saved = play
        self.announcements = Events()  # what guests may hear too
        self._events = Events()
        self._advisers = Advisers()
        self._editing = Editing(play, self._events.emit, self._reloaded)
        self._views: dict[int | None, ViewData] = {}
        self._rulebook: Rulebook | None = None
        self._stirred = asyncio.Event()
        self._overdue: tuple[int, int] | None = None
        self._faults: set[str] = set()
        self._on_opening: list[Notice] = []
        self._is_resumed = self._has_told_of_training = False

    @classmethod
    def start(cls, setup: Setup) -> Match:
        history, record = begin(setup)
        return cls(Play(history, record, SaveFile(new_path(history.game.rules.name))))

    @classmethod
    def resume(cls, path: Path | str, seats: Sequence[str] = ()) -> Match:
        read(path)  # so that a mistyped path gets no lock file and no folder
        file = SaveFile(Path(path).resolve())
        file.claim()
        try:
            record = read(path)
            history = History.of(record, str(path))
            players = reseated(record.seats, seats, history.game.rules)
            match = cls(Play(history, replace(record, seats=players), file))
        except BaseException:
            file.release()
            raise
        match._is_resumed = True
        for was, now in zip(record.seats, players, strict=True):
            if was.kind != now.kind and not seats:
                text = f"{now.name} is now the {now.kind} bot. To bring back your own, resume with --seats."
                match._on_opening.append(Notice(text, "warning"))
        return match

    @property
    def record(self) -> Record:
        return self.saved.record

    @property
    def game(self) -> Game:
        return self.saved.history.game

    @property
    def path(self) -> Path:
        return self.saved.file.path

    @property
    def hosted(self) -> bool:
        return any(player.kind == "guest" for player in self.record.seats)

    @property
    def seats(self) -> Sequence[Seat]:
        return [Seat(player.name, player.kind, stand_in=player.stand_in) for player in self.record.seats]

    @property
    def own_seats(self) -> Sequence[int]:
        return [seat for seat, player in enumerate(self.record.seats) if player.kind == "you"]

    @property
    def reader(self) -> int | None:
        """Whose secrets this screen may show at any time: nobody's, if several people share it."""
        return self.own_seats[0] if len(self.own_seats) == 1 else None

    @property
    def rulebook(self) -> Rulebook:
        if self._rulebook is None:
            from interpreter.rulebook import rulebook

            self._rulebook = rulebook(self.game)
        return self._rulebook

    def view(self, seat: int | None) -> ViewData:
        if seat not in self._views:
            self._views[seat] = self.saved.view(seat)
        return self._views[seat]

    def subscribe(self, listener: Callable[[Event], None]) -> None:
        self._events.subscribe(listener)

    async def run(self) -> None:
        while self._on_opening:
            self._events.emit(self._on_opening.pop(0))
        is_attended = bool(self.own_seats) or not self.hosted
        try:
            await together(self._move_bots(), self._editing.follow(self._is_resumed, is_attended))
        finally:
            self.close()
            await self._advisers.stop()

    def close(self) -> None:
        self.saved.file.release()

    async def play(self, seat: int, move: str) -> None:
        if self.record.seats[seat].kind not in PEOPLE:
            raise Refused("A bot plays that seat.")
        with self.changing():
            self.saved.move(seat, move, person=True)

    async def step(self, seat: int, words: Sequence[str]) -> StepView:
        with self._refusing_faults():
            return self.saved.step(seat, words)

    async def undo(self, seat: int) -> None:
        with self.changing():
            undoing = self.saved.undoing()
            retraction = Retraction(self.saved, undoing)
            text = f"{self.record.seats[undoing.seat].name}'s move was undone."
            text += " That takes back something that was seen." * undoing.seen
            public, *private = (
                text + retraction.listed(reader, _MOST_MOVES_IN_A_NOTICE)
                for reader in (None, *range(len(self.seats)))
            )
            self.saved.undo()
        self.announce(
            Notice(public, "warning" if undoing.seen else "information", "", dict(enumerate(private)))
        )

    async def redo(self, seat: int) -> None:
        with self.changing():
            self.saved.redo()

    async def hints(self, seat: int) -> Sequence[Hint]:
        ask = self.saved.ask(seat)
        if ask is None:
            raise Refused("Hints are for your own turn.")
        try:
            hints = await self._advisers.hints(self.saved.history, seat)
        except BotFailed as error:
            self._report("The hint bot failed.", str(error))
            raise Refused("The bot could not work out a hint.") from None
        if self.saved.ask(seat) != ask:
            raise Refused("The game moved on before the hint was ready.")
        return hints

    async def answer(self, question: Question, yes: bool) -> None:
        with self.changing():
            self._editing.answer(question, yes)

    async def hand_to_bot(self, seat: int, bot: str = USUAL_BOT) -> None:
        raise Refused("Only a guest's seat can be handed to a bot.")

    async def limit_turns(self, seconds: float | None) -> None:
        raise Refused("Only a hosted game has a time limit.")

    def hurry(self) -> None:
        """Has a bot answer, this once, for everyone who is being waited for."""
        self._overdue = self.saved.moment
        self._stirred.set()

    def announce(self, notice: Notice) -> None:
        self._events.emit(notice.read_by(self.reader))
        self.announcements.emit(notice)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Wraps each change to `saved`: tells the listeners of it, or turns its failure into `Refused`."""
        try:
            with self._refusing_faults():
                yield
        except SaveError as error:
            raise Unsaved(f"Nothing was changed. {error}") from None
        self._changed()

    @contextmanager
    def _refusing_faults(self) -> Iterator[None]:
        try:
            yield
        except RulesError as error:
            self.report_fault(error)
            raise Fault("A rule failed, so nothing was changed. The rule file needs fixing.") from None

    def report_fault(self, error: RulesError) -> None:
        """Why a rule failed may be a secret, and the seed gives away all, so a player must ask for it."""
        where = RulesError(replace(each, message="this rule failed", help="") for each in error.diagnostics)
        self._events.emit(
            Notice(str(where), "rules", str(error)) if self.own_seats else Notice(str(error), "rules")
        )

    def _changed(self) -> None:
        self._views.clear()
        self._stirred.set()
        self._events.emit(Changed())

    def _reloaded(self, notice: Notice) -> None:
        self._rulebook = None
        self._faults.clear()
        self._changed()
        self.announce(notice)

    def _report(self, problem: str, cause: str = "") -> None:
        if problem + cause not in self._faults:
            self._faults.add(problem + cause)
            whole = f"{problem}\n{cause}".strip()
            self._events.emit(Notice(problem, "rules", cause) if self.own_seats else Notice(whole, "rules"))

    def _bot_to_move(self) -> tuple[tuple[int, int], int, str] | None:
        moment = self.saved.moment
        for seat in self.saved.waiting:
            player = self.record.seats[seat]
            if player.kind not in PEOPLE:
                return moment, seat, player.kind
            if player.stand_in or self._overdue == moment:
                return moment, seat, player.stand_in or USUAL_BOT
        return None

    async def _move_bots(self) -> None:
        while True:
            turn = self._bot_to_move()
            work = [self._take_turn(*turn[1:])] if turn else []
            await together(self._until_other_than(turn), *work)

    async def _until_other_than(self, turn: object) -> None:
        while self._bot_to_move() == turn:
            self._stirred.clear()
            await self._stirred.wait()

    async def _take_turn(self, seat: int, bot: str) -> None:
        """Never returns: it is cancelled once the turn has been taken, or has gone."""
        turn, warned = self._bot_to_move(), False
        glimpses = sum(bool(each.places_for(0)) for each in self.saved.history.now.position.glimpses)
        pause = 0 if len(self.saved.waiting) > 1 else self.pace * (1 + _PAUSES_FOR_A_GLIMPSE * glimpses)
        move, _ = await asyncio.gather(self._choice(seat, bot), asyncio.sleep(pause))
        while self._bot_to_move() == turn:
            try:
                with self.changing():
                    self.saved.move(seat, move, person=False)
            except Unsaved as error:
                if not warned:
                    self._events.emit(Notice(str(error), "error"))
                warned = True
                await asyncio.sleep(_SECONDS_BETWEEN_RETRIES)
            except Refused:
                self.announce(Notice("A rule failed in a bot's move. Undo, or fix the rule file.", "error"))
                break
        await asyncio.Future()

    async def _choice(self, seat: int, bot: str) -> str:
        history = self.saved.history
        legal = legal_tree(history.now, seat)
        try:
            if legal.find(move := await self._advisers.move(history, seat, bot)):
                if self._advisers.is_untrained and not self._has_told_of_training:
                    self._has_told_of_training = True
                    self.announce(Notice("The trained bot plays as easy until it has learned this game."))
                return move
            self._report(f"The bot {bot} chose an illegal move, so it moved at random.")
        except BotFailed as error:
            self._report(f"The bot {bot} failed, so it moved at random.", str(error))
        return await self._advisers.move(history, seat, "random")
