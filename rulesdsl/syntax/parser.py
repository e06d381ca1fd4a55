"""Text to syntax trees. Every function raises `RulesError` for text that it cannot read."""

from __future__ import annotations

import contextlib
import re
import sys
from functools import cache, partial
from importlib import resources
from pathlib import Path
from typing import Literal

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from rulesdsl import limits
from rulesdsl.diagnostics import RulesError
from rulesdsl.reading.commands import COMMAND_FORMS, NEWER_COMMANDS
from rulesdsl.reading.nodes import Quoted, Scalar
from rulesdsl.syntax.mistakes import explain
from rulesdsl.syntax.tree import TemplateTree, Term, Word

Start = Literal["expression", "loop", "turns", "signature", "command", "statement"]
STARTS = ["expression", "loop", "turns", "signature", "command", "statement"]
_PUNCTUATION = frozenset("()[],.:")
_FIRST_WORD = re.compile(r"\s*(\w+)")
_STATEMENT = re.compile(r"\s*\w+(\s*[+-]?=|[.\[(])")
_SAY = re.compile(r"\s*say\s+(?![+-]?=)")
_TEMPLATE_PIECE = re.compile(r"""\{\{|\}\}|\{((?:"[^"]*"|'[^']*'|[^{}])*+)\}|[{}]""")


def grammar() -> str:
    return resources.files(__package__).joinpath("grammar.lark").read_text("utf-8")


@cache
def _lark() -> Lark:
    return Lark(grammar(), parser="lalr", start=STARTS, keep_all_tokens=True, cache=_tables_file())


def _tables_file() -> str | bool:
    """Building the parser takes a tenth of a second. lark keeps it as a pickle, so it goes beside this
    module's bytecode, which is trusted as much, and never in the shared temporary folder."""
    path = Path(__spec__.cached).with_suffix(".lark") if __spec__ and __spec__.cached else None
    with contextlib.suppress(OSError):
        if path and (path.is_file() or (path.parent.is_dir() and not sys.dont_write_bytecode)):
            return str(path)
    return False


def parse_expression(scalar: Scalar) -> Term:
    if isinstance(scalar, Quoted):
        return Term("text", scalar.span, (), (Word("TEXT", f'"{scalar.text}"', scalar.span),))
    return _parse(scalar, "expression", 0, len(scalar.text)).parts[0]


def is_expression(scalar: Scalar) -> bool:
    return len(scalar.text) <= limits.EXPRESSION_CHARACTERS and _trial("expression", scalar.text) is None


def parse_loop(scalar: Scalar) -> Term:
    """`NAME in LIST`."""
    return _parse(scalar, "loop", 0, len(scalar.text))


def parse_turns(scalar: Scalar) -> Term:
    """`NAME`, or `NAME from PLAYER`."""
    return _parse(scalar, "turns", 0, len(scalar.text))


def parse_signature(scalar: Scalar) -> tuple[Word, tuple[Word, ...]]:
    """`name(a, b)`, as the name and its parameters."""
    name, *parameters = _parse(scalar, "signature", 0, len(scalar.text)).words
    return name, tuple(parameters)


def parse_command(scalar: Scalar) -> Term | TemplateTree:
    """A command, or the template of a `say`."""
    text = scalar.text
    if say := _SAY.match(text):
        return parse_template(scalar, say.end())
    first = _FIRST_WORD.match(text)
    if not first or first[1] not in COMMAND_FORMS:
        return parse_statement(scalar)
    if first[1] in NEWER_COMMANDS:
        with contextlib.suppress(RulesError):
            return parse_statement(scalar)
    try:
        return _parse(scalar, "command", 0, len(text))
    except RulesError:
        if not _STATEMENT.match(text):
            raise
    return parse_statement(scalar)


def parse_statement(scalar: Scalar) -> Term:
    """An assignment or a procedure's run, even if it starts with a command's word."""
    return _parse(scalar, "statement", 0, len(scalar.text))


def parse_template(scalar: Scalar, start: int = 0) -> TemplateTree:
    text = scalar.text.rstrip()
    _refuse_long(scalar, start, len(text))
    pieces: list[str | Term] = []
    for found in _TEMPLATE_PIECE.finditer(text, start):
        pieces.append(text[start : found.start()])
        start = found.end()
        if found[1] is not None:
            pieces.append(_parse(scalar, "expression", found.start(1), found.end(1)).parts[0])
        elif len(found[0]) == 2:
            pieces.append(found[0][0])
        else:
            raise RulesError.at(
                scalar.span_of(*found.span()),
                "unmatched-brace",
                f"this `{found[0]}` has no partner",
                f"put an expression between `{{` and `}}`, or write `{found[0] * 2}` for a plain brace",
            )
    return tuple(piece for piece in (*pieces, text[start:]) if piece != "")


def _refuse_long(scalar: Scalar, begin: int, end: int) -> None:
    if end - begin > limits.EXPRESSION_CHARACTERS:
        raise RulesError.at(
            scalar.span_of(begin, end),
            "limit",
            f"this is longer than the limit of {limits.EXPRESSION_CHARACTERS:,} characters",
            "give parts of it names under `define`",
        )


def _parse(scalar: Scalar, start: Start, begin: int, end: int) -> Term:
    _refuse_long(scalar, begin, end)
    try:
        tree = _lark().parse(scalar.text[begin:end], start=start)
    except UnexpectedInput as error:
        at = _stop(error, end - begin)
        raise RulesError([explain(scalar, start, begin, end, at, partial(_trial, start))]) from None
    return _convert(tree, scalar, begin, 0)[0]


def _stop(error: UnexpectedInput, length: int) -> int:
    ran_out = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    return length if ran_out else error.pos_in_stream or 0


def _trial(start: Start, text: str) -> int | None:
    if start in ("command", "statement"):
        first = _FIRST_WORD.match(text)
        is_command = first and first[1] in COMMAND_FORMS and not _STATEMENT.match(text)
        start = "command" if is_command else "statement"
    try:
        _lark().parse(text, start=start)
    except UnexpectedInput as error:
        return _stop(error, len(text))
    return None


def _convert(tree: Tree[Token], scalar: Scalar, begin: int, depth: int) -> tuple[Term, list[int]]:
    """The term, and the offsets that it covers."""
    if depth > limits.EXPRESSION_DEPTH:
        raise RulesError.at(
            scalar.span,
            "limit",
            f"this expression is nested past the limit of {limits.EXPRESSION_DEPTH} levels",
            "give parts of it names under `define`",
        )
    parts: list[Term] = []
    words: list[Word] = []
    covered: list[int] = []
    for child in tree.children:
        if isinstance(child, Token):
            first = begin + (child.start_pos or 0)
            covered += [first, first + len(child)]
            if child not in _PUNCTUATION:
                words.append(Word(child.type, str(child), scalar.span_of(first, first + len(child))))
        else:
            part, inner = _convert(child, scalar, begin, depth + 1)
            covered += inner
            parts += part.parts if part.form == "arguments" else [part]
    covered = covered[:1] + covered[-1:]
    span = scalar.span_of(*covered) if covered else scalar.span
    return Term(str(tree.data), span, tuple(parts), tuple(words)), covered
