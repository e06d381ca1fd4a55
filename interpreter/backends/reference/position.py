"""A game in progress, as flat lists of numbers. It tracks no knowledge, so it must never reach a seat."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any, NamedTuple, Protocol, Self

from interpreter.backends.move_tree import MoveTree
from interpreter.backends.moves import MoveMaker, chosen
from interpreter.backends.reference.chains import naming_the_cards
from interpreter.backends.reference.chance import Chance
from interpreter.backends.reference.listing import Lister
from interpreter.backends.reference.steps import HALT
from interpreter.contracts.moves import Move, Result
from interpreter.ir.evaluator import Budget, Locals, Thunk
from interpreter.ir.program import Menu, Program, Reading
from interpreter.lowering.pipeline import Pipeline
from rulesdsl import faults
from rulesdsl.builtins import FUEL_FOR_A_MOVE
from rulesdsl.faults import Fault
from rulesdsl.model.declarations import Action
from rulesdsl.model.expressions import Expr, Function
from rulesdsl.model.steps import Say
from rulesdsl.model.types import Type
from rulesdsl.sizes import fingerprint

Cards = tuple[int, ...]
_TIMES_SLOWER = 100
_LISTS = ("piles", "tops", "places", "faces", "face_up", "slots")
_SAVED = (*_LISTS, "site", "asked", "result", "seed", "draws", "pool")


class Parts(NamedTuple):
    """Parts of a position: every place's size, the faces in some places, and some slots."""

    whole: tuple[int, ...]
    face_up: tuple[int, ...]  # places of which only the face-up cards count
    tops: tuple[int, ...]
    slots: tuple[int, ...]


class Whereabouts(NamedTuple):
    places: Sequence[int]  # by card
    face_up: Sequence[int]
    tops: Sequence[int]  # by place


class Rules(Protocol):
    """What a position needs of its back end."""

    pipeline: Pipeline
    program: Program
    maker: MoveMaker

    @property
    def block(self) -> Callable[[int], Thunk]: ...
    @property
    def supposed(self) -> Callable[[Function], Thunk]: ...
    @property
    def lister(self) -> Callable[[Menu], Lister]: ...
    @property
    def reading(self) -> Callable[[Reading], Thunk]: ...
    @property
    def liking(self) -> Callable[[int], Thunk]: ...


def result_of(winners: int, scores: tuple[int, ...]) -> Result:
    return Result(tuple(seat for seat in range(len(scores)) if winners >> seat & 1), scores)


