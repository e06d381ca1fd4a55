import pytest

from interpreter import bots
from tests.interpreter.match.support import DRAWING
from tests.tui.app.driving import LARGE, in_a_loop, using
from tui.app import LobbyApp
from tui.app.screens.table import TableScreen


@pytest.mark.slow
@in_a_loop
async def test_a_house_rules_strategy_is_offered_while_it_is_ticked(tmp_path):
    (tmp_path / "drawing.yaml").write_text(DRAWING)
    (tmp_path / "ways.yaml").write_text(
        "format: 1\ntitle: Ways\nextends: drawing\nstrategies: {hoarder: draw}\n"
    )
    async with using(LobbyApp(), LARGE) as person:
        await person.click_on("Drawing")
        await person.click_on("Ways")
        await person.until(lambda: "hoarder" in person.app.screen.query_one("SetupForm").choices.sitters)
        await person.click_on("Bot: normal")  # on its left, which steps back
        await person.press(*["right"] * (len(bots.ALL_NAMES) - bots.ALL_NAMES.index("easy")))
        await person.sees("Bot: hoarder")
        await person.click_on("Ways")
        await person.sees("Bot: normal")
        await person.click_on("Ways")
        await person.sees("Bot: hoarder")
        await person.click_on("Play    ")
        await person.until(lambda: isinstance(person.app.screen, TableScreen))
        assert [seat.kind for seat in person.app.screen.match.seats] == ["you", "hoarder"]
