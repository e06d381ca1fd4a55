"""What to say about a key that does not belong where it is."""

from __future__ import annotations

import re
from collections.abc import Collection

from rulesdsl.diagnostics import Report, closest, suggest
from rulesdsl.reading.misreadings import COMMAND_WORDS
from rulesdsl.reading.nodes import Scalar
from rulesdsl.reading.validation import Schema, every_key, linked_schema
from rulesdsl.reading.yaml_tree import Items, Pairs, Raw, Text

_NOUNS = {
    "step": "a step",
    "option": "an option",
    "card": "a named card",
    "group": "a group of cards",
    "grid": "a grid",
    "zone": "a zone",
    "variable": "a variable",
    "choice": "a choice",
    "action": "an action",
    "requirement": "a requirement",
    "example": "an example",
    "example_step": "an example's step",
}
_ENTRIES = {
    "unless": "The reason to refuse: CONDITION",
    "require": "What must be true: CONDITION",
    "choose": "card: me.hand",
    "sides": "pips: 1..6",
    "for": "value: 1..9",
    "flow": "main:",
    "zones": "deck: {}",
}
_WAYS_TO_REMOVE = ("none", "no", "off", "false", "never", "remove", "removed", "delete", "disabled")
# Words that people reach for, and the keys that they may mean.
_SYNONYMS = {
    "name": ("title",),
    "description": ("about",),
    "author": ("credit",),
    "designer": ("credit",),
    "version": ("format",),
    "variables": ("vars",),
    "definitions": ("define",),
    "settings": ("options",),
    "tests": ("examples",),
    "import": ("include",),
    "if": ("when",),
    "condition": ("when", "that"),
    "effect": ("do",),
    "steps": ("do",),
    "then": ("do",),
    "visible": ("seen_by",),
    "visibility": ("seen_by",),
    "capacity": ("holds",),
    "count": ("copies",),
    "default": ("start",),
    "initial": ("start",),
    "value": ("start", "default"),
    "minimum": ("min",),
    "maximum": ("max",),
    "winner": ("wins",),
}


def unknown_key(
    key: Scalar, schema: Schema, owner: str, written: Collection[str], report: Report
) -> str | None:
    """Reports it, and returns the key that was surely meant, so that checking can go on with that."""
    name, known, top = key.text, list(schema["properties"]), schema is linked_schema()
    noun = _NOUNS.get(schema.get("shape", ""), f"`{owner}`")
    message = f"a rule file has no section `{name}`" if top else f"{noun} has no key `{name}`"
    synonym = next((each for each in _SYNONYMS.get(name.lower(), ()) if each in known), None)
    meant = synonym or (None if name in every_key() else closest(name, known))
    help = f"did you mean `{synonym}`?" if synonym else suggest(name, known)
    if ":" in name and name.partition(":")[0] in known:
        message, help, meant = (
            "this colon needs a space after it",
            f"write `{name.replace(':', ': ', 1)}`.",
            None,
        )
    elif schema.get("shape") == "step" and name in COMMAND_WORDS:
        message, help, meant = f"the command `{name}` takes no colon", "delete the colon.", None
    elif schema.get("shape") == "step" and name in ("elif", "elseif", "else if"):
        help, meant = "write `else:`, and under it `- if:` with the condition.", None
    elif schema.get("shape") == "step" and name == "until":
        help, meant = "write `while: not CONDITION`.", None
    elif schema.get("shape") == "example_step" and (seat := re.fullmatch(r"(?i)p(?:layer)? *(\d+)", name)):
        help, meant = f"write `p{seat[1]}`.", None
    elif meant is None and not top and name in linked_schema()["properties"]:
        help = f"if it starts the section `{name}`, take away the spaces before it. Here {help}."
    elif meant is None:
        help = f"check its indent. Here {help}." if not closest(name, known) else help
    report.error(key.span, "unknown-key", message, help)
    return None if meant in written else meant


def not_keys(key: Scalar, raw: Raw, schema: Schema, report: Report) -> None:
    """`key` should have keys under it, and has a value or a list."""
    keys = list(schema.get("properties", ()))
    if key.text in keys:
        help = "it needs a name above it, with a smaller indent. Check the indents here and just above."
        report.error(key.span, "indent", f"`{key.text}` does not belong at this level", help)
        return
    help = f"its keys are {', '.join(f'`{each}`' for each in keys)}." if keys else "write `NAME: …` for each."
    typed = raw.text.lower() if isinstance(raw, Text) else ""
    if slip := re.fullmatch(r"([\w()]+) *[=:] *(\S.*)", raw.text if isinstance(raw, Text) else ""):
        help = f"write `{slip[1]}: {slip[2]}`."
    elif key.text in _ENTRIES and not keys:
        help = f"on the lines below it, write each as in `{_ENTRIES[key.text]}`."
    elif typed in _WAYS_TO_REMOVE:
        help = f"to remove it, write `{key.text}: null`."
    elif typed.isdigit() and "copies" in keys:
        help = f"for that many of each, write `{key.text}: {{copies: {typed}}}`."
    elif schema.get("shape") == "member" and "(" in typed:
        help = f"under `kinds` comes the kind's name, under that the member's, and then `{key.text}`."
    if isinstance(raw, Items):
        message, help = f"`{key.text}` takes keys, not a list", f"leave out the dashes or brackets; {help}"
    else:
        message = f"`{key.text}` takes keys, each with a colon and a space after it"
    report.error(raw.span, "wrong-shape", message, help)


def not_one_value(key: Scalar, raw: Raw, report: Report) -> None:
    inner = raw.pairs[0][0] if isinstance(raw, Pairs) else raw
    found = "keys of its own" if isinstance(raw, Pairs) else "a list"
    help = "check the indent of this line. If it is all one text, put it in quotes."
    if isinstance(inner, Text) and inner.text in ("if", "before", "after"):
        help = (
            "write one expression, such as `A if CONDITION else B`. In a house rule, `base` is the old one."
        )
    report.error(inner.span, "wrong-shape", f"`{key.text}` takes one value, not {found}", help)


def too_far_in(key: Raw, help: str, report: Report) -> None:
    report.error(key.span, "indent", f"`{key.span.text}` does not belong at this level", help)


def nothing_under(key: Raw, report: Report) -> None:
    help = "if the lines below belong to it, they need a larger indent than it has. If not, give it a value."
    report.error(key.span, "no-value", f"`{key.span.text}` has nothing after it or under it", help)
