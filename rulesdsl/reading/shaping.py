"""Walks a file's YAML beside the schema, and gives each value the one form that the checker expects."""

from __future__ import annotations

import re

from rulesdsl.diagnostics import Diagnostic, Report, Span
from rulesdsl.reading import misreadings, recovery, wrong_keys
from rulesdsl.reading.misreadings import CONTROLS
from rulesdsl.reading.nodes import Entry, Map, Node, Scalar, Seq
from rulesdsl.reading.validation import Removal, Schema, inside, linked_schema, report_bad_name
from rulesdsl.reading.yaml_tree import Items, Pairs, Raw, Text

FLAGS = {"true": "true", "yes": "true", "on": "true", "false": "false", "no": "false", "off": "false"}
_NULLS = ("null", "Null", "NULL", "~")
_NUMBER = re.compile(r"([-+]?[0-9]{1,18})(?:\.00?)?")  # `1.000` may mean a thousand.
_SHORT_FOR = {
    "sheet": "file",
    "choice": "from",
    "requirement": "that",
    "option": "default",
    "variable": "start",
    "team": "members",
    "strategy": "prefer",
    "preference": "move",
}
# These are maps first of all: with nothing under them they are empty, and their own keys are no names.
_MOSTLY_MAPS = ("option", "variable")


def whole_number(text: str) -> str | None:
    found = _NUMBER.fullmatch(text)
    return str(int(found.group(1))) if found else None


