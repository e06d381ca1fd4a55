"""The intervals and tests, against SciPy and against games whose true figures are known."""

import random
from dataclasses import replace

import pytest

from interpreter.playtest.comparison import compare
from interpreter.playtest.estimates import difference, estimate, holm
from interpreter.playtest.findings import findings_of
from interpreter.playtest.student import critical, two_tails
from interpreter.playtest.study import design, read_sweep
from interpreter.playtest.summary import Summary
from interpreter.playtest.sums import Sums
from tests.interpreter.playtest.support import played, race, report_of
from tests.support.bundled import rules_for


def summaries(rules, runs, games, **settings):
    plan = design(rules, 0, **settings).plans[0]
    return [
        Summary(each := replace(plan, seed=seed), played(each, games).tally, games) for seed in range(runs)
    ]


def share_covering(estimates, truth):
    return sum(low <= truth <= high for _, low, high in estimates) / len(estimates)


def test_the_statistics_agree_with_scipy():
    stats = pytest.importorskip("scipy.stats")
    for freedom in (1, 2, 9, 300, 100_000):
        assert critical(0.05, freedom) == pytest.approx(stats.t.ppf(0.975, freedom))
        for t in (0.1, 2, 7):
            assert two_tails(t, freedom) == pytest.approx(2 * stats.t.sf(t, freedom))
    for wins, games in ((0, 10), (3, 10), (10, 10), (480, 1000)):
        expected = stats.binomtest(wins, games).proportion_ci(method="wilson")
        assert estimate(Sums.share(wins, games))[1:] == pytest.approx(tuple(expected))
    chance = random.Random(1)
    old, new = [chance.randrange(30) for _ in range(40)], [chance.randrange(50) for _ in range(25)]
    assert estimate(Sums.of(old))[1:] == pytest.approx(tuple(stats.ttest_1samp(old, 0).confidence_interval()))
    change, by_luck = difference(Sums.of(old), Sums.of(new))
    welch = stats.ttest_ind(new, old, equal_var=False)
    assert change[1:] == pytest.approx(tuple(welch.confidence_interval()), rel=0.01)
    assert by_luck == pytest.approx(welch.pvalue, rel=0.05)


def test_holm_weighs_each_test_by_those_still_standing():
    assert holm([0.04, 0.01, 0.03, 0.5]) == pytest.approx([0.09, 0.04, 0.09, 0.5])


def test_too_few_games_give_no_interval_and_prove_nothing():
    assert estimate(Sums()) == (None, None, None)
    assert estimate(Sums.of([7])) == (7, None, None)
    assert difference(Sums.of([5, 5]), Sums.of([9, 9]))[1] > 0.05


def test_intervals_cover_the_truth_when_a_whole_table_wins_or_loses_together():
    runs = summaries(race(teams="together"), 400, 80, players=6)
    truths = {
        ("groups", "team", "amber", "wins"): 0.3,
        ("groups", "team", "amber", "score"): 2.5,
        ("seats", 2, "wins"): 0.3,
        ("measures", "luck"): 9.5,
        ("measures", "lucky"): 0.25,
        ("actions", "push", "uses"): 3,
    }
    for path, truth in truths.items():
        covered = share_covering([run.figures[path].estimate for run in runs], truth)
        print(path, covered)
        assert 0.92 <= covered <= 0.98, path
    teams = [run.figures["groups", "team", "amber", "wins"].sums for run in runs]
    as_if_independent = share_covering([estimate(Sums.share(each.total, each.size)) for each in teams], 0.3)
    print("as if independent", as_if_independent)
    assert as_if_independent < 0.7


def test_the_interval_of_a_difference_covers_the_true_one():
    before, after = summaries(race(), 600, 80)[300:], summaries(race(head_start=1), 300, 80)
    differences = [compare([pair])[0].differences for pair in zip(before, after, strict=True)]
    # Seat 1 wins or ties on 21 of the 36 rolls, and with a head start on 26.
    for path, truth in {("seats", 0, "wins"): 5 / 36, ("seats", 0, "score"): 1}.items():
        assert 0.92 <= share_covering([each[path].change for each in differences], truth) <= 0.98


@pytest.mark.slow
@pytest.mark.parametrize(("game", "copies", "games"), [("race", 600, 100), ("four-kingdoms", 400, 40)])
def test_an_unchanged_copy_raises_a_false_alarm_about_once_in_twenty_at_most(game, copies, games):
    runs = summaries(race() if game == "race" else rules_for(game), copies, games, players=4)
    pairs = [(runs[at], runs[at - gap]) for at in range(copies) for gap in (1, 2, 3)]
    found = [compare([pair])[0].differences.values() for pair in pairs]
    alarms = sum(any(each.verdict == "real" for each in differences) for differences in found)
    unguarded = sum(
        any(each.chance is not None and not each.change.low <= 0 <= each.change.high for each in differences)
        for differences in found
    )
    print(f"{game}: {alarms} false alarms in {len(pairs)}; {unguarded} by the intervals alone")
    # One in twenty, and some room for this test's own luck.
    assert alarms <= 0.065 * len(pairs)
    assert unguarded > 0.25 * len(pairs)


def test_a_fair_game_is_seldom_said_to_favour_a_seat_or_a_group():
    codes = [each.code for run in summaries(race(), 300, 60, players=4) for each in findings_of(run)]
    assert codes.count("seat-advantage") <= 22
    assert codes.count("uneven-group") <= 22
    assert codes.count("even-seats") >= 278


@pytest.mark.slow
def test_the_runs_of_a_sweep_share_that_risk():
    sweep = read_sweep("players=2..6", race())
    reports = [report_of(race(), 50, seed, sweep=sweep) for seed in range(0, 500, 5)]
    assert sum(any(each.code == "seat-advantage" for each in report.findings) for report in reports) <= 9
