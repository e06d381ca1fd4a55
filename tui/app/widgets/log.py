"""The latest lines of a seat's log."""

from __future__ import annotations

from collections.abc import Sequence

from rich.text import Text
from textual.widget import Widget

from interpreter.contracts.view import LogEntry
from tui.app.wording import Wording


def log_line(wording: Wording, entry: LogEntry) -> Text:
    """The rules' own announcements are set apart from moves."""
    text = wording.line(entry["text"])
    if entry["seat"] is None:
        text.style = "italic"
    return text


class RecentLog(Widget):
    ALLOW_SELECT = False

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self._entries: Sequence[LogEntry] = ()
        self._wording: Wording | None = None
        self.preface = Text()  # shown above the first entries, for as long as all of it fits
        self._covered = 0

    def make_room(self, lines: int) -> None:
        """Keeps clear of something that lies over its first lines."""
        if lines != self._covered:
            self._covered = lines
            self.refresh()

    def show(self, entries: Sequence[LogEntry], wording: Wording) -> None:
        self._entries, self._wording = entries, wording
        self.refresh()

    def render(self) -> Text:
        wording, (width, height) = self._wording, self.size
        height -= self._covered
        if wording is None or height < 1 or width < 4:
            return Text()
        palette, entries = wording.palette, self._entries[-height:]
        last_move = max((at for at, entry in enumerate(entries) if entry["seat"] is not None), default=0)
        lines: list[Text] = []
        for at, entry in enumerate(entries):
            sign = wording.sign("◆ ") if at == last_move else "· "
            style = palette.style(palette.text if at >= last_move else palette.faint, None)
            for part in log_line(wording, entry).wrap(self.app.console, width - 2):
                part.rstrip()
                lines.append(Text.assemble((sign, palette.style(palette.faint, None)), part, style=style))
                sign = "  "
        preface = list(self.preface.wrap(self.app.console, width)) if self.preface else []
        preface += [Text()] * bool(preface and lines)
        if len(preface) + len(lines) <= height:
            lines = preface + lines
        return Text("\n", no_wrap=True).join([Text()] * self._covered + lines[-height:])

    async def on_click(self) -> None:
        await self.run_action("screen.log")
