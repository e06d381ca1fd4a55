"""What to say about a key that does not belong where it is."""

from __future__ import annotations

import re
from collections.abc import Collection

from rulesdsl.diagnostics import Report, Span, closest, suggest
from rulesdsl.reading.commands import COMMAND_FORMS
from rulesdsl.reading.nodes import Scalar
from rulesdsl.reading.validation import Schema, every_key, linked_schema
from rulesdsl.reading.yaml_tree import Items, Pairs, Raw, Text

_NOUNS = {
    "step": "a step",
    "option": "an option",
    "card": "a named card",
    "group": "a group of cards",
    "trigger": "a trigger",
    "grid": "a grid",
    "hexes": "a board of hexagons",
    "zone": "a zone",
    "team": "a team",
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
    "teams": "north_south: [p1, p3]",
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
    "width": ("columns",),
    "height": ("rows",),
    "when": ("if",),
    "options": ("choices",),
    "values": ("choices",),
}


# Keys that have no counterpart, by where they were written.
_INSTEAD = {
    ("step", "elif"): "start a new step with `- else if: CONDITION`, and put its steps under `then:`.",
    ("step", "until"): "write `while: not CONDITION`.",
    ("step", "in"): "it all goes on one line: `for: NAME in LIST`.",
    ("choice", "where"): "it goes on the line of the list: `from: LIST where CONDITION`.",
    ("choice", "choices"): "write `from`.",
    ("choice", "optional"): "use `min: 0` and `max: 1`. On a card, `may` lets the player decline.",
    ("trigger", "do"): "say when the steps run, with `before`, `instead` or `after`.",
    ("card", "who"): "to ask another player, make the question a step of the card's `do`.",
    ("card", "unless"): "put it under the action that plays the card, as in `REASON: card == NAME and …`.",
    ("variable", "choices"): "a variable that holds a kind's member has a `type`, as in `type: suit`.",
    ("option", "type"): "its `default` tells its type. For a kind's members, use `choices: KIND`.",
    ("zone", "hidden"): "say who sees its cards, as in `seen_by: nobody`.",
    ("zone", "face_down"): "say who sees its cards, as in `seen_by: nobody`.",
}
_INSTEAD["step", "elseif"] = _INSTEAD["step", "elif"]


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
    elif schema.get("shape") == "step" and name in COMMAND_FORMS:
        message, help, meant = f"the command `{name}` takes no colon", "delete the colon.", None
        if key.span.source.text[key.span.end + 1 : key.span.end + 80].lstrip(" ")[:1] in "{\n":
            help = f"write it on one line, as `{COMMAND_FORMS[name]}`."
    elif (schema.get("shape"), name) in _INSTEAD:
        help, meant = _INSTEAD[schema["shape"], name], None
    elif schema.get("shape") == "example_step" and (seat := re.fullmatch(r"(?i)p(?:layer)? *(\d+)", name)):
        help, meant = f"write `p{seat[1]}`.", None
    elif meant is None and not top and name in linked_schema()["properties"]:
        help = f"if it starts the section `{name}`, take away the spaces before it. Here {help}."
    elif meant in written and not synonym:
        help = f"there is a `{meant}` already. Join the two, or delete one."
    elif meant is None and schema.get("shape") in ("group", "card") and name not in every_key():
        help = f"a card's own values go under `fields`, as in `fields: {{{name}: …}}`. Here {help}."
    elif meant is None and top and not closest(name, known):
        help = f"if it belongs to the section above, indent it. Otherwise {help}."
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
    typed = raw.span.text
    if schema.get("shape") == "players":
        ends = re.fullmatch(r"\[?([0-9]{1,2}) *(?:[-–,]|\.\.|to|or) *([0-9]{1,2})\]?", typed)
        help = f"write `{{min: {ends[1]}, max: {ends[2]}}}`." if ends else ""
        help = help or "write one number, or a range as in `players: {min: 2, max: 4}`."
        message = "`players` cannot be " + ("a list" if "\n" in typed else f"`{typed}`")
        report.error(_with_quotes(raw), "bad-value", message, help)
        return
    help = f"its keys are {', '.join(f'`{each}`' for each in keys)}." if keys else "write `NAME: …` for each."
    if mended := _as_keys(key.text, typed, schema):
        help = mended
    elif key.text in _ENTRIES and not keys:
        help = f"on the lines below it, write each as in `{_ENTRIES[key.text]}`."
    elif schema.get("shape") == "example" and isinstance(raw, Items):
        mended = "put these under a line `steps:`."
    elif schema.get("shape") == "member" and "(" in typed:
        help = f"under `kinds` comes the kind's name, under that the member's, and then `{key.text}`."
    if isinstance(raw, Items):
        message = f"`{key.text}` takes keys, not a list"
        help = mended or f"leave out the dashes or brackets; {help}"
    else:
        message = f"`{key.text}` takes keys, each with a colon and a space after it"
    report.error(_with_quotes(raw), "wrong-shape", message, help)


def _with_quotes(raw: Raw) -> Span:
    is_quoted = isinstance(raw, Text) and raw.style in ("'", '"') and raw.text != ""
    return Span(raw.span.source, raw.span.start - is_quoted, raw.span.end + is_quoted)


def _as_keys(key: str, typed: str, schema: Schema) -> str:
    """What to write for a value that plainly stands for some keys."""
    shape, listed = schema.get("shape"), re.fullmatch(r"\[?([^\W\d]\w*(?:, *[^\W\d]\w*)*)\]?", typed)
    names = re.findall(r"\w+", listed[1]) if listed else []
    if slip := re.fullmatch(r"(\w+(?:\([\w, ]*\))?) *(?:=(?!=)|:) *(\S.*)", typed):
        return f"write `{{{slip[1]}: {slip[2]}}}`."
    if typed.lower() in _WAYS_TO_REMOVE:
        return "to remove it, write `null`."
    if typed.isdigit() and "copies" in schema.get("properties", ()):
        return f"for that many of each, write `{{copies: {typed}}}`."
    if key == "choose" and (choice := re.fullmatch(r"(\w+) (?:from|in) ([\w.]+)", typed)):
        return f"write `{{{choice[1]}: {choice[2]}}}`."
    if names and shape == "kind":
        return f"write `[{', '.join(names)}]`."
    if names and not shape and key in ("zones", "for"):
        return f"write `{{{', '.join(f'{name}: ' + (name if key == 'for' else '{}') for name in names)}}}`."
    return ""


def not_one_value(key: Scalar, raw: Raw, report: Report) -> None:
    inner = raw.pairs[0][0] if isinstance(raw, Pairs) else raw
    found = "keys of its own" if isinstance(raw, Pairs) else "a list"
    help = "check the indent of this line. If it is all one text, put it in quotes."
    if re.match(r"(?:- +)?(?:let|return)\b", raw.span.text):
        help = (
            "write one expression. To name a part of it, give that a definition of its own, under `define`."
        )
    elif re.match(r"(?:- +)?(?:if|before|after):", raw.span.text):
        help = (
            "write one expression, such as `A if CONDITION else B`. In a house rule, `base` is the old one."
        )
    report.error(inner.span, "wrong-shape", f"`{key.text}` takes one value, not {found}", help)


def too_far_in(key: Raw, help: str, report: Report) -> None:
    report.error(key.span, "indent", f"`{key.span.text}` does not belong at this level", help)


def nothing_under(key: Raw, report: Report) -> None:
    help = "if the lines below belong to it, they need a larger indent than it has. If not, give it a value."
    report.error(key.span, "no-value", f"`{key.span.text}` has nothing after it or under it", help)
