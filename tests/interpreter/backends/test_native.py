"""The native back end at its edges, with the reference as the judge."""

import random
from array import array
from concurrent.futures import ThreadPoolExecutor

import pytest
import wasmtime

from interpreter import Game
from interpreter.backends.native import backend as native_backend
from interpreter.backends.reference.position import Parts
from interpreter.backends.runs import RandomRun
from interpreter.playtest.plan import MOST_GAMES
from rulesdsl import RulesError
from rulesdsl.builtins import FUEL_FOR_A_MOVE
from tests.support.bundled import game_for, game_names
from tests.support.oracle import play_every_way, simulate_both_ways, table_of, without_machine_code
from tests.support.tiny import at_random, tiny

# A sum passes the limit on its way, now and then, which only the reference can follow.
SOMETIMES_DECLINED = """
players: 2
zones: {deck: {}}
vars: {most: 9223372036854775807, total: 0, moves: 0}
actions:
  plain: {offered: turn, do: [shuffle deck, total += deck.top.value]}
  also_plain: {offered: turn, do: total += 1}
  huge: {offered: turn, do: total = total + most + 2 - most}
flow: {main: {turns: player, while: total < 20, do: ask player for turn}}
result: {score: total % (player.seat + 1)}
"""

GREEDY = """
players: 1
zones: {deck: {}}
vars: {n: 90000, lists: {type: list of list of numbers}, total: 0}
define:
  nest(xs, k): count(xs) if k == 0 else nest(xs + xs, k - 1)
actions:
  go: {offered: turn, do: STEP}
flow: {main: {repeat: 12, do: ask p1 for turn}}
result: {score: total + count(lists)}
"""


@pytest.mark.slow
@pytest.mark.parametrize("name", game_names())
def test_the_back_ends_agree_on_a_bundled_game(name):
    assert play_every_way(game_for(name), 5, moves=40) > 0
    assert simulate_both_ways(game_for(name), 5, range(1, 9), move_limit=200).played == 8


@pytest.mark.parametrize("seed", [0, -1, 1, 10**30, 7**2000], ids=lambda each: f"{each:x}"[:9])
def test_a_run_is_the_same_while_its_seeds_gain_or_lose_digits(seed):
    for numbers in (range(1, 300), range(MOST_GAMES - 300, MOST_GAMES + 1)):
        assert simulate_both_ways(game_for("kuhn-poker"), seed, numbers).played == len(numbers)


def test_a_run_goes_on_past_declined_games_and_unfinished_ones():
    outcomes = simulate_both_ways(tiny(SOMETIMES_DECLINED), 1, range(1, 200), move_limit=8)
    assert 20 < len(outcomes.abandoned) < 180


@pytest.mark.parametrize(
    "seed", [0, -1, 15, 16, 2**63, -(2**64), 10**100, 7**2000], ids=lambda each: f"{each:x}"[:9]
)
def test_any_seed_deals_the_same_cards(seed):
    game = game_for("hearts")
    assert table_of(game.backend.start(seed)) == table_of(game.reference.start(seed))


@pytest.mark.parametrize("seed", [1, -3, 2**64 + 5])
def test_playing_out_keeps_to_its_limit_and_its_seed(seed):
    start = game_for("hearts").backend.start(0)
    one, again, other = start.copy(), start.copy(), start.copy()
    assert [one.play_out(seed, 30), again.play_out(seed, 30), other.play_out(seed + 1, 30)] == [30] * 3
    assert table_of(one) == table_of(again) != table_of(other)
    assert 0 < one.play_out(seed, 1_000) < 1_000 and one.result


def test_playing_out_goes_on_past_a_declined_move():
    game = tiny(
        SOMETIMES_DECLINED.replace("total < 20", "moves < 30").replace(
            "ask player for turn", "[moves += 1, ask player for turn]"
        )
    )
    for seed in range(20):
        position = game.backend.start(seed)
        assert (position.play_out(seed, 12), position.play_out(seed, 100)) == (12, 18)
    assert 150 < game.backend.declined < 250


