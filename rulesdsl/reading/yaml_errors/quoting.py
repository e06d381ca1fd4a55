"""Mistakes in quotes and brackets, and values that need quotes."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rulesdsl.diagnostics import Span
from rulesdsl.reading.commands import COMMAND
from rulesdsl.reading.validation import Schema, every_key, schema_at
from rulesdsl.reading.yaml_errors.lines import (
    BULLET,
    KEY,
    LONGEST_STUDIED,
    NOT_A_DASH,
    Lines,
    Mistake,
    after_dashes,
    indent_of,
)
from rulesdsl.reading.yaml_errors.tokens import CLOSERS, Progress

_MOST_SEARCHED = 1_000_000
_CURLY = "“”‘’„"
_QUOTED = r""""(?:[^"\\\n]|\\.)*"|'[^'\n]*'"""
_INLINE_KEY = re.compile(rf"\s*(?:{_QUOTED}|[\w.]+(?:\([\w, ]*\))?|[A-Z][^,:\n]*) *: +")
_BRACKET_OR_LINE = re.compile(rf"(?<=[ \[{{])(?:{_QUOTED})|[\[\]{{}}]|\n( *)(?=[^\s\]}}#])")
_PUNCTUATION = re.compile(rf"(?<=[ \[{{])(?:{_QUOTED})|[\[\]{{}}(),]")
_NEXT_STEP = re.compile(rf"\s*(?:{COMMAND.pattern}|[\"']|\{{\w+: |\w+[(\],])")
_SAY = re.compile(r"\s*say ")
_COLON = re.compile(rf"\s*(?:{_QUOTED})?.*?(:) +")
_TAG = re.compile(r"!![\w/:.]+|!<\S*>|!\w+(?= +(?!(?:and|or|in|if|not|where)\b)[\w\"'\[{.~/])")
# In these, a list in brackets is YAML's. Anywhere else it is part of one expression or text.
_LISTS = ("steps", "procedure", "words", "kind", "per", None)


def quoted(text: str) -> str:
    return f'"{text}"' if '"' not in text and "\\" not in text else "'" + text.replace("'", "''") + "'"


def unclosed_quote(lines: Lines, at: int) -> Mistake:
    rest, mark = lines.rest(at), lines.text[at]
    if rest[-1] in _CURLY:
        help = f"write `{mark}`."
        return lines.mistake(at + len(rest) - 1, "a curly quote cannot close a straight one", help)
    help = f"add {mark} at the end of the text. If the mark is part of it, write {quoted(rest)}"
    return lines.mistake(at, "this quote is never closed", help, len(rest))


def between_brackets(lines: Lines, progress: Progress, at: int) -> Mistake:
    text, opened = lines.text, progress.brackets[0][0]
    closed = _closing(lines, opened)
    if closed is None:
        return _unpaired(lines, opened)
    if hidden := re.search(r"(?<= )#\S", text[opened : min(at, closed)]):
        at = opened + hidden.start()
    elif stray := _between_lines(lines, opened, progress.last.start_mark.index, at):
        return stray
    # The value to quote is the widest one that is not a map or a list of YAML's own.
    value, schema = None, schema_at(progress.brackets[0][1])
    is_vast = len(progress.brackets) * (closed - opened) > _MOST_SEARCHED
    for start, keys in [] if is_vast else progress.brackets:
        end = closed if start == opened else _closing(lines, start)
        schema = schema_at(keys)
        is_whole = end and (value == (start, end) if value else not lines.rest(end) and _opens(lines, start))
        if not end or not is_whole or start >= at or not _is_yamls(text[start], schema):
            break
        value = _element(text, start, end, at)
        schema = progress.schema
    if value and "\n" not in text[value[0] : value[1]]:
        return _bad_value(lines, *value, schema, inline=True)
    if "\n" in text[opened:closed]:
        help = "check the commas. If it is one expression, write `>` after the colon and the rest below."
        return lines.mistake(at, "this cannot stand between these brackets", help)
    return bad_line(lines, opened, schema)


