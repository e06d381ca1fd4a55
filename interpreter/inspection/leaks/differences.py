"""Which rule made two games look different to a seat that has seen the same cards in both."""

from __future__ import annotations

from collections.abc import Iterator

from interpreter.contracts.view import ViewData
from interpreter.knowledge import journal
from interpreter.knowledge.views.building import ViewBuilder
from interpreter.knowledge.views.log import Event
from interpreter.knowledge.watched import Watched
from rulesdsl import Diagnostic
from rulesdsl.diagnostics import Span
from rulesdsl.model.expressions import Template

# How long the log and the journal were.
Moment = tuple[int, int]


def _warning(span: Span, what: str) -> Diagnostic:
    advice = "if that is not meant, use only what that player can see, or `reveal` the card first"
    return Diagnostic.at(span, "leak", f"{what} gives away a hidden card", advice, "warning")


def _where(template: Template | None, otherwise: Span) -> Span:
    return next((piece.span for piece in template or () if not isinstance(piece, str)), otherwise)


def _table(watched: Watched, seat: int) -> ViewData:
    with watched.reporting_faults():
        return ViewBuilder(watched.game.phrasebook, watched.position, seat).build([])


def at_a_glance(one: Watched, other: Watched, seat: int) -> Iterator[Diagnostic]:
    """Differences in what is worked out afresh for each view."""
    model, first, second = one.game.rules.model, _table(one, seat), _table(other, seat)
    offered, also_offered = ({move["text"]: move for move in view["moves"]} for view in (first, second))
    for text, move in (offered | also_offered).items():
        action = model.actions[move["action"]]
        if text not in offered or text not in also_offered:
            yield _warning(action.span, f"the list of `{action.name}` moves")
        elif offered[text]["label"] != move["label"]:
            yield _warning(_where(action.label, action.span), f"the label of `{action.name}`")
    if first["turn"] and first["turn"] != second["turn"]:
        prompt = model.prompts[first["turn"]["prompt"]]
        yield _warning(_where(prompt.text, prompt.span), f"the prompt `{prompt.name}`")
    for word, marked in model.status.items():
        if _marked(first, word) != _marked(second, word):
            yield _warning(marked.span, f"the mark `{word}`")
    for zone, twin in zip(first["zones"], second["zones"], strict=True):
        if zone != twin:
            yield _warning(model.zones[zone["name"]].span, f"whether `{zone['name']}` is shown")


def _marked(view: ViewData, word: str) -> list[bool]:
    return [word in words for words in [*view["status"], *(place["status"] for place in view["places"])]]


def after_the_same_sights(
    one: Watched, other: Watched, seat: int, since: Moment = (0, 0), other_since: Moment = (0, 0)
) -> Iterator[Diagnostic]:
    """Differences in the log and the shown variables. A finished game has nothing to give away."""
    if one.result or other.result or _sights(one, seat, since[1]) != _sights(other, seat, other_since[1]):
        return
    phrasebook, model = one.game.phrasebook, one.game.rules.model
    told, also_told = one.events[since[0] :], other.events[other_since[0] :]
    for number in range(max(len(told), len(also_told))):
        events = [each[number] for each in (told, also_told) if number < len(each)]
        entries = [event.entry(phrasebook, seat + 1) for event in events]
        if len(entries) == 1 or entries[0] != entries[1]:
            assert isinstance(events[0], Event)
            yield _warning(events[0].span, "this line of the log")
            break
    first, second = (_table(watched, seat)["vars"] for watched in (one, other))
    for name in dict.fromkeys(var["name"] for var in first + second if var not in first or var not in second):
        yield _warning(model.vars[name].span, f"the variable `{name}`, which is on the table,")


def _sights(watched: Watched, seat: int, since: int) -> list[int | journal.Picked]:
    """The faces that the seat has looked at, and what was picked in the open."""
    return [
        entry.face if isinstance(entry, journal.Looked) else entry
        for entry in watched.position.journal[since:]
        if isinstance(entry, journal.Picked)
        or (isinstance(entry, journal.Looked) and entry.observers >> seat + 1 & 1)
    ]
