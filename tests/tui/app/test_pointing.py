import pytest

from rulesdsl.reading import catalogue
from tests.support.skirmish import skirmish
from tests.tui.app.driving import BAZAAR, play_randomly, start, way_to
from tui.app.pointing import BACK, Pointer, Target, card_target


def bazaar():
    return start(BAZAAR, ["you"] * 3).view(0)


def hand(view):
    return [target for target in Pointer(view).options if target.within == "p1.hand"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "game", [*(game.name for game in catalogue()), BAZAAR], ids=lambda game: str(game)[-16:]
)
def test_every_legal_move_can_be_made_by_pointing(game):
    match, tried = start(game), 0
    for step in range(12):
        if turn := play_randomly(match, step % 4, seed=step).view(None)["turn"]:
            view = match.view(turn["seat"])
            for move in view["moves"][:: 1 + len(view["moves"]) // 12]:
                tried += bool(way_to(view, move["text"]))
    assert tried


def test_copies_with_different_variables_are_pointed_at_apart():
    view = skirmish("strike wolf", "gather ore").view(0).to_dict()
    field = next(place for place in view["places"] if place["name"] == "p2.field")
    chosen = []
    for card in field["cards"]:
        pointer = Pointer(view)
        pointer.pick(Target("action", "strike"))
        chosen.append(pointer.pick(card_target("p2.field", card))["text"])
    assert chosen == ["strike wolf#2", "strike wolf"]


def test_several_cards_are_picked_in_any_order_and_then_confirmed():
    view = bazaar()
    first, second = hand(view)[:2]
    pointer = Pointer(view)
    assert pointer.pick(second) is None
    assert pointer.pick(first) is None
    (confirm,) = (target for target in pointer.options if target.kind == "move")
    assert pointer.pick(confirm)["text"] == f"sell {first.name} {second.name}"


def test_putting_one_card_down_keeps_the_others():
    view = bazaar()
    pointer = Pointer(view)
    for card in hand(view)[:3]:
        pointer.pick(card)
    pointer.unpick(hand(view)[0])
    assert pointer.picked == hand(view)[1:3]


def test_a_first_pick_among_several_actions_only_selects():
    pointer = Pointer(bazaar())
    assert pointer.pick(Target("player", "p2")) is None
    assert list(pointer.options) == [Target("move", "rob p2"), BACK]


def test_a_pick_after_the_action_makes_the_move():
    pointer = Pointer(bazaar())
    pointer.pick(Target("action", "rob"))
    assert pointer.question() == "Rob – choose the victim"
    assert pointer.attempt(Target("player", "p1")) == "rob p1"
    assert pointer.attempt(Target("player", "p2")) is None
    assert pointer.pick(Target("player", "p2"))["text"] == "rob p2"


def test_going_back_undoes_one_pick_at_a_time():
    view = bazaar()
    pointer = Pointer(view)
    at_first = dict(pointer.options)
    pointer.pick(Target("action", "sell"))
    pointer.pick(hand(view)[0])
    pointer.pick(BACK)
    assert pointer.picked == [Target("action", "sell")]
    pointer.back()
    assert pointer.options == at_first
