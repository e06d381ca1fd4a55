import re

import pytest

from interpreter import Game
from interpreter.inspection import inspect
from rulesdsl import RulesError
from tests.rulesdsl.reading.samples import rules_with, save_house_rules
from tests.rulesdsl.robustness.verdicts import bundled_files

WAIT = "actions:\n  wait: {offered: rest}\n"

# The work is fixed, and buys fewer of these: one game has hundreds of costly moves.
COSTLY_GAMES = {"chess": 400, "five-dice": 250}


def found_in(body, **settings):
    return inspect("game", save_house_rules(body), **settings).diagnostics


@pytest.mark.slow
@pytest.mark.parametrize("path", bundled_files(), ids=lambda path: path.stem)
def test_a_bundled_file_has_no_problems(path):
    findings = inspect(str(path))
    assert not [str(each) for each in findings.diagnostics]
    assert min(findings.games.values()) >= COSTLY_GAMES.get(path.parent.name, 1000)


def test_a_dead_end_gives_its_line_and_a_seed_and_moves_that_reproduce_it():
    body = "actions:\n  play:\n    unless:\n      Too high: card.rank == high and p1.pile and p2.pile"
    (problem,) = found_in(body)
    assert (problem.code, problem.severity) == ("dead-end", "error")
    assert problem.excerpt == "    - ask player for turn"
    players, seed = map(int, re.search(r"(\d)-player game with seed (\d+)", problem.message).groups())
    *moves, last = problem.help.partition("The moves were: ")[2].split("; ")
    state = Game(rules_with(body), players).start(seed)
    for move in moves:
        state.apply(move)
    with pytest.raises(RulesError, match="no legal move"):
        state.apply(last)


@pytest.mark.parametrize(
    ("main", "line"),
    [
        ("- while: deck\n      do: ask p1 for rest", "- while: deck"),
        ("- turns: who\n      do: ask who for rest while who == p2", "- turns: who"),
        ("- ask p1 for rest while deck", "- ask p1 for rest while deck"),
        (
            "- while: true\n      do: {while: deck, do: ask p1 for rest}",
            "do: {while: deck, do: ask p1 for rest}",
        ),
        ("- ask p1 for rest\n    - while: deck\n      do: shuffle deck", "- while: deck"),
    ],
)
def test_an_endless_game_is_an_error_at_its_loop(main, line):
    (problem,) = found_in(f"{WAIT}flow:\n  main:\n    {main}", players=2)
    assert (problem.code, problem.severity, problem.excerpt.strip()) == ("endless", "error", line)
    assert "seed 1" in problem.message


def test_a_game_that_only_sometimes_goes_on_for_ever_is_a_warning():
    (problem,) = found_in(
        f"{WAIT}flow:\n  main:\n    after: ask p1 for rest while points(p1) == 2", players=2
    )
    assert (problem.code, problem.severity) == ("endless", "warning")


def test_every_number_of_players_is_tried_unless_one_is_given():
    greedy = "options: {rounds: 5}"
    (problem,) = found_in(greedy)
    assert "4-player game" in problem.message
    assert not found_in(greedy, players=3)
    (problem,) = found_in("require:\n  Three may play: count(players) > 2")
    assert problem.message == "not true: Three may play (with 2 players)"
    (problem,) = found_in("players: {max: 7}\nresult:\n  score: 1 // (count(players) - 6)")
    assert "6-player game" in problem.message


def test_different_faults_are_all_found_in_one_run():
    body = "actions:\n  grab: {offered: turn, do: deal 99 from deck to me.pile}\n"
    body += "  peek: {offered: turn, do: reveal me.pile.top}"
    assert [each.code for each in found_in(body)] == ["too-few-cards", "no-card"]


@pytest.mark.parametrize(
    "body",
    [
        "playtest:\n  measure: {share: 1 // count(p1.hand)}",
        "result:\n  estimate: 1 // count(p1.hand)",
        "prompts:\n  turn: Your share is {1 // count(me.pile)}",
    ],
)
def test_rules_that_only_bots_reports_and_screens_use_are_tried_too(body):
    (problem,) = found_in(body)
    assert (problem.file, problem.line, problem.severity) == ("rule0.yaml", 4, "error")


@pytest.mark.parametrize(
    ("when", "codes"),
    [
        ("count(deck) > 50", ["never-legal"]),
        ("count(deck) > 5", []),
        ("options.rounds > 1", []),
        ("false", []),
    ],
)
def test_an_action_that_is_never_legal_is_a_warning_unless_a_setting_explains_it(when, codes):
    found = found_in(f"actions:\n  stir: {{offered: turn, when: {when}, do: shuffle deck}}")
    assert [each.code for each in found] == codes


def test_a_leak_is_a_warning():
    found = found_in("flow:\n  take_turn:\n    before: say Next is {deck.top.rank}")
    assert [(each.code, each.line) for each in found] == [("leak", 5)]


def test_errors_and_warnings_come_together_in_the_order_of_their_lines():
    found = found_in(
        "zones:\n  bin: null\ndefine:\n  points(player): count(palyer.pile)\nresult:\n  wins: dcek"
    )
    assert [(each.line, each.severity) for each in found] == [(4, "warning"), (6, "error"), (8, "error")]


def test_a_mistake_in_an_example_is_found_without_running_it():
    found = found_in("examples:\n  Trial:\n    steps:\n      - expect: false\n      - expect: dcek")
    assert [(each.line, each.help) for each in found] == [(7, "did you mean `deck`?")]


def test_a_wide_choice_does_not_keep_a_leak_from_being_found():
    body = "flow:\n  take_turn:\n    before: say Next is {deck.top.rank}\n"
    found = found_in(body + "actions:\n  bet: {offered: turn, choose: {chips: 1..2000}}")
    assert [each.code for each in found] == ["leak"]
