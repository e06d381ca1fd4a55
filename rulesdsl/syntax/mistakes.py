"""What to tell someone whose expression or command cannot be read."""

from __future__ import annotations

import re

from lark import UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from rulesdsl.diagnostics import Diagnostic, closest
from rulesdsl.reading.nodes import Scalar

COMMAND_FORMS = {
    "move": "move CARDS to PLACE",
    "deal": "deal NUMBER from PLACE to PLACE",
    "swap": "swap CARD with CARD",
    "shuffle": "shuffle PLACE",
    "roll": "roll CARDS",
    "flip": "flip CARDS",
    "reveal": "reveal CARDS",
    "hide": "hide CARDS",
    "pick": "pick NAME from LIST",
    "let": "let NAME = VALUE",
    "ask": "ask PLAYER for PROMPT",
    "say": "say TEXT",
    "win": "win PLAYER",
    "stop": "stop",
    "end": "end",
}
# Words that people reach for, and the commands that they may mean.
_SYNONYMS = {
    word: command
    for command, words in {
        "move": "put place discard give take return",
        "deal": "draw",
        "swap": "exchange switch",
        "roll": "throw",
        "reveal": "show",
        "pick": "choose",
        "let": "var",
        "say": "print log tell announce",
        "win": "lose",
    }.items()
    for word in words.split()
}
_HOW_TO_CHANGE = "to change a variable, write `NAME = VALUE`, `NAME += VALUE` or `NAME -= VALUE`"
_JOINING_WORDS = ("and", "or", "not", "in", "if", "else", "where", "for")
_COUNTED = ("card", "cards", "times", "turns", "rounds", "points", "players")
_SHAPES = {
    "loop": "write it as `for: NAME in LIST`",
    "turns": "write it as `turns: player`, or `turns: player from p2`",
    "signature": "write a name, as in `my_rule`, or a name with parameters, as in `my_rule(player, card)`",
}
_SENTENCE = re.compile(r"(?!.*\b(?:if|else|where|for|and|or|in)\b)[^\W\d_]+(?: [^\W_]+,?){2,}\.?")
_SLIPS = [
    (r"=[<>]", "write `<=` or `>=`"),
    (r"=(?!=)", "to compare, write `==`"),
    (r"&+", "write `and`"),
    (r"\|+", "write `or`"),
    (r"!(?!=)", "write `not`"),
    (r"≠", "write `!=`"),
    (r"[≤≥]", "write `<=` or `>=`"),
    (r"[/÷]", "numbers are whole, so divide with `//`"),
    (r"×", "multiply with `*`"),
    (r"[–—−]", "this is a typographic dash; type a plain `-`"),
    (r"[“”‘’]", 'this is a curly quote; type a plain `"`'),
    (r"[\"']", "close the quote"),
    (r"[{}]", "braces belong only in text, such as a `label` or a `say`"),
    (r";", "give each command a line of its own, starting with `- `"),
    (
        r"is( not)? empty",
        "an empty place counts as false, so write `PLACE` for one with cards, or `not PLACE`",
    ),
    (r"is\b", "to compare, write `==`"),
    (r"[)\]]", "check that the brackets pair up, and that nothing is missing before this one"),
]


