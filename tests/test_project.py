"""Promises about the source as a whole."""

import re
from pathlib import Path

import pytest

from tests.support.bundled import game_names

ROOT = Path(__file__).parents[1]
SOURCES = [path for package in ("rulesdsl", "interpreter", "tui") for path in (ROOT / package).rglob("*.py")]
PAGES = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
GAME_WORDS = (
    "jester joker knight bishop rook pawn queen pledge stab sword shield spades diamonds palace kingdom"
)
# Games whose names count only in quotes, in a path, or with a capital in the middle of a sentence.
ORDINARY_WORDS = ["go", "hex"]


def test_no_python_knows_a_game():
    words = [*GAME_WORDS.split(), *(name for name in game_names() if name not in ORDINARY_WORDS)]
    as_a_name = [rf"[\"'/]{word}(?:[\"'/]|\.yaml)|[\w,] {word.title()}\b" for word in ORDINARY_WORDS]
    pattern = re.compile("|".join([rf"(?i:\b({'|'.join(words)})s?\b)", *as_a_name]))
    found = [
        f"{path.relative_to(ROOT)}: {line.strip()}"
        for path in SOURCES
        for line in path.read_text(encoding="utf-8").splitlines()
        if pattern.search(line) and "such as" not in line.lower()
    ]
    assert len(SOURCES) > 100
    assert found == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
