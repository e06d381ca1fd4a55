import logging

import lark
import pytest

from interpreter import Game
from rulesdsl.syntax import parser
from tests.rulesdsl.reading.samples import rules_with


def conflicts(grammar, caplog):
    """lark settles a conflict without a word, unless it is debugging."""
    caplog.clear()
    with caplog.at_level(logging.WARNING, logger=lark.logger.name):
        lark.Lark(grammar, parser="lalr", start=parser.STARTS, debug=True)
    return [message for message in caplog.messages if "conflict" in message]


def test_the_grammar_has_no_conflicts(caplog):
    assert not conflicts(parser.grammar(), caplog)
    assert conflicts(parser.grammar().replace("FOR NAME IN filtered", "FOR NAME IN choice"), caplog)


@pytest.mark.parametrize(
    ("written", "total"),
    [
        ("1..4", 10),
        ("3..2", 0),
        ("-1..count(players) + 1", 9),
        ("1..4 where it in 2..3", 5),
        ("p2.seat..3", 5),
    ],
)
def test_two_dots_give_the_numbers_from_one_to_another(written, total):
    rules = rules_with(f"flow: {{main: end}}\nresult:\n  score: sum({written})")
    assert Game(rules).start(seed=1).result.scores[0] == total


@pytest.mark.parametrize(
    ("written", "score"),
    [
        ("1 if deck where it.rank == high else 2", 1),
        ("1 if deck where it.rank.worth > 2 else 2", 2),
        ("1 if deck where it.rank == low or false where it.rank == high else 2", 2),
        ("sum(n for n in 1..3 if deck where it.rank.worth == n)", 3),
    ],
)
def test_where_binds_tighter_than_if(written, score):
    rules = rules_with(f"flow: {{main: end}}\nresult:\n  score: {written}")
    assert Game(rules).start(seed=1).result.scores[0] == score


def test_a_kind_can_be_a_plain_list():
    rules = rules_with(
        "kinds:\n  tint: [red, no, on]\n  rank: [top]\n  shape:\n    - round\n    - flat",
        "kinds: {rank: {top: {worth: 3}}}",
    )
    members = {name: [each.name for each in kind.members] for name, kind in rules.model.kinds.items()}
    assert members.pop("card name") == []
    assert members == {
        "rank": ["low", "high", "top"],
        "tint": ["red", "no", "on"],
        "shape": ["round", "flat"],
    }
