"""The names and behaviour that programs rely on."""

import os
import pickle
import subprocess
import sys

import pytest

import rulesdsl
from interpreter import Game, IllegalMove
from interpreter.knowledge.views.phrases import plain_text
from tests.support.bundled import game_for
from tests.support.tiny import at_random, held, log_of, played, tiny

EVERY_KIND_OF_CHANCE = """
players: 1
zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  open: {}
  tray: {}
vars:
  number: {start: 0}
flow:
  main:
    - shuffle deck
    - deal 4 from deck to p1.hand
    - deal 2 from p1.hand to open
    - roll tray
    - pick chosen from range(1000)
    - number = chosen
result: {score: number}
"""
CARDS_AND_DICE = """
format: 1
title: Tiny
cards:
  pack: {for: {value: "range(1, 9)"}, into: deck}
  dice: {copies: 3, sides: {value: "range(1, 7)"}, into: tray}
"""


@pytest.mark.parametrize(
    "seed, deck, drawn, dice, number",
    [
        (0, "8275", "13", "642", 640),
        (7, "2641", "78", "156", 337),
        (-7, "3154", "68", "232", 681),
        (2**100, "3581", "24", "626", 605),
    ],
)
def test_a_seed_gives_the_chance_that_it_always_has(seed, deck, drawn, dice, number):
    """These values are frozen: people keep seeds."""
    state = tiny(EVERY_KIND_OF_CHANCE, CARDS_AND_DICE).start(seed)
    assert ["".join(held(state, place)) for place in ("deck", "open", "tray")] == [deck, drawn, dice]
    assert state.result.scores == (number,)


