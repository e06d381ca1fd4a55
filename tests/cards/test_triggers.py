"""Triggers, reactions and lasting changes."""

import pytest

from interpreter.inspection.leaks import find_leaks
from interpreter.ir.printer import show
from rulesdsl import RulesError
from tests.cards.support import errors_in, game_with, question, said, story
from tests.support.tiny import held, log_of, played, shown


def test_triggers_run_by_seat_from_the_actor_and_then_by_card():
    cards = """
    bells:
      for: {owner: players}
      into: owner.table
      while: this in me.table
      whenever:
        hurt: {before: "say bell before for {me}", after: "say bell after for {me}"}
    drum:
      into: p3.table
      while: this in me.table
      whenever:
        hurt(who, n): {by: me.previous, before: "say drum {actor} {who} {n}"}
    idle: {into: p3.hand, while: this in me.table, whenever: {hurt: {before: say idle}}}
    """
    assert story(cards, "rest", "hit p1") == [
        "bell before for Player 2",
        "bell before for Player 3",
        "drum Player 2 Player 1 3",
        "bell before for Player 1",
        "Player 1 loses 3",
        *(f"bell after for Player {seat}" for seat in (2, 3, 1)),
    ]


def test_a_card_that_leaves_before_its_turn_does_not_act_and_one_that_arrives_acts_after():
    cards = """
    thief: {into: p1.table, while: this in me.table, whenever: {hit: {before: move late to middle}}}
    late:
      into: p1.table
      whenever:
        hit: {while: this in me.table, before: say too late}
        hurt: {while: this in middle, after: "say {me} holds nobody's card"}
    """
    assert story(cards, "hit p2") == ["Player 2 loses 3", "Player 1 holds nobody's card"]


def test_a_player_reacts_after_their_own_cards_that_must_act_and_before_the_next_player_s():
    cards = """
    first: {into: p2.table, while: this in me.table, whenever: {hurt: {may: Go, before: say chosen}}}
    bells:
      for: {owner: "[p3, p2]"}
      into: owner.table
      while: this in me.table
      whenever: {hurt: {before: "say {me}"}}
    """
    assert story(cards, "hit p3", "first") == ["Player 2", "chosen", "Player 3", "Player 3 loses 3"]


def test_a_card_can_act_only_while_it_is_on_top():
    cards = (
        "lid: {copies: 2, into: p1.hand, while: this == me.table.top, whenever: {quote: {instead: say up}}}"
    )
    moves = "quote", "play lid", "play lid", "quote", "play junk", "quote"
    assert story(cards, *moves) == ["5, 5, 5, 0 and 0", "up", "5 and 5"]


def test_a_reaction_s_own_prompt_is_warned_of():
    cards = "one: {into: middle, while: this in middle, whenever: {hit: {may: Go, prompt: Hm, after: stop}}}"
    assert any("share one prompt" in each.message for each in game_with(cards).rules.warnings)


def test_each_instead_has_one_turn_and_base_goes_on_to_the_next():
    cards = """
    armour:
      copies: 2
      into: p2.table
      while: this in me.table
      whenever:
        hurt: {when: victim == me, instead: [amount -= 1, base]}
    wall: {into: p3.table, while: this in me.table, whenever: {hurt: {when: victim == me, instead: say no}}}
    bell: {into: middle, while: this in middle, whenever: {hurt: {after: "say after {amount}"}}}
    """
    assert story(cards, "hit p2", "hit p3") == ["Player 2 loses 1", "after 1", "no"]


def test_a_trigger_on_an_action_reads_its_choices_and_can_ask():
    cards = """
    mirror:
      into: p2.table
      while: this in me.table
      whenever:
        hit:
          when: rival == me
          choose: {other: "players - [me]"}
          instead: [rival = other, base]
    """
    state = played(game_with(cards), "hit p2")
    assert question(state) == (1, ["mirror p1", "mirror p3"])
    state.apply("mirror p3")
    assert said(state) == ["Player 3 loses 3"]


SHIELDS = """
filler: {for: {owner: "[p2, p3]"}, into: owner.hand}
shield:
  copies: 2
  into: p2.hand
  while: this in me.hand
  whenever:
    hurt:
      when: victim == me and count(me.hand where it in filler) > 0
      may: Raise the shield
      TIME: me.life += 1
"""


def test_everyone_who_could_hold_a_reaction_is_asked():
    game = game_with(SHIELDS.replace("TIME", "instead"))
    assert question(played(game, "hit p3")) == (2, ["decline"])
    assert said(played(game, "hit p3", "decline")) == ["Player 3 declines.", "Player 3 loses 3"]
    state = played(game, "hit p2")
    assert question(state) == (1, ["decline", "shield"]) and "shield" not in shown(state, 0, "p2.hand")
    state.apply("shield")
    assert log_of(state, 0)[-1] == "Player 2: Raise the shield"
    assert state.player == 0 and "shield" in shown(state, 0, "p2.hand")


