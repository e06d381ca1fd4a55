"""Finds the sheet that a rule file names, and reads it."""

from __future__ import annotations

import os
import re
from pathlib import Path

from rulesdsl import limits
from rulesdsl.diagnostics import RulesError, closest
from rulesdsl.reading import decoding, finding
from rulesdsl.reading.nodes import Scalar
from rulesdsl.reading.sheets import delimited, workbook
from rulesdsl.reading.sheets.sheet import Sheet, refusal

ENDINGS = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm")
_SAVE_AS = "in the spreadsheet program, save or download it as CSV or XLSX."


def read_sheet(folder: Path, file: Scalar, tab: Scalar | None) -> tuple[Sheet, Path]:
    path = _find(folder, file)
    name = finding.shown(path)
    try:
        data = decoding.read_bytes(path, limits.WORKBOOK_BYTES)
    except OSError as error:
        message = f"`{file.text}` cannot be read"
        raise RulesError.at(file.span, "no-file", message, f"{error.strerror}.") from None
    if data.startswith(b"PK\x03\x04"):
        return workbook.read(name, data, tab), path
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise refusal(name, "bad-sheet", "this workbook has a password, or is in the old XLS form", _SAVE_AS)
    if re.match(rb"(?i)\s*(<!doctype html|<html|<\?xml|%PDF-|{\\rtf)", data[:200]):
        raise refusal(name, "bad-sheet", "this file is a document or a web page, and not a sheet", _SAVE_AS)
    # A file of text has one sheet, whatever it was called in the workbook that it was saved from.
    return delimited.read(name, data), path


def _find(folder: Path, file: Scalar) -> Path:
    typed = file.text
    if re.match(r"https?://", typed):
        help = "download it as CSV or XLSX, put it beside this file, and name it here."
        raise RulesError.at(file.span, "no-file", "a sheet is a file, and not an address on the web", help)
    path = finding.under(folder, typed)
    if path is None:
        help = "move it, or a copy of it, beside this file or into a folder there. A link is not enough."
        raise RulesError.at(file.span, "outside", f"`{typed}` is not under this rule file's folder", help)
    if not os.path.isfile(path):  # noqa: PTH113 (this one never raises)
        near = closest(path.name, finding.files_in(path.parent, ENDINGS))
        help = f"did you mean `{typed.removesuffix(path.name)}{near}`?" if near else "check the spelling."
        raise RulesError.at(file.span, "no-file", f"there is no file `{typed}`", help)
    if not all(each.lower().endswith(ENDINGS) for each in (path.name, os.path.realpath(path))):
        raise RulesError.at(file.span, "bad-sheet", f"`{typed}` is not a CSV, TSV or XLSX file", _SAVE_AS)
    return path
