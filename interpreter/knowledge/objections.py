"""Finds which of an action's `unless` rules forbids a move, as far as a partly known position can show."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple, cast

from interpreter.backends.moves import chosen
from interpreter.backends.reference.position import ReferencePosition
from interpreter.ir.evaluator import Locals
from interpreter.knowledge.observed import ObservedPosition
from interpreter.knowledge.views.phrases import Own, Phrasebook, Value, fill, plain_text
from rulesdsl import builtins
from rulesdsl.faults import Fault
from rulesdsl.model.declarations import Action, Choice
from rulesdsl.model.expressions import Call, Expr, Logic, Template, is_apply
from rulesdsl.model.types import CARD, NUMBER

# What reading an unknown thing raises. A rule that fails says nothing either, since play never came to it.
_UNKNOWN = (LookupError, TypeError, Fault)
_MOST_EVALUATIONS = 3_000
_MOST_DRAFTS = 50
_LEGAL_MOVES_COMPARED = 20

# Whether a typed word means the item of a choice that has this spelling.
Means = Callable[[Choice, int, str], bool]


class Draft(NamedTuple):
    """A move's first choices, and how many words they took."""

    values: tuple[Any, ...] = ()
    words: int = 0
    is_offered: bool = True  # whether each is known to be among what its `choose` entry lists


class Verdict(NamedTuple):
    reasons: list[str]
    is_certain: bool  # if not, any of the reasons may hold, or none


