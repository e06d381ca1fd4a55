"""The line where a move is typed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.suggester import SuggestFromList
from textual.widgets import Input

from rulesdsl.diagnostics import printable

_LONGEST_MOVE = 500


class MoveInput(Input):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "cursor_right", show=False)]

    def __init__(self) -> None:
        super().__init__(compact=True, max_length=_LONGEST_MOVE, disabled=True)

    def begin(self, moves: Sequence[str]) -> None:
        self.suggester = SuggestFromList(map(printable, moves), case_sensitive=False)
        self.placeholder = f"Type a move, such as: {printable(moves[0])}   (tab completes, esc cancels)"
        self.disabled = False
        self.focus()

    def end(self) -> None:
        """Leaves nothing of this seat's moves behind."""
        self.value, self.placeholder, self.suggester, self.disabled = "", "", None, True

    def validate_value(self, value: str) -> str:
        return printable(value)
