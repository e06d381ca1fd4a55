"""A refusal, a completion and a step of a wide choice depend on nothing but what the seat's views showed."""

import asyncio
import json
import random
from functools import cache

import pytest

from interpreter import IllegalMove
from interpreter.contracts.table import Refused
from interpreter.knowledge import wide
from interpreter.knowledge.refusals import Referee
from interpreter.knowledge.watched import Watched
from rulesdsl import RulesError
from tests.support.bundled import game_for
from tests.support.random_rules import Author
from tests.support.tiny import tiny
from tui.app.widgets.move_input import Completions

STEALING = """
players: 2
zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
vars:
  price: 7
  tired: true
  angry: false
  toll: 3
prompts:
  turn: The toll is {toll}.
actions:
  expose: {offered: turn, do: reveal me.next.hand.top}
  steal:
    offered: turn
    choose: {taken: me.next.hand, given: me.hand}
    unless:
      You may take only a face-up card: not taken.face_up
    do: swap taken with given
  buy:
    offered: turn
    unless:
      It costs {price}, and {deck.top} is next: price > 3
  cross:
    offered: turn
    unless:
      You are angry: angry
      You cannot pay {toll}: toll > count(me.hand)
  run:
    offered: turn
    unless:
      You are angry: angry
      You are tired: tired
  walk:
    offered: turn
    choose: {paces: 1..3}
    unless:
      You are too angry for that: angry and paces > 1
      You are too tired for that: tired and paces > 2
  keep:
    offered: turn
    choose: {kept: {from: me.hand, min: 0, max: 2}, best: kept}
    unless: {Not today: true or best}
  dig: {offered: turn, when: deck.top.value == 0, choose: {depth: 1..deck.top.value}}
flow:
  main:
    - shuffle deck
    - deal 2 from deck to each of hand
    - repeat: 2
      do: ask p1 for turn
result: {score: 0}
"""
CAN = "You can expose, walk."


def refusal(watched, text, seat=None):
    try:
        return f"legal: {watched.resolve(text, seat)}"
    except IllegalMove as error:
        return str(error)


@pytest.mark.parametrize("deal", ["1 2 3 4 5", "1 8 3 7 6"])
@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("steal", "You may take only a face-up card."),
        ("steal 2 1", "You may take only a face-up card."),
        ("steal 5", "You may take only a face-up card."),
        ("buy", "It costs ?, and a card is next."),
        ("cross", "You cannot pay 3."),
        ("run", f"You cannot run now. {CAN} Perhaps: You are angry. Or: You are tired."),
        ("walk 3", "You are too tired for that."),  # since `walk 2` is legal, it is not anger
        ("walk 4", "4 cannot be the paces. Choose from 1, 2."),
        ("keep", f"You cannot keep now. {CAN}"),
        ("dig 6", f"You cannot dig now. {CAN}"),
    ],
)
def test_a_refusal_gives_the_rule_as_far_as_the_seat_can_know_it(deal, typed, reason):
    assert refusal(Watched(tiny(STEALING), 0, [f"shuffle deck gives {deal}"]), typed) == reason


def test_a_refusal_lists_only_what_may_be_chosen():
    watched = Watched(tiny(STEALING), 0, ["shuffle deck gives 1 2 3 4"])
    watched.apply("expose")
    held, elsewhere = (refusal(watched, f"steal {card} 1") for card in (2, 5))
    assert held == "2 cannot be the taken. Choose from 4."
    assert elsewhere == "5 cannot be the taken. Choose from 4."


def test_an_author_can_have_the_whole_reason():
    watched = Watched(tiny(STEALING), 0, ["shuffle deck gives 1 2 3 4 5"])
    with pytest.raises(IllegalMove, match=r"^You are tired\.$"):
        Referee(watched.position, watched.game.phrasebook, 1, sees_all=True).resolve("run")


@pytest.mark.parametrize("name", ["throne-room", "hearts", "klondike", "four-kingdoms"])
def test_a_bundled_game_loses_none_of_its_reasons(name):
    watched, chance, seen, compared = Watched(game_for(name), 1), random.Random(1), set(), 0
    reasons = tuple(each.reason[0] for action in game_for(name).program.actions for each in action.unless)
    while watched.result is None and watched.moves_made < 40:
        seen |= set(watched.legal_moves())
        for text in chance.sample(sorted(seen), min(5, len(seen))):
            try:
                Referee(watched.position, watched.game.phrasebook, watched.player + 1, True).resolve(text)
            except IllegalMove as error:
                if str(error).startswith(reasons):
                    assert refusal(watched, text) == str(error)
                    compared += 1
        watched.apply(chance.choice(watched.legal_moves()))
    assert compared


