"""Finds the loop that a game is going round, from the questions that it keeps asking."""

from __future__ import annotations

from collections.abc import Collection

from interpreter.engine.game import Game
from rulesdsl.diagnostics import Span
from rulesdsl.model.steps import Ask, While, reached


def loops_around(game: Game, sites: Collection[int]) -> list[Span]:
    """The loops that hold all of these `ask`s, from the likeliest outwards, or else one of the `ask`s."""
    model = game.rules.model
    asks = {game.program.sites[number].span for number in sites}
    loops = [
        (step, inside)
        for step in reached(model.main.steps, model.answers)
        if (isinstance(step, While) or (isinstance(step, Ask) and step.repeats))
        and asks <= (inside := {each.span for each in reached((step,), model.answers)})
    ]
    # An `ask … while` is usually one turn, and the loop around it is what fails to end.
    loops.sort(key=lambda loop: (isinstance(loop[0], Ask), len(loop[1])))
    spans = [step.span for step, inside in loops if len(inside) >= len(loops[0][1])]
    return list(dict.fromkeys(spans)) or [game.program.sites[min(sites)].span]
