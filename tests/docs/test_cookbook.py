"""Follows the cookbook and the tutorials as a reader would.

A `yaml` or `csv` block starts with a comment that names its file. `with this section` means that its
sections take the place of the file's, or go at its end. A `console` block is run, and `…` in its output
stands for any text.
"""

import re
import shlex
from pathlib import Path

import pytest

from tests.tui.cli.running import rulesdsl

DOCS = Path(__file__).parents[2] / "docs"
COOKBOOK = (DOCS / "cookbook.md").read_text(encoding="utf-8")
RECIPES = dict(re.findall(r"(?ms)^## (.+?)\n(.*?)(?=^## |\Z)", COOKBOOK))


def blocks(page):
    return re.findall(r"(?ms)^```(yaml|csv|console)\n(.*?)^```", page)


def save(block):
    heading, _, body = block.partition("\n")
    name, _, is_part = heading.removeprefix("# ").partition(", with th")
    if not is_part:
        Path(name).write_text(block, encoding="utf-8")
        return name
    sections = _sections(Path(name).read_text(encoding="utf-8")) | _sections(body)
    Path(name).write_text("".join(sections.values()), encoding="utf-8")
    return name


def _sections(text):
    return {section.partition(":")[0]: section for section in re.split(r"(?m)^(?=\w+:)", text) if section}


def run(block):
    for command, expected in re.findall(r"(?ms)^\$ rulesdsl (.*?)\n(.*?)(?=^\$ |\Z)", block):
        outcome = rulesdsl(*shlex.split(command))
        pattern = ".*".join(map(re.escape, expected.split("…")))
        assert re.fullmatch(pattern, outcome.out, re.DOTALL), outcome.out + outcome.err


def follow(page):
    """Returns the files that it leaves."""
    names = {}
    for language, block in blocks(page):
        if language == "console":
            run(block)
        else:
            names[save(block)] = None
    return [name for name in names if name.endswith(".yaml")]


def assert_sound(name):
    checked, tested = rulesdsl("check", name), rulesdsl("test", name)
    assert "no problems" in checked.out, checked.out
    assert tested.status == 0, tested.out + tested.err
    assert " 0 failed" in tested.out


@pytest.mark.slow
@pytest.mark.parametrize("title", RECIPES)
def test_a_recipe_does_what_its_example_says(title):
    names = [name for name in follow(RECIPES[title]) if name != "mistyped.yaml"]
    assert names
    for name in names:
        assert "    steps:" in Path(name).read_text(encoding="utf-8")
        assert_sound(name)


def test_the_recipes_are_short():
    whole = [block for _, block in blocks(COOKBOOK) if "\nformat: 1" in block]
    assert len(whole) >= 10
    assert all(block.count("\n") <= 15 for block in whole)


@pytest.mark.slow
def test_recipes_stack():
    follow(RECIPES["Three dice"] + RECIPES["Pieces that cannot jump"])
    assert "no problems" in rulesdsl("check", "throne-room", "--with=three-dice", "--with=no-jumping").out


def test_the_example_in_the_manual_passes():
    _, block = blocks((DOCS / "examples.md").read_text(encoding="utf-8"))[0]
    Path("manual.yaml").write_text(block, encoding="utf-8")
    assert rulesdsl("test", "manual.yaml", "--only", "Two swaps free a heart").out.endswith(
        "1 passed, 0 failed\n"
    )


@pytest.mark.slow
@pytest.mark.parametrize("page", ["tutorial-house-rule.md", "tutorial-new-game.md", "tutorial-sheet.md"])
def test_a_tutorial_can_be_followed(page):
    names = follow((DOCS / page).read_text(encoding="utf-8"))
    assert names
    for name in names:
        assert_sound(name)
