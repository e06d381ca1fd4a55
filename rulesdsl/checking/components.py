"""Declares options, kinds, zones and variables."""

from __future__ import annotations

import re

from rulesdsl.checking import card_names, membership, teams
from rulesdsl.checking.actions import check_audience
from rulesdsl.checking.commands import NAME_A_TYPE
from rulesdsl.checking.context import Context, Scope, unknown
from rulesdsl.checking.conversions import is_fixed, require_fixed
from rulesdsl.checking.definitions import parameter_names
from rulesdsl.checking.expressions import check_fixed, check_optional
from rulesdsl.diagnostics import closest, suggest
from rulesdsl.model import types
from rulesdsl.model.declarations import Audience, Kind, Member, Option, Per, Var, Zone
from rulesdsl.model.expressions import Variable, const
from rulesdsl.model.types import FLAG, NONE, NUMBER, PLAYER, UNKNOWN, Type, list_of, member_of
from rulesdsl.reading.nodes import Entry, Map, Members, Scalar, Seq

MEMBER_TEXTS = ("title", "about", "symbol", "letter", "color")
_TYPES = {"number": NUMBER, "flag": FLAG, "player": PLAYER, "card": types.CARD, "zone": types.PLACE}
_TYPES |= {"place": types.PLACE, "direction": types.DIRECTION, "name": types.CARD_NAME}
_TYPE_SYNONYMS = {"int": "number", "integer": "number", "bool": "flag", "boolean": "flag", "square": "zone"}
_INTEGER = re.compile(r"[+-]?\d{1,18}")


def declare(context: Context) -> None:
    """Gives every name a meaning, before any expression is checked."""
    for name, entry in context.section("options"):
        context.options[name] = _option(context, name, entry)
    for name, entry in context.section("kinds"):
        _add_kind(context, _kind(context, name, entry))
    teams.declare(context)
    for name, entry in context.section("zones"):
        rules = entry.map
        ordered = rules.text("ordered") == "true" if "ordered" in rules else None
        context.zones[name] = Zone(
            name,
            entry.key.span,
            rules.text("title"),
            rules.text("about"),
            per=_per(context, rules.get("per"), is_of_zone=True),
            look=rules.text("look"),
            ordered=ordered,
        )
    for name, entry in context.section("vars"):
        rules, span = entry.map, entry.key.span
        per = _owners(context, rules["per"]) if "per" in rules else ()
        type = _named_type(context, rules["type"].scalar) if "type" in rules else UNKNOWN
        context.vars[name] = Var(
            name, span, rules.text("title"), rules.text("about"), per=per, type=type, start=unknown(span)
        )
    _refuse_shared_names(context)
    for section in ("define", "flow", "prompts"):
        for _, entry in context.section(section):
            parameter_names(context, entry)


def _add_kind(context: Context, kind: Kind) -> None:
    context.kinds[kind.name] = kind
    for member in kind.members:
        context.kinds_with_member.setdefault(member.name, []).append(kind)


