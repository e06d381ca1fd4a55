"""`rulesdsl test`"""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from rulesdsl.diagnostics import printable
from tui.cli.common import GameArgument, SetOption, WithOption, fail, load_rules

if TYPE_CHECKING:
    from interpreter.examples import Verdict
    from rulesdsl import Rules

_MOST_TABLES = 3


def command(
    game: GameArgument,
    house_rules: WithOption = None,
    settings: SetOption = None,
    only: Annotated[
        list[str] | None,
        typer.Option("--only", metavar="EXAMPLE", help="Run one example, by part of its title. Repeatable."),
    ] = None,
) -> None:
    """Run a game's examples, and those of its house rules."""
    rules = load_rules(game, house_rules, settings)
    from interpreter import Game
    from interpreter.examples import run_examples

    Game(rules)  # A set-up that cannot be made is one problem, and not one for each example.
    try:
        verdicts = list(run_examples(rules, only))
    except LookupError as error:
        fail(error.args[0], status=2)
    failed = [verdict for verdict in verdicts if verdict.problems]
    for verdict in verdicts:
        print("FAILED" if verdict.problems else "ok    ", printable(verdict.example.name))
    # A mistake in the rules themselves fails every example in the same way.
    different = list({tuple(verdict.problems): verdict for verdict in reversed(failed)}.values())[::-1]
    different.sort(key=lambda verdict: _is_inherited(rules, verdict))
    for number, verdict in enumerate(different):
        print(f"\n{printable(verdict.example.name)}", *verdict.problems, sep="\n")
        if verdict.table and number < _MOST_TABLES:
            print("  the table, with each pile's top card last:", *verdict.table, sep="\n    ")
    if len(different) > _MOST_TABLES:
        print("\nTo see the table for another example, add --only and part of its title.")
    if inherited := [verdict for verdict in failed if _is_inherited(rules, verdict)]:
        print("\nIf a house rule is meant to change what these show, remove them in its file:\n\nexamples:")
        for verdict in inherited:
            print(f"  {printable(verdict.example.entry.key.span.text)}: null")
        if len(inherited) > _MOST_TABLES:
            print("\nOr remove all that it inherits, with the one line `everything else: null`.")
    if verdicts:
        print(f"\n{len(verdicts) - len(failed)} passed, {len(failed)} failed")
    else:
        print("There are no examples to run. Add some under `examples`.")
    raise typer.Exit(1 if failed else 0)


def _is_inherited(rules: Rules, verdict: Verdict) -> bool:
    house_rules, written = rules.document.house_rules, verdict.example.entry.map
    source = written["steps"].key.span.source
    is_own_fault = all(each.file == source.name for each in verdict.problems)
    return bool(house_rules) and source != house_rules[-1].source and is_own_fault
