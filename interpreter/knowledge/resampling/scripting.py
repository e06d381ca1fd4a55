"""Traces a deal back through an observer's memories, to the chance and the moves that would lead to it."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from interpreter.knowledge import journal
from interpreter.knowledge.resampling.dealing import Deal
from interpreter.knowledge.resampling.matching import match
from interpreter.knowledge.resampling.recollection import LostTrack, Recollection


class Wanted(NamedTuple):
    """One choice of a move: a value, or for cards, their faces in order."""

    is_cards: bool
    value: Any
    # For each card that has variables: where it lay, and what it showed.
    marks: tuple[tuple[int, journal.Shown], ...] = ()


# A card's first face, so that any copy will do, and the variables that it next showed, to pick a copy.
Likeness = tuple[int, journal.Shown]


class Cue(NamedTuple):
    """A move, as far as the observer knows it or the deal demands it. None is anything."""

    action: int | None
    choices: tuple[Wanted | None, ...] = ()


@dataclass
class Script:
    """Each list ends with what comes first."""

    start: Deal
    shuffles: list[list[Likeness]] = field(default_factory=list)
    draws: list[Likeness] = field(default_factory=list)
    picks: list[int] = field(default_factory=list)
    # By place and card.
    rolls: dict[tuple[int, int], list[int]] = field(default_factory=lambda: defaultdict(list))
    # By site and player.
    cues: dict[tuple[int, int], list[Cue]] = field(default_factory=lambda: defaultdict(list))

    def copy(self) -> Script:
        rolls = {key: faces[:] for key, faces in self.rolls.items()}
        cues = {key: moves[:] for key, moves in self.cues.items()}
        return Script(self.start, self.shuffles[:], self.draws[:], self.picks[:], rolls, cues)


def write_script(recollection: Recollection, deal: Deal, random: Random) -> Script:
    """Raises `Contradiction` if the cards cannot have come that way."""
    sides, observer = recollection.program.layout.sides, recollection.observer
    script = Script(Deal(deal.becomes[:], deal.faces[:]))
    labels, faces = script.start
    shown: dict[int, journal.Shown] = {}

    def likeness(card: int) -> Likeness:
        return sides[labels[card]][0], shown.get(labels[card], ())

    for memory in reversed(recollection.memories):
        match memory:
            case LostTrack(cards, options):
                present = sum(1 << labels[card] for card in cards)
                earlier = match([each & present for each in options], random)
                for card, label in zip(cards, earlier, strict=True):
                    labels[card] = label
            case journal.Chose(site, player, action, observers, selections):
                choices = tuple(_wanted(selection, observer, script.start) for selection in selections)
                script.cues[site, player].append(
                    Cue(action, choices) if observers >> observer & 1 else Cue(None)
                )
            case journal.Looked(card, face):
                faces[labels[card]] = face
            case journal.Rolled(place, cards):
                for card in reversed(cards):
                    label = labels[card]
                    script.rolls[place, sides[label][0]].append(faces[label])
                    faces[label] = sides[label][int(random.random() * len(sides[label]))]
            case journal.Flipped(cards):
                for label in (labels[card] for card in cards):
                    faces[label] = sides[label][faces[label] - sides[label][0] - 1]
            case journal.SideSet(card):
                faces[labels[card]] = random.choice(sides[labels[card]])
            case journal.Marks(card):
                shown[labels[card]] = memory.shown_to(observer)
            case journal.Shuffled(cards):
                script.shuffles.append(list(map(likeness, cards)))
            case journal.Drew(card):
                script.draws.append(likeness(card))
            case journal.Picked(position):
                script.picks.append(position)
            case journal.Renamed(becomes):
                labels[:] = [labels[successor] for successor in becomes]
    return script


def _wanted(selection: journal.Selection, observer: int, deal: Deal) -> Wanted | None:
    if selection.cards is not None:
        is_told = selection.observers >> observer & 1
        marks = [
            (each.place, each.shown_to(observer))
            for each in selection.marks
            if is_told and each.observers >> observer & 1
        ]
        return Wanted(True, sorted(deal.faces[deal.becomes[card]] for card in selection.cards), tuple(marks))
    return Wanted(False, selection.value) if selection.observers >> observer & 1 else None