class Judge:
    """Of one action. An expression's value is None if the position does not settle it."""

    def __init__(
        self,
        position: ReferencePosition,
        phrasebook: Phrasebook,
        action: Action,
        names: Locals,
        means: Means,
    ) -> None:
        """`names` has the player, and those of the prompt's arguments that are known."""
        self._position, self._phrasebook, self._action = position, phrasebook, action
        self._given, self._means = names, means
        self._evaluations = 0
        self._known_false: set[Expr] = set()
        self.empty_choice: Choice | None = None  # the first that had nothing to choose from

    def is_offered(self) -> bool | None:
        return self._truth(self._action.when, self._given)

    def read(self, words: Sequence[str]) -> Draft:
        """As many of the words as make whole choices."""
        drafts = islice(self._drafts(Draft(), words), _MOST_DRAFTS)
        return max(drafts, key=lambda draft: (draft.words, len(draft.values)))

    def verdict(self, draft: Draft, legal: Iterable[Sequence[str]]) -> Verdict:
        """Why the first move that begins so is illegal, given that it is. `legal` has legal moves' words."""
        whole = next(self._completions(draft), None)
        if whole is None:
            return Verdict([], False)
        names, unless = self._names(whole.values), self._action.unless
        if any(self._truth(each.condition, names) is None for each in unless):
            self._learn_from(legal)
        truths = [(each.reason, self._truth(each.condition, names)) for each in unless]
        for reason, truth in truths:
            if truth:
                return Verdict([self._words(reason, names)], True)
        open_reasons = [self._words(reason, names) for reason, truth in truths if truth is None]
        return Verdict(open_reasons, whole.is_offered and len(open_reasons) == 1)

    def _learn_from(self, legal: Iterable[Sequence[str]]) -> None:
        """No rule forbids a legal move. So if all but one part of an `and` holds, that part does not."""
        choices = {choice.variable for choice in self._action.choices}
        for words in islice(legal, _LEGAL_MOVES_COMPARED):
            draft = self.read(words)
            if (draft.words, len(draft.values)) == (len(words), len(choices)):
                names = self._names(draft.values)
                for objection in self._action.unless:
                    rest = [part for part in _parts(objection.condition) if not self._truth(part, names)]
                    if len(rest) == 1 and choices.isdisjoint(rest[0].reads):
                        self._known_false.add(rest[0])

    def _drafts(self, draft: Draft, words: Sequence[str]) -> Iterator[Draft]:
        yield draft
        if len(draft.values) == len(self._action.choices):
            return
        choice, names = self._action.choices[len(draft.values)], self._names(draft.values)
        applies = self._truth(choice.when, names) if choice.when else True
        items, sizes = self._items(choice, names), self._sizes(choice, names)
        is_offered = draft.is_offered and None not in (applies, items, sizes) and not choice.groups
        if not applies:
            yield from self._drafts(Draft((*draft.values, ()), draft.words, is_offered), words)
        if applies is False:
            return
        rest, taken = words[draft.words :], list[int]()
        items = self._conceivable(choice, rest) if items is None else items
        spellings = [self._spelling(choice, names, item) for item in items]
        for word in [*rest, None]:
            if sizes is None or len(taken) in sizes:
                picks = tuple(list(items)[at] for at in sorted(taken))
                values = (*draft.values, picks[0] if choice.is_plain else picks)
                yield from self._drafts(Draft(values, draft.words + len(taken), is_offered), words)
            if word is None or (sizes is not None and len(taken) + 1 >= sizes.stop):
                return
            free = ((at, each) for at, each in enumerate(spellings) if each is not None and at not in taken)
            if (found := next((at for at, each in free if self._means(choice, each, word)), None)) is None:
                return
            taken.append(found)

    def _completions(self, draft: Draft) -> Iterator[Draft]:
        """Each stops short where it is unknown what there is to choose."""
        if len(draft.values) == len(self._action.choices):
            yield draft
            return
        choice, names = self._action.choices[len(draft.values)], self._names(draft.values)
        applies = self._truth(choice.when, names) if choice.when else True
        items, sizes = self._items(choice, names), self._sizes(choice, names)
        values: list[Any] = [()]
        if applies is None or (applies and (items is None or sizes is None)):
            yield draft._replace(is_offered=False)
            return
        if applies and items is not None and sizes is not None:
            if not sizes or len(items) < max(sizes.start, bool(choice.groups)):
                # Only one way to pick several is tried, and another may leave something to choose here.
                if not any(earlier.count for earlier in self._action.choices[: len(draft.values)]):
                    self.empty_choice = self.empty_choice or choice
                return
            values = [tuple(items[: sizes.start])]
            if choice.groups:
                values = list(self._value(choice.groups, names) or ())
            elif not choice.count:
                values = items if choice.is_plain else [(item,) for item in items]
        for value in values:
            yield from self._completions(draft._replace(values=(*draft.values, value)))

    def _items(self, choice: Choice, names: Locals) -> list[Any] | None:
        items = self._value(self._phrasebook.spelt(self._action, choice).source, names)
        items = self._value(choice.source, names) if items is None else items
        return None if items is None else list(items)

    def _conceivable(self, choice: Choice, words: Sequence[str]) -> list[Any]:
        if choice.item_type == NUMBER:
            return [int(word) for word in words if word.removeprefix("-").isdecimal() and len(word) < 19]
        return (
            [] if choice.item_type == CARD else [*range(self._position.layout.count(choice.item_type) or 2)]
        )

    def _sizes(self, choice: Choice, names: Locals) -> range | None:
        least, most = (self._value(bound, names) for bound in choice.count) if choice.count else (1, 1)
        return None if least is None or most is None else range(max(least, 0), most + 1)

    def _spelling(self, choice: Choice, names: Locals, item: Any) -> int | None:
        _, variable, spelling = self._phrasebook.spelt(self._action, choice)
        if spelling and self._position.layout.counters:
            return cast(int | None, self._value(spelling, names | {variable: item}))
        try:
            return self._position.layout.namesakes[self._position.faces[item]] if spelling else int(item)
        except _UNKNOWN:
            return None

    def _names(self, values: tuple[Any, ...]) -> Locals:
        pairs = zip(self._action.choices, values, strict=False)
        return self._given | {choice.variable: chosen(choice, value) for choice, value in pairs}

    def _value(self, expr: Expr, names: Locals) -> Any:
        self._evaluations += 1
        try:
            return self._position.evaluate(expr, names) if self._evaluations <= _MOST_EVALUATIONS else None
        except _UNKNOWN:
            return None

    def _truth(self, condition: Expr, names: Locals) -> bool | None:
        """One part may settle a condition though another is unknown."""
        if (value := self._value(condition, names)) is not None:
            return bool(value)
        if condition in self._known_false:
            return False
        if isinstance(condition, Logic):
            parts = {self._truth(part, names) for part in condition.args}
            return (
                condition.is_or
                if condition.is_or in parts
                else None
                if None in parts
                else not condition.is_or
            )
        if is_apply(condition, builtins.NOT):
            return None if (truth := self._truth(condition.args[0], names)) is None else not truth
        if isinstance(condition, Call) and self._evaluations <= _MOST_EVALUATIONS:
            function = condition.function
            given = zip(
                function.parameters, [self._value(each, names) for each in condition.args], strict=True
            )
            known = {name: value for name, value in given if value is not None}
            return None if function.is_recursive else self._truth(function.body, known)
        return None

    def _words(self, template: Template, names: Locals) -> str:
        sentence: list[str | Value] = []
        for piece in template:
            try:
                sentence += fill(cast(ObservedPosition, self._position), (piece,), names)
            except _UNKNOWN:
                assert not isinstance(piece, str)
                sentence.append({CARD: "a card", NUMBER: "?"}.get(piece.type, "something"))
        player = names[self._action.me]
        reason = plain_text(self._phrasebook.line(sentence, player, Own(player)))
        return reason if reason.endswith((".", "!", "?")) else f"{reason}."


def _parts(condition: Expr) -> list[Expr]:
    if isinstance(condition, Logic) and not condition.is_or:
        return [part for each in condition.args for part in _parts(each)]
    return [condition]
