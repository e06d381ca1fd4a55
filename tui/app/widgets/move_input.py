"""The line where a move is typed."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.suggester import Suggester
from textual.widgets import Input

from interpreter.contracts.table import Refused
from interpreter.contracts.view import StepView, ViewData
from rulesdsl.diagnostics import printable

_LONGEST_MOVE = 500

# Asks the table what can follow a wide action's name and its first picks.
AskStep = Callable[[Sequence[str]], Awaitable[StepView]]


class Completions(Suggester):
    """A listed move is completed whole, and a move of a wide action a word at a time."""

    def __init__(self, view: ViewData, ask: AskStep) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        steps = view.get("wide", [])
        self.moves = [printable(move["text"]) for move in view["moves"]]
        self.moves += [printable(f"{step['action']} ") for step in steps]
        self._ask, self._wide = ask, {step["action"].casefold() for step in steps}
        self._next: dict[tuple[str, ...], list[str]] = {
            (step["action"].casefold(),): _next_words(step) for step in steps
        }

    async def get_suggestion(self, value: str) -> str | None:
        *before, last = value.casefold().split(" ")
        if not before or before[0] not in self._wide:
            return next((move for move in self.moves if move.casefold().startswith(value.casefold())), None)
        if (words := tuple(filter(None, before))) not in self._next:
            try:
                self._next[words] = _next_words(await self._ask(words))
            except Refused:
                self._next[words] = []
        word = next((word for word in self._next[words] if word.casefold().startswith(last)), None)
        return word and value[: value.rfind(" ") + 1] + word


def _next_words(step: StepView) -> list[str]:
    numbers = [str(each["runs"][0][0]) for each in step["numbers"]]
    return [*(printable(option["name"]) for option in step["options"]), *numbers]


class MoveInput(Input):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "cursor_right", show=False)]

    def __init__(self) -> None:
        super().__init__(compact=True, max_length=_LONGEST_MOVE, disabled=True)

    def begin(self, view: ViewData, ask: AskStep) -> None:
        self.suggester = completions = Completions(view, ask)
        example = completions.moves[0] + ("" if view["moves"] else "…")
        self.placeholder = f"Type a move, such as: {example}   (tab completes, esc cancels)"
        self.disabled = False
        self.focus()

    def end(self) -> None:
        """Leaves nothing of this seat's moves behind."""
        self.value, self.placeholder, self.suggester, self.disabled = "", "", None, True

    def validate_value(self, value: str) -> str:
        return printable(value)
