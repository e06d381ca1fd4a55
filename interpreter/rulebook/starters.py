"""The text that `rulesdsl new` writes: a whole game, or a house rule with its game's names to fill in."""

from __future__ import annotations

import re
from importlib import resources
from string import Template

import yaml

from interpreter.engine.game import Game
from interpreter.rulebook import wording
from rulesdsl.diagnostics import printable
from rulesdsl.reading.nodes import Entry

SCHEMA_FILE = "rulesdsl.schema.json"
_LONGEST_SHOWN = 200


def game_starter(name: str) -> str:
    return _template("game").substitute(schema=SCHEMA_FILE, title=_value(_title(name)))


def house_rule_starter(name: str, extends: str, game: Game) -> str:
    """`extends` is how the new file can name `game`."""
    root, title = game.rules.document.root, _title(name)
    options = [f"{option}: {entry.map.text('default')}" for option, entry in root.section("options")]
    definitions = [f"{entry.key.text}: {_old_value(entry)}" for _, entry in root.section("define")]
    actions = [f"{action}: {{after: say Something happens.}}" for action, _ in root.section("actions")]
    procedures = [
        f"{entry.key.text}: {{after: say Something happens.}}"
        for procedure, entry in root.section("flow")
        if procedure != "main"
    ]
    player = game.start(seed=0).player
    return _template("house-rule").substitute(
        schema=SCHEMA_FILE,
        extends=_value(extends),
        title=_value(title),
        options=_section("options", "The game's settings, each with its default.", options),
        definitions=_section("define", "The game's rulings, as they stand.", definitions),
        actions=_section(
            "actions", "The game's moves. `unless` forbids one, and `before` or `after` adds steps.", actions
        ),
        announcement=_value(f"say House rule - {re.sub('([{}])', _doubled, title)}"),
        procedures=_commented(procedures),
        first_step="until: end" if player is None else f"asked: p{player + 1}",
    )


def _template(name: str) -> Template:
    return Template(resources.files("rulesdsl").joinpath("starters", f"{name}.yaml").read_text("utf-8"))


def _title(name: str) -> str:
    words = re.sub(r"[-_\s]+", " ", printable(name)).strip() or "Untitled"
    return words[0].upper() + words[1:]


def _doubled(found: re.Match[str]) -> str:
    return found[0] * 2


def _value(text: str) -> str:
    """In quotes if YAML needs them."""
    return yaml.safe_dump([text], allow_unicode=True, width=10_000).removeprefix("- ").rstrip()


def _old_value(definition: Entry) -> str:
    text = wording.expression(definition)
    return "base" if len(text) > _LONGEST_SHOWN else text if re.fullmatch(r"-?\d+", text) else _value(text)


def _section(name: str, about: str, lines: list[str]) -> str:
    return f"\n# {about}\n{name}:\n{_commented(lines)}" if lines else ""


def _commented(lines: list[str]) -> str:
    return "".join(f"  # {printable(line)}\n" for line in lines)
