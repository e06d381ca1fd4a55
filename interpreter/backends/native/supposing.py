"""Code for steps that are only supposed. Each notes on a trail what it changes, which is then put back."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from interpreter.backends.native.abi import ABI
from interpreter.backends.native.emitter import Emitter
from interpreter.backends.native.forms import move_on_top, only_item
from interpreter.backends.native.wat import ADDRESS, DECLINE_IF, load, pay, store
from rulesdsl import builtins
from rulesdsl.model.expressions import Const, Expr, Variable, apply, local
from rulesdsl.model.steps import Command
from rulesdsl.model.types import CARD, PLACE

_NOTERS = {CARD: "note_card", PLACE: "note_place"}
_PRICE_OF_A_NOTE = 4


def undone(out: Emitter, write: Callable[[], str]) -> str:
    """The code's value, with the position as it was before."""
    keep, mark = out.kept(load(ABI.TRAIL_TOP))
    return f"{keep} {write()} {out.runtime('undo', mark, has_result=False, allocates=False)}"


def note_word(out: Emitter, address: str) -> str:
    """Writes a `struct Note` for the word at that `i32`."""
    top, at = out.fresh("i32"), out.fresh("i32")
    return (
        f"{load(ABI.TRAIL_TOP)} {ADDRESS} local.tee {top} i32.const {ABI.MOVES} i32.ge_u {DECLINE_IF} "
        f"local.get {top} {address} local.tee {at} i32.store "
        f"local.get {top} local.get {at} i64.load i64.store offset=8 "
        f"{store(ABI.TRAIL_TOP, f'local.get {top} i32.const 16 i32.add i64.extend_i32_u')}"
    )


def supposed_command(out: Emitter, step: Command, args: Sequence[Expr]) -> str:
    """Any command can change only the cards and places that it is given, and what lies next to those."""
    command = apply(step.builtin, step.span, *args)
    if step.builtin is builtins.MOVE and (code := move_on_top(out, command, "suppose_card", "suppose_pile")):
        return code
    deals_one = step.builtin is builtins.DEAL and isinstance(args[0], Const) and args[0].value == 1
    if deals_one and (target := only_item(args[2])):
        top = apply(builtins.TOP, step.span, args[1])
        return _call(out, "suppose_card", *map(out.value, (top, target, args[3])))
    given = [Variable("", each.type) for each in args]
    lines = [out.bind(variable, value) for variable, value in zip(given, args, strict=True)]
    values = [
        each if isinstance(each, Const) else local(name, step.span)
        for name, each in zip(given, args, strict=True)
    ]
    for value, type in zip(values, step.builtin.parameters.values(), strict=True):
        if noter := _NOTERS.get(type.element if type.is_list else type):
            lines.append(_noted(out, noter, value) if type.is_list else _call(out, noter, out.value(value)))
    if step.builtin is builtins.DEAL:
        number, source, targets = values[:3]
        dealt = apply(builtins.MULTIPLY, step.span, number, apply(builtins.COUNT, step.span, targets))
        lines.append(_call(out, "note_top", out.value(source), out.value(dealt)))
    if step.builtin is builtins.SWAP:
        lines += [
            _call(out, "note_place", out.value(apply(builtins.ZONE_OF, step.span, each))) for each in values
        ]
    return " ".join([*lines, out.value(command.with_args(*values))])


def _noted(out: Emitter, noter: str, items: Expr) -> str:
    return out.each(items, lambda item: f"{pay(_PRICE_OF_A_NOTE)} {_call(out, noter, f'local.get {item}')}")


def _call(out: Emitter, name: str, *arguments: str) -> str:
    return out.runtime(name, *arguments, has_result=False, allocates=False)
