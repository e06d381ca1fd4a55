"""Under skilled play, each planted fault is found, and nothing is found where none is planted."""

import re
from dataclasses import replace
from functools import cache
from random import Random

import pytest
from scipy import stats

import rulesdsl
from interpreter.learning import Policy
from interpreter.playtest.estimates import chance_if_zero, difference, estimate, paired_difference
from interpreter.playtest.inquiry import Inquiry
from interpreter.playtest.skilled import answers, trial
from interpreter.playtest.skilled.players import player_findings
from interpreter.playtest.skilled.results import Side
from interpreter.playtest.skilled.sides import summary_of
from interpreter.playtest.skilled.trial import Trial
from interpreter.playtest.study import design, read_sweep
from interpreter.playtest.sums import Pooled, Sums
from interpreter.playtest.tally import Tally
from interpreter.playtest.workers import LocalPool
from tests.interpreter.playtest.support import EFFORT, SHOP, played, race, report_of


@cache
def shop(**options):
    return shop().with_options(options) if options else rulesdsl.load(SHOP)


def bent(tmp_path, text, game=SHOP):
    (file := tmp_path / "bend.yaml").write_text(f"format: 1\nextends: {game}\n{text}")
    return rulesdsl.load(file)


def studied(rules, effort=EFFORT, go_on=lambda stage: True, **settings):
    study = design(rules, 1, **settings)
    inquiry = Inquiry(study, 500, effort)
    for stage in inquiry.stages:
        stage.play(LocalPool(study.plans, 1), lambda stage=stage: go_on(stage))
    return inquiry.report()


def said(report, *levels):
    findings = [each for answer in report.skilled.answers for each in answer.findings]
    return {each.code: str(each) for each in reversed(findings) if not levels or each.level in levels}


def alarms(report):
    return said(report, "problem", "notable")


def verdicts(report):
    return {card.name: card.verdict for card in report.skilled.sides[0].cards if card.verdict}


def test_a_sound_game_raises_no_alarm():
    report = studied(shop())
    assert alarms(report) == {}
    assert {"players", "even-seats", "even-cards", "skill", "no-stall"} <= set(said(report))
    assert report.skilled.trainings == 5


def test_it_measures_the_course_of_a_game():
    (side,) = studied(shop()).skilled.sides
    quality = side.quality
    assert (quality.turns.mean, quality.forced.mean) == (8, 0)
    taken = next(each for each in quality.by_turn if each.label == "Taken")
    assert [each.mean for each in taken.estimates] == pytest.approx(range(8), abs=0.3)
    assert sum(card.taken.mean for card in side.cards) == pytest.approx(4, abs=0.2)


def test_a_game_that_is_won_from_the_start_is_decided_early():
    report = studied(shop(head_start=20))
    assert report.skilled.sides[0].quality.leader_wins.estimates[0].mean > 0.95
    assert "decided-early" in alarms(report)


def test_an_overpowered_card_is_found():
    report = studied(shop(ruby=8))
    assert verdicts(report) == {"ruby": "strong"}
    assert alarms(report)["strong-card"].startswith("Ruby is hard to do without")


def test_a_useless_card_is_found():
    report = studied(shop(ruby=0))
    assert verdicts(report) == {"ruby": "weak"}
    assert alarms(report)["weak-card"].startswith("The trained bots pass over Ruby:")


def test_a_card_that_only_winners_hold_is_not_strong(tmp_path):
    text = """
    kinds: {ware: {wreath: {}}}
    actions:
      take: {unless: {A wreath is for the winner: what == wreath}}
      boast: {offered: parade, do: move first(box where it.ware == wreath) to me.bag}
      keep_quiet: {offered: parade, do: tired += 0}
    flow:
      main:
        after:
          for: player in players where it.points == max(other.points for other in players)
          do: ask player for parade
    """
    cards = studied(bent(tmp_path, re.sub("(?m)^    ", "", text))).skilled.sides[0].cards
    wreath = next(card for card in cards if card.name == "wreath")
    assert wreath.taken.mean > 0.1
    assert wreath.loss.floor < 0 < wreath.loss.ceiling
    assert wreath.verdict == ""


