"""Types for `strategies`. Each is checked apart from the game, so that it can change nothing in it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rulesdsl import limits
from rulesdsl.checking.context import Context, Scope
from rulesdsl.checking.expressions import check_optional
from rulesdsl.diagnostics import Report, Source, Span, suggest
from rulesdsl.model.declarations import Preference, Strategy
from rulesdsl.model.questions import Candidate
from rulesdsl.model.types import FLAG, NUMBER
from rulesdsl.reading.nodes import Entry, Map, Node, Scalar

# The bots that a strategy can fall back on.
LEVELS = ("random", "easy", "normal", "hard", "trained")
_TAKEN = (*LEVELS, "mcts", "you", "guest", "base")
# A preference, or the name of a strategy whose preferences go there.
Line = Preference | Scalar


def check(context: Context, own: set[Source], report: Report) -> dict[str, Strategy]:
    """One that a house rule has outdated is left out. It is an error only in the files that are `own`."""
    section, lines = context.section("strategies"), dict[str, list[Line]]()
    for number, (name, entry) in enumerate(section):
        if number >= limits.STRATEGIES:
            report.error(entry.key.span, "limit", f"this is past the limit of {limits.STRATEGIES} strategies")
            break
        checked, problems = context.check_apart(partial(_lines_of, entry=entry))
        written = {each.key.span.source for _, each in entry.map} | {entry.key.span.source}
        for found in problems.diagnostics if written & own else ():
            report.add(found)
        if not problems.failed:
            lines[name] = checked
    strategies, flat = dict[str, Strategy](), dict[str, tuple[Preference, ...] | None]()
    for name in lines:
        if (preferences := _flattened(name, lines, flat, (), report)) is not None:
            rules, words = section[name].map, name.replace("_", " ")
            title, otherwise = rules.text("title", words.capitalize()), rules.text("otherwise", "random")
            strategies[name] = Strategy(name, title, rules.text("about"), preferences, otherwise)
    return strategies


def mentioned(context: Context) -> set[tuple[str, str]]:
    """The definitions and options that strategies may use."""
    defined, found = context.section("define"), set[str]()
    pending: list[Node] = [context.section("strategies")]
    for node in pending:
        if isinstance(node, Scalar):
            fresh = set(re.findall(r"\w+", node.text)) - found
            found |= fresh
            pending += [defined[name].value for name in fresh if name in defined]
        else:
            pending += [entry.value for _, entry in node] if isinstance(node, Map) else node.items
    return {(section, name) for section in ("define", "options") for name in found}


def _flattened(
    name: str,
    lines: dict[str, list[Line]],
    flat: dict[str, tuple[Preference, ...] | None],
    within: tuple[str, ...],
    report: Report,
) -> tuple[Preference, ...] | None:
    """None if it names one that was left out."""
    if name in flat or name not in lines:
        return flat.get(name)
    found, within, flat[name] = list[Preference](), (*within, name), None
    for line in lines[name]:
        if isinstance(line, Preference):
            found.append(line)
        elif line.text in within:
            message = f"`{line.text}` leads back to itself here"
            report.error(line.span, "circular", message, "take this line away")
            return None
        elif (inner := _flattened(line.text, lines, flat, within, report)) is None:
            return None
        else:
            found += inner
    flat[name] = tuple(dict.fromkeys(found))
    return flat[name]


def _lines_of(context: Context, entry: Entry) -> list[Line]:
    name, span, rules = entry.key.text, entry.key.span, entry.map
    if name.lower() in _TAKEN:
        advice = f"write `my_{name.lower()}`"
        context.error(span, "bad-name", f"`{name}` already means something else to a seat", advice)
    elif name != name.lower():
        context.error(span, "bad-name", "a strategy's name has no capitals", f"write `{name.lower()}`")
    if (otherwise := rules.text("otherwise", "random")) not in LEVELS:
        is_strategy = otherwise in context.section("strategies")
        advice = "name a strategy as the last line of `prefer`" if is_strategy else suggest(otherwise, LEVELS)
        span = rules["otherwise"].value.span
        context.error(span, "bad-value", f"`otherwise` takes a bot's level, not `{otherwise}`", advice)
    if "prefer" not in rules:
        advice = "add `prefer:`, and under it a list of moves, best first"
        context.error(entry.key.span, "missing-key", f"the strategy `{name}` has no `prefer`", advice)
        return []
    items = list(_items(rules["prefer"]))
    if len(items) > limits.PREFERENCES:
        message = f"this is past the limit of {limits.PREFERENCES} preferences"
        context.error(items[limits.PREFERENCES].span, "limit", message, "rank moves with `by` instead")
        return []
    return [line for item in items if (line := _line(context, item))]


def _items(prefer: Entry) -> Iterator[Map]:
    """`base` stands for the list that this one replaced."""
    replaced = prefer.replaced
    for item in prefer.items:
        if isinstance(item, Map) and replaced and item.text("move") == "base" and len(item.entries) == 1:
            yield from _items(replaced)
            replaced = None
        elif isinstance(item, Map):
            yield item


def _line(context: Context, rules: Map) -> Line | None:
    move = rules["move"].scalar if "move" in rules else Scalar("", rules.span)
    words = [(word[0], move.span_of(*word.span())) for word in re.finditer(r"\S+", move.text)]
    if not words:
        advice = "add `move:` with an action's name, and any of its choices"
        context.error(rules.span, "missing-key", "this preference has no `move`", advice)
        return None
    (name, span), *given = words
    if not (action := context.actions.get(name)):
        return _other_strategy(context, rules, name, span, is_alone=len(rules.entries) == len(words) == 1)
    if len(given) > len(action.choices) and not any(choice.count for choice in action.choices):
        names = " and ".join(f"`{choice.variable.name}`" for choice in action.choices)
        message = f"`{name}` chooses {f'only {names}' if names else 'nothing'}, so this word is one too many"
        advice = "a condition goes beside the move, as in `{move: MOVE, when: CONDITION}`"
        context.error(given[len(action.choices)][1], "wrong-arguments", message, advice)
    scope = replace(Scope().bind(*action.variables), move=Candidate(action, action.variables))
    when = check_optional(context, rules.get("when"), scope, FLAG)
    by = check_optional(context, rules.get("by"), scope, NUMBER)
    return Preference(action, move.span, tuple(given), when, by)


def _other_strategy(context: Context, rules: Map, name: str, span: Span, is_alone: bool) -> Scalar | None:
    others = context.section("strategies")
    if name not in others:
        advice = suggest(name, [*context.actions, *others.entries], "choose from")
        if name[0] in "{[":
            advice = "take away these quotes, and put some round the `when` or the `by` alone"
        context.error(span, "unknown-name", f"there is no action or strategy named `{name}`", advice)
    elif not is_alone:
        message = f"`{name}` is a strategy, so it takes no choices, `when` or `by`"
        context.error(rules.span, "wrong-arguments", message, "give it a line of its own, as a name alone")
    return Scalar(name, span) if name in others else None
