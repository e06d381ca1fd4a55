import pickle
import random
from collections import Counter

import pytest

from interpreter import State
from interpreter.knowledge.memory import witness_of
from interpreter.knowledge.resampling.matching import Contradiction, match
from interpreter.knowledge.resampling.sampling import Sampler
from interpreter.knowledge.watched import Watched
from tests.support.bundled import game_for, game_names
from tests.support.tiny import at_random, everything_about, held, played, tiny

SET_UPS = [(name, (), None) for name in game_names()]
SET_UPS += [("four-kingdoms", ("jester",), 8), ("throne-room", (), 2), ("crazy-eights", (), 6)]
every_set_up = pytest.mark.parametrize("set_up", SET_UPS, ids=lambda each: f"{each[0]}-{each[2] or ''}")


@pytest.mark.slow
@every_set_up
def test_a_sample_looks_the_same_and_owes_nothing_to_the_truth(set_up):
    game = game_for(*set_up)
    for moves in (0, 1, 7, 30):
        state = at_random(game, moves, moves)
        for seat in (state.player, None if moves % 2 else game.players - 1):
            twin = state.resample(seat, 1)
            assert twin.view(seat).to_dict() == state.view(seat).to_dict()
            assert twin.player == state.player
            assert seat != state.player or list(twin.legal_moves()) == list(state.legal_moves())
            assert everything_about(twin.resample(seat, 2)) == everything_about(state.resample(seat, 2))


@pytest.mark.slow
@every_set_up
def test_a_search_is_given_the_same_positions_from_states_that_look_alike(set_up):
    state = at_random(game_for(*set_up), 3, 1 if "poker" in set_up[0] or "dice" in set_up[0] else 5)
    one, other = (
        Sampler(witness_of(each.watched(), state.player)) for each in (state, state.resample(state.player, 9))
    )
    for seed in range(40):
        position = one.position(seed)
        assert position.as_data() == other.position(seed).as_data()
        assert state.game.backend.adopt(position).legal == state.legal_moves()


def with_unseen_cards_exchanged(state, seat):
    """Plays a real game with the same moves, but with two cards that nobody has played or seen exchanged."""
    game, moves = state.game, state._moves()
    opening = Watched(game, state._position.unpacked().seed).outcomes
    known = {
        card["face"]["name"]
        for place in state.view(seat).to_dict()["places"]
        for card in place["cards"]
        if card["face"]
    }
    known |= {word for move in moves for word in move.args}
    unseen = [word for word in opening[0].split()[3:] if word not in known]
    other = next(word for word in reversed(unseen) if word[-1] == unseen[0][-1] and word != unseen[0])
    exchange = {unseen[0]: other, other: unseen[0]}
    shuffle = " ".join(exchange.get(word, word) for word in opening[0].split())
    return played(game, *moves, chance=[shuffle, *opening[1:]], seed=99)


@pytest.mark.parametrize("name, moves", [("four-kingdoms", 5), ("hearts", 30), ("klondike", 0)])
def test_two_real_games_that_look_alike_give_the_same_sample(name, moves):
    state = at_random(game_for(name), 4, moves)
    twin = with_unseen_cards_exchanged(state, 0)
    assert twin.view(0) == state.view(0)
    assert everything_about(twin) != everything_about(state)
    assert everything_about(twin.resample(0, 6)) == everything_about(state.resample(0, 6))


def test_samples_vary_in_their_cards_and_in_future_chance():
    cards = at_random(game_for("four-kingdoms"), 1, 6)
    assert len({tuple(held(cards.resample(0, seed), "deck")) for seed in range(10)}) == 10
    dice = game_for("throne-room").start(1)
    rolls = set()
    for seed in range(10):
        sample = dice.resample(0, seed)
        sample.apply("pass")
        rolls.add(tuple(held(sample, "rolled")))
    assert len(rolls) > 4


