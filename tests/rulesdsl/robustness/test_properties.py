import pytest

from tests.rulesdsl.robustness.properties import PROPERTIES, try_property


@pytest.mark.slow
@pytest.mark.parametrize("name", PROPERTIES)
def test_it_holds_of_generated_input(name):
    try_property(name, examples=200, chosen_seed=1)
