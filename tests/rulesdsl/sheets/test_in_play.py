"""A sheet reaches the open table, saves, guests and workers, and its unused columns reach none of them."""

import json

import pytest

from interpreter.hosting import join
from interpreter.match import Match, Setup
from tests.interpreter.hosting.support import address, hosting
from tests.interpreter.match.support import in_loop, running, until
from tests.support.sheets import CSV, RULES, written
from tests.tui.cli.running import rulesdsl

NOTES = ("cut this one", "ask Sam")


def started(folder, seats=("you", "you"), **options):
    rules = RULES.replace("main: ask p1 for turn", "main: [ask p1 for turn, ask p2 for turn]")
    return Match.start(Setup(str(written(folder, rules=rules)), seats=seats, seed=1, options=options))


def costs(table):
    cards = [card["face"] for place in table.view(0)["places"] for card in place["cards"]]
    return {face["name"]: each["of"]["value"] for face in cards for each in face["figures"]}


@in_loop
async def test_saving_the_sheet_reloads_the_table_and_keeps_the_moves_and_settings(tmp_path):
    match, sheet = started(tmp_path, **{"old_road.cost": 7}), tmp_path / "cards.csv"
    async with running(match) as heard:
        await match.play(0, "take mill")
        sheet.write_text(CSV.replace("2,3,", "2,free,"), encoding="utf-8")
        await until(lambda: heard.notices("row 2, column C (cost)"))
        assert costs(match)["mill"] == "3"
        (tmp_path / "new").write_text(CSV.replace("2,3,", "2,5,"), encoding="utf-16")
        (tmp_path / "new").replace(sheet)
        await until(lambda: heard.notices("reloaded"))
    assert costs(match) == {"mill": "5", "kings_café": "0", "old_road": "7"}
    assert len(match.record.steps) == 1


@in_loop
async def test_a_save_and_a_guest_have_the_cards_without_the_file_or_the_notes(tmp_path):
    match = started(tmp_path, ("guest", "you"), **{"mill.cost": 4})
    async with hosting(match) as host:
        guest = await join(address(host, 0), "Ann")
        async with running(guest):
            sent = json.dumps([guest.view(0), guest.rulebook])
            assert costs(guest)["mill"] == "4" and guest.rulebook == match.rulebook
            await guest.play(0, "take mill")
    for file in ("cards.csv", "game.yaml"):
        (tmp_path / file).unlink()
    assert costs(Match.resume(match.path))["mill"] == "4"
    for text in (sent, match.path.read_text(encoding="utf-8")):
        assert "Flour, mostly." in text and not any(note in text for note in NOTES)


@pytest.mark.slow
def test_workers_get_the_sheet_and_the_setting(tmp_path):
    game = written(tmp_path, rules=RULES.replace("deck where", "deck where it == mill where"))
    outcome = rulesdsl("simulate", game, "--set", "mill.cost=41", "--games", 400, "--jobs", 2)
    assert outcome.status == 0 and "Seat 1 41 always" in " ".join(outcome.out.split()), (
        outcome.out + outcome.err
    )


def test_an_example_can_set_a_field(tmp_path):
    example = "examples:\n  Dear: {options: {mill.cost: 9}, steps: [{p1: take mill}, {scores: [9, 0]}]}\n"
    assert rulesdsl("test", written(tmp_path, rules=RULES + example)).out.endswith("1 passed, 0 failed\n")
