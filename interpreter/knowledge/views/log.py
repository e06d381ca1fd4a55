"""The story of a game, kept once and put into words for each reader."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from interpreter.backends.moves import picked
from interpreter.contracts.view import LogEntry
from interpreter.ir.evaluator import Locals
from interpreter.knowledge import journal
from interpreter.knowledge.observed import ObservedPosition
from interpreter.knowledge.views.phrases import Aside, Own, Phrasebook, Sentence, Value, mention, title_of
from rulesdsl.diagnostics import Span
from rulesdsl.model.declarations import Action, Choice
from rulesdsl.model.expressions import Expr, Template, Variable
from rulesdsl.model.steps import Say
from rulesdsl.model.types import CARD, PLACE, PLAYER

SECRET_MOVE = " makes a secret move"


@dataclass
class Event:
    sentence: Sentence
    span: Span
    player: int = 0
    # Who may know which move it was, and each place that it chose with who may know that.
    audience: int = -1
    places: tuple[tuple[str, int], ...] = ()
    _entries: dict[int, LogEntry] = field(default_factory=dict, compare=False)

    def entry(self, phrasebook: Phrasebook, observer: int) -> LogEntry:
        if observer not in self._entries:
            is_told = self.audience >> observer & 1
            secret: Sentence = [Value(PLAYER, self.player), SECRET_MOVE]
            sentence = self.sentence if is_told else secret
            self._entries[observer] = {
                "text": phrasebook.line(sentence, observer, Own(self.player, "their own")),
                "seat": self.player - 1 if self.player else None,
                "places": [name for name, audience in self.places if is_told and audience >> observer & 1],
            }
        return self._entries[observer]


class Retold(NamedTuple):
    """An event in a game that was resampled for one observer. Everyone else reads what a spectator did."""

    observer: int
    private: LogEntry
    public: LogEntry

    def entry(self, phrasebook: Phrasebook, observer: int) -> LogEntry:
        return self.private if observer == self.observer else self.public


class LoggedPosition(ObservedPosition):
    events: list[Event]  # of the latest move

    def begin_move(self) -> None:
        super().begin_move()
        self.events = []

    def say(self, step: Say, values: list[Any]) -> None:
        super().say(step, values)
        self.events.append(said(self, step, values))

    def announce(self) -> None:
        super().announce()
        chose = self.journal[-1]
        assert isinstance(chose, journal.Chose)
        self.events.append(moved(self, chose))


def said(position: ObservedPosition, step: Say, values: list[Any]) -> Event:
    mentions = iter(
        [mention(position, expr.type, value) for expr, value in zip(step.args, values, strict=True)]
    )
    return Event([next(mentions) if piece is None else piece for piece in step.words], step.span)


def label_of(position: ObservedPosition, action: Action, names: Locals) -> Template:
    if action.label is not None:
        return action.label
    made = _choices_made(position, action, names)
    return title_of(action), *(piece for choice in made for piece in (" ", choice.chosen))


def _choices_made(position: ObservedPosition, action: Action, names: Locals) -> list[Choice]:
    return [choice for choice in action.choices if not choice.when or position.evaluate(choice.when, names)]


def moved(position: ObservedPosition, chose: journal.Chose) -> Event:
    """Call this before the move's steps run. Cards that it names are told to those who see them meanwhile."""
    action = position.program.actions[chose.action]
    names = position.names_for(action, chose.player, chose.values)
    audiences = {choice.variable: told for choice, told in zip(action.choices, chose.audiences, strict=True)}
    places = tuple(
        (position.layout.places[place].name, audiences[choice.variable])
        for choice, value in zip(action.choices, chose.values, strict=True)
        if choice.item_type == PLACE
        for place in picked(choice, value)
        if place
    )
    span = next(
        (piece.span for piece in action.log or action.label or () if not isinstance(piece, str)), action.span
    )
    return Event(_account(position, action, names, audiences), span, chose.player, chose.observers, places)


def _account(
    position: ObservedPosition, action: Action, names: Locals, audiences: dict[Variable, int]
) -> Sentence:
    def told(template: Template) -> Sentence:
        return [
            piece if isinstance(piece, str) else _told(position, piece, names, audiences)
            for piece in template
        ]

    if action.log is not None:
        return told(action.log)
    sentence: list[str | Value | Aside] = [Value(PLAYER, names[action.me]), ": "]
    if action.label is not None:
        return [*sentence, *told(action.label)]
    sentence.append(title_of(action))
    for choice in _choices_made(position, action, names):
        # Whether a secret choice applied may itself be a secret, but cards are chosen in plain sight.
        is_aside = choice.when and choice.item_type != CARD
        sentence.append(Aside(told((" ", choice.chosen)), audiences[choice.variable] if is_aside else -1))
    return sentence


def _told(position: ObservedPosition, expr: Expr, names: Locals, audiences: dict[Variable, int]) -> Value:
    value = position.evaluate(expr, names)
    told = mention(position, expr.type, value)
    for variable in expr.reads:
        told.audience &= audiences.get(variable, -1)
    if CARD in (expr.type, expr.type.item):
        cards, mentions = (value, told.value) if expr.type.is_list else ([value], [told.value])
        for card, each in zip(cards, mentions, strict=True):
            each.knowers &= told.audience
            each.later = position.follow(card)
    return told