@pytest.mark.slow
def test_a_game_is_the_same_in_another_process():
    script = (
        "import hashlib, json, rulesdsl, interpreter\n"
        "state = interpreter.Game(rulesdsl.load('four-kingdoms', ['jester']), 4).start(7)\n"
        "while state.result is None:\n"
        "    state = state.resample(state.player, 1)\n"
        "    state.apply(state.legal_moves()[-1])\n"
        "print(hashlib.sha256(json.dumps(state.view(0).to_dict()).encode()).hexdigest())"
    )
    digests = {
        subprocess.check_output([sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": salt})
        for salt in "12"
    }
    assert len(digests) == 1


def test_games_without_a_seed_differ():
    game = game_for("four-kingdoms")
    assert held(game.start(), "deck") != held(game.start(), "deck")


def test_a_move_has_its_parts_and_is_its_text():
    state = game_for("throne-room").start(1)
    move = state.legal_moves()[0]
    assert (move.action, len(move.args)) == ("take", 2)
    assert str(move) == f"take {move.args[0]} {move.args[1]}"
    twin = pickle.loads(pickle.dumps(move))
    assert (twin, hash(twin), twin.args) == (move, hash(move), move.args)
    with pytest.raises(AttributeError):
        move.action = "pass"
    with pytest.raises(TypeError):
        state.legal_moves()[0] = move


def test_a_move_from_another_game_counts_as_its_text():
    state = game_for("four-kingdoms", (), 3).start(0)
    stranger = next(move for move in game_for("throne-room").start(0).legal_moves() if move.action == "pass")
    while "pass" not in state.legal_moves():
        state.apply(state.legal_moves()[-1])
    expected = state.copy()
    expected.apply("pass")
    state.apply(stranger)
    assert state.view(0) == expected.view(0)


def test_changing_a_views_data_changes_nothing_else():
    state = game_for("four-kingdoms").start(0)
    data = state.view(0).to_dict()
    assert data["version"] == 1
    data["moves"].clear()
    assert len(state.view(0).to_dict()["moves"]) == 2


def test_a_game_pickles_without_its_files(tmp_path):
    path = tmp_path / "longer.yaml"
    path.write_text("format: 1\nextends: four-kingdoms\ntitle: Longer\noptions: {rounds: {default: 2}}")
    game = Game(rulesdsl.load(path), players=3)
    data = pickle.dumps(game)
    path.unlink()
    assert pickle.loads(data).start(3).view(1) == game.start(3).view(1)


def test_a_wrong_number_of_players_is_refused_with_its_line():
    with pytest.raises(rulesdsl.RulesError, match="is for 3 to 10 players, not 2") as raised:
        Game(rulesdsl.load("four-kingdoms"), players=2)
    assert raised.value.diagnostics[0].excerpt.startswith("players:")


def test_a_game_is_not_made_from_a_name():
    with pytest.raises(TypeError, match=r"rulesdsl\.load"):
        Game("pig")


def test_a_seat_may_be_any_kind_of_integer():
    seat, state = pytest.importorskip("numpy").int64(1), game_for("kuhn-poker").start(0)
    assert state.resample(seat, 0).view(seat).to_dict() == state.view(1).to_dict()


def test_a_players_number_does_not_run_into_a_cards():
    head = "format: 1\ntitle: Tiny\ncards: {men: {for: {side: players, power: [1]}, into: field}}"
    game = tiny("\nplayers: 1\nzones: {field: {}}\nflow: {main: 'say {field.top}'}\nresult: {score: 0}", head)
    assert log_of(game.start(0), 0) == ["p1 1"]


TYPING = """
players: 2
zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  board: {grid: 2x2}
actions:
  lay_out:
    offered: turn
    choose:
      square: board
      laid: {from: me.hand, count: 2}
    unless:
      "{square} is out of bounds": square == b2
    do: move laid to square
  rest: {offered: turn, when: not me.hand}
flow:
  main:
    - deal 3 from deck to p1.hand
    - ask p1 for turn
result: {score: 0}
"""


@pytest.mark.parametrize(
    "typed",
    [
        "lay_out a1 6 8",
        "lay_out(a1, 6 and 8).",
        "lay_out: a1 → 6-8\u200b",
        "LAY OUT  A1, 8, 6",
        " lay-out a1\u00a06 8\n",
        "‘lay_out a1 ６ 8’",
    ],
)
def test_a_move_may_be_typed_loosely(typed):
    assert held(played(tiny(TYPING), typed), "a1") == ["6", "8"]


@pytest.mark.parametrize(
    "typed, reason",
    [
        ("lay_out b2 6 8", "b2 is out of bounds."),
        ("lay_out c9 6 8", "c9 cannot be the square. Choose from a1, b1, a2."),
        ("lay_out a1 6 1", "1 cannot be the laid. Choose from 7, 8."),
        ("lay_out a1 -6 8", "-6 cannot be the laid. Choose from 6, 7, 8."),
        ("lay_out a1 6", "Choose 1 more for the laid, from 7, 8."),
        ("lay_out a1 6 7 8", "There is too much after lay_out: leave out 8."),
        ("lay_oot a1 6 7", "There is no move called lay_oot. Did you mean lay_out?"),
        ("rest", "You cannot rest now. You can lay_out."),
        ("", "No move was given. You can lay_out."),
        ("x" * 3000, "That is longer than the limit of 2,000 characters for a move."),
        (3, "A move is given as a move or as its text, not as int."),
    ],
    ids=lambda each: str(each)[:20],
)
def test_an_illegal_move_says_why(typed, reason):
    with pytest.raises(IllegalMove) as refusal:
        tiny(TYPING).start(0).apply(typed)
    assert str(refusal.value) == reason


def test_no_move_follows_the_end():
    with pytest.raises(IllegalMove, match="The game is over"):
        played(tiny(TYPING), "lay_out a1 6 8").apply("rest")


def test_the_log_names_a_players_own_place_as_theirs():
    state = at_random(game_for("four-kingdoms"), 0, 4)
    state.apply("swap p1.pledge")
    assert log_of(state, 1)[-1] == "Player 1 swaps a card into their own pledge."
    assert "Swap with your storage" in [
        plain_text(move["label"]) for move in state.view(0).to_dict()["moves"]
    ]
