"""Two real games that a seat cannot tell apart give the same sample, however their hidden cards travelled."""

import random

import pytest

from interpreter import State
from interpreter.knowledge.resampling.replaying import ScriptedPosition
from interpreter.knowledge.resampling.searching import Search
from interpreter.knowledge.watched import Watched
from tests.support.bundled import game_for
from tests.support.tiny import at_random, everything_about


class Recorder:
    """Notes the moves and the chance of the latest replay, as a saved game would."""

    def __init__(self, monkeypatch):
        self.position = None
        for name in ("make", "shuffle", "roll"):
            monkeypatch.setattr(ScriptedPosition, name, self._noting(name), raising=False)

    def _noting(self, name):
        original = getattr(ScriptedPosition, name)

        def noted(position, *arguments):
            if position is not self.position:
                self.position, self.steps = position, [(None, [])]
            if name == "make":
                self.steps.append((str(arguments[0]), []))
            original(position, *arguments)
            self.steps[-1][1].extend(self._outcomes(name, position, arguments[-1]))

        return noted

    @staticmethod
    def _outcomes(name, position, given):
        layout = position.program.layout
        for place in given if name == "shuffle" else ():
            cards = " ".join(layout.faces[position.faces[card]].name for card in position.piles[place][::-1])
            yield f"shuffle {layout.places[place].name} gives {cards}"
        if name == "roll":
            yield "roll gives " + " ".join(layout.faces[position.faces[card]].side for card in given)


def real_twin(state, seat, seed, monkeypatch):
    """Plays, as a game of its own, another history that the search has found."""
    truth = state.watched()
    picks = [each for each in Watched(state.game, truth.position.seed).outcomes if each.startswith("pick")]
    with monkeypatch.context() as patch:
        recorder = Recorder(patch)
        next(Search(truth, seat + 1).samples(random.Random(seed), 20_000))
    (_, opening), *moves = recorder.steps
    twin = Watched(state.game, seed + 1000, [*picks, *opening])
    for move, outcomes in moves:
        twin.apply(move, outcomes)
    return State.from_watched(twin)


@pytest.mark.parametrize(
    "name, house_rules, players, options, moves",
    [
        ("four-kingdoms", ("jester",), 4, (), 30),
        ("four-kingdoms", ("jester",), 8, (), 50),
        ("four-kingdoms", (), 3, (("rounds", 2),), 70),
        ("throne-room", (), 1, (), 12),
        ("throne-room", (), 2, (), 12),
        ("hearts", (), 4, (), 8),
        ("hearts", (), 4, (), 36),
        ("crazy-eights", (), 4, (), 30),
        ("crazy-eights", (), 6, (), 40),
        ("goofspiel", (), 3, (), 8),
        ("kuhn-poker", (), 2, (), 1),
        ("leduc-poker", (), 2, (), 2),
        ("liars-dice", (), 3, (("dice", 3),), 2),
        ("klondike", (), 1, (), 20),
    ],
)
def test_twins_give_the_same_sample(name, house_rules, players, options, moves, monkeypatch):
    game, different = game_for(name, house_rules, players, options), 0
    for seed in range(3 if moves > 2 else 10):
        state, seat = at_random(game, seed, moves), (seed + 2) % players
        twin = real_twin(state, seat, seed, monkeypatch)
        assert twin.view(seat) == state.view(seat)
        assert everything_about(twin.resample(seat, 5)) == everything_about(state.resample(seat, 5))
        different += everything_about(twin) != everything_about(state)
    assert different
