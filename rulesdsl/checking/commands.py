"""Types for each command."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from rulesdsl import builtins
from rulesdsl.checking import actions, attributes, effects, operators, steps, winning
from rulesdsl.checking.context import Context, Scope, unknown
from rulesdsl.checking.conversions import as_cards, as_list, convert, one_or_more, quoted, typed
from rulesdsl.checking.expressions import check, check_as
from rulesdsl.diagnostics import closest, suggest
from rulesdsl.model.declarations import Var
from rulesdsl.model.expressions import (
    Call,
    Declared,
    Expr,
    If,
    Local,
    Variable,
    apply,
    const,
    is_apply,
    is_declared,
    is_loop,
)
from rulesdsl.model.steps import Ask, Bind, Command, End, Pick, Step, Stop, Store
from rulesdsl.model.types import CARD, FLAG, NUMBER, PLACE, PLACES, PLAYER, PLAYERS, UNKNOWN, common, list_of
from rulesdsl.reading.commands import COMMAND_FORMS
from rulesdsl.reading.nodes import Scalar
from rulesdsl.syntax.tree import Term

_INTRODUCES_NAME = re.compile(r"\s*(?:let|pick)\s+(\w+)|\s*\w+\s+(\w+)\s*(?:=|from\b)")


def check_command(context: Context, term: Term, scope: Scope) -> Step | None:
    return _COMMANDS[term.form](context, term, scope)


def unreadable(context: Context, scalar: Scalar) -> Step | None:
    """Keeps the name that a broken `let` introduces, so that its uses get no errors of their own."""
    named = _INTRODUCES_NAME.match(scalar.text)
    if not named:
        return None
    return Bind(scalar.span, (unknown(scalar.span),), Variable(named[1] or named[2], UNKNOWN, True))


def _flag(value: bool, term: Term) -> Expr:
    return const(value, FLAG, term.span)


def _is_stack(cards: Expr, depth: int = 0) -> bool:
    """Whether the way that the cards are written shows that they lie together, in this order."""
    if is_apply(cards, builtins.SLICE, builtins.REVERSED) or is_loop(cards, "filter"):
        return _is_stack(cards.args[0], depth)
    if is_apply(cards, builtins.JOIN):
        return all(_is_stack(each, depth) for each in cards.args)
    if is_loop(cards, "flat_map") or isinstance(cards, If):
        return all(_is_stack(each, depth) for each in cards.args[1:])
    if is_apply(cards, builtins.LIST):
        return all(is_apply(card, builtins.TOP) for card in cards.args)
    if isinstance(cards, Call):
        return depth < 3 and _is_stack(cards.function.body, depth + 1)
    return is_apply(cards, builtins.CARDS_IN, builtins.ABOVE)


def _move(context: Context, term: Term, scope: Scope) -> Step:
    cards = as_cards(context, check(context, term.parts[0], scope))
    place = check_as(context, term.parts[1], scope, PLACE)
    flags = (_flag(each, term) for each in (term.has("FACE_UP"), term.has("BOTTOM_OF"), _is_stack(cards)))
    return Command(term.span, (cards, place, *flags), builtins.MOVE)


def _deal(context: Context, term: Term, scope: Scope) -> Step:
    number = check_as(context, term.parts[0], scope, NUMBER)
    source = check_as(context, term.parts[1], scope, PLACE)
    targets = check(context, term.parts[2], scope)
    if targets.type == PLACES and not term.has("EACH_OF"):
        text, whose = typed(targets), "me" if scope.me else "player"
        zone = context.zones[targets.name] if is_declared(targets, "zone") else None
        one = f", as in `{whose}.{text}`" if zone and zone.per.what == "player" else ""
        advice = f"write `each of {text}`, or name one of them{one}"
        context.error(targets.span, "wrong-type", f"{quoted(targets)} is several places", advice)
    targets = one_or_more(context, targets, PLACE)
    return Command(term.span, (number, source, targets, _flag(term.has("FACE_UP"), term)), builtins.DEAL)


def _swap(context: Context, term: Term, scope: Scope) -> Step:
    return Command(
        term.span, tuple(check_as(context, part, scope, CARD) for part in term.parts), builtins.SWAP
    )


def _shuffle(context: Context, term: Term, scope: Scope) -> Step:
    places = one_or_more(context, check(context, term.parts[0], scope), PLACE)
    return Command(term.span, (places,), builtins.SHUFFLE)


def _on_cards(context: Context, term: Term, scope: Scope) -> Step:
    cards = as_cards(context, check(context, term.parts[0], scope))
    if term.form in ("roll", "flip"):
        return Command(term.span, (cards,), builtins.BUILTINS[term.form])
    if len(term.parts) == 1:
        return Command(term.span, (cards, _flag(term.form == "reveal", term)), builtins.TURN)
    players = one_or_more(context, check(context, term.parts[1], scope), PLAYER)
    return Command(term.span, (cards, players), builtins.SHOW)


def _pick(context: Context, term: Term, scope: Scope) -> Step:
    source = as_list(context, check(context, term.parts[0], scope))
    actions.require_choosable(context, source)
    return Pick(term.span, (source,), Variable(term.name.text, source.type.element, changeable=True))


def _let(context: Context, term: Term, scope: Scope) -> Step:
    value = check(context, term.parts[0], scope)
    return Bind(term.span, (value,), Variable(term.name.text, value.type, changeable=True))


def _assign(context: Context, term: Term, scope: Scope) -> Step | None:
    def undeclared(name: str) -> str:
        local = ", or start this step with `let`" * (not term.has("CHANGE"))
        advice = f"declare it under `vars`, as in `{name}: 0`{local}"
        return (scope.missing and scope.missing(name)) or (advice if term.parts[0].form == "name" else "")

    target = check(context, term.parts[0], replace(scope, missing=undeclared))
    if missing := attributes.next_owner(context, target):
        text = typed(target)
        advice = f"say which, as in `{text}[{missing.type.noun.upper()}]`"
        context.error(target.span, "needs-owner", f"there is a `{text}` for each {missing.type.noun}", advice)
        return None
    value = check(context, term.parts[1], scope, target.type)
    if term.has("CHANGE"):
        value = operators.combine(context, term.words[0].text[0], target, value, term.span)
    if is_declared(target, "var"):
        _note_assignment(context, context.vars[target.name], value)
        return Store(term.span, (target, convert(context, value, target.type)))
    if isinstance(target, Local) and target.variable.changeable:
        value = convert(context, value, target.type)
        # A `let` that starts as `none` or `[]` takes its type from the first value that says more.
        target.variable.type = common(target.type, value.type) or target.type
        return Bind(term.span, (value,), target.variable, is_new=False)
    if is_declared(target, "field") and _has_sides(context, target.name):
        sides = Declared(list_of(target.type), target.span, target.args, "sides", target.name)
        side = apply(builtins.INDEX, term.span, sides, convert(context, value, target.type))
        return Command(term.span, (target.args[0], side), builtins.SET_SIDE)
    if target.type != UNKNOWN:
        advice = "only a variable under `vars`, or a name from `let`, can change; cards are moved with `move`"
        if is_apply(target, builtins.FACE_UP):
            advice = "turn a card face up with `reveal CARD`, and face down with `hide CARD`"
        elif is_declared(target, "field"):
            advice = (
                "only a field under `sides` can change; for a counter, use a variable that is `per: card`"
            )
        context.error(target.span, "not-changeable", f"{quoted(target)} cannot be changed", advice)
    return None


def _has_sides(context: Context, field: str) -> bool:
    return any(field in design.sides for group in context.groups.values() for design in group.designs)


def _note_assignment(context: Context, var: Var, value: Expr) -> None:
    declared = context.section("vars").section(var.name)
    is_untyped = "type" not in declared and "start" not in declared
    if is_untyped and value.type.base not in ("number", "unknown", "none"):
        message = f"`{var.name}` is given {value.type} at {value.span}, but without a `type` it is a number"
        context.misdeclare(var.span, "needs-type", message, NAME_A_TYPE)
    is_bounded = is_apply(value, builtins.LIST) and var.longest_set is not None
    var.longest_set = max(var.longest_set or 0, len(value.args)) if is_bounded else None


def _run(context: Context, term: Term, scope: Scope) -> Step | None:
    target = term.parts[0]
    if target.form not in ("name", "call"):
        context.error(
            term.span, "not-a-command", "this is a value, but a step must do something", _WHAT_STEPS_ARE
        )
        return None
    name = target.name.text
    arguments = tuple(check(context, part, scope) for part in target.parts)
    if name in context.section("flow"):
        return steps.run_procedure(context, name, arguments, term.span, scope)
    if name == "base":
        check(
            context, target if target.form == "name" else Term("name", target.span, (), target.words), Scope()
        )
        return None
    advice = suggest(name, context.section("flow").entries, "the procedures are")
    if name in context.section("define"):
        advice = "it is a definition, which gives a value; procedures go under `flow`"
    elif name in context.section("actions"):
        advice = "it is an action, which only a player can choose; to share its steps, put them under `flow`"
    elif name in ("break", "return", "exit"):
        advice = "to leave this procedure or action, write `stop`"
    elif name in ("pass", "skip", "nothing", "continue"):
        advice = "where nothing is to happen, leave the key out or give it `[]`"
    elif near := not closest(name, context.section("flow").entries) and closest(
        name, ["stop", "end", "base"]
    ):
        advice = f"did you mean `{near}`?"
    elif name in COMMAND_FORMS:
        advice = f"it is a command, so write `{COMMAND_FORMS[name]}`"
    context.error(target.name.span, "unknown-name", f"there is no procedure named `{name}`", advice)
    return None


def _ask(context: Context, term: Term, scope: Scope) -> Step | None:
    is_each = term.form == "ask_each"
    who = check(context, term.parts[0], scope)
    if who.type == PLAYERS and not is_each:
        advice = f"to ask them all at once, write `each of {typed(who)}`"
        who = context.error(who.span, "wrong-type", f"{quoted(who)} is several players", advice)
    who = convert(context, who, PLAYERS if is_each else PLAYER)
    arguments = tuple(check(context, part, scope) for part in term.parts[1].parts)
    condition = [check_as(context, part, scope, FLAG) for part in term.parts[2:]]
    if not (prompt := actions.check_prompt(context, term.parts[1].name, arguments, term.parts[1].span)):
        return None
    skips = term.has("UNLESS_FORCED")
    return Ask(term.span, (*condition, who, *arguments), prompt.name, bool(condition), is_each, skips)


def _win(context: Context, term: Term, scope: Scope) -> Step | None:
    who = term.parts[0]
    if who.form == "name" and who.name.text in ("nobody", "none"):
        return winning.win(context, const((), PLAYERS, who.span), term.span)
    return winning.win(context, one_or_more(context, check(context, who, scope), PLAYER), term.span)


def _leave(context: Context, term: Term, scope: Scope) -> Step:
    return Stop(term.span, ()) if term.form == "stop" else End(term.span, ())


NAME_A_TYPE = "add a `type`: `number`, `flag`, `player`, `card`, `zone`, a kind, or `list of` one"
_WHAT_STEPS_ARE = "write a command such as `move`, a change such as `x = 1`, or a procedure's name"
_COMMANDS: dict[str, Callable[[Context, Term, Scope], Step | None]] = {
    "move": _move,
    "deal": _deal,
    "swap": _swap,
    "shuffle": _shuffle,
    **dict.fromkeys(["roll", "flip", "reveal", "hide"], _on_cards),
    "pick": _pick,
    "let": _let,
    "assign": _assign,
    "run": _run,
    "ask": _ask,
    "ask_each": _ask,
    "resolve": lambda *given: effects.check_resolve(*given),
    "win": _win,
    "stop": _leave,
    "end": _leave,
}
