"""A user's own bot, as `module:Class`."""

import sys
from textwrap import dedent

import pytest

from interpreter import bots
from tests.support.bundled import game_for
from tests.support.tiny import at_random, everything_about, held


@pytest.fixture
def write_bot(tmp_path, monkeypatch):
    """Puts my_bot.py in the current folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    yield lambda source: (tmp_path / "my_bot.py").write_text(dedent(source).lstrip())
    sys.modules.pop("my_bot", None)


def choosing(body):
    return f"class Mine:\n    def choose(self, state):\n        {body}\n"


def test_it_may_answer_with_a_move_or_its_text(write_bot):
    write_bot(choosing("return str(state.legal_moves()[-1])"))
    state = game_for("hearts").start(0)
    assert bots.plug_in("my_bot:Mine").choose(state) is state.legal_moves()[-1]


def test_it_gets_a_seed_and_stop_if_it_asks_for_them(write_bot):
    write_bot("""
        heard = []

        class Mine:
            def __init__(self, seed):
                heard.append(seed)

            def choose(self, state, stop):
                heard.append(stop())
                return state.legal_moves()[0]
    """)
    state = game_for("tic-tac-toe").start(0)
    bots.plug_in("my_bot:Mine", 1).choose(state)
    bots.plug_in("my_bot:Mine", 1).choose(state, lambda: True)
    bots.plug_in("my_bot:Mine", 2)
    seed, going, same_seed, stopped, other_seed = sys.modules["my_bot"].heard
    assert (going, stopped) == (False, True)
    assert seed == same_seed != other_seed


@pytest.mark.parametrize("name", ["four-kingdoms", "hearts", "liars-dice"])
def test_it_is_given_no_more_than_its_seat_knows(name, write_bot):
    write_bot("given = []\n" + choosing("given.append(state); return state.legal_moves()[0]"))
    state = at_random(game_for(name), 0, 1)
    seat, twin = state.player, state.resample(state.player, 1)
    assert everything_about(state) != everything_about(twin)
    for each in (state, twin):
        bots.plug_in("my_bot:Mine", 7).choose(each)
    given, given_for_twin = sys.modules["my_bot"].given
    assert given.view(seat) == state.view(seat)
    assert everything_about(given) == everything_about(given_for_twin)


def test_it_cannot_change_the_real_game(write_bot):
    write_bot(choosing("move = state.legal_moves()[0]; state.apply(move); return move"))
    state = game_for("tic-tac-toe").start(0)
    bots.plug_in("my_bot:Mine").choose(state)
    assert (state.player, held(state, "a1")) == (0, [])


def test_make_never_imports_one(write_bot):
    write_bot(choosing("return state.legal_moves()[0]"))
    with pytest.raises(ValueError, match="there is no bot named"):
        bots.make("my_bot:Mine")
    assert "my_bot" not in sys.modules


@pytest.mark.parametrize(
    ("name", "source", "message"),
    [
        ("my_bot", "", "write `my_bot:MyBot`"),
        ("my_bot.py:Mine", "", "write `my_bot:MyBot`"),
        ("../my_bot:Mine", "", "write `my_bot:MyBot`"),
        ("no_such_bot:Mine", "", "put no_such_bot.py in the current folder"),
        ("my_bot:Yours", choosing("pass"), r"no class `Yours` in .*my_bot.py; it has `Mine`"),
        ("my_bot:Mine", "import no_such_library", r"No module named 'no_such_library' \(my_bot.py, line 1\)"),
        ("my_bot:Mine", "x = 1\nclass Mine(", r"SyntaxError: .*my_bot.py, line 2"),
        ("my_bot:Mine", "raise SystemExit(3)", "could not be loaded: SystemExit"),
        ("my_bot:Mine", "class Mine: pass", r"needs a method `choose\(self, state\)`"),
        ("my_bot:Mine", "class Mine:\n  def __init__(self): 1 / 0", r"could not be made: Zero.*line 2\)"),
    ],
)
def test_one_that_cannot_be_loaded_says_why(name, source, message, write_bot):
    write_bot(source)
    with pytest.raises(bots.BotError, match=message):
        bots.plug_in(name)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return {}['oops']", r"failed: KeyError: 'oops' \(my_bot.py, line 3\)"),
        ("state.apply('fly')", r"failed: IllegalMove: .*\(my_bot.py, line 3\)"),
        ("raise SystemExit", "failed: SystemExit"),
        ("return 'fly'", "chose 'fly', which is not a legal move; .* such as `mark a1`"),
        ("pass", "chose None, which is not a legal move"),
    ],
)
def test_one_that_fails_in_play_says_why(body, message, write_bot):
    write_bot(choosing(body))
    with pytest.raises(bots.BotError, match=message):
        bots.plug_in("my_bot:Mine").choose(game_for("tic-tac-toe").start(0))
