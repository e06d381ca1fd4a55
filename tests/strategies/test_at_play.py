"""A strategy's name works wherever a bot's does."""

import pytest

from interpreter import bots
from interpreter.contracts.table import Refused
from interpreter.match import Match
from rulesdsl import RulesError
from tests.interpreter.hosting.support import Raw, hosting
from tests.interpreter.match.support import DRAWING, in_loop, moves, running, start, until
from tests.strategies.support import game_with, house_rule
from tests.support.tiny import played

RULES = f"{DRAWING}strategies:\n  hoarder: [draw, rest]\n"


def test_from_python():
    game = game_with("picky: [buy jewel]\nbasic: [name 2]")
    assert bots.make("basic", 1, game.rules).choose(played(game)) == "name 2"
    assert len({bots.make("picky", seed, game.rules).choose(played(game)) for seed in range(20)}) > 3
    with pytest.raises(ValueError, match="no bot named `basic`"):
        bots.make("basic", 1)
    with pytest.raises(ValueError, match="no strategy named `basic`"):
        bots.make("basic", 1, game.rules).choose(played(game_with("{}")))


@in_loop
async def test_at_a_table_and_after_it_is_resumed(tmp_path):
    match = start(tmp_path, "Hoarder,you", RULES)
    async with running(match):
        await until(lambda: moves(match) == ["draw"])
    match.close()
    resumed = Match.resume(match.path)
    assert [seat.kind for seat in resumed.seats] == ["hoarder", "you"]
    resumed.close()
    resumed = Match.resume(match.path, ["hoarder", "hoarder"])
    resumed.pace = 0
    async with running(resumed):
        await until(lambda: resumed.record.finished)
    assert moves(resumed) == [*["draw"] * 4, "rest", "rest"]


def test_a_slip_in_its_name_or_its_words_is_refused_before_the_game_starts(tmp_path):
    with pytest.raises(Refused, match="did you mean `hoarder`"):
        start(tmp_path, "you,horder", RULES)
    with pytest.raises(RulesError, match="did you mean `rug`"):
        start(tmp_path, "you,mine", house_rule(tmp_path, "mine: [buy rugg]").read_text())


@in_loop
async def test_it_stands_in_for_a_guest(tmp_path):
    async with hosting(start(tmp_path, "guest,guest", RULES)) as host:
        first, second = await Raw.join(host, 0), await Raw.join(host, 1)
        first.socket.transport.abort()
        await until(lambda: second.state["seats"][0]["away"])
        await host.hand_to_bot(0, "hoarder")
        await until(lambda: moves(host.match) == ["draw"])
