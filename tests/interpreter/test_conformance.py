"""What must hold in every game, checked in seeded random play of all that is bundled."""

import copy
import json
import pickle
import random
from collections import Counter
from itertools import combinations

import pytest

from interpreter import IllegalMove
from interpreter.knowledge.observed import ObservedPosition
from interpreter.knowledge.watched import Watched
from tests.support.bundled import game_for, game_names, house_rule_names, rules_for
from tests.support.oracle import play_every_way

MOST_MOVES = 100_000
WATCHED_MOVES = 120


def set_ups():
    for game in game_names():
        model, house_rules = rules_for(game).model, house_rule_names(game)
        for chosen in [(), *combinations(house_rules, 1)]:
            limits = rules_for(game, chosen).model
            yield from (
                (game, chosen, players, ()) for players in range(limits.min_players, limits.max_players + 1)
            )
        yield from ((game, pair, None, ()) for pair in combinations(house_rules, 2))
        for name, option in model.options.items():
            others = option.choices or (
                [not option.default] if option.default is True or option.default is False else []
            )
            numbers = (
                [number for number in (option.default + 1, option.default - 1) if option.allows(number)]
                if not others
                else []
            )
            for value in [*others, *numbers[:1]]:
                if value != option.default:
                    yield game, (), None, ((name, value),)


SET_UPS = list(set_ups())
every_set_up = pytest.mark.parametrize(
    "set_up", SET_UPS, ids=lambda each: "-".join(map(str, [each[0], *each[1], each[2] or "", *each[3]]))
)


class Witness:
    """Notes which faces each seat has had in sight, by the rules of sight and not by `Knowledge`."""

    def __init__(self, monkeypatch, players):
        self.seen = {seat: set() for seat in [None, *range(players)]}
        for command in ("move", "swap", "turn", "roll", "flip", "show"):
            monkeypatch.setattr(ObservedPosition, command, self._watching(command))

    def _watching(self, command):
        original = getattr(ObservedPosition, command)

        def watched(position, *arguments, **named):
            self.look(position)
            original(position, *arguments, **named)
            self.look(position)
            for player in arguments[1] if command == "show" else ():
                self.seen[player - 1] |= {self._identity(position, card) for card in arguments[0]}

        return watched

    @staticmethod
    def _identity(position, card):
        return position.program.layout.faces[position.faces[card]].name

    def look(self, position):
        for place, pile in zip(position.program.layout.places, position.piles, strict=True):
            for card in pile:
                name = self._identity(position, card)
                for seat, seen in self.seen.items():
                    if position.face_up[card] or place.audience >> (0 if seat is None else seat + 1) & 1:
                        seen.add(name)


def snapshot(state):
    position = state._position.unpacked()
    return copy.deepcopy(position.as_data()), list(map(str, state.legal_moves())), state.player, state.result


def assert_conserved(position):
    position = position.unpacked()
    assert sorted(card for pile in position.piles for card in pile) == list(range(1, len(position.places)))
    for place, pile in enumerate(position.piles):
        assert position.tops[place] == (pile[-1] if pile else 0)
        assert len(pile) <= position.layout.holds[place]
        assert all(position.places[card] == place for card in pile)


def assert_moves_behave(state, earlier_moves):
    before, moves = snapshot(state), state.legal_moves()
    assert len(set(map(str, moves))) == len(moves) > 0
    for move in moves[:60]:
        assert str(move) == " ".join([move.action, *move.args])
        other = state.copy()
        other.apply(str(move))
        assert_conserved(other._position)
    for wrong in [
        "",
        "no such move",
        f"{moves[0]} and more",
        *[each for each in earlier_moves if each not in moves][-3:],
    ]:
        try:
            state.copy().apply(wrong)
        except IllegalMove as refusal:
            assert str(refusal)
            with pytest.raises(IllegalMove):
                state.apply(wrong)
        else:
            # Only another spelling of a legal move may pass, such as several picks in another order.
            assert sorted(wrong.split()) in [sorted(move.split()) for move in moves]
    assert snapshot(state) == before


def test_the_search_for_games_finds_them():
    assert {"throne-room", "four-kingdoms"} <= set(game_names())
    assert ("four-kingdoms", ("jester",), 10, ()) in SET_UPS
    assert ("four-kingdoms", ("jester", "shields-block"), None, ()) in SET_UPS


@pytest.mark.slow
@every_set_up
def test_random_play_keeps_the_interface_s_promises(set_up):
    game = game_for(*set_up)
    for seed in range(2):
        state, rng, made = game.start(seed), random.Random(seed), []
        while state.result is None and len(made) < MOST_MOVES:
            # Costly checks run on moves 0, 1, 2, 4, 8 and so on.
            if len(made) & (len(made) - 1) == 0 and len(made) < 300:
                assert_moves_behave(state, made)
            made.append(rng.choice(state.legal_moves()))
            state.apply(made[-1])
        assert_conserved(state._position)
        assert state.result is not None
        assert (state.player, len(state.legal_moves())) == (None, 0)
        assert len(state.result.scores) == game.players and set(state.result.winners) <= set(
            range(game.players)
        )

        replayed = game.start(seed)
        for move in made:
            replayed = replayed.copy()
            replayed.apply(str(move))
        assert snapshot(replayed) == snapshot(state)


@pytest.mark.slow
@every_set_up
def test_no_view_shows_a_card_that_its_seat_has_not_seen(set_up, monkeypatch):
    game, rng = game_for(*set_up), random.Random(3)
    witness = Witness(monkeypatch, game.players)
    watched = Watched(game, 3)
    for move in range(WATCHED_MOVES):
        witness.look(watched.position)
        everyone = move < 2 or move % 16 == 0 or watched.result
        for seat in witness.seen if everyone else [rng.choice(list(witness.seen))]:
            view = watched.view(seat)
            for place in view["places"]:
                shown = Counter(card["face"]["name"] for card in place["cards"] if card["face"])
                pile = watched.position.piles[game.program.layout.place_numbers[place["name"]]]
                assert set(shown) <= witness.seen[seat]
                assert shown <= Counter(Witness._identity(watched.position, card) for card in pile)
                assert len(place["cards"]) == len(pile)
            faces = [game.phrasebook.face(number) for number in range(1, len(game.program.layout.faces))]
            unseen = {face["text"] for face in faces} - {
                face["text"] for face in faces if face["name"] in witness.seen[seat]
            }
            assert not unseen & {
                part["text"] for entry in view["log"] for part in entry["text"] if "plain" in part
            }
            assert [move["text"] for move in view["moves"]] == list(
                watched.legal_moves(seat) if seat is not None else []
            )
        if watched.result:
            break
        watched.apply(rng.choice(watched.legal_moves()))
    assert json.loads(json.dumps(view)) == view


@pytest.mark.slow
@every_set_up
def test_native_reference_watched_and_unoptimised_games_agree(set_up):
    assert play_every_way(game_for(*set_up), seed=5, moves=2 * WATCHED_MOVES) > 0


@pytest.mark.slow
@pytest.mark.parametrize("name", game_names())
def test_a_game_and_its_states_survive_pickling(name):
    state, rng = game_for(name).start(11), random.Random(11)
    state.apply(rng.choice(state.legal_moves()))
    twin = pickle.loads(pickle.dumps(state))
    for _ in range(30):
        if state.result:
            break
        move = pickle.loads(pickle.dumps(rng.choice(state.legal_moves())))
        state.apply(move)
        twin.apply(move)
    assert twin.view(0).to_dict() == state.view(0).to_dict()
