"""Says why YAML could not read a file, in terms of what to type."""

from __future__ import annotations

import contextlib
from typing import Any

import yaml

from rulesdsl.diagnostics import Source
from rulesdsl.reading.yaml_errors import layout, quoting
from rulesdsl.reading.yaml_errors.lines import Lines, Mistake
from rulesdsl.reading.yaml_errors.quoting import quoted

__all__ = ["explain", "quoted"]


def explain(error: yaml.MarkedYAMLError, source: Source, text: str) -> Mistake:
    """`text` is what YAML was given: the source, with any earlier mistakes blotted out."""
    at = min(error.problem_mark.index if error.problem_mark else 0, len(text))
    began = error.context_mark.index if error.context_mark else at
    lines = Lines(source, text)
    problem, context = error.problem or "", error.context or ""
    if "escape" in problem:
        help = "write `\\\\` for a backslash, or use single quotes."
        return lines.mistake(text.rfind("\\", 0, at + 1), "between double quotes, `\\` starts a code", help)
    if "quoted scalar" in context:
        return quoting.unclosed_quote(lines, began)
    if "directive" in context + problem:
        return lines.mistake(lines.start(at), "a line cannot start with `%`", "for a comment, use `#`.")
    brackets, last = _tokens_before(text, at)
    is_scalar = isinstance(last, yaml.ScalarToken)
    spans_lines = is_scalar and "\n" in text[last.start_mark.index : last.end_mark.index]
    if spans_lines and last.style in ("'", '"') and last.end_mark.index >= lines.start(at):
        return quoting.unclosed_quote(lines, last.start_mark.index)
    if brackets:
        return quoting.between_brackets(lines, brackets[0], at)
    if "simple key" in context:
        return layout.no_colon(lines, began)
    if spans_lines and last.plain and "mapping values" in problem:
        return layout.run_on(lines, last.start_mark.index, at)
    if not text[lines.start(at) : at].strip() and "expected" in problem and "scanning" not in context:
        return layout.misaligned(lines, at)
    return quoting.bad_line(lines, began if "scanning" in context else at)


def _tokens_before(text: str, at: int) -> tuple[list[int], Any]:
    """Where the brackets that are open at `at` began, and the last thing read before it."""
    scanner: Any = yaml.SafeLoader(text)
    with contextlib.suppress(yaml.YAMLError, ValueError, OverflowError):
        while not scanner.done and scanner.index < at:
            scanner.fetch_more_tokens()
    brackets, last = [], None
    for token in scanner.tokens:
        if token.start_mark.index >= at or token.start_mark.index == token.end_mark.index:
            continue
        last = token
        if token.id in quoting.CLOSERS:
            brackets.append(token.start_mark.index)
        elif token.id in quoting.CLOSERS.values() and brackets:
            brackets.pop()
    return brackets, last
