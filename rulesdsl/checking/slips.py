"""Names that a file adds, but that look like slips for names that it meant to change."""

from __future__ import annotations

import difflib
import re
from collections import Counter
from collections.abc import Iterator

from rulesdsl.diagnostics import Diagnostic, Source, closest
from rulesdsl.reading import Document
from rulesdsl.reading.nodes import Entry, Map

# Where a new name is valid, so that nothing else would point it out. `*` is any name.
_NOUNS = {
    ("kinds",): "kind",
    ("kinds", "*"): "member",
    ("zones",): "zone",
    ("cards", "*", "named"): "card",
    ("cards", "*", "fields"): "field",
    ("actions", "*", "choose"): "choice",
    ("actions", "*", "unless"): "reason",
    ("require",): "requirement",
}
_MESSAGE = "this adds a new {noun}, `{name}`, and leaves `{meant}` as it was"
_SENTENCES = ("reason", "requirement")
_PROSE = re.compile(r"#.*|\b(?:title|about|credit):[^,}\n]*")
_ALIKE = 0.9
_MOST_COMPARED = 200


def likely_slips(document: Document) -> Iterator[Diagnostic]:
    """Warnings. A name that is used again is taken to be meant."""
    own = document.house_rules or (document.game,)
    texts = (_PROSE.sub("", file.source.text) for file in own)
    words = Counter(word for text in texts for word in re.findall(r"\w+", text))
    compared = 0
    for file in own:
        up_to_it = document.files[: document.files.index(file) + 1]
        earlier = {source for each in up_to_it for source in each.sources} - {file.source}
        for path, noun in _NOUNS.items():
            for merged, written in _maps_at(document.root, file.root, path):
                for name, entry in written:
                    is_new = name in merged and _source(merged[name]) == file.source
                    if not is_new or merged[name].replaced or (noun not in _SENTENCES and words[name] > 1):
                        continue
                    if (compared := compared + 1) > _MOST_COMPARED:
                        return
                    older = {
                        other: each
                        for other, each in merged
                        if other not in written and _source(each) in earlier
                    }
                    if meant := _meant(name, older, noun in _SENTENCES):
                        message = _MESSAGE.format(noun=noun, name=name, meant=meant)
                        help = f"did you mean `{meant}`?"
                        yield Diagnostic.at(entry.key.span, "near-miss", message, help, "warning")


def is_about_a_kind(slip: Diagnostic) -> bool:
    return slip.message.startswith(_MESSAGE.partition("{")[0] + "kind")


def _source(entry: Entry) -> Source:
    return entry.key.span.source


def _maps_at(merged: Map, written: Map, path: tuple[str, ...]) -> Iterator[tuple[Map, Map]]:
    if not path:
        yield merged, written
        return
    for name, entry in written:
        inner = merged.get(name)
        if path[0] in (name, "*") and inner and isinstance(entry.value, Map) and isinstance(inner.value, Map):
            yield from _maps_at(inner.value, entry.value, path[1:])


def _meant(name: str, older: dict[str, Entry], is_sentence: bool) -> str | None:
    for other, entry in older.items():
        title = entry.value.get("title") if isinstance(entry.value, Map) else None
        if _bare(name) in (_bare(other), title and _bare(title.value.span.text)):
            return other
    near = closest(name, older)
    if not near or re.findall(r"\d+", name) != re.findall(r"\d+", near):
        return None
    if is_sentence:
        return near if difflib.SequenceMatcher(None, name, near).ratio() >= _ALIKE else None
    differences = (Counter(name) - Counter(near)) + (Counter(near) - Counter(name))
    return near if differences.total() <= (2 if len(name) > 4 and len(name) == len(near) else 1) else None


def _bare(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold()).removesuffix("s")
