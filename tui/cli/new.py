"""`rulesdsl new`"""

from __future__ import annotations

import contextlib
import os
from pathlib import Path
from typing import Annotated

import typer

from rulesdsl import drafts
from rulesdsl.diagnostics import printable
from rulesdsl.shell import typed
from tui.cli.common import fail, load_rules
from tui.cli.schema import schema_text


def command(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="The file to write, as in my-rule.yaml.", show_default=False)
    ],
    extends: Annotated[
        str | None,
        typer.Option("--extends", metavar="GAME", help="Start a house rule for this game, not a whole game."),
    ] = None,
) -> None:
    """Write a commented starter that already plays: a whole game, or a house rule."""
    from interpreter import Game
    from interpreter.rulebook import starters
    from rulesdsl.reading import finding

    name = finding.name_of(file)
    if not name.strip(". "):
        fail(f"`{file}` is not a file's name. Give one such as `my-rule.yaml`.", status=2)
    path = Path(file if finding.has_rules_ending(file) else f"{file}.yaml")
    if extends is None:
        text = starters.game_starter(name)
    else:
        rules = load_rules(extends, None, None)
        parent = [rules.document.game, *rules.document.house_rules][-1]
        assert parent.path
        reference = finding.reference_to(parent.path, path)
        if printable(reference) != reference:
            fail(f"a rule file cannot name `{reference}`. Rename what shows as \ufffd in it, and try again.")
        text = starters.house_rule_starter(name, reference, Game(rules))
    _create(path, text)
    # Only editors read the schema, so the starter is good without it.
    with contextlib.suppress(OSError):
        drafts.create(path.with_name(starters.SCHEMA_FILE), schema_text())
    print(f"Wrote {printable(str(path))}. Open it in any editor, and then:\n")
    for verb, about in (("check", "finds mistakes"), ("test", "runs its examples"), ("play", "plays it")):
        print(f"  rulesdsl {verb:5} {typed(path)}   # {about}")


def _create(path: Path, text: str) -> None:
    try:
        if not os.path.lexists(path.parent):
            path.parent.mkdir(parents=True)
        drafts.create(path, text)
    except FileExistsError:
        fail(f"{path} already exists, and has been left as it is. Choose another name.")
    except OSError as error:
        fail(f"{path} cannot be written: {error.strerror}. Choose another folder or name.")
