"""The runs that one question needs: a game, a change to it, a sweep over a setting, or a change at each."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from interpreter.engine.game import Game
from interpreter.playtest.plan import MOVE_LIMIT, Plan, PlaytestError
from interpreter.playtest.wording import counted, listed
from rulesdsl import Rules, RulesError
from rulesdsl.card_settings import is_for_a_card
from rulesdsl.diagnostics import suggest
from rulesdsl.model.declarations import OptionValue

PLAYERS = "players"
MOST_SWEPT = 50
_RANGE = re.compile(r"(-?[0-9]{1,19})\s*(?:\.\.|-|–)\s*(-?[0-9]{1,19})")


@dataclass(frozen=True)
class Sweep:
    name: str  # of an option, or `PLAYERS`
    values: tuple[OptionValue, ...]

    def setting(self, value: OptionValue) -> str:
        return f"{self.name}={as_typed(value)}"

    def at(self, values: Sequence[OptionValue]) -> str:
        """Such as "3 and 4 players"."""
        typed = listed([as_typed(value) for value in values], MOST_SWEPT)
        first = values[0]
        if (
            len(values) > 2
            and isinstance(first, int)
            and list(values) == [*range(first, first + len(values))]
        ):
            typed = f"{first} to {values[-1]}"
        if self.name != PLAYERS:
            return f"{self.name}={typed}"
        return f"{typed} players" if len(values) > 1 else counted(int(first), "player")


@dataclass(frozen=True)
class Study:
    plans: tuple[Plan, ...]
    pairs: tuple[tuple[int, int], ...] = ()  # the positions of the plans to compare: before, then after
    sweep: Sweep | None = None
    is_of_a_change: bool = False  # whether the plans come in twos, without it and with it


def design(
    rules: Rules,
    seed: int,
    *,
    changed: Rules | None = None,
    players: int | None = None,
    sweep: Sweep | None = None,
    against_first: bool = False,
    bots: tuple[str, ...] = ("random",),
    move_limit: int = MOVE_LIMIT,
) -> Study:
    """Each run has a seed of its own, since the tests take the runs to be independent."""
    sides = {"before": rules, "after": changed} if changed else {"": rules}
    if changed and rules.model.min_players <= changed.model.default_players <= rules.model.max_players:
        players = players or changed.model.default_players
    plans: list[Plan] = []
    for value in sweep.values if sweep else [0]:
        for side, each in sides.items():
            game = _game_at(each, players, sweep.name, value) if sweep else Game(each, players)
            label = f"{sweep.setting(value) if sweep else ''} {side}".strip()
            plans.append(Plan(game, seed + len(plans), bots, move_limit, label))
    if changed:
        return Study(tuple(plans), tuple((at, at + 1) for at in range(0, len(plans), 2)), sweep, True)
    study = Study(tuple(plans), sweep=sweep)
    return replace(study, pairs=tuple((0, at) for at in range(1, len(plans)))) if against_first else study


def _game_at(rules: Rules, players: int | None, name: str, value: OptionValue) -> Game:
    if name == PLAYERS:
        return Game(rules, int(value))
    try:
        rules.setting(name)
    except RulesError:  # It belongs to the house rule that is being compared.
        return Game(rules, players)
    return Game(rules.with_options({name: value}), players)


def read_sweep(text: str, rules: Rules) -> Sweep:
    """From `NAME=VALUES`, or a bare name for all of its values. A bad value raises `RulesError`."""
    name, equals, typed = (part.strip() for part in text.partition("="))
    name = name.replace("-", "_")
    if is_for_a_card(name):
        name = rules.setting(name).name
    elif name != PLAYERS and name not in rules.options:
        advice = suggest(name, [PLAYERS, *rules.options], "you can sweep")
        raise PlaytestError(f"there is no option named `{name}`; {advice}")
    if name != PLAYERS and name in rules.changed_options:
        raise PlaytestError(f"the sweep sets `{name}`, so do not set it as well")
    words = [word for item in (typed if equals else _all_of(name, rules)).split(",") for word in _spelt(item)]
    if len(words) > MOST_SWEPT:
        raise PlaytestError(f"a sweep takes at most {MOST_SWEPT} values. Name some, as in `{name}=1,2,4`.")
    values: list[OptionValue]
    if name != PLAYERS:
        values = [rules.with_options({name: word}).options[name] for word in words]
    elif all(re.fullmatch("[0-9]{1,9}", word) for word in words):
        values = [int(word) for word in words]
    else:
        raise PlaytestError(f"write numbers of players as in `players=3..6` or `players=3,5`, not `{typed}`")
    if len(set(values)) < 2:
        raise PlaytestError(f"a sweep needs two or more values of `{name}`, and this has {len(set(values))}")
    return Sweep(name, tuple(dict.fromkeys(values)))


def _all_of(name: str, rules: Rules) -> str:
    if name == PLAYERS:
        return f"{rules.model.min_players}..{rules.model.max_players}"
    option = rules.setting(name)
    if option.choices or isinstance(option.default, bool):
        return ",".join(option.choices or ("false", "true"))
    if option.min is None or option.max is None or is_for_a_card(name):
        raise PlaytestError(f"say which values of `{name}` to try, as in `{name}=1..4`")
    return f"{option.min}..{option.max}"


def _spelt(item: str) -> list[str]:
    """A range's values, cut short just past the limit."""
    if found := _RANGE.fullmatch(item.strip()):
        first, last = sorted(map(int, found.groups()))
        return [str(number) for number in range(first, last + 1)[: MOST_SWEPT + 1]]
    return [item.strip()] if item.strip() else []


def as_typed(value: OptionValue) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
