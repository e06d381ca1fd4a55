import pytest

from interpreter import Game
from tests.rulesdsl.reading.samples import rules_with


def game_of(main, more=""):
    steps = "".join(f"    {line}\n" for line in main.strip().splitlines())
    return Game(rules_with(f"actions:\n  wait: {{offered: rest}}\nflow:\n  main:\n{steps}{more}"))


def seats_asked(game, most=7):
    state, asked = game.start(seed=1), []
    while state.result is None and len(asked) < most:
        asked.append(state.player + 1)
        state.apply("wait")
    return asked


@pytest.mark.parametrize(
    ("loop", "seats"),
    [
        ("- turns: player\n  do: ask player for rest", [1, 2, 3, 1, 2, 3, 1]),
        ("- turns: who from p3\n  do: ask who for rest", [3, 1, 2, 3, 1, 2, 3]),
        ("- turns: who from p2\n  while: who != p1\n  do: ask who for rest", [2, 3]),
        ("- while: false\n  turns: who\n  do: ask who for rest", []),
        ("- turns: who\n  do: [ask who for rest, who = who.next]", [1, 3, 2, 1, 3, 2, 1]),
        ("- turns: who\n  do: [ask who for rest, {if: who == p2, then: stop}]", [1, 2]),
        ("- turns: who\n  while: who < p3\n  do: ask who for rest\n- while: false\n  do: end", [1, 2]),
    ],
)
def test_turns_go_round_the_table(loop, seats):
    assert seats_asked(game_of(loop)) == seats


@pytest.mark.parametrize(
    ("main", "result", "winners", "scores"),
    [
        ("- win p2\n- win p1", "{score: null}", (1,), (0, 1, 0)),
        ("- win [p3, p1, p3]", "{score: null}", (0, 2), (1, 0, 1)),
        ("- win nobody", "{score: player.seat}", (), (1, 2, 3)),
        ("- win first(players where false)", "{score: count(winners)}", (), (0, 0, 0)),
        ("- win p1", "{wins: player == p3, score: 5 if player in winners else -1}", (0,), (5, -1, -1)),
        ("- {if: not deck, then: win p1}", "{wins: player == p3, score: null}", (2,), (0, 0, 1)),
        ("- {if: not deck, then: win p1}", "{score: 'min(player.seat, 2)'}", (1, 2), (1, 2, 2)),
        ("- {if: not deck, then: win p1}", "{score: null}", (), (0, 0, 0)),
    ],
)
def test_win_names_the_winners_and_otherwise_the_result_does(main, result, winners, scores):
    state = game_of(main, f"result: {result}").start(seed=1)
    assert state.result == (winners, scores)
    assert state.watched().result == state.result


def test_a_files_own_names_hide_win_and_winners():
    game = game_of("- win(2)", "  win(n): winners = n\nvars: {winners: 0}\nresult: {score: winners}")
    assert game.start(seed=1).result.scores == (2, 2, 2)
