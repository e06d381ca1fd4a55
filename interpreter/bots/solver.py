"""Monte Carlo tree search that also proves wins and losses, for games with no chance and no secrets."""

from __future__ import annotations

from math import sqrt
from random import Random

from interpreter.bots.playouts import Playouts, Rewards
from interpreter.moves import Move
from interpreter.runtime.faults import Fault
from interpreter.runtime.position import Position

_EXPLORATION = 0.3
# How many playouts of its own a move needs before they count as much as those where it was made later.
_LATER_PLAYOUTS = 60
_MOST_MOVES_TO_CHECK = 64


class _Node:
    __slots__ = ("children", "index", "later", "later_total", "move", "proof", "total", "visits", "wins")

    def __init__(self, index: int, move: str) -> None:
        self.index, self.move = index, move
        self.children: list[_Node] = []
        self.visits, self.total, self.wins = 0, 0.0, 0.0  # for the player who made the move
        self.later, self.later_total = 1, 0.5
        # With best play: the rewards, the winners, and the moves left.
        self.proof: tuple[Rewards, tuple[int, ...], int] | None = None


class Solver:
    def __init__(self, position: Position, playouts: Playouts, random: Random) -> None:
        self._position, self._playouts, self._random = position, playouts, random.random
        self._root = _Node(0, "")

    def rank(self, wanted: int) -> list[tuple[Move, float]]:
        budget, root, seat = self._playouts.budget, self._root, self._position.asked - 1
        self._expand(root, self._position)
        while not root.proof and not budget.is_over():
            self._try()
            budget.played += 1
            if wanted == 1 and not budget.playouts and budget.played % 64 == 0 and self._is_settled():
                break

        def mean(child: _Node) -> float:
            return child.proof[0][seat] if child.proof else child.total / max(child.visits, 1)

        def merit(child: _Node) -> tuple[float, float]:
            if not child.proof:
                return mean(child) - 1 / sqrt(child.visits + 1) / 2 * bool(child.visits), 0
            if child.proof[1] == (seat,):
                return 1 + mean(child), -child.proof[2]
            is_lost = child.proof[1] and seat not in child.proof[1]
            return mean(child) - bool(is_lost), child.proof[2]

        def chance(child: _Node) -> float:
            return float(seat in child.proof[1]) if child.proof else child.wins / max(child.visits, 1)

        ranked = sorted(root.children, key=merit, reverse=True)
        return [(self._position.legal[child.index], chance(child)) for child in ranked]

    def _is_settled(self) -> bool:
        """Whether the rest of the budget is unlikely to change the choice."""
        budget, seat = self._playouts.budget, self._position.asked - 1
        alive = [each for each in self._root.children if not each.proof or each.proof[0][seat] > 0.25]
        visits = sorted(child.visits for child in alive)
        return len(alive) < 2 or visits[-1] - visits[-2] > budget.played * (1 / budget.used - 1)

    def _try(self) -> None:
        playouts, position, node = self._playouts, self._position.copy(), self._root
        path: list[tuple[_Node, _Node, int]] = []
        made: list[set[str]] = [set() for _ in range(playouts.players + 1)]
        while True:
            parent, node = node, self._select(node, position.asked - 1)
            path.append((parent, node, position.asked - 1))
            if not node.proof:
                self._advance(node, position)
            if not node.proof and node.visits and not node.children:
                self._expand(node, position)
            if node.proof or not node.visits:
                break
        rewards, winners = node.proof[:2] if node.proof else self._play_out(position, made)
        for parent, child, seat in reversed(path):
            reward, moves = rewards[seat], made[seat + 1]
            child.visits += 1
            child.total += reward
            child.wins += reward if winners is None else seat in winners
            moves.add(child.move)
            for other in parent.children:
                if other.move in moves:
                    other.later += 1
                    other.later_total += reward
            playouts.budget.spent += 3 + 0.45 * len(parent.children)
            if child.proof:
                self._prove(parent, seat)

    def _play_out(self, position: Position, made: list[set[str]]) -> tuple[Rewards, tuple[int, ...] | None]:
        playouts, random, moves = self._playouts, self._random, 0
        try:
            while (legal := position.legal) and moves < playouts.limit:
                move = legal[int(random() * len(legal))]
                made[position.asked].add(move)
                position.play(move)
                moves += 1
        except Fault:
            return playouts.failed(position), None
        playouts.budget.spent += moves * playouts.move_cost + 5
        return playouts.judge(position), position.result.winners if position.result else None

    def _select(self, node: _Node, seat: int) -> _Node:
        best, highest = node.children[0], -1.0
        reach = _EXPLORATION * sqrt(sqrt(node.visits or self._playouts.budget.played))
        for child in node.children:
            if child.proof:
                value = child.proof[0][seat]
            else:
                visits = child.visits
                trust = _LATER_PLAYOUTS / (_LATER_PLAYOUTS + 3 * visits)
                value = child.later_total / child.later
                if visits:
                    value = trust * value + (1 - trust) * child.total / visits
                value += reach / sqrt(visits + 1)
            if value > highest:
                best, highest = child, value
        return best

    def _advance(self, node: _Node, position: Position) -> None:
        if self._playouts.play_fails(position, node.index):
            node.proof = self._playouts.neutral, (), 0
        elif position.result:
            node.proof = self._playouts.judge(position), position.result.winners, 0

    def _expand(self, node: _Node, position: Position) -> None:
        children = [_Node(index, move) for index, move in enumerate(position.legal)]
        node.children = sorted(children, key=lambda _: self._random())
        self._playouts.budget.spent += len(children)
        if len(children) <= _MOST_MOVES_TO_CHECK or node is self._root:
            for child in node.children:
                if self._playouts.budget.is_over():
                    break
                self._advance(child, position.copy())
            self._prove(node, position.asked - 1)

    def _prove(self, node: _Node, seat: int) -> None:
        proofs = [child.proof for child in node.children if child.proof]
        if not proofs:
            return
        rewards, winners, left = max(proofs, key=lambda proof: (proof[0][seat], -proof[2]))
        # Alone, a win with a higher score may yet be found.
        is_won = winners == (seat,) and (len(rewards) > 1 or rewards[seat] == 1)
        if is_won or len(proofs) == len(node.children):
            node.proof = rewards, winners, left + 1
