"""What must hold of any input. The tests try a few hundred inputs, and `tests/fuzz.py` as many as asked."""

import yaml
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st

from rulesdsl.diagnostics import Report, RulesError, Source, Span
from rulesdsl.reading import yaml_tree
from rulesdsl.reading.nodes import Scalar
from rulesdsl.syntax import parser
from tests.rulesdsl.reading.samples import GAME
from tests.rulesdsl.robustness import strategies
from tests.rulesdsl.robustness.verdicts import errors_of


def bundle(game, *house_rules):
    files = [{"name": "game.yaml", "text": game, "links": {}}]
    files += [{"name": "rule.yaml", "text": text, "links": {"extends game": 0}} for text in house_rules]
    return {"version": 1, "files": files, "game": 0, "house_rules": list(range(1, len(files)))}


def scalar(text):
    return Scalar(text, Span(Source("typed", text), 0, len(text)))


def any_text_is_a_game_or_gets_a_message(text):
    errors_of(bundle(text), set_up=True)


def any_house_rule_loads_or_gets_a_message(text):
    errors_of(bundle(GAME, text), set_up=True)


def sound_expressions_parse_whole(text):
    assert parser.parse_expression(scalar(text)).span.text == text


def any_words_parse_or_get_a_message_inside_them(text):
    for parse in (parser.parse_expression, parser.parse_command, parser.parse_template, parser.parse_loop):
        try:
            parse(scalar(text))
        except RulesError as error:
            (found,) = error.diagnostics
            assert found.help
            assert 1 <= found.column <= len(found.excerpt) + 1


def each_character_is_found_where_it_was_typed(case):
    text, style, width = case
    typed = yaml.safe_dump({"key": text}, default_style=style, width=width, allow_unicode=True)
    value = yaml_tree.parse(Source("typed", typed), Report(), yaml_tree.Usage()).pairs[0][1]
    assert value.text == yaml.safe_load(typed)["key"].strip()
    for index, character in enumerate(value.text):
        if character.isalnum():
            assert value.span_of(index, index + 1).text == character


PROPERTIES = {
    "edited games": (strategies.edited_games, any_text_is_a_game_or_gets_a_message),
    "scribbles": (strategies.scribbles, any_text_is_a_game_or_gets_a_message),
    "house rules": (strategies.house_rules, any_house_rule_loads_or_gets_a_message),
    "expressions": (strategies.expressions, sound_expressions_parse_whole),
    "words": (strategies.word_salad, any_words_parse_or_get_a_message_inside_them),
    "positions": (
        st.tuples(
            st.text("abné1 \n'\"\\:#").filter(str.strip),
            st.sampled_from([None, "'", '"', ">", "|"]),
            st.integers(5, 40),
        ),
        each_character_is_found_where_it_was_typed,
    ),
}


def try_property(name, examples, chosen_seed):
    strategy, check = PROPERTIES[name]
    options = settings(
        max_examples=examples, deadline=None, database=None, suppress_health_check=list(HealthCheck)
    )
    seed(chosen_seed)(options(given(strategy)(check)))()
