"""Keeps a game that is being played as an example, in a rule file of its own."""

from __future__ import annotations

from pathlib import Path

from interpreter import Game
from interpreter.contracts.table import Refused
from interpreter.records.files import file_stem
from interpreter.records.format import Record
from rulesdsl import drafts
from rulesdsl.diagnostics import printable
from rulesdsl.shell import typed


def keep_as_example(game: Game, record: Record, title: str, folder: Path) -> tuple[Path, str]:
    """The new file, and the command that plays on from it. It never replaces a file."""
    from interpreter.records.as_example import example_file

    title = printable(title)
    path = folder / f"{file_stem(title).lower()}.yaml"
    text = example_file(game, record, title)
    try:
        drafts.create(path, text)
    except FileExistsError:
        raise Refused(f"There is already a file named {path.name}. Choose another title.") from None
    except OSError as error:
        raise Refused(f"Cannot write {printable(str(path))}: {error.strerror}.") from None
    # The file extends the last house rule only.
    others = [word for file in game.rules.document.house_rules[:-1] for word in ("--with", file.name)]
    return path, typed("rulesdsl", "play", path.name, *others, "--from", title)
