"""A reader who does just what a message says.

It is given the printed text and nothing else, so what it does cannot drift from what people read.
"""

import re
from dataclasses import dataclass

from rich.cells import set_cell_size

_PRINTED = re.compile(r"(.+?):(\d+):(\d+): .*(?:\n  \d+ \| .*\n +\| *(\^+))?(?:\n  help: (.*))?")
# Capitals and dots stand for something that the reader must supply.
_STAND_IN = re.compile(r"\b[A-Z]{3,}\b|\bA\b.*\bB\b|…")
_MOST_STEPS = 12


@dataclass(frozen=True)
class Page:
    """A file's lines, with a finger on what the carets are under."""

    lines: list[str]
    row: int
    start: int
    end: int

    @property
    def line(self):
        return self.lines[self.row]

    @property
    def marked(self):
        return self.line[self.start : self.end]

    def with_lines(self, *new, row=None):
        row = self.row if row is None else row
        return [*self.lines[:row], *new, *self.lines[row + 1 :]]

    def marked_as(self, new):
        return self.with_lines(self.line[: self.start] + new + self.line[self.end :])

    def indented(self, width, row=None):
        row = self.row if row is None else row
        return self.with_lines(" " * width + self.lines[row].lstrip(), row=row)


def _indent(line):
    return len(line) - len(line.lstrip())


def _write(page, new, help):
    lines = page.marked_as(new)
    also = help.partition("is also at")[2]
    for number in re.findall(r"line (\d+)", also):
        word = rf"(?<![\w]){re.escape(page.marked)}(?!\w)"
        lines[int(number) - 1] = re.sub(word, lambda _: new, lines[int(number) - 1])
    return lines


def _delete(page):
    before, after = page.line[: page.start], page.line[page.end :]
    if ": " in page.marked and (after.startswith(",") or before.endswith(", ")):
        before, after = (before, after[1:]) if after.startswith(",") else (before[:-2], after)
    return page.with_lines(before + after.lstrip() if before.endswith(" ") else before + after)


def _line_up(page, help):
    """The message gives the indents that it could have. It may be the other line that is wrong."""
    for number, width in re.findall(r"line (\d+) has (\d+)", help):
        yield page.indented(int(width))
        yield page.indented(_indent(page.line), row=int(number) - 1)
    if "it needs none" in help:
        yield page.indented(0)


def _closed(page, bracket):
    """Only the writer knows where it ends."""
    for at in range(len(page.line), page.start, -1):
        if page.line[at : at + 1] in ",]}":
            yield page.with_lines(page.line[:at] + bracket + page.line[at:])


def _own_definition(page, definition, use):
    """Takes a `let` out of the definition that it is in."""
    name, _, value = definition.partition(": ")
    name = name.partition("(")[0]
    head = max(row for row in range(page.row + 1) if re.match(r"  \S", page.lines[row]))
    lines = page.with_lines(
        re.sub(rf"(?:- )?(?:let )?{name} = {re.escape(value)}(?: in |; )?", "", page.line)
    )
    for row in range(page.row, len(lines)):
        if row > page.row and _indent(lines[row]) <= 2:
            break
        lines[row] = re.sub(rf"\b{name}\b", use, lines[row])
    return [*lines[:head], f"  {definition}", *lines[head:]]


def _with_heading(page, new, heading):
    return page.with_lines(page.marked_as(new)[page.row], " " * page.start + heading)


