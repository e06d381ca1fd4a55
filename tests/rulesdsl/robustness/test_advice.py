"""Following a message's advice removes that error. Run this as a module to try every slip in every place."""

import difflib
import random
import re
import sys
from dataclasses import replace
from functools import partial

import pytest

from rulesdsl import Diagnostic
from rulesdsl.diagnostics import Report
from rulesdsl.reading import read_bundle
from tests.rulesdsl.reading.samples import GAME, plain
from tests.rulesdsl.robustness.advice import mended, outcomes
from tests.rulesdsl.robustness.mutants import mutants
from tests.rulesdsl.robustness.properties import bundle
from tests.rulesdsl.robustness.slips import IN_CODE, IN_FILE, MARKET, REWRITTEN, slipped, sound_bundles
from tests.rulesdsl.robustness.test_messages import CASES
from tests.rulesdsl.robustness.verdicts import errors_of, with_text

SLIPS = [*IN_CODE, *IN_FILE, *REWRITTEN]


def problems_in(sound, files):
    return errors_of(with_text(sound, files[sound["files"][-1]["name"]]), with_warnings=True)


def files_of(sound, text):
    return {file["name"]: file["text"] for file in with_text(sound, text)["files"]}


def meaning(bundle):
    """The merged rules, but for their spacing."""
    return re.sub(r"\s|\\n", "", repr(plain(read_bundle(bundle, Report()).root)))


def changes(one, other):
    return difflib.unified_diff(
        *(each["files"][-1]["text"].split("\n") for each in (one, other)), n=0, lineterm=""
    )


def follow_to_the_end(slip, number, text):
    sound = sound_bundles()[number]
    files = mended(files_of(sound, text), partial(problems_in, sound))
    if slip not in REWRITTEN:
        result = with_text(sound, files[sound["files"][-1]["name"]])
        assert meaning(result) == meaning(sound), "\n".join(
            ["the advice leads to another game:", *changes(sound, result)]
        )


def try_slip(slip):
    """At one of the places where it can be made: in our own game, if there is any there."""
    for number in range(len(sound_bundles())):
        if texts := list(slipped(slip, number)):
            return follow_to_the_end(slip, number, random.Random(slip).choice(texts))
    raise LookupError(f"no game has a place for the slip {slip}")


@pytest.mark.slow
@pytest.mark.parametrize("slip", SLIPS)
def test_the_advice_for_a_slip_leads_back_to_the_game(slip):
    try_slip(slip)


@pytest.mark.slow
def test_the_advice_in_every_stored_message_removes_it():
    followed = 0
    for case in CASES.values():

        def problems_of(files, case=case):
            return case.diagnostics({name.removesuffix(".yaml"): text for name, text in files.items()})

        files = {f"{name}.yaml": text for name, text in case.files.items()}
        files.setdefault("game.yaml", GAME)
        followed += sum(bool(outcomes(problem, files, problems_of)) for problem in problems_of(files))
    assert followed >= 150


@pytest.mark.slow
def test_the_advice_for_random_misspellings_and_shifts_removes_them():
    sound, followed = sound_bundles()[0], 0
    for mutant in random.Random(1).sample(list(mutants(MARKET)), 60):
        files = files_of(sound, mutant.of(MARKET))
        for problem in problems_in(sound, files)[:1]:
            followed += bool(outcomes(problem, files, partial(problems_in, sound)))
    assert followed >= 25


def test_the_advice_for_stray_signs_removes_them():
    sound, chance, followed = bundle(GAME), random.Random(1), 0
    edges = [found.start() for found in re.finditer(r"\b|[\n\]}\[{]", GAME)]
    for _ in range(150):
        at = chance.choice(edges)
        files = files_of(sound, GAME[:at] + chance.choice(":-#&*!|>?%@'\"[]{}()=,;\t“") + GAME[at:])
        for problem in problems_in(sound, files)[:1]:
            followed += bool(outcomes(problem, files, partial(problems_in, sound)))
    assert followed >= 50


@pytest.mark.parametrize(
    ("slip", "good", "bad"),
    [
        ("= for ==", "write `==`", "write `=`"),
        ("is not", "write `!=`", "write `==`"),
        ("no quotes in a list", r'write "(.*)"', r'write "[\1]"'),
        ("a tag on a map", "delete it", "write `not`"),
        ("a comment in a long value", "delete it.*", "check the indent"),
        ("three dots between sections", "delete this line", "take away the spaces before it"),
        ("a prompt's text without its argument", r"answer\(asker\)", "answer(who)"),
        ("len", "write `count`", "write `count` somewhere"),
    ],
)
def test_bad_advice_is_caught(slip, good, bad, monkeypatch):
    printed = Diagnostic.__str__
    monkeypatch.setattr(
        Diagnostic, "__str__", lambda found: printed(replace(found, help=re.sub(good, bad, found.help)))
    )
    with pytest.raises(AssertionError, match=r"as it was|nothing to do|another game|never ends|not clear"):
        try_slip(slip)


if __name__ == "__main__":
    tried = failed = 0
    for slip in sys.argv[1:] or SLIPS:
        for number in range(len(sound_bundles())):
            for text in slipped(slip, number):
                tried += 1
                try:
                    follow_to_the_end(slip, number, text)
                except AssertionError as error:
                    failed += 1
                    print(f"--- {slip}: {error}")
    print(f"{tried - failed} of {tried} slips were mended by following the advice.")
    sys.exit(bool(failed))
