"""Lines that YAML reads without complaint, though not as they were meant."""

from __future__ import annotations

import re
from collections.abc import Iterable

from rulesdsl.diagnostics import Report, Span
from rulesdsl.reading.commands import COMMAND
from rulesdsl.reading.nodes import Map
from rulesdsl.reading.validation import Removal
from rulesdsl.reading.yaml_errors import BULLET, NOT_A_DASH, quoted
from rulesdsl.reading.yaml_tree import Pairs, Raw, Text

CONTROLS = {
    "if": ("then", "else"),
    "else if": ("then", "else"),
    "while": ("do",),
    "for": ("do",),
    "repeat": ("do",),
    "turns": ("do", "while"),
    "choose": ("do", "else", "may", "who", "prompt", "label"),
    "may": ("do", "else", "choose", "who", "prompt", "label"),
}
_LOST_END = re.compile(r" +#[0-9{].*")
_LOST_VALUE = re.compile(r" +(#\S+)")
_UNFINISHED = re.compile(
    r"(?:[-+*/%=<>,(\[]|\b(?:to|from|of|with|for|in|if|else|and|or|not|where|while|by))$"
)
_CONTROL_WITHOUT_KEY = re.compile(r"(if|while|for|repeat|turns|elif|else if) +(.+)")


def lost_its_end(text: Text, report: Report) -> None:
    """`Take card #1`, where a comment starts at the `#`."""
    lost = None if text.style else _LOST_END.match(text.span.source.text, text.span.end)
    if lost:
        end = lost.group().rstrip()
        report.error(
            Span(text.span.source, text.span.start, lost.start() + len(end)),
            "needs-quotes",
            "`#` starts a comment, so the rest of this text would be lost",
            f"for a comment, put a space after `#`. For text, write {quoted(text.text + end)}",
        )


def swallowed_a_section(text: Text, sections: Iterable[str], report: Report) -> bool:
    """A section's heading, indented so that it is one more line of the text above it."""
    heading = rf"\n +({'|'.join(sections)}):(?: *$| [\[{{])"
    found = re.search(heading, text.span.text, re.MULTILINE) if text.style in (">", "|") else None
    if found:
        span = Span(text.span.source, text.span.start + found.start(1), text.span.start + found.end(1))
        help = "take away the spaces before it."
        report.error(span, "indent", "this line is read as part of the text above it", help)
    return found is not None


def in_curly_quotes(text: Text, report: Report) -> None:
    if not text.style and re.fullmatch("“[^“”]*”|‘[^‘’]*’", text.text):
        help = f"to keep them, put straight ones around them. Otherwise write {quoted(text.text[1:-1])}"
        report.warn(
            text.span, "curly-quotes", "curly quotes do not count as quotes, so people will see them", help
        )


def became_a_comment(key: str, blank: Text, report: Report) -> bool:
    """`color: #ff0000`."""
    lost = _LOST_VALUE.match(blank.span.source.text, blank.span.end)
    if lost:
        span = Span(blank.span.source, *lost.span(1))
        message = f"`#` starts a comment, so `{key}` has no value"
        report.error(span, "needs-quotes", message, f"write {quoted(lost.group(1))}")
    return lost is not None


def has_a_bullet(command: Text, report: Report) -> bool:
    """A list as a word processor sets it out."""
    bullet = None if command.style else BULLET.match(command.text)
    if (
        not bullet
        or command.span.source.text[command.span.start - command.span.column + 1 : command.span.start].strip()
    ):
        return False
    report.error(command.span_of(0, bullet.end(1)), "steps", NOT_A_DASH, "write `-`.")
    return True


