"""Monte Carlo tree search for games that have an `estimate`, and in which all players know the same.

A playout is cut off as soon as it leaves the tree, and the estimate judges it. Such judgements have so
little noise that a decision can be worth its best move, rather than the mean of all that were tried.
Positions that look alike share a node, whichever moves led to them.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from math import fsum, sqrt
from random import Random

from interpreter.backends.interface import Position
from interpreter.backends.reference.chance import LEAST_POOL
from interpreter.bots.budget import Budget
from interpreter.bots.dithering import Dithering
from interpreter.bots.graph import Edge, Node
from interpreter.bots.outlook import Outlook
from interpreter.bots.samples import Samples
from interpreter.bots.searches import MOST_NODES, Rated, exploration
from interpreter.bots.sight import Sight
from rulesdsl.faults import Fault

# These two are in steps of the estimate. Each move costs its player a little, so sooner is better.
_EXPLORATION = 0.7
_IMPATIENCE = 0.01
_DEEPEST = 40
# Chance takes its rolls from the digits of a pool. Adding a prime to the pool for each try of a move
# goes through all the ways that a few dice can fall before any comes up twice.
_POOL_STRIDE = 2**89 - 1
_POOL_BITS = 192
_PLAYOUTS_BETWEEN_CHECKS = 64

_PRICE_OF_PLAYOUT = 10.0
_PRICE_OF_STEP = 6.0
_PRICE_OF_EDGE = 0.15
_PRICE_OF_OUTCOME = 0.1


class Planner:
    def __init__(
        self, start: Position, samples: Samples, outlook: Outlook, shown_tops: Iterable[int], random: Random
    ) -> None:
        self._samples, self._outlook, self._random = samples, outlook, random
        self._budget: Budget = outlook.budget
        self._start = start
        self._sight = Sight(outlook.program, start.asked, shown_tops, sees_flow=True)
        self._nodes: dict[Hashable, Node] = {}
        self._root = self._node_for(start)
        self._dithering = Dithering(self._root)
        self._exploration = _EXPLORATION * outlook.survey.step
        self._impatience = _IMPATIENCE * outlook.survey.step
        self._step_price = outlook.survey.move_price + self._sight.price + _PRICE_OF_STEP

    def rank(self) -> list[Rated]:
        budget, root, legal = self._budget, self._root, self._start.legal
        self._expand([root], self._start)
        while not budget.is_over() and not self._is_decided():
            position = self._samples.reused()
            # Only rules that give a secret away can offer other moves in another sample.
            self._descend(position if position.legal == legal else self._start.copy())
            budget.playouts += 1
            budget.work += _PRICE_OF_PLAYOUT
        pairs = zip(legal, root.edges, strict=True)
        ranked = sorted(pairs, key=lambda pair: (self._dithering.is_idle(pair[1]), -pair[1].worth))
        return [Rated(move, edge.values[-1] if edge.values else 0.0) for move, edge in ranked]

    def _is_decided(self) -> bool:
        budget, edges = self._budget, self._root.edges
        if not budget.level.may_stop_early or (budget.playouts + 1) % _PLAYOUTS_BETWEEN_CHECKS:
            return False
        best = self._root.best_edge()
        return all(best.visits - edge.visits > budget.playouts_left() for edge in edges if edge is not best)

    def _descend(self, position: Position) -> None:
        """Follows the tree to a leaf, tries each move there, and updates the values on the way back."""
        nodes = [self._root]
        edges: list[Edge] = []
        while nodes[-1].edges and len(edges) < _DEEPEST:
            index = self._select(nodes[-1])
            edges.append(nodes[-1].edges[index])
            nodes.append(self._try(nodes, index, position))
            if nodes[-1] in nodes[:-1]:
                break
        if not nodes[-1].edges and nodes[-1].seat >= 0 and len(self._nodes) < MOST_NODES:
            self._expand(nodes, position)
        for node, edge in zip(reversed(nodes[:-1]), reversed(edges), strict=True):
            self._update_edge(edge, node.seat)
            self._update_node(node)

    def _select(self, node: Node) -> int:
        bonus = exploration(self._exploration, node.visits)
        values = [edge.worth + bonus / sqrt(edge.visits or 1) for edge in node.edges]
        self._budget.work += _PRICE_OF_EDGE * len(values)
        return values.index(max(values))

    def _expand(self, path: list[Node], position: Position) -> None:
        node = path[-1]
        node.edges = [Edge() for _ in position.legal]
        node.pool = LEAST_POOL + self._random.getrandbits(_POOL_BITS)
        for index, edge in enumerate(node.edges):
            if self._budget.is_over():
                break
            self._try(path, index, position.copy())
            self._update_edge(edge, node.seat)
        else:
            self._update_node(node)

    def _try(self, path: list[Node], index: int, position: Position) -> Node:
        """Makes a move at the last node of `path`, and notes where it led."""
        node = path[-1]
        edge = node.edges[index]
        # The nth try of every move here has the same luck.
        position.reseed(None, node.pool + edge.visits * _POOL_STRIDE)
        chance_before = position.luck
        node.visits += 1
        edge.visits += 1
        self._budget.work += self._step_price
        try:
            position.play(index)
            outcome = self._node_for(position)
        except Fault:
            outcome = Node(-1, self._outlook.of_failure(position))
        if chance_before != position.luck or not self._dithering.notice_circle(path, outcome):
            edge.outcomes[outcome] = edge.outcomes.get(outcome, 0) + 1
        return outcome

    def _node_for(self, position: Position) -> Node:
        values = self._outlook.of(position)
        key = values if position.result else (values, self._sight.look(position))
        node = self._nodes.get(key)
        if node is None:
            node = self._nodes[key] = Node(position.asked - 1, values)
        return node

    def _update_edge(self, edge: Edge, seat: int) -> None:
        outcomes = edge.outcomes
        if not outcomes:
            return
        if len(outcomes) == 1:
            values = list(next(iter(outcomes)).values)
        else:
            tries, parts = sum(outcomes.values()), range(len(self._root.values))
            values = [
                fsum([node.values[part] * count for node, count in outcomes.items()]) / tries
                for part in parts
            ]
            self._budget.work += _PRICE_OF_OUTCOME * len(outcomes) * len(values)
        values[seat] -= self._impatience
        edge.values, edge.worth = tuple(values), values[seat]

    def _update_node(self, node: Node) -> None:
        node.values = node.best_edge().values or node.values
