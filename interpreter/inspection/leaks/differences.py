"""Which rule made two games look different to a seat that has seen the same cards in both."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest

from interpreter.contracts.view import ViewData
from interpreter.ir.program import Site
from interpreter.knowledge import journal
from interpreter.knowledge.watched import Watched
from rulesdsl import Diagnostic
from rulesdsl.diagnostics import Span
from rulesdsl.model.declarations import Model
from rulesdsl.model.expressions import Template

_SOON = 8
_A_CARD, A_VARIABLE = "a hidden card", "a secret variable"
_USE_LESS = "use only what that player can see"
_ASK_ANYWAY = "ask in every case, and offer a pass to whoever has nothing else"
_OR_REVEAL = ", or `reveal` the card first"


def _warning(span: Span, what: str, secret: str = _A_CARD, advice: str = _USE_LESS) -> Diagnostic:
    advice += _OR_REVEAL if secret == _A_CARD else ", or `say` it first"
    return Diagnostic.at(
        span, "leak", f"{what} gives away {secret}", f"if that is not meant, {advice}", "warning"
    )


def _where(template: Template | None, otherwise: Span) -> Span:
    return next((piece.span for piece in template or () if not isinstance(piece, str)), otherwise)


def at_a_glance(one: Watched, other: Watched, seat: int, secret: str = _A_CARD) -> Iterator[Diagnostic]:
    """Differences in what is worked out afresh for each view."""
    model, first, second = one.game.rules.model, one.view(seat), other.view(seat)
    if first.get("teams") != second.get("teams"):
        yield from _in_the_teams(model, first, second, secret)
        return
    offered, also_offered = ({move["text"]: move for move in view["moves"]} for view in (first, second))
    for text, move in (offered | also_offered).items():
        action = model.actions[move["action"]]
        if text not in offered or text not in also_offered:
            yield _warning(action.span, f"the list of `{action.name}` moves", secret)
        elif offered[text]["label"] != move["label"]:
            yield _warning(_where(action.label, action.span), f"the label of `{action.name}`", secret)
    if first["turn"] and first["turn"] != second["turn"]:
        prompt = model.prompts[first["turn"]["prompt"]]
        yield _warning(_where(prompt.text, prompt.span), f"the prompt `{prompt.name}`", secret)
    for word, marked in model.status.items():
        if _marked(first, word) != _marked(second, word):
            yield _warning(marked.span, f"the mark `{word}`", secret)
    for zone, twin in zip(first["zones"], second["zones"], strict=True):
        if zone != twin:
            yield _warning(model.zones[zone["name"]].span, f"whether `{zone['name']}` is shown", secret)


def _in_the_teams(model: Model, first: ViewData, second: ViewData, secret: str) -> Iterator[Diagnostic]:
    """A team's `seen_by` is meant to tell a secret, so this is only for teams that have none."""
    assert model.teams
    teams = zip(model.teams.kind.members, model.teams.seen_by, first["teams"], second["teams"], strict=True)
    for team, audience, one, other in teams:
        if one != other and audience.players is None:
            advice = "give the team `seen_by: members` or `seen_by: nobody`"
            yield _warning(team.span, f"who is on the team `{team.name}`", secret, advice)


def _marked(view: ViewData, word: str) -> list[bool]:
    return [word in words for words in [*view["status"], *(place["status"] for place in view["places"])]]


def after_the_same_sights(one: Watched, other: Watched, seat: int) -> Iterator[Diagnostic]:
    """Differences that the latest move made. A finished game has nothing to give away."""
    if one.result or other.result or sights(one, seat) != sights(other, seat):
        return
    model, (first, second) = (
        one.game.rules.model,
        (watched.view(seat, moves=False) for watched in (one, other)),
    )
    if first.get("teams") != second.get("teams"):
        return
    told = [_warning(span, "this line of the log") for span in _unlike_lines(one, other, seat)[:1]]
    changed = (
        var["name"]
        for var in first["vars"] + second["vars"]
        if var not in first["vars"] or var not in second["vars"]
    )
    told += [
        _warning(model.vars[name].span, f"the variable `{name}`, which is on the table,")
        for name in dict.fromkeys(changed)
    ]
    places = zip(first["places"], second["places"], strict=True)
    zones = [place["zone"] for place, twin in places if len(place["cards"]) != len(twin["cards"])]
    counted = [_warning(model.zones[zone].span, f"the number of cards in `{zone}`") for zone in zones[:1]]
    yield from told or counted or in_the_asking(one, other, seat, _A_CARD)


def in_the_asking(one: Watched, other: Watched, seat: int, secret: str) -> Iterator[Diagnostic]:
    """Who is asked next, or what, where nothing else has told the seat why."""
    if one.result or other.result or (one.waiting, one.prompt) == (other.waiting, other.prompt):
        return
    if one.prompt == other.prompt and _must_show(one, seat) and _must_show(other, seat):
        return
    first, second = (watched.view(seat, moves=False) for watched in (one, other))
    if first | {"turn": None} == second | {"turn": None}:
        is_first_extra = _moves_until(one, other.position.site) <= _moves_until(other, one.position.site)
        site = one.game.program.sites[(one if is_first_extra else other).position.site]
        yield being_asked(site, secret)


def being_asked(site: Site, secret: str = _A_CARD) -> Diagnostic:
    advice = "take away `unless forced`" if site.shortcut else _ASK_ANYWAY
    return _warning(site.span, f"being asked for `{site.menu.prompt.name}`", secret, advice)


def _must_show(watched: Watched, seat: int) -> bool:
    """Whether the only move shows a card anyway, as when the holder of a certain card must lead it."""
    onward, moves = watched.copy(), watched.legal_moves()
    if len(moves) == 1:
        onward.apply(moves[0])
    return len(moves) == 1 and bool(sights(onward, seat))


def _moves_until(watched: Watched, site: int) -> int:
    """A game that is asked an extra question soon comes to where the other is."""
    watched = watched.copy()
    for made in range(_SOON):
        if watched.position.site == site or watched.result:
            return _SOON if watched.result else made
        watched.apply(watched.legal_moves()[-1])
    return _SOON


def _unlike_lines(one: Watched, other: Watched, seat: int) -> list[Span]:
    phrasebook, spans = one.game.phrasebook, []
    for events in zip_longest(one.position.events, other.position.events):
        entries = [event and event.entry(phrasebook, seat + 1) for event in events]
        if entries[0] != entries[1]:
            spans.append((events[0] or events[1]).span)
    return spans


def looks(watched: Watched, seat: int) -> list[journal.Looked]:
    """What the latest move showed to the seat."""
    entries = (entry for entry in watched.position.journal if isinstance(entry, journal.Looked))
    return [entry for entry in entries if entry.observers >> seat + 1 & 1]


def sights(watched: Watched, seat: int) -> list[int]:
    return [look.face for look in looks(watched, seat)]
