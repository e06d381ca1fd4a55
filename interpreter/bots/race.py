"""Information-set Monte Carlo tree search, for games with secrets or chance.

The first moves race: each round tries all of them on the same resampled position with the same luck, and
the worse half drops out at intervals. Later decisions are kept by what their player can see.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from math import fsum, sqrt
from random import Random
from typing import Any

from interpreter.bots.playouts import Playouts, Rewards
from interpreter.bots.survey import spread
from interpreter.moves import Move
from interpreter.runtime.faults import Fault
from interpreter.runtime.position import Position

_EXPLORATION = 0.3
_DEEPEST = 60
# What it costs to be asked again in the same turn, so that a move that changes nothing is left out.
_IMPATIENCE = 0.004
_CLEAR_LEAD = 3.5  # in standard errors


@dataclass
class _Runner:
    move: Move
    rewards: list[float] = field(default_factory=list)
    wins: float = 0.0

    def mean(self) -> float:
        return fsum(self.rewards) / len(self.rewards) if self.rewards else -1.0


class Race:
    def __init__(self, sample: Callable[[], Position], playouts: Playouts, random: Random) -> None:
        self._sample, self._playouts, self._random = sample, playouts, random.random
        program = playouts.survey.program
        layout, seats = program.layout, range(program.layout.players + 1)
        self._places = [
            [number for number, place in enumerate(layout.places) if place.audience >> seat & 1]
            for seat in seats
        ]
        self._slots = [
            [number for number, slot in enumerate(layout.slots) if slot.audience >> seat & 1]
            for seat in seats
        ]
        self._is_secret = [
            bool(action.seen_by or any(choice.seen_by for choice in action.choices))
            for action in program.actions
        ]
        self._step_cost = playouts.move_cost + 6 + 0.05 * (len(layout.places) + len(layout.cards))
        # For each decision: its visits, and then the visits and the total reward of each move.
        self._nodes: dict[Any, tuple[list[int], list[float]]] = {}

    def rank(self, wanted: int) -> list[tuple[Move, float]]:
        playouts, budget = self._playouts, self._playouts.budget
        everyone = [_Runner(move) for move in sorted(self._sample().legal, key=lambda _: self._random())]
        length = min(playouts.survey.length, playouts.limit)
        affordable = budget.playouts or budget.work / (self._step_cost + length * playouts.move_cost / 2)
        live, finalists = everyone[: max(2, int(affordable / 3))], max(wanted, 2)
        out = everyone[len(live) :]
        stages = ((len(live) - 1) // finalists).bit_length() + 1
        for stage in range(1, stages + 1):
            while len(live) > 1 and budget.used < stage / stages and self._round(live):
                rounds = len(live[0].rewards)
                if rounds % 32 == 0 and not budget.playouts and wanted == 1:
                    leader = max(live, key=_Runner.mean)
                    beaten = [each for each in live if each is not leader and _is_beaten(each, leader)]
                    live, out = [each for each in live if each not in beaten], beaten + out
            live.sort(key=_Runner.mean, reverse=True)
            kept = max(finalists, (len(live) + 1) // 2)
            live, out = live[:kept], live[kept:] + out
        return [(each.move, each.wins / max(len(each.rewards), 1)) for each in live + out]

    def _round(self, runners: list[_Runner]) -> bool:
        playouts, budget, start = self._playouts, self._playouts.budget, self._sample()
        seat, moves = start.asked - 1, {move: move for move in start.legal}
        luck = Random(int(self._random() * 2**53))
        tape: list[float] = []
        budget.spent += 25 + 0.1 * len(moves)
        for runner in runners:
            if budget.is_over():
                return False
            position = start.copy()
            try:
                rewards, delay = self._try(position, moves.get(runner.move), _replaying(tape, luck))
            except Fault:
                rewards, delay = playouts.failed(position), 0
            budget.played += 1
            runner.rewards.append(rewards[seat] - _IMPATIENCE * delay)
            runner.wins += seat in position.result.winners if position.result else rewards[seat]
        return True

    def _try(self, position: Position, move: Move | None, luck: Callable[[], float]) -> tuple[Rewards, int]:
        """The rewards, and how many more moves the first player made in a row."""
        path: list[tuple[list[int], list[float], int, int]] = []
        trail, first, delay, is_same_turn = 0, position.asked, 0, True
        while move:
            is_secret = position.waiting or self._is_secret[move._index]
            trail = hash((trail, None if is_secret else move))
            position.play(move)
            self._playouts.budget.spent += self._step_cost
            player, legal = position.asked, position.legal
            is_same_turn = is_same_turn and player == first
            delay += is_same_turn
            if not legal or len(path) >= _DEEPEST:
                break
            faces, piles, slots = position.faces, position.piles, position.slots
            sight = (
                [faces[card] for place in self._places[player] for card in piles[place]],
                [slots[slot] for slot in self._slots[player]],
            )
            key = (trail, player, legal, *map(tuple, sight))
            if key not in self._nodes:
                self._nodes[key] = [0] * len(legal), [0.0] * len(legal)
                break
            visits, totals = self._nodes[key]
            index = _select(visits, totals, luck())
            path.append((visits, totals, index, player - 1))
            visits[index] += 1
            move = legal[index]
        rewards = self._playouts.finish(position, luck)
        for _, totals, index, seat in path:
            totals[index] += rewards[seat]
        return rewards, min(delay, 4)


def _replaying(tape: list[float], luck: Random) -> Callable[[], float]:
    """Gives the numbers on the tape, and adds to it when it runs out."""

    def numbers() -> Any:
        yield from tape
        while True:
            tape.append(luck.random())
            yield tape[-1]

    return numbers().__next__  # type: ignore[no-any-return]


def _select(visits: list[int], totals: list[float], luck: float) -> int:
    if 0 in visits:
        untried = [index for index, count in enumerate(visits) if not count]
        return untried[int(luck * len(untried))]
    reach = _EXPLORATION * sqrt(sqrt(sum(visits)))
    values = [total / count + reach / sqrt(count) for count, total in zip(visits, totals, strict=True)]
    return values.index(max(values))


def _is_beaten(runner: _Runner, leader: _Runner) -> bool:
    """Or has done exactly as well for so long that the choice cannot matter."""
    gaps = [ahead - behind for ahead, behind in zip(leader.rewards, runner.rewards, strict=True)]
    # The floor stands for a rare outcome that has not come up yet.
    error = sqrt(spread(gaps) ** 2 / len(gaps) + 1 / len(gaps) ** 2)
    return fsum(gaps) / len(gaps) > _CLEAR_LEAD * error or (len(gaps) >= 256 and spread(gaps) < 1e-9)
