"""Mistakes in indents, dashes and colons."""

from __future__ import annotations

import re

from rulesdsl.reading.yaml_errors.lines import KEY, Lines, Mistake, after_dashes, indent_of

_KEY_WITHOUT_COLON = re.compile(r"(\w+(?:\([^()]*\))?)(?: *= *| +|$)(.*)")
_LOOKS_LIKE_KEY = re.compile(r"[\w.]+(?:\(.*\))?|[\"'].*[\"']")


def no_colon(lines: Lines, at: int) -> Mistake:
    line = lines.rest(at)
    if line.startswith(("//", "/*")):
        return lines.mistake(at, "this is not how a comment starts", "start it with `#`.", 2)
    if found := re.match(r"[^:]*(:)\S", line):
        help = f"write `{line.replace(':', ': ', 1)}`."
        return lines.mistake(at + found.start(1), "this colon needs a space after it", help)
    if found := re.search("[：;]", line):
        return lines.mistake(
            at + found.start(), f"`{found[0]}` is not a plain colon", "type `:` and a space."
        )
    if re.match(r"[-–—•*]", line):
        help = f"write `- {line[1:].strip()}`."
        return lines.mistake(at, "a step starts with a plain dash and a space", help)
    indent = " " * (at - lines.start(at))
    if any(above.startswith(f"{indent}- ") for _, above in lines.above(at)):
        return lines.mistake(at, "this step has no dash", f"write `- {line}`.", len(line))
    found = _KEY_WITHOUT_COLON.fullmatch(line)
    mended = f"{found[1]}: {found[2]}".strip() if found and len(found[2].split()) < 3 else "key: value"
    help = f"write `{mended}`. If it goes on from the line above, indent it further."
    return lines.mistake(at, "this line has no colon", help, len(line))


def run_on(lines: Lines, began: int, colon: int) -> Mistake:
    """A value ran on over the end of its line, and then met a colon."""
    before, first = lines.text[lines.start(began) : began].strip(), lines.rest(began)
    control = re.fullmatch(r"(if|while|for|repeat|turns)\b *:?(.*)", first)
    if control and before == "-":
        message = f"`{control[1]}` needs a colon and a space after it"
        return lines.mistake(
            began, message, f"write `- {control[1]}: {control[2].strip()}`.", len(control[1])
        )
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
