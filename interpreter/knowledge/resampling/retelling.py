"""Makes a sample into a watched game that remembers only what one observer knew."""

from __future__ import annotations

from interpreter.knowledge import journal
from interpreter.knowledge.forcing import Outcomes
from interpreter.knowledge.resampling.searching import Sample
from interpreter.knowledge.views.log import Event, Retold
from interpreter.knowledge.watched import LoggedPosition, Watched


def retold(truth: Watched, observer: int, sample: Sample) -> Watched:
    """The other seats know what a spectator does, and what they can see now."""
    position, becomes = object.__new__(LoggedPosition), sample.deal.becomes
    sample.position.copy_into(position)
    known = truth.position.knowledge
    position.knowledge = [
        known[each if each == observer else 0].renamed(becomes) for each in range(len(known))
    ]
    position.chance, position.followed, position.sightings = Outcomes(), {}, 0
    for card in range(1, len(becomes)):
        for other, knowledge in enumerate(position.knowledge):
            if other != observer and position.watchers(card) >> other & 1:
                knowledge.see(card)
    position.journal = [*truth.position.journal, journal.Renamed(becomes)]
    phrasebook = truth.game.phrasebook
    events: list[Event | Retold] = [
        Retold(observer, event.entry(phrasebook, observer), event.entry(phrasebook, 0))
        for event in truth.events
    ]
    watched = truth.redealt(position, events)
    watched.restart_journal(~(1 << observer))
    return watched
