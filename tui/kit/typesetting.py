"""Runs typst on our templates, in a folder that holds nothing but them and the checked images."""

from __future__ import annotations

import json
import os
import re
import tempfile
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

import msgspec
import typst

SMALLEST_TYPE = 5.5
# Controls, halves of pairs, and the selectors that ask for a symbol as an emoji.
_UNPRINTED = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufe0e\ufe0f]")
_IN_NO_FONT = "\U0010fffd"
_MOST_THREADS = 4


def uses_installed_fonts() -> bool:
    """Tests replace this, to be a machine with none."""
    return True


@cache
def _fonts(with_installed: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=with_installed)


def _cleaned(data: Any) -> Any:
    """The same data, with each text as it will be printed."""
    if isinstance(data, str):
        return data if data.isascii() and data.isprintable() else _cleaned_text(data)
    if isinstance(data, dict):
        return {key: _cleaned(value) for key, value in data.items()}
    return [_cleaned(each) for each in data] if isinstance(data, list | tuple) else data


def _cleaned_text(text: str) -> str:
    return unicodedata.normalize("NFC", _UNPRINTED.sub("", text).replace("\t", " "))


class Typesetter:
    def __init__(self, folder: Path) -> None:
        self._folder, self._with_installed = folder, False
        self.missing: set[str] = set()  # the letters that no font has
        self.cramped: dict[int, float] = {}  # the faces whose type is too small to read, with its size

    def pdf(self, data: Mapping[str, Any]) -> bytes:
        return self._set("print.typ", self._prepared(data), format="pdf", pdf_tags=False)[0]

    def pngs(self, batches: Sequence[tuple[Sequence[Any], int]]) -> list[bytes]:
        """The pages of all the batches, each of which has its own dots to the inch."""

        def draw(job: tuple[str, int]) -> list[bytes]:
            return self._set("singles.typ", job[0], format="png", ppi=job[1])

        jobs = [(self._prepared({"pages": pages}), dots) for pages, dots in batches]
        # typst lets go of Python's lock. Ctrl-C waits only for the jobs that have begun.
        with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
            return [page for pages in pool.map(draw, jobs) for page in pages]

    def _prepared(self, data: Mapping[str, Any]) -> str:
        text = json.dumps(
            _cleaned(msgspec.to_builtins({**data, "smallest_type": SMALLEST_TYPE})), ensure_ascii=False
        )
        self._find_fonts({each for each in set(text) if not each.isascii() and each.isprintable()})
        return text

    def _set(self, template: str, data: str, **how: Any) -> list[bytes]:
        compiler = self._compiler(template, kit=data)
        made = compiler.compile(**how)
        for note in json.loads(compiler.query("<cramped>", field="value")):
            self.cramped[note["face"]] = min(note["points"], self.cramped.get(note["face"], SMALLEST_TYPE))
        assert made is not None
        return made if isinstance(made, list) else [made]

    def _compiler(self, template: str, **inputs: str) -> typst.Compiler:
        return typst.Compiler(
            self._folder / template,
            root=self._folder,
            font_paths=_fonts(self._with_installed),
            sys_inputs=inputs,
            package_path=self._folder,
            package_cache_path=self._folder,
        )

    def _find_fonts(self, letters: set[str]) -> None:
        """The machine's fonts are left alone unless they are needed, so most kits are the same everywhere."""
        lacking = self._lacking(sorted(letters - self.missing))
        if lacking and not self._with_installed and uses_installed_fonts():
            self._with_installed = True
            lacking = self._lacking(lacking)
        self.missing.update(lacking)

    def _lacking(self, letters: list[str]) -> list[str]:
        """typst does not say, so each is drawn, and compared with the box that stands for a missing one."""
        if not letters:
            return []
        drawn = self._compiler("letters.typ", letters=_IN_NO_FONT + "".join(letters)).compile(format="svg")
        assert isinstance(drawn, list)
        return [letter for letter, page in zip(letters, drawn[1:], strict=True) if page == drawn[0]]


@contextmanager
def typesetter(images: Mapping[str, bytes]) -> Iterator[Typesetter]:
    with tempfile.TemporaryDirectory(prefix="rulesdsl-print-") as name:
        folder = Path(name)
        for template in resources.files("tui.kit").joinpath("templates").iterdir():
            (folder / template.name).write_bytes(template.read_bytes())
        for file, content in images.items():
            (folder / file).write_bytes(content)
        yield Typesetter(folder)
