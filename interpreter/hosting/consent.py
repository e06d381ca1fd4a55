"""An undo or a redo, waiting for every person at the table to agree.

All that a seat is asked and told here follows from its own view, so none of it can give a secret away.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from interpreter.contracts.table import Event, Notice, Question, Refused, Withdrawn
from interpreter.match import Match
from interpreter.match.play import Undoing
from interpreter.match.retraction import Retraction

Wish = Literal["undo", "redo"]
Screen = int | None  # a guest's seat, or None for the host's own screen, which speaks for all its seats

# A private look is not in a spectator's view, so the question cannot rule one out.
_NOTHING_SEEN = "nothing that was hidden, as far as the table shows"
_MOST_MOVES_NAMED = 200


@dataclass
class _Poll:
    wish: Wish
    seat: int
    effect: tuple[int, Undoing | int]
    number: int  # the question's
    played: tuple[int, int]  # how many moves and early answers there were when it was put
    agreed: set[Screen]
    asked: set[Screen]


class Consent:
    """Play goes on while a poll is open, so a person who never answers holds up nothing but the poll."""

    def __init__(self, match: Match, tell: Callable[[Screen, Event], None]) -> None:
        self._match = match
        self._tell = tell
        self._poll: _Poll | None = None
        self._numbers = itertools.count(1)
        self._declined: dict[tuple[Screen, Wish], object] = {}

    async def request(self, seat: int, wish: Wish) -> None:
        effect = self._effect(wish)
        if self._poll:
            raise Refused(f"A request to {self._poll.wish} is already waiting for answers.")
        if self._declined.get((self._screen(seat), wish)) == effect:
            raise Refused(f"That {wish} was already turned down.")
        self._open(wish, seat)
        if self._poll and self._missing(self._poll):
            self._tell(self._screen(seat), Notice(f"The others have been asked to allow the {wish}."))
        await self.settle()

    async def answer(self, screen: Screen, number: int, yes: bool) -> None:
        poll = self._poll
        if poll is None or poll.number != number or screen not in poll.asked:
            raise Refused("That question needs no answer any more.")
        poll.asked.remove(screen)
        if yes:
            poll.agreed.add(screen)
            await self.settle()
            return
        self._close(poll)
        self._declined[self._screen(poll.seat), poll.wish] = poll.effect
        name = self._match.seats[self._match.own_seats[0] if screen is None else screen].name
        self._match.announce(Notice(f"{name} turned down the {poll.wish}."))

    async def settle(self) -> None:
        """Grants the wish if nobody is left to agree."""
        if (poll := self._poll) and not self._missing(poll):
            self._close(poll)
            await (self._match.undo if poll.wish == "undo" else self._match.redo)(poll.seat)

    def review(self) -> None:
        """Keeps the question true after the game has changed."""
        if (poll := self._poll) is None:
            return
        try:
            effect = self._effect(poll.wish)
        except Refused:
            effect = None
        if effect == poll.effect and (poll.wish == "redo" or poll.played == self._played()):
            self._ask(poll)
            return
        self._close(poll)
        if effect and _only_seen_differs(poll.effect, effect):
            # Bots have moved. Whoever agreed is asked again only if that showed something.
            self._open(poll.wish, poll.seat, poll.agreed if effect == poll.effect else None)
        else:
            self._tell(self._screen(poll.seat), Notice(f"Play went on, so the {poll.wish} was dropped."))

    def question_for(self, seat: int) -> Question | None:
        return self._question(self._poll, seat) if self._poll and seat in self._poll.asked else None

    def _open(self, wish: Wish, seat: int, agreed: set[Screen] | None = None) -> None:
        effect, agreed = self._effect(wish), agreed or {self._screen(seat)}
        self._poll = _Poll(wish, seat, effect, next(self._numbers), self._played(), agreed, set())
        self._ask(self._poll)

    def _question(self, poll: _Poll, screen: Screen) -> Question:
        seats, undoing = self._match.seats, poll.effect[1]
        asks = f"{seats[poll.seat].name} asks to"
        if not isinstance(undoing, Undoing):
            return Question(poll.number, f"{asks} redo the moves that were undone. Allow it?")
        seen = "something that was seen" if undoing.seen else _NOTHING_SEEN
        whose = "their own" if undoing.seat == poll.seat else f"{seats[undoing.seat].name}'s"
        reader = self._match.reader if screen is None else screen
        moves = Retraction(self._match.saved, undoing).listed(reader, _MOST_MOVES_NAMED)
        return Question(poll.number, f"{asks} undo {whose} move. That takes back {seen}. Allow it?\n{moves}")

    def _played(self) -> tuple[int, int]:
        return len(self._match.record.steps), len(self._match.record.early)

    def _ask(self, poll: _Poll) -> None:
        for screen in self._missing(poll) - poll.asked:
            poll.asked.add(screen)
            self._tell(screen, self._question(poll, screen))

    def _close(self, poll: _Poll) -> None:
        self._poll = None
        for screen in poll.asked:
            self._tell(screen, Withdrawn(poll.number))

    def _missing(self, poll: _Poll) -> set[Screen]:
        people = [
            number
            for number, seat in enumerate(self._match.seats)
            if seat.kind == "you" or (seat.kind == "guest" and not seat.stand_in)
        ]
        return set(map(self._screen, people)) - poll.agreed

    def _screen(self, seat: int) -> Screen:
        return None if seat in self._match.own_seats else seat

    def _effect(self, wish: Wish) -> tuple[int, Undoing | int]:
        play = self._match.saved
        if wish == "undo":
            return play.record.rewinds, play.undoing()
        play.check_redo()
        return play.record.rewinds, len(play.record.undone)


def _only_seen_differs(old: tuple[int, Undoing | int], new: tuple[int, Undoing | int]) -> bool:
    was, now = old[1], new[1]
    if not (isinstance(was, Undoing) and isinstance(now, Undoing)):
        return False
    return (old[0], was.seat, was.moves) == (new[0], now.seat, now.moves)
