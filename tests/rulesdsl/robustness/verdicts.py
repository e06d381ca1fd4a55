"""Loads rules that may be broken, and judges what is said about them."""

import re
from copy import deepcopy

from interpreter import Game
from interpreter.examples import read_examples
from rulesdsl import RulesError
from rulesdsl.diagnostics import Report
from rulesdsl.folders import bundled_games
from rulesdsl.loading import load_bundle
from rulesdsl.reading import read

LIBRARY_TALK = re.compile(
    r"Traceback|while (scanning|parsing)|<block|<stream|<unicode|\btoken\b|Token\(|\$END|__ANON"
    r"|mapping values|is not of type|is not valid under|required property|Additional properties"
    r"|object at 0x|NoneType"
)


def bundled_files():
    return sorted(path for path in bundled_games().glob("*/*.yaml") if path.parent.name != "parts")


def bundle_of(path):
    """The bundle for a game or a house rule, whose own file is the last."""
    return read(path, [], Report()).bundle


def with_text(bundle, text):
    changed = deepcopy(bundle)
    changed["files"][-1]["text"] = text
    return changed


def errors_of(bundle, set_up=False, with_warnings=False):
    """Anything but a `RulesError` is left to fail the test."""
    try:
        rules = load_bundle(bundle)
        assert_well_told(rules.warnings, bundle)
        if mistakes := [found for example in read_examples(rules) for found in example.mistakes]:
            raise RulesError(mistakes)
        if set_up:
            _play_a_little(Game(rules))
    except RulesError as error:
        assert error.diagnostics
        assert_well_told(error.diagnostics, bundle)
        return error.diagnostics
    return rules.warnings if with_warnings else ()


def _play_a_little(game):
    state = game.start(seed=1)
    for _ in range(8):
        state.view(0)
        if state.result is not None:
            break
        state.apply(state.legal_moves()[-1])


def assert_well_told(diagnostics, bundle):
    texts = {file["name"]: file["text"] for file in bundle["files"]}
    for found in diagnostics:
        assert found.code, found
        assert found.file in texts, found
        assert 1 <= found.line <= len(re.split(r"\r\n|\r|\n", texts[found.file])), found
        assert 1 <= found.column <= len(found.excerpt) + 1, found
        assert str(found).replace("\n", "").isprintable() or not re.search(
            "[\0-\t\v-\x1f\x7f-\x9f]", str(found)
        )
        talk = LIBRARY_TALK.search(found.message + found.help)
        assert not talk or any(talk[0] in text for text in texts.values()), found
