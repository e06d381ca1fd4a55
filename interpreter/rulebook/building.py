"""Gathers the merged rules into sections, and notes which house rule wrote what."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING

from interpreter.backends.reference.position import ReferencePosition
from interpreter.contracts.rulebook import Rulebook, RuleEntry, RuleSection
from interpreter.knowledge.views.phrases import title_of
from interpreter.rulebook import wording
from interpreter.rulebook.cards import card_by_card, listed_singly
from interpreter.rulebook.diagrams import diagrams
from interpreter.rulebook.folding import fold_unneeded
from interpreter.rulebook.wording import capitalised
from rulesdsl.checking.winning import WINNERS
from rulesdsl.diagnostics import Span
from rulesdsl.model.declarations import Kind, Member, Preference
from rulesdsl.reading import RuleFile
from rulesdsl.reading.nodes import Entry, Map
from rulesdsl.reading.validation import Removal

if TYPE_CHECKING:
    from interpreter.engine.game import Game

_Path = tuple[str, ...]
_NOUNS = {
    "options": "the option",
    "teams": "the team",
    "cards": "the cards",
    "zones": "the zone",
    "vars": "the variable",
    "define": "the term",
    "actions": "the move",
    "prompts": "the prompt",
    "flow": "the procedure",
    "result": "the result's",
    "strategies": "the strategy",
    "require": "the requirement:",
}
_RULES = ("choose", "may", "do", "while", "whenever", "define")
_RESULT = {"wins": "A player wins if", "score": "A player's score is"}


def rulebook(game: Game) -> Rulebook:
    return _Writer(game).rulebook()


def _find(root: Map, path: _Path) -> Entry | None:
    entry = root.get(path[0])
    if entry and path[1:]:
        return _find(entry.value, path[1:]) if isinstance(entry.value, Map) else None
    return entry


def _written(file: RuleFile, path: _Path) -> Entry | None:
    """In the file, or in one of its sheets."""
    return next(filter(None, (_find(root, path) for root in reversed(file.roots))), None)


def _team(rule: Map) -> list[str]:
    known = wording.labelled(rule, {"members": "{}", "seen_by": "known to {}"})
    if known and re.fullmatch(r"\[p\d+(, *p\d+)+\]", known[0]):
        *others, last = re.findall(r"\d+", known[0])
        known[0] = f"players {', '.join(others)} and {last}"
    return ["; ".join([*known, "they win together"])]


def _preference(preference: Preference) -> str:
    parts = {"{}": preference.span, "if {}": preference.when, "with the highest {}": preference.by}
    spans = {label: each if isinstance(each, Span) else each.span for label, each in parts.items() if each}
    return ", ".join(label.format(" ".join(span.text.split())) for label, span in spans.items())


class _Writer:
    def __init__(self, game: Game) -> None:
        self.game, self.model, self.document = game, game.rules.model, game.rules.document
        self.root, self._before_play = self.document.root, ReferencePosition(game.reference)
        self._helpers: list[tuple[str, RuleEntry]] = []  # those that matter only to code which names them

    def rulebook(self) -> Rulebook:
        kinds = [kind for name, kind in self.model.kinds.items() if name in self.root.section("kinds")]
        sections: list[RuleSection] = [
            {"title": "This game", "entries": self._settings()},
            {"title": "Teams", "entries": self._each("teams", _team)},
            *map(self._kind, kinds),
            {"title": "Cards", "entries": self._cards()},
            {"title": "How it goes", "entries": self._procedures()},
            {"title": "Moves", "entries": self._moves()},
            {"title": "Winning", "entries": self._result()},
            {"title": "Card by card", "entries": self._single_cards()},
            {"title": "Places", "entries": self._each("zones", wording.zone)},
            {"title": "Terms", "entries": self._terms()},
            {"title": "Variables", "entries": self._variables()},
            {"title": "Strategies for bots", "entries": self._strategies()},
        ]
        fold_unneeded((entry for section in sections for entry in section["entries"]), self._helpers)
        return {
            "title": self.game.rules.title,
            "about": self.document.game.about,
            "credit": self.document.game.credit,
            "house_rules": [self._house_rule(file) for file in self.document.house_rules],
            "reference": [section for section in map(self._reference, kinds) if section["entries"]],
            "sections": [section for section in sections if section["entries"]],
        }

    def _entry(self, path: _Path, title: str, about: str, lines: list[str]) -> RuleEntry:
        changed_by = [file.title for file in self.document.house_rules if _written(file, path)]
        return {"title": title, "about": about, "lines": list(filter(None, lines)), "changed_by": changed_by}

    def _folded(self, entry: RuleEntry, path: _Path, notes: list[str] | None = None) -> RuleEntry:
        """Words stand for its code, unless a house rule has changed the code and left the words."""
        last = next((file for file in reversed(self.document.house_rules) if _written(file, path)), None)
        is_stale = last and not any(_written(last, (*path, key)) for key in ("about", "text"))
        if entry["about"] and not is_stale:
            entry["notes"] = notes or []
        return entry

    def _each(self, section: str, lines: Callable[[Map], list[str]]) -> list[RuleEntry]:
        entries = []
        for name, entry in self.root.section(section):
            title = entry.map.text("title")
            # Other rules, and typed moves, know it by its name.
            title = f"{title} ({name})" if title and title != capitalised(name) else capitalised(name)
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
        title, written = capitalised(kind.name), self.root.section("kinds").section(kind.name)
        if not kind.columns and not any(member.about for member in kind.members):
            names = ", ".join(member.name for member in kind.members)
            return {"title": title, "entries": [self._entry(("kinds", kind.name), "In order", "", [names])]}
        entries = []
        for member in kind.members:
            columns = [entry for name, entry in written.section(member.name) if name in kind.columns]
            lines = [f"{member.name}.{entry.key.text}: {wording.expression(entry)}" for entry in columns]
            entries.append(self._folded(self._member(kind, member, lines), ("kinds", kind.name, member.name)))
        return {"title": title, "entries": entries}

    def _reference(self, kind: Kind) -> RuleSection:
        drawn, entries = diagrams(self.game, kind, self._before_play), []
        for member in kind.members:
            entry = self._member(kind, member, [])
            if member.name in drawn:
                entry["diagram"] = drawn[member.name]
            if member.about or member.name in drawn:
                entries.append(entry)
        return {"title": capitalised(kind.name), "entries": entries}

    def _cards(self) -> list[RuleEntry]:
        layout = self.game.program.layout
        counts = Counter(layout.faces[card.faces[0]].group.name for card in layout.cards[1:])
        entries = self._each("cards", wording.card_values)
        for entry, (name, group) in zip(entries, self.root.section("cards"), strict=True):
            entry["title"] += f": {counts[name]}"
            rules, designs = group.map, self.model.groups[name].designs
            entry["lines"] += wording.card_rules(rules)
            if listed_singly(self.model.groups[name], rules):
                told = [each for each in designs if each.text or each.about]
                if 2 * len(told) > len(designs) or entry["about"]:
                    entry["notes"] = ["See “Card by card”."]
            else:
                entry["lines"] += wording.named_cards(rules)
                self._folded(entry, ("cards", name))
        return entries

    def _single_cards(self) -> list[RuleEntry]:
        entries = []
        game = self.game
        for card in card_by_card(game.program.layout, game.phrasebook, self.root.section("cards")):
            entries.append(entry := self._entry(card.path, card.title, card.words, card.code))
            changed = any(
                _written(file, (*card.path, key)) for file in self.document.house_rules for key in _RULES
            )
            # Its figures are read from the game, so only a change to its steps can outdate its words.
            if card.has_steps and changed:
                self._folded(entry, card.path, [card.facts])
            elif card.words or not card.has_steps:
                entry["notes"] = [card.facts]
        return entries

    def _moves(self) -> list[RuleEntry]:
        entries = zip(self._each("actions", wording.action), self.root.section("actions"), strict=True)
        return [
            self._folded(entry, ("actions", name), wording.refusals(rule.map))
            for entry, (name, rule) in entries
        ]

    def _variables(self) -> list[RuleEntry]:
        entries = self._each("vars", wording.variable)
        for entry, (name, _) in zip(entries, self.root.section("vars"), strict=True):
            self._helpers += [] if self.model.vars[name].seen_by else [(name, entry)]
        return entries

    def _procedures(self) -> list[RuleEntry]:
        entries = []
        for name, rule in sorted(self.root.section("flow"), key=lambda each: each[0] != "main"):
            title, about, lines = rule.key.text, rule.map.text("about"), wording.steps(rule.map.get("do"))
            if name == "main":
                title = "The whole game" if about else "The whole game (main)"
            elif about:
                title, lines = capitalised(name), [f"{title}:", *wording.indented(lines)]
            entries.append(self._folded(self._entry(("flow", name), title, about, lines), ("flow", name)))
            self._helpers += [] if name == "main" else [(name, entries[-1])]
        return entries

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
        if "about" not in result:
            return entries
        code = [": ".join([entry["title"], *entry["lines"]]) for entry in entries]
        return [self._folded(self._entry(("result",), "Who wins", result.text("about"), code), ("result",))]

    def _strategies(self) -> list[RuleEntry]:
        entries = []
        for name, strategy in self.model.strategies.items():
            title = f"{strategy.title} ({name})" if strategy.title != capitalised(name) else strategy.title
            lines = [
                *map(_preference, strategy.preferences),
                f"otherwise as the {strategy.otherwise} bot would",
            ]
            path = ("strategies", name)
            entries.append(self._folded(self._entry(path, title, strategy.about, lines), path))
        return entries

    def _terms(self) -> list[RuleEntry]:
        terms = [
            (name, self._entry(("define", name), entry.key.text, "", [wording.expression(entry)]))
            for name, entry in self.root.section("define")
        ]
        self._helpers += terms
        return [entry for _, entry in terms]

    def _house_rule(self, file: RuleFile) -> RuleEntry:
        earlier = self.document.files[: self.document.files.index(file)]
        paths: dict[_Path, str] = {("players",): "the number of players"}
        for section, entry in file.root:
            for name, inner in entry.value if isinstance(entry.value, Map) else ():
                if section in _NOUNS:
                    paths[section, name] = f"{_NOUNS[section]} {name}"
                elif section == "kinds" and isinstance(inner.value, Map):
                    paths |= {(section, name, member): f"the {name} {member}" for member, _ in inner.value}
        for root in file.roots:
            for group in self.model.groups:
                named = _find(root, ("cards", group, "named"))
                for name, _ in named.value if named and isinstance(named.value, Map) else ():
                    paths["cards", group, "named", name] = f"the card {name}"
        changes: dict[str, list[str]] = {"adds": [], "changes": [], "removes": []}
        for path, words in paths.items():
            if found := _written(file, path):
                existed = any(_written(other, path) for other in earlier)
                verb = "removes" if isinstance(found.value, Removal) else "changes" if existed else "adds"
                changes[verb].append(words)
        lines = [f"{verb} {', '.join(things)}" for verb, things in changes.items() if things]
        about = " ".join(filter(None, (file.about, file.credit)))
        return {"title": file.title, "about": about, "lines": lines, "changed_by": []}
