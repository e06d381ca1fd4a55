import pytest

import rulesdsl
from tests.games.support import failing_examples, with_house_rule

STABBING_A_SHIELD = """
examples:
  Two stabs:
    steps:
      - until: ask p1 for turn
      - set: {p1.hand: 6S, p1.storage: 7S, p2.pledge.shields: 7C}
      - p1: stab p1.hand p2.pledge
      - expect: {p2.pledge.shields: empty, p2.pledge.swords: empty}
      - p1: stab p1.storage p2.pledge
      - expect: not alive(p2.pledge)
"""


def test_a_stab_cancels_a_shield(tmp_path):
    """Not among the house rule's own examples, which must also hold where shields block."""
    assert not failing_examples(with_house_rule(tmp_path, "shields-cancel", STABBING_A_SHIELD), ["Two stabs"])


@pytest.mark.parametrize(
    "house_rules", [["shields-block", "shields-cancel"], ["shields-cancel", "shields-block"]]
)
def test_the_shield_rules_stack_in_either_order(house_rules):
    assert not failing_examples(rulesdsl.load("four-kingdoms", house_rules))


def test_the_base_game_does_not_know_the_jester():
    text = rulesdsl.load("four-kingdoms").document.game.source.text.casefold()
    assert "pledge" in text
    assert "jester" not in text
    assert "joker" not in text
