"""Information-set Monte Carlo tree search, for games with secrets or chance.

The moves on offer race. Each round tries every one of them on the same resampled position with the same
luck, so that they differ by less noise, and the worse half drops out at intervals. Later decisions form a
tree with a node for each thing that their player could know.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from math import inf, sqrt
from random import Random

from interpreter.backends.interface import Position
from interpreter.bots.playouts import Playouts
from interpreter.bots.samples import Samples
from interpreter.bots.searches import MOST_NODES, Rated, Rewards, exploration, mean, spread
from interpreter.bots.sight import Sight
from interpreter.contracts.moves import Move
from rulesdsl.faults import Fault

_EXPLORATION = 0.3
_DEEPEST = 60
_FINALISTS = 3
# With too many moves for the budget, only as many enter as can have this many rounds.
_FEWEST_ROUNDS = 3
# A move that leaves its player to move again must beat the others by this many standard errors for each
# extra move, up to `_MOST_DELAY`, and by a little even when nothing is in doubt. Otherwise noise would
# favour some move that changes nothing.
_IMPATIENCE = 1.0
_LEAST_IMPATIENCE = 0.002
_MOST_DELAY = 3
# A move drops out early when it is this many standard errors behind, or has long been no different.
_CLEAR_LEAD = 3.5
_ROUNDS_TO_A_DEAD_HEAT = 256
_ROUNDS_BETWEEN_CHECKS = 32

_PRICE_OF_ROUND = 8.0
_PRICE_OF_PLAYOUT = 6.0
_PRICE_OF_NODE = 4.0
_PRICE_OF_COMPARING = 0.5  # for each reward


@dataclass(eq=False)
class _Runner:
    move: Move
    rewards: list[float] = field(default_factory=list)  # by round
    wins: float = 0.0
    delays: int = 0

    def merit(self, noise: float) -> float:
        """`noise` is the standard deviation of one reward."""
        rounds = len(self.rewards)
        if not rounds:
            return -inf
        impatience = _LEAST_IMPATIENCE + _IMPATIENCE * noise / sqrt(rounds)
        return mean(self.rewards) - impatience * self.delays / rounds

    def cannot_catch(self, leader: _Runner) -> bool:
        gaps = [ahead - behind for ahead, behind in zip(leader.rewards, self.rewards, strict=True)]
        rounds, noise = len(gaps), spread(gaps)
        # The second term allows for a rare outcome that has not come up yet.
        error = sqrt(noise * noise / rounds + 1 / rounds**2)
        return mean(gaps) > _CLEAR_LEAD * error or (rounds >= _ROUNDS_TO_A_DEAD_HEAT and noise < 1e-9)


class _Node:
    """A later decision. Its lists are by move, and the rewards are its player's."""

    __slots__ = ("totals", "visits")

    def __init__(self, moves: int) -> None:
        self.visits, self.totals = [0] * moves, [0.0] * moves

    def select(self, luck: float) -> int:
        visits = self.visits
        if 0 in visits:
            untried = [index for index, count in enumerate(visits) if not count]
            return untried[int(luck * len(untried))]
        bonus = exploration(_EXPLORATION, sum(visits))
        values = [
            total / count + bonus / sqrt(count) for count, total in zip(visits, self.totals, strict=True)
        ]
        return values.index(max(values))


