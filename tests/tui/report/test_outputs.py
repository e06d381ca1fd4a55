"""The page in real Chromium, and a rule file's text in every medium."""

import csv
import io
import json

import pytest
from rich.console import Console

from tests.interpreter.playtest.support import RACE, race, report_of
from tests.tui.report.commands import data, run
from tests.tui.web.browsing import chromium, needs_chromium
from tui.report.composing import compose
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
    return page.locator("section", has=page.get_by_role("heading", name=title, exact=True))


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
    run("simulate", awkward_rules, "--set", "teams=lopsided", "--seed", 1, "--html", file, *flags)
    page = opened(browser, file)
    assert MARKUP in page.title()
    assert page.get_by_role("rowheader", name=MARKUP).count() == 3
    assert "<script>" in page.locator(".findings").inner_text()
    assert page.locator("script, img, i").count() == 0


def test_a_rule_files_text_stays_text_in_the_csv(tmp_path, awkward_rules):
    run("simulate", awkward_rules, "--games", 100, "--seed", 1, "--csv", tmp_path / "rows.csv")
    with (tmp_path / "rows.csv").open(newline="", encoding="utf-8") as file:
        labels = {row["seat1_group_label"] for row in csv.DictReader(file)}
    assert labels == {"a,b", *(f"'{each}" for each in FORMULAS)}


def test_a_rule_files_text_stays_text_in_the_terminal(awkward_rules):
    assert MARKUP in run("simulate", awkward_rules, "--games", 20).words


@pytest.mark.parametrize("width", [20, 50, 80, 200])
@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_every_figure_shows_in_any_terminal(width, encoding):
    sheet = compose(report_of(race(), 200, changed=race(head_start=1)))
    file = io.TextIOWrapper(io.BytesIO(), encoding)
    Console(file=file, width=width).print(Drawn(sheet))
    file.seek(0)
    text = file.read()
    assert all(
        cell in text for table in sheet.parts for row in table.rows for cell in row.cells if " " not in cell
    )
    assert max(map(len, text.splitlines())) <= min(width, 100)
