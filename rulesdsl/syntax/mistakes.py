"""What to tell someone whose expression or command cannot be read."""

from __future__ import annotations

import re

from rulesdsl.diagnostics import Diagnostic, Span, closest
from rulesdsl.reading.commands import COMMAND, COMMAND_FORMS
from rulesdsl.reading.nodes import Scalar
from rulesdsl.syntax.repairs import Trial, repair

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
    }.items()
    for word in words.split()
}
_HOW_TO_CHANGE = "to change a variable, write `NAME = VALUE`, `NAME += VALUE` or `NAME -= VALUE`"
_CONDITION_FIRST = "put the condition first, as `- if: CONDITION`, and this step under its `then:`"
_LOOP_FIRST = "put the loop first, as `- for: NAME in LIST`, and this step under its `do:`"
_NEEDS_ELSE = "an `if` inside an expression needs an `else`, as in `a if c else b`"
_ONE_A_LINE = "give each command a line of its own, starting with `- `"
_SHAPES = {
    "loop": "write it as `for: NAME in LIST`",
    "turns": "write it as `turns: player`, or `turns: player from p2`",
    "signature": "write a name, as in `my_rule`, or a name with parameters, as in `my_rule(player, card)`",
}
_SENTENCE = re.compile(r"(?!.*\b(?:if|else|where|for|and|or|in)\b)[^\W\d_]+(?: [^\W_]+,?){2,}[.!]?")
_FOREIGN_COMMENT = re.compile(r" (//|--|/\*) *(?:[^\W\d]+ +)?$")
# For where no repair works: what the text from the mistake on starts with, and what to say.
_HINTS = [
    (r"[\"']", "close the quote"),
    (r"[“”‘’]", 'this is a curly quote; a text goes between plain ones, as in `"Ann"`'),
    (r"[{}]", "braces belong only in text, such as a `label` or a `say`"),
    (r";", _ONE_A_LINE),
    (r"\.\.\.|…", "put the rule itself in place of the dots"),
    (r"\^|(?<=\*)\*", "there are no powers; multiply instead, as in `n * n`"),
    (r"\?", "to choose between two values, write `A if CONDITION else B`"),
    (r"(?<=[0-9]\.)[0-9]", "numbers are whole; for a half, divide, as in `n // 2`"),
    (r"else\b", "an `else` needs an `if` of its own. After a `for`, put the two in brackets"),
    (r"[)\]]", "check that the brackets pair up, and that nothing is missing before this one"),
]


def explain(scalar: Scalar, start: str, begin: int, end: int, at: int, trial: Trial) -> Diagnostic:
    """The parser stopped `at` characters into the text from `begin` to `end`."""
    text = scalar.text[begin:end]
    words = text.split()

    def span(first: int, last: int) -> Span:
        return scalar.span_of(begin + first, begin + last)

    if not words:
        return Diagnostic.at(span(0, len(text)), "syntax", "there is nothing here", "write an expression")
    if comment := _comment(text, at, span(at, len(text))):
        return comment
    found = re.match(r"\w+|[=<>&|]+|\S", text[at:])
    word = found[0] if found else ""
    is_unknown = start == "statement" and word[:1].isalnum() and text[:at].strip().isidentifier()
    code = "unknown-command" if is_unknown else "syntax"
    message = f"there is no command named `{words[0]}`" if is_unknown else ""
    if (
        start in ("command", "statement")
        and re.match(r"for \w+ in\b", text[at:])
        and trial(text[:at]) is None
    ):
        return Diagnostic.at(span(at, at + 3), code, "`for` cannot follow a step", _LOOP_FIRST)
    if mended := repair(text, at, start, trial):
        message = message or f"`{text[mended.start : mended.end].strip()}` does not fit here"
        if mended.new.endswith(" " + text[mended.start : mended.end]):
            message = f"a word is missing before `{word}`"
        return Diagnostic.at(span(mended.start, mended.end), code, message, mended.advice)
    if foreign := _FOREIGN_COMMENT.search(text, max(0, at - 40), at + 2 * text.startswith("/*", at)):
        return Diagnostic.at(
            span(*foreign.span(1)), "syntax", "this is not how a comment starts", "write `#`"
        )
    if is_unknown:
        first = text.index(words[0])
        return Diagnostic.at(span(first, first + len(words[0])), code, message, _command_help(words))
    before = re.search(r"(?:^|\[|, |\n)\s*(\w+) +$", text[max(0, at - 20) : at])
    if (
        start == "expression"
        and before
        and COMMAND.match(before[1] + " " + text[at:])
        and before[1] in COMMAND_FORMS
    ):
        first = max(0, at - 20) + before.start(1)
        message = f"`{before[1]}` is a step, so it cannot go in an expression"
        advice = "steps go in an action's `do`, or in a procedure under `flow`"
        if before[1] == "let":
            advice = "put each `let` on a line of its own with a dash, and the value on the last"
        return Diagnostic.at(span(first, first + len(before[1])), "syntax", message, advice)
    form = COMMAND_FORMS.get(words[0]) if start == "command" else None
    shape = f"write it as `{form}`" if form else _SHAPES.get(start, "")
    if not word:
        last = len(text.rstrip())
        if start in ("command", "statement") and " if " in text and trial(text.rpartition(" if ")[0]) is None:
            first = text.rindex(" if ") + 1
            return Diagnostic.at(span(first, first + 2), code, "`if` cannot follow a step", _CONDITION_FIRST)
        advice = _unfinished(text) or shape or "finish the expression. If it goes on below, indent that line"
        return Diagnostic.at(
            span(last - 1, last), code, f"something is missing after `{words[-1][-30:]}`", advice
        )
    advice = _hint(text, at, word, start) or shape or "is an operator or a comma missing before it?"
    return Diagnostic.at(span(at, at + len(word)), code, f"`{word}` does not fit here", advice)


