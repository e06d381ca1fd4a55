"""Pairs of real games that differ, but have looked the same to a seat. No sampler is involved."""

import json
import random

from interpreter import IllegalMove
from interpreter.knowledge.watched import Watched
from rulesdsl import RulesError
from tests.support.random_rules import Author
from tests.support.tiny import tiny


def secretive_game(seed):
    """Random rules, with every way of keeping a secret made likelier."""
    author = Author(seed)
    rules, rng = json.loads(author.game()), author.random
    rules["vars"] |= {"code": 0, "veiled": {"start": 0, "title": "Veiled", "shown": "total > 5"}}
    hidden = rng.choice(["code", "veiled"])
    rules["flow"]["main"][3:3] = rng.choice(
        [["pick omen from 1..9", f"{hidden} = omen"], ["let omen = deck.top.value", f"{hidden} = omen"]]
    )
    secrecy = rng.choice([{"log": "{me} thinks."}, {"seen_by": "me"}, {"label": "Think"}])
    think = {"offered": ["turn", "reply"], "choose": {"n": "1..6"}, "do": f"{hidden} += n", "ends": True}
    rules["actions"]["think"] = think | secrecy
    return tiny(json.dumps(rules), head="")


def twins(game, seat, seed, moves=12, tries=12):
    """A random game at several lengths, each with another game in which one outcome or move was changed."""
    rng = random.Random(seed)
    try:
        course, steps = _random_game(game, rng, moves)
    except RulesError:
        return
    for _ in range(tries):
        at = rng.randrange(len(steps)) if rng.random() < 0.6 else 0
        move, outcomes = steps[at]
        if at and course[at - 1].player != seat:
            move = rng.choice(course[at - 1].legal_moves())
        outcomes = _altered(outcomes, rng)
        if (move, outcomes) != steps[at]:
            other = _while_alike(course, [*steps[:at], (move, outcomes), *steps[at + 1 :]], seat)
            if len(other) > at:
                yield course[len(other) - 1], other[-1]


def _random_game(game, rng, moves):
    watched = Watched(game, rng.getrandbits(32))
    course, steps = [watched.copy()], [(None, watched.outcomes)]
    while len(steps) <= moves and watched.legal_moves():
        move = watched.apply(rng.choice(watched.legal_moves()))
        course.append(watched.copy())
        steps.append((move, watched.outcomes))
    return course, steps


def _altered(outcomes, rng):
    """With two cards of a shuffle exchanged, or with one other outcome left to another seed."""
    outcomes = list(outcomes)
    if outcomes:
        at = rng.randrange(len(outcomes))
        what, _, given = outcomes[at].partition(" gives ")
        words = given.split()
        if what.startswith("shuffle"):
            one, other = rng.sample(range(len(words)), 2)
            words[one], words[other] = words[other], words[one]
            outcomes[at] = f"{what} gives {' '.join(words)}"
        else:
            del outcomes[at]
    return outcomes


def _while_alike(course, steps, seat):
    other = []
    try:
        for real, (move, outcomes) in zip(course, steps, strict=True):
            watched = other[-1].copy() if other else Watched(real.game, real.position.seed + 1, outcomes)
            if move:
                watched.apply(move, outcomes)
            watched.position.chance.forced.clear()
            if watched.view(seat) != real.view(seat):
                break
            other.append(watched)
    except (IllegalMove, RulesError):
        pass
    return other
