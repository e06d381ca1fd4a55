"""Which rules each card has, and how to get from a card in play to them. Nothing here is checked yet."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from rulesdsl import builtins
from rulesdsl.diagnostics import Span
from rulesdsl.model.expressions import Expr, Variable, apply, const
from rulesdsl.model.steps import Bind, Branch, Step, Steps
from rulesdsl.model.types import CARD, FLAG, NUMBER, Type, list_of
from rulesdsl.reading.nodes import Entry, Map, Node, Scalar, Seq

EFFECT_KEYS = ("choose", "may", "prompt", "label", "do")
_BLOCKS = ("do", "then", "else")


@dataclass(eq=False)
class Effect:
    """What `resolve` does to the cards of these designs, which count from 1."""

    name: str
    rules: Map
    designs: list[int]
    first: Entry | None = None  # the group's `do`, if it runs ahead of the card's own
    asks_first: bool = False  # whether the group has a question, which then comes before that


@dataclass(eq=False)
class Ability:
    """An entry under a card's or a group's `whenever` or `define`, and the `while` that goes with it."""

    name: str  # of the card or the group
    entry: Entry
    lasts: Entry | None
    designs: list[int]


@dataclass
class CardRules:
    effects: list[Effect] = field(default_factory=list)
    # By the name of the action, procedure or definition, in the order that the cards are declared.
    triggers: dict[str, list[Ability]] = field(default_factory=dict)
    changes: dict[str, list[Ability]] = field(default_factory=dict)
    designs: int = 0
    names: dict[str, int] = field(default_factory=dict)  # of the `named` cards, each with its number from 1

    def look_up(self, card: Expr, values: dict[int, Any], type: Type) -> Expr:
        """The value for the card's design."""
        table = tuple(values.get(design, 0) for design in range(self.designs + 1))
        return apply(
            builtins.LOOKUP, card.span, const(table, list_of(type), card.span), design_of(card), type=type
        )

    def is_among(self, card: Expr, designs: Collection[int]) -> Expr:
        return self.look_up(card, dict.fromkeys(designs, True), FLAG)

    def case_of(self, card: Expr, cases: Sequence[Collection[int]]) -> Expr:
        """Which of the cases has its design, counting from 1, or else 0."""
        return self.look_up(card, {each: at for at, case in enumerate(cases, 1) for each in case}, NUMBER)

    def dispatch(self, card: Expr, cases: Sequence[tuple[Collection[int], Steps]]) -> Steps:
        """Runs the steps for the card's design, which a binary search finds."""
        number, span = self.case_of(card, [designs for designs, _ in cases]), card.span
        blocks = [(), *(steps for _, steps in cases)]

        def among(first: int, last: int) -> Steps:
            if first == last:
                return blocks[first]
            middle = (first + last) // 2
            is_early = apply(builtins.LE, span, number, const(middle, NUMBER, span))
            return (Branch(span, (is_early,), blocks=(among(first, middle), among(middle + 1, last))),)

        return among(0, len(cases))


def design_of(card: Expr) -> Expr:
    return apply(builtins.DESIGN, card.span, card)


def acting(card: Expr, span: Span) -> Step:
    """Notes that the card acts, so that an endless chain can name it."""
    return Bind(span, (apply(builtins.ACTING, span, card),), Variable("", CARD))


def designs_in(name: str, group: Entry) -> list[tuple[str, Entry]]:
    named = list(group.map.section("named"))
    return [(name, group), *named] if "for" in group.map or not named else named


def over(own: Entry | None, shared: Entry | None) -> Entry | None:
    """A card's own key, whose oldest `base` is the same key of its group."""
    if not own or not shared or own is shared:
        return own or shared
    return Entry(own.key, own.value, over(own.replaced, shared))


def comes_first(own: Entry | None, shared: Entry | None, has_base: Callable[[Node], bool]) -> Entry | None:
    """A group's `text` or `do` is for all its cards. It comes first, unless a card places it with `base`."""
    if own is shared:
        return None
    while own and has_base(own.value):
        own = own.replaced
    return shared if own else None


def _has_base_step(node: Node) -> bool:
    if isinstance(node, Scalar):
        return re.fullmatch(r"\s*base\s*(\(.*)?", node.text) is not None
    parts = node.items if isinstance(node, Seq) else [e.value for key, e in node if key in _BLOCKS]
    return any(map(_has_base_step, parts))


def is_question(rules: Map) -> bool:
    return "may" in rules or bool(rules.section("choose").entries)


def index(cards: Map) -> CardRules:
    found = CardRules()
    for name, group in cards:
        designs = list(enumerate(designs_in(name, group), found.designs + 1))
        found.designs += len(designs)
        shared, alike = group.map, list[int]()
        _add_abilities(found, name, shared, shared, [number for number, _ in designs])
        for number, (card_name, card) in designs:
            if card is not group:
                found.names.setdefault(card_name, len(found.names) + 1)
                _add_abilities(found, card_name, card.map, shared, [number])
            if card is not group and any(key in card.map for key in EFFECT_KEYS):
                first = comes_first(card.map.get("do"), shared.get("do"), _has_base_step)
                rules = _merged(card.map, shared)
                found.effects.append(Effect(card_name, rules, [number], first, is_question(shared)))
            else:
                alike.append(number)
        if alike and any(key in shared for key in EFFECT_KEYS):
            found.effects.append(Effect(name, _merged(shared, shared), alike))
    return found


def _merged(own: Map, shared: Map) -> Map:
    entries = {key: entry for key in EFFECT_KEYS if (entry := over(own.get(key), shared.get(key)))}
    if choose := entries.get("choose"):
        mine, theirs = own.section("choose"), shared.section("choose")
        entries["choose"] = Entry(choose.key, Map({**theirs.entries, **mine.entries}, choose.value.span))
    return Map(entries, own.span)


def _add_abilities(found: CardRules, name: str, own: Map, shared: Map, designs: list[int]) -> None:
    lasts = over(own.get("while"), shared.get("while"))
    for event, entry in own.section("whenever"):
        found.triggers.setdefault(event, []).append(
            Ability(name, entry, over(entry.map.get("while"), lasts), designs)
        )
    for definition, entry in own.section("define"):
        found.changes.setdefault(definition, []).append(Ability(name, entry, lasts, designs))


def steps_written(rules: CardRules) -> Iterator[Entry]:
    """Each key under `cards` that holds steps."""
    yield from (effect.rules["do"] for effect in rules.effects if "do" in effect.rules)
    yield from (effect.first for effect in rules.effects if effect.first)
    for abilities in rules.triggers.values():
        for ability in abilities:
            yield from (entry for key, entry in ability.entry.map if key in ("before", "instead", "after"))