def explain(error: UnexpectedInput, scalar: Scalar, start: str, begin: int, end: int) -> Diagnostic:
    text = scalar.text[begin:end]
    words = text.split()
    if not words:
        return Diagnostic.at(
            scalar.span_of(begin, end), "syntax", "there is nothing here", "write an expression"
        )
    shape = (
        f"write it as `{COMMAND_FORMS[words[0]]}`" if words[0] in COMMAND_FORMS and start == "command" else ""
    )
    shape = shape or _SHAPES.get(start, "")

    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        last = begin + len(text.rstrip())
        message = f"something is missing after `{words[-1][-30:]}`"
        advice = _unfinished(text) or shape or "finish the expression. If it goes on below, indent that line"
        return Diagnostic.at(scalar.span_of(last - 1, last), "syntax", message, advice)

    assert isinstance(error, UnexpectedToken | UnexpectedCharacters)
    at = error.pos_in_stream or 0
    found = re.match(r"\w+|[=<>&|]+|\S", text[at:])
    word = found[0] if found else text[at]
    if start == "statement" and word[0].isalnum() and text[:at].strip().isidentifier():
        first = begin + text.index(words[0])
        return Diagnostic.at(
            scalar.span_of(first, first + len(words[0])),
            "unknown-command",
            f"there is no command named `{words[0]}`",
            _command_help(words),
        )
    advice = next((advice for slip, advice in _SLIPS if re.match(slip, text[at:])), "")
    if word in COMMAND_FORMS and start in ("command", "statement"):
        advice = "give each command a line of its own, starting with `- `"
    elif start == "statement" and text.startswith("==", at):
        advice = "to change a variable, write a single `=`"
    elif start == "statement" and word in "+-*" and "=" not in text[:at]:
        advice = _HOW_TO_CHANGE
    elif word == "to" and start == "expression" and re.search(r"[0-9] +$", text[:at]):
        advice = "for all the numbers from one to another, write two dots, as in `1..9`"
    elif "\n" in text[:at] and re.match(r"\w+(\([^()]*\))?: ", text[at:]):
        advice = "this line is read as part of the one above. Indent it less"
    elif re.search(r"\bthe +$", text[:at]):
        advice = "leave out `the`"
    elif re.search(r"\b[0-9]+ +$", text[:at]) and word in _COUNTED:
        advice = f"write the number alone, without `{word}`"
    elif re.search(r"[0-9]\.$", text[:at]):
        advice = "numbers are whole; to take a half, write `// 2`"
    elif text[:at].split()[-1:] in (["Not"], ["NOT"]):
        advice = "write `not` in small letters"
    elif re.search(r"\b(?:my|your) +$", text[:at]):
        advice = f"write `me.{word}`"
    elif re.search(r"(?i)\b(?:player|seat) +$", text[:at]) and word.isdigit():
        advice = f"write `p{word}`"
    elif start == "expression" and _SENTENCE.fullmatch(text) and words[-1] != "empty":
        advice = "this must be an expression, as in `count(deck) < 5`. Words for people go under `about`"
    elif words[0] == "if":
        advice = "inside an expression, the value comes first: `A if CONDITION else B`"
    elif word.isidentifier() and (near := closest(word, _JOINING_WORDS)):
        advice = f"did you mean `{near}`?"
    return Diagnostic.at(
        scalar.span_of(begin + at, begin + at + len(word)),
        "syntax",
        f"`{word}` does not fit here",
        advice or shape or "is an operator or a comma missing before it?",
    )


def _command_help(words: list[str]) -> str:
    word = words[0]
    if words[1] in ("wins", "win"):
        return f"write `win {word}`"
    if word in ("set", "add", "subtract", "increase", "decrease", "gain"):
        return _HOW_TO_CHANGE
    if word in _SYNONYMS:
        return f"did you mean `{COMMAND_FORMS[_SYNONYMS[word]]}`?"
    if word in ("if", "while", "for", "repeat", "turns"):
        return f"write `{word}:` with a colon, and the steps under `{'then' if word == 'if' else 'do'}:`"
    if near := closest(word, COMMAND_FORMS):
        return f"did you mean `{near}`?"
    return (
        f"the commands are {', '.join(f'`{name}`' for name in COMMAND_FORMS)}; run a procedure as `name(…)`"
    )


def _unfinished(text: str) -> str:
    if re.search(r"[0-9]%\s*$", text):
        return "there are no percentages; for a half of `n`, write `n // 2`"
    for opening, closing in ("()", "[]"):
        if text.count(opening) > text.count(closing):
            return f"close the `{opening}` with `{closing}`"
    if re.search(r"\bif\b", text) and not re.search(r"\b(else|for)\b", text):
        return "an `if` inside an expression needs an `else`, as in `a if c else b`"
    return ""
