"""Saved games: their format, their files, and the positions that they lead through."""

from interpreter.records.files import SaveSummary, delete_save, list_saves, read, write
from interpreter.records.format import Record, SaveError, Step, dumps
from interpreter.records.history import record_of

__all__ = [
    "Record",
    "SaveError",
    "SaveSummary",
    "Step",
    "delete_save",
    "dumps",
    "list_saves",
    "read",
    "record_of",
    "write",
]
