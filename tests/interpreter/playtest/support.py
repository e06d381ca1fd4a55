"""Runs of a tiny game whose options plant what a report should find."""

import time
from functools import cache
from pathlib import Path

import rulesdsl
from interpreter.playtest.batches import Batch, play_batch
from interpreter.playtest.report import report_on
from interpreter.playtest.running import Run
from interpreter.playtest.study import design

RACE = Path(__file__).parent / "race.yaml"
SHOP = RACE.with_name("shop.yaml")
EFFORT = 0.005  # a twentieth of a second for each of five trainings


@cache
def race(**options):
    return race().with_options(options) if options else rulesdsl.load(RACE)


def race_with(tmp_path, text):
    house_rule = tmp_path / "bend.yaml"
    house_rule.write_text(f"format: 1\nextends: {RACE}\n{text}")
    return rulesdsl.load(house_rule)


def played(plan, games):
    """In one batch, here."""
    return Run(plan, games, tally=play_batch(plan, Batch(range(1, games + 1))).tally)


def report_of(rules, games=1000, seed=1, **settings):
    study = design(rules, seed, **settings)
    return report_on(study, [played(plan, games) for plan in study.plans])


def until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found