def _opens(lines: Lines, at: int) -> bool:
    return lines.text[lines.start(at) : at].rstrip()[-1:] in ("", ":", "-") or "&" in lines.rest(
        lines.start(at)
    )


def _is_yamls(bracket: str, schema: Schema) -> bool:
    if bracket == "[":
        return schema.get("shape") in _LISTS
    return schema.get("shape") not in ("text", "expression", "listing", "word")


def _between_lines(lines: Lines, opened: int, last: int, at: int) -> Mistake | None:
    """The usual slips in JSON, and in any map that is written in braces over several lines."""
    text = lines.text
    if comment := re.search(
        r"(?:^|(?<=[,{\[]))[ \n]+(//|/\*)", text[max(opened, last - LONGEST_STUDIED) : at]
    ):
        start = max(opened, last - LONGEST_STUDIED) + comment.start(1)
        return lines.mistake(start, "this is not how a comment starts", "write `#`.", 2)
    start = lines.start(at) + indent_of(lines.rest(lines.start(at)))
    key = _INLINE_KEY.match(text, start)
    if start > opened and last < start and (at == start or (key and at < key.end())):
        return lines.mistake(
            start, "a comma is missing between this and the line above", "put a comma before it."
        )
    return None


def _brackets(lines: Lines, opened: int) -> Iterator[int]:
    """Where the brackets are, from this one until the indent says that it must have been closed."""
    before = lines.text[lines.start(opened) : opened]
    # A file that is all one bracket, as JSON is, needs no indents.
    indent = indent_of(before) if before else -1
    for found in _BRACKET_OR_LINE.finditer(lines.text, opened):
        if found[1] is not None and len(found[1]) <= indent:
            return
        if found[0] in ("[", "]", "{", "}"):
            yield found.start()


def _closing(lines: Lines, opened: int) -> int | None:
    """Just after the matching bracket."""
    depth = 0
    for at in _brackets(lines, opened):
        depth += 1 if lines.text[at] in CLOSERS else -1
        if depth == 0:
            return at + 1 if lines.text[at] == CLOSERS[lines.text[opened]] else None
    return None


def _unpaired(lines: Lines, opened: int) -> Mistake:
    text, places = lines.text, list(_brackets(lines, opened))
    surplus = sum(1 if text[at] in CLOSERS else -1 for at in places)
    still_open: list[int] = []
    for at in places:
        if text[at] in CLOSERS:
            still_open.append(at)
        elif still_open and text[at] == (needed := CLOSERS[text[still_open[-1]]]):
            still_open.pop()
        elif not still_open or surplus < 0:
            help = "delete it. If it is part of a text, put that in quotes."
            return lines.mistake(at, f"this `{text[at]}` closes nothing", help)
        elif surplus == 0:
            return lines.mistake(
                at, f"`{text[at]}` cannot close a `{text[still_open[-1]]}`", f"write `{needed}`."
            )
        else:
            break
    at = still_open[-1] if still_open else opened
    return lines.mistake(
        at, f"this `{text[at]}` is never closed", f"add `{CLOSERS[text[at]]}` where it ends."
    )


def _element(text: str, opened: int, closed: int, at: int) -> tuple[int, int]:
    """The item, value or key around `at` that is directly inside these brackets."""
    start, end, depth = opened + 1, closed - 1, 0
    for found in _PUNCTUATION.finditer(text, start, end):
        depth = max(0, depth + (found[0] in "([{") - (found[0] in ")]}"))
        # A comma may be part of a text, unless a key or a step follows it.
        follower = _INLINE_KEY if text[opened] == "{" else _NEXT_STEP if _SAY.match(text, start) else None
        if found[0] == "," and depth == 0 and (not follower or follower.match(text, found.end())):
            if found.start() >= at:
                end = found.start()
                break
            start = found.end()
    if text[opened] == "{" and (colon := _COLON.match(text, start, end)):
        start, end = (colon.end(), end) if colon.end() <= at else (start, colon.start(1))
    typed = text[start:end]
    return end - len(typed.lstrip()), start + len(typed.rstrip().removesuffix(","))


