"""The numbers in a report's tables, and the terminal's drawing of them."""

import io
import random
import re
from decimal import Decimal

import pytest
from rich.console import Console

from interpreter.playtest.comparison import Difference
from interpreter.playtest.estimates import difference
from interpreter.playtest.figures import Figure, digits_for
from interpreter.playtest.sums import Sums
from tests.interpreter.playtest.support import race, report_of
from tests.tui.report.studies import skilled_report
from tui.report.composing import compose
from tui.report.differences import change_cells
from tui.report.terminal import Drawn, print_sheet


def written(before, after, games):
    figures = [Figure((), "", Sums.share(wins, games), True) for wins in (before, after)]
    each = Difference(*figures, *difference(*(figure.sums for figure in figures)))
    return [cell.text for cell in change_cells(each, digits_for(figures))]


def drawn(report, width):
    console = Console(file=io.StringIO(), width=width)
    console.print(Drawn(compose(report)))
    return console.file.getvalue()


def test_two_sides_that_round_alike_show_no_change():
    assert written(368, 352, 2000)[:3] == ["18%", "18%", "0"]


def test_a_row_adds_up_and_rounding_hides_nothing():
    chance = random.Random(1)
    for _ in range(1500):
        games = chance.choice([50, 2000, 10**5, 10**8])
        wins = chance.choice([0, 1, games - 1, chance.randrange(games)])
        later = min(max(wins + round(chance.gauss(0, games**0.5) * chance.choice([0.01, 2])), 1), games - 1)
        *numbers, verdict = written(wins, later, games)
        before, after, change, low, high = map(Decimal, re.findall(r"[-+\d.]+", " ".join(numbers)))
        assert after - before == change and low <= change <= high
        assert verdict != "real" or change
        assert 0 < after < 100 and bool(before) == bool(wins)


def test_a_narrow_screen_has_whole_labels_and_the_verdict_beside_them():
    name = "The Grand Mill of the Northern Marches"
    text = drawn(skilled_report(race(), name, changed=race(head_start=2)), 39)
    assert "…" not in text and " ".join(text.split()).count(name) > 10
    assert re.search(r"Seat 1 +\d+% +\d+% +\+\d+ +real\n", text)
    assert re.search(r"  Win is shared\n +\d+% +\d+% +-\d+ +noise\n", text)


def test_the_answers_come_before_any_chart_with_random_play_beside_skilled_play():
    report = skilled_report(race(head_start=1))
    text = drawn(report, 80)
    assert text.index("Mill matters to stall") < text.index("▇") < text.index("With random bots")
    skilled, at_random = (each.summaries[0].figures["seats", 0, "wins"] for each in (report.skilled, report))
    assert str(skilled) != str(at_random)
    assert re.search(rf"Seat 1 +{skilled} +\d+ to \d+% +{at_random} +▇", text)
    assert re.search(r"Mill +31% +28 to 34% +strong", text)
    assert re.search(r"trained +▲61% ±3 +▲83% ±3", text)
    assert re.search(r"Score \(turn 1 to 2\)\n  Seat 1 .* 1.00\n  Seat 2 .* 2.00\n", text)


def test_only_random_bots_are_said_to_play_at_random():
    text = drawn(skilled_report(race(), games=4, bots=("easy",)), 80)
    fair = text[text.index("Is it fair? ─") : text.index("Wins lost")]
    assert "Wins by seat" in fair and "at random" not in fair
    assert "Wins by seat" in text[text.index("With easy bots") :]


def test_a_comparison_of_random_games_shows_how_fair_each_side_is():
    text = drawn(report_of(race(), 400, changed=race(head_start=2)), 80)
    assert "seat 1 has an advantage" in text[text.index("Is it fair?") :].lower()
    assert re.search(
        r"Is it fair\? ─+\nWins by seat +before +after +0% +after +100%\n  Seat 1 +\d+% ±\d +\d+% ±\d", text
    )


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_terminal_ends_on_the_answers(capsys, monkeypatch, is_terminal):
    monkeypatch.setenv("TTY_COMPATIBLE", str(int(is_terminal)))
    print_sheet(compose(skilled_report(race())))
    text = capsys.readouterr().out
    assert ("Mill matters to stall" in text.splitlines()[-1]) == is_terminal
    assert "Uses of actions" not in text and "--html" in text
