from types import SimpleNamespace

from interpreter.playtest.plan import Plan
from tests.interpreter.playtest.support import played
from tests.support.bundled import game_for
from tests.support.tiny import tiny

# Seat 1 leads, seat 2 passes it, and seat 1 goes by again to win. Each turn has a forced move and a free one.
SEESAW = """
    format: 1
    title: Seesaw
    players: 2
    vars: {points: {per: player, start: 0}, gains: {type: list of numbers, start: "[1, 2, 0, 0, 3, 0]"}}
    actions:
      gain: {offered: must, do: [me.points += first(gains), "gains = gains[1:]"]}
      rest: {offered: may, choose: {way: 1..2}}
    flow:
      main:
        - turns: player
          while: gains
          do: [ask player for must, ask player for may]
    result: {score: player.points}
    playtest: {measure: {left: count(gains), ratio: 6 // p1.points}}
"""


class Judge:
    """Stands in for a policy whose critic goes by the score, and which is sure only in the last turn."""

    def chances(self, game, position):
        return [0.95, 0.05] if not position.read("figures")[0] else [0.5, 0.5]

    def values(self, game, position):
        one, other = position.read("progress")
        return [(one - other) / 2, (other - one) / 2]


def totals(plan, games):
    tally = played(plan, games).tally
    return SimpleNamespace(
        turns=tally.turns, of={key: (it.total, it.size) for key, it in tally.watch.items()}
    )


def test_a_known_game_gives_its_known_figures():
    found = totals(Plan(tiny(SEESAW, head=""), 1, policies=(("judge", Judge()),), is_watched=True), 1)
    assert found.turns == {6: 1}
    assert [found.of[name,] for name in ("forced", "obvious", "lead_changes")] == [(6, 12), (7, 12), (2, 1)]
    assert found.of["decided",] == (833, 1)
    assert [found.of["turn", turn, "score", 0][0] for turn in range(6)] == [0, 1, 1, 1, 1, 4]
    assert [found.of["turn", turn, "winner"][0] for turn in range(6)] == [0, 500, -500, -500, -500, 1000]
    assert [found.of.get(("leader", tenth), [None])[0] for tenth in (0, 2, 5, 9)] == [None, 1, 0, 1]
    assert (found.of["last", "rest"], found.of["offered", "gain"]) == ((1, 1), (6, 1))
    # A measure that cannot be worked out yet is passed over.
    assert ("turn", 0, "measure", "ratio") not in found.of
    assert found.of["turn", 1, "measure", "ratio"] == (6, 1)


def test_answers_to_cards_do_not_break_a_turn():
    tally = played(Plan(game_for("market-town"), 1, is_watched=True), 10).tally
    assert tally.figures["action", "decline", "uses"].total
    assert tally.watch["turns",].total == 2 * tally.figures["measure", "days"].total


def test_searching_bots_can_be_watched_and_unfinished_games_are_not_counted():
    game = tiny(SEESAW, head="")
    assert totals(Plan(game, 1, ("mcts:2",), is_watched=True), 2).turns == {6: 2}
    assert not totals(Plan(game, 1, move_limit=3, is_watched=True), 2).of
