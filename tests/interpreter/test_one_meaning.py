"""A move means the same whether or not anyone watches it, and on either back end."""

import pytest

from rulesdsl import RulesError
from rulesdsl.faults import Fault
from tests.support.oracle import play_every_way
from tests.support.tiny import log_of, tiny

GAME = """
players: 2
zones: {deck: {}}
vars: {n: 0, large: 4000000000, most: 9223372036854775807, many: 50000}
define:
  big: sum(i for i in range(many))
  least: -most - 1
actions:
  go:
    offered: turn
    do:
      - STEP
flow:
  main: [ask p1 for turn]
result:
  score: SCORE
"""


def game_with(step="n = 1", score="n"):
    return tiny(GAME.replace("STEP", step).replace("SCORE", score))


def fault_of(game):
    assert play_every_way(game, 0, moves=5) == 1
    with pytest.raises(RulesError) as raised:
        game.start(0).apply("go")
    (fault,) = raised.value.diagnostics
    return fault.code, fault.excerpt.strip()


@pytest.mark.parametrize("value", ["large * large", "most + most", "abs(least)", "least // -1", "-least"])
@pytest.mark.parametrize("step", ["n = VALUE", "let kept = [VALUE]"])
def test_a_number_past_the_limit_fails_the_move_at_its_line(step, value):
    step = step.replace("VALUE", value)
    code, line = fault_of(game_with(step))
    assert (code, line) == ("limit", f"- {step}")


def test_what_is_said_fails_the_move_or_else_is_in_the_view():
    assert fault_of(game_with("say It is {large * large}")) == ("limit", "- say It is {large * large}")
    state = game_with("say It is {most + most}").start(0)
    state.apply("go")
    assert log_of(state, 0)[-1] == f"It is {2**64 - 2}"


@pytest.mark.parametrize("score", ["most + most", "abs(least)", "least // -1", "sum([most, most])"])
def test_a_score_past_the_limit_fails_at_its_line(score):
    assert fault_of(game_with(score=score)) == ("limit", f"score: {score}")


def test_a_sum_may_pass_the_limit_on_its_way_to_a_result():
    state = game_with("n = most + most - most - most + 7").start(0)
    state.apply("go")
    assert state.result.scores == (7, 7)


def test_a_move_that_has_the_steps_has_them_when_watched_too():
    game = game_with("{repeat: 8, do: [n = big + big, 'say {n}']}")
    state = game.start(0)
    state.apply("go")
    assert state.result.scores == (2 * sum(range(50_000)),) * 2
    assert log_of(state, 0)[-1] == str(2 * sum(range(50_000)))
    assert game.backend.declined == 0


def test_both_back_ends_run_out_of_steps_alike():
    def passes(backend_of, rounds):
        game = game_with(f"{{repeat: {rounds}, do: n = (n + big) % 7}}")
        try:
            backend_of(game).start(0).play(0)
        except Fault as fault:
            assert fault.code in ("endless", "limit")
            return False
        return True

    most = next(rounds for rounds in range(40, 400, 40) if not passes(lambda game: game.backend, rounds))
    verdicts = [passes(lambda game: game.reference, rounds) for rounds in (most - 40, most)]
    assert verdicts == [True, False]
