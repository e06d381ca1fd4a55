"""What can only be settled once every file is merged: required keys, and forms that depend on other keys."""

from __future__ import annotations

from rulesdsl.diagnostics import Report, Span, closest
from rulesdsl.reading.nodes import Entry, Map, Members, Scalar, Seq
from rulesdsl.reading.recovery import Listed
from rulesdsl.reading.shaping import FLAGS, whole_number


class Completer:
    """Works in place. An entry that lacks a required key is dropped, and its section added to `damaged`."""

    def __init__(self, root: Map, damaged: set[str], report: Report) -> None:
        self.root = root
        self.damaged = damaged
        self.report = report
        self._excused = set(damaged)

    def complete(self) -> bool:
        """Returns whether enough is left for the checker to work on."""
        root = self.root
        self._need("options", root.section("options"), "default", "the option", "default: VALUE")
        self._need("actions", root.section("actions"), "offered", "the action", "offered: PROMPT")
        for _, action in root.section("actions"):
            self._need("actions", action.map.section("choose"), "from", "the choice", "from: LIST")
        self._need("teams", root.section("teams"), "members", "the team", "members: PLAYERS")
        self._need("flow", root.section("flow"), "do", "the procedure", "do: STEPS")
        self._need("require", root.section("require"), "that", "the requirement", "that: CONDITION")
        self._need("examples", root.section("examples"), "steps", "the example", "steps:")
        for _, option in root.section("options"):
            _settle_default(option.map)
            _settle_choices(option.map, root.section("kinds"))
        for name, zone in list(root.section("zones")):
            self._grid(name, zone.map)
        for name, group in list(root.section("cards")):
            self._cards(name, group)
        return self._players() & self._main()

    def _missing(self, section: str, span: Span, message: str, help: str) -> None:
        if section not in self._excused:
            self.report.error(span, "missing-key", message, help)
        self.damaged.add(section)

    def _need(self, section: str, owner: Map, key: str, noun: str, example: str) -> None:
        for name, entry in list(owner):
            if key not in entry.map:
                help = self._meant(name, entry, owner) or f"add `{example}` under it."
                self._missing(section, entry.key.span, f"{noun} `{name}` has no `{key}`", help)
                del owner.entries[name]

    def _meant(self, name: str, entry: Entry, owner: Map) -> str:
        """An incomplete entry is often a misspelt change to one in an earlier file."""
        if self._excused:
            return ""
        earlier = [other for other, each in owner if each.key.span.source is not entry.key.span.source]
        near = closest(name, earlier)
        return f"did you mean to change `{near}`?" if near else ""

    def _grid(self, name: str, zone: Map) -> None:
        grid = zone.get("grid")
        for key in ("columns", "rows"):
            if grid and isinstance(grid.value, Map) and key not in grid.map:
                self._missing(
                    "zones", grid.key.span, f"the grid of `{name}` has no `{key}`", f"add `{key}: NUMBER`."
                )
                self.root["zones"].map.entries.pop(name, None)

    def _cards(self, name: str, group: Entry) -> None:
        named = [card for _, card in group.map.section("named")]
        for card in [group, *named]:
            for field, entry in card.map.section("sides"):
                if field in group.map.section("pictures"):
                    pictures = entry.value.items if isinstance(entry.value, Listed) else [entry.scalar]
                    entry.value = Seq(list(pictures), entry.value.span)
        homeless = [card for card in named if "into" not in card.map]
        if "into" not in group.map and (homeless or not named):
            groups = self.root["cards"].map
            help = self._meant(name, group, groups) or "add `into: ZONE` under it, to say where they start."
            if group.key.span.source != self.root.span.source and not self._meant(name, group, groups):
                help = (
                    f"to say where they start, write `{name}: {{into: ZONE}}` under `cards` in your own file."
                )
            self._missing("cards", group.key.span, f"the cards `{name}` have no `into`", help)
            del groups.entries[name]

    def _players(self) -> bool:
        entry = self.root.get("players")
        if entry is None:
            help = "add `players: 2`, or `players: {min: 2, max: 4}`."
            self._missing("players", self.root.span, "this game does not say how many can play", help)
            return False
        players = entry.map
        for key in ("min", "max"):
            if key not in players:
                self._missing("players", entry.key.span, f"`players` has no `{key}`", f"add `{key}: NUMBER`.")
                return False
        fewest, most = players["min"], players["max"]
        default = players.entries.setdefault(
            "default", Entry(Scalar("default", fewest.key.span), fewest.value)
        )
        # A house rule that narrows the range takes the game's default along.
        for bound, sign in ((fewest, 1), (most, -1)):
            outside = sign * int(default.scalar.text) < sign * int(bound.scalar.text)
            if outside and bound.key.span.source is not default.key.span.source and bound.replaced:
                players.entries["default"] = Entry(default.key, bound.value, default)
        return True

    def _main(self) -> bool:
        flow = self.root.section("flow")
        if "main" in flow:
            return True
        near = closest("main", flow.entries)
        where = (
            flow[near].key.span
            if near
            else self.root["flow"].key.span
            if "flow" in self.root
            else self.root.span
        )
        help = "did you mean `main`?" if near else "under `flow:`, add `main:` with the game's steps."
        if "flow" not in self.damaged or not self.report.failed:
            self._missing(
                "flow", where, "this game has no `main` procedure, which is where play starts", help
            )
        return False


def _settle_choices(option: Map, kinds: Map) -> None:
    """`choices: suit`. If `suit` is the default too, it is an option with that one choice."""
    choices = option.get("choices")
    only = choices.items[0] if choices and len(choices.items) == 1 else None
    if choices and isinstance(only, Scalar) and only.text in kinds and only.text != option.text("default"):
        names = [Scalar(name, member.key.span) for name, member in kinds[only.text].map]
        option.entries["choices"] = Entry(choices.key, Members([*names], choices.value.span, only.text))


def _settle_default(option: Map) -> None:
    entry = option["default"]
    if "choices" not in option:
        text = entry.scalar.text
        entry.value = Scalar(whole_number(text) or FLAGS.get(text.lower(), text), entry.value.span)
