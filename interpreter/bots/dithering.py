"""Finds the moves in the planner's graph that get nowhere.

Such a move is worth as much as the position itself, so noise, or a loss that it puts off, could make a bot
repeat it for ever.
"""

from __future__ import annotations

from interpreter.bots.graph import Edge, Node

_ROUNDING = 1e-6


class Dithering:
    def __init__(self, root: Node) -> None:
        self._root, self._seat = root, root.seat
        # The nodes that the thinking player can reach and come back from before a rival moves.
        self._undoable: set[Node] = set()

    def notice_circle(self, path: list[Node], outcome: Node) -> bool:
        """Says whether one player's moves have led back to a node on the path."""
        if outcome not in path:
            return False
        circle = path[path.index(outcome) :]
        if any(node.seat != outcome.seat for node in circle):
            return False
        if outcome is self._root or outcome in self._undoable:
            self._undoable.update(circle)
        return True

    def is_idle(self, edge: Edge) -> bool:
        """For a move at the root. One with no outcomes changes nothing, or was never tried."""
        if not edge.outcomes:
            return True
        return not self._prepares_a_gain(edge) if self._can_be_undone(edge) else self._spins(edge)

    def _can_be_undone(self, edge: Edge) -> bool:
        return len(edge.outcomes) == 1 and next(iter(edge.outcomes)) in self._undoable

    def _prepares_a_gain(self, edge: Edge) -> bool:
        """Whether it gains at once, or best play after it gains more than any lasting move does now."""
        root, seat = self._root, self._seat
        if edge.next_estimate(seat) > root.estimate[seat] + _ROUNDING:
            return True
        on_offer = [each.next_estimate(seat) for each in root.edges if not self._can_be_undone(each)]
        to_beat = max([root.estimate[seat], *on_offer]) + _ROUNDING
        followed = set()
        while self._can_be_undone(edge) and edge not in followed:
            followed.add(edge)
            (node,) = edge.outcomes
            edge = node.best_edge()
            if edge.next_estimate(seat) > to_beat:
                return True
        return False

    def _spins(self, edge: Edge) -> bool:
        """Whether best play after it comes round again, and never ends the turn or moves the estimate."""
        reached, pending, comes_round = set(edge.outcomes), list(edge.outcomes), self._root in edge.outcomes
        while pending:
            node = pending.pop()
            if node.seat != self._seat or node.estimate != self._root.estimate:
                return False
            for outcome in node.best_edge().outcomes if node.edges else ():
                comes_round |= outcome is self._root or outcome in edge.outcomes
                if outcome not in reached:
                    reached.add(outcome)
                    pending.append(outcome)
        return comes_round
