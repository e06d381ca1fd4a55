"""A built-in with a part missing, or one that the random rules never use, fails here."""

import re
from typing import get_args

import pytest

from interpreter.backends.native.forms import FORMS
from interpreter.backends.reference.position import ReferencePosition
from interpreter.ir.printer import show
from interpreter.lowering.pipeline import Pipeline
from rulesdsl import builtins
from rulesdsl.builtins import BUILTINS, Reads, Written
from rulesdsl.model.expressions import LoopKind
from rulesdsl.model.steps import Command, Step
from rulesdsl.model.types import NONE
from tests.support.random_boards import BoardAuthor
from tests.support.random_cards import CardAuthor
from tests.support.random_rules import Author
from tests.support.random_teams import TeamAuthor
from tests.support.tiny import tiny


def test_every_built_in_that_runs_in_play_has_a_native_form():
    assert {each.name for each in FORMS} == {
        name for name, each in BUILTINS.items() if each.reads is not Reads.LAYOUT
    }


@pytest.mark.parametrize("name", [name for name, each in BUILTINS.items() if each.result is NONE])
def test_every_command_has_a_meaning(name):
    assert name in vars(ReferencePosition)


@pytest.mark.slow
def test_the_random_rules_use_the_whole_language():
    texts = [Author(seed).game() for seed in range(40)]
    texts[5:5] = [BoardAuthor(seed).game() for seed in range(10)]
    texts.append(CardAuthor(0).game())
    texts.append(TeamAuthor(0).game())
    games = [tiny(text, head="") for text in texts]
    programs = [game.program for game in games]
    # The optimiser makes some operations, and works out others before play.
    programs += [Pipeline(game.rules, game.players, optimise=False).program for game in games[:10]]
    words = set(re.findall(r"(?:\(|\n +(?:command )?)([a-z_]+)", "\n".join(map(show, programs))))
    written = set(re.findall(r"[a-z_]+", "".join(texts)))
    # Only the native back end writes these two, and the flow is cut at each `ask`.
    unlowered = {builtins.BITS.name, builtins.HAS_BIT.name, "ask"}
    in_tables = {name for name, each in BUILTINS.items() if each.reads is Reads.LAYOUT}
    steps = {each.__name__.lower() for each in get_args(Step) if each is not Command}
    assert {*BUILTINS, *get_args(LoopKind), *steps} - unlowered - in_tables - words == set()
    assert {
        name for name, each in BUILTINS.items() if each.written is not Written.OTHERWISE
    } - written == set()
