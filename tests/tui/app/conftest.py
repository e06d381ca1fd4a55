from functools import cache

import pytest

import rulesdsl
from tests.support.bundled import game_names
from tests.tui.app.driving import until_idle
from tui.app.input_queue import InputQueue
from tui.app.screens.table import TableScreen
from tui.app.screens.viewing import ViewingScreen


@pytest.fixture(autouse=True)
def plain_surroundings(monkeypatch, tmp_path):
    monkeypatch.setattr(TableScreen, "RESULT_PAUSE", 0)
    monkeypatch.setattr(ViewingScreen, "HOLD", 0)
    monkeypatch.setattr(InputQueue, "PATIENCE", 600)
    monkeypatch.setattr("textual.app.wait_for_idle", until_idle)
    monkeypatch.setattr("textual.pilot.wait_for_idle", until_idle)
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def bundled_games_are_read_once(monkeypatch):
    load = rulesdsl.load

    def load_once(game, house_rules=(), options=None):
        is_plain = game in game_names() and not house_rules and not options
        return _read(load, game) if is_plain else load(game, house_rules, options)

    monkeypatch.setattr(rulesdsl, "load", load_once)


@cache
def _read(load, game):
    return load(game)