def _option(context: Context, name: str, entry: Entry) -> Option:
    rules = entry.map
    option = Option(name, entry.key.span, rules.text("title"), rules.text("about"), type=FLAG, default=False)
    default = rules.text("default")
    where = rules["default"].scalar.span if "default" in rules else entry.key.span
    if "choices" in rules:
        words = [item for item in rules["choices"].items if isinstance(item, Scalar)]
        option.choices = tuple(word.text for word in words)
        kind = rules["choices"].value.kind if isinstance(rules["choices"].value, Members) else ""
        option.type, option.default = (
            member_of(kind or f"options.{name}"),
            default or next(iter(option.choices), ""),
        )
        if not kind:
            members = [Member(word.text, word.span) for word in words]
            _add_kind(context, Kind(option.type.kind, option.span, members=members))
        if option.default not in option.choices and len(words) == 1 and not kind:
            _report_one_choice(context, words[0])
        elif option.default not in option.choices:
            advice = suggest(default, option.choices, "the choices are")
            context.error(where, "bad-option", f"`{default}` is not one of the choices of `{name}`", advice)
    elif _INTEGER.fullmatch(default) or "min" in rules or "max" in rules:
        option.min, option.max = (int(rules.text(key)) if key in rules else None for key in ("min", "max"))
        option.type, option.default = NUMBER, int(default) if _INTEGER.fullmatch(default) else option.min or 0
        if (default and not _INTEGER.fullmatch(default)) or not option.allows(option.default):
            advice = "choose one of those, or change its `min` or `max`"
            context.error(where, "bad-option", f"the default of `{name}` must be {option.allowed}", advice)
    elif default in ("true", "false", ""):
        option.default = default == "true"
    else:
        advice = f"write a whole number, `true` or `false`, or add `choices: [{default}, …]`"
        if listed := re.fullmatch(r"\[(\w+)(?:, *\w+)*\]", default):
            advice = f"write `{{choices: {default}, default: {listed[1]}}}`"
        context.error(where, "bad-option", f"`{default}` is not a value that `{name}` can have", advice)
        option.type = UNKNOWN
    return option


def _report_one_choice(context: Context, only: Scalar) -> None:
    words = re.findall(r"[^\s,/|;]+", only.text)
    advice = f"write `[{', '.join(words)}]`"
    if len(words) == 1:
        near = closest(only.text, context.section("kinds").entries)
        advice = (
            f"did you mean `{near}`?" if near else "name a kind, or list the choices, as in `[short, long]`"
        )
    if ends := re.fullmatch(r"(-?\d+) *(?:\.\.|-|to) *(-?\d+)", only.text):
        advice = f"for a range of numbers, use `min: {ends[1]}` and `max: {ends[2]}` in place of `choices`"
    context.misdeclare(only.span, "bad-option", f"`{only.text}` is read as a single choice", advice)


def _kind(context: Context, name: str, entry: Entry) -> Kind:
    members, columns = [], dict[str, None]()
    for member_name, member in entry.map:
        texts = {key: member.map.text(key) for key in MEMBER_TEXTS}
        members.append(Member(member_name, member.key.span, **texts))
        columns |= {key: None for key, _ in member.map if key not in MEMBER_TEXTS}
    kind = Kind(name, entry.key.span, members=members)
    _warn_of_shared_letters(context, members)
    tables = [member for _, member in entry.map]
    for column in columns:
        if not _report_gaps(context, tables, column, [*columns, *MEMBER_TEXTS]):
            kind.columns.append(column)
    return kind


def _warn_of_shared_letters(context: Context, members: list[Member]) -> None:
    first: dict[str, Member] = {}
    for member in members:
        if (other := first.setdefault(member.written, member)) is not member:
            message = f"`{member.name}` and `{other.name}` are both typed as `{member.written}`"
            context.report.warn(member.span, "shared-letter", message, "give it a `letter` of its own")


def _report_gaps(context: Context, members: list[Entry], column: str, keys: list[str]) -> bool:
    """Reports members that lack a column. True if it is only a slip for another key."""
    having = [member for member in members if column in member.map]
    lacking = [member for member in members if column not in member.map]
    # A house rule may have meant to replace a key that the game gave it.
    source = having[0].map[column].key.span.source
    beside = {key for key, entry in having[0].map if entry.key.span.source == source}
    near = closest(column, [key for key in keys if key not in beside]) if len(having) == 1 else None
    near = near or ({"name": "title", "description": "about"}.get(column) if len(having) == 1 else None)
    if lacking and near:
        if (
            len(members) == 2
            and having[0] is members[0]
            and near in members[1].map
            and near not in MEMBER_TEXTS
        ):
            return False  # Two members disagree on a spelling, and one message will do.
        message = f"only `{having[0].key.text}` has a `{column}`"
        context.error(having[0].map[column].key.span, "missing-column", message, f"did you mean `{near}`?")
        return True
    for member in lacking:
        if not closest(column, [key for key, _ in member.map if key not in having[0].map]):
            advice = f"give it one, as `{having[0].key.text}` has at {having[0].map[column].key.span}"
            context.error(member.key.span, "missing-column", f"`{member.key.text}` has no `{column}`", advice)
            if len(lacking) > len(having):
                break
    return False


