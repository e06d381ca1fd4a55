"""Runs a search in native code. `runtime/search.h` is the other side."""

from __future__ import annotations

import struct
from array import array
from collections.abc import Sequence
from heapq import nlargest
from itertools import count
from random import Random
from typing import TYPE_CHECKING, Literal, NamedTuple
from weakref import WeakKeyDictionary

from interpreter.backends.native.backend import NativeBackend, NativePosition
from interpreter.backends.native.codec import Declined, Heap
from interpreter.backends.native.listing import columns_of, spelling_columns
from interpreter.backends.native.machine import Machine
from interpreter.bots.budget import Budget
from interpreter.bots.ratings import BEST_FEW, Rated
from interpreter.bots.samples import Samples
from interpreter.bots.survey import survey_of
from interpreter.ir.layout import holds_cards
from interpreter.learning import Policy

if TYPE_CHECKING:
    from interpreter.engine.game import Game, State

Method = Literal["race", "solver", "planner"]
_METHODS = ("race", "solver", "planner")
# Only what a search touches takes up memory.
_ROOM, _ROOM_FOR_STATE, _ROOM_FOR_SAMPLES = 128 << 20, 1 << 12, 16 << 20
_ABOUT_THE_GAME, _ABOUT_THE_SEARCH = struct.Struct("14q5d"), struct.Struct("4qQ11q")
_WORK = (_ABOUT_THE_GAME.size + _ABOUT_THE_SEARCH.size) // 8 - 4
_FEW_DECLINES, _MOST_DECLINED = 12, 0.75


class Task(NamedTuple):
    method: Method
    samples: Samples | None = None  # with none, one is made by forgetting
    blanks: Sequence[int] = ()  # the slots to forget
    policy: Policy | None = None  # for a race


class _Searcher:
    """A machine's room for searches, which begins with what they need to know of the game."""

    def __init__(self, game: Game, machine: Machine) -> None:
        assert isinstance(game.backend, NativeBackend)
        program, layout, survey = game.program, game.program.layout, survey_of(game)
        self.codec, self.address = game.backend.module.codec, machine.reserve(_ROOM)
        self.begin, self.go_on, self.recover, self.rate = map(
            machine.entry, ("begin_search", "go_on_searching", "recover_search", "rate_moves")
        )
        slots = [(self.codec.slots + 8 * number, slot) for number, slot in enumerate(layout.slots)]
        seen = [
            (address, slot.type.depth, slot.audience)
            for address, slot in slots
            if slot.audience and slot.var and slot.var.seen_by and slot.var.seen_by.is_fixed
        ]
        flow = [
            (address, slot.type.depth)
            for address, slot in slots
            if not slot.var and not holds_cards(slot.type)
        ]
        heap = Heap(self.address + _ROOM_FOR_STATE, self.address + _ROOM_FOR_SAMPLES, {})
        about = [  # as `struct Search` has them
            [place.audience for place in layout.places],
            [part for each in seen for part in each],
            [part for each in flow for part in each],
            [[columns_of(action)[at] for at in spelling_columns(action)] for action in program.actions],
            [
                bool(each.seen_by or any(choice.seen_by for choice in each.choices))
                for each in program.actions
            ],
            [site.answers is not None for site in program.sites],
            any(not choice.is_plain for action in program.actions for choice in action.choices),
            *(bool(layout.model.teams), survey.is_cooperative, survey.has_rivals, survey.score_sign),
            1 if layout.model.scoring.estimate else survey.score_sign,
            *(survey.playout_limit, survey.price_of_playout),
        ]
        scales = survey.step, survey.swing, survey.usual_margin, survey.wide_margin, survey.score_share
        machine.write(self.address, _ABOUT_THE_GAME.pack(*map(heap.word, about), *scales))
        machine.write(self.address + _ROOM_FOR_STATE, heap.words.tobytes())
        self.first_free = self.address + _ROOM_FOR_STATE + 8 * len(heap.words)

    def set_up(self, machine: Machine, task: Task, budget: Budget, seed: int, policy: int) -> None:
        codec, level, room = self.codec, budget.level, self.first_free
        samples = list[int]()
        for position in task.samples.positions if task.samples else ():
            machine.write(room, data := codec.packed(position))
            samples.append(len(data) // 8 << 32 | room)
            if (room := room + len(data)) > self.first_free + _ROOM_FOR_SAMPLES:
                break
        heap, slots = Heap(room, self.address + _ROOM, codec.texts), codec.layout.slots
        blanks = [part for number in task.blanks for part in (codec.slots + 8 * number, slots[number].start)]
        _, loose, decks, are_varied = task.samples or ((), (), (), True)
        # A shuffle loses any clues to the order of a deck, but a policy reads none.
        decks = () if are_varied and not task.policy else decks
        lists = [heap.word(each) for each in (samples, loose, decks, blanks)]
        machine.write(room, heap.words.tobytes())
        playouts = min(level.playouts, level.plans) if task.method == "planner" else level.playouts
        # A search paces itself by the share of its work that is done, so it is told only of what is left.
        work_left = max(level.work - budget.work, 1)
        settings = _ABOUT_THE_SEARCH.pack(
            *(_METHODS.index(task.method), work_left, playouts, level.may_stop_early, seed, *lists),
            *(policy, room + 8 * len(heap.words), self.address + _ROOM, 0, 0, False, 0),
        )
        machine.write(self.address + _ABOUT_THE_GAME.size, settings)


_searchers: WeakKeyDictionary[Machine, _Searcher] = WeakKeyDictionary()


def search(state: State, task: Task, budget: Budget, random: Random) -> list[Rated]:
    """The best few moves, best first. Raises `Declined` if it cannot begin, or finish most playouts."""
    game, real = state.game, state._position
    assert isinstance(real, NativePosition)
    machine = real.loaded()
    searcher = _searchers.get(machine) or _searchers.setdefault(machine, _Searcher(game, machine))
    policy = task.policy.address_in(game, machine) if task.policy else 0
    searcher.set_up(machine, task, budget, random.getrandbits(64), policy)
    real.loaded()  # The survey may have used the machine since.
    machine.held, machine.arguments[0], work = None, searcher.address, searcher.address // 8 + _WORK
    machine.check(searcher.begin())
    declines = 0
    while not machine.words[work + 2] and not budget.is_stopped():
        # `stop` may be anyone's code, and may have used this machine.
        machine.held, machine.arguments[0] = None, searcher.address
        try:
            Machine.check(machine, searcher.go_on())
        except Declined:
            machine.check(searcher.recover())
            if (declines := declines + 1) >= max(_FEW_DECLINES, _MOST_DECLINED * machine.words[work + 1]):
                budget.work += machine.words[work]
                raise
    machine.held, machine.arguments[0] = None, searcher.address
    machine.check(searcher.rate())
    spent, budget.playouts, _, address = machine.words[work : work + 4]
    budget.work += spent
    ratings = array("d", machine.bytes[address : address + 32 * len(real.legal)].tobytes())
    best = nlargest(BEST_FEW, zip(ratings[::4], ratings[1::4], count(0, -4), strict=False))
    return [Rated(real.legal[-at // 4], ratings[2 - at], ratings[3 - at]) for *_, at in best]
