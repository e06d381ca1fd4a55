import pytest

from interpreter.inspection.leaks import find_leaks
from tests.support.bundled import game_for, game_names, house_rule_names
from tests.support.tiny import tiny

GAME = """
players: 2
zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
vars:
  hint: {start: 0, title: Hint}
prompts:
  turn: "Your turn PROMPT"
actions:
  draw:
    offered: turn
    label: "Draw LABEL"
    log: "{me} draws {deck.top} LOG"
    do:
      - deal 1 from deck to me.hand
      - STEP
  wait:
    offered: turn
    when: WHEN
flow:
  main:
    - shuffle deck
    - OPENING
    - for: player in players + players + players
      do: ask player for turn
table:
  status:
    lucky: players where MARK
result: {score: hint}
"""
SOUND = {"PROMPT": "", "LABEL": "", "LOG": "", "STEP": "hint = 1", "WHEN": "true", "OPENING": "hint = 0"}
SOUND["MARK"] = "it.hand"


def leaks_with(**changes):
    text = GAME
    for blank, words in (SOUND | changes).items():
        text = text.replace(blank, words)
    return find_leaks(tiny(text))


def test_sound_rules_get_no_warning():
    assert leaks_with() == []
    assert leaks_with(LABEL="{deck.top}", STEP="say {me} holds {me.hand.cards}") == []


@pytest.mark.parametrize(
    "blank, words, culprit, line",
    [
        ("LABEL", "{deck.top.value}", "the label of `draw`", "label:"),
        ("PROMPT", "{deck.top.value}", "the prompt `turn`", "Your turn"),
        ("LOG", "{deck.bottom.value}", "this line of the log", "log:"),
        ("STEP", "say It was {me.hand.top.value}", "this line of the log", "say It"),
        ("STEP", "hint = deck.top.value", "the variable `hint`, which is on the table,", "hint:"),
        ("OPENING", "say First is {deck.top.value}", "this line of the log", "say First"),
        ("WHEN", "deck.top.value > 4", "the list of `wait` moves", "wait:"),
        ("MARK", "deck.top.value > 4", "the mark `lucky`", "lucky:"),
    ],
)
def test_a_leak_is_traced_to_its_line(blank, words, culprit, line):
    (warning,) = leaks_with(**{blank: words})
    assert (warning.severity, warning.message) == ("warning", f"{culprit} gives away a hidden card")
    assert line in warning.excerpt


@pytest.mark.parametrize("name", game_names())
def test_no_bundled_game_leaks(name):
    for seed, house_rules in enumerate([(), *((each,) for each in house_rule_names(name))]):
        assert find_leaks(game_for(name, house_rules), seed) == []
