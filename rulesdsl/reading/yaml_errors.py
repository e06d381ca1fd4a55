"""Says why YAML could not read a file, in terms of what to type."""

from __future__ import annotations

import yaml

from rulesdsl.diagnostics import RulesError, Source, Span


def explain(error: yaml.MarkedYAMLError, source: Source) -> RulesError:
    return needs_quotes(source, error.problem_mark.index if error.problem_mark else 0)


def needs_quotes(source: Source, at: int) -> RulesError:
    return RulesError.at(
        Span(source, at, at + 1),
        "yaml",
        "this line cannot be read",
        "check its indent, or put the value in quotes.",
    )


def quoted(text: str) -> str:
    return f'"{text}"' if '"' not in text and "\\" not in text else "'" + text.replace("'", "''") + "'"
