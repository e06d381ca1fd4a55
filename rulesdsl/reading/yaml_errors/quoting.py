"""Mistakes in quotes and brackets, and values that need quotes."""

from __future__ import annotations

import re

from rulesdsl.diagnostics import Span
from rulesdsl.reading.validation import every_key
from rulesdsl.reading.yaml_errors.lines import KEY, LONGEST_STUDIED, Lines, Mistake, after_dashes, indent_of

CLOSERS = {"[": "]", "{": "}"}
_CURLY = "“”‘’„"
_INLINE_KEY = re.compile(r"\s*[\w.]+(?:\([\w, ]*\))? *: +")
_BRACKET_OR_LINE = re.compile(r"[\[\]{}]|\n( *)(?=[^\s\]}#])")


def quoted(text: str) -> str:
    return f'"{text}"' if '"' not in text and "\\" not in text else "'" + text.replace("'", "''") + "'"


def unclosed_quote(lines: Lines, at: int) -> Mistake:
    rest, mark = lines.rest(at), lines.text[at]
    if rest[-1] in _CURLY:
        help = f"type a straight {mark} in its place."
        return lines.mistake(at + len(rest) - 1, "a curly quote cannot close a straight one", help)
    help = f"add {mark} at the end of the text. If the mark is part of it, write {quoted(rest)}"
    return lines.mistake(at, "this quote is never closed", help)


def between_brackets(lines: Lines, opened: int, at: int) -> Mistake:
    text = lines.text
    closed = _closing(lines, opened)
    if closed is None:
        help = f"add `{CLOSERS[text[opened]]}` where it ends."
        return lines.mistake(opened, f"this `{text[opened]}` is never closed", help)
    if hidden := re.search(r"(?<= )#\S", text[opened : min(at, closed)]):
        at = opened + hidden.start()
    if not lines.rest(closed) and (value := _inline_value(text, opened, closed, at)):
        return _bad_value(lines, *value, inline=True)
    if "\n" in text[opened:closed]:
        help = "check the commas. If it is one expression, write `>` after the colon and the rest below."
        return lines.mistake(at, "this cannot stand between these brackets", help)
    return bad_line(lines, opened)


def _closing(lines: Lines, opened: int) -> int | None:
    """Just after the matching bracket, if it comes before the indent says that it must have."""
    indent, depth = indent_of(lines.text[lines.start(opened) : opened]), 0
    for found in _BRACKET_OR_LINE.finditer(lines.text, opened):
        if found[1] is not None:
            if len(found[1]) <= indent:
                return None
            continue
        depth += 1 if found[0] in CLOSERS else -1
        if depth == 0:
            return found.end() if found[0] == CLOSERS[lines.text[opened]] else None
    return None


def _inline_value(text: str, opened: int, closed: int, at: int) -> tuple[int, int] | None:
    """The innermost value around `at` in `{key: value, key: value}`."""
    key = _INLINE_KEY.match(text, opened + 1) if text[opened] == "{" else None
    if key is None or closed - opened > LONGEST_STUDIED:
        return None
    start, depth = key.end(), 0
    for index in range(start, closed):
        depth += (text[index] in "([{") - (text[index] in ")]}")
        following = _INLINE_KEY.match(text, index + 1) if text[index] == "," and depth == 0 else None
        if index >= at and (following or index == closed - 1):
            end = start + len(text[start:index].rstrip())
            return _inline_value(text, start, end, at) or (start, end)
        if following:
            start = following.end()
    return None


def bad_line(lines: Lines, at: int) -> Mistake:
    start = lines.start(at)
    line = lines.rest(start)
    offset = after_dashes(line)
    key = None if line.startswith("say ", offset) else KEY.match(line, offset)
    if key and start + key.end() <= at:
        return _bad_value(lines, start + key.end(), start + len(line))
    colon = None if "-" in line[:offset] or line.startswith("say ", offset) else re.search(":(?: |$)", line)
    return _bad_value(lines, start + offset, start + (colon.start() if colon else len(line)))


def _bad_value(lines: Lines, start: int, end: int, inline: bool = False) -> Mistake:
    value = lines.source.text[start:end]
    unreadable = lines.mistake(start, "this line cannot be read", "check its brackets, quotes and colons.")
    if not value or "\n" in value or len(value) > LONGEST_STUDIED // 2:
        return unreadable
    if mistake := _not_for_quoting(lines, start, value, inline):
        return mistake
    if value[0] in "[{*&!|>%@`'\"?,-#]}":
        cause = "starts with a backtick" if value[0] == "`" else f"starts with `{value[0]}`"
    elif found := re.search(r"[\[\]{}?#]|:(?= |$)" if inline else r":(?= |$)", value):
        cause = f"has `{found[0]}` in it"
    else:
        return unreadable
    help = f"write {quoted(value)}"
    if value[0] == "!":
        help = f"for the opposite of a condition, write `not`. For text, {help}"
    mistake = lines.mistake(start, f"this needs quotes, because it {cause}", help, len(value), "needs-quotes")
    is_sure = value[0] not in "!'\"" and not value.endswith(":")
    return Mistake(mistake.diagnostic, Span(lines.source, start, end) if is_sure else None)


def _not_for_quoting(lines: Lines, start: int, value: str, inline: bool) -> Mistake | None:
    """Mistakes that quotes would hide and not mend."""
    if value[0] in _CURLY:
        help = f"use straight ones: {quoted(value.strip(_CURLY))}"
        return lines.mistake(start, "curly quotes do not count as quotes", help, len(value), "curly-quotes")
    if value.startswith("- "):
        return lines.mistake(
            start, "a list starts on the line below its key", "move this dash to a new line."
        )
    if value[0] in CLOSERS:
        if value[-1] in "]}" and sum(map(value.count, "]}")) > sum(map(value.count, "[{")):
            return lines.mistake(start + len(value) - 1, f"this `{value[-1]}` closes nothing", "delete it.")
        return None
    for key in re.finditer(r"(?<!\w)(\w+): ", value):
        if key[1] in every_key() and (inline or key.start() == 0):
            help = "put a comma before it." if key.start() else "start a new line for it, and indent that."
            return lines.mistake(start + key.start(), f"`{key[1]}` starts a new key here", help, len(key[1]))
    return None