@pytest.mark.slow
def test_an_edge_that_only_skilled_players_use_is_found(tmp_path):
    grab = "grab: {offered: turn, when: me == p1 and not me.points, choose: {n: range(99)}, do: %s}"
    rules = bent(tmp_path, "actions:\n  " + grab % "me.points += 14 if n == 7 else 5")
    report = studied(rules, 3 * EFFORT)
    assert alarms(report)["seat-advantage"].startswith("Seat 1 has an advantage")
    assert report.skilled.summaries[0].figures["seats", 0, "wins"].estimate.floor > 0.7
    assert report.summaries[0].figures["seats", 0, "wins"].estimate.ceiling < 0.6


@pytest.mark.slow
def test_a_house_rule_that_makes_a_kingdom_unwinnable_is_found(tmp_path):
    rules = bent(tmp_path, "kinds: {suit: {clubs: {goal: count(living_pledges) > 99}}}", "four-kingdoms")
    found = alarms(studied(rules, 6 * EFFORT))
    assert found["almost-never-wins"].startswith("Kingdom Shield almost never wins: 0%")


def test_a_comparison_says_whether_each_side_is_fair():
    report = studied(shop(), 2 * EFFORT, changed=shop(head_start=4))
    (fair,) = [answer.findings for answer in report.skilled.answers if answer.topic == "fair"]
    assert [each.headline for each in fair] == [
        "After the change, seat 1 has an advantage",
        "Before the change, no seat stands out",
    ]
    assert report.skilled.comparisons[0].differences["seats", 0, "wins"].verdict == "real"


def test_an_unchanged_copy_changes_nothing():
    assert alarms(studied(shop(), 2 * EFFORT, changed=shop())) == {}


@pytest.mark.slow
@pytest.mark.parametrize(("text", "best"), [("head_start=-3,0,3", "head_start=0"), ("ruby=1,4,7", "ruby=4")])
def test_a_sweep_names_the_value_nearest_to_even(text, best):
    report = studied(shop(), 2 * EFFORT, sweep=read_sweep(text, shop()))
    assert said(report)["best-value"].startswith(f"It is nearest to even with {best}:")


def test_bots_that_learn_nothing_say_so_first():
    first = studied(shop(ending="by_lot")).skilled.answers[0].findings[0]
    assert (first.code, first.level) == ("not-learned", "problem")


def test_players_who_win_together_are_said_to_cooperate():
    assert "cooperation" in alarms(studied(shop(ending="all_the_rich")))


def test_a_stall_that_random_players_escape_is_found():
    report = studied(shop(ending="when_tired"), move_limit=24)
    assert report.summaries[0].tally.unfinished == 0
    assert alarms(report)["unfinished"].endswith(f"add `--seed 1 --effort {EFFORT} --save unfinished`.")


def test_a_card_that_changes_hands_by_the_way_is_judged_by_its_play():
    def use(taken, played):
        watch = {
            ("design", "ace", "taken"): Sums.share(taken, 100),
            ("design", "ace", "played"): Sums.of([played]),
        }
        return Trial(Tally(), Tally(watch=watch)).use_of("ace")

    assert [use(2, 1), use(50, 8), use(2, 0), use(0, 0)] == ["played", "taken", "taken", None]


@pytest.mark.slow
def test_searching_bots_lead_the_report_if_they_beat_the_trained_ones(monkeypatch):
    monkeypatch.setattr(trial, "_SEARCHING_SHARE", 4)
    monkeypatch.setattr(answers, "_GAMES_TO_LEAD", 10)
    monkeypatch.setattr(trial, "_WORK_TO_BEGIN", 0)
    monkeypatch.setattr(trial, "train", lambda *_, stop: Policy())
    report = studied(race(skill=True))
    assert (report.skilled.bot, report.skilled.summaries[0].plan.bots) == ("easy", ("easy",))
    assert "The figures are from `easy` bots, which search" in said(report)["players"]
    assert "not-learned" in alarms(report)
    plan, number = report.game(0, "longest")
    assert (plan.bots, number % 10**6 > 500_000) == (("easy",), True)