def ran_together(command: Text, report: Report) -> bool:
    """Commands on several lines, which are one command unless each has its own dash."""
    lines = command.span.text.split("\n")
    if len(lines) == 1 or command.style not in ("", "|"):
        return False
    at, before = command.span.start + len(lines[0]) + 1, lines[0].strip()
    for line in lines[1:]:
        words = line.strip()
        dashed = words.startswith("- ")
        if COMMAND.match(words[2:].lstrip() if dashed else words) and not _UNFINISHED.search(before):
            span = Span(command.span.source, at + line.index(words), at + len(line))
            if dashed:
                help = "give each step a dash, and line the dashes up."
            else:
                help = "start each step with `- `, on a line of its own."
            report.error(span, "steps", "this step is read as part of the one above it", help)
            return True
        at, before = at + len(line) + 1, words or before
    return False


def misshapen_control(step: Pairs, report: Report) -> bool:
    """`- if alive(x):`, as other languages have it."""
    key = step.pairs[0][0] if step.pairs else None
    if later := next((each.span for each, _ in step.pairs[1:] if each.span.text == "else if"), None):
        help = "give it a dash, lined up with the dash of the `if`."
        report.error(later, "steps", "`else if` starts a step of its own", help)
        return True
    found = _CONTROL_WITHOUT_KEY.fullmatch(key.text) if isinstance(key, Text) else None
    if not found or not key:
        return False
    word, rest = found.groups()
    with_colon = Span(key.span.source, key.span.start, key.span.source.text.find(":", key.span.end) + 1)
    if word == "for" and rest in ("each", "every", "all"):
        report.error(key.span, "steps", f"there is no `{key.span.text}`", "write `for`.")
    elif word in CONTROLS:
        help = f"write `{word}: {rest}`, and under it `{CONTROLS[word][0]}:` with the steps."
        report.error(with_colon, "steps", f"the colon goes straight after `{word}`", help)
    else:
        help = f"write `else if: {rest}`, and under it `then:` with the steps."
        report.error(with_colon, "steps", f"there is no `{word}`", help)
    return True


def without_stray_dashes(steps: list[Raw], report: Report) -> list[Raw]:
    """Joins `- else:` to the step that it belongs to. So too `- then:` and `- do:`, which are reported."""
    joined: list[Raw] = []
    for step in steps:
        above = joined[-1] if joined else None
        if isinstance(step, Pairs) and isinstance(above, Pairs) and step.pairs and above.pairs:
            word, key = above.pairs[0][0].span.text, step.pairs[0][0].span
            written = {each.span.text for each, _ in above.pairs}
            # A `turns` that has its `do` is whole, and a `while` after it is a loop of its own.
            if key.text in CONTROLS.get(word, ()) and written.isdisjoint((key.text, "do")):
                help = f"remove the dash, and line `{key.text}` up with `{word}`."
                if key.text != "else":
                    report.error(key, "steps", f"the dash cuts this `{key.text}` off from its `{word}`", help)
                joined[-1] = Pairs(above.pairs + step.pairs, above.span, inline=False)
                continue
        joined.append(step)
    return joined


def mismatched_control(step: Map, report: Report) -> bool:
    """Keys that do not make one `if` or one loop between them."""
    word = "turns" if "turns" in step else next((name for name in step.entries if name in CONTROLS), None)
    for name, entry in step:
        if isinstance(entry.value, Removal):
            report.error(
                entry.value.span, "steps", f"`{name}` cannot be `null` in a step", "leave the line out."
            )
        elif word is None:
            owner = "`if`" if name in CONTROLS["if"] else "`turns`, `while`, `for` or `repeat`"
            help = f"line it up under its {owner}, with no dash of its own."
            report.error(entry.key.span, "steps", f"this `{name}` belongs to no {owner}", help)
        elif name != word and name not in CONTROLS[word]:
            body = CONTROLS[word][0]
            help = f"`{word}` goes with `{body}`. A new step starts with a dash."
            if name in ("then", "do") and body not in step:
                help = f"write `{body}`."
            report.error(entry.key.span, "steps", f"`{name}` does not go with `{word}`", help)
        else:
            continue
        return True
    if word is None:
        report.error(step.span, "steps", "this step is empty", "write a command, or delete it.")
    return word is None
