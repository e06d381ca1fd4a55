"""The same rules, seed and moves give the same game as they did when released. Never record these again."""

import pytest

from interpreter.records.history import History
from tests.golden.playthrough import FOLDER, game_of, playthrough, saved
from tests.support.bundled import game_names, house_rule_names

PINNED = sorted(path.stem for path in FOLDER.glob("*.txt"))


@pytest.mark.slow
@pytest.mark.parametrize("name", PINNED)
def test_a_released_game_plays_the_same(name):
    record = saved(name)
    text = playthrough(game_of(record), record.seed, [step.move for step in record.steps])
    assert text == (FOLDER / f"{name}.txt").read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.parametrize("name", PINNED)
def test_a_released_save_opens_with_its_chance_and_digests(name):
    record = saved(name)
    assert History.of(record, name).steps == list(record.steps)


def test_every_bundled_game_and_house_rule_is_pinned():
    for game in game_names():
        assert any(name.startswith(f"{game}-for-") for name in PINNED)
        assert {f"{game}-with-{rule}" for rule in house_rule_names(game)} <= set(PINNED)
