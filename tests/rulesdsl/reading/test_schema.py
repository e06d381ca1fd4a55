import re

import pytest
import yaml
from jsonschema import Draft202012Validator

from rulesdsl.folders import bundled_games
from rulesdsl.reading import schema
from rulesdsl.reading.validation import strict_schema
from tests.rulesdsl.reading.editors import complaints, house_rules
from tests.rulesdsl.reading.samples import GAME, HEAD
from tests.rulesdsl.robustness.properties import bundle
from tests.rulesdsl.robustness.slips import MARKET
from tests.rulesdsl.robustness.verdicts import errors_of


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
        "zones: {bin: {ordered: Yes, look: Row}}\nkinds: {rank: {low: {color: PURPLE}}}",
        "kinds:\n  piece:\n    rook: {about: Straight, and far, moves: rays(orthogonal, 3)}",
        "actions: {play: null, rest: {when: null, after: [end]}}",
        "flow:\n  take_turn(player): {before: end}\n  main: null",
        "flow:\n  main:\n    - say Score: 3\n    - {if: a, then: [end]}",
        "prompts: {turn: {card}}\nplayers: 2\nexamples: {One: null}",
    ],
)
def test_an_editor_accepts_house_rules(body):
    assert complaints(HEAD + body) == []


def refused_though_they_load(texts):
    """Loading is the slow part, so only what an editor refuses is loaded."""
    for text in texts:
        try:
            said = complaints(text)
        except yaml.YAMLError:
            continue
        if said and not errors_of(bundle(GAME, text)):
            yield f"{text}{said}"


@pytest.mark.slow
def test_an_editor_accepts_whatever_loads():
    assert not complaints(MARKET)
    assert not list(refused_though_they_load(house_rules()[:600]))


def test_a_schema_that_is_too_strict_is_caught(monkeypatch):
    monkeypatch.setattr("tests.rulesdsl.reading.editors._VALIDATOR", Draft202012Validator(strict_schema()))
    assert next(refused_though_they_load(house_rules()[:600]), None)


def test_an_editor_is_still_offered_the_plain_words():
    zone = schema()["$defs"]["zone"]["properties"]
    assert zone["look"]["anyOf"][0]["enum"] == ["pile", "row", "column", "count", None]


@pytest.mark.parametrize(
    "body",
    [
        "zone: {}",
        "zones: {bin: {look: heap}}",
        "flow: {main: [{if: a}]}",
        "zones: {my bin: {}}",
        "players: {min: a}",
        "players: {min: 1.5}",
        "zones: {bin: {ordered: maybe}}",
        "zones: {bin: {seenby: owner}}",
        "zones: [bin]",
        "kinds: {rank: {low: {color: gren}}}",
        "actions: {play: {when: {if: a}}}",
        "actions: {play: {choose: me.hand}}",
        "flow:\n  main:\n    - if deck: end",
        "flow:\n  main:\n    - shuffle: deck",
        "examples: {One: {steps: [p1 play H]}}",
    ],
)
def test_an_editor_refuses_mistakes(body):
    assert complaints(HEAD + body)
