import re
from itertools import permutations

import pytest
import yaml

import rulesdsl
from interpreter import Game
from rulesdsl.folders import bundled_games
from tests.games.support import with_house_rule


def test_no_grid_matches_both_sides_of_a_palace_card():
    """Tries every grid, without the engine's own matching."""
    text = (bundled_games() / "throne-room" / "throne-room.yaml").read_text(encoding="utf-8")
    section = text[text.index("\ncards:") : text.index("\nrequire:")]
    cards = yaml.safe_load(section)["cards"]["palace_cards"]["named"]
    grids = "\n".join({"".join(grid) for grid in permutations("KQPRRBBNN")})
    assert len(cards) == 9
    for card in cards.values():
        sides = (side.replace("/", "") for side in card["sides"]["layout"])
        front, back = (set(re.findall(f"^{side}$", grids, re.MULTILINE)) for side in sides)
        assert front
        assert back
        assert not front & back


@pytest.mark.parametrize(
    ("sides", "reason"),
    [
        ("KQP/.../..., .../.../RBN", "No grid matches both sides"),
        ("KK./.P./..., Q../.K./..R", "three of the Courtiers"),
        ("KQ./.../..., Q../.K./..R", "three of the Courtiers"),
    ],
)
def test_mistyped_palace_faces_are_refused(tmp_path, sides, reason):
    text = "cards: {palace_cards: {named: {card_1: {sides: {layout: [" + sides + "]}}}}}"
    with pytest.raises(rulesdsl.RulesError, match=reason):
        Game(with_house_rule(tmp_path, "throne-room", text))
