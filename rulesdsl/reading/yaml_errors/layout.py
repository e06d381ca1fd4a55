"""Mistakes in indents, dashes and colons."""

from __future__ import annotations

import re
from typing import Any

import yaml

from rulesdsl.reading.validation import every_key
from rulesdsl.reading.yaml_errors.lines import (
    BULLET,
    KEY,
    NOT_A_DASH,
    Lines,
    Mistake,
    after_dashes,
    indent_of,
)

_KEY_WITHOUT_COLON = re.compile(r"(\w+(?:\([^()]*\))?)(?: *= *| +|$)(.*)")
_KEY_LINE = re.compile(r"""(?:\w+(?:\(.*\))?|[A-Z][^:\[]*|".*"|'.*'):(?: |$)""")
_LOOKS_LIKE_KEY = re.compile(r"[\w.]+(?:\(.*\))?|[\"'].*[\"']")


def stray_dots(lines: Lines, at: int, last: Any) -> Mistake | None:
    """`...`, which is left behind when an abridged example is copied."""
    if isinstance(last, yaml.DocumentEndToken):
        message = "`...` ends the file, so the lines below it would be lost"
        return lines.mistake(last.start_mark.index, message, "delete this line.", 3)
    start = last.start_mark.index if isinstance(last, yaml.ScalarToken) and last.plain else at
    for each in (at, start):
        if (dots := lines.rest(lines.start(each)).strip()) in ("...", "…"):
            return lines.mistake(each, f"`{dots}` is not part of the rules", "delete this line.", len(dots))
    return None


def overhang(lines: Lines, picture: Any) -> Mistake | None:
    """YAML takes a picture's margin from its first line, and ends it at any line that starts further left."""
    bar, after = picture.start_mark.index, lines.rest(lines.start(picture.end_mark.index))
    heading = lines.rest(lines.start(bar))
    if lines.rest(bar) != "|" or indent_of(after) <= after_dashes(heading) or KEY.match(after.lstrip()):
        return None
    message = "the first line of this picture is indented further than a later one"
    return lines.mistake(bar, message, "write `|1`, which lets its lines start anywhere.", 1, "indent")


def comment_in_value(lines: Lines, value: Any, block: int, at: int) -> Mistake | None:
    """A comment ends a value, though the lines after it were meant to go on with it."""
    comment = lines.text.find("#", value.end_mark.index, lines.start(at))
    line, first = lines.rest(at), value.start_mark.index
    is_deeper = at - lines.start(at) > block - lines.start(block)
    if comment < 0 or not is_deeper or _KEY_LINE.match(line) or _is_step(line, lines, first):
        return None
    help = "delete it, or move it to the end of the value's last line."
    length = len(lines.text[comment : lines.text.index("\n", comment)].rstrip())
    return lines.mistake(comment, "a comment cannot go in the middle of a value", help, length, "comment")


def _is_step(line: str, lines: Lines, above: int) -> bool:
    return line.startswith("- ") and lines.rest(lines.start(above)).lstrip().startswith("- ")


def no_colon(lines: Lines, at: int) -> Mistake:
    line = lines.rest(at)
    if line.startswith(("//", "/*", "--")):
        return lines.mistake(at, "this is not how a comment starts", "write `#`.", 2)
    if bullet := BULLET.match(line):
        return lines.mistake(at, NOT_A_DASH, "write `-`.", len(bullet[1]))
    if found := re.match(r"[-–—•*]\s*(\w*)", line):
        return lines.mistake(at, NOT_A_DASH, f"write `- {found[1]}`.", found.end())
    if found := re.match(r"([^:]*):(\w+|\S)", line):
        help = f"write `{found[1]}: {found[2]}`."
        return lines.mistake(at, "this colon needs a space after it", help, found.end())
    if found := re.match("([^：;]*)([：;]) *", line):
        help = f"write `{found[1]}: {line[found.end() :]}".rstrip() + "`."
        return lines.mistake(at, f"`{found[2]}` is not a plain colon", help, len(line))
    indent = " " * (at - lines.start(at))
    if any(above.startswith(f"{indent}- ") for _, above in lines.above(at)):
        return lines.mistake(at, "this step has no dash", f"write `- {line}`.", len(line))
    found = _KEY_WITHOUT_COLON.fullmatch(line)
    is_key = found and (len(found[2].split()) < 3 or found[1] in every_key() or "=" in line[: found.start(2)])
    mended = f"{found[1]}: {found[2]}".strip() if found and is_key else "KEY: VALUE"
    help = f"write `{mended}`. If it goes on from the line above, indent it further."
    return lines.mistake(at, "this line has no colon", help, len(line))


def run_on(lines: Lines, began: int, colon: int) -> Mistake:
    """A value ran on over the end of its line, and then met a colon."""
    before, first = lines.text[lines.start(began) : began].strip(), lines.rest(began)
    control = re.fullmatch(r"(if|while|for|repeat|turns)\b *:?(.*)", first)
    if control and before == "-":
        message = f"`{control[1]}` needs a colon and a space after it"
        return lines.mistake(began, message, f"write `{control[1]}: {control[2].strip()}`.", len(first))
    if not before or (before == "-" and re.match(r"\w+:\S", first)):
        return no_colon(lines, began)
    start = lines.start(colon)
    line = lines.rest(start)[: colon - start]
    key = line[after_dashes(line) :]
    if _LOOKS_LIKE_KEY.fullmatch(key) or key[:1].isupper():
        return misaligned(lines, start + indent_of(line))
    help = "if this line goes on from the one above, put all of the text in quotes. If not, indent it less."
    return lines.mistake(colon, "this colon is in the middle of a value", help)


def misaligned(lines: Lines, at: int) -> Mistake:
    line, indent = lines.rest(at), at - lines.start(at)
    dashed = line.startswith("- ")
    # The indents at which this line could go on with something above, and the lines that set them.
    levels: dict[int, int] = {}
    for number, above in lines.above(at):
        inner = after_dashes(above)
        levels.setdefault(inner if not dashed and KEY.match(above, inner) else indent_of(above), number)
    if indent in levels and dashed:
        message = "this dash is among keys"
        help = "indent it under the key that it belongs to, or remove the dash."
    elif indent in levels:
        message = "this line does not go with those above it"
        help = "in a list, each line starts with `- `. Otherwise, check the indent here and just above."
    else:
        nearest = sorted(sorted(levels, key=lambda level: abs(level - indent))[:2])
        others = " and ".join(f"line {levels[level]} has {level}" for level in nearest) or "it needs none"
        message = "this line does not line up with those above it"
        help = f"it has an indent of {indent}, but {others}. Lines that belong together need the same."
    return lines.mistake(at, message, help, len(line), "indent")
