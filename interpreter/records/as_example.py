"""Writes a game that was played as a house rule with one example in it."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml

from interpreter.examples.running import lead_up
from interpreter.knowledge.watched import Watched
from interpreter.records.format import SaveError
from rulesdsl.diagnostics import printable
from rulesdsl.reading import RuleFile, finding
from rulesdsl.reading.nodes import Node, Scalar, Seq

if TYPE_CHECKING:
    from interpreter.engine.game import Game
    from interpreter.records.format import Record

_MORE_RULES = "# Played with more house rules, so add:"


def example_file(game: Game, record: Record, title: str) -> str:
    """The text of a rule file, for `play FILE --from TITLE`. It gives away every secret of that game."""
    steps: list[Any]
    if record.example is None:
        watched = Watched(game, record.seed, record.opening)
        steps = [{"chance": outcome} for outcome in watched.outcomes]
    else:
        watched, followed = lead_up(game, record.example)
        written = {id(each.written_in): each.written_in for each in followed}
        steps = [_plain(step) for step in written.values()]
    seed = watched.position.seed
    for step in record.steps:
        move = watched.apply(step.move, step.outcomes)
        steps += [*({"chance": outcome} for outcome in watched.outcomes), {f"p{step.seat + 1}": str(move)}]
    if watched.result:
        steps.append({"winners": [f"p{seat + 1}" for seat in watched.result.winners]})
    else:
        steps.append({"asked": f"p{watched.position.asked} for {watched.prompt}"})

    rules, document = game.rules, game.rules.document
    options = rules.changed_options
    example = {"players": game.players, **({"options": options} if options else {}), "seed": seed % 10**18}
    *others, last = map(_reference, document.house_rules or [document.game])
    whole = {"format": 1, "extends": last, "title": title, "examples": {title: {**example, "steps": steps}}}
    note = f"{_MORE_RULES}{''.join(f' --with {name}' for name in others)}\n"
    return (note if others else "") + yaml.safe_dump(whole, sort_keys=False, allow_unicode=True, width=10_000)


def other_house_rules(text: str) -> list[str]:
    """Those that an example's file asks for in its first line, besides the one that it extends."""
    first, *names = text.partition("\n")[0].rstrip().split(" --with ")
    return names if first == _MORE_RULES else []


def _reference(file: RuleFile) -> str:
    """How a file in the current folder can name it."""
    reference = finding.reference_to(file.path, Path("example")) if file.path else file.name
    if printable(reference) != reference:
        raise SaveError(f"An example cannot name `{reference}`. Rename what shows as \ufffd in it.")
    return reference


def _plain(node: Node) -> Any:
    if isinstance(node, Scalar):
        return node.text
    if isinstance(node, Seq):
        return [_plain(item) for item in node.items]
    return {name: _plain(entry.value) for name, entry in node}
