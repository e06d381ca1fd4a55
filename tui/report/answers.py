"""The charts that go with each answer about skilled play."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from interpreter.playtest.comparison import Comparison
from interpreter.playtest.estimates import Estimate
from interpreter.playtest.report import Report
from interpreter.playtest.skilled.results import Card, Course, Matchup, Side, Skilled, Topic
from interpreter.playtest.summary import Summary
from interpreter.playtest.wording import Digits
from tui.report.axis import Axis
from tui.report.differences import difference_tables, swept_difference_tables
from tui.report.families import STANDINGS, family_tables, lengths
from tui.report.sheet import Cell, Part, Row, Table, Timeline, Tone, Trend
from tui.report.tables import AT_RANDOM, MOST_LINES, Line, Runs, table_of, with_margin

_MATCHUPS: dict[str, tuple[str, Tone]] = {
    "better": ("▲", "better"),
    "worse": ("▼", "worse"),
    "unclear": ("", "plain"),
}
_OF_PLAY = "A game is decided once its winner has the lead for good. The other shares are of decisions."
_CARDS = {"strong": Cell("strong", tone="strong"), "weak": Cell("passed over", tone="strong"), "": Cell()}


def change_tables(comparisons: Sequence[Comparison], runs: Runs) -> Iterator[Table]:
    if runs.swept:
        yield from swept_difference_tables(comparisons, runs)
    elif comparisons:
        yield from difference_tables(comparisons[0])


def standings(summaries: Sequence[Summary], runs: Runs, at_random: Sequence[Summary] = ()) -> Iterator[Table]:
    """Wins and scores by seat and group. A change that is swept has a table for each side."""
    sides = len(summaries) // len(runs.labels)
    for side, name in enumerate([" before", " after"] if sides > 1 else [""]):
        for table in family_tables(summaries[side::sides], runs, STANDINGS, at_random[side::sides]):
            yield replace(table, title=table.title + name)


class Charts:
    def __init__(self, report: Report, skilled: Skilled, runs: Runs) -> None:
        self._skilled, self._runs = skilled, runs
        self._random = report.summaries if report.study.plans[0].is_random else []
        # A change that is swept has two runs for each column. Only the second is shown beyond the wins.
        every = len(skilled.sides) // len(runs.labels)
        self._sides, self._random_sides = skilled.sides[every - 1 :: every], self._random[every - 1 :: every]

    def of(self, topic: Topic) -> list[Part]:
        makers: dict[Topic, Callable[[], Iterable[Part]]] = {
            "players": self._players,
            "change": self._change,
            "fair": self._fair,
            "cards": self._cards,
            "cost": self._cost,
            "strategy": self._strategy,
            "quality": self._quality,
            "stall": tuple,
        }
        return list(makers[topic]())

    def _lines(self, figures: Callable[[Side], Iterable[Line]]) -> list[Line]:
        """Joins the lines of each side, which have one estimate, in the last side's order."""
        found = [{line.name or line.label: line for line in figures(side)} for side in self._sides]
        joined: dict[str, Line] = {}
        for name, line in (item for each in reversed(found) for item in each.items()):
            if name not in joined:
                lines = [each.get(name) or Line("", [Estimate()], False) for each in found]
                joined[name] = line._replace(
                    estimates=[each.estimates[0] for each in lines],
                    at_random=[(each.at_random or [Estimate()])[0] for each in lines],
                )
        return list(joined.values())

    def _players(self) -> Iterator[Part]:
        is_by_score = self._sides[-1].is_by_score

        def against_random(side: Side) -> Iterator[Line]:
            for each in side.matchups:
                if each.rival == "random":
                    own, rival = _results(each, is_by_score)
                    yield Line(each.bot, [own], not is_by_score, [rival])

        what = "score" if is_by_score else "wins"
        note = "Each at a table of random players, beside one of them."
        is_solo = self._sides[-1].summary.plan.game.players == 1
        lines = self._lines(against_random)
        yield from table_of("Against random play", what, lines, self._runs, note="" if is_solo else note)

    def _change(self) -> Iterator[Part]:
        for table in change_tables(self._skilled.comparisons, self._runs):
            is_real = any(cell.tone == "strong" for row in table.rows for cell in row.cells)
            yield replace(table, is_detail=not is_real)

    def _fair(self) -> Iterator[Part]:
        for table in standings(self._skilled.summaries, self._runs, self._random):
            is_detail = table.title.startswith("Score") and not self._sides[-1].is_by_score
            yield replace(table, is_detail=is_detail, is_key=not is_detail and not self._runs.swept)

    def _cards(self) -> Iterator[Part]:
        is_by_score = self._sides[-1].is_by_score
        has_verdicts = not self._runs.swept and any(card.verdict for card in self._sides[-1].cards)

        def losses(side: Side) -> Iterator[Line]:
            # Points and wins cannot share a table.
            for card in side.cards if side.is_by_score == is_by_score else ():
                verdict = _CARDS[card.verdict if has_verdicts and side is self._sides[-1] else ""]
                yield Line(
                    card.label,
                    [card.loss],
                    not is_by_score,
                    (),
                    [verdict] * has_verdicts,
                    verdict.tone,
                    card.name,
                )

        title = f"{'Points' if is_by_score else 'Wins'} lost without a card"
        note = "What a player loses when it is denied to them alone. Below 0, they do better without it."
        more = ["verdict"] * has_verdicts
        for table in table_of(title, "loss", self._lines(losses), self._runs, more=more, note=note):
            yield replace(table, is_key=has_verdicts)
        for side in self._sides:
            is_detail = len(self._sides) > 1 or not any(map(_is_unlike_chance, side.cards))
            yield from (_of_one(side, table, is_detail) for table in _uses(side.cards))

    def _cost(self) -> Iterator[Part]:
        if not (curve := self._skilled.curve):
            return
        name, steps = self._runs.swept, self._runs.labels
        lines = [
            Line(step, [estimate], curve.is_share, more=[Cell()])
            for step, estimate in zip(steps, curve.estimates, strict=True)
        ]
        nearest = lines[curve.nearest]
        lines[curve.nearest] = nearest._replace(more=[Cell("nearest", tone="strong")], tone="strong")
        even = curve.even, "even, " + Digits(curve.estimates, curve.is_share).amount(curve.even)
        for table in table_of(f"{curve.label}, by {name}", "average", lines, more=[""], even=even):
            assert table.scale
            marks = {row.label: row.marks[0] for row in table.rows}
            line = "", [marks.get(step) for step in steps]
            yield replace(table, trend=Trend(steps, name, [line], table.scale, curve.nearest), is_key=True)

    def _strategy(self) -> Iterator[Part]:
        for side in self._sides:
            yield from (_of_one(side, table, side is not self._sides[-1]) for table in _matrix(side))
        habits = self._lines(
            lambda side: (
                Line(each.label, [each.chosen], True, [Estimate(each.at_random)], name=each.action)
                for each in side.habits
            )
        )
        note = "How often they take each action when they could."
        yield from table_of("What the trained bots do", "chosen", habits, self._runs, note=note)
        for table in self._family("actions"):
            yield replace(table, is_detail=True)

    def _family(self, kind: str) -> Iterator[Table]:
        return family_tables([side.summary for side in self._sides], self._runs, [kind], self._random_sides)

    def _quality(self) -> Iterator[Part]:
        yield from table_of(
            "Play", "average", self._lines(_of_play), self._runs, is_mixed=True, note=_OF_PLAY
        )
        endings = self._lines(lambda side: (Line(how, [share], True) for how, share in side.quality.endings))
        if len(endings) > 1:
            tables = table_of("The last move", "games", endings, self._runs)
            yield from (replace(table, is_detail=True) for table in tables)
        yield from self._family("games")
        if self._runs.swept:
            return
        qualities = [side.quality for side in self._sides]
        yield from self._timelines(
            [[each.leader_wins] if each.leader_wins else [] for each in qualities], "% played"
        )
        yield from self._timelines([each.by_turn for each in qualities], "turn")
        summaries = [side.summary for side in self._sides]
        if len(summaries) == len(self._random) == 1:
            yield from lengths([*summaries, *self._random], ["skilled", AT_RANDOM])
        else:
            yield from lengths(summaries, self._runs.labels)

    def _timelines(self, sides: Sequence[Sequence[Course]], across: str) -> Iterator[Timeline]:
        """A chart for each figure, with a line for each side, or else for each seat."""
        figures: dict[str, dict[str, Course]] = {}
        for name, courses in zip(self._runs.labels, sides, strict=True):
            for course in courses:
                if all(each.mean is None for each in course.estimates):
                    continue
                if course.chart:
                    title = ", ".join(filter(None, [course.chart, name]))
                    figures.setdefault(title, {})[course.label] = course
                else:
                    figures.setdefault(course.label, {})[name] = course
        for at, (title, named) in enumerate(figures.items()):
            steps = sorted({step for course in named.values() for step in course.steps})
            estimates = [each for course in named.values() for each in course.estimates]
            is_share = all(course.is_share for course in named.values())
            axis, digits, lines, ends = Axis(estimates, is_share), Digits(estimates, is_share), [], []
            for name, course in named.items():
                known = dict(zip(course.steps, course.estimates, strict=True))
                lines.append((name, [axis.mark(known.get(step, Estimate())) for step in steps]))
                means = [each.mean for each in course.estimates if each.mean is not None]
                ends.append((digits.amount(means[0]), digits.amount(means[-1])))
            trend = Trend(list(map(str, steps)), across, lines, axis.scale())
            yield Timeline(title=title, trend=trend, ends=ends, is_detail=at >= MOST_LINES)


