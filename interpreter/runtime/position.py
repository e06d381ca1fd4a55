"""A game in progress, as flat lists of numbers. It tracks no knowledge, so it must never reach a seat."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Self

from interpreter.moves import Move, Result
from interpreter.runtime import faults
from interpreter.runtime.chance import LEAST_POOL, Chance
from interpreter.runtime.faults import Fault
from rulesdsl.diagnostics import Span
from rulesdsl.limits import STEPS_IN_A_MOVE
from rulesdsl.model.steps import Placing

if TYPE_CHECKING:
    from interpreter.compiler.blocks import Site
    from interpreter.compiler.program import Program

Cards = tuple[int, ...]
# Compiled steps, which give the block to run next or None at a pause.
Block = Callable[["Position"], Any]
_SAVED = ("piles", "tops", "places", "faces", "face_up", "slots", "site", "asked", "waiting", "result")


class Position(Chance):
    """Generated code does the commonest commands in line, and calls these methods for the rest."""

    __slots__ = (*_SAVED, "depth", "fuel", "legal", "program")
    program: Program
    piles: list[Cards]  # by place, bottom first
    tops: list[int]  # by place
    places: list[int]  # by card
    faces: list[int]  # by card
    face_up: list[bool]  # by card; generated code keeps it only if the rules read it
    slots: list[Any]
    site: int
    asked: int  # from 1, and 0 once the game is over
    waiting: tuple[int, ...]  # in a simultaneous choice, `asked` and those after
    legal: tuple[Move, ...]
    result: Result | None
    fuel: int
    depth: int

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        self.copy_into(twin)
        return twin

    def copy_into(self, twin: Position) -> None:
        twin.program = self.program
        twin.piles = self.piles[:]
        twin.tops = self.tops[:]
        twin.places = self.places[:]
        twin.faces = self.faces[:]
        twin.face_up = self.face_up[:]
        twin.slots = self.slots[:]
        twin.site = self.site
        twin.asked = self.asked
        twin.waiting = self.waiting
        twin.legal = self.legal
        twin.result = self.result
        twin.seed = self.seed
        twin.draws = self.draws
        twin.pool = self.pool
        twin.fuel = STEPS_IN_A_MOVE
        twin.depth = 0

    def as_data(self) -> dict[str, Any]:
        """All that `Program.restore` needs to rebuild it."""
        return {name: getattr(self, name) for name in (*_SAVED, *Chance.__slots__)}

    def bare(self) -> Position:
        """A copy that tracks nothing."""
        position = Position()
        self.copy_into(position)
        return position

    def play(self, move: Move) -> None:
        """Makes one of `legal`, unchecked. Raises `Fault`."""
        self.fuel = STEPS_IN_A_MOVE
        block = self.answer(move) if self.waiting else move._run(self, self.asked, move._values)
        while block:
            block = block(self)

    def play_out(self, random: Callable[[], float], limit: int) -> int:
        """Makes uniformly random moves to the end, or `limit` of them, and says how many. Raises `Fault`."""
        for made in range(limit):
            legal = self.legal
            if not legal:
                return made
            move = legal[int(random() * len(legal))]
            self.fuel = STEPS_IN_A_MOVE
            block = self.answer(move) if self.waiting else move._run(self, self.asked, move._values)
            while block:
                block = block(self)
        return limit

    def moves_of(self, player: int) -> tuple[Move, ...]:
        """What the current prompt offers a player, worked out afresh."""
        self.fuel = STEPS_IN_A_MOVE
        return self.program.listers[self.site](self, player)

    def relist_moves(self) -> None:
        """For a position that was changed other than by a move. Raises `Fault`."""
        self.legal = self.moves_of(self.asked) if self.asked else ()

    def ask(self, site: Site, player: int) -> None:
        if not player:
            faults.nobody_to_ask(site.span)
        self.site, self.asked = site.number, player
        self.legal = self.program.listers[site.number](self, player)
        if not self.legal:
            faults.no_legal_move(site.span, player)

    def ask_all(self, site: Site, players: tuple[int, ...]) -> Block | None:
        self.waiting = tuple(dict.fromkeys(players))
        if not self.waiting:
            return self.program.blocks[site.next_block]
        self.ask(site, self.waiting[0])
        return None

    def answer(self, move: Move) -> Block | None:
        """Keeps one player's part of a simultaneous choice."""
        site = self.program.flow.sites[self.site]
        assert site.answers is not None
        self.slots[site.answers] += ((self.asked, move._index, move._values),)
        return self.ask_all(site, self.waiting[1:])

    def next_answer(self, site: Site) -> tuple[int, int, tuple[Any, ...]]:
        assert site.answers is not None
        answers = self.slots[site.answers]
        self.site, self.slots[site.answers] = site.number, answers[1:]
        return answers[0]  # type: ignore[no-any-return]

    def lay(self, place: int, cards: Cards) -> None:
        """Makes `cards` the whole of a place."""
        if not self.program.is_ordered[place]:
            cards = tuple(sorted(cards))
        self.piles[place] = cards
        self.tops[place] = cards[-1] if cards else 0

    def move(self, span: Span, cards: Cards, place: int, placing: Placing, is_stack: bool = True) -> None:
        """`is_stack` is whether the cards lay together in this order, where anyone could follow them."""
        if not cards:
            return
        moving = dict.fromkeys(cards)
        if 0 in moving:
            faults.no_card(span)
        piles, places, program = self.piles, self.places, self.program
        for source in {places[card] for card in cards}:
            left = piles[source] = tuple([card for card in piles[source] if card not in moving])
            self.tops[source] = left[-1] if left else 0
        pile = (*moving, *piles[place]) if placing.at_bottom else (*piles[place], *moving)
        if len(pile) > program.holds[place]:
            self.overfull(span, place)
        self.lay(place, pile)
        face_up, is_up = self.face_up, placing.face_up or program.is_open[place]
        for card in cards:
            places[card] = place
            face_up[card] = is_up

    def overfull(self, span: Span, place: int) -> None:
        if not place:
            raise Fault(span, "no-place", "the place to put the cards is `none`", "check for that first")
        full = self.program.layout.places[place]
        message = f"there is no room in `{full.name}`, which holds {full.holds}"
        raise Fault(span, "full", message, "move its cards away first, or raise its `holds`")

    def too_few(self, span: Span, place: int, needed: int) -> None:
        name, left = self.program.layout.places[place].name, len(self.piles[place])
        message = f"`{name}` is empty" if not left else f"`{name}` has only {left}"
        advice = f"check `count({name})` first, or refill it"
        raise Fault(span, "too-few-cards", f"{message}, but {needed} must be dealt from it", advice)

    def deal(self, span: Span, number: int, source: int, targets: tuple[int, ...], placing: Placing) -> None:
        needed = max(number, 0) * len(targets)
        if needed > len(self.piles[source]):
            self.too_few(span, source, needed)
        if not self.program.is_ordered[source] or source in targets or len(set(targets)) < len(targets):
            for turn in range(needed):
                card = self.tops[source] if self.program.is_ordered[source] else self.draw(source)
                self.move(span, (card,), targets[turn % len(targets)], placing)
        elif needed:
            dealt = self.piles[source][: -needed - 1 : -1]
            for first, target in enumerate(targets):
                self.move(span, dealt[first :: len(targets)], target, placing)

    def draw(self, place: int) -> int:
        return self.piles[place][self.below(len(self.piles[place]))]

    def swap(self, span: Span, one: int, other: int) -> None:
        if not (one and other):
            faults.no_card(span)
        places = self.places
        here, there = places[one], places[other]
        for place in {here, there}:
            cards = self.piles[place]
            self.lay(
                place, tuple([other if card == one else one if card == other else card for card in cards])
            )
        places[one], places[other] = there, here

    def shuffle(self, span: Span, places: tuple[int, ...]) -> None:
        for place in places:
            if self.program.is_ordered[place] and len(self.piles[place]) > 1:
                cards = self.piles[place] = self.shuffled(self.piles[place])
                self.tops[place] = cards[-1]

    def roll(self, span: Span, cards: Cards) -> None:
        all_sides, faces = self.program.sides, self.faces
        for card in cards:
            sides = all_sides[card]
            if (count := len(sides)) > 1:
                # This is `below`, written out because dice games spend much of their time here.
                pool = self.pool if self.pool >= LEAST_POOL else self.fill_pool()
                faces[card] = sides[pool % count]
                self.pool = pool // count
            elif not card:
                faults.no_card(span)

    def rolled_in(self, place: int, cards: Cards) -> Cards:
        """Those of the cards that lie in the place and have sides to roll, from the bottom up."""
        return tuple(
            card for card in self.piles[place] if card in cards and len(self.program.sides[card]) > 1
        )

    def flip(self, span: Span, cards: Cards) -> None:
        if 0 in cards:
            faults.no_card(span)
        for card in cards:
            sides = self.program.sides[card]
            self.faces[card] = sides[(self.faces[card] - sides[0] + 1) % len(sides)]

    def turn(self, span: Span, cards: Cards, face_up: bool) -> None:
        for card in cards:
            if not card:
                faults.no_card(span)
            self.face_up[card] = face_up

    def show(self, span: Span, cards: Cards, players: tuple[int, ...]) -> None:
        if 0 in cards:
            faults.no_card(span)

    def pick(self, span: Span, items: tuple[Any, ...]) -> Any:
        if not items:
            raise Fault(span, "nothing-to-pick", "there is nothing to pick from", "check for that first")
        return items[self.below(len(items))]

    pick_card = pick
