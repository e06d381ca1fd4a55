"""Runs each check that the ones before it allow, and gathers what they find."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from interpreter.engine.game import Game
from interpreter.examples import read_examples
from interpreter.inspection.endings import Ending
from interpreter.inspection.foresight import find_foresight
from interpreter.inspection.leaks import find_leaks
from interpreter.inspection.loops import conditions_of
from interpreter.inspection.strategies import try_strategies
from interpreter.inspection.trials import Trial
from rulesdsl import Diagnostic, Rules, RulesError, builtins
from rulesdsl.diagnostics import Report
from rulesdsl.loading import check_document
from rulesdsl.model.declarations import Action
from rulesdsl.model.expressions import is_apply, is_declared, walk
from rulesdsl.reading import read

# In units of about a nanosecond: for the random games, and for everything, compiling included.
_WORK_FOR_PLAY, _WORK_IN_ALL = 1_400_000_000, 3_000_000_000
_ENOUGH_TO_JUDGE = 1_000


@dataclass
class Findings:
    """`games` is how many random games were played to their end, for each number of players tried."""

    diagnostics: list[Diagnostic] = field(default_factory=list)
    games: dict[int, int] = field(default_factory=dict)

    def count(self, severity: str) -> int:
        return sum(found.severity == severity for found in self.diagnostics)

    def add(self, diagnostics: Iterable[Diagnostic]) -> None:
        """Leaves out what another number of players has already shown."""
        known = set(map(_identity, self.diagnostics))
        self.diagnostics += [found for found in diagnostics if _identity(found) not in known]


def _identity(found: Diagnostic) -> tuple[object, ...]:
    return found.file, found.line, found.column, found.code


def inspect(
    game: str,
    house_rules: Sequence[str] = (),
    options: Mapping[str, object] | None = None,
    players: int | None = None,
) -> Findings:
    findings, report = Findings(), Report()
    try:
        rules = check_document(read(game, house_rules, report), options, report)
    except RulesError as error:
        findings.add(error.diagnostics)
        findings.add(found for found in report.diagnostics if found.severity == "warning")
    else:
        findings.add(rules.warnings)
        findings.add(_example_mistakes(rules))
        _play(rules, players, findings)
    findings.diagnostics.sort(key=lambda found: (found.file, found.line, found.column))
    return findings


def _own_files(rules: Rules) -> set[str]:
    own = rules.document.house_rules or [rules.document.game]
    return {source.name for file in own for source in file.sources}


def _example_mistakes(rules: Rules) -> Iterator[Diagnostic]:
    """An inherited example that a house rule has outdated is for `test` to explain."""
    own = _own_files(rules)
    for example in read_examples(rules):
        yield from (found for found in example.mistakes if found.file in own)


def _play(rules: Rules, players: int | None, findings: Findings) -> None:
    model, trials, work, is_in_doubt = rules.model, list[Trial](), 0, False
    foremost = [players] if players else [model.default_players, model.min_players, model.max_players]
    counts = list(
        dict.fromkeys([*foremost, *(() if players else range(model.min_players, model.max_players))])
    )
    for count in counts:
        if work >= _WORK_IN_ALL and count not in foremost:
            break
        try:
            trial = Trial(Game(rules, count))
        except RulesError as error:
            findings.add(error.diagnostics if count == counts[0] else _with_players(error, count))
            if error.diagnostics[0].code in ("limit", "endless"):
                return
            work += _WORK_IN_ALL // 10
            continue
        left = _WORK_FOR_PLAY - sum(each.work_in_play for each in trials)
        findings.add(trial.run(max(left // (len(counts) - len(trials)), _WORK_FOR_PLAY // len(counts))))
        findings.games[count] = trial.coverage.games
        trials.append(trial)
        if trial.passed_a_limit:
            return
        ending = Ending(trial)
        if not is_in_doubt and (verdict := ending.verdict()):
            findings.add([verdict])
            is_in_doubt = True
        work += trial.work_to_prepare + trial.work_in_play + ending.work
    if not findings.count("error") and trials[0].is_quick_to_watch:
        findings.add(find_foresight(trials[0].game))
    if not findings.count("error"):
        findings.add(find_leaks(trials[0].game) if trials[0].is_quick_to_watch else ())
        findings.add(_never_legal(rules, trials, every_count=players is None and len(trials) == len(counts)))
        # With more players, less can be worked out from what one of them sees.
        for trial in dict.fromkeys([trials[0], max(trials, key=lambda each: each.game.players)]):
            findings.add(try_strategies(trial.game, _own_files(rules)))


def _with_players(error: RulesError, count: int) -> list[Diagnostic]:
    note = f"with {count} player{'s' * (count > 1)}"
    return [replace(found, message=f"{found.message} ({note})") for found in error.diagnostics]


def _never_legal(rules: Rules, trials: Sequence[Trial], every_count: bool) -> Iterator[Diagnostic]:
    if sum(trial.moves for trial in trials) < _ENOUGH_TO_JUDGE:
        return
    legal, asked = set[Action](), set[Action]()
    for trial in trials:
        program = trial.game.program
        legal.update(program.actions[number] for number in trial.coverage.actions)
        asked.update(*(program.sites[number].menu.prompt.actions for number in trial.coverage.sites))
        # A forced move is made with no pause at which to see it.
        legal.update(*(site.menu.prompt.actions for site in program.sites if site.shortcut))
    own, settings = _own_files(rules), [] if every_count else [builtins.PLAYERS_IN_ORDER]
    for name, action in rules.model.actions.items():
        # A move that does nothing is there for the rare position that has no other.
        if action not in asked - legal or not action.steps or action.when.span.text == "false":
            continue
        parts = [part for condition in conditions_of(action) for part in walk(condition, into_calls=True)]
        written = next((part.span for part in parts if part.span.source.name in own), None)
        # It may be meant for another setting.
        if written and not any(is_declared(part, "option") or is_apply(part, *settings) for part in parts):
            span = action.span if action.span.source.name in own else written
            games = sum(trial.coverage.games for trial in trials)
            message = f"`{name}` was never a legal move in {games:,} random games"
            advice = "if it should come up more often than that, look at its `when`, `choose` and `unless`"
            yield Diagnostic.at(span, "never-legal", message, advice, "warning")