class Shaper:
    """Each method returns None for a value that it reported and had to drop."""

    def __init__(self, report: Report, on_trial: bool = False) -> None:
        self.report = report
        self._on_trial = on_trial
        self.damaged: set[str] = set()
        self._section = ""
        self._has_lost_a_name = False

    def file(self, raw: Pairs) -> Map:
        return self._map(raw, linked_schema(), "")

    def _drop(self, span: Span, code: str, message: str, help: str) -> None:
        self.report.error(span, code, message, help)
        self._damage()

    def _damage(self) -> None:
        self.damaged.update([self._section] if self._section else linked_schema()["properties"])

    def _value(self, raw: Raw, schema: Schema, key: Scalar) -> Node | None:
        shape = schema.get("shape", "")
        has_keys = "additionalProperties" in schema
        if isinstance(raw, Text) and not raw.style and raw.text in _NULLS:
            return Removal(raw.text, raw.span)
        if isinstance(raw, Text) and raw.blank:
            if shape in _MOSTLY_MAPS or (has_keys and "string" not in schema["type"]):
                return Map({}, key.span)
            if not misreadings.became_a_comment(key.text, raw, self.report):
                help = "write it after the colon, or indented on the lines below. `null` would remove it."
                self.report.error(key.span, "no-value", f"`{key.text}` has no value", help)
            self._damage()
            return None
        if shape == "steps":
            return self._steps(raw, schema["else"])
        if shape == "procedure":
            return self._procedure(raw, schema, key)
        if shape == "words" or (shape == "per" and isinstance(raw, Items)):
            return self._words(raw, key)
        if shape == "preferences":
            return self._preferences(raw, schema["items"], key)
        if has_keys:
            return self._keyed(raw, schema, key)
        if "items" in schema and shape != "per":
            return self._example_steps(raw, schema["items"], key)
        return self._scalar(raw, schema, key)

    def _scalar(self, raw: Raw, schema: Schema, key: Scalar) -> Scalar | None:
        shape = schema.get("shape", "")
        scalar: Scalar | None
        if isinstance(raw, Items) and shape in ("expression", "listing"):
            scalar = recovery.list_expression(raw, keep_quotes=shape == "expression")
        else:
            scalar = recovery.one_line(raw)
        if scalar is None:
            wrong_keys.not_one_value(key, raw, self.report)
            self._damage()
            return None
        if shape == "text" and isinstance(raw, Text):
            if misreadings.swallowed_a_section(raw, linked_schema()["properties"], self.report):
                self.damaged.update(linked_schema()["properties"])
            misreadings.lost_its_end(raw, self.report)
            misreadings.in_curly_quotes(raw, self.report)
        elif shape == "flag":
            scalar.text = FLAGS.get(scalar.text.lower(), scalar.text)
        elif shape == "number" or 1 in schema.get("enum", ()):
            scalar.text = whole_number(scalar.text) or scalar.text
        elif word := _fixed_word(scalar.text, schema):
            scalar.text = word
        return scalar

    def _words(self, raw: Raw, key: Scalar) -> Seq | None:
        items = recovery.rejoined_items(raw) if isinstance(raw, Items) else [raw]
        if isinstance(raw, Text) and not raw.style and "," in raw.text and "(" not in raw.text:
            parts = re.finditer(r"[^,\s](?:[^,]*[^,\s])?", raw.text)
            return Seq([Scalar(part.group(), raw.span_of(*part.span())) for part in parts], raw.span)
        for item in items:
            if not isinstance(item, Text) or not item.text:
                help = f"write them as in `{key.text}: [one, another]`."
                self._drop(item.span, "wrong-shape", f"`{key.text}` takes a name or a list of names", help)
                return None
        return Seq(
            [Scalar(item.text, item.span, item.offsets) for item in items if isinstance(item, Text)], raw.span
        )

    def _keyed(self, raw: Raw, schema: Schema, key: Scalar) -> Node | None:
        """A map, or the short form that some maps have."""
        shape = schema.get("shape", "")
        if isinstance(raw, Pairs):
            return self._map(raw, schema, key.text)
        is_dashed = isinstance(raw, Items) and not raw.inline
        if shape in _SHORT_FOR and not (
            shape in _MOSTLY_MAPS and (is_dashed or key.text in schema["properties"])
        ):
            return self._short_form(raw, schema, key, _SHORT_FOR[shape])
        if shape == "players" and isinstance(raw, Text) and whole_number(raw.text):
            return self._short_form(raw, schema, key, "min", "max", "default")
        if shape in ("grid", "hexes", "expectation"):
            return self._scalar(raw, {"shape": "expression"}, key)
        if (
            shape in ("kind", "links")
            and isinstance(raw, Items)
            and all(isinstance(each, Text) for each in raw.items)
        ):
            bare = [(name, Pairs([], name.span, inline=True)) for name in raw.items]
            return self._map(Pairs([*bare], raw.span, inline=True), schema, key.text)
        if isinstance(raw, Items) and not raw.items:
            return Map({}, raw.span)
        wrong_keys.not_keys(key, raw, schema, self.report)
        self._damage()
        return None

    def _short_form(self, raw: Raw, schema: Schema, key: Scalar, *names: str) -> Map | None:
        entries = {}
        for name in names:
            value = self._value(raw, schema["properties"][name], key)
            if value is None:
                return None
            entries[name] = Entry(Scalar(name, key.span), value)
        return Map(entries, raw.span)

    def _procedure(self, raw: Raw, schema: Schema, key: Scalar) -> Map | None:
        if (
            isinstance(raw, Pairs)
            and not recovery.is_sentence(raw)
            and not any(isinstance(each, Text) and each.text in CONTROLS for each, _ in raw.pairs)
        ):
            return self._map(raw, schema["then"], key.text)
        return self._short_form(raw, schema["then"], key, "do")

    def _steps(self, raw: Raw, schema: Schema) -> Seq:
        items: list[Raw] = recovery.rejoined_items(raw, are_steps=True) if isinstance(raw, Items) else [raw]
        steps = [self._step(item, schema) for item in misreadings.without_stray_dashes(items, self.report)]
        return Seq([step for step in steps if step is not None], raw.span)

    def _step(self, raw: Raw, schema: Schema) -> Node | None:
        if isinstance(raw, Items):
            self._drop(
                raw.span, "steps", "a step cannot be a list", "give each step one dash, and line them up."
            )
            return None
        if isinstance(raw, Text):
            if not raw.text:
                self._drop(
                    raw.span, "steps", "this step is empty", "write a command after the dash, or delete it."
                )
                return None
            if misreadings.has_a_bullet(raw, self.report) or misreadings.ran_together(raw, self.report):
                self._damage()
                return None
            if raw.text.startswith("say "):
                misreadings.lost_its_end(raw, self.report)
            return recovery.one_line(raw)
        if misreadings.misshapen_control(raw, self.report):
            self._damage()
            return None
        if recovery.is_sentence(raw) and raw.pairs[0][0].span.text not in CONTROLS:
            return recovery.as_typed(raw.span)
        return self._control(raw, schema)

    def _control(self, raw: Pairs, schema: Schema) -> Map | None:
        step = self._map(raw, schema | {"patternProperties": {}}, "")
        whole = len(step.entries) == len(recovery.rejoined_pairs(raw, set(schema["properties"])))
        if whole and not misreadings.mismatched_control(step, self.report):
            return step
        self._damage()
        return None

    def _preferences(self, raw: Raw, schema: Schema, key: Scalar) -> Seq:
        preferences: list[Node] = []
        for item in raw.items if isinstance(raw, Items) else [raw]:
            if isinstance(item, Items) or (isinstance(item, Text) and (item.blank or item.text in _NULLS)):
                help = "write one move after each dash, as in `- pass`."
                self._drop(item.span, "wrong-shape", f"each line of `{key.text}` needs a move", help)
            elif isinstance(item, Pairs) and [
                key.span.text in schema["properties"] for key, _ in item.pairs
            ] == [False]:
                help = "a move with a condition looks like `- {move: MOVE, when: CONDITION}`."
                self._drop(item.span, "wrong-shape", "this preference has no `move`", help)
            elif isinstance(shaped := self._keyed(item, schema, key), Map):
                kept = {name: entry for name, entry in shaped if not isinstance(entry.value, Removal)}
                preferences.append(Map(kept, shaped.span))
        return Seq(preferences, raw.span)

    def _example_steps(self, raw: Raw, schema: Schema, key: Scalar) -> Seq:
        steps: list[Node] = []
        for item in raw.items if isinstance(raw, Items) else [raw]:
            if isinstance(item, Pairs) and item.pairs:
                steps.append(_null_as_empty(self._map(item, schema, key.text), schema))
            else:
                help = "write it as in `- p1: MOVE` or `- expect: CONDITION`."
                self._drop(item.span, "wrong-shape", "an example's step needs a key and a colon", help)
        return Seq(steps, raw.span)

    def _is_misplaced(self, pairs: list[tuple[Raw, Raw]], index: int, schema: Schema, owner: str) -> bool:
        """Reports a heading that is level with the lines meant to be under it."""
        key, value = pairs[index]
        if self._on_trial or index + 1 == len(pairs) or not (isinstance(value, Text) and value.blank):
            return False
        name, known = key.span.text, schema.get("properties", ())
        keys = [each.span.text for each, _ in pairs] if known and name not in known else []
        takes_any_value = (schema["additionalProperties"] or {}).get("shape") in _MOSTLY_MAPS
        if set(keys[:index]) & set(keys[index + 1 :]):
            wrong_keys.too_far_in(key, f"if it is no part of `{owner}`, line it up with that.", self.report)
        elif (
            not known
            and name in linked_schema()["properties"]
            and (takes_any_value or any(self._trial(pair, schema) for pair in pairs[index + 1 :]))
        ):
            wrong_keys.too_far_in(key, "if it starts a section, take away the spaces before it.", self.report)
        elif self._lost_its_lines(pairs[index : index + 2], schema):
            wrong_keys.nothing_under(key, self.report)
        else:
            return False
        return True

    def _lost_its_lines(self, pairs: list[tuple[Raw, Raw]], schema: Schema) -> bool:
        key = pairs[0][0]
        if own := self._trial(pairs[0], schema):
            return own.code == "no-value" or (own.code == "unknown-key" and "did you mean" not in own.help)
        below = self._trial(pairs[1], schema)
        next_key, inner = pairs[1][0].span, schema["additionalProperties"] or {}
        if below and next_key.text in inner.get("properties", ()):
            return True
        if below is None or "did you mean" in below.help:
            return False
        return key.span.text in linked_schema()["properties"] or (
            below.line == next_key.line and not (isinstance(pairs[1][1], Pairs) and inner)
        )

    def _trial(self, pair: tuple[Raw, Raw], schema: Schema) -> Diagnostic | None:
        """The first error in one pair, taken alone."""
        trial = Shaper(Report(patient=True), on_trial=True)
        trial._map(Pairs([pair], pair[0].span, inline=False), schema, "")
        return next((found for found in trial.report.diagnostics if found.severity == "error"), None)

    def _fits(self, raw: Raw, schema: Schema, key: Scalar) -> bool:
        """Whether a guess at a misspelt key leaves its value sound."""
        if self._on_trial:
            return True
        trial = Shaper(Report(patient=True), on_trial=True)
        trial._value(raw, schema, key)
        return not trial.report.failed

    def _map(self, raw: Pairs, schema: Schema, owner: str) -> Map:
        known: Schema = schema.get("properties", {})
        naming = schema.get("propertyNames", {}).get("shape")
        pairs = recovery.rejoined_pairs(raw, set(known))
        written = {key.text for key, _ in pairs if isinstance(key, Text)}
        entries: dict[str, Entry] = {}
        seen: dict[str, Scalar] = {}
        for index, (raw_key, raw_value) in enumerate(pairs):
            if schema is linked_schema():
                self._section = ""
            if not raw.inline and self._is_misplaced(pairs, index, schema, owner):
                self._section = ""  # What follows could belong to any section.
                self._damage()
                break
            key = recovery.one_line(raw_key) or Scalar("", raw_key.span)
            name = key.text.partition("(")[0].rstrip() if naming == "signature" else key.text
            inner = inside(schema, name)
            if not inner:
                meant = wrong_keys.unknown_key(key, schema, owner, written, self.report)
                if meant is None or not self._fits(raw_value, known[meant], key):
                    self._damage()
                    continue
                name, inner, key = meant, known[meant], Scalar(meant, key.span)
            if schema is linked_schema():
                self._section = name
            if not name or (naming and not _is_name(name, key.text)):
                report_bad_name(key, self.report, naming == "signature")
                self._damage()
            elif name in seen:
                help = f"the first is on line {seen[name].span.line}. Join the two, or rename or delete one."
                self._drop(key.span, "repeated-key", f"`{name}` is written twice", help)
            else:
                seen[name] = key
                if (value := self._value(raw_value, inner, key)) is not None:
                    entries[name] = Entry(key, value)
                    if self._has_lost_a_name and not known:
                        break
                elif not known and name in inner.get("properties", ()):
                    self._has_lost_a_name = True
                    break  # It has lost the name that it was under, and so have those after it.
        self._has_lost_a_name &= not known
        return Map(entries, raw.span)


def _null_as_empty(step: Map, schema: Schema) -> Map:
    """A step is never merged, so nothing would take away a `null` that stands where keys belong."""
    for name, entry in step:
        inner = inside(schema, name) or {}
        if inner.get("type") == ["object", "null"]:
            is_map = isinstance(entry.value, Map)
            entry.value = _null_as_empty(entry.map, inner) if is_map else Map({}, entry.value.span)
    return step


def _fixed_word(text: str, schema: Schema) -> str | None:
    """A colour or a look, in any capitals."""
    word = "grey" if text.lower() == "gray" else text.lower()
    return word if word.isalpha() and word in (schema.get("enum") or schema.get("examples") or ()) else None


def _is_name(name: str, key: str) -> bool:
    """Finer than the schema's pattern, which has to let every other script through whole."""
    return name.isidentifier() and (name == key or key.endswith(")"))
