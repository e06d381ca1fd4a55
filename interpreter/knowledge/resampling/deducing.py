"""Learns from a move that a deal would not have allowed, as a player does from seeing a suit not followed."""

from __future__ import annotations

from collections.abc import Sequence

from interpreter.backends.reference.position import ReferencePosition
from interpreter.knowledge.resampling.recollection import Recollection
from interpreter.knowledge.resampling.replaying import Replay, fitting
from interpreter.knowledge.resampling.scripting import Cue
from rulesdsl.faults import Fault


def excluded_labels(replay: Replay, recollection: Recollection) -> dict[int, int]:
    """For each of the mover's private places, the cards that would have barred the move by lying there."""
    position, cue, layout = replay.position.unpacked(), replay.refused, recollection.program.layout
    if cue is None:
        return {}
    found = {}
    for number, place in enumerate(layout.places):
        is_private = place.audience >> position.asked & 1 and not place.audience >> recollection.observer & 1
        if is_private and (labels := _barring(position, cue, number)):
            found[number] = labels
    return found


def _barring(position: ReferencePosition, cue: Cue, place: int) -> int:
    named = [
        face
        for wanted, is_faces in zip(cue.wanted, cue.faces, strict=True)
        if wanted and is_faces
        for face in wanted
    ]
    pile, copies = position.piles[place], position.layout.copies
    kept = [card for card in pile if position.faces[card] in named]
    room = len(pile) - len(kept)
    if not room:
        return 0

    def allows(others: Sequence[int]) -> bool:
        trial = position.copy()
        trial.lay(place, (*others, *kept))
        for card in others:
            trial.places[card] = place
        try:
            return bool(fitting(cue, trial.moves_of(trial.asked), trial))
        except Fault:
            return False

    # A place full of one harmless card allows the move. Any card that spoils that cannot have been there.
    candidates = [
        card
        for card in range(1, len(copies))
        if copies[card] & -copies[card] == 1 << card and position.faces[card] not in named
    ]
    harmless = next((card for card in candidates if allows([card] * room)), 0)
    rest = [harmless] * (room - 1)
    return sum(copies[card] for card in candidates if harmless and not allows([card, *rest]))
