from tests.tui.app.driving import LARGE, in_a_loop, seated_at, start


def hand(match, seat):
    place = next(place for place in match.view(seat)["places"] if place["name"] == f"p{seat + 1}.hand")
    return [card["face"]["text"] for card in place["cards"]]


@in_a_loop
async def test_nothing_of_one_seat_is_left_for_the_next():
    match = start("four-kingdoms", ["you"] * 3, names=["Ann", "Bo", "Cy"])
    anns, bos = hand(match, 0), hand(match, 1)
    async with seated_at(match, LARGE) as person:
        assert "Pass to Ann" in person.text
        assert not any(card in person.text for card in anns)
        await person.press("space")
        assert all(card in person.text for card in anns)
        await person.press("enter", "enter")  # the second is a slip
        await person.sees("Pass to Bo")
        assert person.view["seat"] is None
        await person.press("h", "slash", "1", "l")
        assert not any(card in person.text for card in anns + bos)
        await person.press("escape")
        await person.click_on("show my cards")
        await person.until(lambda: all(card in person.text for card in bos))
        assert not any(card in person.text for card in anns)
        await person.press("l")
        assert "Ann" in person.text and not any(card in person.text for card in anns)
    assert len(match.record.steps) == 1


@in_a_loop
async def test_a_log_left_open_is_closed_before_the_next_person_looks():
    match = start("four-kingdoms", ["you"] * 3, names=["Ann", "Bo", "Cy"])
    async with seated_at(match) as person:
        await person.press("space", "l")
        await match.play(0, match.view(0)["moves"][0]["text"])
        await person.sees("Pass to Bo")
        assert person.app.screen is person.app.table_screen


@in_a_loop
async def test_undo_passes_the_keyboard_back_behind_the_curtain():
    async with seated_at(start("four-kingdoms", ["you"] * 3, names=["Ann", "Bo", "Cy"])) as person:
        await person.press("space", "enter")
        await person.sees("Pass to Bo")
        await person.press("space", "u")
        await person.sees("Pass to Ann")


@in_a_loop
async def test_there_is_no_curtain_without_secrets_or_for_one_person():
    async with seated_at(start("throne-room", ["you", "you"])) as person:
        await person.type("pass")
        await person.sees("You are Player 2")
        assert person.view["moves"]
    async with seated_at(start("four-kingdoms", ["you", "random", "random"])) as person:
        assert person.view["moves"] and "Pass to" not in person.text
