"""Rule files as an editor reads them, and many ways of writing the same things."""

import random
import re

import yaml
from jsonschema import Draft202012Validator

from rulesdsl.reading import schema
from rulesdsl.reading.scanner import Loader

_VALIDATOR = Draft202012Validator(schema())
# The core schema of YAML 1.2, in which `yes` and `1:30` are text.
_CORE = [
    (r"~|null|Null|NULL|", lambda text: None),
    (r"true|True|TRUE|false|False|FALSE", lambda text: text.lower() == "true"),
    (r"[-+]?[0-9]+", int),
    (r"0o[0-7]+|0x[0-9a-fA-F]+", lambda text: int(text, 0)),
    (r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?", float),
]


def _as_json(node):
    if isinstance(node, yaml.SequenceNode):
        return [_as_json(item) for item in node.value]
    if isinstance(node, yaml.MappingNode):
        yaml.SafeLoader("").flatten_mapping(node)
        return {str(key.value): _as_json(value) for key, value in node.value}
    readings = (read(node.value) for pattern, read in _CORE if re.fullmatch(pattern, node.value))
    return node.value if node.style else next(readings, node.value)


def complaints(text):
    return [error.message for error in _VALIDATOR.iter_errors(_as_json(yaml.compose(text, Loader)))]


# fmt: off
VALUES = [
    "", "[]", "{}", "null", "~", "Yes", "NO", "On", "oFF", "True", "'true'", "' yes '", "1", "2", "02", "+2",
    "2.0", "'2.00'", "'+1'", "1.0", "PURPLE", "Gray", "'#FF8800'", "Row", "DIE", ">\n          row",
    ">\n          2", "3x3", "0x3", "deck", "[deck]", "[player]", "player", "[p1, p2]", "\n          - p1",
    "{me}", "{p1}", "one, two", "max(1, 2)", "max(1, 2, 3)", "[max(1, 2, 3), 4]", "rank", "[a, null, 3]",
    "[turn, bonus]", "turn, bonus", "[low, high]", "end", "[end]", "[say Who?]", "[say 1: 2]",
    "[say f(1, 2, [3], true, 4)]", "\n          say Score: 3", "\n          - say Score: 3",
    "\n          - shuffle pile[0: 1]", "\n          1 + count(deck[0: 1])", "\n          A long: text",
    "{if: deck, then: end}", "{repeat: max(1, 2), do: end}", "{about: One, two}", "{about: A, b, do: end}",
    "{title: One, 2, (three)}", "{start: max(1, 2)}", "{from: range(1, 3)}", "{near(a, b): 1}",
    "{one: max(1, 2)}", "{p1: play H}", "[{p1: play H}]", "[a]", "{min: '2', max: 3.0}", "{that: true}",
]
_SLOTS = """
    format title about include players players.max options options.rounds options.rounds.max options.new
    options.rounds.default options.rounds.choices kinds kinds.new kinds.rank kinds.rank.low
    kinds.rank.low.color kinds.rank.low.symbol kinds.rank.low.worth cards cards.pack cards.pack.look
    cards.pack.for cards.pack.fields cards.pack.named cards.pack.named.one cards.pack.copies cards.pack.show
    cards.pack.sides.pips zones zones.bin zones.bin.ordered zones.bin.look zones.bin.grid zones.bin.per
    zones.bin.seen_by zones.bin.holds zones.bin.shown vars vars.new vars.new.start vars.new.per
    vars.new.type define define.new actions actions.play actions.play.when actions.play.offered
    actions.play.choose actions.play.choose.extra actions.play.unless actions.play.after actions.play.label
    prompts prompts.turn flow flow.main flow.main.before flow.new result result.score result.why playtest
    playtest.measure table table.status require require.Fine examples examples.One examples.One.players
    examples.One.seed examples.One.options.rounds examples.One.steps examples.One.steps.p1
    examples.One.steps.expect examples.One.steps.set examples.One.steps.set.deck examples.One.steps.moves
    examples.One.steps.do
"""
# fmt: on


def house_rule(slot, value, inline):
    """A house rule that puts `value` at `a.b.c`, with its last key between braces or not."""
    *parents, last = slot.split(".")
    lines = ["extends: game"] + ["format: 1"] * (slot != "format")
    if slot.startswith("examples.One.") and "steps" not in slot:
        lines += ["examples:", "  One:", "    steps: []"]
        lines += [f"    {key}:" for key in parents[2:]]
    else:
        lines += ["  " * depth + f"{key}:" for depth, key in enumerate(parents)]
    pair = f"{last}: {value}"
    if inline and parents:
        return "\n".join(lines) + f" {{{pair}}}\n"
    return "\n".join([*lines, "  " * len(parents) + pair, ""])


def house_rules():
    """Every value in every slot, in an order that is always the same."""
    every = [(slot, value, inline) for slot in _SLOTS.split() for value in VALUES for inline in (False, True)]
    random.Random(1).shuffle(every)
    return [house_rule(*each) for each in every]