def _owners(context: Context, entry: Entry) -> tuple[Per, ...]:
    """A list of zones, or of groups of cards, means any one of them. Another list means one of each."""
    words = [item for item in entry.items if isinstance(item, Scalar)]
    if not isinstance(entry.value, Seq) or all(word.text in context.section("zones") for word in words):
        return (_per(context, entry, is_of_zone=False),)
    owners = tuple(_per_word(context, word, is_of_zone=False) for word in words)
    groups = [per.names for per in owners if per.what == "cards"]
    if len(groups) == len(owners) and all(groups):
        return (Per("cards", tuple(dict.fromkeys(name for (name,) in groups))),)
    if len(groups) > 1:
        advice = "to link one card to another, use `per: card` with `type: card`"
        context.error(entry.value.span, "bad-per", "a variable cannot be `per` two cards", advice)
    return owners


def _per(context: Context, entry: Entry | None, is_of_zone: bool) -> Per:
    if not entry:
        return Per()
    if is_of_zone and (piles := card_names.piles(context, entry)):
        return piles
    zones = context.section("zones").entries
    words = [item for item in entry.items if isinstance(item, Scalar)]
    if words and not isinstance(entry.value, Seq):
        return _per_word(context, words[0], is_of_zone)
    for word in words:
        if word.text not in zones:
            advice = suggest(word.text, zones, "the zones are")
            context.error(word.span, "unknown-name", f"there is no zone named `{word.text}`", advice)
    return Per("zones", tuple(dict.fromkeys(word.text for word in words if word.text in zones)))


def _per_word(context: Context, word: Scalar, is_of_zone: bool) -> Per:
    text, groups = word.text.strip(), context.section("cards").entries
    known = {} if is_of_zone else dict.fromkeys(["card", "cards"], Per("cards"))
    known |= {} if is_of_zone else {name: Per("cards", (name,)) for name in groups}
    known |= {name: Per("kind", (name,)) for name in context.section("kinds").entries}
    if context.section("teams").entries:
        known |= dict.fromkeys(["team", "teams"], Per("kind", (types.TEAM.kind,)))
    known |= dict.fromkeys(["player", "players"], Per("player"))
    known |= {name: Per("zones", (name,)) for name in context.section("zones").entries}
    if text in known:
        return known[text]
    if is_of_zone and (not text.isidentifier() or text in context.section("define")):
        return Per("number")
    allowed = (
        "`player`, a kind or a zone" if is_of_zone else "`player`, `card`, a kind, a zone or a group of cards"
    )
    advice = suggest(
        text, ["player", *(name for name in known if name not in ("player", "players", "cards"))]
    )
    context.error(word.span, "unknown-name", f"`{text}` is not {allowed}", advice)
    return Per("unknown")


def _named_type(context: Context, scalar: Scalar) -> Type:
    known = _TYPES | {name: member_of(name) for name in context.section("kinds").entries}
    known |= {"team": types.TEAM} if context.section("teams").entries else {}
    *lists, name = re.split(r"lists?\s+of\s+", scalar.text.strip())
    type = known.get(name) or known.get(name.removesuffix("s"))
    if not type or any(lists) or len(lists) > 3:
        meant = _TYPE_SYNONYMS.get(name.lower()) or closest(name, known)
        prefix = scalar.text.strip().removesuffix(name)
        advice = (
            f"did you mean `{prefix}{meant}`?" if meant else suggest(name, known, "use `list of`, or one of")
        )
        return context.error(scalar.span, "unknown-name", f"there is no type named `{name}`", advice).type
    for _ in lists:
        type = list_of(type)
    return type


