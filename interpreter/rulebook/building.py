"""Gathers the merged rules into sections, and notes which house rule wrote what."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING

from interpreter.backends.reference.position import ReferencePosition
from interpreter.contracts.rulebook import Rulebook, RuleEntry, RuleSection
from interpreter.knowledge.views.phrases import title_of
from interpreter.rulebook import wording
from interpreter.rulebook.diagrams import diagrams
from rulesdsl.checking.winning import WINNERS
from rulesdsl.model.declarations import Kind, Member
from rulesdsl.reading import RuleFile
from rulesdsl.reading.nodes import Entry, Map
from rulesdsl.reading.validation import Removal

if TYPE_CHECKING:
    from interpreter.engine.game import Game

_Path = tuple[str, ...]
_NOUNS = {
    "options": "the option",
    "cards": "the cards",
    "zones": "the zone",
    "vars": "the variable",
    "define": "the term",
    "actions": "the move",
    "prompts": "the prompt",
    "flow": "the procedure",
    "result": "the result's",
    "require": "the requirement:",
}
_RESULT = {"wins": "A player wins if", "score": "A player's score is"}


def rulebook(game: Game) -> Rulebook:
    return _Writer(game).rulebook()


def _find(root: Map, path: _Path) -> Entry | None:
    entry = root.get(path[0])
    if entry and path[1:]:
        return _find(entry.value, path[1:]) if isinstance(entry.value, Map) else None
    return entry


def _capitalised(name: str) -> str:
    return name[:1].upper() + name[1:].replace("_", " ")


class _Writer:
    def __init__(self, game: Game) -> None:
        self.game, self.model, self.document = game, game.rules.model, game.rules.document
        self.root, self._before_play = self.document.root, ReferencePosition(game.reference)

    def rulebook(self) -> Rulebook:
        kinds = [kind for name, kind in self.model.kinds.items() if name in self.root.section("kinds")]
        sections: list[RuleSection] = [
            {"title": "This game", "entries": self._settings()},
            *map(self._kind, kinds),
            {"title": "Cards", "entries": self._cards()},
            {"title": "Places", "entries": self._each("zones", wording.zone)},
            {"title": "How it goes", "entries": self._procedures()},
            {"title": "Moves", "entries": self._each("actions", wording.action)},
            {"title": "Winning", "entries": self._result()},
            {"title": "Terms", "entries": self._terms()},
            {"title": "Variables", "entries": self._each("vars", wording.variable)},
        ]
        return {
            "title": self.game.rules.title,
            "about": self.document.game.about,
            "credit": self.document.game.credit,
            "house_rules": [self._house_rule(file) for file in self.document.house_rules],
            "reference": [section for section in map(self._reference, kinds) if section["entries"]],
            "sections": [section for section in sections if section["entries"]],
        }

    def _entry(self, path: _Path, title: str, about: str, lines: list[str]) -> RuleEntry:
        changed_by = [file.title for file in self.document.house_rules if _find(file.root, path)]
        return {"title": title, "about": about, "lines": list(filter(None, lines)), "changed_by": changed_by}

    def _each(self, section: str, lines: Callable[[Map], list[str]]) -> list[RuleEntry]:
        entries = []
        for name, entry in self.root.section(section):
            title = entry.map.text("title")
            # Other rules, and typed moves, know it by its name.
            title = f"{title} ({name})" if title and title != _capitalised(name) else _capitalised(name)
            entries.append(self._entry((section, name), title, entry.map.text("about"), lines(entry.map)))
        return entries

    def _settings(self) -> list[RuleEntry]:
        fewest, most = self.model.min_players, self.model.max_players
        allowed = [f"it can be from {fewest} to {most}"] * (fewest < most)
        entries = [self._entry(("players",), f"Players: {self.game.players}", "", allowed)]
        for name, option in self.model.options.items():
            value = self.game.rules.options[name]
            title = f"{title_of(option)}: {str(value).lower() if isinstance(value, bool) else value}"
            allowed = [f"the option {name} can be {option.allowed.replace('`', '')}"]
            entries.append(self._entry(("options", name), title, option.about, allowed))
        return entries

    def _member(self, kind: Kind, member: Member, lines: list[str]) -> RuleEntry:
        entry = self._entry(("kinds", kind.name, member.name), title_of(member), member.about, lines)
        entry["symbol"], entry["letter"] = member.symbol or member.written, member.written
        if member.color:
            entry["color"] = member.color
        return entry

    def _kind(self, kind: Kind) -> RuleSection:
        title, written = _capitalised(kind.name), self.root.section("kinds").section(kind.name)
        if not kind.columns and not any(member.about for member in kind.members):
            names = ", ".join(member.name for member in kind.members)
            return {"title": title, "entries": [self._entry(("kinds", kind.name), "In order", "", [names])]}
        entries = []
        for member in kind.members:
            columns = [entry for name, entry in written.section(member.name) if name in kind.columns]
            lines = [f"{member.name}.{entry.key.text}: {wording.expression(entry)}" for entry in columns]
            entries.append(self._member(kind, member, lines))
        return {"title": title, "entries": entries}

    def _reference(self, kind: Kind) -> RuleSection:
        drawn, entries = diagrams(self.game, kind, self._before_play), []
        for member in kind.members:
            entry = self._member(kind, member, [])
            if member.name in drawn:
                entry["diagram"] = drawn[member.name]
            if member.about or member.name in drawn:
                entries.append(entry)
        return {"title": _capitalised(kind.name), "entries": entries}

    def _cards(self) -> list[RuleEntry]:
        layout = self.game.program.layout
        counts = Counter(layout.faces[card.faces[0]].group.name for card in layout.cards[1:])
        entries = self._each("cards", wording.cards)
        for entry, (name, _) in zip(entries, self.root.section("cards"), strict=True):
            entry["title"] += f": {counts[name]}"
        return entries

    def _procedures(self) -> list[RuleEntry]:
        return [
            self._entry(
                ("flow", name),
                "The whole game (main)" if name == "main" else entry.key.text,
                entry.map.text("about"),
                wording.steps(entry.map.get("do")),
            )
            for name, entry in sorted(self.root.section("flow"), key=lambda each: each[0] != "main")
        ]

    def _result(self) -> list[RuleEntry]:
        result = self.root.section("result")
        entries = [
            self._entry(("result", key), title, "", [wording.expression(result[key])])
            for key, title in _RESULT.items()
            if key in result
        ]
        if "score" in result and "wins" not in result:
            entries.append(self._entry(("result", "wins"), "The highest score wins", "", []))
        if WINNERS in self.model.vars:
            otherwise = "what follows decides" if entries else "nobody wins"
            about = f"If the game ends in another way, {otherwise}."
            entries.insert(0, self._entry(("result", "win"), "A win step ends the game at once", about, []))
        return entries

    def _terms(self) -> list[RuleEntry]:
        return [
            self._entry(("define", name), entry.key.text, "", [wording.expression(entry)])
            for name, entry in self.root.section("define")
        ]

    def _house_rule(self, file: RuleFile) -> RuleEntry:
        earlier = self.document.files[: self.document.files.index(file)]
        paths: dict[_Path, str] = {("players",): "the number of players"}
        for section, entry in file.root:
            for name, inner in entry.value if isinstance(entry.value, Map) else ():
                if section in _NOUNS:
                    paths[section, name] = f"{_NOUNS[section]} {name}"
                elif section == "kinds" and isinstance(inner.value, Map):
                    paths |= {(section, name, member): f"the {name} {member}" for member, _ in inner.value}
        changes: dict[str, list[str]] = {"adds": [], "changes": [], "removes": []}
        for path, words in paths.items():
            if found := _find(file.root, path):
                existed = any(_find(other.root, path) for other in earlier)
                verb = "removes" if isinstance(found.value, Removal) else "changes" if existed else "adds"
                changes[verb].append(words)
        lines = [f"{verb} {', '.join(things)}" for verb, things in changes.items() if things]
        about = " ".join(filter(None, (file.about, file.credit)))
        return {"title": file.title, "about": about, "lines": lines, "changed_by": []}