def test_a_sample_can_be_played_on_resampled_again_and_pickled():
    state, rng = game_for("hearts").start(2), random.Random(2)
    while state.result is None:
        seat, before = state.player, state
        state = pickle.loads(pickle.dumps(state.resample(seat, rng.getrandbits(32))))
        assert state.view(seat) == before.view(seat)
        for _ in range(7):
            if state.result is None:
                state.apply(rng.choice(state.legal_moves()))
    assert sum(state.result.scores) in (-26, -78)


def six_tricks(seed):
    """The game, the suits that each seat has shown it lacks, and the unplayed cards that each passed."""
    state, rng = game_for("hearts").start(seed), random.Random(seed)
    plays, lacks, passed = [], [set() for _ in range(4)], [[] for _ in range(4)]
    while len(plays) < 24:
        move = rng.choice(state.legal_moves())
        if move.action == "pass":
            passed[state.player] += move.args
        else:
            plays.append(move.args[0])
            led = plays[(len(plays) - 1) // 4 * 4][-1]
            lacks[state.player] |= {led} - {plays[-1][-1]}
        state.apply(move)
    return state, lacks, [[card for card in cards if card not in plays] for cards in passed]


@pytest.mark.slow
def test_samples_respect_shown_voids_and_keep_passed_cards_where_they_went():
    respected = Counter()
    for seed in range(25):
        state, lacks, passed = six_tricks(seed)
        seat = seed % 4
        for number in range(4):
            sample = state.resample(seat, number)
            hands = [held(sample, f"p{each + 1}.hand") for each in range(4)]
            respected[all(card[-1] not in lacks[each] for each in range(4) for card in hands[each])] += any(
                lacks
            )
            for card in passed[seat]:
                assert [card in hand for hand in hands] == [
                    card in held(state, f"p{n + 1}.hand") for n in range(4)
                ]
    assert respected[True] >= 0.95 * respected.total() > 50


COMBINATION = """
players: 2
zones: {deck: {seen_by: nobody}}
vars:
  code: {start: 0, seen_by: [p1]}
actions:
  set:
    offered: setting
    choose: {digits: {from: range(1000), seen_by: me}}
    do: code = 1000 * code + digits
  wait: {offered: waiting}
flow:
  main:
    - repeat: 3
      do: ask p1 for setting
    - say The code leaves {code % 999983}.
    - ask p2 for waiting
result: {score: code}
"""


def test_when_no_history_is_found_the_secret_is_still_not_used():
    one, other = (played(tiny(COMBINATION), "set 0", f"set {a}", f"set {b}") for a, b in [(0, 5), (999, 988)])
    assert one.view(1) == other.view(1) == one.resample(1, 0).view(1)
    assert everything_about(one.resample(1, 0)) == everything_about(other.resample(1, 0))


def test_a_laid_out_position_is_resampled_from_there():
    watched = at_random(game_for("four-kingdoms"), 1, 6).watched().copy()
    position, places = watched.position, watched.game.program.layout.place_numbers
    position.move((position.tops[places["deck"]],), places["discards"])
    watched.apply(watched.legal_moves()[0])
    state = State.from_watched(watched)
    samples = [state.resample(0, seed) for seed in range(5)]
    assert all(sample.view(0) == state.view(0) for sample in samples)
    assert len({tuple(held(sample, "deck")) for sample in samples}) == 5


def test_a_seat_that_does_not_exist_is_refused():
    with pytest.raises(ValueError, match="no seat 4"):
        game_for("four-kingdoms").start(0).resample(4, 0)


def test_matching_finds_every_way_and_knows_when_there_is_none():
    options, rng = [0b0110, 0b1100, 0b1010], random.Random(0)
    assert {tuple(match(options, rng)) for _ in range(40)} == {(1, 2, 3), (2, 3, 1)}
    with pytest.raises(Contradiction):
        match([0b110, 0b110, 0b100], rng)
