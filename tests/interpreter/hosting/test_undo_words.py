"""The undo question and its notice name what is taken back, as each reader's own view showed it."""

from interpreter.match import Match, Setup
from tests.interpreter.hosting.support import Raw, hosting
from tests.interpreter.match.support import in_loop, until


def begun(game, seats, **setup):
    names = ["Ann", "Bo", "Cy", "Di"][: len(seats)]
    return Match.start(Setup(game, seats=seats, names=names, seed=1, **setup))


def named(text):
    return [line[2:] for line in text.split("\n") if line.startswith("· ")]


@in_loop
async def test_both_bids_of_a_round_are_named():
    async with hosting(begun("goofspiel", ["you", "guest"])) as host:
        guest = await Raw.join(host, 1)
        await host.play(0, "bid 7S")
        await guest.move("bid 9H")
        await host.undo(0)
        await guest.agree()
        await guest.caught_up()
        texts = (
            guest.of("question")[-1]["text"],
            guest.of("notice")[-1]["text"],
            host.heard.notices()[-1].text,
        )
        assert list(map(named, texts)) == [["Ann bids 7♠.", "Bo bids 9♥."]] * 3


@in_loop
async def test_a_secret_is_named_only_to_whoever_knew_it():
    for game, seats, own, others in (
        ("hearts", ["guest", "you", "you", "you"], "Ann passes {}.", "Ann passes a card."),
        ("goofspiel", ["guest", "you"], "Ann: Bid {}", "Ann's choice, not yet shown"),
    ):
        options = {"passing": "in_turn"} if game == "hearts" else {}
        async with hosting(begun(game, seats, options=options)) as host:
            guest, spectator = await Raw.join(host, 0), await Raw.join(host, None)
            move = guest.state["view"]["moves"][0]
            await guest.move(move["text"])
            await guest.request("undo")
            (question,) = await until(host.heard.questions)
            await host.answer(question, True)
            await guest.caught_up(), await spectator.caught_up()
            assert named(guest.of("notice")[-1]["text"]) == [own.format(move["args"][0]["text"][0]["text"])]
            at_the_host = host.heard.notices()[-1]
            for text in (question.text, spectator.of("notice")[-1]["text"], at_the_host.text):
                assert named(text) == [others]
            assert not at_the_host.private
