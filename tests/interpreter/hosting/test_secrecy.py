"""What one seat is sent must not depend on anything that the seat cannot know."""

import pytest

import rulesdsl
from interpreter import Game
from interpreter.match import Match
from interpreter.records import write
from interpreter.records.format import Player
from interpreter.records.history import History
from tests.interpreter.hosting.support import Raw, hosting
from tests.interpreter.match.support import BIDDING, in_loop, start, until


async def kingdoms(folder, seed, second_hand, third_hand):
    """Every byte sent to the first seat and to a spectator, and then what the second seat was sent."""
    game = Game(rulesdsl.load("four-kingdoms", ["jester"]), 3)
    deal = f"shuffle deck gives 7H 8H {second_hand} {third_hand} 9S 6C 6D"
    seats = [Player(name, "guest") for name in ("Ann", "Bo", "Cy")]
    write(folder / f"{seed}.json", History(game, seed, opening=[deal]).record(seats))

    async with hosting(Match.resume(folder / f"{seed}.json")) as host:
        watcher, ann, bo, cy = [await Raw.join(host, seat) for seat in (None, 0, 1, 2)]
        for client, move, expected in [
            (ann, "pledge 10D", "refused"),  # in another hand in one game, and in the deck in the other
            (ann, "pledge 7H", "ok"),
            (ann, "pass", "refused"),
            (bo, "pledge 7H", "refused"),
            (bo, f"pledge {second_hand.split()[0]}", "ok"),
            (cy, f"pledge {third_hand.split()[1]}", "ok"),
            (ann, "reveal p2.storage p3.pledge", "refused"),
            (ann, "stab p1.hand p2.pledge", "ok"),
            (ann, "pass", "ok"),
            (bo, "shield p2.hand p2.pledge", "ok"),
        ]:
            assert (await client.move(move))["type"] == expected, move
        await ann.request("undo")
        await bo.agree()
        await cy.agree()
        assert (await bo.move("swap p2.storage"))["type"] == "ok"
        await bo.request("undo")
        await ann.agree()
        await cy.agree()
        await ann.caught_up()
        await ann.socket.close()
        await until(lambda: host.seats[0].away)
        for client, move in [(bo, "discard"), (bo, "pass"), (cy, "discard")]:
            assert (await client.move(move))["type"] == "ok"
        back = await Raw.join(host, 0)
        assert (await back.request("move", ask="0.0", move="discard"))["code"] == "turn"
        await back.socket.send("nonsense")
        await back.request("redo")
        await watcher.caught_up()
        return ann.texts + back.texts, list(watcher.texts), list(bo.texts)


@in_loop
async def test_a_seat_is_sent_the_same_whatever_the_others_hold(tmp_path):
    one = await kingdoms(tmp_path, 1, "10D JS", "QC KH")
    other = await kingdoms(tmp_path, 2, "X AC", "7D 8S")
    assert len(one[0]) > 25
    assert one[0] == other[0]
    assert one[1] == other[1]
    assert one[2] != other[2]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("target", "leak"),
    [
        ("interpreter.match.play.Play.view", lambda play, seat: play.history.now.view(1)),
        ("interpreter.match.play.Play.why_not_asked", lambda play, seat: play.history.now.digest()),
    ],
)
@in_loop
async def test_the_comparison_catches_a_leak(tmp_path, monkeypatch, target, leak):
    monkeypatch.setattr(target, leak)
    one = await kingdoms(tmp_path, 1, "10D JS", "QC KH")
    assert one[0] != (await kingdoms(tmp_path, 2, "X AC", "7D 8S"))[0]


@pytest.mark.slow
@in_loop
async def test_early_answers_reach_nobody_not_even_through_a_hint(tmp_path):
    transcripts = []
    for seed, bid in [(1, "bid 1"), (2, "bid 9")]:
        async with hosting(start(tmp_path, "guest,guest,guest", BIDDING, seed)) as host:
            first, second, third = [await Raw.join(host, seat) for seat in range(3)]
            await first.move(bid)
            await third.move(bid)
            assert (await second.request("hint"))["hints"]
            transcripts.append(list(second.texts))
    assert transcripts[0] == transcripts[1]
