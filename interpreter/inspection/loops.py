"""Finds the loop that a game is going round, from the questions that it keeps asking."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from interpreter.game import Game
from rulesdsl.diagnostics import Span
from rulesdsl.model.steps import Step, Steps, walk


def loops_around(game: Game, sites: Collection[int]) -> list[Span]:
    """The loops that hold all of these `ask`s, from the likeliest outwards, or else one of the `ask`s."""
    asks = {game.program.flow.sites[number].span for number in sites}
    loops = [
        (step, inside)
        for step in _reached(game.rules.model.main.steps)
        if step.op in ("while", "ask_while") and asks <= (inside := {each.span for each in _reached((step,))})
    ]
    # An `ask … while` is usually one turn, and the loop around it is what fails to end.
    loops.sort(key=lambda loop: (loop[0].op == "ask_while", len(loop[1])))
    spans = [step.span for step, inside in loops if len(inside) >= len(loops[0][1])]
    return list(dict.fromkeys(spans)) or [game.program.flow.sites[min(sites)].span]


def _reached(steps: Steps) -> Iterator[Step]:
    """These steps, and those of the procedures and actions that they lead to."""
    pending, seen = [steps], set[object]()
    while pending:
        for step in walk(pending.pop()):
            yield step
            owners = [step.data] if step.op == "run" else step.data.actions if "ask" in step.op else []
            pending += [owner.steps for owner in owners if owner not in seen]
            seen.update(owners)
