"""Plays a script through the rules, for as long as it agrees with what an observer saw."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Any

from interpreter.backends.moves import chosen, picked
from interpreter.backends.reference.position import Cards, ReferencePosition
from interpreter.contracts.moves import Move
from interpreter.knowledge import journal
from interpreter.knowledge.compiled import CompiledGame
from interpreter.knowledge.resampling.dealing import answer_afresh, bears, redealt
from interpreter.knowledge.resampling.recollection import Recollection
from interpreter.knowledge.resampling.scripting import Cue, Likeness, Script, Wanted
from rulesdsl.faults import Fault
from rulesdsl.model.steps import Say
from rulesdsl.model.types import CARD, Type


class ScriptedPosition(ReferencePosition):
    """Chance follows the script wherever that fits, and the seed elsewhere."""

    script: Script
    remarks: list[journal.Remark]
    random: Random

    def list_moves(self) -> None:
        """The replay has them listed natively, which is quicker."""

    def say(self, step: Say, values: list[Any]) -> None:
        self.remarks.append(journal.remark(step, values))

    def shuffled(self, cards: Cards) -> Cards:
        order = self._cast(self.script.shuffles.pop() if self.script.shuffles else [], cards)
        return order if len(order) == len(cards) else super().shuffled(cards)

    def draw(self, place: int) -> int:
        return self._scripted_card(self.piles[place]) or super().draw(place)

    def _scripted_card(self, cards: Cards) -> int:
        return next(iter(self._cast([self.script.draws.pop()] if self.script.draws else [], cards[::-1])), 0)

    def _cast(self, wanted: list[Likeness], cards: Cards) -> Cards:
        """A card for each likeness, leaving out those that have none."""
        copies: dict[int, list[int]] = {}
        for card in self.random.sample(cards, len(cards)) if self.layout.card_slots else cards:
            copies.setdefault(self.layout.sides[card][0], []).append(card)
        cast = [0] * len(wanted)
        for at, (face, shown) in enumerate(wanted):
            if shown and (
                card := next((each for each in copies.get(face, ()) if bears(self, each, shown)), 0)
            ):
                cast[at] = card
                copies[face].remove(card)
        return tuple(
            [
                card or copies[face].pop()
                for card, (face, _) in zip(cast, wanted, strict=True)
                if card or copies.get(face)
            ]
        )

    def pick(self, items: tuple[Any, ...], type: Type) -> Any:
        if type == CARD:
            return self._scripted_card(items) or super().pick(items, type)
        position = self.script.picks.pop() if self.script.picks else len(items)
        return items[position] if position < len(items) else super().pick(items, type)

    def roll(self, cards: Cards) -> None:
        super().roll(cards)
        for place in {self.places[card] for card in cards}:
            for card in self.rolled_in(place, cards):
                if faces := self.script.rolls.get((place, self.layout.sides[card][0])):
                    self.faces[card] = faces.pop()


class Replay:
    """`guesses` has, for some pauses, a number from 0 to 1 that settles a secret choice. More are added."""

    def __init__(
        self,
        game: CompiledGame,
        recollection: Recollection,
        script: Script,
        guesses: dict[int, float],
        seed: int,
    ) -> None:
        self._game, self._recollection, self._random = game, recollection, Random(seed)
        self.script, self.guesses = script, guesses
        # How many pauses were reached as remembered, and how many things differed at the next.
        self.reached = self.differences = 0
        # The move that could not be made, if that is what went wrong.
        self.refused: Cue | None = None
        self.position = self._opening()
        try:
            self.is_faithful = self._play()
        except Fault:
            self.is_faithful = False

    @property
    def progress(self) -> tuple[int, int]:
        return self.reached, -self.differences

    def _opening(self) -> ScriptedPosition:
        recollection = self._recollection
        position = ScriptedPosition(self._game.reference)
        if recollection.root:
            position.restore(recollection.root.position)
            redealt(position, self.script.start).copy_into(position)
        position.reseed(self._random.getrandbits(64))
        position.script, position.remarks, position.random = self.script.copy(), [], self._random
        return position

    def _play(self) -> bool:
        position, recollection = self.position, self._recollection
        if recollection.root and position.asked:
            answer_afresh(position, recollection.observer, self._random)
        for pause in recollection.pauses:
            position.remarks = []
            if not pause.mover:
                position.run(0)
            elif move := self._move(pause):
                position.make(move)
            else:
                return False
            self.differences = self._differences(pause)
            if self.differences:
                return False
            self.reached += 1
        return True

    def _move(self, pause: journal.Paused) -> Move | None:
        position, legal = self.position, self._game.backend.adopt(self.position).legal
        cues = position.script.cues.get((position.site, pause.mover))
        cue = cues.pop() if cues else Cue(None)
        if pause.mover == self._recollection.observer:
            moves = [move for move in legal if move == pause.move]
        else:
            moves = fitting(cue, legal, position)
        if len(moves) > 1:
            return moves[int(self.guesses.setdefault(self.reached, self._random.random()) * len(moves))]
        self.refused = None if moves else cue
        return moves[0] if moves else None

    def _differences(self, pause: journal.Paused) -> int:
        position, bit = self.position, 1 << self._recollection.observer
        found = int(position.asked != pause.asked or (pause.asked != 0 and position.site != pause.site))
        found += list(map(len, position.piles)) != list(map(len, pause.piles))
        if position.remarks != pause.remarks:
            heard, remembered = (_flat(remarks) for remarks in (position.remarks, pause.remarks))
            found += abs(len(heard) - len(remembered)) + sum(map(_differ, heard, remembered))
        for slot, value in pause.shown.items():
            if position.slots[slot] != value and position.layout.slots[slot].audience & bit:
                found += 1
        return found + self._unlike_cards(pause)

    def _unlike_cards(self, pause: journal.Paused) -> int:
        """How many cards do not bear the variables that they were seen to."""
        position, observer, taken, unlike = self.position, self._recollection.observer, set[int](), 0
        for marks in pause.marks:
            if shown := marks.shown_to(observer):
                pile, at = position.piles[marks.place], pause.piles[marks.place].index(marks.card)
                cards = pile[at : at + 1] if position.layout.is_ordered[marks.place] else pile
                copies = (each for each in cards if position.layout.copies[marks.card] >> each & 1)
                taken.add(
                    card := next(
                        (each for each in copies if each not in taken and bears(position, each, shown)), 0
                    )
                )
                unlike += not card
        return unlike


def fitting(cue: Cue, legal: Sequence[Move], position: ReferencePosition) -> list[Move]:
    """The moves that the cue could stand for."""
    if cue.action is None:
        return list(legal)
    moves = [move for move in legal if move._index == cue.action]
    choices = position.program.actions[cue.action].choices
    for index, (choice, wanted) in enumerate(zip(choices, cue.choices, strict=True)):
        if wanted and wanted.is_cards:
            moves = [
                move for move in moves if _are_wanted(picked(choice, move._values[index]), wanted, position)
            ]
        elif wanted:
            moves = [move for move in moves if chosen(choice, move._values[index]) == wanted.value]
    return moves


def _are_wanted(cards: Cards, wanted: Wanted, position: ReferencePosition) -> bool:
    return sorted([position.faces[card] for card in cards if card]) == wanted.value and all(
        any(position.places[card] == place and bears(position, card, shown) for card in cards)
        for place, shown in wanted.marks
    )


def _flat(remarks: list[journal.Remark]) -> list[Any]:
    return [part for remark in remarks for part in remark]


def _differ(one: Any, other: Any) -> bool:
    return bool(one != other)
