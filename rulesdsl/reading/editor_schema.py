"""The JSON Schema for editors.

`schema.json` describes a file after shaping. An editor sees it before, so this widens the schema by
each thing that `shaping.py` and `recovery.py` put right.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from rulesdsl.reading.misreadings import CONTROLS
from rulesdsl.reading.shaping import FLAGS
from rulesdsl.reading.validation import Schema, strict_schema

# `errorMessage` is what editors built on VS Code's show in place of their own words.
_SPLIT_OFF = {
    "$comment": "In `{about: one, two}`, YAML takes `two` for a key with no value.",
    "type": "null",
    "errorMessage": "This is under a key that does not belong here. Check the key's spelling and indent.",
}
_END_OF_PARAMETERS = r"^[^(]*\)$"
_SENTENCE = rf"^(?!(?:{'|'.join(CONTROLS)}|elif|else) )\S+ "


def schema() -> dict[str, Any]:
    """The JSON Schema of a rule file: a game, a part or a house rule."""
    root = strict_schema()
    shapes = root["$defs"]
    for part in list(_parts(root)):
        if "additionalProperties" in part:
            _widen_map(part, shapes)
        elif all(isinstance(each, str | None) for each in part.get("enum", [0])):
            _allow_capitals(part, filter(None, part["enum"]))
    del shapes["name"], shapes["signature"]

    shapes["flag"] = {"enum": [True, False, None]}
    _allow_capitals(shapes["flag"], FLAGS)
    colors = [each for each in shapes["color"]["examples"] if each.isalpha()]
    shapes["color"]["pattern"] = _whole(f"{_any_capitals([*colors, 'gray'])}|#[0-9a-fA-F]{{6}}")
    shapes["color"]["patternErrorMessage"] = f'A color is {", ".join(colors)}, or "#rrggbb" in quotes.'
    shapes["number"]["pattern"] = _whole(r"[-+]?[0-9]{1,18}(?:\.00?)?")
    shapes["number"]["patternErrorMessage"] = "This must be a whole number."
    format = root["properties"]["format"]
    format["anyOf"] = [
        {"enum": format.pop("enum")[:1]},
        {"type": "string", "pattern": _whole(r"\+?0*1(?:\.00?)?")},
    ]

    # YAML takes a line with a colon in it for a map.
    sentence = {"description": "The rest of a line that has a colon in it.", "$ref": "#/$defs/text"}
    for part in (shapes["step"], shapes["procedure"]["then"]):
        part["patternProperties"] = {_SENTENCE: sentence}
    for name in ("expression", "word"):
        shapes[name]["type"].append("object")
        shapes[name] |= {"patternProperties": {_SENTENCE: sentence}, "additionalProperties": False}
    # It splits `[deal(a, 1, b)]` at its commas, and reads each piece as whatever it looks like.
    shapes["step"]["type"] += ["number", "boolean"]
    shapes["step"].pop("maxItems")
    shapes["words"]["items"] = shapes["per"]["items"] = {"not": {"type": "object"}}

    # Whatever an example gives as cards or as a move is taken as it was typed.
    shapes["listing"] = shapes["text"]
    for part in _parts({"": shapes["example"], " ": shapes["example_step"]}):
        if part.get("$ref") == "#/$defs/word":
            part["$ref"] = "#/$defs/text"
    steps = shapes["example"]["properties"]["steps"]
    steps |= {"type": [*steps["type"], "object"], "if": {"type": "object"}, "then": steps["items"]}
    prefer = shapes["preferences"]
    prefer |= {"type": shapes["strategy"]["type"], "if": {"type": "object"}, "then": prefer["items"]}
    return root


def _parts(part: Schema) -> Iterator[Schema]:
    yield part
    for inner in part.values():
        if isinstance(inner, dict):
            yield from _parts(inner)


def _widen_map(part: Schema, shapes: Schema) -> None:
    if isinstance(part["type"], list) and "array" not in part["type"]:
        part |= {"type": [*part["type"], "array"], "maxItems": 0}
    if naming := part.pop("propertyNames", None):
        name = naming["$ref"].rpartition("/")[2]
        pattern = shapes[name]["pattern"] + (f"|{_END_OF_PARAMETERS}" if name == "signature" else "")
        if "properties" in part:
            pattern = f"^(?!(?:{'|'.join(part['properties'])})$)(?:{pattern})"
        part["patternProperties"] = {pattern: part["additionalProperties"]}
        message = "This is under a key that cannot be a name. A name has only letters, digits and `_`."
        part["additionalProperties"] = {"type": "null", "errorMessage": message}
    elif part["additionalProperties"] is False:
        part["additionalProperties"] = _SPLIT_OFF


def _allow_capitals(part: Schema, words: Iterable[str]) -> None:
    """The plain words stay in an `enum`, which is what an editor completes from."""
    pattern = _whole(_any_capitals(words))
    message = (
        f"This must be one of {', '.join(str(each).lower() for each in part['enum'] if each is not None)}."
    )
    part["anyOf"] = [
        {"enum": part.pop("enum")},
        {"type": "string", "pattern": pattern, "patternErrorMessage": message},
    ]


def _any_capitals(words: Iterable[str]) -> str:
    """JSON Schema's patterns have no flag for this."""
    return "|".join("".join(f"[{letter}{letter.upper()}]" for letter in word) for word in words)


def _whole(pattern: str) -> str:
    return rf"^\s*(?:{pattern})\s*$"
