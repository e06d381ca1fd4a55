"""Trouble with the cache of machine code costs only time."""

import pytest

from interpreter import Game
from interpreter.backends.native import cache
from interpreter.backends.native.backend import NativeBackend
from rulesdsl.folders import user_cache
from tests.support.bundled import game_for


@pytest.fixture
def compilations(monkeypatch):
    game_for("pig").start(0)  # The runtime is compiled once for the process.
    sources, compile = [], cache._interruptibly
    monkeypatch.setattr(
        cache, "_interruptibly", lambda source, engine: sources.append(source) or compile(source, engine)
    )
    return sources


def plays_natively(name="tic-tac-toe"):
    game = Game(game_for(name).rules)
    position = game.backend.start(1)
    return (
        position.play_out(1, 1_000) > 0
        and isinstance(game.backend, NativeBackend)
        and not game.backend.declined
    )


def entries():
    return sorted((user_cache() / "native").iterdir(), key=lambda path: -path.stat().st_mtime_ns)


def test_the_same_game_is_compiled_once_and_another_again(compilations):
    assert plays_natively() and plays_natively()
    assert len(compilations) == 1
    assert plays_natively("connect-four")
    assert len(compilations) == 2


@pytest.mark.parametrize(
    "damage",
    [
        lambda stored: b"",
        lambda stored: stored[: len(stored) // 2],
        lambda stored: stored[:5_000] + bytes([stored[5_000] ^ 1]) + stored[5_001:],
    ],
    ids=["empty", "cut short", "one bit"],
)
def test_a_damaged_entry_is_replaced(compilations, damage):
    plays_natively()
    entry = entries()[0]
    entry.write_bytes(damage(entry.read_bytes()))
    assert plays_natively() and plays_natively()
    assert len(compilations) == 2


def test_another_games_code_under_this_ones_name_is_not_run(compilations):
    plays_natively("connect-four")
    (other,) = set(entries()[:1])
    before = set(entries())
    plays_natively()
    (entry,) = set(entries()) - before
    entry.write_bytes(other.read_bytes())
    assert plays_natively()
    assert len(compilations) == 3


def test_code_from_another_version_of_wasmtime_is_replaced(compilations, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(cache.wasmtime.Module, "serialize", lambda module: b"\x7fELF from long ago")
        plays_natively()
    assert plays_natively() and plays_natively()
    assert len(compilations) == 2


def test_a_cache_that_cannot_be_written_is_done_without(compilations, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("RULESDSL_HOME", str(tmp_path / "file"))
    assert plays_natively() and plays_natively()
    assert len(compilations) == 2


def test_the_oldest_entries_make_room(compilations, monkeypatch):
    monkeypatch.setattr(cache, "_MOST_KEPT", 2)
    assert all(map(plays_natively, ["tic-tac-toe", "connect-four", "hearts"]))
    assert len(entries()) == 2
