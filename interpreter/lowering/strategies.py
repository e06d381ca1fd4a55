"""Lowers each preference of each strategy to a test of the move in `ANSWER`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator

from interpreter.ir.layout import Layout
from interpreter.ir.program import Liking, Program
from interpreter.lowering.names import kept
from interpreter.lowering.optimiser import lookup
from rulesdsl import builtins
from rulesdsl.diagnostics import Span, suggest
from rulesdsl.faults import Fault
from rulesdsl.model.declarations import Action, Choice, Preference
from rulesdsl.model.expressions import Expr, If, Let, Logic, Variable, apply, const, end_of, loop
from rulesdsl.model.types import CARD, CARD_NAME, FLAG, NUMBER, PLAYER, Type, list_of

_NUMBERS = list_of(NUMBER)


def fill_strategies(program: Program, metered: Callable[[Expr], tuple[Expr, int]]) -> None:
    """A strategy that does not fit these options keeps its fault until it is used, so the game still runs."""
    numbers: dict[Preference, int] = {}
    for name, strategy in program.layout.model.strategies.items():
        offered = [each for each in strategy.preferences if each.action in program.actions]
        try:
            for each in (each for each in offered if each not in numbers):
                worth, price = metered(_worth(each, program))
                numbers[each] = len(program.likings)
                program.likings.append(Liking(each, program.actions.index(each.action), worth, price + 1))
            program.strategies[name] = tuple(numbers[each] for each in offered)
        except Fault as fault:
            program.strategies[name] = fault


def _worth(preference: Preference, program: Program) -> Expr:
    span = preference.span
    tests = [*_named(preference, program.layout), *filter(None, [preference.when])]
    worth: Expr = apply(builtins.LIST, span, preference.by or const(0, NUMBER, span), type=_NUMBERS)
    if tests:
        wanted = Logic(FLAG, span, tuple(tests), is_or=False) if tests[1:] else tests[0]
        worth = If(_NUMBERS, span, (wanted, worth, const((), _NUMBERS, span)))
    for variable, value in _given(preference.action, program, span):
        worth = Let(_NUMBERS, span, (kept(value), worth), variable) if variable in worth.reads else worth
    return worth


def _given(action: Action, program: Program, span: Span) -> Iterator[tuple[Variable, Expr]]:
    yield action.me, apply(builtins.ASKED, span)
    for at, variable in enumerate(action.inputs):
        slots = [
            site.menu.arguments[at] if action in site.menu.prompt.actions else 0 for site in program.sites
        ]
        slot = lookup(slots, apply(builtins.SITE, span), NUMBER)
        yield variable, apply(builtins.SLOT, span, slot, type=variable.type)
    for at, choice in enumerate(action.choices, 1):
        held = choice.item_type if choice.is_plain else list_of(choice.item_type)
        value = apply(builtins.LOOKUP, span, apply(builtins.ANSWER, span), const(at, NUMBER, span), type=held)
        yield choice.variable, end_of(value) if choice.when and not choice.count else value


def _named(preference: Preference, layout: Layout) -> Iterator[Expr]:
    """Tests that the choices are as the words have them. A choice of several takes all that are left."""
    words, span = preference.words, preference.span

    def has(items: Expr, number: int) -> Expr:
        return apply(builtins.EQ, span, apply(builtins.COUNT, span, items), const(number, NUMBER, span))

    for at, choice in enumerate(preference.action.choices[: len(words)]):
        if not choice.count:
            yield _is_written(choice, *words[at], layout)(choice.chosen)
            continue
        yield has(choice.chosen, len(words) - at)
        times = Counter(word.casefold() for word, _ in words[at:])
        for word, where in words[at:]:
            alike = loop(
                "filter", choice.variable.type, choice.chosen, _is_written(choice, word, where, layout)
            )
            yield has(alike, times[word.casefold()])
        return


def _is_written(choice: Choice, word: str, span: Span, layout: Layout) -> Callable[[Expr], Expr]:
    type = choice.item_type
    if type == NUMBER and re.fullmatch("-?[0-9]{1,18}", word):
        return lambda item: apply(builtins.EQ, span, item, const(int(word), NUMBER, span))
    if type == FLAG and word in ("true", "false"):
        return lambda item: item if word == "true" else apply(builtins.NOT, span, item)
    texts = _texts(type, layout)
    table = [text.casefold() == word.casefold() for text in texts]
    # It may be a card that other options make, or a seat at a larger table.
    names = layout.model.kinds.get(CARD_NAME.kind) if type == CARD else None
    seats = [f"p{seat + 1}" for seat in range(layout.model.max_players) if type == PLAYER]
    if not (any(table) or word in seats or (names and names.number(word))):
        advice = (
            suggest(word, texts[1:]) or f"write {'`true` or `false`' if type == FLAG else 'it in digits'}"
        )
        raise Fault(
            "unknown-name", f"`{choice.variable.name}` is {type}, and `{word}` is not one", advice
        ).at(span)
    return lambda item: lookup(table, apply(builtins.FACE, span, item) if type == CARD else item, FLAG)


def _texts(type: Type, layout: Layout) -> list[str]:
    count = len(layout.faces) if type == CARD else layout.count(type) or 0
    return [layout.written(type, value) for value in range(count)]
