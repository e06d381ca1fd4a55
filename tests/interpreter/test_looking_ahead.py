import json
import re

import pytest

from interpreter import IllegalMove
from interpreter.inspection import inspect
from interpreter.knowledge.watched import Watched
from rulesdsl import RulesError, limits
from tests.support import random_rules
from tests.support.oracle import play_every_way
from tests.support.tiny import NUMBERED_CARDS, everything_about, log_of, played, tiny

TABLE = """
players: 2
zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
  pile: {}
  bin: {}
vars:
  total: {start: 0, title: Total}
  other: {start: 0, title: Other}
  secret: {per: player, start: 3, seen_by: owner}
"""
MAIN = {
    "main": [
        "deal 2 from deck to each of hand",
        {"turns": "player", "while": "other < 6", "do": "ask player for turn"},
    ]
}


def text_of(actions, flow=None, define=None):
    offered = {name: {"offered": "turn", **action} for name, action in actions.items()}
    sections = {"actions": offered, "flow": MAIN | (flow or {}), "define": define}
    return TABLE + "".join(f"{name}: {json.dumps(each)}\n" for name, each in sections.items() if each)


def game_of(*parts, **named):
    game = tiny(text_of(*parts, **named))
    assert play_every_way(game, 0, moves=6)
    return game


def adding(**keys):
    return {"choose": {"amount": "1..4"}, "do": "total += amount"} | keys


def legal(game, *moves):
    state = game.start(0)
    for move in moves:
        state.apply(move)
    return list(map(str, state.legal_moves()))


WAIT = {"wait": {"do": "other += 1"}}


def test_a_rule_sees_the_move_made_and_gives_its_reason():
    rules = {
        "That would make {afterwards(total)}": "afterwards(total) > 5",
        "Not four": "afterwards(total == 4)",
    }
    game = game_of({"add": adding(unless=rules), **WAIT})
    assert legal(game, "add 3") == ["add 2", "wait"]
    for move, reason in [("add 1", "Not four."), ("add 4", "That would make 7.")]:
        with pytest.raises(IllegalMove, match=f"^{reason}$"):
            played(game, "add 3", move)


def test_a_reason_is_found_past_cards_that_the_mover_cannot_see():
    rules = {"Too many": "afterwards(count(me.next.hand) > 4)", "Too few": "afterwards(count(deck) < 3)"}
    game = game_of({"give": adding(do="deal amount from deck to me.next.hand", unless=rules), **WAIT})
    for move, reason in [("give 3", "Too many."), ("give 2", "Too few.")]:
        with pytest.raises(IllegalMove, match=f"^{reason}$"):
            played(game, move)


@pytest.mark.parametrize("is_nested", [False, True])
@pytest.mark.parametrize(
    "step",
    [
        "shuffle deck",
        "roll pile",
        "pick one from 1..2",
        "deal 1 from me.hand to bin",
        "ask me for reply",
        "end",
        "win me",
    ],
)
def test_it_stops_at_the_first_chance_or_ask(step, is_nested):
    # A procedure that leads back to itself is never written out in its caller.
    flow = {"detour(depth)": [{"if": "depth", "then": "detour(depth - 1)", "else": step}, "total += 10"]}
    steps = ["total += amount", "detour(1)" if is_nested else step, "total += 100"]
    actions = {"add": adding(do=steps, unless={"No": "afterwards(total) != total + 2"}), **WAIT}
    game = game_of(actions | {"agree": {"offered": "reply"}}, flow)
    assert legal(game) == ["add 2", "wait"]


def test_it_goes_on_past_a_deal_from_the_top_and_a_procedure_that_stops():
    steps = ["deal 1 from deck to bin", "deal 0 from me.hand to bin", "early", "total += amount"]
    actions = {
        "add": adding(when="deck", do=steps, unless={"No": "afterwards(total + count(bin)) != 3"}),
        **WAIT,
    }
    assert legal(game_of(actions, {"early": ["stop", "total += 10"]})) == ["add 2", "wait"]


def test_it_leaves_no_trace():
    steps = ["say Look!", "reveal deck.top", "deal 1 from deck to pile", "secret_up", "shuffle deck"]
    flow = {"secret_up": "me.secret += 1"}
    games = [
        game_of({"peek": {"when": "deck", "do": steps, "unless": {"No": rule}}, **WAIT}, flow)
        for rule in ("afterwards(count(pile) + me.secret > 99)", "false")
    ]
    looking, plain = (everything_about(played(game, "wait", "peek")) for game in games)
    assert looking == plain
    assert len({game.start(0)._position.luck for game in games}) == 1


