"""Cards with text, counters, resources, score sheets and labels can all be read at the table."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.tiny import tiny
from tests.tui.app.driving import LARGE, NAMES, SMALL, in_a_loop, seated_at, start
from tui.app.pointing import Target

FAIR, BOXES = (Path(__file__).parent / "games" / f"{name}.yaml" for name in ("fair", "boxes"))
PHONE = (43, 38)
FORTUNE = "Look at the top three cards of your deck. Discard any of them, and put the rest back in any order"


def at_the(game, players, size):
    return seated_at(start(game, ["you"] + ["guest"] * (players - 1), names=NAMES[:players]), size)


def written(folder, text):
    (path := folder / "game.yaml").write_text(text, encoding="utf-8")
    return path


def reader_of(person):
    reader = person.area.query_one("CardReader")
    region, lines = reader.region, person.text.split("\n")
    shown = [line[region.x : region.right] for line in lines[region.y : region.bottom]]
    return " ".join(" ".join(shown).split()) if reader.display else ""


@pytest.mark.slow
@pytest.mark.parametrize("size", [SMALL, PHONE, LARGE])
@in_a_loop
async def test_a_market_and_a_hand_fit_and_the_card_under_the_cursor_is_whole(size):
    async with at_the(FAIR, 4, size) as ada:
        await ada.type("play cutpurse")
        await ada.sees("Crowd 2")
        felt = ada.area.felt
        assert (felt.max_scroll_x, felt.max_scroll_y) == (0, 0)
        assert all(felt.region_of(Target("place", f"stalls{number}")) for number in range(1, 18))
        assert all(word in ada.text for word in ("Bonfire", "Toll Booth", "×10", "Ale 1", "Fe 0"))
        while ada.area.cursor != Target("place", "stalls10"):
            await ada.press("right")
        assert reader_of(ada) == f"Fortune Teller Cost 3 Act {FORTUNE} that you like."


@in_a_loop
async def test_a_card_that_cannot_be_picked_is_read_with_the_mouse_or_the_list():
    async with at_the(FAIR, 2, SMALL) as ada:
        too_dear = ada.area.felt.region_of(Target("place", "stalls6"))
        await ada.pilot.hover(ada.area.felt, too_dear.offset + (2, 0))  # noqa: RUF005
        await ada.sees("Long Acre Cost 8 Points 6 Land")
        await ada.press("c")
        await ada.sees(f"Fortune Teller Cost 3 Act {FORTUNE}")
        assert "Farthing Cost 0 Money ×2 +1 coin" in ada.words


@in_a_loop
async def test_copies_lie_on_one_another_and_can_be_picked_one_by_one(tmp_path):
    game = """
        format: 1
        players: 1
        cards: {pack: {into: hand, named: {brick: {copies: 9, about: Heavy.}, straw: {about: Light.}}}}
        zones: {hand: {look: row}, wall: {look: count}}
        actions: {lay: {offered: turn, choose: {some: {from: hand, count: 3}}, do: move some to wall}}
        flow: {main: [ask p1 for turn, ask p1 for turn]}
    """
    async with at_the(written(tmp_path, game), 1, SMALL) as ada:
        brick = Target("card", "brick", "hand")
        await ada.sees("×9")
        await ada.click(brick)
        await ada.click(brick)
        await ada.sees("✓2/9")
        await ada.click(brick)
        await ada.press("enter")
        await ada.sees("Wall 3")


@pytest.mark.parametrize("size", [SMALL, PHONE])
@in_a_loop
async def test_a_long_face_and_a_long_label_are_not_cut(tmp_path, size):
    face, label = "Tollgate 5: whenever you buy a card, gain a point", "and then do a great deal more " * 3
    game = f"""
        format: 1
        players: 1
        cards: {{pack: {{into: hand, named: {{tollgate: {{show: "{face}"}}}}}}}}
        zones: {{hand: {{}}}}
        actions: {{play: {{offered: turn, choose: {{card: hand}}, label: Play it {label}at last}}}}
        flow: {{main: [ask p1 for turn]}}
    """
    async with at_the(written(tmp_path, game), 1, size) as ada:
        assert face in reader_of(ada)
        assert f"Play it {label}at last" in ada.words


@pytest.mark.slow
@pytest.mark.parametrize("size", [SMALL, PHONE, LARGE])
@in_a_loop
async def test_a_score_sheet_tells_a_zero_from_an_empty_box_and_every_label_is_listed(size):
    async with at_the(BOXES, 1, size) as ada:
        await ada.type("write chance")
        await ada.sees("Chance 0")
        assert "▶ 1 ones for" in ada.text
        assert "Ones 0" not in ada.words and "Total 0" in ada.words
        for move in ada.view["moves"]:
            await ada.sees("".join(part["text"] for part in move["label"]))
        assert (ada.area.felt.max_scroll_x, ada.area.felt.max_scroll_y) == (0, 0)


def test_a_cards_text_reaches_only_a_seat_that_knows_its_face():
    game = tiny(
        """
        format: 1
        players: 2
        cards:
          pack:
            into: deck
            corners: [cost]
            text: "Costs {cost}."
            named: {one: {fields: {cost: 71}, about: First.}, two: {fields: {cost: 72}, about: Second.}}
        zones: {deck: {seen_by: nobody}, hand: {per: player, seen_by: owner}}
        actions: {wait: {offered: turn}}
        flow: {main: [shuffle deck, deal 1 from deck to p1.hand, ask p1 for turn]}
        """,
        head="",
    )
    own, rival, onlooker = (json.dumps(game.start(0).view(seat).to_dict()) for seat in (0, 1, None))
    assert own.count("Costs 7") == 1 and ("First." in own) != ("Second." in own)
    assert not any(word in view for view in (rival, onlooker) for word in ("Costs", "First", "Second", "71"))


@in_a_loop
async def test_the_help_folds_the_code_away_and_has_it_on_a_page_of_its_own():
    async with seated_at(start("throne-room"), LARGE) as ada:
        await ada.press("question_mark", "right")
        await ada.sees("Any distance in a straight line.")
        assert "king.moves" not in ada.words
        await ada.click_on("Code")
        await ada.sees("king.moves: steps(orthogonal + diagonal)")


@in_a_loop
async def test_a_sheet_has_a_column_for_each_team(tmp_path):
    game = """
        format: 1
        players: 4
        teams: {reds: [p1, p3], blues: [p2, p4]}
        kinds: {round: [early, late]}
        vars: {won: {per: [round, team], start: 7, look: sheet}, coins: {per: player, title: Coins}}
        actions: {wait: {offered: turn}}
        flow: {main: [ask p1 for turn]}
    """
    async with at_the(written(tmp_path, game), 4, LARGE) as ada:
        assert "Reds Blues" in ada.words and "Early 7 7" in ada.words


@in_a_loop
async def test_on_a_phone_dice_shrink_before_the_sheet_loses_its_names():
    async with at_the(BOXES, 2, PHONE) as ada:
        assert "Three alike" in ada.words and "…" not in "".join(ada.text.split("\n")[:24])


@in_a_loop
async def test_a_name_that_is_too_long_for_the_sheet_takes_two_lines():
    async with at_the("five-dice", 2, (43, 24)) as ada:
        sheet = "\n".join(ada.text.split("\n")[:17])
        assert "…" not in sheet and (sheet.count("straight"), sheet.count("kind")) == (2, 3)
        assert (ada.area.felt.max_scroll_x, ada.area.felt.max_scroll_y) == (0, 0)


@pytest.mark.parametrize("game", ["five-dice", BOXES])
@in_a_loop
async def test_a_click_on_the_sheet_fills_that_box(game):
    async with at_the(game, 1, LARGE) as ada:
        await ada.click(Target("box", "chance"))
        await ada.until(lambda: any(var.get("blank") is False and "label" in var for var in ada.view["vars"]))
        await ada.click(Target("box", "chance"))
        await ada.sees("That cannot be picked now")
        boxes = [var for var in ada.view["vars"] if "label" in var]
        assert [var["label"]["value"] for var in boxes if not var["blank"]] == ["chance"]


@pytest.mark.parametrize("numbers", ["[one, two]", "[one, two, three]"])
@in_a_loop
async def test_a_box_may_stand_for_two_choices(tmp_path, numbers):
    game = f"""
        format: 1
        players: 1
        kinds: {{hue: [red, blue], step: {numbers}}}
        vars: {{ticked: {{per: [hue, step], start: false, look: sheet}}}}
        actions:
          tick: {{offered: turn, choose: {{row: step, column: hue}}, do: "column.ticked[row] = true"}}
        flow: {{main: [ask p1 for turn, ask p1 for turn]}}
    """
    async with at_the(written(tmp_path, game), 1, LARGE) as ada:
        await ada.click(Target("box", "blue two"))
        await ada.sees("Tick two blue")
        ticked = [[each["value"] for each in var["of"]] for var in ada.view["vars"] if var["value"]]
        assert ticked == [["blue", "two"]]


@in_a_loop
async def test_a_changed_figure_is_marked_and_the_reader_has_the_printed_one():
    async with seated_at(start("market-town", ["you", "guest"], example="Each Haggler"), LARGE) as ada:
        await ada.sees("Cost 4↓")
        await ada.press("c")
        await ada.sees("Crown Cost 4 (printed 6)")


@in_a_loop
async def test_a_box_is_blank_until_it_is_filled_even_with_a_zero():
    async with at_the("spades", 4, LARGE) as ada:
        assert ada.text.count("Bid –") == 4
        await ada.type("bid 0")
        await ada.sees("Bid 0 Tricks")
        assert ada.text.count("Bid –") == 3


@in_a_loop
async def test_a_finger_fills_a_box_with_its_second_tap():
    async with at_the("five-dice", 1, PHONE) as ada:
        ada.area.show(ada.view, replace(ada.area.scene.wording, touch=True))
        await ada.click(Target("box", "fours"))
        assert ada.area.cursor == Target("value", "fours", "box") and len(ada.view["log"]) == 1
        await ada.click(Target("box", "fours"))
        await ada.sees("in fours, for")
