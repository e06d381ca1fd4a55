"""Checks examples' words and expressions, which needs no game to be set up."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rulesdsl import Diagnostic, Rules, RulesError
from rulesdsl.checking import attributes, expressions, steps
from rulesdsl.checking.context import Context, Scope
from rulesdsl.diagnostics import Span, printable, suggest
from rulesdsl.model.expressions import Expr, const, is_declared
from rulesdsl.model.steps import Ask, reached
from rulesdsl.model.types import CARD, CARDS, FLAG, PLACE, PLACES, UNKNOWN
from rulesdsl.reading.nodes import Entry, Map, Scalar

_PLAYER = r"p([1-9][0-9]{0,2})"
_OUTCOME = re.compile(r"(shuffle \S+|roll|pick|draw) gives (.+)")


@dataclass(frozen=True)
class Settings:
    players: int | None
    options: dict[str, str]
    seed: int | None


@dataclass(frozen=True)
class Pair:
    """One entry of a `set`, an `expect` or a `sees`. With no `value`, `written` is cards or a picture."""

    subject: Expr
    written: Scalar
    value: Expr | None


@dataclass(frozen=True)
class Instruction:
    verb: str
    span: Span
    arguments: tuple[Any, ...]
    written_in: Map


@dataclass(frozen=True)
class Example:
    name: str
    entry: Entry
    settings: Settings
    instructions: list[Instruction]
    mistakes: list[Diagnostic]


def example_named(rules: Rules, name: str) -> str:
    """The title meant, given in any capitals, or as a part that no other has. Raises `LookupError`."""
    titles = list(rules.document.root.section("examples").entries)
    typed = " ".join(name.casefold().split())
    found = [title for title in titles if title == name] or [t for t in titles if t.casefold() == typed]
    found = found or [title for title in titles if typed and typed in title.casefold()]
    if len(found) == 1:
        return found[0]
    advice = suggest(name, found or titles, "it could be" if found else "the examples are")
    raise LookupError(printable(f"There is no example called `{name}`: {advice or 'these rules have none'}"))


def example_settings(rules: Rules, name: str) -> Settings:
    return _settings(rules.document.root.section("examples")[example_named(rules, name)].map)


def _settings(example: Map) -> Settings:
    players, seed = (int(example.text(key)) if key in example else None for key in ("players", "seed"))
    return Settings(players, {name: each.scalar.text for name, each in example.section("options")}, seed)


def read_examples(rules: Rules) -> list[Example]:
    return [read_example(rules, name) for name in rules.document.root.section("examples").entries]


def read_example(rules: Rules, name: str) -> Example:
    entry = rules.document.root.section("examples")[name]
    instructions, report = rules.context.check_apart(lambda context: _Reader(rules, context).read(entry.map))
    mistakes = [each for each in report.diagnostics if each.severity == "error"]
    return Example(name, entry, _settings(entry.map), instructions, mistakes)


class _Reader:
    def __init__(self, rules: Rules, context: Context) -> None:
        self.rules, self.context = rules, context

    def read(self, example: Map) -> list[Instruction]:
        self._check_settings(example)
        steps = example["steps"].items if "steps" in example else []
        return [each for step in steps if isinstance(step, Map) for each in self._instructions(step)]

    def _check_settings(self, example: Map) -> None:
        for name, entry in example.section("options"):
            try:
                self.rules.setting(name)
            except RulesError as error:
                self._error(entry.key.span, error.diagnostics[0].message, error.diagnostics[0].help)

    def _instructions(self, step: Map) -> Iterator[Instruction]:
        for key, entry in step:
            if key == "because":
                continue
            arguments: tuple[Any, ...]
            if re.fullmatch(r"p\d+", key):
                verb, arguments = "move", (self._seat(entry.key), entry.scalar.text)
            else:
                verb, arguments = key, getattr(self, f"_{key}")(entry)
            if key == "refused":
                arguments = (*arguments, step.text("because"))
            span = entry.value.span if isinstance(entry.value, Scalar) else entry.key.span
            is_map = key == "expect" and isinstance(entry.value, Map)
            yield Instruction("expect_each" if is_map else verb, span, arguments, step)

    def _error(self, span: Span, message: str, help: str = "") -> None:
        self.context.error(span, "bad-example", message, help)

    def _match(self, scalar: Scalar, pattern: str | re.Pattern[str], form: str) -> re.Match[str] | None:
        found = re.fullmatch(pattern, " ".join(scalar.text.split()))
        if not found:
            self._error(scalar.span, f"`{scalar.text[:60]}` cannot be read here", f"write {form}")
        return found

    def _seat(self, scalar: Scalar) -> int:
        found = self._match(scalar, _PLAYER, "a player, such as `p1`")
        return int(found[1]) - 1 if found else 0

    def _question(self, scalar: Scalar, form: str) -> tuple[Any, ...]:
        found = self._match(scalar, rf"(?:ask )?{_PLAYER}(?: for (\w+))?", form)
        prompts = self.rules.model.prompts
        if found and found[2] and found[2] not in prompts:
            advice = suggest(found[2], prompts, "the prompts are")
            self._error(scalar.span, f"nothing asks for `{found[2]}`", advice)
        return (int(found[1]) - 1, found[2]) if found else (0, None)

    def _chance(self, entry: Entry) -> tuple[Any, ...]:
        form = "`shuffle PLACE gives CARDS`, `roll gives SIDES`, `pick gives VALUE` or `draw gives CARD`"
        found = self._match(entry.scalar, _OUTCOME, form)
        return (found[1], found[2].replace(",", " ").split()) if found else ()

    def _until(self, entry: Entry) -> tuple[Any, ...]:
        if entry.scalar.text == "end":
            return None, None
        return self._question(entry.scalar, "`ask PLAYER for PROMPT`, as in `ask p1 for turn`, or `end`")

    def _asked(self, entry: Entry) -> tuple[Any, ...]:
        return self._question(entry.scalar, "`PLAYER for PROMPT`, as in `p1 for turn`")

    def _refused(self, entry: Entry) -> tuple[Any, ...]:
        found = self._match(entry.scalar, rf"{_PLAYER}:? (.+)", "the player and then the move: `p1 MOVE`")
        return (int(found[1]) - 1, found[2]) if found else ()

    def _moves(self, entry: Entry) -> tuple[Any, ...]:
        return ([item.text for item in entry.items if isinstance(item, Scalar)],)

    def _winners(self, entry: Entry) -> tuple[Any, ...]:
        named = [item for item in entry.items if isinstance(item, Scalar)]
        return (sorted(self._seat(item) for item in named if item.text not in ("nobody", "none")),)

    def _scores(self, entry: Entry) -> tuple[Any, ...]:
        items = [item for item in entry.items if isinstance(item, Scalar)]
        found = [self._match(item, r"-?[0-9]{1,19}", "a number for each player") for item in items]
        return ([int(each[0]) for each in found if each],)

    def _do(self, entry: Entry) -> tuple[Any, ...]:
        checked = steps.check_steps(self.context, entry.items, Scope())
        for step in checked:
            if any(isinstance(each, Ask) for each in reached((step,))):
                advice = "make moves with steps such as `p1: MOVE`, or go on with `until`"
                self._error(step.span, "an example's `do` cannot ask anyone", advice)
        return (checked,)

    def _set(self, entry: Entry) -> tuple[Any, ...]:
        pairs = self._pairs(entry.map)
        for subject in (pair.subject for pair in pairs):
            is_var = is_declared(subject, "var")
            if attributes.next_owner(self.context, subject) or not (
                is_var or subject.type in (PLACE, PLACES, UNKNOWN)
            ):
                self._error(
                    subject.span, f"`{subject.span.text}` cannot be set", "name a place, a grid or a variable"
                )
        return (pairs,)

    def _expect(self, entry: Entry) -> tuple[Any, ...]:
        if isinstance(entry.value, Map):
            return (self._pairs(entry.map),)
        return (expressions.check_entry(self.context, entry, Scope(), FLAG),)

    def _sees(self, entry: Entry) -> tuple[Any, ...]:
        views = [(self._seat(each.key), self._pairs(each.map)) for _, each in entry.map]
        for subject in (pair.subject for _, pairs in views for pair in pairs):
            if subject.type not in (PLACE, UNKNOWN):
                self._error(subject.span, f"`{subject.span.text}` is not one place", "name a place")
        return (views,)

    def _pairs(self, entries: Map) -> list[Pair]:
        pairs = []
        for name, entry in entries:
            subject = expressions.check_scalar(self.context, entry.key, Scope())
            written = entry.scalar
            value: Expr | None = None
            is_place = subject.type == PLACE and not is_declared(subject, "var")
            is_grid = subject.type == PLACES and name.rpartition(".")[2] in self.rules.model.zones
            if not (is_place or is_grid or subject.type in (CARD, CARDS, UNKNOWN)):
                if written.text == "empty" and subject.type.is_list:
                    value = const((), subject.type, written.span)
                else:
                    value = expressions.check_entry(self.context, entry, Scope(), subject.type)
            pairs.append(Pair(subject, written, value))
        return pairs