@pytest.mark.parametrize(("head_start", "is_said"), [(0, False), (3, True)])
def test_it_says_when_two_kinds_of_bot_find_different_winners(head_start, is_said):
    (at_random,), (searched,) = (report_of(race(head_start=each)).summaries for each in (0, head_start))
    trials = [Trial(played(replace(at_random.plan, seed=seed), 200).tally) for seed in range(2, 7)]
    trained = summary_of(at_random.plan, trials, "trained", 0.05)
    codes = [each.code for each in player_findings(Side(trained), trained, searched, at_random)]
    assert ("disagreement" in codes) == is_said


def test_strategies_play_each_other(tmp_path):
    text = (
        "strategies: {rubies: {prefer: [take ruby]}, apples: {prefer: [take apple]}, idler: {prefer: [rest]}}"
    )
    report = studied(bent(tmp_path, text).with_options({"ruby": 6}))
    results = {(each.bot, each.rival): each.verdict for each in report.skilled.sides[0].matchups}
    assert (results["apples", "rubies"], results["apples", "idler"]) == ("worse", "better")
    assert alarms(report)["best-strategy"].startswith("The strategy `rubies` beats")


def test_a_study_cut_short_reports_the_trainings_that_ended():
    def until(count):
        return studied(shop(), go_on=lambda stage: not stage.progress[1].startswith(f"{count} of 5 train"))

    early, later = until(1), until(3)
    assert (early.is_cut_short, early.skilled, early.summaries[0].tally.games) == (True, None, 500)
    assert (later.is_cut_short, later.skilled.trainings) == (True, 3)


def test_rules_that_keep_failing_are_not_trained_on():
    report = studied(race(crash="sometimes"), 1000)
    assert (report.skilled, report.is_cut_short, len(report.failures)) == (None, False, 1)


def trainings(luck, count=5, games=2000):
    """A fair game, in which each training's bots happen to favour one seat or the other."""
    return [Sums.share(round(games * luck.gauss(0.5, 0.08)), games) for _ in range(count)]


def test_the_statistics_of_trainings_agree_with_scipy():
    luck = Random(1)
    before, after = trainings(luck), trainings(luck)
    old, new = ([each.total / each.size for each in side] for side in (before, after))
    assert estimate(Pooled.over(before))[1:] == pytest.approx(
        stats.ttest_1samp(old, 0).confidence_interval(), abs=1e-6
    )
    assert paired_difference(list(zip(before, after, strict=True)))[1:] == pytest.approx(
        stats.ttest_rel(new, old).confidence_interval(), abs=1e-6
    )
    # The degrees of freedom are rounded down.
    chance = difference(Pooled.over(before), Pooled.over(after))[1]
    assert 0 <= chance - stats.ttest_ind(old, new, equal_var=False).pvalue < 0.02


def test_noise_between_trainings_is_not_taken_for_a_change_or_an_edge():
    def false_alarms(add_up):
        luck, changes, edges = Random(2), 0, 0
        for _ in range(1000):
            before, after = trainings(luck), trainings(luck)
            leads = [Sums.of({1: each.total, -1: each.size - each.total}) for each in before]
            changes += difference(add_up(before), add_up(after))[1] < 0.05
            edges += chance_if_zero(add_up(leads)) < 0.05
        return changes, edges

    def as_plain_games(parts):
        whole = Sums()
        for part in parts:
            whole.merge(part)
        return whole

    assert max(false_alarms(Pooled.over)) < 65
    assert min(false_alarms(as_plain_games)) > 600
