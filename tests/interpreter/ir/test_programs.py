"""The printer, and the verifier on programs that have been spoilt."""

import re
from dataclasses import replace

import pytest

from interpreter.ir.printer import show
from interpreter.ir.verifier import MalformedProgram, verify
from interpreter.lowering.pipeline import Pipeline
from rulesdsl import builtins
from rulesdsl.model.expressions import Declared, Variable, apply, const, local
from rulesdsl.model.steps import Jump, Stop, Store
from rulesdsl.model.types import NUMBER
from tests.support.tiny import tiny

GAME = """
players: 1
zones: {deck: {}}
vars: {total: 0}
actions:
  add:
    offered: turn
    choose: {amount: 1..2}
    unless: {Too much: total + amount > 2 * 2}
    do: total += amount
flow: {main: [ask p1 for turn]}
"""


def program():
    return Pipeline(tiny(GAME).rules, 1).program


def test_a_program_is_printed_with_its_names_resolved_and_its_constants_folded():
    text = re.sub(r"%\d+", "", show(program()))
    assert "\n  store (slot 2) (checked (add (slot 2) amount))\n" in text
    assert re.search(r"choose amount from .*\(1, 2\).* allowed \(le \(add \(slot 2\) amount\) 4\)", text)


def _stores(target=None, value=None):
    def step(span):
        slot = apply(builtins.SLOT, span, const(2, NUMBER, span), type=NUMBER)
        return Store(span, (target(span) if target else slot, value(span) if value else slot))

    return lambda block, span: (step(span), *block)


def _one(span):
    return const(1, NUMBER, span)


@pytest.mark.parametrize(
    ("spoil", "problem"),
    [
        (lambda block, span: block[:-1], "runs off its end"),
        (lambda block, span: (Stop(span, ()), *block), "cannot stand here"),
        (lambda block, span: (Jump(span, (const(99, NUMBER, span),)),), "has no such block"),
        (_stores(target=_one), "needs a slot"),
        (_stores(value=lambda span: local(Variable("stray", NUMBER), span)), "is out of scope"),
        (_stores(value=lambda span: Declared(NUMBER, span, (), "var", "total")), "has not been lowered"),
        (_stores(value=lambda span: apply(builtins.SEAT, span, _one(span))), "should have become a table"),
        (_stores(value=lambda span: apply(builtins.ADD, span, _one(span))), "wrong number of arguments"),
        (_stores(value=lambda span: apply(builtins.COUNT, span, _one(span))), "`count` is given"),
    ],
)
def test_the_verifier_finds_a_planted_fault(spoil, problem):
    sound = program()
    verify(sound)
    first, *others = sound.blocks
    with pytest.raises(MalformedProgram, match=problem):
        verify(replace(sound, blocks=[spoil(first, first[0].span), *others]))
