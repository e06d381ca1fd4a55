"""Traces a deal back through an observer's memories, to the chance and the moves that would lead to it."""

from __future__ import annotations

from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from interpreter.backends.moves import picked
from interpreter.ir.program import Program
from interpreter.knowledge import journal
from interpreter.knowledge.resampling.dealing import Deal, renamed_choices
from interpreter.knowledge.resampling.matching import match
from interpreter.knowledge.resampling.recollection import LostTrack, Made, Recollection
from interpreter.knowledge.resampling.story import Paused, Renamed

# A card's first face, so that any copy will do, and the variables that it next showed, to pick a copy.
Likeness = tuple[int, journal.Shown]


class Cue(NamedTuple):
    """A move, as far as the observer knows it or the deal demands it."""

    actions: frozenset[int]
    action: int  # the one that `values` are for
    values: tuple[Any, ...]  # with the cards that the deal has put there
    # For each choice: None if it is open, and otherwise its value, or for cards their faces in order.
    wanted: tuple[Any, ...]
    faces: tuple[bool, ...]  # which of them are faces
    # For each card chosen that has variables: where it lay, and what it showed.
    marks: tuple[tuple[int, journal.Shown], ...]


@dataclass
class Scene:
    """The chance on the way to one pause. Each list ends with what comes first."""

    shuffles: list[list[Likeness]] = field(default_factory=list)
    draws: list[Likeness] = field(default_factory=list)
    picks: list[Likeness | None] = field(default_factory=list)  # None is left to a guess
    # By place and card.
    rolls: dict[tuple[int, int], list[int]] = field(default_factory=dict)

    def copy(self) -> Scene:
        rolls = {key: faces[:] for key, faces in self.rolls.items()}
        return Scene(self.shuffles[:], self.draws[:], self.picks[:], rolls)


class Script(NamedTuple):
    start: Deal
    # By pause.
    scenes: dict[int, Scene]
    cues: dict[int, Cue]
    # Each player and their move, latest first, whether or not the story has its pause.
    answers: list[tuple[int, Cue]]


def write_script(recollection: Recollection, deal: Deal, random: Random) -> Script:
    """Raises `Contradiction` if the cards cannot have come that way."""
    program, observer = recollection.program, recollection.observer
    script = Script(Deal(deal.becomes[:], deal.faces[:]), {}, {}, [])
    (labels, faces), sides, scene = script.start, program.layout.sides, Scene()
    shown: dict[int, journal.Shown] = {}

    def likeness(card: int) -> Likeness:
        return sides[labels[card]][0], shown.get(labels[card], ())

    for memory in reversed(recollection.memories):
        match memory:
            case Paused(number):
                scene = script.scenes[number] = Scene()
            case LostTrack(cards, options):
                present = sum(1 << labels[card] for card in cards)
                earlier = match([each & present for each in options], random)
                for card, label in zip(cards, earlier, strict=True):
                    labels[card] = label
            case Made(pause, chose):
                script.answers.append((chose.player, _cue(program, observer, memory, script.start)))
                if pause:
                    script.cues[pause] = script.answers[-1][1]
            case journal.Looked(card, face):
                faces[labels[card]] = face
            case journal.Rolled(place, cards):
                for label in (labels[card] for card in reversed(cards)):
                    scene.rolls.setdefault((place, sides[label][0]), []).append(faces[label])
                    faces[label] = sides[label][int(random.random() * len(sides[label]))]
            case journal.Flipped(cards):
                for label in (labels[card] for card in cards):
                    faces[label] = sides[label][faces[label] - sides[label][0] - 1]
            case journal.SideSet(card):
                faces[labels[card]] = random.choice(sides[labels[card]])
            case journal.Marks(card):
                shown[labels[card]] = memory.shown_to(observer)
            case journal.Shuffled(cards):
                scene.shuffles.append(list(map(likeness, cards)))
            case journal.Drew(card):
                scene.draws.append(likeness(card))
            case journal.Picked(card):
                scene.picks.append(likeness(card) if card else None)
            case Renamed(becomes):
                labels[:] = [labels[successor] for successor in becomes]
    return script


def _cue(program: Program, observer: int, made: Made, deal: Deal) -> Cue:
    chose = made.chose
    values = renamed_choices(program, chose.action, chose.values, deal.becomes)
    are_faces = tuple([faces is not None for faces in chose.faces])
    wanted, told = list[Any](), set[int]()
    for at, choice in enumerate(program.actions[chose.action].choices):
        if not made.known[at]:
            wanted.append(None)
        elif are_faces[at]:
            wanted.append(tuple(sorted([deal.faces[card] for card in picked(choice, values[at]) if card])))
            if (chose.observers & chose.audiences[at]) >> observer & 1:
                told.update(picked(choice, chose.values[at]))
        else:
            wanted.append(values[at])
    marks = (each for each in chose.marks if each.card in told and each.observers >> observer & 1)
    seen = tuple((each.place, each.shown_to(observer)) for each in marks)
    return Cue(made.actions, chose.action, values, tuple(wanted), are_faces, seen)
