"""What a line of the log tells one observer, in a form that is quick to make and to compare."""

from __future__ import annotations

from typing import Any

from interpreter.backends.reference.position import ReferencePosition
from interpreter.ir.layout import holds_cards
from interpreter.knowledge import journal
from interpreter.knowledge.views.phrases import title_of
from rulesdsl.model.declarations import Action, Choice
from rulesdsl.model.expressions import Expr, Local
from rulesdsl.model.steps import Say
from rulesdsl.model.types import CARD, PLACE, Type

# A line's fixed words, and then its values.
Remark = tuple[Any, ...]


def said(position: ReferencePosition, observer: int, step: Say, values: list[Any]) -> Remark:
    pairs = zip(step.args, values, strict=True)
    return step.words, *(_heard(position, observer, expr.type, value) for expr, value in pairs)


def announced(position: ReferencePosition, observer: int, chose: journal.Chose) -> Remark:
    action = position.program.actions[chose.action]
    if not chose.observers >> observer & 1:
        return (chose.player,)
    names = position.names_for(action, chose.player, chose.values)
    pairs = zip(action.choices, chose.audiences, strict=True)
    secret = {choice.variable for choice, audience in pairs if not audience >> observer & 1}
    values = [
        _heard(
            position,
            observer,
            expr.type,
            names[expr.variable] if isinstance(expr, Local) else position.evaluate(expr, names),
        )
        for expr in _values_in(action)
        if secret.isdisjoint(expr.reads)
    ]
    return chose.player, wording(action), *values


def wording(action: Action) -> tuple[str, ...]:
    """The fixed words with which the log tells of an action."""
    template = action.label if action.log is None else action.log
    return (
        (title_of(action),) if template is None else tuple(each for each in template if isinstance(each, str))
    )


def is_spelt_out(action: Action, choice: Choice) -> bool:
    """Whether the log gives a choice, to those who may know it."""
    named = (expr.variable for expr in _values_in(action) if isinstance(expr, Local))
    return choice.item_type == PLACE or choice.variable in named


def _values_in(action: Action) -> list[Expr]:
    template = action.label if action.log is None else action.log
    if template is None:
        return [choice.chosen for choice in action.choices]
    return [each for each in template if not isinstance(each, str)]


def _heard(position: ReferencePosition, observer: int, type: Type, value: Any) -> Any:
    """A card counts only if it is in sight."""
    if type == CARD:
        audience = position.layout.places[position.places[value]].audience
        return position.faces[value] if position.face_up[value] or audience >> observer & 1 else 0
    if holds_cards(type):
        return sorted([_heard(position, observer, type.element, item) for item in value])
    return value
