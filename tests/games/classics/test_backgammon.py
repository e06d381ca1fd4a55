"""Backgammon against OpenSpiel, whose moves each play up to two dice."""

import random
from collections import deque

import pytest

import rulesdsl
from interpreter import Game
from interpreter.knowledge.watched import Watched
from tests.games.classics.lockstep import words_of

pyspiel = pytest.importorskip("pyspiel")
PASS, BAR = -1, 100


def our_plays(state, dice=2):
    """Each way to play that many dice, or as many as can be before the next throw."""
    for move in state.legal_moves():
        (after := state.copy()).apply(move)
        goes_on = dice > 1 and not after.result and after._position.luck == state._position.luck
        yield from ((str(move), *rest) for rest in (our_plays(after, dice - 1) if goes_on else [()]))


def their_plays(state):
    seat, plays = state.current_player(), {}

    def written(step):
        start = (25, 0)[seat] if step.pos == BAR else 24 - step.pos
        end = start + (-step.num, step.num)[seat]
        origin = f"p{seat + 1}.bar" if step.pos == BAR else f"point{start}"
        return f"move {origin} {f'point{end}' if 1 <= end <= 24 else f'p{seat + 1}.off'}"

    for action in state.legal_actions():
        steps = state.spiel_move_to_checker_moves(seat, action)
        plays[tuple(written(step) for step in steps if step.pos != PASS)] = action
    return plays


def throw(state, dice):
    """In its first throw, the second die is the first player's."""
    name = f"(roll: {''.join(dice if state.history() else reversed(dice))})"
    chance = pyspiel.PlayerId.CHANCE
    state.apply_action(
        next(each for each in state.legal_actions() if name in state.action_to_string(chance, each))
    )


def play_both(game, their_game, seed):
    rng, theirs = random.Random(seed), their_game.new_initial_state()
    ours, watched = game.start(seed), Watched(game, seed)
    throws = deque(map(words_of, watched.outcomes))
    while len(set(throws[0])) == 1:
        throws.popleft()
    while not theirs.is_terminal():
        if theirs.is_chance_node():
            throw(theirs, throws.popleft())
            continue
        plays = their_plays(theirs)
        if () not in plays:
            assert (ours.player, len(throws)) == (theirs.current_player(), 0), f"seed {seed}"
            assert set(our_plays(ours)) == set(plays), f"seed {seed}"
        play = rng.choice(sorted(plays))
        theirs.apply_action(plays[play])
        for move in play:
            ours.apply(move)
            watched.apply(move)
            throws.extend(map(words_of, watched.outcomes))
    assert ours.result and ours.result == watched.result, f"seed {seed}"
    return list(ours.result.scores), theirs.returns()


@pytest.mark.slow
def test_random_games_are_openspiels():
    game, theirs = (
        Game(rulesdsl.load("backgammon")),
        pyspiel.load_game("backgammon(scoring_type=full_scoring)"),
    )
    scores, returns = zip(*(play_both(game, theirs, seed) for seed in range(12)), strict=True)
    assert scores == returns
    assert {abs(first) for first, _ in scores} == {1, 2, 3}


def test_hypergammon_has_openspiels_moves():
    """It calls every such game a draw, so the scores are not compared."""
    game = Game(rulesdsl.load("backgammon", ["hypergammon"]))
    theirs = pyspiel.load_game("backgammon(hyper_backgammon=True)")
    assert {play_both(game, theirs, seed)[0][0] > 0 for seed in range(8)} == {True, False}
