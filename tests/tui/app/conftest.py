import pytest

from tui.app.screens.table import TableScreen


@pytest.fixture(autouse=True)
def plain_surroundings(monkeypatch, tmp_path):
    monkeypatch.setattr(TableScreen, "RESULT_PAUSE", 0)
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)
