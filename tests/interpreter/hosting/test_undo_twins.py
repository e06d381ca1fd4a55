"""Two games that look the same to a seat ask and tell it the same about undo and redo."""

import json
import random

import pytest

from interpreter.contracts.table import Changed, Refused
from interpreter.hosting.consent import Consent
from interpreter.records.history import History
from tests.interpreter.match.support import Heard, in_loop, start

PRIVATE = [
    "reveal deck.top to me",
    "roll me.cup",
    "shuffle deck",
    ["pick luck from [1, 2, 3]", "me.note = luck"],
    "me.note += 1",
]
OPEN = ["deal 1 from deck to me.hand", "me.points += 1", "reveal deck.top to me.next"]
SEATS = range(3)
EPISODES = ["move", "move move", "move undo", "undo redo", "move move undo undo move redo"]


def random_rules(rng):
    secret = {"offered": "night", "seen_by": "me"}
    actions = {f"secret_{n}": secret | {"do": rng.choice(PRIVATE)} for n in range(3)}
    actions |= {f"open_{n}": {"offered": "day", "do": rng.choice(OPEN)} for n in range(2)}
    asks = ["ask player for night", "ask player for day", "ask each of players for night"]
    turns = {"for": "player in players", "do": [asks[0], *rng.choices(asks, k=2)]}
    rules = {
        "format": 1,
        "title": "Twins",
        "players": len(SEATS),
        "cards": {
            "pack": {"for": {"value": "range(1, 30)"}, "into": "deck"},
            "dice": {"copies": len(SEATS), "sides": {"pips": "range(1, 7)"}, "into": "bag"},
        },
        "zones": {
            "deck": {"seen_by": "nobody"},
            "bag": {},
            "hand": {"per": "player", "seen_by": "owner"},
            "cup": {"per": "player", "seen_by": "owner"},
        },
        "vars": {
            "note": {"per": "player", "start": 0, "seen_by": "owner"},
            "points": {"per": "player", "start": 0, "title": "Points"},
        },
        "actions": actions,
        "flow": {"main": ["shuffle deck", "deal 1 from bag to each of cup", {"repeat": 9, "do": turns}]},
        "result": {"score": "player.points"},
    }
    return json.dumps(rules)


class Twin:
    """A hosted game that keeps, in order, everything that each seat gets."""

    def __init__(self, folder, rules, seed):
        self.match = match = start(folder, "guest,guest,guest", rules, seed)
        self.secrets = random.Random(seed)
        self.got = [[] for _ in SEATS]
        self.consent = Consent(match, lambda seat, event: self.got[seat].append(event))
        match.subscribe(self._hear)
        match.announcements.subscribe(self._be_told)
        self._hear(Changed())

    def _be_told(self, notice):
        for seat in SEATS:
            self.got[seat].append(notice.read_by(seat))

    def _hear(self, event):
        for seat in SEATS:
            self.got[seat].append(self.match.view(seat) if event == Changed() else event)
        if event == Changed():
            self.consent.review()

    async def act(self, wish, rng):
        """Both twins draw the same from `rng`, and differ only in their secret moves and their chance."""
        seat, answers, opening = rng.choice(SEATS), [rng.random() < 0.9 for _ in SEATS], rng.randrange(2)
        try:
            if wish == "move":
                seat = self.match.saved.waiting[seat % len(self.match.saved.waiting)]
                is_day = self.match.view(None)["turn"]["prompt"] == "day"
                move = f"open_{opening}" if is_day else f"secret_{self.secrets.randrange(3)}"
                self.got[seat].append({"own move": move})
                await self.match.play(seat, move)
                return
            await self.consent.request(seat, wish)
            for other in SEATS:
                if question := self.consent.question_for(other):
                    await self.consent.answer(other, question.number, answers[other])
        except Refused as refusal:
            self.got[seat].append(str(refusal))


async def compare_twins(folder, seed):
    """For each seat: how many things it was told before the games looked different, and any that differed."""
    rules = random_rules(random.Random(seed))
    twins = [Twin(folder, rules, 2 * seed + number) for number in range(2)]
    for twin in twins:
        rng = random.Random(seed)
        for wish in " ".join(rng.choices(EPISODES, k=6)).split():
            await twin.act(wish, rng)
        twin.match.close()
    told, leaks = 0, []
    for seat in SEATS:
        for one, other in zip(twins[0].got[seat], twins[1].got[seat], strict=False):
            if one != other:
                leaks += [] if isinstance(one, dict) and isinstance(other, dict) else [(seed, one, other)]
                break
            told += not isinstance(one, dict)
    return told, leaks


async def search(folder):
    told, leaks = zip(*[await compare_twins(folder, seed) for seed in range(40)], strict=True)
    return sum(told), [leak for found in leaks for leak in found]


@pytest.fixture(autouse=True)
def unsaved(monkeypatch):
    monkeypatch.setattr("interpreter.records.files.SaveFile.write", lambda file, record: None)


@pytest.mark.slow
@in_loop
async def test_twins_are_asked_and_told_the_same(tmp_path):
    told, leaks = await search(tmp_path)
    assert leaks == []
    assert told > 300


@pytest.mark.slow
@in_loop
async def test_the_search_catches_a_question_that_goes_by_the_truth(tmp_path, monkeypatch):
    def by_the_truth(history, moves):
        return any(step.outcomes for step in history.steps[moves:])

    monkeypatch.setattr(History, "shows_something_after", by_the_truth)
    assert (await search(tmp_path))[1]


TURNING = """\
format: 1
title: Turning
players: 2
cards:
  discs: {sides: {shade: "range(1, 3)"}, into: board}
  pack: {for: {value: "range(1, 9)"}, into: deck}
zones:
  deck: {seen_by: nobody}
  board: {}
  hand: {per: player, seen_by: owner}
  stake: {per: player, seen_by: owner}
actions:
  turn_over: {offered: turn, do: flip board}
  pledge: {offered: turn, choose: {card: me.hand}, do: move card to me.stake}
  give: {offered: turn, choose: {card: me.hand}, do: move card to me.next.hand}
  lay: {offered: turn, choose: {card: me.hand}, do: move card to board}
  cut: {offered: turn, do: reveal deck.top}
flow:
  main: [shuffle deck, deal 2 from deck to each of hand, ask p1 for turn, ask p2 for turn, win p1]
"""


@pytest.mark.parametrize(
    ("move", "seen"), [("turn_over", False), ("pledge", False), ("give", True), ("lay", True), ("cut", True)]
)
@in_loop
async def test_what_the_table_shows_is_still_reported(tmp_path, move, seen):
    match = start(tmp_path, rules=TURNING)
    heard = Heard(match)
    await match.play(
        0, next(str(each) for each in match.saved.history.now.legal_moves() if each.action == move)
    )
    await match.undo(0)
    assert bool(heard.notices("something that was seen")) == seen
