"""Reports with a skilled half whose figures are made up, so that drawing them trains no bot."""

from dataclasses import replace

from interpreter.playtest.estimates import Estimate
from interpreter.playtest.findings import Finding
from interpreter.playtest.skilled.results import (
    QUESTIONS,
    Answer,
    Card,
    Course,
    Curve,
    Habit,
    Matchup,
    Quality,
    Side,
    Skilled,
)
from tests.interpreter.playtest.support import report_of


def about(mean, margin=0.03):
    return Estimate(mean, mean - margin, mean + margin)


def side_of(summary, name):
    wins = {
        ("trained", "random"): 0.83,
        ("trained", name): 0.61,
        (name, "random"): 0.52,
        (name, "trained"): 0.39,
    }
    verdicts = ["better", "better", "unclear", "worse"]
    matchups = [
        Matchup(*pair, about(share), about(1 - share), about(9 * share, 0.4), about(3, 0.4), 400, verdict)
        for (pair, share), verdict in zip(wins.items(), verdicts, strict=True)
    ]
    cards = [
        Card("a", name, about(3.5, 0.2), about(7.1, 0.3), about(0.9), about(0.31), "strong"),
        Card("b", "Well", about(1.2, 0.2), Estimate(), about(0.4), about(0.04, 0.06), ""),
        Card("c", "Weed", Estimate(), Estimate(), Estimate(), about(-0.07), "weak"),
    ]
    quality = Quality(
        turns=about(31, 1.5),
        lead_changes=about(2.4, 0.2),
        obvious=about(0.35),
        endings=[(name, about(0.7)), ("Time", about(0.3))],
        leader_wins=Course("The leader wins", [10, 50, 90], [about(0.5), about(0.6), about(0.9)], True),
        by_turn=[
            Course(name, range(1, 61), [about(turn / 4 - 2, 0.5) for turn in range(60)]),
            *(Course(f"Seat {at}", [1, 2], [about(0), about(at)], chart="Score") for at in (1, 2)),
        ],
    )
    return Side(summary, matchups, cards, habits=[Habit("a", name, about(0.8), 0.5)], quality=quality)


def skilled_report(rules, name="Mill", games=200, **settings):
    """`name` stands wherever a rule file's text can. The skilled games are random ones with another seed."""
    report, other = (report_of(rules, games, seed, **settings) for seed in (1, 50))
    sweep = report.study.sweep
    answers = [
        Answer(topic, [Finding(topic, "notable", f"{name} matters to {topic}", "by this much")])
        for topic in QUESTIONS
        if {"change": report.comparisons, "cost": sweep}.get(topic, True)
    ]
    curve = sweep and Curve(name, [about(0.2 - 0.15 * at) for at in range(len(sweep.values))], True, 0, 1)
    sides = [side_of(summary, name) for summary in other.summaries]
    return replace(report, skilled=Skilled("trained", 6, 1, sides, other.comparisons, answers, curve))
