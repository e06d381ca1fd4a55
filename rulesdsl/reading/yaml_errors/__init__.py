"""Says why YAML could not read a file, in terms of what to type."""

from __future__ import annotations

import yaml

from rulesdsl.diagnostics import Source
from rulesdsl.reading.yaml_errors import layout, quoting
from rulesdsl.reading.yaml_errors.lines import BULLET, NOT_A_DASH, Lines, Mistake
from rulesdsl.reading.yaml_errors.quoting import quoted
from rulesdsl.reading.yaml_errors.tokens import progress_before

__all__ = ["BULLET", "NOT_A_DASH", "explain", "quoted"]


def explain(error: yaml.MarkedYAMLError, source: Source, text: str) -> Mistake:
    """`text` is what YAML was given: the source, with any earlier mistakes blotted out."""
    at = min(error.problem_mark.index if error.problem_mark else 0, len(text))
    began = error.context_mark.index if error.context_mark else at
    lines = Lines(source, text)
    problem, context = error.problem or "", error.context or ""
    if "escape" in problem:
        help = "for a backslash, write `\\\\`."
        return lines.mistake(text.rfind("\\", 0, at + 1), "between double quotes, `\\` starts a code", help)
    if "quoted scalar" in context:
        return quoting.unclosed_quote(lines, began)
    if "directive" in context + problem:
        return lines.mistake(lines.start(at), "a line cannot start with `%`", "for a comment, write `#`.")
    progress = progress_before(text, at)
    last = progress.last
    if stray := layout.stray_dots(lines, began if "simple key" in context else at, last):
        return stray
    is_scalar = isinstance(last, yaml.ScalarToken)
    if is_scalar and last.style == "|" and (picture := layout.overhang(lines, last)):
        return picture
    spans_lines = is_scalar and "\n" in text[last.start_mark.index : last.end_mark.index]
    if spans_lines and last.style in ("'", '"') and last.end_mark.index >= lines.start(at):
        return quoting.unclosed_quote(lines, last.start_mark.index)
    if progress.brackets:
        return quoting.between_brackets(lines, progress, at)
    if is_scalar and last.plain and (comment := layout.comment_in_value(lines, last, began, at)):
        return comment
    if "simple key" in context and text[began] == "!":
        return quoting.bad_line(lines, began, progress.schema)
    if "simple key" in context:
        return layout.no_colon(lines, began)
    if spans_lines and last.plain and "mapping values" in problem:
        return layout.run_on(lines, last.start_mark.index, at)
    if not text[lines.start(at) : at].strip() and "expected" in problem and "scanning" not in context:
        return layout.misaligned(lines, at)
    return quoting.bad_line(lines, began if "scanning" in context else at, progress.schema)
