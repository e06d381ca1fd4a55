"""The syntax tree of an expression, a command or a template."""

from __future__ import annotations

from dataclasses import dataclass

from rulesdsl.diagnostics import Span


@dataclass(frozen=True, eq=False)
class Term:
    """`form` is the grammar rule's name. Names and keywords are kept in `words`, in order."""

    form: str
    span: Span
    parts: tuple[Term, ...] = ()
    words: tuple[Word, ...] = ()

    @property
    def name(self) -> Word:
        return next(word for word in self.words if word.role == "NAME")

    def has(self, role: str) -> bool:
        return any(word.role == role for word in self.words)


@dataclass(frozen=True, eq=False)
class Word:
    """`role` is the grammar terminal's name."""

    role: str
    text: str
    span: Span


TemplateTree = tuple[str | Term, ...]
