"""Games that differ from a given one only in cards that a seat has not seen."""

from __future__ import annotations

from random import Random

from interpreter.contracts.moves import Move
from interpreter.knowledge.labels import labels_in
from interpreter.knowledge.resampling.dealing import Dealer, redealt, renamed_choices
from interpreter.knowledge.resampling.recollection import Recollection
from interpreter.knowledge.resampling.retelling import retold
from interpreter.knowledge.resampling.searching import Sample
from interpreter.knowledge.watched import Watched


def other_deal(watched: Watched, seat: int, random: Random) -> tuple[Watched, list[int]]:
    """The twin, and the card that takes each card's position in it. Future chance is the same."""
    truth = watched.position
    deal = Dealer(truth, Recollection(truth, seat + 1, {})).deal(random)
    position = redealt(truth, deal)
    with watched.reporting_faults():
        position.relist_moves()
    return retold(watched, seat + 1, Sample(position, deal)), deal.becomes


def same_move(move: Move, twin: Watched, becomes: list[int]) -> Move | None:
    wanted = move._index, renamed_choices(twin.position.program, move._index, move._values, becomes)
    return next((each for each in twin.legal_moves() if (each._index, each._values) == wanted), None)


def other_opening(watched: Watched, seat: int, random: Random) -> Watched:
    """A game set up by the same chance, but for the cards that the seat has not seen and one roll."""
    position, layout = watched.position, watched.game.program.layout
    seen = {layout.faces[position.faces[card]].name for card in labels_in(position.knowledge[seat + 1].seen)}
    others = Watched(watched.game, random.getrandbits(64)).outcomes
    outcomes = []
    for number, outcome in enumerate(watched.outcomes):
        what, _, given = outcome.partition(" gives ")
        words = given.split()
        if what.startswith("shuffle"):
            unseen = [word for word in words if word not in seen]
            random.shuffle(unseen)
            words = [word if word in seen else unseen.pop() for word in words]
        elif what == "roll" and number < len(others):
            words[-1] = others[number].split()[-1]
        outcomes.append(f"{what} gives {' '.join(words)}")
    return Watched(watched.game, position.seed, outcomes)