def test_a_label_and_the_log_can_look_ahead():
    game = game_of({"add": adding(label="Make {afterwards(total)}", log="Now {afterwards(total)}")})
    state = played(game, "add 3")
    assert log_of(state, 0) == ["Now 3"]
    assert [each["label"][0]["text"] for each in state.view(1).to_dict()["moves"]] == [
        f"Make {n}" for n in (4, 5, 6, 7)
    ]


def test_it_is_paid_for():
    steps = {"repeat": 30_000, "do": "total += 1"}
    game = tiny(
        text_of(
            {"add": {"choose": {"amount": "1..100"}, "do": steps, "unless": {"No": "afterwards(total < 0)"}}}
        )
    )
    for start in (game.start, lambda seed: Watched(game, seed)):
        with pytest.raises(RulesError, match="steps"):
            start(0)


def test_steps_that_cannot_matter_are_not_run():
    steps = ["total += amount", {"repeat": 30_000, "do": "other += 0"}]
    actions = {
        "add": {"choose": {"amount": "1..100"}, "do": steps, "unless": {"No": "afterwards(total > 1)"}}
    }
    assert legal(tiny(text_of(actions))) == ["add 1"]


def test_a_pass_that_asks_about_its_own_prompt_leaves_itself_out():
    actions = {
        "add": adding(unless={"Too much": "afterwards(total) > 4"}),
        "pass": {"when": "stuck", "do": "other += 1"},
    }
    game = game_of(actions, define={"stuck": "not can(me, turn)"})
    assert (legal(game, "add 3"), legal(game, "add 4")) == (["add 1"], ["pass"])


def test_a_rule_that_asks_about_its_own_action_sees_only_the_rules_above_it():
    rules = {
        "Not four": "amount == 4",
        "Add the most": "beaten(amount)",
        "Not three": "amount == 3 and total > 0",
    }
    define = {"beaten(mine)": "can(me, add where amount > mine)"}
    game = game_of({"add": adding(unless=rules), **WAIT}, define=define)
    assert (legal(game), legal(game, "add 3")) == (["add 3", "wait"], ["wait"])


def test_questions_nest():
    """Whoever makes exactly 7 wins, so 2 is the only sound opening."""
    rules = {
        "Past 7": "afterwards(total) > 7",
        "That loses": "afterwards(can(me.next, add where afterwards(wins)))",
    }
    define = {
        "wins": "total == 7 or not can(me, add where afterwards(not finishes))",
        "finishes": "can(me, add where afterwards(total == 7))",
    }
    game = game_of({"add": adding(unless=rules), **WAIT}, define=define)
    assert legal(game) == ["add 2", "wait"]


def test_can_passes_a_prompts_arguments_and_tries_every_kind_of_choice():
    choose = {"cards": {"from": "me.hand", "count": "many"}, "spot": {"from": "[pile]", "when": "many == 1"}}
    actions = {
        "drop": {"offered": "shed(many)", "choose": choose, "do": "move cards to bin"},
        "demand": {
            "choose": {"many": "(0..4) where can(me.next, shed(it))"},
            "do": "ask me.next for shed(many)",
        },
        "probe": {"choose": {"many": "(0..4) where can(me, drop(it) where spot == pile)"}},
        "ghost": {"when": "can(none, shed(0))"},
    }
    assert legal(game_of(actions)) == ["demand 0", "demand 1", "demand 2", "probe 1"]


def test_a_files_own_names_hide_the_new_functions():
    define = {"can(a, b)": "a < b", "afterwards(a)": "a + 1", "times_faced(a)": "a"}
    game = game_of({"add": adding(unless={"No": "can(afterwards(amount), times_faced(5))"})}, define=define)
    assert legal(game) == ["add 4"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"when": "afterwards(total > 1)"}, "no move here"),
        ({"do": "total = afterwards(total)"}, "no move here"),
        ({"unless": {"No": "afterwards(afterwards(total))"}}, "no move here"),
        ({"unless": {"No": "afterwards()"}}, "takes 1 argument"),
        ({"when": "can(me, tunr)"}, "no prompt or action named `tunr`"),
        ({"when": "can(me, 3)"}, "must be a prompt or an action"),
        ({"when": "can(me, add(3))"}, "takes no arguments"),
        ({"when": "can(me, add where amount > 1)"}, "depend on this"),
        ({"when": "times_faced(pile)"}, "takes a player"),
        ({"when": "times_faced(me, 'words')"}, "a zone, a variable"),
        ({"unless": {"No": "times_faced(me, amount)"}}, "noted at every move"),
    ],
)
def test_mistakes_are_explained(keys, message):
    with pytest.raises(RulesError) as caught:
        tiny(text_of({"add": adding(**keys)}))
    (found,) = caught.value.diagnostics
    assert message in f"{found.message} {found.help}"


