import pytest

from interpreter import Game
from rulesdsl import RulesError
from tests.rulesdsl.reading.samples import rules_with

OPTIONS = """
options:
  wild_cards: no
  mode: {choices: [quick_game, "no", Été], default: quick_game}
  stake: -2
"""


def test_a_value_alone_is_an_options_default_or_a_variables_start():
    rules = rules_with(
        "options: {rounds: 3}\nvars: {bonus: 7, extra: [1, 2]}\nresult: {score: bonus + sum(extra)}"
    )
    assert rules.options == {"rounds": 3}
    assert rules.model.options["rounds"].max == 9
    state = Game(rules).start(seed=1)
    while state.result is None:
        state.apply(state.legal_moves()[0])
    assert state.result.scores == (10, 10, 10)


@pytest.mark.parametrize("word", ["true", "True", "TRUE", "yes", "Yes", "ON"])
def test_a_flag_is_true_however_it_is_typed(word):
    rules = rules_with(
        f"options: {{wild: {word}}}\nflow: {{main: end}}\nresult: {{wins: options.wild and {word}}}"
    )
    assert Game(rules).start(seed=1).result.winners == (0, 1, 2)


@pytest.mark.parametrize(
    ("name", "typed", "option", "value"),
    [
        *(("rounds", typed, "rounds", 3) for typed in (3, "3", " 3 ", "03", "+3", "3.0", '"3"', "“3”", "３")),
        *(("wild_cards", typed, "wild_cards", True) for typed in (True, "true", "TRUE", "Yes", "on", "1")),
        *((name, "off", "wild_cards", False) for name in ("wild-cards", "Wild Cards", "wild\xa0cards")),
        *(("mode", typed, "mode", "quick_game") for typed in ("Quick game", "quick-game", "‘quick_game’")),
        *(("mode", typed, "mode", "Été") for typed in ("été", "E\u0301te\u0301", "\ufeffÉté\u200b")),
        ("mode", "no", "mode", "no"),
        *(("stake", typed, "stake", -5) for typed in ("-5", "−5", "–5")),
    ],
)
def test_an_option_is_set_however_it_is_typed(name, typed, option, value):
    chosen = rules_with(OPTIONS, **{name: typed}).options[option]
    assert (chosen, type(chosen)) == (value, type(value))


@pytest.mark.parametrize(
    ("name", "typed", "help"),
    [
        *(("rounds", typed, "from 1 up to 9") for typed in ("0", "10", "2.5", "three", "", True, "9" * 5000)),
        *(("stake", typed, "a whole number") for typed in ("1,000", "1.000", "1 000", "1e3")),
        ("wild_cards", "maybe", "`true` or `false`"),
        ("mode", "quick", "`quick_game`"),
        ("ronuds", "2", "did you mean `rounds`?"),
    ],
)
def test_a_bad_option_says_what_is_allowed(name, typed, help):
    with pytest.raises(RulesError) as refusal:
        rules_with(OPTIONS, **{name: typed})
    (problem,) = refusal.value.diagnostics
    assert help in problem.help
