"""Seats that need no search: random play, strategies and policies. `seating.c` makes the same moves."""

from __future__ import annotations

from typing import NamedTuple

from interpreter.backends.interface import Position
from interpreter.backends.seats import Seat, Seating, Wish, drawn, mixed
from interpreter.engine.strategies import wish_of
from interpreter.learning import Policy
from interpreter.playtest.designs import Uses, designs_of
from interpreter.playtest.lineup import policy_of
from interpreter.playtest.plan import Plan
from rulesdsl.faults import Fault


class Choice(NamedTuple):
    at: int  # among the legal moves
    # With a denial: whether the seat was turned to another move, and whether it had no other.
    was_refused: bool = False
    was_forced: bool = False


class Seats:
    def __init__(self, plan: Plan) -> None:
        """The plan must be `is_quick`."""
        self._plan, self._game, self._key = plan, plan.game, plan.bot_seed(0, 0) >> 1
        strategies, denial = plan.game.rules.model.strategies, plan.denied
        self._ways: dict[str, tuple[Wish, Policy | None]] = {
            name: (
                wish_of(plan.game, name) if name in strategies else Wish(),
                policy_of(plan, plan.level_of(name)),
            )
            for name in plan.bots
        }
        self._lineups = [plan.bots_of(number) for number in range(plan.rotation)]
        self._uses = Uses(plan.game)
        self._ban = denial and self._uses.ban(designs_of(plan.game)[denial.design], denial.use == "taken")

    def seating(self) -> Seating:
        """For this thread, and until another policy is used. Raises `Declined`."""
        seats = {
            name: Seat(wish, policy.address_in(self._game) if policy else 0)
            for name, (wish, policy) in self._ways.items()
        }
        return Seating(self._key, [[seats[name] for name in each] for each in self._lineups], self._ban)

    def choose(self, position: Position, number: int, made: int) -> Choice:
        """Raises `Fault`."""
        name, luck = (
            self._lineups[number % len(self._lineups)][position.asked - 1],
            mixed(self._key, number, made),
        )
        if not self._ban or position.asked - 1 != self._plan.denied_seat(number):
            return Choice(self._pick(name, position, luck, []))
        refused, before = list[int](), position.whereabouts()
        while len(refused) < len(position.legal):
            index, after = self._pick(name, position, luck, refused), position.copy()
            try:
                after.play(index)
            except Fault:
                return Choice(index)
            taken, played = self._uses.of(position.asked, position.legal[index], before, after.whereabouts())
            if not any(self._ban.cards[card] for card in (taken if self._ban.is_on_taking else played)):
                return Choice(index, was_refused=bool(refused))
            refused.append(index)
        return Choice(refused[0], was_forced=True)

    def _pick(self, name: str, position: Position, luck: int, refused: list[int]) -> int:
        (wish, policy), count = self._ways[name], len(position.legal)
        if count == 1:
            return 0
        if best := self._game.backend.preferred(position, wish, refused) if wish.likings else None:
            return best[drawn(luck, len(best))]
        if not refused:
            return policy.choose(self._game, position, luck) if policy else drawn(luck, count)
        left = sorted(set(range(count)).difference(refused))
        if policy:
            return max(left, key=policy.chances(self._game, position).__getitem__)
        return left[drawn(luck, len(left))]
