"""Ships `games/` inside the `rulesdsl` package, except in an editable install."""

from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleGames(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":
            build_data["force_include"]["games"] = "rulesdsl/games"
