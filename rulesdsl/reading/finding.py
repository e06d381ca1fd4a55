"""Where a name or a path leads."""

from __future__ import annotations

import contextlib
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path, PureWindowsPath

from rulesdsl.folders import bundled_games, user_data
from rulesdsl.reading.decoding import encoding_of

_SUFFIX = re.compile(r"\.ya?ml(\.txt)?$", re.IGNORECASE)
_DOCUMENT_ENDINGS = (".rtf", ".rtfd", ".docx", ".doc", ".odt", ".pages")
_FORMAT_LINE = re.compile(
    r"""(?:^\ufeff?|[{,])[ \t]*["']?format["']?[ \t]*:\s*["']?[0-9]{1,3}(?:\.0)?["']?\s*(?:[,}#]|$)""",
    re.MULTILINE,
)


def name_of(file: str) -> str:
    """`a-game` for `folder/a-game.yaml`."""
    last = re.split(r"[/\\]", file)[-1]
    return unicodedata.normalize("NFC", _SUFFIX.sub("", last) or last)


def has_rules_ending(file: str) -> bool:
    return _SUFFIX.search(file) is not None


def is_bare_name(reference: str) -> bool:
    return not re.search(r"[/\\]", reference) and not has_rules_ending(reference)


def looks_like_rules(data: bytes) -> bool:
    """Whether a file that the user did not name may be quoted in messages."""
    return _FORMAT_LINE.search(data.decode(encoding_of(data), "replace").replace("\r", "\n")) is not None


def rule_files(folder: Path) -> list[Path]:
    try:
        names = sorted(entry.name for entry in os.scandir(folder) if _SUFFIX.search(entry.name))
    except (OSError, ValueError):
        return []
    return [folder / name for name in names if not name.startswith(".")]


def files_in(folder: Path, endings: tuple[str, ...]) -> list[str]:
    try:
        return sorted(entry.name for entry in os.scandir(folder) if entry.name.lower().endswith(endings))
    except (OSError, ValueError):
        return []


def under(folder: Path, typed: str) -> Path | None:
    """Where a rule file's path to a sheet or a picture leads, or None if that is outside `folder`.

    Links are followed. The file need not exist, so the answer says nothing of what lies outside.
    """
    relative = PureWindowsPath(typed)  # It takes either slash, and knows drives and network shares.
    if relative.anchor or "\0" in typed:
        return None
    path = folder.joinpath(*relative.parts)
    return path if Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)) else None


def game_folders() -> list[Path]:
    """The bundled games' folders, in the order of `order.txt`."""
    games = bundled_games()
    order: list[str] = []
    folders: list[Path] = []
    with contextlib.suppress(OSError):
        folders = sorted(folder for folder in games.iterdir() if (folder / f"{folder.name}.yaml").is_file())
        order = (games / "order.txt").read_text(encoding="utf-8").split()
    return sorted(
        folders, key=lambda folder: order.index(folder.name) if folder.name in order else len(order)
    )


def own_files() -> list[Path]:
    return rule_files(Path()) + rule_files(user_data() / "rules")


def games() -> Iterator[Path]:
    yield from (folder / f"{folder.name}.yaml" for folder in game_folders())
    yield from own_files()


def parts() -> Iterator[Path]:
    yield from rule_files(bundled_games() / "parts")
    yield from rule_files(user_data() / "rules")


def house_rules(game: Path) -> Iterator[Path]:
    """Beside the game first. A copy of a bundled game can use the original's house rules."""
    folders = [rule_files(game.parent), own_files()]
    if (original := bundled_games() / name_of(game.name)) in game_folders():
        folders.append(rule_files(original))
    yield from (path for paths in folders for path in paths if name_of(path.name) != name_of(game.name))


def all_bundled() -> Iterator[Path]:
    for folder in game_folders():
        yield from rule_files(folder)


def named(name: str, candidates: Iterable[Path]) -> Iterator[Path]:
    name = unicodedata.normalize("NFC", name)
    return (path for path in candidates if name_of(path.name) == name)


def at_path(path: Path) -> Path | None:
    """The file there, allowing for an ending that was left off or that Notepad added."""
    if os.path.lexists(path) and not os.path.isdir(path):  # noqa: PTH112 (this one never raises)
        return path
    return next(named(name_of(path.name), rule_files(path.parent) + rule_files(path)), None)


def saved_as_document(path: Path) -> Path | None:
    """The file that a word processor wrote, when it was asked for this one."""
    names = (path.name, name_of(path.name), f"{path.name}.yaml")
    tried = (path.parent / (name + ending) for name in names for ending in _DOCUMENT_ENDINGS)
    return next(filter(os.path.exists, tried), None)


def reference_to(target: Path, origin: Path) -> str:
    """What the file `origin` can write after `extends` to mean `target`: its name, if that finds it."""
    name = name_of(target.name)
    beside = [path for path in rule_files(origin.parent) if path.name != origin.name]
    found = next(named(name, [*beside, *all_bundled(), *rule_files(user_data() / "rules")]), None)
    if found and os.path.realpath(found) == os.path.realpath(target):
        return name
    try:
        return Path(os.path.relpath(target, origin.parent)).as_posix()
    except ValueError:  # They are on different drives.
        return target.as_posix()


def from_here(reference: str) -> str:
    """A full path as it would be typed in the current folder, since messages name a file as given."""
    with contextlib.suppress(OSError, ValueError):
        if not is_bare_name(short := str(Path(reference).relative_to(Path.cwd()))):
            return short
    return reference


def shown(path: Path) -> str:
    """A bundled file is named from the current folder when it lies under it."""
    with contextlib.suppress(OSError, ValueError):
        if path.is_relative_to(bundled_games()):
            return str(path.relative_to(Path.cwd()))
    return str(path)
