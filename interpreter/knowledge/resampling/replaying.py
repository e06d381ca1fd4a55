"""Plays a script through the rules, for as long as it agrees with what an observer saw."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import copy
from operator import eq

from interpreter.backends.moves import picked
from interpreter.backends.reference.position import ReferencePosition
from interpreter.contracts.moves import Move
from interpreter.knowledge.compiled import CompiledGame
from interpreter.knowledge.observed import faces_chosen
from interpreter.knowledge.resampling.acting import Director, ScriptedPosition
from interpreter.knowledge.resampling.dealing import answer_afresh, bears, redealt
from interpreter.knowledge.resampling.recollection import Recollection
from interpreter.knowledge.resampling.scripting import Cue, Script
from interpreter.knowledge.resampling.story import Guess, Paused, in_sight, outline, question_of
from interpreter.knowledge.teams import clues_to_teams
from rulesdsl.faults import Fault

_FRESH_GUESSES = 3
_LISTED_IN_A_MOVE = 50


class Replay:
    """Where the views left something open, it tries a `kept` guess first, and a `known` one last."""

    def __init__(
        self,
        game: CompiledGame,
        recollection: Recollection,
        script: Script,
        guesses: tuple[Mapping[int, Guess], Mapping[int, Guess]],
        director: Director,
    ) -> None:
        self._game, self._recollection, self._script = game, recollection, script
        self._director, self._random = director, director.random
        self._kept, self._known = guesses
        self.guesses: dict[int, Guess] = {}
        # How many pauses were reached as remembered, and how many moves were tried on the way.
        self.reached = self.effort = 0
        # The move that could not be made, if that is what went wrong.
        self.refused: Cue | None = None
        # For each pause that has a guess: how many come before it, and the position then.
        self._forks: dict[int, tuple[int, ScriptedPosition]] = {}
        self.position = ScriptedPosition(game.reference)
        self.is_faithful = False
        with suppress(Fault):
            self._open()
            self._play_on()

    def branch(self, changes: dict[int, Guess], director: Director) -> Replay:
        """This faithful replay as far as the first of those pauses, and then with these other guesses."""
        twin = copy(self)
        twin._kept, twin._director, twin._random = self.guesses | changes, director, director.random
        twin.guesses, twin._forks, twin.effort = dict(self.guesses), dict(self._forks), 0
        twin.reached, twin.position = self._forks[min(changes)]
        twin._play_on()
        return twin

    def _play_on(self) -> None:
        self.is_faithful = all(map(self._reach, self._recollection.pauses[self.reached :]))

    def _open(self) -> None:
        position, root = self.position, self._recollection.root
        if root:
            position.restore(root.position)
            redealt(position, self._script.start).copy_into(position)
            if position.asked:
                answer_afresh(position, self._recollection.observer, self._random)

    def _reach(self, pause: Paused) -> bool:
        moves = self._moves_to(pause) if pause.number else []
        if pause.number and not moves:
            return False
        tries: list[Guess | None] = [None]
        if pause.number in self._known:
            fresh = tries * _FRESH_GUESSES
            kept = self._kept.get(pause.number)
            tries = [kept, *fresh] if kept is not None else [*fresh, self._known[pause.number]]
        before = self.position
        if len(tries) > 1:
            self._forks[pause.number] = self.reached, before
        for guess in tries:
            self.position = before.copy() if len(tries) > 1 else before
            self.position.reseed(self._random.getrandbits(64))
            self.effort += 1
            made = self._act(pause, moves, guess or Guess())
            if made and self._looks_like(pause):
                if len(tries) > 1:
                    self.guesses[pause.number] = made
                self.reached += 1
                return True
        return False

    def _moves_to(self, pause: Paused) -> Sequence[Move]:
        legal, cue = self._game.backend.adopt(self.position).legal, self._script.cues.get(pause.number)
        if pause.answer:
            return [move for move in legal if move == pause.answer]
        self.effort += len(legal) // _LISTED_IN_A_MOVE
        moves = fitting(cue, legal, self.position) if cue else legal
        self.refused = None if moves else cue
        return moves

    def _act(self, pause: Paused, moves: Sequence[Move], guess: Guess) -> Guess | None:
        """The guess that it came to, or None if a rule failed."""
        position = self.position
        position.begin_scene(self._director, self._script.scenes[pause.number], guess.picks)
        move = self._choose(moves, guess) if moves else None
        is_open = move and self._known.get(pause.number, guess).move
        chosen = self._outline(move) if move and is_open else None
        try:
            position.make(move) if move else position.run(0)
        except Fault:
            return None
        return Guess(chosen, tuple(position.picked) if max(position.picked, default=-1) >= 0 else ())

    def _choose(self, moves: Sequence[Move], guess: Guess) -> Move:
        if guess.move and len(moves) > 1:
            moves = [move for move in moves if move._index == guess.move[0]] or moves
            likeness = [sum(map(eq, self._outline(move), guess.move)) for move in moves]
            best = max(likeness)
            moves = [move for move, each in zip(moves, likeness, strict=True) if each == best]
        if not (taste := self._director.taste) or len(moves) == 1:
            return self._random.choice(moves)
        position, scores = self.position, []
        for move in moves:
            pairs = zip(position.program.actions[move._index].choices, move._values, strict=True)
            items = ((choice.item_type, item) for choice, value in pairs for item in picked(choice, value))
            scores.append(sum(taste(position, *each) for each in items))
        return moves[self._director.favourite(scores)]

    def _outline(self, move: Move) -> tuple[object, ...]:
        return outline(move._index, move._values, faces_chosen(self.position, move._index, move._values))

    def _looks_like(self, pause: Paused) -> bool:
        position = self.position
        if pause.remarks is None:
            for slot, value in pause.shown.items():
                position.slots[slot] = value
        return (
            question_of(position) == pause.question
            and pause.remarks in (None, position.remarks)
            and list(map(len, position.piles)) == list(map(len, pause.piles))
            and all(position.slots[slot] == value for slot, value in pause.shown.items())
            # The script alone puts the right cards in sight, unless a guess has led elsewhere.
            and (not self._known or in_sight(position, self._recollection.observer) == pause.in_sight)
            and self._bears_the_marks(pause)
            and (
                pause.remarks is None or clues_to_teams(position, self._recollection.observer) == pause.teams
            )
        )

    def _bears_the_marks(self, pause: Paused) -> bool:
        """Whether the cards have the variables that they were seen to."""
        position, layout, taken = self.position, self.position.layout, set[int]()
        for marks in pause.marks:
            if shown := marks.shown_to(self._recollection.observer):
                pile, at = position.piles[marks.place], pause.piles[marks.place].index(marks.card)
                cards = pile[at : at + 1] if layout.is_ordered[marks.place] else pile
                copies = (each for each in cards if layout.copies[marks.card] >> each & 1)
                card = next(
                    (each for each in copies if each not in taken and bears(position, each, shown)), 0
                )
                if not card:
                    return False
                taken.add(card)
        return True


def fitting(cue: Cue, legal: Sequence[Move], position: ReferencePosition) -> list[Move]:
    """The moves that the cue could stand for."""
    return [move for move in legal if move._index in cue.actions and _fits(cue, move, position)]


def _fits(cue: Cue, move: Move, position: ReferencePosition) -> bool:
    choices, chosen = position.program.actions[move._index].choices, list[int]()
    is_same = move._index == cue.action
    for choice, value, wanted, is_faces in zip(choices, move._values, cue.wanted, cue.faces, strict=False):
        if wanted is None:
            continue
        if is_faces and choice.item_type.base == "card":
            chosen += (cards := [card for card in picked(choice, value) if card])
            if tuple(sorted([position.faces[card] for card in cards])) != wanted:
                return False
        elif is_same and value != wanted:
            return False
    return all(
        any(position.places[card] == place and bears(position, card, shown) for card in chosen)
        for place, shown in cue.marks
    )