# What a help can say, and the ways of doing that.
_DOINGS = [
    (r"definition of its own, `(.+?)`, and use `(.+?)` here", lambda p, m: [_own_definition(p, m[1], m[2])]),
    (r"write `(.+?)`, and under it `(\w+:)` with", lambda p, m: [_with_heading(p, m[1], m[2])]),
    (
        r"did you mean to (?:change|replace) `(.+?)`\?",
        lambda p, m: [p.marked_as(re.sub(r"^\w+", m[1], p.marked))],
    ),
    (r"did you mean `(.+?)`\?", lambda p, m: [_write(p, m[1], m.string)]),
    (
        r"write `([^`]+)`(?: or `([^`]+)`)?(?:$|[.,])",
        lambda p, m: [_write(p, new, m.string) for new in m.groups() if new],
    ),
    (r"[Dd]elete this line", lambda p, m: [p.with_lines()]),
    (r"delete the colon", lambda p, m: [p.with_lines(p.line[: p.end] + p.line[p.end :].replace(":", "", 1))]),
    (r"(?:^|so )delete it", lambda p, m: [_delete(p)]),
    (r"put a comma before it", lambda p, m: [p.marked_as(", " + p.marked)]),
    (r"add `([\]}])` where it ends", lambda p, m: list(_closed(p, m[1]))),
    (r"add (.) at the end of the text", lambda p, m: [p.with_lines(p.line + m[1])]),
    (r"""write (".*"|'.*')$""", lambda p, m: [p.marked_as(m[1])]),
    (r"close the `.` with `(.)`", lambda p, m: [p.marked_as(p.marked + m[1])]),
    (r"add the line `(.+?)` at the top", lambda p, m: [[m[1], *p.lines]]),
    (r"in place of this line, add `(.+?)` at the top", lambda p, m: [[m[1], *p.with_lines()]]),
    (r"^take away the spaces before it|starts a section, take away", lambda p, m: [p.indented(0)]),
    (r"indent with spaces, two for each", lambda p, m: [[each.replace("\t", "  ") for each in p.lines]]),
    (r"remove the dash, and line", lambda p, m: [p.with_lines(p.line.replace("- ", "  ", 1))]),
    (
        r"(?:move this dash to|start) a new line",
        lambda p, m: [p.with_lines(p.line[: p.start], " " * p.start + p.line[p.start :])],
    ),
    (r"it has an indent of", lambda p, m: list(_line_up(p, m.string))),
]


def ways_to_follow(printed, files):
    """The files' texts after doing as a message says. There is no way if it takes a person's thought."""
    name, line, column, carets, help = _PRINTED.fullmatch(printed).groups(default="")
    texts = {file: text.split("\n") for file, text in files.items()}

    def changed(new):
        return {file: "\n".join(lines) for file, lines in (texts | new).items()}

    if edits := re.findall(r"`([^`]+)` in place of `([^`]+)` at (\S+):(\d+)", help):
        if any(_STAND_IN.search(new) for new, *_ in edits):
            return []
        for new, old, file, number in edits:
            row = int(number) - 1
            word = rf"(?<![\w.]){re.escape(old)}(?![\w(])"
            texts[file][row] = re.sub(word, lambda _, new=new: new, texts[file][row], count=1)
        return [changed({})]
    row, start = int(line) - 1, int(column) - 1
    page = Page(texts[name], row, start, start + len(set_cell_size(texts[name][row][start:], len(carets))))
    for saying, doing in _DOINGS:
        if found := re.search(saying, help):
            is_general = any(
                each and _STAND_IN.search(each) and each not in page.line for each in found.groups()
            )
            is_general &= "`" in found[0]
            return [] if is_general else [changed({name: lines}) for lines in doing(page, found)]
    # Otherwise a message could escape by being reworded.
    unread = [
        each
        for each in re.findall(r"write `([^`]+)`(?! (?:after|under|for) )", help)
        if not _STAND_IN.search(each)
    ]
    assert not unread, f"it is not clear where to write this:\n{printed}"
    return []


def _place(found):
    return found.file, found.line, found.column, found.message


def outcomes(problem, files, problems_of):
    """Each way of following the advice, with the problems that it leaves. It fails if the advice does."""
    results = [(way, problems_of(way)) for way in ways_to_follow(str(problem), files)]
    good = [(way, left) for way, left in results if _place(problem) not in map(_place, left)]
    # These can only say where to look. Any other advice must work whichever way it is taken.
    is_open = problem.code == "indent" or "where it ends" in problem.help
    needed = min(1, len(results)) if is_open else len(results)
    assert len(good) >= needed, f"following this leaves it as it was:\n{problem}"
    return sorted(good, key=lambda each: len(each[1]))


def mended(files, problems_of):
    """Follows the first message, over and over, until there is none."""
    problems, followed = problems_of(files), []
    assert problems, "nothing is said about this slip"
    while problems:
        followed.append(str(problems[0]))
        assert len(followed) <= _MOST_STEPS, "\n".join(["this advice never ends:", *followed])
        results = outcomes(problems[0], files, problems_of)
        assert results, "\n".join(["the last of these gives nothing to do:", *followed])
        files, problems = results[0]
    return files
