"""The moves that an undo takes back, in the words of each reader's own view."""

from __future__ import annotations

from interpreter.contracts.view import Line
from interpreter.match.play import Play, Undoing
from rulesdsl import RulesError


class Retraction:
    """Make it before the undo."""

    def __init__(self, play: Play, undoing: Undoing) -> None:
        self._play, record = play, play.record
        is_early = undoing.moves == len(record.steps)
        self._early = [each.seat for each in record.early if not is_early or each.seat == undoing.seat]
        events = play.history.now.events
        self._events = [] if is_early else events[play.history.lines_after(undoing.moves) :]

    def listed(self, reader: int | None, most: int) -> str:
        """A line for each move, each begun with a line break."""
        phrasebook, observer = self._play.history.game.phrasebook, 0 if reader is None else reader + 1
        entries = (event.entry(phrasebook, observer) for event in self._events)
        moves = [self._words(entry["text"]) for entry in entries if entry["seat"] is not None]
        moves += [self._early_answer(seat, reader) for seat in self._early]
        if len(moves) > most:
            moves[most - 1 :] = [f"and {len(moves) - most + 1} more moves"]
        return "".join(f"\n· {move}" for move in moves)

    def _early_answer(self, seat: int, reader: int | None) -> str:
        name = self._play.record.seats[seat].name
        try:
            chosen = self._play.chosen_by(seat) if seat == reader else None
        except RulesError:  # a label that fails must not stop the undo that would escape it
            chosen = None
        return f"{name}: {self._words(chosen['label'])}" if chosen else f"{name}'s choice, not yet shown"

    def _words(self, line: Line) -> str:
        seats = self._play.record.seats
        return "".join(seats[part["seat"]].name if "seat" in part else part["text"] for part in line)
