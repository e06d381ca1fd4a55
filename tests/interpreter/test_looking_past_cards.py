"""`afterwards` and `can` go through cards' own steps, triggers and changes to definitions."""

import pytest

from interpreter import IllegalMove
from interpreter.inspection import inspect
from tests.cards.support import GAME, question
from tests.support.oracle import play_every_way
from tests.support.tiny import played, tiny

CAREFUL = GAME.replace(
    "    do: [move card to me.table, resolve card]",
    """    unless:
      That would kill you: afterwards(me.life) <= 0
    do: [move card to me.table, resolve card]""",
).replace(
    "    do: hurt(rival, 3)",
    """    unless:
      That would not hurt them: afterwards(rival.life) == rival.life
    do: hurt(rival, 3)""",
)


def game_with(*cards):
    game = tiny(CAREFUL + "  spells:\n    named:\n" + "".join(f"      {each}\n" for each in cards), head="")
    assert play_every_way(game, 0, moves=8)
    return game


def moves(game, *made):
    return question(played(game, *made))[1]


def test_it_runs_a_cards_own_steps():
    game = game_with("blast: {into: p1.hand, copies: 2, do: 'hurt(me, 6)'}")
    assert "play blast" in moves(game)
    with pytest.raises(IllegalMove, match="would kill you"):
        played(game, "play blast", "play blast")


@pytest.mark.parametrize("asks", ["may: true", "choose: {victim: players}"])
def test_it_stops_where_a_card_asks(asks):
    assert "play blast" in moves(game_with(f"blast: {{into: p1.hand, {asks}, do: 'hurt(me, 99)'}}"))


@pytest.mark.parametrize(
    "trigger",
    [
        "hurt(victim, amount): {when: victim == me, instead: say Nothing}",
        "hurt(victim, amount): {when: victim == me, after: me.life += amount}",
        "hit: {when: rival == me, before: me.life += 3}",
    ],
)
def test_it_runs_triggers(trigger):
    event, rules = trigger.split(": ", 1)
    game = game_with(f"ward: {{into: p2.table, while: this in me.table, whenever: {{'{event}': {rules}}}}}")
    assert [each for each in moves(game) if each.startswith("hit")] == ["hit p3"]
    with pytest.raises(IllegalMove, match="would not hurt"):
        played(game, "hit p2")


def test_a_card_lasts_as_soon_as_it_is_supposed_to_lie_there():
    game = game_with(
        "curse: {into: p1.hand, while: this in me.table, define: {price(card): base + 10}, "
        "fields: {cost: 1}, do: 'hurt(me, price(this))'}"
    )
    assert "play curse" not in moves(game)


def test_a_card_can_ask_about_moves():
    game = game_with(
        "probe: {into: p1.hand, choose: {victim: 'players where can(it, play)'}, do: 'hurt(victim, 1)'}",
        "spare: {into: p3.hand}",
    )
    assert moves(game, "play probe") == ["probe p1", "probe p3"]


def test_check_refuses_to_look_past_a_hidden_cards_trigger(tmp_path):
    path = tmp_path / "game.yaml"
    ward = (
        "{into: p2.hand, while: this in me.hand, whenever: {'hurt(victim, amount)': {instead: say Nothing}}}"
    )
    decoy = "{into: deck, copies: 3}"
    text = CAREFUL.replace(
        "  main:\n",
        "  main:\n    - move p2.hand to deck\n    - shuffle deck\n    - deal 2 from deck to p2.hand\n",
    )
    path.write_text(f"{text}  spells:\n    named:\n      ward: {ward}\n      decoy: {decoy}\n")
    assert [each.code for each in inspect(str(path)).diagnostics if each.severity == "error"] == ["foresight"]
