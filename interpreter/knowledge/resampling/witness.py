"""A made-up game that has looked, to one observer, as the real one has. It is made from their views alone."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any, Self

from interpreter.backends.reference.position import ReferencePosition
from interpreter.knowledge.compiled import CompiledGame
from interpreter.knowledge.glances import Glance, Onlooking
from interpreter.knowledge.observed import ObservedPosition
from interpreter.knowledge.resampling.acting import ScriptedPosition
from interpreter.knowledge.resampling.recollection import Recollection
from interpreter.knowledge.resampling.story import (
    Guess,
    Paused,
    Restarted,
    Story,
    in_sight,
    question_of,
    shown_values,
)
from interpreter.knowledge.tape import Tape
from interpreter.knowledge.teams import clues_to_teams
from interpreter.knowledge.views.log import LoggedPosition, Retold

# A story is cut back to this many moves once it has twice as many, so that samples never grow dearer.
HORIZON = 150


class WitnessPosition(Onlooking, LoggedPosition, ScriptedPosition):
    """It tracks what the observer knows, and what a spectator does."""

    def become(self, other: ReferencePosition, becomes: list[int]) -> Self:
        """`other`, in which each of these cards has given its position to another, known as this is."""
        return self.of(other, {observer: each.renamed(becomes) for observer, each in self.knowledge.items()})

    def paused(self, observer: int, number: int, answer: str) -> Paused:
        with self.one_budget():
            shown, marks = shown_values(self, observer), self.marks(self.layout.card_slots)
            teams = clues_to_teams(self, observer)
        sight = in_sight(self, observer)
        return Paused(
            number,
            answer,
            question_of(self),
            self.piles[:],
            sight,
            shown,
            self.remarks,
            marks,
            tuple(self.picked),
            teams,
        )

    def restarted(self, observer: int, number: int, is_complete: bool = False) -> Restarted:
        return Restarted(number, self.unpacked().as_data(), self.knowledge[observer].copy(), is_complete)


@dataclass(frozen=True)
class Witness:
    game: CompiledGame
    observer: int
    position: WitnessPosition  # never changed
    glance: Glance | None = None  # the latest, or None before the set-up
    moves_made: int = -1
    story: Story = ()
    # Where the story is to begin when it is next cut back, and its entries from there on.
    next_story: tuple[Restarted, int] | None = None
    # By pause: guesses that have replaced those in the story, since a later view ruled those out.
    guesses: dict[int, Guess] = field(default_factory=dict)
    log: Tape[Retold] = field(default_factory=Tape)
    # The work that may yet be spent on explaining views.
    credit: float = float("inf")

    @classmethod
    def before_play(cls, game: CompiledGame, observer: int) -> Witness:
        return cls(game, observer, WitnessPosition(game.reference, 0, (0, observer)))

    @classmethod
    def at(
        cls, game: CompiledGame, observer: int, table: ObservedPosition, glance: Glance, made: int
    ) -> Witness:
        """For a game that begins in the middle."""
        position = WitnessPosition.of(table, table.copy().knowledge)
        position.reseed(0)
        log = Tape(Retold(observer, line, line) for line in glance.lines)
        return cls(game, observer, position, glance, made, (position.restarted(observer, made),), log=log)

    @property
    def is_exact(self) -> bool:
        """Whether its story accounts for every view since the start."""
        pauses = (entry for entry in self.story if isinstance(entry, Paused))
        return not isinstance(self.story[0], Restarted) and all(each.remarks is not None for each in pauses)

    def within_the_horizon(self) -> Witness:
        number, position = self.moves_made, self.position
        begun = self.next_story[0] if self.next_story else self.story[0]
        has_answers = position.waiting and position.slots[position.program.sites[position.site].answers or 0]
        if number < HORIZON + (begun.number if isinstance(begun, Restarted) else 0) or has_answers:
            return self
        is_complete = Recollection(self.game.program, self.observer, self.story, {}).is_complete
        story = (self.next_story[0], *self.story[self.next_story[1] :]) if self.next_story else self.story
        guesses = {pause: guess for pause, guess in self.guesses.items() if pause > number - 2 * HORIZON}
        next_story = position.restarted(self.observer, number, is_complete), len(story)
        return replace(self, story=story, next_story=next_story, guesses=guesses)

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "position": self.position.as_data()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        position = WitnessPosition.from_data(state["game"].reference, state["position"])
        self.__dict__.update(state, position=position)
