"""Who is on a team, who wins with whom, and what bots and reports make of it."""

import pytest

from interpreter.playtest.plan import Plan
from interpreter.playtest.playing import play_games
from interpreter.playtest.tally import tally_of
from interpreter.rulebook import rulebook
from tests.interpreter.bots.support import choices
from tests.support.bundled import game_for
from tests.support.tiny import log_of, played, shown
from tests.teams.support import MOLES, changed, error_in, known

PAIRS = """
format: 1
players: 4
teams:
  odd: [p1, p3]
  even: {members: [p2, p4], title: The Evens}
cards:
  pack: {for: {value: 1..4}, into: deck}
zones:
  deck: {seen_by: nobody}
  chest: {per: team, seen_by: members}
vars:
  coins: {per: player}
  turned: {type: player}
actions:
  crown: {offered: turn, choose: {whom: "players - [me]"}, do: win whom}
  pay: {offered: turn, choose: {whom: players}, do: whom.coins += 1}
  hide: {offered: turn, do: deal 1 from deck to me.team.chest}
  turn: {offered: turn, choose: {whom: players}, do: turned = whom}
flow:
  main: [ask p1 for turn, ask p2 for turn]
result:
  score: player.coins
"""
TURNCOAT = ("odd: [p1, p3]", "odd: [p1, p3, turned]")


def test_naming_one_winner_wins_for_the_team():
    state = played(changed(PAIRS), "crown p4")
    assert state.result.winners == (1, 3)
    assert state.view(None).to_dict()["result"]["teams"] == ["The Evens"]


def test_the_best_score_wins_for_the_team_and_scores_stay_each_players_own():
    result = played(changed(PAIRS), "pay p3", "pay p3").result
    assert (result.winners, result.scores) == ((0, 2), (0, 0, 2, 0))


def test_players_on_no_team_are_not_partners():
    game = changed(PAIRS, ("[p2, p4]", "[]"))
    assert played(game, "pay p2", "pay p2").result.winners == (1,)
    assert played(game, "crown p2").result.winners == (1,)


def test_a_player_is_on_the_first_team_that_lists_them_and_may_change_sides():
    game = changed(PAIRS, TURNCOAT, ("chest: {per: team, seen_by: members}", "chest: {per: team}"))
    assert known(played(game), None) == {"odd": [0, 2], "even": [1, 3]}
    assert known(played(game, "turn p4"), None) == {"odd": [0, 2, 3], "even": [1]}
    assert played(game, "turn p4", "crown p1").result.winners == (0, 2, 3)


def test_a_teams_place_is_seen_by_its_members():
    state = played(changed(PAIRS), "hide")
    assert [shown(state, seat, "odd.chest") for seat in (0, 1, 2, None)] == [["4"], [None], ["4"], [None]]


def test_a_seats_marks_start_with_its_team():
    assert played(changed(PAIRS)).view(None).to_dict()["status"] == [["Odd"], ["The Evens"]] * 2


def test_a_file_with_no_teams_keeps_its_own_team():
    own = """
format: 1
players: 2
kinds: {team: {red: {members: 3}, blue: {members: 4}}}
vars: {teams: {per: team, start: 2}}
define: {side(player): "team[player.seat - 1]"}
actions: {go: {offered: turn, do: ["say {side(me).members} and {red.teams}", win me]}}
flow: {main: ask p1 for turn}
playtest: {group_by: {team: side(player)}}
"""
    state = played(changed(own), "go")
    assert (log_of(state, None)[-1], state.result.winners) == ("3 and 2", (0,))
    assert "teams" not in state.view(0).to_dict()


@pytest.mark.parametrize(
    ("text", "change", "expected"),
    [
        (PAIRS, TURNCOAT, "let a team look with a step such as `reveal CARDS to me.team`"),
        (PAIRS, ("odd: [p1, p3]", "odd: players - even.members"), "can use only the teams above it"),
        (PAIRS, ("members: [p2, p4], ", ""), "members: PLAYERS"),
        (PAIRS, ("odd: [p1, p3]", "odd: 3"), "player"),
        (PAIRS, ("  coins:", "  team: {per: player}\n  coins:"), "`team` is a player's team"),
        (MOLES, ("me in moles", "me.teem == moles"), "did you mean `team`?"),
    ],
)
def test_a_mistake_gets_one_error(text, change, expected):
    assert expected in error_in(text, change)


@pytest.mark.parametrize("bot", ["normal", "mcts:200"])
def test_a_bot_hands_the_game_to_its_partner(bot):
    assert choices(played(changed(PAIRS)), bot, seeds=3) == {"crown p3"}


def test_only_rivals_share_a_win():
    def shared(*changes):
        plan = Plan(changed(PAIRS, *changes), 1)
        return tally_of(plan, play_games(plan, range(1, 41))).figures["shared_win",]

    assert shared(("score: player.coins", "wins: player == p1")).total == 0
    assert shared(("score: player.coins", "wins: player <= p2"), ("do: win whom", "do: end")).total == 40


def test_partners_get_the_same_bot():
    plan = Plan(game_for("spades"), 1, bots=("easy", "random"))
    assert [plan.bots_of(number) for number in (1, 2)] == [("easy", "random") * 2, ("random", "easy") * 2]


def test_an_unused_definition_may_read_a_variable_of_two_owners():
    unused = 'define: {debt(player): "player.owed[odd]"}\nvars:\n  owed: {per: [player, team]}\n'
    (warning, *_) = changed(PAIRS, ("vars:\n", unused)).rules.warnings
    assert warning.code == "unused"


def test_the_rulebook_names_a_fixed_teams_players_in_words():
    (teams,) = (each for each in rulebook(game_for("spades"))["sections"] if each["title"] == "Teams")
    assert teams["entries"][0]["lines"] == ["players 1 and 3; they win together"]
