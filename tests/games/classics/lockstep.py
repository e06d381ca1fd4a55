"""Plays one seeded random game here and in OpenSpiel, and compares them at every step."""

import random
from collections import deque

from interpreter.knowledge.watched import Watched


class Peer:
    """How one game's moves, chance and scores are spelt in OpenSpiel."""

    def move(self, text, state):
        """Our text for what OpenSpiel calls `text`."""
        raise NotImplementedError

    def chance(self, outcomes):
        """OpenSpiel's names for what our latest outcomes gave, in the order that it asks for them."""
        return [self.outcome(word) for outcome in outcomes for word in words_of(outcome)]

    def outcome(self, word):
        return word

    def chance_name(self, state, action):
        return state.action_to_string(state.current_player(), action)

    def returns(self, result):
        return list(result.scores)


class WinOrLose(Peer):
    """OpenSpiel gives a winner 1, which the losers pay between them."""

    def returns(self, result):
        loss = -1 / (len(result.scores) - 1) if result.winners else 0
        return [1 if seat in result.winners else loss for seat in range(len(result.scores))]


def words_of(outcome):
    return outcome.partition(" gives ")[2].split()


def play_both(game, their_game, peer, seed):
    """Returns our result. Chance is ours, and OpenSpiel is told what it gave."""
    rng = random.Random(seed)
    ours, watched, theirs = game.start(seed), Watched(game, seed), their_game.new_initial_state()
    chance = deque(peer.chance(watched.outcomes))

    def choose(seat):
        assert ours.player == seat, f"seed {seed}"
        actions = {
            peer.move(theirs.action_to_string(seat, each), theirs): each
            for each in theirs.legal_actions(seat)
        }
        assert len(actions) == len(theirs.legal_actions(seat))
        assert sorted(ours.legal_moves()) == sorted(actions), f"seed {seed}"
        move = rng.choice(ours.legal_moves())
        ours.apply(move)
        watched.apply(move)
        chance.extend(peer.chance(watched.outcomes))
        return actions[move]

    while not theirs.is_terminal():
        if theirs.is_chance_node():
            possible = {peer.chance_name(theirs, action): action for action, _ in theirs.chance_outcomes()}
            assert chance and chance[0] in possible, f"seed {seed}"
            theirs.apply_action(possible[chance.popleft()])
        elif theirs.is_simultaneous_node():
            assert watched.waiting == tuple(range(game.players))
            theirs.apply_actions([choose(seat) for seat in range(game.players)])
        else:
            theirs.apply_action(choose(theirs.current_player()))

    returns = theirs.returns()
    assert ours.result is not None, f"seed {seed}"
    assert ours.result == watched.result
    assert peer.returns(ours.result) == returns, f"seed {seed}"
    # Where all score alike, the games differ on whether that is a draw or a shared win.
    if len(set(returns)) > 1:
        assert ours.result.winners == tuple(seat for seat, each in enumerate(returns) if each == max(returns))
    return ours.result