def _of_one(side: Side, table: Table, is_detail: bool) -> Table:
    """A table that has no room for the other sides."""
    title = ", ".join(filter(None, [table.title, side.summary.plan.label]))
    return replace(table, title=title, is_detail=is_detail)


def _of_play(side: Side) -> list[Line]:
    quality = side.quality
    return [
        Line("Turns a game", [quality.turns], False),
        Line("Lead changes", [quality.lead_changes], False),
        Line("Decided after", [quality.decided], True),
        Line("One legal move", [quality.forced], True),
        Line("One sensible move", [quality.obvious], True),
    ]


def _results(matchup: Matchup, is_by_score: bool) -> tuple[Estimate, Estimate]:
    return (matchup.score, matchup.rival_score) if is_by_score else (matchup.wins, matchup.rival_wins)


def _matrix(side: Side) -> Iterator[Table]:
    pairs = {(each.bot, each.rival): each for each in side.matchups}
    bots, rivals = (list(dict.fromkeys(pair[at] for pair in pairs)) for at in (0, 1))
    bots.sort(key=lambda bot: bot == "random")
    rivals.sort(key=[*bots, *rivals].index)
    if len({*bots, *rivals}) < 3:  # their one match is with random play, which has its own table
        return
    digits = Digits([_results(each, side.is_by_score)[0] for each in side.matchups], not side.is_by_score)

    def cell(matchup: Matchup | None) -> Cell:
        if not matchup:
            return Cell()
        sign, tone = _MATCHUPS[matchup.verdict]
        plain = with_margin(_results(matchup, side.is_by_score)[0], digits)
        return Cell(sign + plain.text, plain.margin, tone)

    yield Table(
        title="Each against each",
        headings=[f"v {rival}" for rival in rivals],
        rows=[Row(bot, [cell(pairs.get((bot, rival))) for rival in rivals]) for bot in bots],
        note=f"The row's {'score' if side.is_by_score else 'wins'} at a table of the column's players. "
        "▲ surely beats them, in wins or in score, and ▼ loses.",
    )


def _is_unlike_chance(card: Card) -> bool:
    return card.at_random is None or not card.chosen.floor <= card.at_random <= card.chosen.ceiling


def _uses(cards: Sequence[Card]) -> list[Table]:
    columns = {"taken": [card.taken for card in cards], "played": [card.played for card in cards]}
    cells = {
        heading: [Cell(with_margin(each, digits).text) for each in column]
        for heading, column in columns.items()
        if any(each.mean is not None for each in column) and (digits := Digits(column, is_share=False))
    }
    lines = [
        Line(
            card.label,
            [card.chosen],
            True,
            [Estimate(card.at_random)],
            [column[at] for column in cells.values()],
        )
        for at, card in enumerate(cards)
    ]
    note = "Its share of the like cards that skilled players choose, and the times a game for each player."
    return table_of("Uses of cards", "share", lines, more=list(cells), note=note)
