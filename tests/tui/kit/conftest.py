import pytest

from tests.rulesdsl.reading.conftest import in_empty_folder  # noqa: F401
from tui.kit import typesetting


@pytest.fixture(autouse=True)
def no_installed_fonts(monkeypatch):
    monkeypatch.setattr(typesetting, "uses_installed_fonts", lambda: False)
