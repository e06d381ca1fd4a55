"""The moves of one game, kept in step with its file: each change is saved, or does not happen."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from interpreter import IllegalMove
from interpreter.contracts.table import Refused
from interpreter.contracts.view import MoveView, StepView, TurnView, ViewData
from interpreter.knowledge.wide import every_move, legal_tree, move_view, next_step, table_view
from interpreter.match.setup import PEOPLE
from interpreter.records.files import SaveFile
from interpreter.records.format import Record, Step, damaged
from interpreter.records.history import History


@dataclass(frozen=True)
class Undoing:
    """What an undo would take back."""

    seat: int  # whose decision it returns to
    moves: int  # how many would be left
    seen: bool


class Play:
    """Raises `Refused` for a bad request, `RulesError` for a rule that fails, and `SaveError`."""

    def __init__(self, history: History, record: Record, file: SaveFile) -> None:
        self.history = history
        self.record = record
        self.file = file
        if not _early_answers_fit(history, record):
            raise damaged(str(file.path), "it holds an answer to a choice that is not being made")

    @property
    def waiting(self) -> list[int]:
        seats = list(self.history.now.waiting)
        for answer in self.record.early:
            seats.remove(answer.seat)
        return seats

    @property
    def moment(self) -> tuple[int, int]:
        """Changes with the position, and not as the answers to a simultaneous choice come in."""
        return self.record.rewinds, len(self.record.steps)

    def ask(self, seat: int) -> str | None:
        """Names the decision that a seat faces. It is made only of things that the seat knows."""
        if seat not in self.waiting:
            return None
        made = self.history.made[seat] + sum(step.seat == seat for step in self.record.early)
        return f"{self.record.rewinds}.{made}"

    def why_not_asked(self, seat: int) -> str:
        if self.history.now.result is not None:
            return "The game is over."
        return "You have already chosen." if seat in self.history.now.waiting else "It is not your turn."

    def view(self, seat: int | None) -> ViewData:
        now, waiting = self.history.now, self.waiting
        view = table_view(now, seat, moves=seat in waiting)
        if not self.record.early or view["turn"] is None:
            return view
        turn: TurnView = {**view["turn"], "seat": waiting[0], "waiting": waiting}
        if seat is not None and (chosen := self.chosen_by(seat)):
            turn["chosen"] = chosen
        return {**view, "turn": turn}

    def chosen_by(self, seat: int) -> MoveView | None:
        """A seat's answer to a simultaneous choice that others are still making."""
        answers = (answer.move for answer in self.record.early if answer.seat == seat)
        return next((move_view(self.history.now, seat, move) for move in answers), None)

    def step(self, seat: int, words: Sequence[str]) -> StepView:
        if seat not in self.waiting:
            raise Refused(self.why_not_asked(seat))
        try:
            return next_step(self.history.now, seat, words)
        except IllegalMove as error:
            raise Refused(str(error)) from None

    def every_move(self, seat: int) -> Iterator[MoveView]:
        """Those of a seat that is waited for, as they are now. Play may go on while they are read."""
        return every_move(self.history.now.copy(), seat)

    def move(self, seat: int, text: str, person: bool) -> None:
        now = self.history.now
        if seat not in self.waiting:
            raise Refused(self.why_not_asked(seat))
        try:
            answers = [*self.record.early, Step(seat, str(now.resolve(text, seat)), person)]
        except IllegalMove as error:
            raise Refused(str(error)) from None
        if len(self.waiting) > 1:
            self.change(early=tuple(answers))
            return
        undone = self.record.undone
        with self._moving():
            while answers:
                answer = next(each for each in answers if each.seat == self.history.now.player)
                answers.remove(answer)
                # Making an undone move again has the outcomes that it had.
                again = bool(undone) and undone[0].move == answer.move
                self._append(replace(answer, outcomes=undone[0].outcomes) if again else answer)
                undone = undone[1:] if again and self._is_known_to_all(answer) else ()
            self._save(replace(self.history.updated(self.record), early=(), undone=undone))

    def _is_known_to_all(self, step: Step) -> bool:
        """Otherwise asking for a redo would tell a person whether a secret move was the same as before."""
        people = {seat for seat, player in enumerate(self.record.seats) if player.kind in PEOPLE}
        return step.person and people == {step.seat}

    def undoing(self) -> Undoing:
        steps = self.record.steps
        for answer in reversed(self.record.early):
            if answer.person:
                return Undoing(answer.seat, len(steps), seen=False)
        for index in reversed(range(len(steps))):
            if steps[index].person:
                start = self.history.choice_start(index)
                return Undoing(steps[index].seat, start, self.history.shows_something_after(start))
        raise Refused("There is nothing to undo.")

    def undo(self) -> Undoing:
        undoing, record = self.undoing(), self.record
        if undoing.moves == len(record.steps):
            early = tuple(answer for answer in record.early if answer.seat != undoing.seat)
            self.change(early=early, rewinds=record.rewinds + 1)
            return undoing
        self.change(
            steps=record.steps[: undoing.moves],
            undone=record.steps[undoing.moves :] + record.undone,
            early=(),
            finished=False,
            rewinds=record.rewinds + 1,
        )
        self.history.truncate(undoing.moves)
        return undoing

    def check_redo(self) -> None:
        if not self.record.undone:
            raise Refused("There is nothing to redo.")

    def redo(self) -> None:
        """Makes the undone moves again, up to the second decision by a person among them."""
        self.check_redo()
        history, undone = self.history, self.record.undone
        before = len(history.steps)
        with self._moving():
            first_choice = None
            for step in undone:
                choice = history.choice_start(len(history.steps))
                if step.person and first_choice is None:
                    first_choice = choice
                elif step.person and choice != first_choice:
                    history.truncate(choice)
                    break
                self._append(step)
            left, rewinds = undone[len(history.steps) - before :], self.record.rewinds + 1
            self._save(replace(history.updated(self.record), early=(), undone=left, rewinds=rewinds))

    def change(self, **fields: Any) -> None:
        self._save(replace(self.record, **fields))

    def switch(self, history: History, record: Record, file: SaveFile) -> None:
        """Goes on under other rules. Early answers that no longer fit are asked for again."""
        if not _early_answers_fit(history, record):
            record = replace(record, early=())
        if record.steps or record.early or record.hosting or file.path.exists():
            file.write(record)
        self.history, self.record, self.file = history, record, file

    def _save(self, record: Record) -> None:
        self.file.write(record)
        self.record = record

    def _append(self, step: Step) -> None:
        try:
            self.history.append(step)
        except (IllegalMove, ValueError):  # only a damaged file has an undone step that does not fit
            self.record = replace(self.record, undone=())
            raise Refused("The undone moves in the saved game are damaged, and were dropped.") from None

    @contextmanager
    def _moving(self) -> Iterator[None]:
        before = len(self.history.steps)
        try:
            yield
        except Exception:
            self.history.truncate(before)
            raise


def _early_answers_fit(history: History, record: Record) -> bool:
    waiting = list(history.now.waiting)
    for answer in record.early:
        if answer.seat not in waiting or not legal_tree(history.now, answer.seat).find(answer.move):
            return False
        waiting.remove(answer.seat)
    return bool(waiting) or not record.early
