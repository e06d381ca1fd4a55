"""Traces a deal back through an observer's memories, to the chance and the moves that would lead to it."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from interpreter.resampling.dealing import Deal
from interpreter.resampling.matching import match
from interpreter.resampling.recollection import LostTrack, Recollection
from interpreter.runtime import journal


class Wanted(NamedTuple):
    """One choice of a move: a value, or for cards, their faces in order."""

    is_cards: bool
    value: Any


class Cue(NamedTuple):
    """A move, as far as the observer knows it or the deal demands it. None is anything."""

    action: int | None
    choices: tuple[Wanted | None, ...] = ()


@dataclass
class Script:
    """Each list ends with what comes first. Cards are their first faces, so that any copy will do."""

    start: Deal
    shuffles: list[list[int]] = field(default_factory=list)
    draws: list[int] = field(default_factory=list)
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
    sides, bit = recollection.program.sides, 1 << recollection.observer
    script = Script(Deal(deal.becomes[:], deal.faces[:]))
    labels, faces = script.start
    for memory in reversed(recollection.memories):
        match memory:
            case LostTrack(cards, options):
                present = sum(1 << labels[card] for card in cards)
                earlier = match([each & present for each in options], random)
                for card, label in zip(cards, earlier, strict=True):
                    labels[card] = label
            case journal.Chose(site, player, action, observers, selections):
                choices = tuple(_wanted(selection, bit, script.start) for selection in selections)
                script.cues[site, player].append(Cue(action, choices) if observers & bit else Cue(None))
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
            case journal.Shuffled(cards):
                script.shuffles.append([sides[labels[card]][0] for card in cards])
            case journal.Drew(card):
                script.draws.append(sides[labels[card]][0])
            case journal.Picked(position):
                script.picks.append(position)
            case journal.Renamed(becomes):
                labels[:] = [labels[successor] for successor in becomes]
    return script


def _wanted(selection: journal.Selection, observer: int, deal: Deal) -> Wanted | None:
    if selection.cards is not None:
        return Wanted(True, sorted(deal.faces[deal.becomes[card]] for card in selection.cards))
    return Wanted(False, selection.value) if selection.observers & observer else None
