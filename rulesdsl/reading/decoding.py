"""From a file's bytes to text that YAML can read and a terminal can show."""

from __future__ import annotations

import codecs
import errno
import os
import re
import stat
import unicodedata
from pathlib import Path

from rulesdsl import limits
from rulesdsl.diagnostics import Diagnostic, RulesError, Source, Span

# Control characters, halves of surrogate pairs, and whatever reorders or breaks a line unseen.
FORBIDDEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f]")
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\xad]")
_CODE_FENCE = re.compile(r"^```.*", re.MULTILINE)
_TAB_INDENT = re.compile(r"^ *(\t)[ \t]*[^\s#]", re.MULTILINE)
_MOST_MARKS = 30
_DOCUMENTS = {
    rb"{\\rtf": "rich text (RTF)",
    rb"PK\x03\x04|\xd0\xcf\x11\xe0|<\?xml": "a word processor's document",
    rb"%PDF-": "a PDF",
    rb"(?i:<!doctype html|<html)": "a web page",
}
SAVE_AS_TEXT = (
    "save it as plain text. In TextEdit, first choose Format > Make Plain Text; "
    "in Word or WordPad, choose Save As and a text format; from the web, download the raw file."
)
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    """At most one byte past the limit, and only from an ordinary file: a pipe or a device might never end."""
    if not stat.S_ISREG(path.stat().st_mode):
        raise OSError(errno.EINVAL, "It is not an ordinary file")
    with os.fdopen(
        os.open(path, os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)), "rb"
    ) as file:
        return file.read(limit + 1)


def encoding_of(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    if data[1:4:2] == b"\0\0":
        return "utf-16-le"
    return "utf-16-be" if data[0:3:2] == b"\0\0" else "utf-8"


def refuse_documents(name: str, data: bytes) -> None:
    start = data[:200].removeprefix(codecs.BOM_UTF8).lstrip()
    for signature, kind in _DOCUMENTS.items():
        if re.match(signature, start):
            message = f"this file is saved as {kind}, not as plain text"
            raise RulesError([Diagnostic(name, 1, 1, message, SAVE_AS_TEXT, code="not-text")])


def decode(name: str, data: bytes) -> str:
    refuse_documents(name, data)
    if len(data) > limits.FILE_BYTES:
        raise too_large(name)
    encoding = encoding_of(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        start = len(tidy(data[: error.start].decode(encoding, "replace")))
        source = Source(name, tidy(data.decode(encoding, "replace")))
        raise RulesError.at(
            Span(source, start, start + 1),
            "encoding",
            "this file is not saved as UTF-8, so this character cannot be read",
            "save it again with the encoding UTF-8. In Notepad, that is beside the Save button of Save As.",
        ) from None


def too_large(name: str) -> RulesError:
    message = f"this file is larger than the limit of {limits.FILE_BYTES:,} bytes"
    return RulesError([Diagnostic(name, 1, 1, message, "check that it is the right file.", code="limit")])


def source_of(name: str, text: str) -> tuple[Source, list[int]]:
    """The text with one kind of line end, one kind of space and accents composed; and its tab indents."""
    source = Source(name, tidy(text))
    if found := FORBIDDEN.search(source.text):
        raise control_character(Span(source, found.start(), found.end()), found.group())
    if found := _CODE_FENCE.search(source.text):
        help = "it came along when the text was copied. Delete this line, and any other like it."
        raise RulesError.at(
            Span(source, *found.span()), "code-fence", "this line is not part of the rules", help
        )
    tabs = [found.start(1) for found in _TAB_INDENT.finditer(source.text)]
    return Source(name, source.text.replace("\t", " ")), tabs


def control_character(span: Span, character: str) -> RulesError:
    message = f"there is an invisible control character here (U+{ord(character):04X})"
    return RulesError.at(span, "control-character", message, "delete it, or type the line again.")


def tidy(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.isascii():
        return text
    return composed(_ODD_SPACE.sub(" ", _INVISIBLE.sub("", text)))


def composed(text: str) -> str:
    """NFC, unless accents are piled up beyond any script's need: sorting those takes quadratic time."""
    marks = "".join(character for character in set(text) if unicodedata.category(character)[0] == "M")
    if marks and re.search(f"[{marks}]{{{_MOST_MARKS}}}", text):
        return text
    return unicodedata.normalize("NFC", text)