def test_a_player_is_asked_again_while_another_copy_could_react():
    state = played(game_with(SHIELDS.replace("TIME", "before")), "hit p2", "shield")
    assert question(state) == (1, ["decline", "shield"])
    state.apply("shield")
    assert (state.player, said(state)) == (0, ["Player 2 loses 3"])


def test_nobody_is_asked_once_every_copy_is_in_sight():
    game = game_with(SHIELDS.replace("TIME", "instead"))
    assert played(game, "rest", "play shield", "hit p3").player == 2
    assert played(game, "rest", "play shield", "play shield", "hit p3").player == 1


def test_check_finds_no_leak_in_being_asked_to_react():
    cards = SHIELDS.replace("TIME", "before").replace("p2.hand", "deck").replace("owner.hand", "deck")
    cards += "dealer: {into: middle, while: this in middle, whenever: {hit: {when: deck, before: deal_out}}}"
    rules = game_with(
        cards.replace("deal_out", "[shuffle deck, deal 2 from deck to p2.hand, deal 2 from deck to p3.hand]")
    )
    assert [each.message for seed in range(3) for each in find_leaks(rules, seed)] == []


def test_copies_that_differ_are_chosen_between():
    cards = """
    charms:
      for: {power: 1..2}
      into: p2.table
      while: this in me.table
      whenever:
        hurt: {when: victim == me, may: Soften it, instead: [amount -= this.power, move this to middle, base]}
    """
    state = played(game_with(cards), "hit p2")
    assert question(state) == (1, ["charms 1", "charms 2", "decline"])
    state.apply("charms 2")
    state.apply("decline")
    assert (said(state), held(state, "middle")) == (["Player 2 declines.", "Player 2 loses 1"], ["2"])


def test_changes_to_a_definition_apply_card_by_card_while_each_lies_there():
    cards = """
    sale: {copies: 2, into: p1.hand, fields: {cost: 1}, while: this in me.table, define: {price(c): base - 1}}
    tax: {into: p2.table, while: this in me.table, define: {price(c): base * 2 if actor != me else base}}
    """
    assert story(cards, "quote", "play sale", "play sale", "quote") == ["10, 10, 10, 2 and 2", "6, 6 and 6"]


@pytest.mark.parametrize(
    ("ping", "pong"),
    [
        [
            f"whenever: {{hurt: {{when: victim == p{seat}, after: 'hurt(p{5 - seat}, 0)'}}}}"
            for seat in (2, 3)
        ],
        ["do: resolve pong, whenever: {hit: {after: resolve this}}", "do: resolve ping"],
        [
            "define: {price(c): base}, whenever: {hit: {after: 'say {price(this)}'}}",
            "define: {price(c): price(c)}",
        ],
    ],
)
def test_an_endless_chain_names_its_cards(ping, pong):
    keys = "into: middle, while: this in middle"
    cards = f"ping: {{{keys}, {ping}}}\npong: {{{keys}, {pong}}}\n"
    cards += f"once: {{{keys}, whenever: {{hit: {{before: say once}}}}}}"
    with pytest.raises(RulesError, match="the cards `ping` and `pong` keep acting in an endless chain"):
        game_with(cards).start(0).apply("hit p2")


def test_rules_that_no_card_waits_for_are_left_as_they_were():
    cards = "bell: {into: middle, while: this in middle, whenever: {quote: {after: say dong}}}"
    plain, belled = (game_with(each).program for each in ("bell: {into: middle}", cards))
    assert len(plain.layout.slots) == len(belled.layout.slots)
    assert "players_from" not in show(plain) and len(show(plain)) < len(show(belled))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("whenever: {hit: {after: stop}}", "`one` has no `while` for this"),
        ("while: me.life > 1, whenever: {hit: {after: stop}}", "must start with `this in`"),
        ("while: this in middle, whenever: {hti: {after: stop}}", "did you mean `hit`?"),
        ("while: this in middle, whenever: {hit: {by: me}}", "`before`, `instead` or `after`"),
        ("while: this in middle, whenever: {main: {after: stop}}", "cannot wait for `main`"),
        ("while: this in middle, whenever: {hurt(a): {after: stop}}", "write `hurt(victim, amount)`"),
        (
            "while: this in middle, whenever: {hurt: {before: amount -= 1}}",
            "write `instead`, and then `base`",
        ),
        ("while: this in middle, whenever: {hurt: {after: base}}", "there is no `base` here"),
        ("while: this in middle, define: {prize(c): 1}", "did you mean `price`?"),
        ("while: this in middle, define: {cost: 1}", "add `cost(card): card.cost`"),
        ("while: this in middle, whenever: {turn: {after: stop}}", "make that a procedure"),
        ("while: this in middle, whenever: {hit: {do: stop}}", "say when the steps run"),
        ("while: this in middle, define: {price: 1}", "write `price(card)`"),
        ("while: this in middle, define: {price(c): me}", "a number is needed"),
    ],
)
def test_mistakes_in_an_ability(keys, message):
    (error,) = errors_in(f"one: {{into: middle, {keys}}}")
    assert message in error