@pytest.mark.parametrize(
    "step",
    [
        "lists = lists + [range(n)]",
        "lists = [range(n + count(lists))] + lists + lists",
        "total = nest([1], 16)",
        "total = sum(count(sorted(range(n // 9) by -it)) for i in range(4))",
    ],
)
def test_what_is_too_large_for_machine_code_still_plays(step):
    game = tiny(GREEDY.replace("STEP", f'"{step}"'))
    assert at_random(game, 0, 12).result.scores == at_random(without_machine_code(game), 0, 12).result.scores


def test_a_game_that_outgrows_every_limit_is_a_fault_and_spoils_nothing():
    game = tiny(GREEDY.replace("STEP", '"total = nest([1], 60)"'))
    state = game.start(0)
    for _ in range(2):
        with pytest.raises(RulesError, match="limit"):
            state.apply("go")
    assert game.start(1).legal_moves() == state.legal_moves()


def test_threads_can_share_a_game_and_hand_states_on():
    game = game_for("crazy-eights")

    def finished(state):
        chooser = random.Random(0)
        while state.result is None:
            state.apply(chooser.choice(state.legal_moves()))
        return state.result, table_of(state._position)

    starts = [game.start(seed) for seed in range(16)]
    with ThreadPoolExecutor(4) as threads:
        together = list(threads.map(finished, [each.copy() for each in starts]))
    assert together == list(map(finished, starts))


def test_glimpses_are_equal_on_one_back_end_when_they_are_on_the_other():
    game, chooser = game_for("kuhn-poker"), random.Random(0)
    layout = game.program.layout
    hand, slots = layout.place_numbers["p1.hand"], tuple(range(2, len(layout.slots)))
    positions = [at_random(game, seed, chooser.randrange(3))._position for seed in range(60)]
    for parts in (Parts((hand,), (), (), ()), Parts((), (hand,), (), slots), Parts((), (), (hand,), slots)):
        pairs = {(each.glimpse(parts), each.unpacked().glimpse(parts)) for each in positions}
        assert 1 < len(pairs) == len({one for one, _ in pairs}) == len({other for _, other in pairs})


def test_rows_are_counted_alike():
    game, chooser = game_for("pig"), random.Random(0)
    rows = array("q", (chooser.choice([0, 1, -5, 2**40, 2**63 - 1]) for _ in range(3 * 500)))
    keys = [[{0: 1}], [{0: 1}, {2: 1}], [{0: 1, 1: -1}], [{1: 2, 2: 2}]]
    for key in keys:
        assert game.backend.count(rows, 3, [key]) == game.reference.count(rows, 3, [key])


def test_a_long_run_asks_often_whether_to_stop():
    game = tiny(GREEDY.replace("STEP", '"total = sum(i % 3 for i in range(n))"'))
    run, asked = RandomRun(1, 2**20, 10_000, 4), []
    stretch = game.backend.play_many(run, range(1_000), False, lambda: asked.append(1) or len(asked) > 3)
    assert len(asked) == 4
    assert len(stretch.rows) < 100 * run.width


@pytest.mark.parametrize("step", ["shuffle places", "flip held", "move held to deck", "reveal held to p1"])
def test_a_command_on_a_long_list_counts_as_long_work(step):
    lists = (
        "held: {start: 'pack[0] for i in range(5000)'}, places: {start: 'deck for i in range(5000)'}, total"
    )
    position = tiny(GREEDY.replace("STEP", step).replace("total: 0", f"{lists}: 0")).backend.start(0)
    position.play(0)
    assert 5_000 < position.work < FUEL_FOR_A_MOVE / 10


def test_a_machine_that_cannot_compile_plays_slowly_and_says_so(monkeypatch):
    def refuse(source):
        raise wasmtime.WasmtimeError("no room for code")

    expected = at_random(game_for("pig"), 1, 1_000).result
    monkeypatch.setattr(native_backend, "compiled", refuse)
    with pytest.warns(UserWarning, match="will run slowly.*no room for code"):
        assert at_random(Game(game_for("pig").rules), 1, 1_000).result == expected
