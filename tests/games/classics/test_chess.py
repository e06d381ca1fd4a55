"""Chess against the published move counts, and against OpenSpiel."""

import random
from functools import cache

import pytest

import rulesdsl
from interpreter import Game, IllegalMove

# From the Chess Programming Wiki's "Perft Results".
COUNTS = {
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR KQkq": [20, 400, 8_902, 197_281],
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R KQkq": [48, 2_039, 97_862],
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 -": [14, 191, 2_812, 43_238],
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 kq": [6, 264, 9_467],
    "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R KQ": [44, 1_486, 62_379],
    "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 -": [46, 2_079, 89_890],
}
PROMOTIONS = {"q": "queen", "r": "rook", "b": "bishop", "n": "knight"}


@cache
def chess():
    return Game(rulesdsl.load("chess"))


def laid_out(text):
    """With White to move."""
    game, (ranks, rights) = chess(), text.split()
    position, layout = game.reference.start(0), game.program.layout
    place = layout.place_numbers
    position.move(tuple(range(1, len(layout.cards))), place["p1.lost"])
    for row, rank in zip("87654321", ranks.split("/"), strict=True):
        letters = "".join("." * int(each) if each.isdigit() else each for each in rank)
        for column, letter in zip("abcdefgh", letters, strict=True):
            name, spare = "bw"[letter.isupper()] + letter.upper(), position.piles[place["p1.lost"]]
            cards = [card for card in spare if layout.faces[position.faces[card]].name == name]
            position.move(tuple(cards[:1]), place[column + row])
    corners = {"Q": "a1", "K": "h1", "q": "a8", "k": "h8"}
    position.slots[layout.var_slots["castles"][()]] = tuple(
        place[corners[each]] for each in corners if each in rights
    )
    return position


def ways(position, depth):
    if depth == 1:
        return len(position.legal)
    total = 0
    for index in range(len(position.legal)):
        (after := position.copy()).play(index)
        total += ways(after, depth - 1)
    return total


@pytest.mark.parametrize("text", COUNTS)
def test_the_published_move_counts(text):
    game, counts = chess(), COUNTS[text]
    native, reference = (each.adopt(laid_out(text)) for each in (game.backend, game.reference))
    assert [ways(native, depth) for depth in range(1, len(counts) + 1)] == counts
    assert ways(reference, 2) == counts[1]
    assert not game.backend.declined


@pytest.mark.slow
def test_random_games_are_openspiels():
    pyspiel = pytest.importorskip("pyspiel")
    game, rng, actions, results = pyspiel.load_game("chess"), random.Random(0), set(), set()
    for seed in range(25):
        ours, theirs = chess().start(seed), game.new_initial_state()
        while not theirs.is_terminal():
            board, moves = theirs.board(), {}
            for action in theirs.legal_actions():
                text = pyspiel.chess.action_to_move(action, board).to_lan()
                moves[text[:2], text[2:4], *(PROMOTIONS[each] for each in text[4:])] = action
            assert ours.player == 1 - theirs.current_player()  # Its White is player 1.
            assert sorted(move.args for move in ours.legal_moves()) == sorted(moves), f"seed {seed}"
            special = [move for move in ours.legal_moves() if move.action != "move"]
            move = rng.choice(special * 10 + list(ours.legal_moves()))
            ours.apply(move)
            theirs.apply_action(moves[move.args])
            actions.add(move.action)
        assert ours.result.winners == tuple(seat for seat in (0, 1) if theirs.returns()[1 - seat] > 0)
        results.add(ours.result.winners)
    assert actions == {"move", "castle", "en_passant"}
    assert len(results) == 3


@pytest.mark.parametrize(
    ("moves", "refused"),
    [
        ("e2 e4, e7 e5, d1 h5", "f7 f6"),
        ("a2 a4, b7 b5, a4 b5, e7 e6, b5 b6, a7 a6, b6 c7, a6 a5, c7 d8 queen", "a5 a4"),
    ],
)
def test_a_player_is_told_that_their_king_would_be_in_check(moves, refused):
    """From their view alone, in which a queen could be a promoted pawn."""
    state = chess().start(0)
    for move in moves.split(", "):
        state.apply(f"move {move}")
    with pytest.raises(IllegalMove, match=r"^Your king would be in check\.$"):
        state.apply(f"move {refused}")
