"""A secret team is known to those who may know it, and to nobody else by any road."""

import pytest

from interpreter import bots
from interpreter.environments import pettingzoo_env
from interpreter.inspection.leaks import find_leaks
from interpreter.match import Match
from interpreter.records import write
from interpreter.records.format import Player
from interpreter.records.history import History
from tests.interpreter.hosting.support import Raw, hosting
from tests.interpreter.match.support import in_loop
from tests.support.oracle import play_every_way
from tests.support.tiny import held
from tests.teams.support import MOLES, changed, known, moles_are
from tests.tui.app.driving import NAMES, in_a_loop, play_randomly, seated_at, start

FAILED_WITH_P2 = ("invite p2", "dig", "spoil")


def moles_in(state):
    return tuple(seat for seat in range(5) if held(state, f"p{seat + 1}.role") == ["mole"])


def test_each_seat_knows_what_seen_by_allows_and_its_own_team():
    state = moles_are(1, 3)
    assert known(state, 1) == {"moles": [1, 3], "gardeners": []}
    assert known(state, 0) == {"moles": [], "gardeners": [0]}
    assert known(state, None) == {"moles": [], "gardeners": []}
    assert state.view(0).to_dict()["status"] == [["Gardeners"], [], [], [], []]


def test_a_teams_variable_is_seen_by_its_members():
    def tunnels(seat):
        variables = moles_are(1, 3).view(seat).to_dict()["vars"]
        return [var["value"] for var in variables if var["name"] == "tunnels"]

    assert [tunnels(seat) for seat in (0, 1, None)] == [[0], [7], []]


def test_the_end_shows_every_team():
    moves = (*FAILED_WITH_P2, "invite p4", "spoil", "dig", "invite p1", "dig", "dig")
    state = moles_are(1, 3, moves=moves)
    assert state.result.winners == (1, 3)
    assert known(state, None) == {"moles": [1, 3], "gardeners": [0, 2, 4]}


def test_an_outsiders_view_and_bot_do_not_depend_on_who_the_moles_are():
    one, other = moles_are(1, 3), moles_are(2, 4)
    assert all(one.view(seat) == other.view(seat) for seat in (0, None))
    assert one.view(1) != other.view(1)
    for seed in range(3):
        assert bots.make("mcts:100", seed).choose(one) == bots.make("mcts:100", seed).choose(other)


def test_samples_keep_what_a_seat_knows_or_can_work_out_and_no_more():
    def guesses(state, seat):
        return {moles_in(state.resample(seat, seed)) for seed in range(40)}

    assert guesses(moles_are(1, 3), 3) == {(1, 3)}
    assert len(guesses(moles_are(1, 3), 0)) == 6
    assert guesses(moles_are(1, 3, moves=FAILED_WITH_P2), 0) == {(1, 2), (1, 3), (1, 4)}


def test_a_mole_bot_spoils_the_deciding_bed():
    moves = ("invite p3", "dig", "dig", "invite p4", "spoil", "dig", "invite p4", "dig")
    assert {str(bots.make("mcts:100", seed).choose(moles_are(1, 3, moves=moves))) for seed in range(3)} == {
        "spoil"
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (("- moles.tunnels = 7", "- ask each of moles for digging"), "being asked for `digging`"),
        (("members: players, seen_by: nobody", "members: players"), "who is on the team `gardeners`"),
        (("offered: leading", "offered: leading\n    seen_by: me.team"), "this line of the log"),
        (('"players - [me]"', "players where it.team != me.team or it == me.next"), "list of `invite` moves"),
    ],
)
def test_check_warns_of_a_rule_that_gives_a_team_away(change, expected):
    assert not find_leaks(changed(MOLES))
    assert any(expected in leak.message for leak in find_leaks(changed(MOLES, change)))


def test_an_agent_observes_only_the_teams_that_it_knows():
    pytest.importorskip("pettingzoo")
    env = pettingzoo_env(changed(MOLES))
    env.reset(seed=1)
    moles = moles_in(env.game_state)
    for seat, agent in enumerate(env.possible_agents):
        features = zip(env.observation_names, env.observe(agent)["observation"], strict=True)
        expected = {f"team moles: {each}" for each in [*(f"p{mole + 1}" for mole in moles), "whole"]}
        assert {name for name, value in features if value and name.startswith("team ")} == (
            expected if seat in moles else {f"team gardeners: p{seat + 1}"}
        )


async def sent_when(path, roles):
    """To the first seat and a spectator, and to the second seat, in a resumed game with an undo."""
    history = History(changed(MOLES), 1, opening=[f"shuffle box gives {roles}"])
    write(path, history.record([Player(name, "guest") for name in NAMES[:5]]))
    async with hosting(Match.resume(path)) as host:
        watcher, first, *others = [await Raw.join(host, seat) for seat in (None, *range(5))]
        assert (await first.move("invite p2"))["type"] == "ok"
        await first.request("undo")
        for other in others:
            await other.agree()
        assert (await first.move("invite p3"))["type"] == "ok"
        for client in (watcher, first, others[0]):
            await client.caught_up()
        views = [
            [each["view"] for each in client.messages if "view" in each]
            for client in (watcher, first, others[0])
        ]
        return views[:2], views[2]


@in_loop
async def test_a_host_sends_outsiders_the_same_whoever_the_moles_are(tmp_path):
    one = await sent_when(tmp_path / "one.json", "gardener mole mole gardener gardener")
    other = await sent_when(tmp_path / "other.json", "gardener mole gardener gardener mole")
    assert one[0] == other[0]
    assert [views[-1]["teams"][0]["members"] for _, views in (one, other)] == [[1, 2], [1, 4]]


@pytest.mark.slow
@in_a_loop
async def test_the_table_names_the_teams_that_a_seat_knows_and_the_result_names_all(tmp_path):
    (path := tmp_path / "moles.yaml").write_text(MOLES.replace("title: Beds", "").replace("title: Moles", ""))
    match = start(path, ["you"] + ["guest"] * 4, names=NAMES[:5])
    (own,) = match.view(0)["status"][0]
    async with seated_at(match, (120, 40)) as ada:
        await ada.sees(own)
        assert ada.text.count(own) == (2 if own == "Moles" else 1)
        play_randomly(match, 20)
        result = match.view(0)["result"]
        await ada.sees("See the table")
        assert f"win for {result['teams'][0]}!" in ada.text
        standings = ada.text.rpartition("win for")[2].partition("\n")[2]
        assert (standings.count("Moles"), standings.count("Gardeners")) == (2, 3)


def test_a_choice_that_reads_two_players_teams_compiles():
    """Its shared parts use each other."""
    game = changed(MOLES, ('"players - [me]"', "players where it.team != me.team or it == me.next"))
    assert play_every_way(game, 0, moves=20) > 0
