"""Small bad files and the full text that each one gets, kept in `messages/`.

A case is a `=== title` line, then a house rule's lines after `format` and `extends`, then `>>>` and the text.
A `--- name` line starts a whole file instead, and the first file is the one that is loaded.
After changing a message, run `python -m tests.rulesdsl.robustness.cases` and read the difference.
"""

import contextlib
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

import rulesdsl
from tests.rulesdsl.reading.samples import GAME, HEAD, write

TOPICS = sorted(Path(__file__).with_name("messages").glob("*.txt"))
_UNTYPEABLE = {"<TAB>": "\t", "<ESC>": "\x1b"}


@dataclass(frozen=True)
class Case:
    title: str
    typed: str
    expected: str

    @property
    def files(self):
        typed = self.typed
        for name, character in _UNTYPEABLE.items():
            typed = typed.replace(name, character)
        body, *rest = re.split(r"(?m)^--- (\S+)\n", typed)
        return ({"rule": HEAD + body} if body else {}) | dict(zip(rest[::2], rest[1::2], strict=True))

    def diagnostics(self, files=None):
        """Writes the files in the current folder, and loads them. Those named `rule…` are all applied."""
        files = files or self.files
        write(".", **{"game": GAME} | files)
        first, *others = files
        try:
            return rulesdsl.load(first, [name for name in others if name.startswith("rule")]).warnings
        except rulesdsl.RulesError as error:
            return error.diagnostics

    def text(self):
        return "\n".join(map(str, self.diagnostics()))


def cases_in(topic):
    for block in re.split(r"(?m)^=== ", topic.read_text(encoding="utf-8"))[1:]:
        title, _, rest = block.partition("\n")
        typed, _, expected = rest.partition(">>>\n")
        yield Case(title, typed, expected.strip())


if __name__ == "__main__":
    for topic in TOPICS:
        blocks = []
        for case in cases_in(topic):
            with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
                blocks.append(f"=== {case.title}\n{case.typed}>>>\n{case.text()}\n")
        topic.write_text("\n".join(blocks), encoding="utf-8")
