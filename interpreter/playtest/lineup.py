"""The bots of a run: built in, or the user's own."""

from __future__ import annotations

from interpreter import bots
from interpreter.playtest.plan import PlaytestError


def is_plug_in(name: str) -> bool:
    return ":" in name and name.partition(":")[0].lower() != "mcts"


def make_bot(name: str, seed: int) -> bots.Bot:
    try:
        return bots.plug_in(name, seed) if is_plug_in(name) else bots.make(name, seed)
    except ValueError as error:
        raise PlaytestError(str(error)) from None


def read_lineup(text: str) -> tuple[str, ...]:
    """From names with commas between. Loading a plug-in runs it, so they must come from the command line."""
    typed = [name.strip() for name in text.split(",") if name.strip()]
    names = tuple(name if is_plug_in(name) else name.lower() for name in typed)
    if not names:
        raise PlaytestError("name one or more bots, as in `random` or `normal,easy`")
    for name in dict.fromkeys(names):
        make_bot(name, 0)
    return names
