"""Writes random but well-typed games, to try the compiler on shapes that nobody would think of."""

import json
import random
import re

TABLE = {
    "format": 1,
    "title": "Random",
    "players": 3,
    "kinds": {"hue": {"red": {"worth": 1}, "green": {"worth": 2}, "blue": {"worth": "count(open)"}}},
    "cards": {
        "pack": {"for": {"hue": "hue", "value": "range(1, 4)"}, "copies": 2, "into": "deck"},
    },
    "zones": {
        "deck": {"seen_by": "nobody"},
        "open": {},
        "hand": {"per": "player", "seen_by": "owner"},
        "board": {"grid": "3x2"},
    },
    "vars": {
        "total": {"start": 1},
        "chips": {"per": "player", "start": 2},
        "marked": {"type": "list of zones"},
        "favourite": {"type": "card"},
    },
}
DICE = {"copies": 2, "sides": {"value": "range(1, 4)"}, "into": "open"}

# For each type, its leaves and then its compound forms. `<type>` is any expression of that type, and
# `<type+item>` may also use a new name of the second type: `$` where the form has one, and otherwise `it`.
FORMS = {
    "number": (
        ["0", "1", "2", "total", "count(deck)"],
        [
            *(f"<number> {sign} <number>" for sign in "+-*"),
            "<number> % 3",
            "<number> // 2",
            "abs(<number>)",
            "<card>.value",
            "<player>.chips",
            "<player>.seat",
            "<hue>.worth",
            "<place>.column",
            "count(<cards>)",
            "count(<places>)",
            "index(<cards>, <card>)",
            "max(<number>, <number>)",
            "line_length(<place>)",
            "sum(<number+card> for $ in <cards>)",
            "max(<number+player> for $ in <players>)",
            "weigh(<card>, <number>)",
        ],
    ),
    "flag": (
        ["true", "total > 1", "count(open) == 0"],
        [
            *(f"<number> {sign} <number>" for sign in ["<", "==", ">=", "!="]),
            *(
                f"<{each}> {sign} <{each}>"
                for each in ["card", "place", "player", "hue"]
                for sign in ["==", "!="]
            ),
            *(f"<{each}> in <{each}s>" for each in ["card", "place", "player"]),
            *["<flag> and <flag>", "<flag> or <flag>", "not <flag>", "not <place>"] * 2,
            "count(<cards>) > 0",
            "<card>.face_up",
            *(
                f"{word}(<flag+{each}> for $ in <{each}s>)"
                for word in ["any", "all"]
                for each in ["card", "place"]
            ),
            "all(<flag+player> for $ in <players>)",
        ],
    ),
    "hue": (["red", "blue"], ["<card>.hue"]),
    "player": (["p1", "p3"], ["<player>.next", "<place>.owner", "first(<players>)"]),
    "card": (
        ["deck.top", "favourite", "open.bottom"],
        ["<place>.top", "first(<cards>)", "last(<cards>)", "max(<cards> by <number+card>)"],
    ),
    "place": (
        ["open", "a1", "b2", "p2.hand"],
        [
            "<player>.hand",
            "<card>.zone",
            "first(<places>)",
            "neighbour(<place>, right)",
            "board[<number> % 6]",
        ],
    ),
    "players": (
        ["players"],
        ["players_from(<player>)", "<players> where <flag+player>", "[<player>, <player>]"],
    ),
    "cards": (
        ["open.cards", "deck.cards[:4]"],
        [
            "<place>.cards",
            "<cards> where <flag+card>",
            "<cards> + <cards>",
            "<cards> - [<card>]",
            "<cards>[1:]",
            "above(<card>)",
            "unique(<cards>)",
            "sorted(<cards> by <number+card>)",
            "(<card+place> for $ in <places>)",
        ],
    ),
    "places": (
        ["board", "hand", "marked"],
        [
            "<places> where <flag+place>",
            "<places> - [<place>]",
            "<places> + [<place>]",
            "[<place>, <place>]",
            "reach(<place>, rays(orthogonal))",
            "slide(<place>, rays(orthogonal))",
        ],
    ),
}
COMMANDS = [
    "total = <number> % 7",
    "me.chips = (me.chips + <number>) % 5",
    "favourite = <card>",
    "marked = [<place>, <place>]",
    "move (<cards> where it) to SOMEWHERE",
    "move SOMEWHERE to SOMEWHERE",
    "move (<cards> where it) to bottom of SOMEWHERE",
    "hide <cards> where it",
    "reveal SOMEWHERE",
    "roll <cards> where it",
    "shuffle SOMEWHERE",
]
GUARDED = [
    ("deck", "deal 1 from deck to SOMEWHERE"),
    ("me.hand", "deal 1 from me.hand to SOMEWHERE"),
    ("me.hand", "move me.hand.top to SOMEWHERE"),
    ("favourite", "move favourite to SOMEWHERE face up"),
    ("a1 and me.hand", "swap a1.top with me.hand.top"),
    ("<flag>", "stop"),
]
PLACES = ["open", "deck", "me.hand", "me.next.hand", "a1", "board[<number> % 6]"]


