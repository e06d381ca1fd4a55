import re

import pytest
import yaml
from jsonschema import Draft202012Validator

from rulesdsl.folders import bundled_games
from rulesdsl.reading import schema
from tests.rulesdsl.reading.samples import HEAD


class EditorLoader(yaml.SafeLoader):
    """Editors hand the schema JSON, in which every key is text."""

    def construct_mapping(self, node, deep=False):
        self.flatten_mapping(node)
        return {str(key.value): self.construct_object(value, deep=True) for key, value in node.value}


def complaints(text):
    return [
        error.message for error in Draft202012Validator(schema()).iter_errors(yaml.load(text, EditorLoader))
    ]


def undescribed(part):
    if isinstance(part, dict):
        for group in ("properties", "patternProperties"):
            yield from (key for key, inner in part.get(group, {}).items() if not inner.get("description"))
        for inner in part.values():
            yield from undescribed(inner)


def test_it_is_a_schema_with_a_description_on_every_key():
    Draft202012Validator.check_schema(schema())
    assert list(undescribed(schema())) == []


def test_it_has_the_sections_of_the_reference():
    reference = (bundled_games().parent / "docs/language.md").read_text(encoding="utf-8")
    table = reference.partition("## Sections")[2].partition("###")[0]
    listed = {name for cell in re.findall(r"(?m)^\| (`.*?) \|", table) for name in re.findall(r"\w+", cell)}
    assert listed == set(schema()["properties"])


@pytest.mark.parametrize("path", sorted(bundled_games().glob("*/*.yaml")), ids=lambda path: path.stem)
def test_an_editor_accepts_the_bundled_files(path):
    assert complaints(path.read_text(encoding="utf-8")) == []


@pytest.mark.parametrize(
    "body",
    [
        "actions: {play: null, rest: {when: null, after: [end]}}",
        "flow:\n  take_turn(player): {before: end}\n  main: null",
        "flow:\n  main:\n    - say Score: 3\n    - {if: a, then: [end]}",
        "prompts: {turn: {card}}\nplayers: 2\nexamples: {One: null}",
    ],
)
def test_an_editor_accepts_house_rules(body):
    assert complaints(HEAD + body) == []


@pytest.mark.parametrize(
    "body",
    [
        "zone: {}",
        "zones: {bin: {look: heap}}",
        "flow: {main: [{if: a}]}",
        "zones: {my bin: {}}",
        "players: {min: a}",
    ],
)
def test_an_editor_refuses_mistakes(body):
    assert complaints(HEAD + body)
