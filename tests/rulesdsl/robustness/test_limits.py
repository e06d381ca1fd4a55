import pytest

from rulesdsl import RulesError, limits
from tests.rulesdsl.robustness.oversize import OVERSIZE, load_and_play

LIMITS = {name: value for name, value in vars(limits).items() if name.isupper()}


@pytest.mark.slow
@pytest.mark.parametrize("case", OVERSIZE)
def test_passing_a_limit_is_refused_and_the_limit_named(case):
    with pytest.raises(RulesError) as refusal:
        load_and_play(OVERSIZE[case]())
    assert any(f" {LIMITS[case.split()[0]]:,}" in found.message for found in refusal.value.diagnostics), (
        refusal.value
    )


def test_every_limit_has_a_case():
    # Older positions are forgotten, and nothing is refused.
    assert {case.split()[0] for case in OVERSIZE} == set(LIMITS) - {"POSITIONS_REMEMBERED"}
