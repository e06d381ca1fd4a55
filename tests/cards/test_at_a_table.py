"""A game that is paused deep in a chain of reactions can be saved, taken back, hosted and resampled."""

import re
from pathlib import Path

from interpreter.hosting import join
from interpreter.inspection.leaks import find_leaks
from interpreter.match import Match
from tests.interpreter.hosting.support import address, hosting
from tests.interpreter.match.support import in_loop, running, start, until
from tests.support.tiny import at_random, played, tiny

RULES = """
format: 1
players: 2
cards:
  spells:
    for: {wizard: players}
    copies: 2
    show: Denial
    into: wizard.hand
    while: this in me.hand
    whenever:
      cast: {when: caster != me and not denied, may: Deny it, before: [move this to spent, cast(me)]}
zones:
  hand: {per: player, seen_by: owner}
  spent: {}
vars:
  denied: {start: false, title: Denied}
actions:
  bolt: {offered: turn, do: cast(me)}
flow:
  main: ask p1 for turn
  cast(caster): denied = not denied
result:
  wins: denied == (player == p1)
"""
CHAIN = [(0, "bolt"), (1, "spells p2"), (0, "spells p1")]


@in_loop
async def test_a_chain_is_saved_and_undone(tmp_path):
    match, views = start(tmp_path, rules=RULES), []
    for seat, move in CHAIN:
        views.append(match.view(seat))
        await match.play(seat, move)
    paused = match.view(1)
    match.close()
    match = Match.resume(match.path)
    assert match.view(1) == paused
    await match.undo(0)
    assert match.view(0) == views[-1]
    await match.redo(0)
    await match.play(1, "decline")
    await match.play(1, "decline")
    assert match.view(0)["result"]["winners"] == [0]


@in_loop
async def test_a_guest_reacts(tmp_path):
    async with hosting(start(tmp_path, "you,guest", rules=RULES)) as host:
        guest = await join(address(host, 1), "Ann")
        async with running(guest):
            await host.play(0, "bolt")
            offered = await until(lambda: guest.view(1)["moves"])
            assert [move["text"] for move in offered] == ["spells p2", "decline"]
            await guest.play(1, "spells p2")
            assert host.view(0)["turn"]["seat"] == 0 and guest.view(1) == host.match.view(1)


def test_a_sample_is_as_deep_in_the_chain():
    sample = played(tiny(RULES, head=""), *(move for _, move in CHAIN)).resample(0, 1)
    sample.apply("decline")
    sample.apply("decline")
    assert sample.result.winners == (0,)


def test_the_manual_s_game_plays_to_its_end():
    page = (Path(__file__).parents[2] / "docs" / "cards.md").read_text(encoding="utf-8")
    game = tiny(re.findall(r"(?s)```yaml\n(.*?)```", page)[0], head="")
    assert not game.rules.warnings and not find_leaks(game)
    assert sum(at_random(game, 0, 50).result.scores) > 10
