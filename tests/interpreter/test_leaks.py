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


HOLDER = """
players: 3
zones: {deck: {seen_by: nobody}, hand: {per: player, seen_by: owner}, pile: {}, box: {seen_by: nobody}}
vars: {role: {per: player, start: 0, seen_by: owner}}
actions:
  attack: {offered: turn}
  block: {offered: attacked, choose: {card: me.hand where it.value == 8}, do: move card to pile}
  suffer: {offered: attacked}
  accuse: {offered: attacked, when: MAY_ACCUSE}
flow:
  main:
    - shuffle deck
    - deal 2 from deck to each of hand
    - pick wolf from players
    - wolf.role = 1
    - repeat: 3
      do:
        - ask p1 for turn
        - STEP
result: {score: 0}
"""
HOLDS = "any(card.value == 8 for card in it.hand)"


def warnings_about(step, may_accuse="true"):
    game = tiny(HOLDER.replace("STEP", step).replace("MAY_ACCUSE", may_accuse))
    return [(each.message, each.excerpt.strip()) for each in find_leaks(game)]


@pytest.mark.parametrize(
    "step, secret",
    [
        (f"{{for: p in players where {HOLDS}, do: ask p for attacked}}", "a hidden card"),
        (f"ask each of (players where {HOLDS}) for attacked", "a hidden card"),
        ("{for: p in players where it.role == 1, do: ask p for attacked}", "a secret variable"),
    ],
)
def test_asking_only_the_player_who_holds_something_gives_it_away(step, secret):
    assert warnings_about(step) == [(f"being asked for `attacked` gives away {secret}", f"- {step}")]


def test_asking_everyone_or_telling_first_gives_nothing_away():
    assert warnings_about("ask each of players for attacked") == []
    told = "{for: p in players where it.role == 1, do: ['say {p} is the wolf.', ask p for attacked]}"
    assert warnings_about(told) == []


def test_a_list_of_moves_can_give_a_secret_variable_away():
    ((message, _),) = warnings_about("ask p2 for attacked", may_accuse="me.next.role == 1")
    assert message == "the list of `accuse` moves gives away a secret variable"


def test_how_many_cards_are_put_away_can_give_them_away():
    ((message, _),) = warnings_about("move (p2.hand where it.value > 4) to box")
    assert message == "the number of cards in `hand` gives away a hidden card"


@pytest.mark.slow
@pytest.mark.parametrize("name", game_names())
def test_no_bundled_game_leaks(name):
    for seed, house_rules in enumerate([(), *((each,) for each in house_rule_names(name))]):
        assert find_leaks(game_for(name, house_rules), seed) == []
