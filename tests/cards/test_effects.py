"""A card's own choices and steps, and its name as a value."""

import pytest

from interpreter.inspection.leaks import find_leaks
from tests.cards.support import errors_in, game_with, question, said, story
from tests.support.tiny import held, log_of, played, tiny

COURT = """
court:
  into: p1.hand
  do: say common {this.cost}
  named:
    plain: {fields: {cost: 1}}
    more: {fields: {cost: 2}, do: [say first, base, stop, say never]}
    echo:
      choose: {deed: me.hand where it in court}
      may: Play {deed} twice
      do: [move deed to me.table, resolve deed, resolve deed for me.next]
    sentry:
      choose: {target: "players - [me]", guess: "names(court) - [sentry]"}
      do: say {me} asks {target} for {guess}, which costs {guess.cost}
"""


def test_a_card_has_its_group_s_steps_where_it_puts_base():
    assert story(COURT, "play plain", "play more", "play junk") == ["common 1", "first", "common 2"]


def test_without_base_the_group_s_steps_come_first_whatever_the_card_s_answer():
    state = played(game_with(COURT), "play echo")
    assert said(state) == ["common 0"] and "decline" in state.legal_moves()


def test_a_group_s_question_comes_before_both_its_steps_and_the_card_s():
    cards = """
    darts:
      into: p1.hand
      choose: {target: "players - [me]"}
      do: ["hurt(target, 1)", stop]
      named:
        barbed: {do: "hurt(target, 2)"}
    """
    assert story(cards, "play barbed", "barbed p3") == ["Player 3 loses 1", "Player 3 loses 2"]


def test_a_card_can_win_the_game():
    state = played(game_with("crown: {into: p1.hand, do: win me.next}"), "play crown")
    assert state.result.winners == (1,)


def test_a_card_s_choices_are_a_move_named_after_it():
    state = played(game_with(COURT), "play sentry")
    guesses = [f"sentry {who} {name}" for who in ("p2", "p3") for name in ("echo", "more", "plain")]
    assert question(state) == (0, guesses)
    state.apply("sentry p3 more")
    assert log_of(state, None)[-2:] == [
        "Player 1: Sentry: Player 3, More",
        "Player 1 asks Player 3 for More, which costs 2",
    ]


def test_a_card_resolves_another_that_asks_its_own_player():
    state = played(game_with(COURT), "play echo", "echo sentry", "sentry p2 plain")
    assert state.player == 1
    state.apply("sentry p1 echo")
    assert said(state)[-1] == "Player 2 asks Player 1 for Echo, which costs 0"
    assert state.player == 0 and "rest" in state.legal_moves()


def test_a_may_with_no_card_to_choose_is_still_asked():
    game = game_with(COURT)
    state = played(game, "play plain", "play more", "play sentry", "sentry p2 more", "play echo")
    assert question(state) == (0, ["decline"])
    assert find_leaks(game) == []


@pytest.mark.parametrize(
    ("choose", "expected"),
    [
        ("{n: [4]}", ["took 4"]),
        ("{n: 1..0}", []),
        ("{n: middle}", []),
        ("{n: {from: me.hand, count: 4}}", []),
        ("{a: me.hand, n: me.hand where it.cost > a.cost}", []),
        ("{a: {from: me.hand, count: 2}, n: (me.hand - a) where it.cost > 5}", []),
    ],
)
def test_a_question_with_no_answer_or_one_plain_answer_is_not_asked(choose, expected):
    cards = f"one: {{into: p1.hand, choose: {choose}, do: 'say took {{n}}'}}"
    state = played(game_with(cards), "play one")
    assert said(state) == expected and "rest" in state.legal_moves()


def test_a_step_can_ask_another_player():
    cards = """
    toll:
      into: p1.hand
      do:
        - let owner = me
        - who: players - [me]
          may: Pay {owner}
          prompt: Pay {owner}, or lose 3.
          do: [me.life -= 1, owner.life += 1]
          else: hurt(me, 3)
        - choose: {card: me.hand}
          do: move card to middle
        - say {me} has {me.life}
    """
    state = played(game_with(cards), "play toll")
    assert question(state) == (1, ["decline", "toll"])
    assert (
        "".join(part["text"] for part in state.view(1).to_dict()["turn"]["text"])
        == "Pay Player 1, or lose 3."
    )
    for move in ("toll", "decline", "toll_2 junk"):
        state.apply(move)
    assert said(state) == ["Player 3 declines.", "Player 3 loses 3", "Player 1 has 11"]


def test_a_zone_has_a_pile_for_each_named_card():
    rules = """
    players: 1
    zones: {supply: {per: [coins, lands]}, deck: {}}
    vars: {wanted: {type: name, start: farm}}
    cards:
      coins: {into: supply, named: {penny: {copies: 3}, crown: {copies: 2}}}
      lands: {into: supply, named: {farm: {}, keep: {into: deck}}}
    flow:
      main:
        - move deck.top to deck.top.supply
        - deal 1 from penny.supply to deck
        - say {deck.top == penny}, {crown in deck}, {wanted in supply}, {names(cards where it in coins)}
        - say {farm.supply}
    """
    state = played(tiny(rules, "format: 1"))
    assert [held(state, f"{name}.supply") for name in ("penny", "keep")] == [["penny"] * 2, ["keep"]]
    assert log_of(state, 0) == ["yes, no, yes, Penny and Crown", "the Farm supply"]


def test_a_file_keeps_its_own_words():
    rules = """
    players: 1
    zones: {deck: {}}
    vars: {this: 1, mill: 7}
    cards: {pack: {into: deck, named: {mill: {fields: {name: 4}}}}}
    define: {names(x): x + this}
    flow:
      main: [resolve(1), resolve (2)]
      resolve(n): say {names(n)} {mill} {deck.top.name}
    """
    assert log_of(played(tiny(rules, "format: 1")), 0) == ["2 7 4", "3 7 4"]
    counter = (
        "players: 1\nvars: {resolve: {per: kind}}\nkinds: {kind: [a]}\nflow:\n  main:\n  - a.resolve += 2\n"
    )
    counter += "  - let resolve = 1\n  - resolve += a.resolve\n  - say {resolve} to\n    resolve it"
    assert log_of(played(tiny(counter, "format: 1\n")), 0) == ["3 to resolve it"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("do: say {cost}", "it is a card's field, so write `this.cost`"),
        ("do: move one to middle, named: {two: {do: move two to middle}}", "say which of its copies"),
        ("choose: {a: {min: 1}}, do: stop", "the choice `a` needs a `from`"),
        ("do: {choose: {a: null}, do: stop}", "the choice `a` needs a `from`"),
        ("do: move self to middle", "write `this`"),
        ('choose: {way: "[heal, harm]"}, do: stop', "under `kinds`, as in `way: [heal, harm]`"),
        ("do: [let n = 1, {may: Go, do: n += 1}]", "`n` cannot be changed from here"),
    ],
)
def test_mistakes_in_a_card(keys, message):
    assert any(message in each for each in errors_in(f"one: {{into: p1.hand, {keys}}}"))
