"""The JSON Schema, and jsonschema's verdicts in our own words."""

from __future__ import annotations

import functools
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rulesdsl.diagnostics import Report, Span, closest, suggest
from rulesdsl.reading.nodes import Map, Node, Scalar, Seq

if TYPE_CHECKING:
    from jsonschema import ValidationError

Schema = dict[str, Any]


@dataclass(eq=False)
class Removal(Scalar):
    """`null`, which takes an entry away. None is left after the merge."""


def strict_schema() -> Schema:
    """What a file must be once it is shaped."""
    loaded: Schema = json.loads(Path(__file__).with_name("schema.json").read_text(encoding="utf-8"))
    return loaded


@functools.cache
def linked_schema() -> Schema:
    """The schema with each `$ref` replaced by its target, which carries its own name as `shape`."""
    root = strict_schema()
    definitions = root.pop("$defs")
    del root["$schema"]

    def link(part: Schema) -> None:
        for key, value in part.items():
            if isinstance(value, dict):
                if "$ref" in value:
                    part[key] = definitions[value["$ref"].rpartition("/")[2]]
                else:
                    link(value)

    for name, definition in definitions.items():
        link(definition)
        definition["shape"] = name
    link(root)
    return root


def inside(part: Schema, key: str) -> Schema | None:
    """The schema of a key's value, or None if no such key belongs in `part`."""
    patterns: dict[str, Schema] = part.get("patternProperties", {})
    by_pattern = (inner for pattern, inner in patterns.items() if re.search(pattern, key))
    return part.get("properties", {}).get(key) or next(by_pattern, part.get("additionalProperties")) or None


def schema_at(keys: Iterable[str]) -> Schema:
    """The schema of what lies under these keys, with lists passed over. It is empty if nothing can."""
    part = linked_schema()
    for key in keys:
        if part.get("shape") == "procedure":
            part = part["then"] if key in part["then"]["properties"] else part["else"]
        part = inside(part["else"] if part.get("shape") == "steps" else part.get("items", part), key) or {}
    return part


@functools.cache
def every_key() -> frozenset[str]:
    """The keys that mean something somewhere in a rule file."""
    root = strict_schema()
    return frozenset(key for part in [root, *root["$defs"].values()] for key in part.get("properties", ()))


def validate(root: Map, report: Report) -> set[str]:
    """Reports and drops whatever the schema refuses. Returns the sections that lost something."""
    from jsonschema import Draft202012Validator  # Slow to import, and listing games does without it.

    damaged = set()
    doomed: list[tuple[Map | Seq, str | Node]] = []
    for error in Draft202012Validator(linked_schema()).iter_errors(_plain(root)):
        path = list(error.absolute_path)
        is_name = "propertyNames" in error.relative_schema_path and error.validator == "pattern"
        if is_name and isinstance(error.schema, dict) and error.schema.get("shape") in ("name", "signature"):
            path.append(str(error.instance))
        if not path:
            continue  # A missing `format` has its own message.
        parent: Any = root
        for step in path[:-1]:
            parent = parent.items[step] if isinstance(parent, Seq) else parent[step].value
        if isinstance(parent, Seq):
            node = parent.items[int(path[-1])]
            _describe(error, "this step", node, report)
            doomed.append((parent, node))
        else:
            entry = parent[path[-1]]
            if is_name:
                report_bad_name(entry.key, report)
            else:
                _describe(error, f"`{path[-1]}`", entry.value, report)
            doomed.append((parent, str(path[-1])))
        damaged.add(str(path[0]))
    gone = {id(node) for _, node in doomed}
    for parent, what in doomed:
        if isinstance(parent, Map):
            parent.entries.pop(str(what), None)
    for sequence in {parent for parent, _ in doomed if isinstance(parent, Seq)}:
        sequence.items = [item for item in sequence.items if id(item) not in gone]
    return damaged


def report_bad_name(key: Scalar, report: Report, takes_parameters: bool = False) -> None:
    parameters = re.search(r" *[(\[{<]([\w, ]*)[)\]}>]$", key.text[-200:])
    if parameters and not takes_parameters:
        help = "only definitions, procedures, prompts and columns have them. An action's go under `choose`."
        report.error(key.span, "bad-name", f"`{key.text}` cannot have parameters here", help)
        return
    signature = f"({parameters[1]})" if parameters else ""
    mended = re.sub(r"\W+", "_", key.text.removesuffix(parameters[0] if parameters else "")).strip("_")
    mended = f"n{mended}" if mended[:1].isdigit() else mended
    help = "a name has only letters, digits and `_`, and does not start with a digit"
    help += f", so write `{mended}{signature}`." if mended.isidentifier() else "."
    report.error(key.span, "bad-name", f"`{key.text}` cannot be a name", help)


def _plain(node: Node) -> Any:
    if isinstance(node, Map):
        return {name: _plain(entry.value) for name, entry in node}
    if isinstance(node, Seq):
        return [_plain(item) for item in node.items]
    return None if isinstance(node, Removal) else node.text


def _describe(error: ValidationError, what: str, node: Node, report: Report) -> None:
    rules: Any = error.schema
    if isinstance(node, Map) and error.validator == "dependentRequired":
        key = next(key for key, _ in node if key in rules["dependentRequired"])
        (needed,) = rules["dependentRequired"][key]
        help = f"add `{needed}:` on a line of its own, lined up with `{key}`."
        report.error(node[key].key.span, "missing-key", f"this `{key}` has no `{needed}`", help)
        return
    typed = node.text if isinstance(node, Scalar) else "this"
    span: Span = node.span
    if what == "`format`":
        report.error(span, "format", f"`format` cannot be `{typed}`", "write `1`.")
    elif rules.get("shape") == "number":
        help = "write it in digits, such as `3`, and no more than 18 of them."
        report.error(span, "bad-value", f"{what} must be a whole number, not `{typed}`", help)
    elif rules.get("shape") == "color" and (digits := re.fullmatch(r"#?((?:[0-9a-fA-F]{3}){1,2})", typed)):
        color = "#" + "".join(digit * (6 // len(digits[1])) for digit in digits[1])
        is_quoted = span.source.text[span.start - 1] in "\"'"
        help = f"write `{color}`." if is_quoted else f'write "{color}"'
        report.error(span, "bad-value", f"{what} cannot be `{typed}`", help)
    elif what == "`look`" and typed.lower() in ("grid", "board"):
        help = "a zone is drawn as a grid when it has a size, as in `grid: 3x3`, and needs no `look`."
        report.error(span, "bad-value", f"{what} cannot be `{typed}`", help)
    elif rules.get("shape") == "flag":
        report.error(span, "bad-value", f"{what} cannot be `{typed}`", "write `true` or `false`.")
    else:
        allowed = [each for each in rules.get("enum", rules.get("examples", ())) if isinstance(each, str)]
        allowed = [f'"{each}"' if each.startswith("#") else each for each in allowed]
        help = suggest(typed, allowed)
        help += "." if help and not closest(typed, allowed) else ""
        report.error(span, "bad-value", f"{what} cannot be `{typed}`", help)
