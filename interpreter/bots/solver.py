"""Monte Carlo tree search that also proves wins and losses, for games with no chance and no secrets."""

from __future__ import annotations

from math import inf, sqrt
from random import Random
from typing import NamedTuple

from interpreter.backends.interface import Position
from interpreter.bots.playouts import Playouts
from interpreter.bots.searches import MOST_NODES, Rated, Rewards, exploration
from interpreter.bots.sides import Sides, side_of, sides_in
from rulesdsl.faults import Fault

_EXPLORATION = 0.3
# A move is first judged by all the playouts in which its player made it at any later time (known as
# RAVE). After this many playouts of its own, the two judgements weigh the same.
_VISITS_TO_STAND_ALONE = 20
# A node with no more moves than this tries each at once, to see whether it ends the game.
_MOST_MOVES_TO_CHECK = 64
# The final choice is by mean reward, less this over the root of the visits.
_CAUTION = 0.5
# And less this for a move that keeps the turn, so that one which changes nothing is left out.
_IMPATIENCE = 0.01
_PLAYOUTS_BETWEEN_CHECKS = 64

_PRICE_OF_PLAYOUT = 8.0
_PRICE_OF_NODE = 3.0
_PRICE_OF_CHILD = 0.35
_PRICE_OF_NEW_CHILD = 2.5


class _Outcome(NamedTuple):
    rewards: Rewards
    winners: tuple[int, ...] | None  # None if the game was cut off
    moves_left: int = 0
    sides: Sides = ()

    def is_win_for_only(self, seat: int) -> bool:
        """With any partners."""
        return self.winners == side_of(seat, self.sides)

    def is_loss_for(self, seat: int) -> bool:
        return bool(self.winners and seat not in self.winners)


class _Node:
    """A move, with rewards for the player who makes it."""

    __slots__ = (
        "children",
        "index",
        "keeps_turn",
        "later",
        "later_total",
        "move",
        "proof",
        "total",
        "visits",
        "wins",
    )

    def __init__(self, index: int, move: str) -> None:
        self.index, self.move = index, move
        self.keeps_turn = False
        self.children: list[_Node] = []
        self.visits, self.total, self.wins = 0, 0.0, 0.0
        self.later, self.later_total = 1, 0.5
        self.proof: _Outcome | None = None  # with best play