@pytest.mark.parametrize(
    ("step", "key", "question", "is_refused"),
    [
        ("deal 1 from deck to me.hand", "unless", "sum(it.value for it in me.hand) > 99", True),
        ("deal 1 from deck to pile", "unless", "pile.top.value > 99", True),
        ("deal 1 from deck to pile", "label", "pile.top.value", True),
        ("total += 1", "unless", "any(it.value > 99 for it in me.next.hand)", True),
        ("total = me.next.secret", "unless", "total > 99", True),
        ("total = me.secret", "unless", "total > 99", False),
        ("deal 1 from deck to me.hand", "unless", "count(me.hand) > 99", False),
        ("move me.hand to pile", "unless", "pile.top.value > 99", False),
        ("move me.hand to me.next.hand", "unless", "count(me.next.hand) > 99", False),
    ],
)
def test_check_refuses_to_look_at_what_the_mover_cannot_see(tmp_path, step, key, question, is_refused):
    rule = {"No": f"afterwards({question})"} if key == "unless" else f"{{afterwards({question})}}"
    path = tmp_path / "game.yaml"
    path.write_text(NUMBERED_CARDS + text_of({"act": {"when": "deck", "do": step, key: rule}, **WAIT}))
    errors = [each.code for each in inspect(str(path)).diagnostics if each.severity == "error"]
    assert errors == ["foresight"] * is_refused


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(25))
def test_afterwards_foretells_what_random_steps_do(seed):
    author, mover = random_rules.Author(seed), {"me": "player"}
    author.risk, author.barred = 0, ("shuffle", "roll", "deal", "win", "end", "tidy", "weigh", "climb")
    steps = None
    while not steps or re.search(r"\bpick\b", json.dumps(steps)):
        steps = [each for _ in range(3) for each in author.steps(mover, 2)]
    questions = [author.fill(f"<{type}>", mover, 2) for type in ("number", "cards", "places") * 3]
    questions += ["total", "noted", "marked", "open.cards", "me.chips"]
    label = "".join(f"{{afterwards({each})}}{{{each}}}" for each in questions)
    sections = {
        "players": 3,
        "cards": random_rules.CARDS,
        "vars": random_rules.TABLE["vars"] | author.card_vars,
        "actions": {"act": {"offered": "turn", "label": label, "do": steps}},
        "flow": {
            "main": ["deal 2 from deck to each of hand + board", {"repeat": 5, "do": "ask p1 for turn"}]
        },
    }
    game = tiny(json.dumps(random_rules.TABLE | sections), head="")
    (action,), position = game.program.actions, game.reference.start(seed)
    for _ in range(3):
        foretold = [position.evaluate(each, {action.me: 1}) for each in action.label[::2]]
        position.play(0)
        assert [position.evaluate(each, {action.me: 1}) for each in action.label[1::2]] == foretold


REPEATING = {
    "lay": {"choose": {"card": "me.hand"}, "do": "move card to pile"},
    "take": {"when": "pile", "do": "move pile.top to me.hand"},
    "mix": {"do": "shuffle deck"},
    "count": {"do": "total += 1"},
}


@pytest.mark.parametrize(
    ("parts", "moves", "times"),
    [
        ("me, pile", [], 0),
        ("me, pile", ["mix"] * 4, 2),
        ("players, pile", ["mix"] * 4, 4),
        ("me, pile", ["count", "count"], 1),
        ("me, pile, total", ["count", "count"], 0),
        ("me, pile", ["lay 8", "mix"], 0),
        ("me, pile", ["lay 8", "take"], 1),
        ("me, pile, hand", ["lay 8", "take"], 0),
        # Nobody can tell that these hidden cards have changed.
        ("me, deck", ["mix", "mix"], 1),
        ("me, hand", ["lay 8", "take", "mix", "lay 7", "take", "mix"], 1),
        ("me, deck.cards", ["mix", "mix"], 0),
    ],
)
def test_what_makes_a_position(parts, moves, times):
    game = game_of(REPEATING | {"tell": {"choose": {"times": f"[times_faced({parts})]"}}})
    assert legal(game, *moves)[-1] == played(game, *moves).legal_moves()[-1] == f"tell {times}"


def test_a_position_is_forgotten_in_the_end_so_that_a_game_does_not_grow():
    game = game_of({"tell": {"choose": {"times": "[times_faced(players, pile)]"}}})
    state, sizes = game.start(0), []
    for _ in range(limits.POSITIONS_REMEMBERED + 50):
        state.apply(state.legal_moves()[0])
        sizes.append(len(state._position._data))
    assert state.legal_moves() == (f"tell {limits.POSITIONS_REMEMBERED}",)
    assert len(set(sizes[-50:])) == 1
