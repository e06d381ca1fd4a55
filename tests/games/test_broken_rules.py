"""Examples that could not fail would prove nothing, so break a rule and see the right one fail."""

import pytest

import rulesdsl
from rulesdsl.folders import bundled_games
from tests.games.support import failing_examples

# The game, a piece of its file, what that becomes, and part of the title of the example that must notice.
BREAKS = [
    ("throne-room", "leaps(1, 2)", "leaps(1, 1)", "A Knight leaps"),
    ("throne-room", "reach(origin,", "slide(origin,", "The Queen takes"),
    ("throne-room", "is_double: not spent and ", "is_double: ", "needs both dice unused"),
    ("throne-room", "- flip player.pile.top", "- say nothing", "A first card that already matches"),
    ("throne-room", "> count(silent_hand) if", "< count(silent_hand) if", "Five cards on the Throne"),
    ("throne-room", "player.extra_turns += ", "mover.extra_turns += ", "your opponent's card"),
    ("throne-room", "king and not any(matched", "king and not all(matched", "if it completes a card"),
    ("throne-room", "player.next.pile or wins_a_tie", "wins_a_tie", "whoever moved"),
    ("four-kingdoms", "rank >= six", "rank > six", "Four players use a short deck"),
    ("four-kingdoms", "swap me.hand.top with place.top", "move me.hand to discards", "Published example 1"),
    ("four-kingdoms", "- move pile.top to discards", "- move pile.top to deck", "Published example 2"),
    ("four-kingdoms", "alive(player.pledge) and kingdom", "kingdom", "Published example 3"),
    ("four-kingdoms", "if: alive(player.storage)", "if: player.storage", "Published example 3"),
    ("four-kingdoms", "all(place.shields", "any(place.shields", "Nobody need win"),
    ("four-kingdoms", "- player.storage.swapped = false", "- say nothing", "swapped once in a turn"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("game", "right", "wrong", "title"), BREAKS, ids=[each[1] for each in BREAKS])
def test_an_example_notices_a_broken_rule(tmp_path, game, right, wrong, title):
    text = (bundled_games() / game / f"{game}.yaml").read_text(encoding="utf-8")
    assert text.count(right) == 1
    path = tmp_path / "broken.yaml"
    path.write_text(text.replace(right, wrong), encoding="utf-8")
    assert failing_examples(rulesdsl.load(path), [title])
