"""What the lobby says of a user's own rule files: their errors, and the positions saved in them."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import rulesdsl
from interpreter.examples import example_settings
from interpreter.records.as_example import other_house_rules
from rulesdsl.reading import decoding, finding
from rulesdsl.reading.sheets.files import ENDINGS

_KEYS_WITHOUT_RULES = {"format", "extends", "title", "about", "credit", "examples"}
_MOST_POSITIONS = 20


@dataclass(frozen=True)
class Position:
    """An example to start a game from."""

    title: str
    players: int | None
    options: tuple[tuple[str, str], ...]
    house_rules: tuple[str, ...]  # the last is its own file
    in_force: tuple[str, ...]  # the names of the others, and of those that it extends


@dataclass(frozen=True)
class Review:
    problem: str = ""
    positions: tuple[Position, ...] = ()
    has_rules: bool = True


def stamps() -> dict[Path, tuple[int, int]]:
    """When each of the user's rule files, and each sheet beside them, was last written; and its size."""
    paths, found = [path.absolute() for path in finding.own_files()], {}
    with suppress(OSError):
        for folder in {path.parent for path in paths}:
            paths += [path for path in folder.iterdir() if path.name.lower().endswith(ENDINGS)]
    for path in paths:
        try:
            status = path.stat()
        except OSError:
            continue
        found[path] = status.st_mtime_ns, status.st_size
    return found


def review(path: Path) -> Review:
    """A part, or a file that is not rules at all, has nothing to report."""
    try:
        if not finding.has_rules_ending(path.name) or not finding.looks_like_rules(decoding.read_bytes(path)):
            return Review()
        rules = rulesdsl.load(path.name if path.parent == Path.cwd() else path)
    except OSError:
        return Review()
    except rulesdsl.RulesError as error:
        return Review() if error.diagnostics[0].code == "not-game" else Review(str(error))
    if not rules.document.house_rules:
        return Review()
    *earlier, file = rules.document.house_rules
    has_rules = not _KEYS_WITHOUT_RULES.issuperset(file.root.entries)
    # A house rule's other examples are its tests.
    titles = [
        title for title in file.root.section("examples").entries if not has_rules or title == file.title
    ]
    others, positions = other_house_rules(file.source.text), []
    for title in titles[:_MOST_POSITIONS]:
        if title in rules.document.root.section("examples"):
            settings = example_settings(rules, title)
            in_force = (*others, *(each.name for each in earlier))
            options = tuple(settings.options.items())
            positions.append(Position(title, settings.players, options, (*others, str(path)), in_force))
    return Review("", tuple(positions), has_rules or not positions)
