"""Everything that `rulesdsl check` looks for: in the text, in the set-up, and in quick random games."""

from interpreter.inspection.inspecting import Findings, inspect

__all__ = ["Findings", "inspect"]
