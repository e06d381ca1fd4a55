"""Plays a script through the compiled rules, for as long as it agrees with what an observer saw."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Any

from interpreter.moves import Move
from interpreter.resampling.dealing import answer_afresh, redealt
from interpreter.resampling.recollection import Recollection
from interpreter.resampling.scripting import Cue, Script
from interpreter.runtime import journal
from interpreter.runtime.faults import Fault
from interpreter.runtime.move_tables import picked
from interpreter.runtime.position import Block, Cards, Position
from rulesdsl.diagnostics import Span


class ScriptedPosition(Position):
    """Chance follows the script wherever that fits, and the seed elsewhere."""

    script: Script
    remarks: list[journal.Remark]

    def shuffled(self, cards: Cards) -> Cards:
        wanted = self.script.shuffles.pop() if self.script.shuffles else []
        copies: dict[int, list[int]] = {}
        for card in cards:
            copies.setdefault(self.program.sides[card][0], []).append(card)
        order = tuple([copies[face].pop() for face in wanted if copies.get(face)])
        return order if len(order) == len(cards) else super().shuffled(cards)

    def draw(self, place: int) -> int:
        return self._scripted_card(self.piles[place]) or super().draw(place)

    def _scripted_card(self, cards: Cards) -> int:
        face = self.script.draws.pop() if self.script.draws else 0
        return next((card for card in cards if self.program.sides[card][0] == face), 0)

    def pick_card(self, span: Span, cards: Cards) -> int:
        return self._scripted_card(cards) or super().pick(span, cards)

    def pick(self, span: Span, items: tuple[Any, ...]) -> Any:
        position = self.script.picks.pop() if self.script.picks else len(items)
        return items[position] if position < len(items) else super().pick(span, items)

    def roll(self, span: Span, cards: Cards) -> None:
        super().roll(span, cards)
        for place in {self.places[card] for card in cards}:
            for card in self.rolled_in(place, cards):
                if faces := self.script.rolls.get((place, self.program.sides[card][0])):
                    self.faces[card] = faces.pop()


class Replay:
    """`guesses` has, for some pauses, a number from 0 to 1 that settles a secret choice. More are added."""

    def __init__(
        self, recollection: Recollection, script: Script, guesses: dict[int, float], seed: int
    ) -> None:
        self._recollection, self._random = recollection, Random(seed)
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
        recollection, position = self._recollection, ScriptedPosition()
        program = recollection.program.with_remarks
        program.before_play.copy_into(position)
        if recollection.root:
            program.restore(recollection.root.position, position)
            redealt(position, self.script.start).copy_into(position)
        position.reseed(self._random.getrandbits(64))
        position.script, position.remarks = self.script.copy(), []
        return position

    def _play(self) -> bool:
        position, recollection = self.position, self._recollection
        if recollection.root and position.asked:
            answer_afresh(position, recollection.observer, self._random)
            position.relist_moves()
        for pause in recollection.pauses:
            position.remarks = []
            if not pause.mover:
                block: Block | None = position.program.blocks[position.program.flow.start]
                while block:
                    block = block(position)
            elif move := self._move(pause):
                position.play(move)
            else:
                return False
            self.differences = self._differences(pause)
            if self.differences:
                return False
            self.reached += 1
        return True

    def _move(self, pause: journal.Paused) -> Move | None:
        position, legal = self.position, self.position.legal
        cues = position.script.cues.get((position.site, pause.mover))
        cue = cues.pop() if cues else Cue(None)
        if pause.mover == self._recollection.observer:
            moves = [legal[legal.index(pause.move)]] if pause.move in legal else []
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
            if position.slots[slot] != value and position.program.layout.slots[slot].audience & bit:
                found += 1
        return found


def fitting(cue: Cue, legal: Sequence[Move], position: Position) -> list[Move]:
    if cue.action is None:
        return list(legal)
    moves = [move for move in legal if move._index == cue.action]
    choices = position.program.actions[cue.action].choices
    for index, (choice, wanted) in enumerate(zip(choices, cue.choices, strict=True)):
        if wanted and wanted.is_cards:
            faces = position.faces
            moves = [
                move
                for move in moves
                if sorted([faces[card] for card in picked(choice, move._values[index]) if card])
                == wanted.value
            ]
        elif wanted:
            nothing = choice.variable.type.nothing
            moves = [move for move in moves if (move._values[index] or nothing) == wanted.value]
    return moves


def _flat(remarks: list[journal.Remark]) -> list[Any]:
    return [part for remark in remarks for part in remark]


def _differ(one: Any, other: Any) -> bool:
    return bool(one != other)
