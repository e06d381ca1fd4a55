"""Where rule files, saved games and compiled games live."""

from __future__ import annotations

import os
from pathlib import Path

import platformdirs


def bundled_games() -> Path:
    """A wheel has the games inside this package, and a checkout has them beside it."""
    package = Path(__file__).resolve().parent
    return package / "games" if (package / "games").is_dir() else package.parent / "games"


def user_data() -> Path:
    """The user's own folder, with `rules/` and `saves/` in it. It may not exist yet."""
    chosen = os.environ.get("RULESDSL_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("rulesdsl", appauthor=False)


def user_cache() -> Path:
    """For what can be made again. It may not exist yet."""
    chosen = os.environ.get("RULESDSL_HOME")
    return Path(chosen) / "cache" if chosen else platformdirs.user_cache_path("rulesdsl", appauthor=False)
