"""The decisions that the planner has met, and the moves between them."""

from __future__ import annotations

from math import fsum, inf
from operator import attrgetter

from interpreter.bots.outlook import Values


class Node:
    __slots__ = ("edges", "estimate", "pool", "seat", "values", "visits")

    def __init__(self, seat: int, values: Values) -> None:
        self.seat = seat  # -1 once the game is over
        self.estimate = values  # as it stands
        self.values = values  # with best play
        self.edges: list[Edge] = []  # by move, once the node has been expanded
        self.visits = self.pool = 0

    def best_edge(self) -> Edge:
        return max(self.edges, key=attrgetter("worth"))


class Edge:
    """A move. `worth` is its value to the player who makes it."""

    __slots__ = ("outcomes", "values", "visits", "worth")

    def __init__(self) -> None:
        self.outcomes: dict[Node, int] = {}  # how often chance led to each
        self.values: Values = ()
        self.visits, self.worth = 0, -inf

    def next_estimate(self, seat: int) -> float:
        """The mean just after the move."""
        total = fsum([node.estimate[seat] * count for node, count in self.outcomes.items()])
        return total / sum(self.outcomes.values()) if self.outcomes else -inf
