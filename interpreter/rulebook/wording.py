"""One rule as lines of text. Expressions stay as they were typed, with each `base` written out."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from rulesdsl.checking.maps import read_map
from rulesdsl.reading.nodes import Entry, Map, Node, Scalar, Seq

_BASE = re.compile(r"""(?<![\w.])base\b(?:\([^()]*\))?|"[^"]*"|'[^']*'""")
_CONTROLS = {
    "if": "if {}:",
    "else if": "otherwise, if {}:",
    "while": "while {}:",
    "for": "for each {}:",
    "repeat": "{} times:",
}
# Each `base` can double the length of a rule.
_LONGEST_EXPRESSION, _MOST_LINES = 2_000, 400
_INDENT = "  "


def capitalised(name: str) -> str:
    return name[:1].upper() + name[1:].replace("_", " ")


def typed(node: Node) -> str:
    if isinstance(node, Scalar):
        return " ".join(node.text.split())
    if isinstance(node, Seq):
        return ", ".join(map(typed, node.items))
    return ", ".join(f"{entry.key.text}: {typed(entry.value)}" for _, entry in node)


def expression(entry: Entry) -> str:
    text, replaced = typed(entry.value), entry.replaced
    if not replaced or "base" not in text:
        return text
    old = expression(replaced)
    if text != "base" and " " in old and isinstance(entry.value, Scalar):
        old = f"({old})"
    whole = _BASE.sub(lambda found: old if found[0].startswith("base") else found[0], text)
    return whole if len(whole) <= _LONGEST_EXPRESSION else text


def labelled(rule: Map, labels: dict[str, str]) -> list[str]:
    return [label.format(expression(rule[key])) for key, label in labels.items() if key in rule]


def steps(entry: Entry | None, base: str = "") -> list[str]:
    """`base` is what that word means where no house rule is laid over another."""
    if not entry:
        return []
    old = [base] if base else None
    old = steps(entry.replaced, base) if entry.replaced and "base" in typed(entry.value) else old
    return list(_steps(entry.items, old if old is not None and len(old) <= _MOST_LINES else None))


def _steps(nodes: Sequence[Node], base: list[str] | None) -> Iterator[str]:
    for node in nodes:
        if not isinstance(node, Map):
            is_base = base is not None and re.fullmatch(r"base(\(.*\))?", typed(node))
            yield from (base or ()) if is_base else [typed(node)]
            continue
        if "turns" in node:
            yield ", ".join(labelled(node, {"turns": "in turn, each {}", "while": "while {}"})) + ":"
        elif "choose" in node or "may" in node:
            yield from [
                f"ask {expression(node['who']) if 'who' in node else 'me'}:",
                *indented(_question(node)),
            ]
        else:
            yield from labelled(node, _CONTROLS)
        for key in ("then", "do", "else"):
            if key in node:
                yield from ["otherwise:"] * (key == "else")
                yield from indented(list(_steps(node[key].items, base)))


def indented(lines: Sequence[str]) -> list[str]:
    return [_INDENT + line for line in lines]


def _question(rule: Map) -> list[str]:
    lines = labelled(rule, {"may": "may: {}"})
    for name, entry in rule.section("choose"):
        details = {"count": "{} of them", "min": "at least {}", "max": "at most {}"}
        details |= {"when": "only when {}", "seen_by": "seen by {}"}
        source = labelled(entry.map, {"from": f"choose {name} from: {{}}"})
        lines.append("; ".join([*source, *labelled(entry.map, details)]))
    return lines


def _headed(heading: str, body: Sequence[str]) -> list[str]:
    return [f"{heading}: {body[0]}"] if len(body) == 1 else [f"{heading}:", *indented(body)] * bool(body)


def action(rule: Map) -> list[str]:
    lines = labelled(rule, {"offered": "offered at: {}", "when": "only when: {}"}) + _question(rule)
    for reason, entry in rule.section("unless"):
        lines += [f"not if: {expression(entry)}", *indented([f"({reason})"])]
    lines += _headed("then", steps(rule.get("do")))
    if "ends" in rule:
        always = rule.text("ends") == "true"
        lines.append("the player is not asked again" + ("" if always else f" if: {expression(rule['ends'])}"))
    return lines + labelled(rule, {"seen_by": "seen by: {}"})


def refusals(rule: Map) -> list[str]:
    """The reasons under `unless`. One gap for what is filled in during play still leaves a sentence."""
    reasons = (re.subn(r"{[^{}]*}", "…", why) for why, _ in rule.section("unless"))
    return [f"Not allowed: “{why}”" for why, gaps in reasons if gaps <= 1]


def card_rules(rule: Map, shared: str = "") -> list[str]:
    """What a card or a group does. `shared` stands for the steps of a card's group."""
    lasting = [f"{entry.key.text} is {expression(entry)}" for _, entry in rule.section("define")]
    for _, event in rule.section("whenever"):
        trigger = event.map
        limits = labelled(trigger, {"by": "by {}", "when": "when {}", "while": "while {}"})
        body = _question(trigger)
        for key in ("before", "instead", "after"):
            body += _headed(key, steps(trigger.get(key), "let it happen"))
        lasting += [", ".join([f"whenever {event.key.text}", *limits]) + ":", *indented(body)]
    if lasting and "while" in rule:
        lasting = [f"while {expression(rule['while'])}:", *indented(lasting)]
    own = _question(rule) + steps(rule.get("do"), shared)
    is_placed = any(line.strip() == shared for line in own)
    return _headed("when resolved", [shared, *own] if own and shared and not is_placed else own) + lasting


def card_values(rule: Map) -> list[str]:
    lines = [f"one for each {name} in {expression(entry)}" for name, entry in rule.section("for")]
    lines += labelled(rule, {"where": "only where: {}", "copies": "copies of each: {}"})
    lines += [f"{name}: {expression(entry)}" for name, entry in rule.section("fields")]
    lines += [f"{name}, by side: {expression(entry)}" for name, entry in rule.section("sides")]
    return lines + labelled(rule, {"into": "starting in: {}"})


def named_cards(rule: Map) -> list[str]:
    return [
        "; ".join(
            filter(None, [card.map.text("title") or name, card.map.text("about"), *card_values(card.map)])
        )
        for name, card in rule.section("named")
    ]


def _how_many(rule: Map) -> list[str]:
    return [
        re.sub(r"^one for each (\d+)$", r"\1 of them", each)
        for each in labelled(rule, {"per": "one for each {}"})
    ]


def zone(rule: Map) -> list[str]:
    labels = {
        "grid": "a grid of {}",
        "hexes": "hexagons, {}",
        "track": "a track of {}",
    }
    labels |= {"corners_of": "the corners of {}", "edges_of": "the edges of {}", "holes": "holes: {}"}
    flags = {"loop": "it loops", "diagonals": "squares are neighbours diagonally too"}
    words = ["a map"] * ("map" in rule) + _how_many(rule) + labelled(rule, labels)
    words += [text for key, text in flags.items() if rule.text(key) == "true"]
    words += labelled(rule, {"holds": "holds {}", "seen_by": "seen by {}"})
    lines = ["; ".join(words + ["seen by everyone"] * ("seen_by" not in rule))]
    lines += indented(read_map(rule["map"].scalar).lines) if "map" in rule else []
    for name, entry in (*rule.section("places"), *rule.section("links")):
        lines.append(f"{name} ({typed(entry.value)})" if entry.map.entries else name)
    return lines


def variable(rule: Map) -> list[str]:
    labels = {"type": "a {}", "start": "starts as {}", "seen_by": "seen by {}"}
    return ["; ".join(_how_many(rule) + labelled(rule, labels))]
