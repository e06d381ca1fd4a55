"""A move may be typed without its action's name."""

import pytest

from interpreter import IllegalMove
from tests.support.bundled import game_for
from tests.support.tiny import tiny


@pytest.mark.parametrize("typed", ["e2 e4", "E2-E4", "e2 to e4"])
def test_picks_alone_make_the_only_move_that_they_fit(typed):
    state = game_for("chess").start(0)
    state.apply(typed)
    places = {place["name"]: place["cards"] for place in state.view(0).to_dict()["places"]}
    assert (len(places["e2"]), len(places["e4"])) == (0, 1)


def test_picks_that_begin_a_move_get_that_moves_refusal():
    refusals = []
    for typed in ("e2 e5", "move e2 e5"):
        with pytest.raises(IllegalMove) as refusal:
            game_for("chess").start(0).apply(typed)
        refusals.append(str(refusal.value))
    assert refusals[0] == refusals[1]


def test_picks_that_fit_two_actions_are_refused():
    rules = """
        format: 1
        players: 1
        actions:
          buy: {offered: turn, choose: {many: 1..3}}
          sell: {offered: turn, choose: {many: 1..2}}
        flow: {main: [ask p1 for turn]}
    """
    state = tiny(rules, head="").start(0)
    with pytest.raises(IllegalMove, match="more than one move: buy 2, sell 2"):
        state.apply("2")
    with pytest.raises(IllegalMove, match="no move called 4"):
        state.apply("4")
    state.apply("3")
    assert state.result