SECRETS = [
    "deck.top",
    "deck.top.value",
    "deck.bottom.hue",
    "me.next.hand.cards",
    "sum(c.value for c in me.next.hand)",
]
PRYING = {
    "pry": {
        "choose": {"taken": "me.next.hand", "given": "me.hand"},
        "unless": {"It is face down": "not taken.face_up"},
    },
    "guess": {"unless": {"Too low": "deck.top.value < 2", "Too high": "deck.top.value >= 2"}},
    "probe": {
        "when": "deck.top.value > 1",
        "choose": {"n": "0..deck.top.value"},
        "unless": {"Never": "true"},
    },
    "divide": {"when": "count(deck) > 99", "choose": {"n": "[6 // (deck.top.value - 1)]"}},
    "bid": {"choose": {"n": "1..40"}, "unless": {"{n} is odd, not {deck.top.value}": "n % 2 == 1"}},
}


def nosy_rules(seed):
    """Random rules whose reasons name secrets, and some actions that are refused for secret causes."""
    rules, chance = json.loads(Author(seed).game()), random.Random(seed)
    for action in rules["actions"].values():
        if "unless" in action:
            action["unless"] = {
                f"{reason} {{{chance.choice(SECRETS)}}}": test for reason, test in action["unless"].items()
            }
    rules["actions"] |= {
        name: {"offered": ["turn", "reply"], **PRYING[name]} for name in chance.sample([*PRYING], 3)
    }
    return tiny(json.dumps(rules), head="")


def twins(game, seed):
    """Yields two games and a seat, for as long as its views of them have been the same."""
    chance = random.Random(seed)
    one, seat = Watched(game, seed), chance.randrange(game.players)
    what, _, dealt = one.outcomes[0].partition(" gives ")
    cards, hands = dealt.split(), 2 * game.players
    hidden = [at for at in range(len(cards)) if at >= hands + 6 or (at < hands and at % game.players != seat)]
    for at, card in zip(hidden, chance.sample([cards[at] for at in hidden], len(hidden)), strict=True):
        cards[at] = card
    other = Watched(game, seed, [f"{what} gives {' '.join(cards)}"])
    while one.view(seat) == other.view(seat) and one.result is None and one.moves_made < 8:
        yield one, other, seat
        moves = [move for move in one.legal_moves() if move in other.legal_moves()]
        if not moves:
            return
        move = chance.choice(moves)
        one.apply(move)
        other.apply(move)


def typed_texts(watched, seat, chance):
    layout = watched.game.program.layout
    words = [
        *(face.name for face in layout.faces),
        *layout.place_numbers,
        "p1",
        "p2",
        "0",
        "1",
        "2",
        "3",
        "zzz",
    ]
    for name in layout.model.actions:
        yield from ([name, *chance.sample(words, length)] for length in (0, 1, 2))
    for move in chance.sample(legal := watched.legal_moves(seat), min(4, len(legal))):
        yield [move.action, *move.args[:-1]]
        yield [move.action, *move.args[:-1], chance.choice(words)]
        yield [move.action.upper(), *reversed(move.args)]


def told(watched, seat, texts):
    """All that a screen can get without making a move."""

    async def ask(words):
        try:
            return wide.next_step(watched, seat, words)
        except IllegalMove as error:
            raise Refused(str(error)) from None

    async def everything():
        found, completions = [], Completions(view, ask)
        for words in texts:
            found.append(refusal(watched, " ".join(words), seat))
            found.append(await completions.get_suggestion(" ".join(words) + " "))
            try:
                found.append(await ask(words))
            except Refused as error:
                found.append(str(error))
        return found

    view = wide.table_view(watched, seat)
    return view, asyncio.run(everything())


@cache
def twin_positions(seed):
    found = []
    try:
        game = nosy_rules(seed)
        for each in range(3):
            for one, other, seat in twins(game, each):
                if seat in one.waiting:
                    found.append((one.copy(), other.copy(), seat))
    except RulesError:
        pass  # random rules often fail in play
    return found


def differences(seeds):
    """For each pair of twins, whether the seat was told different things."""
    for seed in seeds:
        for one, other, seat in twin_positions(seed):
            texts = list(typed_texts(one, seat, random.Random(seed)))
            yield told(one, seat, texts) != told(other, seat, texts)


@pytest.mark.slow
def test_twin_games_of_random_rules_tell_a_seat_the_same(monkeypatch):
    monkeypatch.setattr(wide, "_FEW", 1)
    monkeypatch.setattr(wide, "_MOST_WORDS", 3)
    found = list(differences(range(16)))
    assert len(found) >= 40
    assert not any(found)


def judge_by_the_truth(monkeypatch):
    monkeypatch.setattr(Referee, "_known", lambda referee: referee._position)


def list_the_whole_source(monkeypatch):
    why_not = Referee._why_not

    def listing(referee, action, words):
        position, choice = referee._position, next(iter(action.choices), None)
        if action.name != "pry":
            return why_not(referee, action, words)
        cards = position.evaluate(choice.source, {action.me: referee._player})
        return f"Choose from {[position.layout.faces[position.faces[card]].name for card in cards]}."

    monkeypatch.setattr(Referee, "_why_not", listing)


@pytest.mark.parametrize("plant", [judge_by_the_truth, list_the_whole_source])
def test_the_twins_catch_a_planted_leak(plant, monkeypatch):
    plant(monkeypatch)
    assert any(differences(range(16)))