class Race:
    def __init__(self, legal: Sequence[Move], samples: Samples, playouts: Playouts, random: Random) -> None:
        self._samples, self._playouts, self._budget, self._random = samples, playouts, playouts.budget, random
        self._legal = legal
        program = playouts.program
        self._sights = [Sight(program, player) for player in range(playouts.players + 1)]
        self._is_secret = [
            bool(action.seen_by or any(choice.seen_by for choice in action.choices))
            for action in program.actions
        ]
        self._step_price = playouts.survey.move_price + self._sights[0].price + _PRICE_OF_NODE
        # By the moves that everyone has seen since the start, and by what the player sees now.
        self._nodes: dict[Hashable, _Node] = {}

    def rank(self) -> list[Rated]:
        everyone = [_Runner(move) for move in self._legal]
        self._random.shuffle(everyone)
        running = everyone[: max(2, int(self._affordable_playouts() / _FEWEST_ROUNDS))]
        beaten = everyone[len(running) :]
        stages = ((len(running) - 1) // _FINALISTS).bit_length() + 1
        for stage in range(1, stages + 1):
            while self._budget.used < stage / stages and self._run_round(running):
                if self._budget.level.may_stop_early and self._drop_hopeless(running, beaten):
                    break
            self._sort(running)
            kept = max(_FINALISTS, (len(running) + 1) // 2)
            running, beaten = running[:kept], running[kept:] + beaten
            if len(running) == 1:
                break
        return [Rated(each.move, each.wins / max(len(each.rewards), 1)) for each in running + beaten]

    def _affordable_playouts(self) -> float:
        survey, level = self._playouts.survey, self._budget.level
        moves = min(survey.length / 2, self._playouts.limit)
        return min(level.playouts, level.work / (self._step_price + moves * self._playouts.move_price))

    def _sort(self, runners: list[_Runner]) -> None:
        noise = max(spread(runner.rewards) for runner in runners)
        runners.sort(key=lambda runner: runner.merit(noise), reverse=True)
        self._budget.work += _PRICE_OF_COMPARING * len(runners) * len(runners[0].rewards)

    def _drop_hopeless(self, running: list[_Runner], beaten: list[_Runner]) -> bool:
        """Says whether only one is left."""
        rounds = len(running[0].rewards)
        # Checks get rarer, since each reads all the rounds so far.
        if rounds % (_ROUNDS_BETWEEN_CHECKS << (rounds // 256).bit_length()) == 0:
            self._sort(running)
            hopeless = [runner for runner in running[1:] if runner.cannot_catch(running[0])]
            running[:] = [runner for runner in running if runner not in hopeless]
            beaten[:0] = hopeless
        return len(running) == 1

    def _run_round(self, runners: list[_Runner]) -> bool:
        """Says whether the budget lasted."""
        playouts, budget, start = self._playouts, self._budget, self._samples.fresh()
        seat = start.asked - 1
        # A sample's moves have the same text as the real ones, but may stand for other cards. Only if the
        # rules give a secret away can one be missing, and then a random move is tried in its place.
        moves = {move: index for index, move in enumerate(start.legal)}
        budget.work += _PRICE_OF_ROUND
        luck = self._random.getrandbits(63)
        for runner in runners:
            if budget.is_over():
                return False
            position = start.copy()
            try:
                rewards = self._descend(position, runner, moves.get(runner.move), luck)
            except Fault:
                rewards = playouts.judge_failure(position)
            budget.playouts += 1
            budget.work += _PRICE_OF_PLAYOUT
            runner.rewards.append(rewards[seat])
            runner.wins += seat in position.result.winners if position.result else rewards[seat]
        return True

    def _descend(self, position: Position, runner: _Runner, index: int | None, luck: int) -> Rewards:
        """Follows the tree from that move, adds a node, plays on at random, and learns. Raises `Fault`."""
        path: list[tuple[_Node, int, int]] = []
        history: tuple[str, ...] = ()
        thinker, is_same_turn = position.asked, True
        while index is not None:
            move, is_simultaneous = position.legal[index], self._playouts.program.sites[position.site].answers
            history += ("" if is_simultaneous or self._is_secret[move._index] else move,)
            position.play(index)
            self._budget.work += self._step_price
            is_same_turn = is_same_turn and position.asked == thinker and len(path) < _MOST_DELAY
            runner.delays += is_same_turn
            if not position.legal or len(path) == _DEEPEST:
                break
            key = history, self._sights[position.asked].look(position)
            node = self._nodes.get(key)
            if node is None:
                if len(self._nodes) < MOST_NODES:
                    self._nodes[key] = _Node(len(position.legal))
                break
            index = node.select(self._random.random())
            node.visits[index] += 1
            path.append((node, index, position.asked - 1))
        rewards = self._playouts.finish(position, luck)
        for node, index, seat in path:
            node.totals[index] += rewards[seat]
        return rewards
