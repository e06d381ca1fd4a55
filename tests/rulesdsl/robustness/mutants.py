"""Every single slip of three kinds that can be made in a rule file."""

import re
from dataclasses import dataclass

from tests.rulesdsl.robustness.verdicts import errors_of, with_text

_NAME = re.compile(r"[^\W\d]\w+")
_KEY = re.compile(r" *(?:- )?(?=[^\s#-])[^:#]+:(?: |$)")
_INLINE_PAIR = re.compile(r"(?<=\{)\w+: [^,{}\[\]]+, |, \w+: [^,{}\[\]]+(?=[,}])")
_PROSE = re.compile(r" *(#|(about|title|credit):)")


@dataclass(frozen=True)
class Mutant:
    """`new` stands in place of `text[start:end]`."""

    kind: str
    line: int
    start: int
    end: int
    new: str

    def of(self, text):
        return text[: self.start] + self.new + text[self.end :]


def mutants(text):
    lines, start = text.splitlines(keepends=True), 0
    for number, line in enumerate(lines, 1):
        if line.strip() and not line.lstrip().startswith("#"):
            yield from _misspellings(line, number, start)
            yield from _drops(lines, number, start)
            for shift in (-2, -1, 1, 2):
                if _indent(line) + shift >= 0:
                    yield Mutant("shift", number, start, start + _indent(line), " " * (_indent(line) + shift))
        start += len(line)


def trials(bundle):
    """Each mutant of a bundle's last file, with a bundle that has only the example it is in, if any."""
    rules, heading, examples = bundle["files"][-1]["text"].partition("\nexamples:\n")
    files = [file | {"text": file["text"].partition("\nexamples:\n")[0]} for file in bundle["files"]]
    bare = bundle | {"files": files}
    yield from ((bare, mutant) for mutant in mutants(rules))
    for example in re.findall(r"(?ms)^  [^\s#].*?(?=^  \S|\Z)", examples):
        text = rules + heading + example
        one = with_text(bare, text)
        yield from ((one, mutant) for mutant in mutants(text) if mutant.start >= len(rules + heading))


def _indent(line):
    return len(line) - len(line.lstrip(" "))


def _misspellings(line, number, start):
    names = list(_NAME.finditer(line.partition(" # ")[0]))
    for name in names[:1] if _PROSE.match(line) else names:
        middle = start + name.start() + len(name[0]) // 2
        yield Mutant("misspell", number, middle, middle, name[0][len(name[0]) // 2])


def _drops(lines, number, start):
    """A key goes with all that is under it."""
    line = lines[number - 1]
    if _KEY.match(line.rstrip("\n")):
        end = start + len(line)
        for below in lines[number:]:
            if below.strip() and _indent(below) <= _indent(line):
                break
            end += len(below)
        yield Mutant("drop", number, start, end, "")
    for pair in _INLINE_PAIR.finditer(line):
        yield Mutant("drop", number, start + pair.start(), start + pair.end(), "")


def complaint(bundle, mutant):
    """What is wrong with the messages for a mutant, if anything."""
    text = bundle["files"][-1]["text"]
    errors = errors_of(with_text(bundle, mutant.of(text)), set_up=False)
    # What is dropped may have declared several names, and each that is still used is a problem of its own.
    is_allowed_many = mutant.kind == "drop" and all(each.code == "unknown-name" for each in errors)
    if len(errors) <= 1 or is_allowed_many:
        return ""
    changed = (
        mutant.of(text).splitlines()[mutant.line - 1 : mutant.line]
        if mutant.new
        else [text[mutant.start : mutant.end].splitlines()[0]]
    )
    return "\n".join([f"{mutant.kind} on line {mutant.line}: {''.join(changed).strip()}", *map(str, errors)])
