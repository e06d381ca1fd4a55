"""Native code has several ways to follow a `slide`, and all must agree with the reference."""

import json

import pytest

from tests.support.oracle import play_every_way
from tests.support.tiny import tiny

PATTERNS = [
    "rays(orthogonal + diagonal)",
    "facing(me, rays([up, up_left], 2 if total % 2 == 0 else 1) + leaps(1, 2))",
    "facing(me.next, square.top.piece.moves)",
    "rays(orthogonal, total % 4)",
    "rays(left, 2) + rays(left) + leaps(0, 2)",
]
USES = [
    "sum((it.column + 30 * it.row) * index(@, it) for it in @)",
    "count(@ where it.top.piece == rook)",
    "any(it.top.piece == rook for it in @)",
    "first(@ where it).column",
    "sum(it.column * it.row for it in board if it in @)",
]


@pytest.mark.parametrize("size", ["8x8", "9x9", "4x3"])
@pytest.mark.parametrize("pattern", PATTERNS)
def test_the_back_ends_agree(size, pattern):
    values = [each.replace("@", f"slide(square, {pattern})") for each in USES]
    rules = {
        "format": 1,
        "players": 2,
        "kinds": {"piece": {"rook": {"moves": "rays(orthogonal)"}, "pawn": {"moves": "steps(up)"}}},
        "cards": {"men": {"for": {"piece": "piece"}, "copies": 20, "into": "box"}},
        "zones": {"box": {}, "board": {"grid": size}},
        "vars": {"total": 0} | {f"found{at}": 0 for at in range(len(values))},
        "actions": {
            "put": {
                "offered": "turn",
                "choose": {"square": "board + [box]"},
                "do": [
                    "deal 1 from box to square",
                    "total += 1",
                    *(
                        f"found{at} = {f'1 if {each} else 0' if each[0] == 'a' else each}"
                        for at, each in enumerate(values)
                    ),
                ],
            }
        },
        "flow": {"main": ["shuffle box", {"turns": "player", "do": "ask player for turn"}]},
    }
    assert play_every_way(tiny(json.dumps(rules), head=""), 0, moves=35) == 35


def test_a_game_with_too_many_rays_for_tables_plays_alike():
    far = "facing(me, rays(orthogonal + diagonal))"
    rules = {
        "format": 1,
        "players": 2,
        "cards": {"men": {"copies": 20, "into": "box"}},
        "zones": {"box": {}, "board": {"grid": "26x26"}},
        "actions": {
            "put": {
                "offered": "turn",
                "choose": {"square": f"rows(board)[count(box)] where a1 not in slide(it, {far})"},
                "do": "deal 1 from box to square",
            }
        },
        "flow": {"main": {"turns": "player", "do": "ask player for turn"}},
    }
    game = tiny(json.dumps(rules), head="")
    assert play_every_way(game, 0, moves=15) == 15
    assert "runtime.reach" in game.backend.module.text
