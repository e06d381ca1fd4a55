"""Random play and house rules written on the spot, for the tests of every game."""

import random
from pathlib import Path

import rulesdsl
from interpreter.examples import run_examples

PAGES = Path(__file__).parents[2] / "docs" / "games"


def random_games(game, count):
    """Yields each finished state with its number of moves, every move chosen uniformly."""
    rng = random.Random(0)
    for seed in range(count):
        state, moves = game.start(seed), 0
        while state.result is None:
            state.apply(rng.choice(state.legal_moves()))
            moves += 1
        yield state, moves


def with_house_rule(folder, extends, text):
    path = folder / "mine.yaml"
    path.write_text(f"format: 1\nextends: {extends}\n{text}\n", encoding="utf-8")
    return rulesdsl.load(path)


def failing_examples(rules, titles=None):
    """An example that cannot even be read is a mistake in the test, so it is not counted as failing."""
    verdicts = list(run_examples(rules, titles))
    assert verdicts
    assert not [mistake.message for verdict in verdicts for mistake in verdict.example.mistakes]
    return [verdict.example.name for verdict in verdicts if verdict.problems]
