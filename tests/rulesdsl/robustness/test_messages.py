import pytest

from tests.rulesdsl.robustness.cases import TOPICS, cases_in

CASES = {f"{topic.stem}: {case.title}": case for topic in TOPICS for case in cases_in(topic)}


@pytest.mark.parametrize("title", CASES)
def test_the_full_text(title):
    assert CASES[title].expected
    assert CASES[title].text() == CASES[title].expected
