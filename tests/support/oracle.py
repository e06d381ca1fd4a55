"""Plays the same game natively, on the reference back end with and without the optimiser, and watched."""

import random

from interpreter import Game
from interpreter.backends.native.backend import NativeBackend
from interpreter.backends.reference.backend import ReferenceBackend
from interpreter.ir.verifier import verify
from interpreter.knowledge.watched import Watched
from interpreter.lowering.pipeline import Pipeline
from interpreter.playtest.plan import Plan
from interpreter.playtest.playing import play_games
from rulesdsl import RulesError
from rulesdsl.faults import Fault


def table_of(position):
    """All that the rules can tell of it, whichever way it was lowered."""
    position = position.unpacked()
    variables = [
        position.slots[slot] for slots in position.layout.var_slots.values() for slot in slots.values()
    ]
    moves = [(str(move), move._values) for move in position.legal]
    cards = position.piles, position.tops, position.places, position.faces, position.face_up
    return cards, variables, moves, position.asked, position.waiting, position.result, position.luck


def _outcome(work):
    """What it gives, or its fault's code and line."""
    try:
        return work()
    except Fault as fault:
        found = fault.as_error().diagnostics[0]
    except RulesError as error:
        found = error.diagnostics[0]
    return Failure((found.code, found.line))


class Failure(tuple):
    pass


def play_every_way(game, seed, moves):
    """Plays at random, and gives the number of moves made."""
    native, plain = game.backend, ReferenceBackend(Pipeline(game.rules, game.players, optimise=False))
    assert isinstance(native, NativeBackend)
    # So that one lister takes nobody's word that an action's moves are all different.
    for offer in (offer for menu in plain.program.menus for offer in menu.offers):
        offer.may_repeat = True
    verify(game.program)
    verify(plain.program)
    backends, rng, declined = (game.reference, native, plain), random.Random(seed), native.declined
    positions = [_outcome(lambda backend=backend: backend.start(seed)) for backend in backends]
    watched = _outcome(lambda: Watched(game, seed))
    for made in range(moves):
        expected, natively, unoptimised = positions
        if isinstance(expected, Failure):
            # Without this, native code could run past a fault, or leave all the work to the reference.
            assert (natively, watched, native.declined) == (expected, expected, declined + 1), f"move {made}"
            assert isinstance(unoptimised, Failure), f"move {made}"
            return made
        assert not isinstance(natively, Failure) and natively.unpacked().as_data() == expected.as_data(), (
            f"move {made}"
        )
        assert table_of(natively) == table_of(expected) == table_of(watched.position), f"move {made}"
        if native.declined > declined:
            assert passes_through_a_huge_number(game), f"move {made} was declined"
            declined = native.declined
        if isinstance(unoptimised, Failure):
            return made  # It has no search that stops early, and so meets faults that the game does not.
        assert table_of(unoptimised) == table_of(expected), f"move {made}"
        if expected.result:
            for name in game.program.readings:
                assert (
                    len({_outcome(lambda each=each, name=name: each.read(name)) for each in positions[:2]})
                    == 1
                )
            return made
        index = rng.randrange(len(expected.legal))
        watched = _outcome(lambda: watched.apply(watched.legal_moves()[index]) and watched)  # noqa: B023
        positions = [_outcome(lambda each=each, index=index: each.play(index) or each) for each in positions]
    return moves


def without_machine_code(game):
    twin = Game(game.rules, game.players)
    twin.backend = twin.reference
    return twin


def simulate_both_ways(game, seed, numbers, move_limit=10_000):
    """Gives the games' outcomes, which must be the same as without machine code."""
    natively, expected = (
        play_games(Plan(each, seed, move_limit=move_limit), numbers)
        for each in (game, without_machine_code(game))
    )
    assert natively == expected
    return natively


def passes_through_a_huge_number(game):
    """Only the reference can hold a sum that passes the limit on its way to a result."""
    return any(
        f"{2**bits - less}" in file.source.text
        for file in game.rules.document.files
        for bits, less in ((63, 1), (62, 0))
    )
