"""The story of a game, kept once and put into words for each reader."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from interpreter.runtime import journal
from interpreter.runtime.evaluator import Locals
from interpreter.runtime.move_tables import picked
from interpreter.runtime.observed import ObservedPosition
from interpreter.view_format import LogEntry
from interpreter.views.phrases import Aside, Own, Phrasebook, Sentence, Value, mention, title_of
from rulesdsl.diagnostics import Span
from rulesdsl.model.declarations import Action, Choice
from rulesdsl.model.expressions import Expr, Template, Variable
from rulesdsl.model.steps import Step
from rulesdsl.model.types import CARD, PLACE, PLAYER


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
            secret: Sentence = [Value(PLAYER, self.player), " makes a secret move"]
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


def said(position: ObservedPosition, step: Step, values: list[Any]) -> Event:
    mentions = iter(
        [mention(position, expr.type, value) for expr, value in zip(step.args, values, strict=True)]
    )
    return Event([next(mentions) if piece is None else piece for piece in step.data], step.span)


def label_of(position: ObservedPosition, action: Action, names: Locals) -> Template:
    if action.label is not None:
        return action.label
    made = _choices_made(position, action, names)
    return title_of(action), *(piece for choice in made for piece in (" ", choice.chosen))


def _choices_made(position: ObservedPosition, action: Action, names: Locals) -> list[Choice]:
    return [
        choice
        for choice in action.choices
        if not choice.when or position.program.evaluate(choice.when, position, names)
    ]


def moved(position: ObservedPosition, action: Action, names: Locals) -> Event:
    """Call this before the move's steps run. Cards that it names are told to those who see them meanwhile."""
    player = names[action.me]

    def audience(seen_by: Expr | None) -> int:
        players = position.program.evaluate(seen_by, position, names) if seen_by else None
        return -1 if players is None else sum(1 << each for each in {player, *players} if each)

    whole = audience(action.seen_by)
    audiences = {choice.variable: audience(choice.seen_by) for choice in action.choices}
    places, selections = [], []
    for choice in action.choices:
        value, told = names[choice.variable], audiences[choice.variable]
        items = tuple(item for item in picked(choice, value) if item)
        selections.append(journal.Selection(value, items if choice.item_type == CARD else None, told & whole))
        if choice.item_type == CARD:
            position.disturb(items)
            for place in position.places_of(items):
                position.mix(position.piles[place], ~(told & whole))
        elif choice.item_type == PLACE:
            places += [(position.program.layout.places[place].name, told) for place in items]
    index = position.program.actions.index(action)
    position.journal.append(journal.Chose(position.site, player, index, whole, tuple(selections)))

    span = next((piece.span for piece in action.log or () if isinstance(piece, Expr)), action.span)
    return Event(_account(position, action, names, audiences), span, player, whole, tuple(places))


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
    value = position.program.evaluate(expr, position, names)
    told = mention(position, expr.type, value)
    for inner in expr.walk():
        if inner.op == "local":
            told.audience &= audiences.get(inner.data, -1)
    if CARD in (expr.type, expr.type.item):
        cards, mentions = (value, told.value) if expr.type.is_list else ([value], [told.value])
        for card, each in zip(cards, mentions, strict=True):
            each.knowers &= told.audience
            each.later = position.follow(card)
    return told