class Solver:
    def __init__(self, position: Position, playouts: Playouts, random: Random) -> None:
        self._position, self._seat = position, position.asked - 1
        self._playouts, self._budget, self._random = playouts, playouts.budget, random
        self._root, self._size = _Node(0, ""), 0

    def rank(self) -> list[Rated]:
        budget, root = self._budget, self._root
        self._expand(root, self._position)
        while not self._is_decided() and not budget.is_over():
            self._descend()
            budget.playouts += 1
        ranked = sorted(root.children, key=self._merit, reverse=True)
        # Any doubt is better than a certain loss, but keeping the turn may only put the loss off for ever.
        if any(not child.proof and not child.keeps_turn for child in ranked):
            ranked.sort(key=lambda child: bool(child.proof and child.proof.is_loss_for(self._seat)))
        return [Rated(self._position.legal[child.index], self._chance(child)) for child in ranked]

    def _merit(self, child: _Node) -> tuple[float, int]:
        if not (proof := child.proof):
            if not child.visits:
                return -inf, 0
            doubt = _CAUTION / sqrt(child.visits) + _IMPATIENCE * child.keeps_turn
            return child.total / child.visits - doubt, 0
        reward = proof.rewards[self._seat]
        if proof.is_win_for_only(self._seat):
            return 1 + reward, -proof.moves_left
        # A long defence gives the others more chances to go wrong, unless they never get to move.
        return reward, -proof.moves_left if child.keeps_turn else proof.moves_left

    def _chance(self, child: _Node) -> float:
        if child.proof:
            return float(self._seat in (child.proof.winners or ()))
        return child.wins / max(child.visits, 1)

    def _is_decided(self) -> bool:
        budget, children = self._budget, self._root.children
        if not budget.level.may_stop_early:
            return all(child.proof for child in children)
        if self._root.proof:
            return True
        if (budget.playouts + 1) % _PLAYOUTS_BETWEEN_CHECKS:
            return False
        hopes = [each for each in children if not (each.proof and each.proof.is_loss_for(self._seat))]
        visits = sorted(child.visits for child in hopes)
        return len(visits) < 2 or visits[-1] - visits[-2] > budget.playouts_left()

    def _descend(self) -> None:
        """Follows the tree to a new or proven node, plays on at random, and learns."""
        position, node = self._position.copy(), self._root
        path: list[tuple[_Node, _Node, int]] = []
        while node.children and (node is self._root or not node.proof):
            seat = position.asked - 1
            parent, node = node, self._select(node, seat)
            path.append((parent, node, seat))
            if not node.proof:
                self._advance(node, position)
            if not node.proof and node.visits and not node.children and self._size < MOST_NODES:
                self._expand(node, position)
        moves_made: list[set[str]] = [set() for _ in range(self._playouts.players)]
        outcome = node.proof or self._play_out(position, moves_made)
        for parent, child, seat in reversed(path):
            reward, later_moves = outcome.rewards[seat], moves_made[seat]
            child.visits += 1
            child.total += reward
            child.wins += reward if outcome.winners is None else seat in outcome.winners
            later_moves.add(child.move)
            for sibling in parent.children:
                if sibling.move in later_moves:
                    sibling.later += 1
                    sibling.later_total += reward
            self._budget.work += _PRICE_OF_NODE + _PRICE_OF_CHILD * len(parent.children)
            if child.proof:
                self._prove(parent, seat)
        self._budget.work += _PRICE_OF_PLAYOUT

    def _play_out(self, position: Position, moves_made: list[set[str]]) -> _Outcome:
        """Notes the moves that each seat makes."""
        playouts, random, count = self._playouts, self._random.random, 0
        try:
            while (legal := position.legal) and count < playouts.limit:
                index = int(random() * len(legal))
                moves_made[position.asked - 1].add(legal[index])
                position.play(index)
                count += 1
        except Fault:
            return _Outcome(playouts.judge_failure(position), None)
        self._budget.work += count * playouts.survey.move_price
        return _Outcome(playouts.judge(position), position.result.winners if position.result else None)

    def _select(self, node: _Node, seat: int) -> _Node:
        best, highest = node.children[0], -inf
        bonus = exploration(_EXPLORATION, node.visits or self._budget.playouts)
        for child in node.children:
            if child.proof:
                if node is self._root:
                    continue
                value = child.proof.rewards[seat]
            else:
                visits = child.visits
                value = (_VISITS_TO_STAND_ALONE * child.later_total / child.later + child.total) / (
                    _VISITS_TO_STAND_ALONE + visits
                )
                value += bonus / sqrt(visits + 1)
            if value > highest:
                best, highest = child, value
        return best

    def _advance(self, node: _Node, position: Position) -> None:
        mover = position.asked
        self._budget.work += self._playouts.survey.move_price
        try:
            position.play(node.index)
        except Fault:
            node.proof = _Outcome(self._playouts.judge_failure(position), None)
            return
        node.keeps_turn = position.asked == mover
        if position.result:
            sides = sides_in(position, self._playouts.program.layout)
            node.proof = _Outcome(self._playouts.judge(position), position.result.winners, sides=sides)

    def _expand(self, node: _Node, position: Position) -> None:
        node.children = [_Node(index, move) for index, move in enumerate(position.legal)]
        self._random.shuffle(node.children)
        self._size += len(node.children)
        self._budget.work += _PRICE_OF_NEW_CHILD * len(node.children)
        if len(node.children) <= _MOST_MOVES_TO_CHECK or node is self._root:
            for child in node.children:
                if self._budget.is_over():
                    break
                self._advance(child, position.copy())
            self._prove(node, position.asked - 1)

    def _prove(self, node: _Node, seat: int) -> None:
        proofs = [child.proof for child in node.children if child.proof]
        if not proofs:
            return
        best = max(proofs, key=lambda proof: (proof.rewards[seat], -proof.moves_left))
        # A lone player who can win may yet find a win with a higher score.
        is_unbeatable = best.is_win_for_only(seat) and (
            len(best.rewards) > len(best.winners or ()) or best.rewards[seat] == 1
        )
        if is_unbeatable or len(proofs) == len(node.children):
            node.proof = best._replace(moves_left=best.moves_left + 1)