def _comment(text: str, at: int, rest: Span) -> Diagnostic | None:
    """Between quotes and below a `>`, YAML leaves comments in."""
    if not text.startswith("#", at):
        return None
    line = Span(rest.source, rest.start, rest.start + len(rest.text.partition("\n")[0].rstrip()))
    advice = "delete it, or move it to a line of its own above the rule"
    return Diagnostic.at(line, "comment", "a comment cannot go inside an expression", advice)


def _hint(text: str, at: int, word: str, start: str) -> str:
    words, is_step = text.split(), start in ("command", "statement")
    if is_step and at and (word in COMMAND_FORMS or word == ","):
        return _ONE_A_LINE
    if is_step and word == "if":
        return _CONDITION_FIRST
    if start == "command" and words[0] == "end":
        return "`end` stands alone, and ends the whole game. A turn is over when its action's steps are"
    if start == "command" and word == "unless" and words[0] == "ask":
        if words[1] == "each":
            return "`ask each of` asks everyone. To skip some, ask them one by one in a `for`"
        return "to skip a question that has only one answer, end the line with `unless forced`"
    if start == "command" and word == "while" and words[1] == "each":
        return "`ask each of` takes no `while`. Put it in a loop: `- while: CONDITION`, with this under `do:`"
    if start == "statement" and word in "+-*" and "=" not in text[:at]:
        return _HOW_TO_CHANGE
    if "\n" in text[:at] and re.match(r"\w+(\([^()]*\))?: ", text[at:]):
        return "this line is read as part of the one above. Indent it less"
    if start == "expression" and _SENTENCE.fullmatch(text):
        return "this must be an expression, as in `count(deck) < 5`. Words for people go under `about`"
    if is_step and re.search(r"= *(?:roll|pick|deal|ask) +$", text[:at]):
        return "a command gives no value. Run it as a step of its own, and then read what it changed"
    if words[0] == "if":
        return "inside an expression, the value comes first: `A if CONDITION else B`"
    if word == ")" and _lacks_else(text[text.rfind("(", 0, at) + 1 : at]):
        return _NEEDS_ELSE
    return next((advice for slip, advice in _HINTS if re.compile(slip).match(text, at)), "")


def _command_help(words: list[str]) -> str:
    word = words[0]
    if word == "lose":
        return "name those who win instead, as in `win players where it != me`"
    if word in ("set", "add", "subtract", "increase", "decrease", "gain"):
        return _HOW_TO_CHANGE
    if word in _SYNONYMS:
        return f"did you mean `{COMMAND_FORMS[_SYNONYMS[word]]}`?"
    if word in ("if", "while", "for", "repeat", "turns"):
        body = "then" if word == "if" else "do"
        return f"put a colon after `{word}`, and the steps on the lines below, under `{body}:`"
    if near := closest(word, COMMAND_FORMS):
        return f"did you mean `{near}`?"
    return (
        f"the commands are {', '.join(f'`{name}`' for name in COMMAND_FORMS)}; run a procedure as `name(…)`"
    )


def _unfinished(text: str) -> str:
    if re.search(r"[0-9]%\s*$", text):
        return "there are no percentages; for a half, divide, as in `n // 2`"
    for opening, closing in ("()", "[]"):
        if text.count(opening) > text.count(closing):
            return f"close the `{opening}` with `{closing}`"
    return _NEEDS_ELSE if _lacks_else(text) else ""


def _lacks_else(text: str) -> bool:
    return bool(re.search(r"\bif\b", text)) and not re.search(r"\b(else|for)\b", text)
