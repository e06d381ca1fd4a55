"""Two small games, and ways to drive a table from a test."""

import asyncio
import functools
from contextlib import asynccontextmanager, suppress

from interpreter.contracts.table import Notice, Question
from interpreter.match import Match, Setup

DRAWING = """\
format: 1
title: Drawing
players: {min: 1, max: 4, default: 2}
options:
  rounds: {min: 1, max: 999, default: 3}
cards:
  pack: {for: {number: "range(1, 31)"}, into: deck}
  dice: {sides: {pips: "range(1, 101)"}, into: cup, look: die}
zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  cup: {}
vars:
  points: {per: player, start: 0, title: Points}
actions:
  draw:
    offered: turn
    unless:
      Your hand is full: count(me.hand) >= 2
    do: deal 1 from deck to me.hand
  throw:
    offered: turn
    do: roll cup
  rest:
    offered: turn
    do: me.points += 1
flow:
  main:
    - shuffle deck
    - repeat: options.rounds
      do:
        - for: player in players
          do: ask player for turn
result:
  score: player.points
"""

BIDDING = """\
format: 1
title: Bidding
players: 3
vars:
  points: {per: player, start: 0, title: Points}
actions:
  bid:
    offered: bidding
    choose:
      amount: range(1, 10)
    do: me.points += amount
flow:
  main:
    - repeat: 2
      do: ask each of players for bidding
result:
  score: player.points
"""

FAULTY = DRAWING.replace("me.points += 1", "me.points = 1 // me.points")


def start(folder, seats="you,you", rules=DRAWING, seed=7, **setup):
    path = folder / "game.yaml"
    path.write_text(rules)
    match = Match.start(Setup(str(path), seats=seats.split(","), seed=seed, **setup))
    match.pace = 0
    return match


def in_loop(test):
    """Runs an async test. The limit only turns a hang into a failure."""

    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(asyncio.wait_for(test(*args, **kwargs), 180))

    return run


async def until(condition):
    async with asyncio.timeout(90):
        while not (value := condition()):
            await asyncio.sleep(0.005)
    return value


class Heard(list):
    """The events of a table."""

    def __init__(self, table):
        table.subscribe(self.append)

    def notices(self, containing=""):
        return [event for event in self if isinstance(event, Notice) and containing in event.text]

    def questions(self):
        return [event for event in self if isinstance(event, Question)]


@asynccontextmanager
async def running(table):
    heard = Heard(table)
    heard.task = asyncio.create_task(table.run())
    await asyncio.sleep(0)
    try:
        yield heard
    finally:
        if not heard.task.done():
            heard.task.cancel()
            with suppress(asyncio.CancelledError):
                await heard.task


def moves(match):
    return [step.move for step in match.record.steps]


def fill_the_disk(monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", fail)