def bad_line(lines: Lines, at: int, schema: Schema) -> Mistake:
    start = lines.start(at)
    line = lines.rest(start)
    offset = after_dashes(line)
    key = None if line.startswith("say ", offset) else KEY.match(line, offset)
    if key and start + key.end() <= at:
        return _bad_value(lines, start + key.end(), start + len(line), schema)
    colon = None if "-" in line[:offset] or line.startswith("say ", offset) else re.search(":(?: |$)", line)
    return _bad_value(lines, start + offset, start + (colon.start() if colon else len(line)), schema)


def _bad_value(lines: Lines, start: int, end: int, schema: Schema, inline: bool = False) -> Mistake:
    value = lines.source.text[start:end]
    unreadable = lines.mistake(start, "this line cannot be read", "check its brackets, quotes and colons.")
    if not value or "\n" in value or len(value) > LONGEST_STUDIED // 2:
        return unreadable
    is_text = schema.get("shape") == "text"
    if value[0] == "!" and (mistake := _exclamation(lines, start, value, schema)):
        return mistake
    if not is_text and (bullet := BULLET.match(value)) and not lines.text[lines.start(start) : start].strip():
        return lines.mistake(start, NOT_A_DASH, "write `-`.", len(bullet[1]))
    if re.match(r"[>|][-+]? +(?=\S{2})", "" if inline else value):
        message = f"after `{value[0]}`, the value goes on the lines below"
        help = (
            f"move the rest to a new line, and indent that. If the sign is part of it, write {quoted(value)}"
        )
        return lines.mistake(start, message, help, len(value))
    if not (is_text and value[0] == "-") and (mistake := _not_for_quoting(lines, start, value, inline)):
        return mistake
    if is_text and value[0] == value[-1] in "\"'" and len(value) > 1:
        message = f"the `{value[0]}` inside this text ends it too soon"
        return lines.mistake(start, message, f"write {quoted(value[1:-1])}", len(value), "needs-quotes")
    if value[0] in "[{*&!|>%@`'\"?,-#]}":
        cause = "starts with a backtick" if value[0] == "`" else f"starts with `{value[0]}`"
    elif found := re.search(r"[\[\]{}?#]|:(?= |$)" if inline else r":(?= |$)", value):
        cause = f"has `{found[0]}` in it"
    else:
        return unreadable
    help = f"write {quoted(value)}"
    mistake = lines.mistake(start, f"this needs quotes, because it {cause}", help, len(value), "needs-quotes")
    is_sure = value[0] not in "!'\"" and not value.endswith(":")
    return Mistake(mistake.diagnostic, Span(lines.source, start, end) if is_sure else None)


def _exclamation(lines: Lines, start: int, value: str, schema: Schema) -> Mistake | None:
    """To YAML, `!` starts a tag. It may have been meant as one, as `not`, or as text."""
    tag = _TAG.match(value)
    if not tag and schema.get("shape") not in (
        "text",
        "expression",
        "expectation",
        "requirement",
        "variable",
    ):
        tag = re.match(r"!\S+", value)
    if tag and (tag[0].startswith("!!") or schema.get("shape") != "text" or "include" in tag[0]):
        message, help = f"YAML's tags, such as `{tag[0]}`, are not read", "delete it."
        if re.match("!(include|import)", tag[0]):
            file = value[tag.end() :].strip() or "FILE"
            help = (
                f"in place of this line, add `include: [{file}]` at the top. "
                "That file starts with `format: 1`, and has headings as this one does."
            )
        return lines.mistake(start, message, help, tag.end(), "tag")
    negation = None if schema.get("shape") == "text" else re.match(r"! *(\w+|\()", value)
    if negation:
        help = f"for the opposite of a condition, write `not {negation[1]}`"
        return lines.mistake(start, "`!` does not fit here", help, negation.end(), "syntax")
    return None


def _not_for_quoting(lines: Lines, start: int, value: str, inline: bool) -> Mistake | None:
    """Mistakes that quotes would hide and not mend."""
    if value[0] in _CURLY:
        help = f"write {quoted(value.strip(_CURLY))}"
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
