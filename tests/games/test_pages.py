import pytest

from tests.games.support import PAGES
from tests.support.bundled import game_names, house_rule_names, rules_for


@pytest.mark.parametrize("game", game_names())
def test_a_game_has_a_page_with_its_options_and_house_rules(game):
    index, page = ((PAGES / name).read_text(encoding="utf-8") for name in ("README.md", f"{game}.md"))
    assert f"]({game}.md)" in index
    for option in rules_for(game).options:
        assert f"| `{option}` |" in page
    for house_rule in house_rule_names(game):
        assert f"`{house_rule}`" in index
        assert f"games/{game}/{house_rule}.yaml" in page
