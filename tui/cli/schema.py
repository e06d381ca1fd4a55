"""`rulesdsl schema`"""

from __future__ import annotations

import json


def command() -> None:
    """Print the JSON Schema of rule files, with which an editor can complete and explain them."""
    print(schema_text(), end="")


def schema_text() -> str:
    from rulesdsl.reading import schema

    return json.dumps(schema(), indent=2) + "\n"
