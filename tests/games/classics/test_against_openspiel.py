import pytest

import rulesdsl
from interpreter import Game
from tests.games.classics import peers
from tests.games.classics.lockstep import play_both

pyspiel = pytest.importorskip("pyspiel")

DEFAULTS = {
    "tic-tac-toe": peers.TicTacToe(),
    "connect-four": peers.ConnectFour(),
    "breakthrough": peers.Breakthrough(),
    "hex": peers.Hex(),
    "othello": peers.Othello(),
    "pig": peers.Pig(),
    "kuhn-poker": peers.KuhnPoker(),
    "leduc-poker": peers.LeducPoker(),
    "liars-dice": peers.LiarsDice(),
    "goofspiel": peers.GoofspielWinOrLose(),
    "hearts": peers.Hearts(),
    "spades": peers.Spades(),
    "crazy-eights": peers.CrazyEights(),
}
# How many to play of the games that take longest.
LONG_GAMES = {"hex": 30, "othello": 20}
# OpenSpiel's spades are never broken, which is no way to play.
OPTIONS = {"spades": {"spades_break": False}}
# OpenSpiel's game, and then our game, house rules, options and translation.
VARIANTS = {
    "misere(game=tic_tac_toe())": ("tic-tac-toe", ["misere"], {}, peers.TicTacToe()),
    "connect_four(rows=4,columns=5)": ("connect-four", [], {"rows": 4, "columns": 5}, peers.ConnectFour()),
    "breakthrough(rows=6,columns=2)": ("breakthrough", [], {"rows": 6, "columns": 2}, peers.Breakthrough(6)),
    "hex(board_size=4,swap=True)": ("hex", ["swap"], {"size": 4}, peers.Hex()),
    "pig(players=3,winscore=20,horizon=30)": ("pig", [], {"target": 20, "move_limit": 30}, peers.Pig()),
    "liars_dice(numdice=5)": ("liars-dice", [], {"dice": 5}, peers.LiarsDice()),
    "connect_four(x_in_row=5)": ("connect-four", [], {"line": 5}, peers.ConnectFour()),
    "goofspiel(returns_type=total_points)": ("goofspiel", [], {}, peers.Goofspiel()),
    "goofspiel(players=3,num_cards=5,returns_type=total_points)": (
        "goofspiel",
        [],
        {"cards": 5},
        peers.Goofspiel(),
    ),
    "hearts(jd_bonus=True)": ("hearts", ["jack-of-diamonds"], {}, peers.Hearts()),
    "hearts(qs_breaks_hearts=False)": ("hearts", [], {"queen_breaks_hearts": False}, peers.Hearts()),
    "crazy_eights(players=2,max_draw_cards=1)": ("crazy-eights", [], {"draws": 1}, peers.CrazyEights(2)),
    "crazy_eights(players=7)": ("crazy-eights", [], {}, peers.CrazyEights(7)),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", DEFAULTS)
def test_the_default_rules_are_openspiels(name):
    game, theirs = (
        Game(rulesdsl.load(name, options=OPTIONS.get(name))),
        pyspiel.load_game(name.replace("-", "_")),
    )
    assert game.players == theirs.num_players()
    results = [play_both(game, theirs, DEFAULTS[name], seed) for seed in range(LONG_GAMES.get(name, 300))]
    assert {seat for result in results for seat in result.winners} == set(range(game.players))
    if name == "hearts":
        assert any(sorted(result.scores) == [-26, -26, -26, 0] for result in results)
    if name == "crazy-eights":
        assert {0 in result.scores for result in results} == {True, False}


@pytest.mark.slow
@pytest.mark.parametrize("their_name", VARIANTS)
def test_options_and_house_rules_match_openspiels_parameters(their_name):
    name, house_rules, options, peer = VARIANTS[their_name]
    theirs = pyspiel.load_game(their_name)
    game = Game(rulesdsl.load(name, house_rules, options), theirs.num_players())
    assert len({play_both(game, theirs, peer, seed) for seed in range(50)}) > 1


@pytest.mark.parametrize(
    ("size", "games"), [(2, 60), (4, 40), (9, 4), pytest.param(19, 1, marks=pytest.mark.slow)]
)
def test_go_is_openspiels(size, games):
    game = Game(rulesdsl.load("go", options={"size": size, "komi": size - 2}))
    theirs = pyspiel.load_game(f"go(board_size={size},komi={size - 1.5})")
    winners = {play_both(game, theirs, peers.Go(), seed).winners for seed in range(games)}
    assert size > 2 or winners == {(), (0,), (1,)}


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("hearts", {"queen_breaks_hearts": False}),
        ("spades", {"spades_break": False, "nil_bonus": 50}),
        ("liars-dice", {"wild": 1}),
        ("crazy-eights", {"scoring": "usual"}),
    ],
)
def test_the_comparison_notices_a_different_rule(name, options):
    game, theirs = Game(rulesdsl.load(name, options=options)), pyspiel.load_game(name.replace("-", "_"))
    with pytest.raises(AssertionError):
        for seed in range(300):
            play_both(game, theirs, DEFAULTS[name], seed)
