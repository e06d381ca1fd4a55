import re
from pathlib import Path

import pytest

from rulesdsl import RulesError, limits
from tests.rulesdsl.robustness.oversize import OVERSIZE, load_and_play

LIMITS = {name: value for name, value in vars(limits).items() if name.isupper()}


@pytest.mark.parametrize("case", OVERSIZE)
def test_passing_a_limit_is_refused_and_the_limit_named(case):
    with pytest.raises(RulesError) as refusal:
        load_and_play(OVERSIZE[case]())
    assert any(f" {LIMITS[case.split()[0]]:,}" in found.message for found in refusal.value.diagnostics), (
        refusal.value
    )


def test_every_limit_has_a_case():
    assert {case.split()[0] for case in OVERSIZE} == set(LIMITS)


def test_the_manual_lists_every_limit():
    page = (Path(__file__).parents[3] / "docs/limits.md").read_text(encoding="utf-8")
    listed = re.findall(r"(?m)^\| [^|]+ \| ([\d,]+) \|$", page.partition("## Speed")[0])
    assert sorted(int(each.replace(",", "")) for each in listed) == sorted(LIMITS.values())
