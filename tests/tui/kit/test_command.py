"""The command's flags, and what it says when it cannot go on."""

from pathlib import Path

import pytest

from tests.tui.cli.running import rulesdsl
from tests.tui.kit.reading import Printed, deck_of, write_game


@pytest.mark.parametrize(
    ("flags", "status", "said"),
    [
        ([], 2, "say what to write"),
        (["--pdf", "kit.pdf", "--paper", "a9"], 2, "`a4` or `letter`"),
        (["--pdf", "kit.pdf", "--size", "5x5"], 2, "poker"),
        (["--pdf", "kit.pdf", "--changed"], 2, "`--changed` needs a change"),
        (["--pdf", "game.yaml"], 1, "ends in `.pdf`"),
        (["--pdf", "nowhere/kit.pdf"], 1, "there is no folder nowhere"),
        (["--png", "game.yaml"], 1, "it is a file"),
        (["--png", "game.yaml/under"], 1, "cannot write"),
        (["--pdf", "kit.pdf", "--players", "9"], 1, "9"),
    ],
)
def test_a_bad_flag_is_explained_and_nothing_is_written(flags, status, said):
    rules = Path(write_game(deck_of({"mill": {}}))).read_bytes()
    outcome = rulesdsl("print", "game.yaml", *flags)
    assert outcome.status == status
    assert said in outcome.err
    assert [path.read_bytes() for path in Path().iterdir()] == [rules]


def test_without_the_extra_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr("tui.cli.print.find_spec", lambda name: None)
    outcome = rulesdsl("print", "pig", "--pdf", "kit.pdf")
    assert outcome.status == 1
    assert "'.[print]'" in outcome.err


def test_the_kit_is_for_so_many_players():
    kit = Printed("pig", "--players", "5")
    assert "FOR5PLAYERS" in kit.pages[0].text.replace(" ", "")
    assert sum("Reference" in cell for cell in kit.fronts[0].cells()) == 5
    assert "Player 5" in kit.labelled("Score sheet")[0].text


def test_a_game_that_cannot_be_played_yet_can_be_printed():
    actions = {"claim": {"offered": "turn", "when": "count(deck) > 5", "do": "win me"}}
    variables = {"gold": {"per": "player", "title": "Gold"}}
    kit = Printed(
        write_game(deck_of({"mill": {}}), {"field": {"grid": "2x2"}}, actions=actions, vars=variables)
    )
    assert "Mill" in kit.cards()[0]
    assert kit.labelled("Field")
    assert "Gold" in kit.labelled("Score sheet")[0].text
