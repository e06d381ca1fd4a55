import logging

import lark

from rulesdsl.syntax import parser


def conflicts(grammar, caplog):
    """lark settles a conflict without a word, unless it is debugging."""
    caplog.clear()
    with caplog.at_level(logging.WARNING, logger=lark.logger.name):
        lark.Lark(grammar, parser="lalr", start=parser.STARTS, debug=True)
    return [message for message in caplog.messages if "conflict" in message]


def test_the_grammar_has_no_conflicts(caplog):
    assert not conflicts(parser.grammar(), caplog)
    assert conflicts(parser.grammar().replace("FOR NAME IN filtered", "FOR NAME IN choice"), caplog)
