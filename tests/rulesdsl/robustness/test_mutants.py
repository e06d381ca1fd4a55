import random

import pytest

from tests.rulesdsl.reading.samples import GAME
from tests.rulesdsl.robustness.mutants import complaint, mutants, trials
from tests.rulesdsl.robustness.properties import bundle
from tests.rulesdsl.robustness.verdicts import bundle_of, bundled_files, errors_of, with_text


@pytest.mark.slow
@pytest.mark.parametrize("path", bundled_files(), ids=lambda path: path.stem)
def test_a_sample_of_slips_in_each_bundled_file(path):
    sample = random.Random(path.stem).sample(list(trials(bundle_of(path))), 12)
    complaints = [found for stored, mutant in sample if (found := complaint(stored, mutant))]
    assert not complaints, "\n\n".join(complaints)


def test_every_slip_in_a_tiny_game():
    complaints = [found for mutant in mutants(GAME) if (found := complaint(bundle(GAME), mutant))]
    assert not complaints, "\n\n".join(complaints)


def test_each_kind_of_slip_breaks_something():
    stored = bundle(GAME)
    assert not errors_of(stored)
    for kind in ("misspell", "drop", "shift"):
        assert any(errors_of(with_text(stored, each.of(GAME))) for each in mutants(GAME) if each.kind == kind)
