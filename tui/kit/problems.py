"""Warnings of what will not print well, each at the line to change."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator

import msgspec

from rulesdsl.diagnostics import Diagnostic, Span
from tui.kit.imposition import Faces
from tui.kit.kit import Kit
from tui.kit.typesetting import SMALLEST_TYPE, Typesetter

_NOUNS = {"card": "card", "piece": "token", "die": "die"}
_MOST_LETTERS_LISTED = 8


def warnings_for(kit: Kit, faces: Faces, typesetter: Typesetter) -> list[Diagnostic]:
    return list(
        dict.fromkeys([*kit.images.warnings, *_cramped(kit, faces, typesetter), *_missing(kit, typesetter)])
    )


def _warning(span: Span, code: str, message: str, advice: str) -> Diagnostic:
    return Diagnostic.at(span, code, message, advice, "warning")


def _start(kit: Kit) -> Span:
    return kit.game.rules.document.root["format"].key.span


def _cramped(kit: Kit, faces: Faces, typesetter: Typesetter) -> Iterator[Diagnostic]:
    sizes = {
        face: typesetter.cramped[number]
        for face, number in faces.numbers.items()
        if number in typesetter.cramped
    }
    things = [
        (f"the {_NOUNS[each.look]} `{each.title}`", each.sides, each.span, each.look)
        for each in kit.components
    ]
    for name, sides, span, look in [
        *things,
        ("the reference card", tuple(kit.reference), _start(kit), "card"),
    ]:
        if cramped := [sizes[side] for side in sides if side in sizes]:
            points = int(min(cramped) * 10) / 10
            message = (
                f"the text of {name} fits only at {points} points, and under {SMALLEST_TYPE} is hard to read"
            )
            advice = (
                "shorten it, or choose a larger `--size`"
                if look == "card"
                else "shorten it, or give it a `show`"
            )
            yield _warning(span, "does-not-fit", message, advice)


def _missing(kit: Kit, typesetter: Typesetter) -> Iterator[Diagnostic]:
    left = set(typesetter.missing)
    for each in kit.components if left else ():
        if letters := typesetter.missing & set(
            unicodedata.normalize("NFC", msgspec.json.encode(each.sides).decode())
        ):
            if letters & left:
                yield _no_font(letters, f" on the {_NOUNS[each.look]} `{each.title}`", each.span)
            left -= letters
    for file in kit.game.rules.document.files:
        text = file.source.text
        if letters := left & set(text):
            first = min(map(text.index, letters))
            yield _no_font(letters, "", Span(file.source, first, first + 1))
            left -= letters
    if left:
        yield _no_font(left, "", _start(kit))


def _no_font(letters: set[str], where: str, span: Span) -> Diagnostic:
    listed = ", ".join(f"`{each}` (U+{ord(each):04X})" for each in sorted(letters)[:_MOST_LETTERS_LISTED])
    more = f" and {len(letters) - _MOST_LETTERS_LISTED} more" * (len(letters) > _MOST_LETTERS_LISTED)
    advice = "install a font that has it, such as one of the Noto family, or use another character"
    return _warning(span, "no-font", f"no font has {listed}{more}{where}, so a box is printed", advice)
