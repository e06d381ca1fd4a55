"""`rulesdsl rules`"""

from __future__ import annotations

from itertools import zip_longest
from typing import TYPE_CHECKING, Annotated

import typer

from tui.cli.common import GameArgument, PlayersOption, SetOption, WithOption, load_rules
from tui.cli.printing import Page

if TYPE_CHECKING:
    from interpreter.contracts.rulebook import RuleEntry, RuleSection

_DIAGRAMS_ACROSS = 6


def command(
    game: GameArgument,
    house_rules: WithOption = None,
    settings: SetOption = None,
    players: PlayersOption = None,
    code: Annotated[
        bool, typer.Option("--code", help="Also show the code that the file has words for.")
    ] = False,
) -> None:
    """Show the rules in force, and what each house rule changed."""
    rules = load_rules(game, house_rules, settings)
    from interpreter import Game
    from interpreter.contracts.rulebook import in_words
    from interpreter.rulebook import rulebook

    whole, page = rulebook(Game(rules, players)), Page()
    book = whole if code else in_words(whole)
    page.write(book["title"], style="bold")
    page.write(book["about"])
    page.write(book["credit"])
    diagrams = {section["title"]: section["entries"] for section in book["reference"]}
    house_rules_section: RuleSection = {"title": "House rules", "entries": book["house_rules"]}
    for section in [house_rules_section, *book["sections"]]:
        if section["entries"]:
            page.gap()
            page.write(section["title"].upper(), style="bold underline")
            _draw(page, [entry for entry in diagrams.pop(section["title"], ()) if "diagram" in entry])
            for entry in section["entries"]:
                _write(page, entry)
    if book != whole:
        page.gap()
        page.write("Add --code to see the code behind these words.", style="dim")


def _write(page: Page, entry: RuleEntry) -> None:
    from interpreter.contracts.rulebook import says_its_title

    symbol = entry.get("symbol", "")
    title = entry["title"] if says_its_title(symbol, entry) else f"{symbol} {entry['title']}".strip()
    if entry["changed_by"]:
        page.write(f"{title}  [house rule: {', '.join(entry['changed_by'])}]", 2, "bold yellow")
    else:
        page.write(title, 2, "bold")
    page.write(entry["about"], 4)
    for note in () if entry["lines"] else entry.get("notes", ()):
        page.write(note, 4, "italic", hanging=2)
    for line in entry["lines"]:
        nesting = len(line) - len(line.lstrip(" "))
        page.write(line.strip(), 4 + nesting, "cyan", hanging=4)


def _draw(page: Page, entries: list[RuleEntry]) -> None:
    for start in range(0, len(entries), _DIAGRAMS_ACROSS):
        blocks = [
            [entry["title"], *(" ".join(row).replace("o", entry["letter"][:1]) for row in entry["diagram"])]
            for entry in entries[start : start + _DIAGRAMS_ACROSS]
        ]
        widths = [max(map(len, block)) for block in blocks]
        for row in zip_longest(*blocks, fillvalue=""):
            page.write("   ".join(map(str.ljust, row, widths)).rstrip(), 2, wrap=False)
        page.gap()
