"""The one way from a game to its samples. Nothing crosses here but a seat's views, and its own moves."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from interpreter.backends.reference.position import ReferencePosition
from interpreter.knowledge.forcing import NamedChance, Outcomes
from interpreter.knowledge.glances import Glance, Onlooking
from interpreter.knowledge.observed import ObservedPosition
from interpreter.knowledge.resampling.following import follow
from interpreter.knowledge.resampling.sampling import Sampler
from interpreter.knowledge.resampling.witness import Witness
from interpreter.knowledge.watched import Stage, Watched, WatchedPosition
from rulesdsl import RulesError
from rulesdsl.faults import Fault

# The work is kept for the latest stage, and for two earlier ones this far apart, which an undo may need.
_STRIDE = 40


class _Rerun(Onlooking, NamedChance):
    """The real game over again, since it keeps no views."""


class _Recalled(NamedTuple):
    position: _Rerun
    witness: Witness


def resampled(watched: Watched, seat: int | None, seed: int) -> Watched:
    """A whole game, whose view for the seat is the real one's."""
    view, witness = watched.view(seat), witness_of(watched, seat)
    assert witness
    for sample in Sampler(witness).candidates(seed):
        position = retold(witness.position, witness.observer, sample.position, sample.deal.becomes)
        twin = Watched.laid_out(witness.game, position, witness.log, witness.moves_made)
        twin.stages[0].inherited[witness.observer] = witness
        with suppress(RulesError):
            if (position.legal or position.result) and twin.view(seat) == view:
                break
    return twin


def retold(
    known: ObservedPosition, observer: int, sample: ReferencePosition, becomes: list[int]
) -> WatchedPosition:
    """With the observer's knowledge. The others know what a spectator does, and what they can see."""
    observers = range(sample.layout.players + 1)
    knowledge = {
        each: known.knowledge[each if each == observer else 0].renamed(becomes) for each in observers
    }
    position = WatchedPosition.of(sample, knowledge)
    for other in set(observers) - {observer}:
        position.look(
            [card for card in range(1, len(becomes)) if position.watchers(card) >> other & 1], 1 << other
        )
    position.legal = ()
    with suppress(Fault):
        position.relist_moves()
    return position


def witness_of(watched: Watched, seat: int | None, stop: Callable[[], bool] | None = None) -> Witness | None:
    """A made-up game that has looked to the seat as this one has. None if `stop()` came true first."""
    seat = watched.game.require_seat(seat)
    observer, watched = 0 if seat is None else seat + 1, watched.copy()
    watched.note_edits()
    stages, done = watched.stages, len(watched.stages)
    recalled = None
    while done and not (recalled := stages[done - 1].recalled.get(observer)):
        done -= 1
    for number in range(done, len(stages)):
        if stop and number >= done + _STRIDE and stop():
            return None
        with watched.reporting_faults():
            recalled = stages[number].recalled[observer] = _recall(watched, observer, number, recalled)
        outdated = number - 1 - (0 if (number - 1) % _STRIDE else 2 * _STRIDE)
        if outdated >= 0:
            stages[outdated].recalled.pop(observer, None)
    assert recalled
    return recalled.witness  # type: ignore[no-any-return]


def _recall(watched: Watched, observer: int, number: int, before: _Recalled | None) -> _Recalled:
    game, stage = watched.game, watched.stages[number]
    position = _rerun(watched, observer, stage, before and before.position)
    if observer in stage.inherited:
        return _Recalled(position, stage.inherited[observer])
    events = watched.events[watched.stages[number - 1].lines if number else 0 : stage.lines]
    is_own = stage.move and before and before.position.asked == observer
    glance = Glance(
        position.table_for(game, observer),
        [event.entry(game.phrasebook, observer) for event in events],
        position.moves_for(game, observer),
        stage.move[0] if stage.move and is_own else "",
        stage.table is not None,
    )
    if not before and stage.table:
        # This game is itself a sample, drawn for someone else, so it has no real secrets to keep.
        made = watched.moves_made - sum(each.move is not None for each in watched.stages)
        return _Recalled(position, Witness.at(game, observer, position, glance, made))
    return _Recalled(
        position, follow(before.witness if before else Witness.before_play(game, observer), glance)
    )


def _rerun(watched: Watched, observer: int, stage: Stage, before: _Rerun | None) -> _Rerun:
    rules = watched.game.reference
    if stage.table:
        knowledge = {each: stage.table["knowledge"][each] for each in (0, observer)}
        return _Rerun.from_data(rules, stage.table | {"knowledge": knowledge})
    position = before.copy() if before else _Rerun(rules, watched.position.seed, (0, observer))
    position.chance = stage.chance.copy() if stage.chance else Outcomes()
    position.answer_with(stage.move and stage.move[1:])
    return position
