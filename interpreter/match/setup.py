"""What a new match is made from, and the checks on its seats and names."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import rulesdsl
from interpreter import Game, bots
from interpreter.backends.reference.chance import fresh_seed
from interpreter.bots.plug_ins import is_plug_in
from interpreter.contracts.table import Refused
from interpreter.contracts.view import ViewData
from interpreter.knowledge.wide import table_view
from interpreter.match.reloading import origin_of
from interpreter.records.format import Player, Record
from interpreter.records.history import History
from rulesdsl import Rules
from rulesdsl.diagnostics import printable, suggest
from rulesdsl.faults import Fault

PEOPLE = ("you", "guest")
USUAL_BOT = "normal"
NAME_CHARACTERS = 24


@dataclass(frozen=True)
class Setup:
    game: str
    house_rules: Sequence[str] = ()
    options: Mapping[str, int | bool | str] = field(default_factory=dict)
    seats: Sequence[str] = ()
    names: Sequence[str] = ()
    players: int | None = None
    seed: int | None = None
    example: str | None = None
    plug_ins: bool = False  # whether a seat may be `module:Class`, which only the command line may allow
    others: str = USUAL_BOT  # who sits with `you` when `seats` is empty


def begin(setup: Setup) -> tuple[History, Record]:
    if setup.seats and setup.players not in (None, len(setup.seats)):
        raise Refused(
            f"There are {setup.players} players but {len(setup.seats)} seats. Name a seat for each."
        )
    if setup.seed is not None and setup.seed < 0:
        raise Refused("A seed is a whole number from 0 up.")
    setup = _as_in_example(replace(setup, players=len(setup.seats) or setup.players))
    rules = rulesdsl.load(setup.game, setup.house_rules, setup.options)
    kinds = [checked_kind(kind, setup.plug_ins, rules) for kind in setup.seats]
    game = Game(rules, setup.players)
    for kind in kinds:
        if isinstance(misfit := game.program.strategies.get(kind), Fault):
            raise misfit.as_error()
    if len(setup.names) > game.players:
        raise Refused(f"There are {len(setup.names)} names for {game.players} players.")
    kinds = kinds or ["you"] + [setup.others] * (game.players - 1)
    names = [*setup.names, *[""] * game.players]
    called = _told_apart([seat_name(names[seat], seat) for seat in range(game.players)])
    seats = [Player(name, kind) for name, kind in zip(called, kinds, strict=True)]
    history = History(game, fresh_seed() if setup.seed is None else setup.seed, setup.example)
    return history, history.record(
        seats, origin=origin_of(game, setup.game, setup.house_rules, setup.options)
    )


def sample_view(setup: Setup) -> ViewData:
    """The first seat's view of a game that chance has played a little way, to show what it looks like."""
    game = Game(rulesdsl.load(setup.game, setup.house_rules, setup.options), len(setup.seats))
    state, bot = game.start(seed=1), bots.make("random", 1)
    for _ in range(3 * game.players - 2):
        if state.result is None:
            state.apply(bot.choose(state))
    return table_view(state.watched(), 0)


def reseated(saved: Sequence[Player], kinds: Sequence[str], rules: Rules) -> tuple[Player, ...]:
    """The seats of a resumed game. Code is named by `kinds`, from the command line, and never by the file."""
    if kinds and len(kinds) != len(saved):
        raise Refused(f"This game has {len(saved)} seats, and {len(kinds)} were named.")
    seats = []
    for seat, player in enumerate(saved):
        if kinds:
            kind = checked_kind(kinds[seat], plug_ins=True, rules=rules)
        else:
            kind = player.kind if player.kind in PEOPLE or is_built_in(player.kind, rules) else USUAL_BOT
        stand_in = player.stand_in if kind == "guest" and is_built_in(player.stand_in or "", rules) else None
        seats.append(Player(seat_name(player.name, seat), kind, stand_in))
    return tuple(seats)


def seat_name(name: str, seat: int) -> str:
    return printable(" ".join(name.split())[:NAME_CHARACTERS]) or f"Player {seat + 1}"


def _told_apart(names: list[str]) -> list[str]:
    """Namesakes get their seats' numbers, or the log and the curtain could mean either."""
    return [
        f"{name[: NAME_CHARACTERS - 3]} {number}" if names.count(name) > 1 else name
        for number, name in enumerate(names, 1)
    ]


def is_built_in(name: str, rules: Rules) -> bool:
    """Whether it is a bot that runs no code of the user's."""
    try:
        bots.make(name, 0, rules)
    except ValueError:
        return False
    return True


def checked_kind(typed: str, plug_ins: bool, rules: Rules) -> str:
    kind = typed.strip()
    if kind.lower() in PEOPLE or is_built_in(kind.lower(), rules):
        return kind.lower()
    if plug_ins and is_plug_in(kind):
        try:
            bots.plug_in(kind, 0)
        except ValueError as error:
            raise Refused(str(error)) from None
        return kind
    choices = suggest(kind, [*PEOPLE, *rules.model.strategies, *bots.ALL_NAMES, "mcts:1000"], "a seat can be")
    raise Refused(f"`{printable(kind)}` is not a kind of seat: {choices}")


def _as_in_example(setup: Setup) -> Setup:
    if setup.example is None:
        return setup
    from interpreter.examples import example_settings

    try:
        example = example_settings(rulesdsl.load(setup.game, setup.house_rules, setup.options), setup.example)
    except LookupError as error:
        raise Refused(error.args[0]) from None
    if None not in (setup.players, example.players) and setup.players != example.players:
        raise Refused(f"That example is for {example.players} players, not {setup.players}.")
    return replace(
        setup,
        players=example.players or setup.players,
        options={**example.options, **setup.options},
        seed=example.seed if setup.seed is None else setup.seed,
    )
