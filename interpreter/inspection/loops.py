"""What the text of the rules says about the loop that a game is going round."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from interpreter.engine.game import Game
from rulesdsl.builtins import Reads
from rulesdsl.model.declarations import Action, Model
from rulesdsl.model.expressions import Apply, Const, Declared, Expr, is_declared, walk
from rulesdsl.model.steps import Ask, End, Say, Stop, Store, While, reached
from rulesdsl.model.steps import walk as walk_steps


def loops_around(game: Game, sites: Collection[int], is_one_turn: bool) -> list[While | Ask]:
    """The loops that hold all of these `ask`s, from the likeliest outwards."""
    model = game.rules.model
    asks = {game.program.sites[number].span for number in sites}
    loops = [
        (step, inside)
        for step in reached(model.main.steps, model.answers)
        if (isinstance(step, While) or (isinstance(step, Ask) and step.repeats))
        and asks <= (inside := {each.span for each in reached((step,), model.answers)})
    ]
    # An `ask … while` is usually one turn, and the loop around it fails to end, unless the turn never passes.
    is_locked = is_one_turn and not any(
        isinstance(step, While) and has_no_way_out(model, step) for step, _ in loops
    )
    loops.sort(key=lambda loop: (isinstance(loop[0], Ask) and not is_locked, len(loop[1])))
    return [step for step, inside in loops if len(inside) >= len(loops[0][1])]


def has_no_way_out(model: Model, loop: While | Ask) -> bool:
    """Whether nothing in it ends the game, leaves it, or could change its condition."""
    inside, condition = list(reached((loop,), model.answers)), loop.args[0]
    ends = [action.ends for action in model.prompts[loop.prompt].actions] if isinstance(loop, Ask) else []
    stored = _vars_in(step.args[0] for step in inside if isinstance(step, Store))
    return not (
        any(isinstance(step, End) for step in inside)
        or any(isinstance(step, Stop) for step in walk_steps([loop]))
        or any(not isinstance(each, Const) or each.value for each in ends)
        or condition.reads
        or stored & _vars_in([condition])
        or any(map(_reads_cards, walk(condition, into_calls=True)))
    )


def _reads_cards(expr: Expr) -> bool:
    return is_declared(expr, "field") or (isinstance(expr, Apply) and expr.builtin.reads is Reads.PLAY)


def steering_vars(model: Model) -> set[str]:
    """The variables that can affect play. Any other, such as a count of turns, only shows in the result."""
    steps = [step for step in reached(model.main.steps, model.answers) if not isinstance(step, Say)]
    read = [part for action in model.actions.values() for part in (action.ends, *conditions_of(action))]
    read += [
        part
        for action in model.actions.values()
        for each in action.choices
        for part in (each.when, *(each.count or ()))
        if part
    ]
    steering = _vars_in(
        [*read, *(part for step in steps if not isinstance(step, Store) for part in step.args)]
    )
    feeds = [
        (step.args[0].name, _vars_in(step.args))
        for step in steps
        if isinstance(step, Store) and isinstance(step.args[0], Declared)
    ]
    while more := {name for target, names in feeds if target in steering for name in names} - steering:
        steering |= more
    return steering


def conditions_of(action: Action) -> list[Expr]:
    choices = [choice.source for choice in action.choices]
    return [action.when, *choices, *(objection.condition for objection in action.unless)]


def _vars_in(exprs: Iterable[Expr]) -> set[str]:
    return {part.name for expr in exprs for part in walk(expr, into_calls=True) if is_declared(part, "var")}
