"""Checks the compiler against the plain evaluator, which has none of its optimisations."""

import random

from interpreter.compiler.program import Program
from interpreter.watched import Watched
from rulesdsl import RulesError


def unoptimised(game):
    plain = object.__new__(type(game))
    plain.__dict__ = {**game.__dict__, "program": Program(game.rules, game.players, optimise=False)}
    return plain


def _summary(position):
    layout = position.program.layout
    variables = [position.slots[slot] for slots in layout.var_slots.values() for slot in slots.values()]
    face_up = position.face_up if layout.model.reads_face_up else None
    return position.piles, position.faces, face_up, variables, position.legal, position.asked, position.result


def _outcome(each, move):
    try:
        each.apply(move)
    except RulesError:
        return "a fault"
    return _summary(each.position if isinstance(each, Watched) else each._position)


def play_every_way(game, seed, moves):
    """Plays at random: compiled and stepped, optimised and not. Gives the number of moves made."""
    plain, rng = unoptimised(game), random.Random(seed)
    state = game.start(seed)
    others = [plain.start(seed), Watched(plain, seed), Watched(game, seed)]
    for made in range(moves):
        if state.result:
            return made
        move = rng.choice(state.legal_moves())
        expected = _outcome(state, move)
        assert [_outcome(each, move) for each in others] == [expected] * 3, f"move {made + 1}: {move}"
        if expected == "a fault":
            return made
    return moves
