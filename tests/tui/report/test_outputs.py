"""The page in real Chromium, and a rule file's text in every medium."""

import csv
import io
import json

import pytest
from rich.console import Console

from interpreter.playtest.study import Sweep
from tests.interpreter.playtest.support import RACE, race
from tests.tui.report.commands import data, run
from tests.tui.report.studies import skilled_report
from tests.tui.web.browsing import chromium, needs_chromium
from tui.report.composing import compose
from tui.report.page import page_of
from tui.report.sheet import Table
from tui.report.terminal import Drawn

MARKUP = "</title><script>document.title=1</script><img src=x> [/b] :star: {{7*7}} `<i>`"
FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)"]


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def awkward_rules(tmp_path):
    labels = " else ".join(f'"{each}" if luck % 5 == {at}' for at, each in enumerate(FORMULAS))
    title = json.dumps(MARKUP)
    file = tmp_path / "awkward.yaml"
    file.write_text(
        f"format: 1\nextends: {RACE}\ntitle: {title}\n"
        f"kinds: {{team: {{beige: {{title: {title}}}}}}}\nactions: {{press: {{title: {title}}}}}\n"
        f'playtest:\n  group_by:\n    label: >\n      {labels} else "a,b"\n'
    )
    return file


def opened(browser, file, width=1000):
    """With the network off. Anything that the page asks for or complains of fails the test."""
    page, events = browser.new_page(viewport={"width": width, "height": 800}, offline=True), []
    page.on("request", lambda request: events.append(request.url))
    page.on("console", lambda message: events.append(message.text))
    page.goto(file.as_uri(), timeout=90_000)
    assert events == [file.as_uri()]
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    return page


def section(page, title):
    return page.locator("figure", has=page.get_by_role("heading", name=title, exact=True)).first


@needs_chromium
def test_the_pages_bars_are_as_long_as_the_figures(browser, tmp_path):
    file = tmp_path / "page.html"
    report = data("simulate", "four-kingdoms", "--games", 300, "--seed", 1, "--html", file)
    page = opened(browser, file)
    assert page.locator(".findings li").all_inner_texts() == [each["text"] for each in report["findings"]]
    widths = [bar.bounding_box()["width"] for bar in section(page, "Wins by kingdom").locator("rect").all()]
    wins = [each["wins"]["mean"] for each in report["groups"]["kingdom"].values()]
    assert max(widths) > 150
    assert [each / max(widths) for each in widths] == pytest.approx([w / max(wins) for w in wins], abs=0.01)
    assert section(page, "Length in moves").locator("rect").count() > 10


@needs_chromium
@pytest.mark.parametrize(
    ("flags", "points", "width"),
    [
        (["compare", "--set", "head_start=2"], 2, 380),
        (["simulate", "--sweep", "players=1..3"], 6, 380),
        (["compare", "--set", "head_start=2", "--sweep", "players=2,3"], 5, 1000),
    ],
)
def test_comparisons_and_sweeps_have_charts(browser, tmp_path, flags, points, width):
    run(*flags, RACE, "--games", 100, "--seed", 1, "--html", tmp_path / "page.html")
    circles = section(opened(browser, tmp_path / "page.html", width), "Wins by seat").locator("circle").all()
    assert len(circles) == points
    assert all(circle.is_visible() for circle in circles)


@needs_chromium
@pytest.mark.parametrize("flags", [[], ["--sweep", "players=2,3"]])
def test_a_rule_files_text_stays_text_in_the_page(browser, tmp_path, awkward_rules, flags):
    file = tmp_path / "page.html"
    run(
        "simulate",
        awkward_rules,
        "--set",
        "teams=lopsided",
        "--seed",
        1,
        "--effort",
        0,
        "--html",
        file,
        *flags,
    )
    page = opened(browser, file)
    assert MARKUP in page.title()
    assert page.get_by_role("rowheader", name=MARKUP).count() == 3
    assert "<script>" in page.locator(".findings").inner_text()
    assert page.locator("script, img, i").count() == 0


STUDIES = {
    "one": {},
    "change": {"changed": race(head_start=2)},
    "sweep": {"sweep": Sweep("head_start", (0, 1, 2))},
    "swept change": {"changed": race(head_start=2), "sweep": Sweep("players", (2, 3))},
}


