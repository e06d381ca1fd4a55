"""What is planted in a game is found, and said plainly."""

import re

import pytest

from interpreter.playtest.estimates import Estimate
from interpreter.playtest.study import read_sweep
from interpreter.playtest.wording import Digits
from tests.interpreter.playtest.support import RACE, race, race_with, report_of
from tests.support.bundled import rules_for


def said(report):
    return {finding.headline: finding.detail for finding in report.findings}


def test_a_fair_game_has_nothing_but_its_idle_action():
    assert list(said(report_of(race()))) == [
        "The action `idle` is never legal",
        "No seat stands out",
        "No team stands out",
    ]


@pytest.mark.parametrize("players", [2, 5])
def test_a_head_start_is_a_seat_advantage(players):
    assert said(report_of(race(head_start=2), players=players))["Seat 1 has an advantage"].startswith(
        "it wins"
    )


def test_a_lead_in_score_counts_when_wins_are_even():
    found = said(report_of(race(head_start=1, teams="together")))
    assert found["Seat 1 has an advantage"].startswith("it scores 3.")
    assert {"Often nobody wins", "Several players often win together"} <= set(found)


def test_the_first_seat_trailing_is_the_second_leading(tmp_path):
    rules = race_with(tmp_path, "result: {wins: player == p2 and luck < 10}")
    assert "Seat 2 has an advantage" in said(report_of(rules))


def test_a_group_that_cannot_win_is_named():
    found = said(report_of(race(teams="lopsided")))
    assert found["Team Beige almost never wins"].startswith("0%, against")
    assert {"Team Amber almost always wins", "Wins are uneven by team"} <= set(found)


@pytest.mark.parametrize(
    ("wins", "is_shared"),
    [
        ("player.seat % 2 == luck % 2", False),
        ("player.side == (amber if luck < 10 else beige)", False),
        ("player.points > 1", True),
    ],
)
def test_partners_do_not_share_a_win_even_if_no_teams_are_declared(tmp_path, wins, is_shared):
    found = said(report_of(race_with(tmp_path, f"result: {{wins: {wins}}}"), players=4))
    assert ("Several players often win together" in found) == is_shared


def test_an_action_for_another_number_of_players_is_not_called_illegal(tmp_path):
    rules = race_with(tmp_path, "actions: {rob: {offered: turn, choose: {victim: players where it != me}}}")
    codes = {each.code: each.headline for each in report_of(rules, 50, players=1).findings}
    assert codes["never-legal"] == "The action `idle` is never legal"
    assert "never-chosen" not in codes


def test_a_group_that_is_a_flag_is_not_taken_for_a_name(tmp_path):
    groups = "playtest: {group_by: {rolled_high: player.points > 3, is_amber: player.side == amber}}"
    found = said(report_of(race_with(tmp_path, groups)))
    assert "of the time when it ends as yes, and" in found["Wins go with `rolled_high`"]
    assert "Wins do not clearly depend on `is_amber`" in found


def test_no_proof_of_an_edge_is_not_proof_of_none():
    def gap(games):
        return int(re.search(r"gap of up to (\d+)", said(report_of(race(), games))["No seat stands out"])[1])

    assert gap(20) > 30 > 5 > gap(20_000)


def test_a_few_games_prove_nothing():
    findings = report_of(race(teams="lopsided"), games=2).findings
    assert [each.code for each in findings if each.level != "calm"] == ["never-legal"]


def test_games_that_do_not_end_count_in_nothing_else():
    report = report_of(race(stall="sometimes"), move_limit=40)
    (summary,) = report.summaries
    assert 25 < summary.tally.unfinished < 80
    assert summary.figures["moves",].estimate == (2, 2, 2)
    assert summary.figures["seats", 0, "wins"].sums.games == 1000 - summary.tally.unfinished
    assert [each.code for each in report.findings if each.level != "calm"] == ["unfinished"]


def test_a_game_that_ends_on_the_last_allowed_move_is_finished():
    assert report_of(race(), 20, move_limit=2).summaries[0].tally.unfinished == 0
    assert report_of(race(), 20, move_limit=1).summaries[0].tally.unfinished == 20


def test_a_failing_rule_is_located_and_ends_the_run():
    report = report_of(race(crash="sometimes"))
    line = RACE.read_text().splitlines().index("    - if: options.crash == sometimes and luck == 0") + 2
    assert said(report)["A rule fails in play"].endswith(f"race.yaml:{line}")
    assert len(report.summaries[0].tally.failures) == 10
    assert not report.is_cut_short


def test_skill_shows_only_where_choices_matter():
    assert "Skill counts" in said(report_of(race(skill=True), 150, bots=("mcts:8", "random")))
    assert "Skill does not show" in said(report_of(race(), 150, bots=("mcts:8", "random")))


def test_an_action_that_no_bot_wants_is_not_called_illegal():
    found = said(report_of(race(skill=True), 10, bots=("mcts:30",)))
    assert "The action `press` is legal but never chosen" in found


def test_a_comparison_tells_real_from_noise():
    report = report_of(race(), changed=race(head_start=2))
    verdicts = {path: each.verdict for path, each in report.comparisons[0].differences.items()}
    assert verdicts["seats", 0, "wins"] == verdicts["seats", 1, "wins"] == "real"
    assert verdicts["measures", "luck"] == "noise"
    assert verdicts["moves",] == "same"
    assert {"Seat 1 wins more", "Seat 2 wins less", "Seat 1 scores more"} <= set(said(report))


def test_the_two_sides_play_different_games():
    report = report_of(race(), changed=race())
    assert report.comparisons[0].differences["measures", "luck"].change.mean != 0
    assert list(said(report)) == ["No figure clearly changes"]


def test_a_comparison_names_what_a_house_rule_adds():
    found = said(report_of(rules_for("four-kingdoms"), 300, changed=rules_for("four-kingdoms", ("jester",))))
    assert {"Games are longer", "The kingdom Jester is new", "The action `exchange` is new"} <= set(found)


def test_a_comparison_warns_of_a_side_that_never_ends():
    found = said(report_of(race(), 30, changed=race(stall="always"), move_limit=20))
    assert list(found) == ["After the change, games do not end", "More games do not end"]


def test_a_sweep_says_each_thing_once_with_where_it_holds():
    found = said(report_of(race(), sweep=read_sweep("head_start=0..3", race())))
    assert found["No seat stands out"].startswith("with head_start=0, each wins")
    assert found["Seat 1 has an advantage"].startswith("with head_start=1 to 3. With head_start=1, it wins")


def test_cards_that_read_alike_are_one_group(tmp_path):
    rules = race_with(
        tmp_path,
        "cards: {coins: {for: {team: [amber]}, copies: 2, into: full}}\n"
        'playtest: {group_by: {coin: "coins[player.seat - 1]"}}',
    )
    (figure,) = report_of(rules, 50).summaries[0].family("groups", "coin", "wins")
    assert figure.sums.size == 100


@pytest.mark.parametrize(
    ("estimate", "is_share", "text"),
    [
        (Estimate(0.4812, 0.45, 0.51), True, "48%"),
        (Estimate(0.4812, 0.478, 0.484), True, "48.1%"),
        (Estimate(0.0001, 0, 0.0005), True, "<0.1%"),
        (Estimate(0.9999, 0.9995, 1), True, ">99.9%"),
        (Estimate(1345.2, 1313, 1377), False, "1,345"),
        (Estimate(0.0761, 0.071, 0.081), False, "0.076"),
    ],
)
def test_a_number_has_the_digits_that_its_interval_supports(estimate, is_share, text):
    assert Digits([estimate], is_share).amount(estimate.mean) == text
