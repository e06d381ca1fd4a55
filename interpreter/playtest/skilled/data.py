"""What skilled play adds to a report's JSON. `docs/playtest.md` describes each key."""

from __future__ import annotations

from typing import Any

from interpreter.playtest.skilled.results import Course, Curve, Side

Data = dict[str, Any]


def side_data(side: Side) -> Data:
    quality = side.quality
    return {
        "matchups": [
            {"bot": each.bot, "rival": each.rival, "games": each.games, "verdict": each.verdict}
            | _estimates(each, "wins", "rival_wins", "score", "rival_score")
            for each in side.matchups
        ],
        "cards": {
            card.name: _estimates(card, "taken", "played", "chosen", "loss")
            | {"verdict": card.verdict or None}
            for card in side.cards
        },
        "loss_in": "score" if side.is_by_score else "wins",
        "habits": {habit.action: habit.chosen._asdict() for habit in side.habits},
        **_estimates(quality, "turns", "lead_changes", "decided", "forced", "obvious"),
        "endings": {label: share._asdict() for label, share in quality.endings},
        "by_turn": [_course(each) for each in quality.by_turn],
    }


def curve_data(curve: Curve) -> Data:
    estimates = [each._asdict() for each in curve.estimates]
    return {"label": curve.label, "estimates": estimates, "even": curve.even, "nearest": curve.nearest}


def _course(course: Course) -> Data:
    estimates = [each._asdict() for each in course.estimates]
    return {
        "label": f"{course.label} {course.chart.lower()}".strip(),
        "turns": list(course.steps),
        "estimates": estimates,
    }


def _estimates(holder: object, *names: str) -> Data:
    return {name: getattr(holder, name)._asdict() for name in names}
