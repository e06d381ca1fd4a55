"""Every example of every bundled game, alone and under each house rule and pair of them."""

from itertools import combinations
from pathlib import Path

import pytest

import rulesdsl
from interpreter.examples import run_examples

GAMES = Path(__file__).parents[3] / "games"


def stacks():
    for game in sorted(path for path in GAMES.glob("*/*.yaml") if path.stem == path.parent.name):
        house_rules = sorted(path for path in game.parent.glob("*.yaml") if path != game)
        for size in range(3):
            for chosen in combinations(house_rules, size):
                yield pytest.param(game, chosen, id="+".join(path.stem for path in (game, *chosen)))


def test_the_games_are_found():
    assert len(list(stacks())) >= 8


@pytest.mark.parametrize(("game", "house_rules"), list(stacks()))
def test_examples_pass(game, house_rules):
    rules = rulesdsl.load(game, house_rules)
    if any(warning.code == "clash" for warning in rules.warnings):
        pytest.skip("these house rules undo each other, and `check` says so")
    verdicts = list(run_examples(rules))
    assert not [str(problem) for verdict in verdicts for problem in verdict.problems]
    sources = {verdict.example.entry.map["steps"].key.span.source for verdict in verdicts}
    assert all(file.source in sources for file in (rules.document.game, *rules.document.house_rules))