def skilled_page(browser, tmp_path, study, width=1000, name="Mill"):
    file = tmp_path / "skilled.html"
    file.write_text(page_of(compose(skilled_report(race(), name, **STUDIES[study]))), encoding="utf-8")
    page = opened(browser, file, width)
    page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
    return page


@needs_chromium
@pytest.mark.parametrize("study", STUDIES)
def test_each_answer_is_on_the_first_screen_and_each_chart_has_a_scale(browser, tmp_path, study):
    page = skilled_page(browser, tmp_path, study, name=MARKUP)
    assert page.locator("script, img, i").count() == 0
    questions = page.locator("nav > div > a").all_inner_texts()
    assert questions == page.locator("h2").all_inner_texts()[:-1] and questions[0] == "Who played?"
    box = page.locator("nav").bounding_box()
    assert box["y"] + box["height"] < 800
    assert page.locator("aside svg").first.bounding_box()["y"] < 300
    scales = page.locator("figure:has(svg), details:has(svg)").evaluate_all(
        "charts => charts.map(chart => chart.querySelectorAll('svg text').length)"
    )
    assert len(scales) > 10 and min(scales) >= 3


@needs_chromium
def test_no_column_of_a_comparison_is_off_a_phones_screen(browser, tmp_path):
    page = skilled_page(browser, tmp_path, "change", width=360)
    assert page.get_by_role("cell", name="real", exact=True).count() > 3
    hidden = page.locator(".scroll").evaluate_all(
        "all => all.map(each => each.scrollWidth - each.clientWidth)"
    )
    assert len(hidden) > 10 and not any(hidden)


@pytest.mark.slow
@needs_chromium
def test_a_bar_and_random_play_beside_it_can_be_read_off_the_scale(browser, tmp_path):
    chart = section(skilled_page(browser, tmp_path, "one"), "Against random play")

    def middle(shape):
        box = shape.first.bounding_box()
        return box["x"] + box["width"] / 2

    zero, whole = (middle(chart.locator("svg").get_by_text(tick, exact=True)) for tick in ("0%", "100%"))
    bar = chart.locator("rect").first.bounding_box()
    places = bar["x"] + bar["width"], middle(chart.locator("path"))
    assert [(at - zero) / (whole - zero) for at in places] == pytest.approx([0.83, 0.17], abs=0.01)


@pytest.mark.slow
@needs_chromium
def test_a_sweeps_curve_points_out_the_value_nearest_to_even(browser, tmp_path):
    chart = section(skilled_page(browser, tmp_path, "sweep"), "Mill, by head_start")
    band = chart.locator("rect.chosen").bounding_box()
    points = [circle.bounding_box()["x"] - band["x"] for circle in chart.locator("circle").all()]
    assert [0 < at < band["width"] for at in points] == [False, True, False]
    assert chart.locator("tr", has_text="nearest").get_by_role("rowheader").inner_text() == "1"


def test_a_rule_files_text_stays_text_in_the_csv(tmp_path, awkward_rules):
    run("simulate", awkward_rules, "--games", 100, "--seed", 1, "--csv", tmp_path / "rows.csv")
    with (tmp_path / "rows.csv").open(newline="", encoding="utf-8") as file:
        labels = {row["seat1_group_label"] for row in csv.DictReader(file)}
    assert labels == {"a,b", *(f"'{each}" for each in FORMULAS)}


@pytest.mark.slow
def test_a_rule_files_text_stays_text_in_the_terminal(awkward_rules):
    assert MARKUP in run("simulate", awkward_rules, "--games", 20).words


@pytest.mark.slow
@pytest.mark.parametrize("width", [20, 39, 50, 80, 200])
@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_every_figure_shows_in_any_terminal(width, encoding):
    sheet = compose(skilled_report(race(), changed=race(head_start=1)))
    file = io.TextIOWrapper(io.BytesIO(), encoding)
    Console(file=file, width=width).print(Drawn(sheet))
    file.seek(0)
    text = file.read()
    tables = [part for section in sheet.sections for part in section.parts if isinstance(part, Table)]
    words = [
        word for table in tables for row in table.rows for cell in row.cells for word in cell.text.split()
    ]
    assert len(words) > 100 and all(word in text for word in words if word.isascii())
    assert max(map(len, text.splitlines())) <= min(width, 100)
