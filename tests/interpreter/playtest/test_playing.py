"""Game number i depends on the seed and i alone, and is a true game of the rules."""

import csv
import io
from collections import Counter

import pytest

from interpreter.match import Replay
from interpreter.playtest.batches import Batch, play_batch
from interpreter.playtest.plan import Plan
from interpreter.playtest.playing import moves_of, play_games
from interpreter.playtest.report_format import as_data
from interpreter.playtest.rows import columns_of
from interpreter.playtest.saving import save_game
from interpreter.playtest.study import design
from interpreter.playtest.tally import MOST_GROUP_VALUES, Tally
from tests.interpreter.playtest.support import played, race, race_with, report_of
from tests.support.bundled import game_for, game_names, rules_for


@pytest.mark.parametrize("name", game_names())
def test_the_quick_loop_plays_the_games_that_the_public_interface_does(name):
    plan = Plan(game_for(name), seed=3)
    outcomes = play_games(plan, range(62, 68))
    assert outcomes.finished
    for at, number in enumerate(outcomes.finished):
        row = outcomes.rows[at * plan.columns.width :]
        (winners, *scores), uses = (
            [row[column] for column in each] for each in (plan.columns.result, plan.columns.uses)
        )
        state, moves = plan.game.start(plan.seed_of(number)), moves_of(plan, number)
        for move in moves:
            state.apply(str(move))
        assert (sum(1 << seat for seat in state.result.winners), list(state.result.scores)) == (
            winners,
            scores,
        )
        counts = Counter(move.action for move in moves)
        assert uses == [counts[action.name] for action in plan.game.program.actions]


def test_random_play_gives_the_known_odds_of_tic_tac_toe():
    data = as_data(report_of(rules_for("tic-tac-toe"), 20_000))
    exact = [737 / 1260, 121 / 420, 8 / 63]
    found = [data["seats"][0]["wins"], data["seats"][1]["wins"], data["no_winner"]]
    assert [each["mean"] for each in found] == pytest.approx(exact, abs=0.011)


@pytest.mark.slow
@pytest.mark.parametrize("bots", [("random",), ("mcts:2", "random")])
def test_a_tally_is_the_same_however_the_games_are_divided(bots):
    plan = design(race(stall="sometimes"), 5, players=3, bots=bots, move_limit=6).plans[0]
    pieces = Tally()
    for numbers in (range(1, 2), range(2, 64), range(64, 65), range(65, 201)):
        pieces.merge(play_batch(plan, Batch(numbers)).tally)
    assert pieces == played(plan, 200).tally
    assert pieces.unfinished


@pytest.mark.parametrize(("players", "bots"), [(2, "ab"), (3, "ab"), (4, "abbb"), (2, "abc"), (1, "ab")])
def test_every_bot_has_every_seat_equally_often(players, bots):
    plan = design(race(), 1, players=players, bots=tuple(bots)).plans[0]
    seats = list(zip(*(plan.bots_of(number) for number in range(1, 13)), strict=True))
    assert all(Counter(seat) == Counter(seats[0]) for seat in seats)
    assert set(seats[0]) == set(bots)


def test_a_group_with_endless_values_takes_bounded_room(tmp_path):
    rules = race_with(tmp_path, "playtest: {group_by: {id: 1000 * luck + 10 * player.points + player.seat}}")
    tally = report_of(rules, 2000).summaries[0].tally
    assert (len(tally.groups["id"]), tally.crowded) == (MOST_GROUP_VALUES, {"id"})


def test_the_rows_add_up_to_the_report():
    plan = design(race(stall="sometimes", crash="sometimes"), 2, move_limit=9).plans[0]
    columns = columns_of([plan])
    batch = play_batch(plan, Batch(range(1, 101), columns=columns))
    rows = list(csv.DictReader(io.StringIO(batch.rows), columns))
    tally, finished = batch.tally, [row for row in rows if row["status"] == "finished"]
    assert [int(row["game"]) for row in rows] == list(range(1, 101))
    expected = {"finished": tally.finished, "unfinished": tally.unfinished, "failed": len(tally.failures)}
    assert Counter(row["status"] for row in rows) == expected
    assert sum(int(row["seat2_won"]) for row in finished) == tally.figures["seat", 1, "wins"].total
    assert sum(int(row["measure_luck"]) for row in finished) == tally.figures["measure", "luck"].total
    assert {row["seat1_group_team"] for row in finished} == {"amber", "beige"}


@pytest.mark.parametrize("bots", [("random",), ("mcts:2", "random")])
def test_a_saved_game_is_the_one_that_was_counted(tmp_path, bots):
    plan = Plan(game_for("tic-tac-toe"), 4, bots)
    moves, number = played(plan, 20).tally.shortest
    assert save_game(plan, number, tmp_path / "game.json") is None
    replay = Replay.open(tmp_path / "game.json")
    replay.go(moves)
    assert replay.length == moves
    assert replay.view(None)["result"]


@pytest.mark.parametrize("bots", [("random",), ("mcts:2",)])
def test_a_failed_game_is_saved_up_to_the_move_that_fails(tmp_path, bots):
    plan = design(race(crash="sometimes"), 1, bots=bots).plans[0]
    failure = played(plan, 100).tally.failures[0]
    assert save_game(plan, failure.number, tmp_path / "game.json") in ("press", "push")
    assert Replay.open(tmp_path / "game.json").length == failure.moves - 1
