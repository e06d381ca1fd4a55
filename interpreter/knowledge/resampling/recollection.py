"""Reads a witness's story for what its observer could tell, and for what was only guessed.

Cards keep their numbers in the story here, as names for "the card that went this way".
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from interpreter.backends.moves import picked
from interpreter.ir.program import Program
from interpreter.knowledge import journal
from interpreter.knowledge.journal import Cards
from interpreter.knowledge.labels import Knowledge
from interpreter.knowledge.resampling.dealing import bearers
from interpreter.knowledge.resampling.matching import Contradiction
from interpreter.knowledge.resampling.remarks import is_spelt_out, wording
from interpreter.knowledge.resampling.story import Guess, Paused, Renamed, Restarted, Story, outline

# For the position of a pause in the story, and a place: the labels that no hidden card there can have had.
Exclusions = Mapping[int, Mapping[int, int]]


class LostTrack(NamedTuple):
    cards: Cards
    options: tuple[int, ...]  # what each could have been just before


class Made(NamedTuple):
    """A move, which comes out at a later pause than its own if it is a simultaneous one."""

    pause: int | None  # None if it was made before the story began
    chose: journal.Chose
    actions: frozenset[int]  # those that would have read the same
    known: tuple[bool, ...]  # for each choice


Memory = LostTrack | Made | Paused | Renamed | journal.Marks | journal.Entry


class Recollection:
    def __init__(self, program: Program, observer: int, story: Story, exclusions: Exclusions) -> None:
        """Raises `Contradiction` if the story or the exclusions cannot be true."""
        self.program, self.observer, self._exclusions = program, observer, exclusions
        self.memories: list[Memory] = []
        self.pauses: list[Paused] = []
        self.root: Restarted | None = None
        # What the witness supposed, by pause, wherever the views left something open.
        self.guesses: dict[int, Guess] = {}
        self.knowledge = Knowledge(program.layout.copies)
        self._has_seen_all = True
        self._bit = 1 << observer
        # Cards that this move has chosen or drawn, and not yet moved.
        self._held: set[int] = set()
        # Which memories are this move's choices and picks, and the cards that it has moved or shown.
        self._decisions: list[int] = []
        self._touched: set[int] = set()
        # For each player, the pauses that their answers led to, until those answers come out.
        self._answers: dict[int, list[int]] = defaultdict(list)
        self._with_sides = sum(1 << card for card, sides in enumerate(program.layout.sides) if len(sides) > 1)
        self._bearers = bearers(program.layout)
        self._wordings = [wording(action) for action in program.actions]
        for entry in story:
            getattr(self, f"_{type(entry).__name__.lower()}")(entry)

    @property
    def is_complete(self) -> bool:
        """Whether the observer can tell the whole position, but for answers that have yet to come out."""
        return self._has_seen_all and not self.guesses

    def _restarted(self, entry: Restarted) -> None:
        self.root, self.knowledge, self._has_seen_all = entry, entry.knowledge.copy(), entry.is_complete
        self._ask(entry.position["asked"], entry.number)
        for card, face in enumerate(entry.position["faces"]):
            if (self.knowledge.sides_known & self._with_sides) >> card & 1:
                self.memories.append(journal.Looked(card, face, self._bit, 0))

    def _renamed(self, entry: Renamed) -> None:
        self.knowledge = self.knowledge.renamed(entry.becomes)
        self.memories.append(entry)

    def _moved(self, entry: journal.Moved) -> None:
        self._held.difference_update(entry.cards)
        self._touched.update(entry.cards)

    def _mixed(self, entry: journal.Mixed) -> None:
        if not entry.observers & self._bit:
            return
        hidden = [
            card for card, seen in zip(entry.cards, entry.watchers, strict=True) if not seen & self._bit
        ]
        # A card that has been singled out stays the same card until it is moved.
        loose = tuple(sorted([card for card in hidden if card not in self._held]))
        if len(loose) > 1:
            self._has_seen_all = False
            latest = self.memories[-1] if self.memories else None
            if not (isinstance(latest, LostTrack) and latest.cards == loose):
                could_be = [self.knowledge.could_be[card] for card in loose]
                widened = {labels: self.knowledge.with_copies(labels) for labels in set(could_be)}
                self.memories.append(LostTrack(loose, tuple([widened[labels] for labels in could_be])))
        self.knowledge.mix(hidden)

    def _looked(self, entry: journal.Looked) -> None:
        if entry.observers & self._bit:
            copies = self._bearers[entry.face]
            if not self.knowledge.could_be[entry.card] & copies:
                raise Contradiction
            self._touched.add(entry.card)
            if self.knowledge.see(entry.card, copies) and copies & self._with_sides:
                self.memories.append(entry)

    def _drew(self, entry: journal.Drew) -> None:
        self._held.add(entry.card)
        self.memories.append(entry)

    def _rolled(self, entry: journal.Rolled) -> None:
        self._lose_sides(entry, entry.cards)

    def _sideset(self, entry: journal.SideSet) -> None:
        self._lose_sides(entry, [entry.card])

    def _lose_sides(self, entry: journal.Entry, cards: Iterable[int]) -> None:
        self.memories.append(entry)
        for card in cards:
            # The rules may have read the side that is now lost.
            self._has_seen_all = self._has_seen_all and bool(self.knowledge.sides_known >> card & 1)
            self.knowledge.forget_side(card)

    def _flipped(self, entry: journal.Flipped | journal.Shuffled) -> None:
        self.memories.append(entry)

    _shuffled = _flipped

    def _picked(self, entry: journal.Picked) -> None:
        self._held.add(entry.card)
        self._decisions.append(len(self.memories))
        self.memories.append(entry)

    def _chose(self, entry: journal.Chose) -> None:
        for cards in self._cards_of(entry):
            self._held.update(cards)
        if entry.is_forced:
            return
        answers = self._answers[entry.player]
        self._decisions.append(len(self.memories))
        self.memories.append(Made(answers.pop() if answers else None, entry, frozenset(), ()))

    def _cards_of(self, chose: journal.Chose) -> list[Cards]:
        choices = zip(self.program.actions[chose.action].choices, chose.values, chose.faces, strict=True)
        return [() if faces is None else picked(choice, value) for choice, value, faces in choices]

    def _paused(self, entry: Paused) -> None:
        knowledge = self.knowledge
        self._judge_decisions(entry)
        self._has_seen_all = self._has_seen_all and not self._with_sides & ~knowledge.sides_known
        for place, labels in self._exclusions.get(len(self.pauses), {}).items():
            for card in entry.piles[place]:
                knowledge.could_be[card] &= ~labels
                if not knowledge.could_be[card]:
                    raise Contradiction
        self.memories += [*(each for each in entry.marks if each.observers & self._bit), entry]
        self.pauses.append(entry)
        self._ask(entry.question[0], entry.number)

    def _ask(self, player: int, pause: int) -> None:
        self._answers[player].append(pause + 1)

    def _judge_decisions(self, pause: Paused) -> None:
        """A card that was chosen or picked, and then left alone, could as well have been another."""
        picks = list[int]()
        for index in self._decisions:
            memory = self.memories[index]
            if isinstance(memory, journal.Picked):
                is_followed = memory.card in self._touched
                picks.append(-1 if is_followed else pause.picks[len(picks)])
                self.memories[index] = memory._replace(card=memory.card * is_followed)
            elif isinstance(memory, Made):
                self.memories[index] = self._as_told(memory)
        if any(each >= 0 for each in picks):
            self._suppose(pause.number, picks=tuple(picks))
        self._decisions, self._touched, self._held = [], set(), set()

    def _as_told(self, made: Made) -> Made:
        chose, actions = made.chose, self.program.actions
        action, is_told = actions[chose.action], chose.observers & self._bit
        if chose.player == self.observer:
            return made._replace(actions=frozenset([chose.action]), known=(True,) * len(action.choices))
        alike = frozenset(
            number
            for number, words in enumerate(self._wordings)
            if (words == self._wordings[chose.action] if is_told else actions[number].seen_by)
        )
        known = tuple(
            bool(is_told and audience & self._bit and is_spelt_out(action, choice))
            or not self._touched.isdisjoint(cards)
            for choice, audience, cards in zip(
                action.choices, chose.audiences, self._cards_of(chose), strict=True
            )
        )
        if len(alike) > 1 or not all(known):
            self._has_seen_all = False
            if made.pause:
                self._suppose(made.pause, move=outline(chose.action, chose.values, chose.faces))
        return made._replace(actions=alike, known=known)

    def _suppose(self, pause: int, **parts: Any) -> None:
        self.guesses[pause] = self.guesses.get(pause, Guess())._replace(**parts)