def _refuse_shared_names(context: Context) -> None:
    taken: dict[str, tuple[str, Entry]] = {}
    for section, noun in (
        ("kinds", "kind"),
        ("zones", "zone"),
        ("vars", "variable"),
        ("define", "definition"),
    ):
        for name, entry in context.section(section):
            if name in taken:
                message = f"`{name}` is already the name of a {taken[name][0]}, at {taken[name][1].key.span}"
                context.error(entry.key.span, "repeated-name", message, f"give this {noun} another name")
            taken[name] = noun, entry


def check_starts(context: Context) -> None:
    for name, entry in context.section("vars"):
        var, rules = context.vars[name], entry.map
        if "start" not in rules:
            var.type = var.type if "type" in rules else NUMBER
            var.start = const(var.type.nothing, var.type, var.span)
            continue
        var.start = check_fixed(context, rules["start"], Scope(), var.type)
        if "type" not in rules:
            var.type = var.start.type
            innermost = var.type.element if var.type.is_list else var.type
            if var.type == list_of(UNKNOWN) or innermost.base in (NONE.base, "text", "stride"):
                message = f"this start does not tell what `{name}` holds"
                var.type = context.error(var.start.span, "needs-type", message, NAME_A_TYPE).type


def check_details(context: Context) -> None:
    for name, entry in context.section("zones"):
        _zone_details(context, context.zones[name], entry.map)
    for name, entry in context.section("vars"):
        var, rules = context.vars[name], entry.map
        var.look = rules.text("look")
        if var.look and any(per.what in ("cards", "zones") for per in var.per):
            help = "delete `look`. With a `title`, it is shown where its card or place lies"
            context.error(
                rules["look"].value.span, "bad-value", "a sheet has no box for a card or a place", help
            )
        if "title" in rules or "seen_by" in rules or var.look:
            var.seen_by = _audience(context, rules, *var.per, may_change=True)
        if name in context.fields and var.per and var.per[0].what == "cards":
            message = f"cards already have a field named `{name}`"
            context.misdeclare(var.span, "repeated-name", message, "give this variable another name")
        var.shown = check_optional(context, rules.get("shown"), Scope(), FLAG)


def _zone_details(context: Context, zone: Zone, rules: Map) -> None:
    if zone.per.what == "number":
        zone.number = check_fixed(context, rules["per"], Scope(), NUMBER)
    if "holds" in rules:
        zone.holds = check_fixed(context, rules["holds"], Scope(), NUMBER)
    zone.seen_by = _audience(context, rules, zone.per)
    zone.shown = check_optional(context, rules.get("shown"), Scope(), FLAG)


def _audience(context: Context, rules: Map, *owners: Per, may_change: bool = False) -> Audience:
    has_no_player = all(per.what in ("", "kind", "number") for per in owners)
    is_of_team = has_no_player and any(membership.is_team(context, per.type) for per in owners)
    owner = Variable("owner", types.TEAM if is_of_team else PLAYER)
    if rules.text("seen_by").strip() == "owner" and has_no_player and not is_of_team:
        advice = "add `per: player`, or name a player such as `p1`, or write `everyone` or `nobody`"
        context.misdeclare(rules["seen_by"].value.span, "no-owner", "this has no owner to see it", advice)
    scope = Scope({"members": owner} if is_of_team else {}).bind(owner)
    players = check_audience(context, rules.get("seen_by"), scope)
    if players and may_change and not is_fixed(players) and all(per.what != "cards" for per in owners):
        return Audience(owner, players, is_fixed=False)
    if players and not is_fixed(players) and context.section("teams").entries:
        message = "who sees cards must be known before the game starts, and this changes in play"
        advice = "write `seen_by: nobody`, and let a team look with a step such as `reveal CARDS to me.team`"
        players = context.error(players.span, "not-fixed", message, advice)
    return Audience(owner, players and require_fixed(context, players))
