"""A fixed numbering of a game's moves. A move is one number, or several if its action has very many."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from math import comb

from interpreter.contracts.view import MoveView
from interpreter.environments.domains import Domain, Domains, Names
from interpreter.ir.program import Program
from rulesdsl.model.declarations import Action, Choice
from rulesdsl.model.types import CARD, NUMBER

MOST_LISTED_MOVES = 10_000
_MOST_LISTED_NUMBERS = 100
_MOST_PICKED = 50
_DIGITS = "-0123456789"

# The names that one choice picked, sorted: none if it does not apply.
Picks = tuple[str, ...]
Spelling = tuple[int, ...]


class _TooMany(Exception):
    pass


class Numbering:
    def __init__(self, program: Program) -> None:
        self.names: list[str] = []
        self._layout = program.layout
        self._domains = Domains(program.layout)
        self._actions = {action.name: action for action in program.actions}
        self._listed: dict[str, dict[tuple[Picks, ...], int]] = {}
        # For the actions that are spelt: each step's number by its name, and the choices made in digits.
        self._steps: dict[str, int] = {}
        self._in_digits: set[tuple[str, str]] = set()
        self._tries_left = 0
        for action in program.actions:
            names = {action.me: Domain.of(range(1, program.layout.players + 1))}
            try:
                self._list(action, names)
            except _TooMany:
                self._add_steps(action, names)

    @property
    def steps(self) -> list[int]:
        """The numbers that are only part of a move."""
        return list(self._steps.values())

    def spelling(self, move: MoveView) -> Spelling:
        """No move's spelling is the start of another's."""
        action = self._actions[move["action"]]
        picks = tuple(
            tuple(sorted(each["name"] for each in move["args"] if each["choice"] == choice.variable.name))
            for choice in action.choices
        )
        if action.name in self._listed:
            return (self._listed[action.name][picks],)
        steps = [f"{action.name} …"]
        for choice, picked in zip(action.choices, picks, strict=True):
            prefix = _prefix(action, choice)
            for name in picked:
                if (action.name, choice.variable.name) in self._in_digits:
                    steps += [*(f"{prefix} digit {digit}" for digit in name), f"{prefix} no more digits"]
                else:
                    steps.append(f"{prefix} = {name}")
            if choice.count or choice.when:
                steps.append(f"{prefix} done")
        return tuple(self._steps[step] for step in steps)

    def _list(self, action: Action, names: Names) -> None:
        self._tries_left = 3 * MOST_LISTED_MOVES  # the start of a move counts too: it may come to nothing
        moves = dict.fromkeys(islice(self._moves(action.choices, names), MOST_LISTED_MOVES + 1))
        if len(moves) > MOST_LISTED_MOVES:
            raise _TooMany
        self._listed[action.name] = {picks: number for number, picks in enumerate(moves, len(self.names))}
        self.names += [" ".join([action.name, *(name for each in picks for name in each)]) for picks in moves]

    def _moves(self, choices: tuple[Choice, ...], names: Names) -> Iterator[tuple[Picks, ...]]:
        if not choices:
            yield ()
            return
        for picks, domain in self._options(choices[0], names):
            self._tries_left -= 1
            if self._tries_left < 0:
                raise _TooMany
            for rest in self._moves(choices[1:], {**names, choices[0].variable: domain}):
                yield picks, *rest

    def _options(self, choice: Choice, names: Names) -> Iterator[tuple[Picks, Domain]]:
        """Each way to make a choice, with what later choices then know of it."""
        source = self._domains.of(choice.source, names)
        items = self._by_name(choice, source)
        if items is None or choice.groups:
            raise _TooMany
        if choice.when:
            yield (), Domain.of([choice.variable.type.nothing])
        if not choice.count:
            yield from (((name,), Domain.of(values)) for name, values in items.items())
            return
        least, most = (self._domains.listed(NUMBER, self._domains.of(each, names)) for each in choice.count)
        largest = max(most) if most else _MOST_PICKED + 1
        copies = {name: len(values) if source.is_distinct else largest for name, values in items.items()}
        largest = min(largest, sum(copies.values()))
        if largest > _MOST_PICKED:
            raise _TooMany
        chosen = Domain(None, source.items, source.is_distinct)
        for size in range(max(min(least or [0]), 0), largest + 1):
            if comb(len(items), size) > MOST_LISTED_MOVES:
                raise _TooMany
            yield from ((tuple(sorted(picks)), chosen) for picks in _selections(Counter(copies), size))

    def _by_name(self, choice: Choice, source: Domain) -> dict[str, set[int]] | None:
        """What each name in a move may stand for. Copies of a card share a name, and a die has many."""
        type, values = choice.item_type, self._domains.listed(choice.item_type, source.items)
        if values is None:
            return None
        items: dict[str, set[int]] = {}
        for value in values:
            for each in self._layout.cards[value].faces if type == CARD else [value]:
                variants = self._layout.variants[self._layout.namesakes[each]] if type == CARD else 0
                for suffix in ["", *(f"#{number}" for number in range(2, variants + 1))]:
                    items.setdefault(self._layout.written(type, each) + suffix, set()).add(value)
        return items

    def _add_steps(self, action: Action, names: Names) -> None:
        steps = [f"{action.name} …"]
        for choice in action.choices:
            prefix = _prefix(action, choice)
            items = self._by_name(choice, self._domains.of(choice.source, names))
            if items is None or (choice.item_type == NUMBER and len(items) > _MOST_LISTED_NUMBERS):
                self._in_digits.add((action.name, choice.variable.name))
                steps += [*(f"{prefix} digit {digit}" for digit in _DIGITS), f"{prefix} no more digits"]
            else:
                steps += [f"{prefix} = {name}" for name in items]
            if choice.count or choice.when:
                steps.append(f"{prefix} done")
        self._steps |= {step: number for number, step in enumerate(steps, len(self.names))}
        self.names += steps


def _prefix(action: Action, choice: Choice) -> str:
    return f"{action.name} … {choice.variable.name}"


def _selections(copies: Counter[str], size: int) -> Iterator[Picks]:
    """Each way to take this many, of names that have so many copies."""
    if size == 0:
        yield ()
        return
    left = copies.copy()
    for name in copies:
        if left.total() < size:
            return
        left[name] -= 1
        for rest in _selections(+left, size - 1):
            yield name, *rest
        del left[name]