class ReferencePosition(Budget, Chance):
    """Its methods from `move` on are the meanings of the commands."""

    # The move being made: its action's number, and each choice's value.
    answer: tuple[Any, ...] = ()
    is_forced = False  # whether nobody was asked for it
    fuel_for_words = FUEL_FOR_A_MOVE
    # What the latest move spent, before the listing that followed it was given fresh fuel.
    _spent = 0
    # The cards whose own rules have run, while a move is being made.
    _acted: list[int] | None = None
    _legal: MoveTree | tuple[Move, ...]
    # By player, for those whose moves have been listed at this pause.
    _trees: dict[int, MoveTree]

    def __init__(self, rules: Rules, seed: int = 0) -> None:
        """The table before play."""
        super().__init__()
        self.rules, self.program, self.layout = rules, rules.program, rules.program.layout
        layout = self.layout
        self.places = [card.start for card in layout.cards]
        piles: list[list[int]] = [[] for _ in layout.places]
        for card, place in enumerate(self.places[1:], 1):
            piles[place].append(card)
        self.piles = [tuple(pile) for pile in piles]  # bottom first
        self.tops = [pile[-1] if pile else 0 for pile in piles]
        self.faces = [sides[0] for sides in layout.sides]
        self.face_up = [layout.is_open[place] for place in self.places]
        self.slots = [slot.start for slot in layout.slots]
        self.site = self.asked = 0
        self.legal = ()
        self.result: Result | None = None
        self.reseed(seed)

    @property
    def legal(self) -> tuple[Move, ...]:
        """Spelling out thousands of moves is slow, so a table asks `tree_of` instead."""
        return self._legal.moves if isinstance(self._legal, MoveTree) else self._legal

    @legal.setter
    def legal(self, moves: tuple[Move, ...]) -> None:
        self._legal, self._trees = moves, {}

    @property
    def waiting(self) -> tuple[int, ...]:
        """In a simultaneous choice, `asked` and those after."""
        return self.slots[self.program.waiting]  # type: ignore[no-any-return]

    @property
    def menu(self) -> Menu:
        return self.program.sites[self.site].menu

    @property
    def work(self) -> int:
        return _TIMES_SLOWER * self.fuel_spent

    @property
    def fuel_spent(self) -> int:
        """On the latest move, with its words and the listing of the next."""
        return self._spent + FUEL_FOR_A_MOVE - self.fuel

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        self.copy_into(twin)
        return twin

    def copy_into(self, twin: ReferencePosition) -> None:
        twin.rules, twin.program, twin.layout = self.rules, self.program, self.layout
        twin._legal, twin._trees, twin.fuel, twin.depth = self._legal, dict(self._trees), FUEL_FOR_A_MOVE, 0
        twin.restore(ReferencePosition.as_data(self))

    def unpacked(self) -> ReferencePosition:
        position = object.__new__(ReferencePosition)
        self.copy_into(position)
        return position

    def whereabouts(self) -> Whereabouts:
        return Whereabouts(self.places[:], self.face_up[:], self.tops[:])

    def as_data(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _SAVED}

    def restore(self, data: dict[str, Any]) -> None:
        """Becomes the position that gave `data`, apart from its legal moves."""
        vars(self).update(data, **{name: data[name][:] for name in _LISTS})

    def play(self, index: int) -> None:
        before = self.unpacked()
        try:
            self.make(self.legal[index])
        except Fault:
            self.restore(before.as_data())
            self._legal, self._trees = before._legal, before._trees
            raise

    def make(self, move: Move) -> None:
        """Makes a move, unchecked."""
        self.answer, self.is_forced = (move._index, *move._values), False
        self.run(self.program.sites[self.site].collector or self.program.entries[move._index])

    def recall(self, site: int, player: int, answer: tuple[Any, ...]) -> None:
        self.site, self.asked, self.answer = site, player, answer
        self.is_forced = self.program.sites[site].shortcut is not None

    def run(self, first: int | Thunk) -> None:
        """Runs a block, or other steps, and on to the next pause."""
        self.fuel, self.fuel_for_words, self.depth, self._spent = FUEL_FOR_A_MOVE, FUEL_FOR_A_MOVE, 0, 0
        block, names = self.rules.block, Locals()
        self._acted = acted = list[int]()
        try:
            number = first if isinstance(first, int) else first(self, names)
            while number is not None and number > HALT:
                number = block(number)(self, names)
        except Fault as fault:
            raise naming_the_cards(fault, acted, self.layout) from None
        finally:
            self._acted = None

    def acting(self, card: int) -> int:
        if self._acted is not None:
            self._acted.append(card)
        return card

    def play_out(self, seed: int, limit: int) -> int:
        random = Random(seed).random
        for made in range(limit):
            if not self.legal:
                return made
            self.play(int(random() * len(self.legal)))
        return limit

    def pause(self, site: int | None, player: int = 0) -> None:
        self.site, self.asked, self._trees = site or 0, player, {}
        if site is None:
            winners, *scores = self.slots[self.program.result : self.program.result + self.layout.players + 1]
            self.result = result_of(winners, tuple(scores))
        elif not player:
            raise Fault("no-player", "the player to ask is `none`", faults.CHECK_FIRST)
        else:
            self._spent = 2 * FUEL_FOR_A_MOVE - self.fuel - self.fuel_for_words
        self.list_moves()

    def list_moves(self) -> None:
        self.relist_moves()
        if self.asked and not self.tree_of(self.asked).size:
            advice = (
                "offer an action that is always allowed, such as a pass, or ask only when there is a move"
            )
            raise Fault("dead-end", f"player {self.asked} is asked here, but has no legal move", advice)

    def relist_moves(self) -> None:
        """For a position that was changed other than by a move."""
        self.legal = ()
        if self.asked:
            self._legal = self.tree_of(self.asked)

    def tree_of(self, player: int) -> MoveTree:
        """What the current prompt offers a player, worked out once for each pause."""
        if player not in self._trees:
            self._trees[player] = self.fresh_tree(player)
        return self._trees[player]

    def moves_of(self, player: int) -> tuple[Move, ...]:
        """What the current prompt offers a player, worked out afresh."""
        return self.fresh_tree(player).moves

    def fresh_tree(self, player: int) -> MoveTree:
        self.fuel, self.depth = FUEL_FOR_A_MOVE, 0
        return self.rules.lister(self.menu).tree(self, player)

    def names_for(self, action: Action, player: int, values: tuple[Any, ...]) -> Locals:
        """What an action's expressions can read at this prompt, given the first so many of its choices."""
        names = {
            name: self.slots[slot] for name, slot in zip(action.inputs, self.menu.arguments, strict=False)
        }
        names |= {
            choice.variable: chosen(choice, value)
            for choice, value in zip(action.choices, values, strict=False)
        }
        return names | {action.me: player}

    def read(self, reading: Reading) -> tuple[int, ...]:
        self.fuel, self.depth, self._spent = FUEL_FOR_A_MOVE, 0, 0
        return tuple(map(int, self.rules.reading(reading)(self, {})))

    def evaluate(self, expr: Expr, names: Locals | None = None) -> Any:
        """One of the model's expressions, at no cost to the move being made."""
        fuel, shared = self.fuel, self._shared_fuel
        self.fuel, self.depth = FUEL_FOR_A_MOVE if shared is None else shared, 0
        try:
            return self.rules.pipeline.thunk(expr)(self, dict(names or {}))
        finally:
            self.fuel, self._shared_fuel = fuel, None if shared is None else self.fuel

    @contextmanager
    def one_budget(self, fuel: int = FUEL_FOR_A_MOVE) -> Iterator[None]:
        """Meanwhile, all that is evaluated shares the steps of one move, or this much fuel."""
        self._shared_fuel = fuel
        try:
            yield
        finally:
            self._shared_fuel = None

    def suppose(self, function: Function, body: Thunk, names: Locals) -> Any:
        """The body's value on a copy of the table, once the function's steps have run there."""
        table = self.scratch()
        table.fuel, table.depth = self.fuel, self.depth
        try:
            self.rules.supposed(function)(table, names)
            return body(table, names)
        finally:
            self.fuel = table.fuel

    def scratch(self) -> ReferencePosition:
        """A copy of the table alone, which nobody watches and which has no chance."""
        table = object.__new__(ReferencePosition)
        table.rules, table.program, table.layout = self.rules, self.program, self.layout
        table.piles, table.tops, table.places = self.piles[:], self.tops[:], self.places[:]
        table.faces, table.face_up, table.slots = self.faces[:], self.face_up[:], self.slots[:]
        return table

    def glimpse(self, parts: Parts) -> Hashable:
        piles, faces, face_up = self.piles, self.faces, self.face_up
        return (
            *map(len, piles),
            *[faces[card] for place in parts.whole for card in piles[place]],
            *[face_up[card] and faces[card] for place in parts.face_up for card in piles[place]],
            *[faces[self.tops[place]] for place in parts.tops],
            *[fingerprint(self.slots[slot]) for slot in parts.slots],
        )

    def say(self, step: Say, values: list[Any]) -> None:
        """Only a watched game keeps a log."""

    def announce(self) -> None:
        """Likewise, for the move in `answer`."""

    def lay(self, place: int, cards: Cards) -> None:
        """Makes `cards` the whole of a place."""
        if not self.layout.is_ordered[place]:
            cards = tuple(sorted(cards))
        self.piles[place] = cards
        self.tops[place] = cards[-1] if cards else 0

    def move(
        self, cards: Cards, place: int, face_up: bool = False, at_bottom: bool = False, is_stack: bool = True
    ) -> None:
        if not cards:
            return
        moving, piles, places = dict.fromkeys(_real(cards)), self.piles, self.places
        if not place:
            raise Fault("no-place", "the place to put the cards is `none`", "check for that first")
        for source in {places[card] for card in cards}:
            self.lay(source, tuple([card for card in piles[source] if card not in moving]))
        pile, target = (
            (*moving, *piles[place]) if at_bottom else (*piles[place], *moving),
            self.layout.places[place],
        )
        if len(pile) > target.holds:
            message = f"there is no room in `{target.name}`, which holds {target.holds}"
            raise Fault("full", message, "move its cards away first, or raise its `holds`")
        self.lay(place, pile)
        for card in cards:
            places[card], self.face_up[card] = place, face_up or self.layout.is_open[place]

    def deal(self, number: int, source: int, targets: tuple[int, ...], face_up: bool) -> None:
        needed, left, is_ordered = (
            max(number, 0) * len(targets),
            len(self.piles[source]),
            self.layout.is_ordered[source],
        )
        if needed > left:
            name = self.layout.places[source].name
            message = f"`{name}` is empty" if not left else f"`{name}` has only {left}"
            advice = f"check `count({name})` first, or refill it"
            raise Fault("too-few-cards", f"{message}, but {needed} must be dealt from it", advice)
        if not is_ordered or source in targets or len(set(targets)) < len(targets):
            for turn in range(needed):
                card = self.tops[source] if is_ordered else self.draw(source)
                self.move((card,), targets[turn % len(targets)], face_up)
        elif needed:
            dealt = self.piles[source][: -needed - 1 : -1]
            for first, target in enumerate(targets):
                self.move(dealt[first :: len(targets)], target, face_up)

    def draw(self, place: int) -> int:
        return self.piles[place][self.below(len(self.piles[place]))]

    def swap(self, one: int, other: int) -> None:
        here, there = (self.places[card] for card in _real((one, other)))
        for place in {here, there}:
            cards = self.piles[place]
            self.lay(
                place, tuple([other if card == one else one if card == other else card for card in cards])
            )
        self.places[one], self.places[other] = there, here

    def shuffle(self, places: tuple[int, ...]) -> None:
        for place in places:
            if self.layout.is_ordered[place] and len(self.piles[place]) > 1:
                self.lay(place, self.shuffled(self.piles[place]))

    def roll(self, cards: Cards) -> None:
        for card in _real(cards):
            if len(sides := self.layout.sides[card]) > 1:
                self.faces[card] = sides[self.below(len(sides))]

    def rolled_in(self, place: int, cards: Cards) -> Cards:
        """Those of the cards that lie in the place and have sides to roll, from the bottom up."""
        return tuple(card for card in self.piles[place] if card in cards and len(self.layout.sides[card]) > 1)

    def flip(self, cards: Cards) -> None:
        for card in _real(cards):
            sides = self.layout.sides[card]
            self.faces[card] = sides[(self.faces[card] - sides[0] + 1) % len(sides)]

    def set_side(self, card: int, side: int) -> None:
        if side < 0:
            name = self.layout.faces[self.faces[_real((card,))[0]]].group.name
            advice = "check first that the value is in `sides(CARD.FIELD)`"
            raise Fault("no-such-side", f"this card of `{name}` has no side with that value", advice)
        self.faces[card] = self.layout.sides[card][side]

    def turn(self, cards: Cards, face_up: bool) -> None:
        for card in _real(cards):
            self.face_up[card] = face_up

    def show(self, cards: Cards, players: tuple[int, ...]) -> None:
        _real(cards)

    def pick(self, items: tuple[Any, ...], type: Type) -> Any:
        if not items:
            raise Fault("nothing-to-pick", "there is nothing to pick from", "check for that first")
        return items[self.below(len(items))]


def _real(cards: Cards) -> Cards:
    if 0 in cards:
        raise faults.no_card()
    return cards
