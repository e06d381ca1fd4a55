"""What to say about a name that stands for nothing where it is written."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Iterable, Sequence

from rulesdsl.checking.context import Context, Scope
from rulesdsl.diagnostics import Span, closest, suggest
from rulesdsl.model.declarations import Kind
from rulesdsl.model.expressions import Expr
from rulesdsl.model.types import CARD, PLAYER, member_of
from rulesdsl.reading.nodes import Scalar

_OUT_OF_PLACE = {
    "me": ("nobody is being asked here, so there is no `me`", "`me` is known only inside an action"),
    "it": ("there is no `it` here", "`it` is each item in turn, after a `where` or a `by`"),
    "base": (
        "there is no `base` here, because nothing is being replaced",
        "check the spelling of this rule's name. If the game has no such rule or key, leave `base` out",
    ),
    "options": ("`options` needs an option's name", "write `options.NAME`"),
}
_THE_ONE_ASKED = ("player", "you", "I", "my", "self", "current_player", "owner")
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_OTHER_WORDS = {word: str(number) for number, word in enumerate(_NUMBERS)}
_OTHER_WORDS |= dict.fromkeys(["null", "nil", "nothing"], "none")
_OTHER_WORDS |= dict.fromkeys(["everyone", "everybody", "all"], "players")
CHANCE_IS_A_STEP = "chance is a step of its own, such as `pick NAME from LIST`, `shuffle` or `roll`"
EMPTY_IS_FALSE = "an empty place counts as false, so write `PLACE` for one with cards, or `not PLACE`"


def report(
    context: Context, name: str, span: Span, scope: Scope, expected: Kind | None, built_in: Iterable[str]
) -> Expr:
    if name in _OUT_OF_PLACE:
        message, advice = _OUT_OF_PLACE[name]
        players = [each for each, variable in scope.names.items() if variable.type == PLAYER]
        here = f". Here, write `{players[0]}`" if name == "me" and players else ""
        return context.error(span, "unknown-name", message, advice + here)
    if var := context.vars.get(name):
        message = f"each {var.per[0].type.noun} has its own `{name}`"
        owner = scope.a_name_for(var.per[0].type)
        return context.error(span, "needs-owner", message, f"say whose: write `{owner}.{name}`")
    what = member_of(expected.name).noun if expected else "name"
    message = f"there is no {what} `{name}`" if expected else f"nothing is named `{name}`"
    return context.error(
        span, "unknown-name", message, _advice(context, name, span, scope, expected, built_in)
    )


def _advice(
    context: Context, name: str, span: Span, scope: Scope, expected: Kind | None, built_in: Iterable[str]
) -> str:
    own = [*scope.names, *context.section("define").entries, *context.zones, *context.section("vars").entries]
    if name in context.options:
        return f"it is an option, so write `options.{name}`"
    if name in context.fields:
        return f"it is a card's field, so write `{scope.a_name_for(CARD)}.{name}`"
    if name in context.section("flow"):
        return "it is a procedure, which can only be a step of its own"
    if name in _OTHER_WORDS and not (expected and name in _NUMBERS):
        return f"write `{_OTHER_WORDS[name]}`"
    if name in ("next", "previous"):
        return f"say whose: write `{scope.a_name_for(PLAYER)}.{name}`"
    if name == "empty":
        return EMPTY_IS_FALSE
    if name == "random":
        return CHANCE_IS_A_STEP
    if expected:
        typed = [each.name for each in expected.members if name in (each.letter, each.symbol, each.title)]
        members = [each.name for each in expected.members]
        if typed or closest(name, members) or not (scope.missing and scope.missing(name)):
            return (
                f"rules call it by its name, so write `{typed[0]}`"
                if typed
                else suggest(name, members, "the choices are")
            )
    every = [*own, *context.kinds, *context.kinds_with_member, *context.groups, *built_in]
    every += context.card_rules.names
    if name in _local_names(span.source.text):
        return (scope.missing and scope.missing(name)) or (
            "a name from `let` or `pick` lasts only to the end of the steps that it is among, "
            "and `label` and `log` come before those. To keep a value for longer, declare it under `vars`"
        )
    is_slip = closest(name, every) not in (None, f"{name}s")
    if scope.missing and not is_slip and name not in _THE_ONE_ASKED[1:] and (advice := scope.missing(name)):
        return advice
    if name in ("self", "card") and "this" in scope.names:
        return "for the card itself, write `this`"
    if name in _THE_ONE_ASKED and scope.me:
        return "for the player who is being asked, write `me`"
    if "it" in scope.names and (len(name) == 1 or name in (scope.names["it"].type.noun, "item", "each")):
        return "after `where` or `by`, each item has one name: write `it`"
    if scope.me and any(name in action.map.section("choose") for _, action in context.section("actions")):
        return "a choice is known only to later choices, `unless`, `do` and the texts of its own action"
    return suggest(name, every if closest(name, every) else own, "the names here include")


@functools.lru_cache(maxsize=1)
def _local_names(text: str) -> set[str]:
    return set(re.findall(r"\b(?:let|pick) (\w+)(?: *=| from )", text))


def unnamed_argument(heading: Scalar, asked_with: Sequence[Expr]) -> Callable[[str], str] | None:
    """Advice for a prompt's text or an action, if its `heading` does not name what `ask` passes."""
    if "(" in heading.text or not asked_with:
        return None

    typed = [each.span.text for each in asked_with]
    names = [
        each if each.isidentifier() and each != "me" else f"argument{at}" for at, each in enumerate(typed, 1)
    ]
    # The places that an unknown name may be meant for, the likeliest first.
    free = sorted(range(len(names)), key=lambda at: names[at] == typed[at])

    def advice(name: str) -> str:
        if name not in names and not free:
            return ""
        if name not in names:
            names[free.pop(0)] = name
        colon = ":" * heading.span.source.text.startswith(":", heading.span.end)
        old, new = f"{heading.text}{colon}", f"{heading.text}({', '.join(names)}){colon}"
        passed = f"what the `ask` at {asked_with[0].span} passes"
        return f"to name {passed}, write `{new}` in place of `{old}` at {heading.span}"

    return advice


def not_passed(heading: Scalar, use: Span, caller: Scope) -> Callable[[str], str]:
    """Advice for a definition or a procedure that reads one of the names of the rule that uses it."""

    def advice(name: str) -> str:
        if name not in caller.names:
            return ""
        old = [(heading.text, heading.span), (use.text, use)]
        edits = [f"`{_with_argument(text, name)}` in place of `{text}` at {span}" for text, span in old]
        return f"a rule knows only what it is given, so write {', and '.join(edits)}"

    return advice


def _with_argument(call: str, name: str) -> str:
    head = call.removesuffix(")") if "(" in call else f"{call}("
    return f"{head}{'' if head.endswith('(') else ', '}{name})"
