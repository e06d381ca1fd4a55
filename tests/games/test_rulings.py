"""The manual gives a house rule for each ruling. Each must load, overturn that ruling's example, and play."""

import re

import pytest

from interpreter import Game
from interpreter.examples import example_settings
from tests.games.support import PAGES, failing_examples, random_games, with_house_rule

RULING = re.compile(r"^\*\*([^*]+)\.\*\*(?:.+\n|\n(?=```))+?```yaml\n((?:.+\n)+?)```", re.MULTILINE)


def rulings(game):
    page = (PAGES / f"{game}.md").read_text(encoding="utf-8")
    section = page.partition("## Our rulings")[2]
    for found in RULING.finditer(section):
        extends = "jester" if "### The Jester" in section[: found.start()] else game
        yield pytest.param(extends, found[1], found[2], id=found[1])


RULINGS = [*rulings("throne-room"), *rulings("four-kingdoms")]


def test_the_rulings_are_found():
    assert len(RULINGS) >= 40


@pytest.mark.slow
@pytest.mark.parametrize(("extends", "title", "text"), RULINGS)
def test_a_ruling_changes_in_a_few_lines(tmp_path, extends, title, text):
    assert len(text.splitlines()) <= 7
    rules = with_house_rule(tmp_path, extends, text)
    assert failing_examples(rules, [title]) == [title]
    short = {"palace_cards": 1} if extends == "throne-room" else {}
    game = Game(rules.with_options(short), example_settings(rules, title).players)
    assert len({moves for _, moves in random_games(game, 5)}) > 1