class Author:
    def __init__(self, seed):
        self.random, self.names, self.may_call = random.Random(seed), 0, True

    def fresh(self):
        self.names += 1
        return f"name_{self.names}"

    def expression(self, type, scope, depth):
        leaves, forms = FORMS[type]
        named = [name for name, each in scope.items() if each == type]
        if depth <= 0 or self.random.random() < 0.2:
            return f"({self.random.choice(named if named and self.random.random() < 0.8 else leaves)})"
        forms = [form for form in forms if self.may_call or "weigh" not in form]
        form = self.random.choice([*forms, f"<{type}> if <flag> else <{type}>"])
        return f"({self.fill(form, scope, depth - 1)})"

    def fill(self, form, scope, depth=3):
        name = self.fresh() if "$" in form else "it"

        def part(found):
            return self.expression(found[1], scope | ({name: found[2]} if found[2] else {}), depth)

        form = re.sub("SOMEWHERE", lambda _: self.random.choice(PLACES), form)
        return re.sub(r"<([a-z]+)(?:\+([a-z]+))?>", part, form.replace("$", name))

    def steps(self, scope, depth, may_ask):
        steps = []
        for _ in range(self.random.randint(1, 3)):
            shape, name = self.random.randrange(8 if depth else 5), self.fresh()
            type = self.random.choice(["card", "place", "player"])
            if shape < 3:
                steps.append(self.fill(self.random.choice(COMMANDS), scope, 2))
            elif shape == 3:
                condition, command = self.random.choice(GUARDED)
                steps.append({"if": self.fill(condition, scope), "then": self.fill(command, scope, 1)})
            elif shape == 4:
                steps.append(self.fill(f"let {name} = <{type}>", scope))
                scope = scope | {name: type}
            elif shape == 5:
                body = self.steps(scope | {name: type}, depth - 1, may_ask)
                steps.append({"for": self.fill(f"{name} in <{type}s>", scope, 1), "do": body})
            elif shape == 6:
                then, otherwise = (self.steps(scope, depth - 1, may_ask) for _ in range(2))
                steps.append({"if": self.fill("<flag>", scope), "then": then, "else": otherwise})
            elif may_ask:
                steps.append(self.random.choice(["ask me.next for reply", "ask each of players for reply"]))
        return steps or ["total = 1"]

    def action(self, prompt):
        scope, choose = {"me": "player"}, {}
        for _ in range(self.random.randint(0, 2)):
            name, type = self.fresh(), self.random.choice(["card", "place", "place", "player"])
            choose[name] = {"from": self.fill(f"<{type}s>", scope, 2)}
            if self.random.random() < 0.15:
                choose[name]["when"] = self.fill("<flag>", scope, 1)
            scope = scope | {name: type}
        unless = {
            f"Reason {number}": self.fill("<flag>", scope, 3) for number in range(self.random.randint(0, 2))
        }
        action = {"offered": prompt, "choose": choose, "unless": unless}
        return {key: value for key, value in action.items() if value} | {
            "do": self.steps(scope, 2, prompt == "turn")
        }

    def game(self):
        self.may_call = False
        define = {"weigh(thing, extra)": self.fill("<number>", {"thing": "card", "extra": "number"})}
        self.may_call = True
        actions = {f"act_{number}": self.action("turn" if number else "reply") for number in range(4)}
        actions["pass"] = {"offered": ["turn", "reply"]}
        rounds = {"for": "player in players + players + players", "do": ["ask player for turn"]}
        opening = ["shuffle deck", "deal 2 from deck to each of hand", "deal 1 from deck to each of board"]
        cards = TABLE["cards"] | ({"dice": DICE} if self.random.random() < 0.3 else {})
        flow = {"main": [*opening, "ask p1 for reply", rounds]}
        result = {"score": self.fill("<number>", {"player": "player"})}
        sections = {"cards": cards, "define": define, "actions": actions, "flow": flow, "result": result}
        return json.dumps(TABLE | sections, indent=1)
