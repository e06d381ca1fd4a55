"""`rulesdsl schema`"""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated

import typer

from rulesdsl.diagnostics import printable
from tui.cli.common import fail


def command(
    output: Annotated[
        Path | None, typer.Option("--output", metavar="FILE", help="Write it to this .json file, as UTF-8.")
    ] = None,
) -> None:
    """Print the JSON Schema of rule files, with which an editor can complete and explain them."""
    if output is None:
        print(schema_text(), end="")
        return
    if output.suffix.lower() != ".json":  # lest a slip replace a rule file
        fail(f"--output needs a name that ends in .json, such as rulesdsl.schema.json, not {output}", 2)
    from rulesdsl import drafts

    try:
        with drafts.replacing(output) as file:
            file.write(schema_text().encode())
    except OSError as error:
        fail(f"cannot write {output}: {error.strerror}")
    print(f"Wrote {printable(str(output))}")


def schema_text() -> str:
    from rulesdsl.reading import schema

    return json.dumps(schema(), indent=2) + "\n"
