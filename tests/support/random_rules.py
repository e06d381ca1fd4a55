"""Writes random but well-typed games in the whole language, to try shapes that nobody would think of."""

import json
import random
import re

from tests.support.random_foresight import add_foresight

TABLE = {
    "format": 1,
    "title": "Random",
    "options": {"size": 2, "wild": False},
    "kinds": {
        "hue": {
            "red": {"letter": "R", "worth": 1, "beats(other)": "other == green"},
            "green": {"letter": "G", "worth": 2, "beats(other)": "other > green"},
            "blue": {"letter": "B", "worth": "count(open)", "beats(other)": "total > 2"},
        }
    },
    "zones": {
        "deck": {"seen_by": "nobody"},
        "open": {},
        "hand": {"per": "player", "seen_by": "owner"},
        "board": {"grid": "3x2"},
        "under": {"per": ["hand"], "seen_by": "nobody"},
        "heap": {"per": "hue", "holds": 9, "ordered": False},
        "shelf": {"look": "row"},
    },
    "vars": {
        "total": {"start": 1, "title": "Total"},
        "chips": {"per": "player", "start": 2, "seen_by": "owner"},
        "heat": {"per": ["board"], "start": 0},
        "price": {"per": "hue", "start": 3},
        "marked": {"type": "list of zones"},
        "noted": {"type": "list of numbers"},
        "sets": {"type": "list of list of cards"},
        "favourite": {"type": "card"},
        "stock": {"per": ["player", "hue"], "start": 1, "title": "Stock"},
        "nesting": 0,
    },
}
# Only some games have these, since they change how every card is written and known.
CARD_VARS = {
    "wear": {"per": "card", "start": 0, "title": "Wear"},
    "charge": {"per": ["pack", "hue"], "start": 1, "seen_by": "owner"},
    "link": {"per": "card", "type": "card"},
}
CARDS = {
    "pack": {"for": {"hue": "hue", "value": "range(1, 4)"}, "copies": 2, "into": "deck"},
    "dice": {"copies": 2, "sides": {"value": "range(1, 4)"}, "into": "open"},
    "plan": {"pictures": {"layout": "hue"}, "sides": {"layout": ["R./.G", "BB"]}, "into": "shelf"},
}

# For each type, its leaves and then its compound forms. `<type>` is any expression of that type, and
# `<type+item>` may also use a new name of the second type: `$` where the form has one, and otherwise `it`.
FORMS = {
    "number": (
        ["0", "1", "2", "total", "count(deck)", "options.size", "count(players)"],
        [
            *(f"<number> {sign} <number>" for sign in "+-*"),
            *["<number> % 3", "<number> // 2", "<number> % -4", "<number> // -3", "-<number>"],
            *["abs(<number>)", "<card>.value", "<player>.chips", "<player>.seat", "<hue>.worth"],
            *["<place>.column", "<place>.row", "<place>.heat", "<hue>.price"],
            *["<card>.wear", "<card>.charge[<hue>]", "<player>.stock[<hue>]"],
            *(f"count(<{each}>)" for each in ["cards", "places", "numbers", "lines", "sets"]),
            *["index(<cards>, <card>)", "index(<lines>, <places>)", "index(<numbers>, <number>)"],
            *["max(<number>, <number>)", "min(<numbers>)", "sum(<numbers>)", "last(<numbers>)"],
            "line_length(<place>)",
            "matching(board, <picture>)",
            "sum(<number+card> for $ in <cards>)",
            "sum(<flag+place> for $ in <places>)",
            "max(<number+player> for $ in <players>)",
            "weigh(<card>, <number>)",
            "climb(<number> % 5, <cards>)",
        ],
    ),
    "flag": (
        ["true", "total > 1", "count(open) == 0", "options.wild"],
        [
            *(f"<number> {sign} <number>" for sign in ["<", "<=", "==", ">=", ">", "!="]),
            *(
                f"<{each}> {sign} <{each}>"
                for each in ["card", "place", "player", "hue", "cards", "text"]
                for sign in ["==", "!="]
            ),
            *(f"<{each}> in <{each}s>" for each in ["card", "place", "player", "number"]),
            *["<flag> and <flag>", "<flag> or <flag>", "not <flag>", "not <place>"] * 3,
            *["count(<cards>) > 0", "<card>.face_up", "<hue>.beats(<hue>)", "<player> < <player>"],
            *["<cards> in <sets>", "<sets> == <sets>", "<place> not in <places>", "not <text>"],
            "<pattern> == <pattern>",
            "matches(board, <picture>)",
            "can_match(board, [<picture>, <picture>], <cards>)",
            *(
                f"{word}(<flag+{each}> for $ in <{each}s>)"
                for word in ["any", "all"]
                for each in ["card", "place", "player"]
            ),
            "any(<flag+number> for $ in <numbers> if $ != 1)",
        ],
    ),
    "text": (['"a"', '""', "red.title"], ["<hue>.title", "<hue>.symbol"]),
    "hue": (["red", "blue"], ["<card>.hue", "first(pictured(<picture>))", "max(hue by <number+hue>)"]),
    "direction": (["right", "up_left"], ["(orthogonal + diagonal)[<number> % 8]"]),
    "picture": (["plan[0].layout"], ["<card>.layout", "last(sides(plan[0].layout))"]),
    "pattern": (
        ["rays(orthogonal)", "steps(diagonal)"],
        [
            *["steps(<direction>)", "rays([<direction>, up], <number>)", "leaps(<number>, 1)"],
            *["facing(<player>, <pattern>)", "<pattern> + <pattern>"],
        ],
    ),
    "player": (["p1", "p3"], ["<player>.next", "<player>.previous", "<place>.owner", "first(<players>)"]),
    "card": (
        ["deck.top", "favourite", "open.bottom"],
        [
            *["<place>.top", "first(<cards>)", "last(<cards>)", "first(<cards> where <flag+card>)"],
            "<card>.link",
            *["max(<cards> by <number+card>)", "min(<cards> by [<number+card>, <number+card>])"],
        ],
    ),
    "place": (
        ["open", "a1", "b2", "p2.hand"],
        [
            *["<player>.hand", "<card>.zone", "<hue>.heap", "<place>.under", "<place>.parent"],
            *["first(<places>)", "board[<number> % 6]", "neighbour(<place>, <direction>)"],
            "square(board, <number>, <number>)",
        ],
    ),
    "players": (
        ["players"],
        ["players_from(<player>)", "<players> where <flag+player>", "[<player>, <player>]"],
    ),
    "numbers": (
        ["noted", "range(3)"],
        [
            *["0..<number> % 4", "range(<number> % 5, 4)", "[<number>, <number>]", "sides(<card>.value)"],
            *["(<number+card> for $ in <cards>)", "sorted(<numbers>)", "unique(<numbers>)"],
            *["<numbers> - <numbers>", "<player>.stock", "<card>.charge"],
        ],
    ),
    "cards": (
        ["open.cards", "deck.cards[:4]", "pack[-3:]"],
        [
            *["<place>.cards", "<cards> where <flag+card>", "<cards> + <cards>", "<cards> - [<card>]"],
            *["<cards>[1:]", "<cards>[<number>:<number>]", "above(<card>)", "unique(<cards>)"],
            *["reversed(<cards>)", "sorted(<cards> by <number+card>)", "flatten(<sets>)"],
            *["(<card+place> for $ in <places>)", "flatten(<places>)", "first(<sets>)"],
            "(each for $ in <places> for each in $ if <flag+place>)",
        ],
    ),
    "sets": (
        ["sets"],
        ["[<cards>, <cards>]", "(<cards+player> for $ in <players>)", "unique(<sets>)", "<sets> - [<cards>]"],
    ),
    "places": (
        ["board", "hand", "marked"],
        [
            *["<places> where <flag+place>", "<places> - [<place>]", "<places> + [<place>]"] * 2,
            *["[<place>, <place>]", "reach(<place>, <pattern>)", "slide(<place>, <pattern>)"],
            "last(<lines>)",
        ],
    ),
    "lines": (
        ["rows(board)", "columns(board)"],
        ["lines(board, <number>)", "lines_through(<place>, <number>)", "rows(<places>)", "columns(<places>)"],
    ),
}
# These often fail, which must happen alike everywhere.
RISKY = {
    "number": [
        *["<number> // <number>", "<number> % <number>", "reversed(<numbers>)[<number>]"],
        *["9223372036854775807 - <number>", "<number> * 4611686018427387904"],
    ],
    "card": ["<cards>[<number>]"],
}
COMMANDS = [
    "total = <number> % 7",
    "total += 1",
    "WHO.chips = (WHO.chips + <number>) % 5",
    "b1.heat -= <number> % 3",
    "red.price = <number> % 9",
    "WHO.stock[blue] = <number> % 4",
    "plan[0].layout = sides(plan[0].layout)[<number> % 2]",
    "pack[<number> % 18].wear = <number> % 3",
    "pack[<number> % 18].charge[green] += 1",
    "cards[<number> % 19].link = <card>",
    "favourite = <card>",
    "marked = [<place>, <place>]",
    "noted = (noted + <numbers>)[-4:]",
    "sets = <sets>[:3]",
    "move (<cards> where it) to SOMEWHERE",
    "move SOMEWHERE to SOMEWHERE",
    "move [SOMEWHERE, SOMEWHERE] to SOMEWHERE face up",
    "move (<cards> where it) to bottom of SOMEWHERE",
    "deal min(2, count(deck) // 3) from deck to each of [SOMEWHERE, SOMEWHERE, SOMEWHERE]",
    "deal count(WHO.hand) from WHO.hand to SOMEWHERE face up",
    "hide <cards> where it",
    "reveal SOMEWHERE",
    "reveal (<cards> where it) to <players>",
    "roll <cards> where it",
    "flip <cards> where it",
    "shuffle SOMEWHERE",
    "shuffle <places>",
    "say {<number>} and {<cards>} for {<player>}",
    "tidy(<place>, <number>)",
]
GUARDED = [
    ("deck", "deal 1 from deck to SOMEWHERE"),
    ("WHO.hand", "deal 1 from WHO.hand to SOMEWHERE"),
    ("WHO.hand", "move WHO.hand.top to SOMEWHERE"),
    ("favourite", "move favourite to SOMEWHERE face up"),
    ("a1 and WHO.hand", "swap a1.top with WHO.hand.top"),
    ("count(deck) > 1", "swap deck.top with deck.cards[-2]"),
    ("WHO.hand", "WHO.hand.top.wear += 1"),
    ("open", "open.top.wear += 1"),
    ("open.top and open.top not in pack + plan", "open.top.value = 1 + <number> % 3"),
    ("<flag>", "stop"),
    ("total == 5 and <flag>", "win <players>"),
    ("total == 6 and <flag>", "end"),
]
RISKY_COMMANDS = [
    *["move <card> to <place>", "deal <number> from <place> to each of <places>", "swap <card> with <card>"],
    *["roll <cards>", "reveal <card>", "<player>.chips = <number>", "pick lost from <cards>"],
    *["<card>.wear = <number>", "<card>.charge[<hue>] = 2", "<player>.stock[<hue>] += 1"],
    "<card>.layout = <picture>",
]
PLACES = ["open", "deck", "WHO.hand", "WHO.next.hand", "a1", "board[<number> % 6]", "WHO.hand.under"]
CHOOSABLE = ["card", "card", "place", "place", "player", "number"]


class Author:
    forms = FORMS

    def __init__(self, seed):
        self.random, self.names = random.Random(seed), 0
        self.risk = self.random.choice([0, 0, 0.03])
        # The definitions and procedures that the rule being written must not use.
        self.barred = ()
        self.card_vars = CARD_VARS if self.random.random() < 0.5 else {}
        self.has_dice, self.recurses = (self.random.random() < 0.5 for _ in range(2))

    def fresh(self):
        self.names += 1
        return f"name_{self.names}"

    def one_of(self, forms):
        missing = [f".{name}" for name in CARD_VARS if name not in self.card_vars]
        barred = [*self.barred, *missing, *[".value ="] * (not self.has_dice)]
        return self.random.choice([each for each in forms if not any(name in str(each) for name in barred)])

    def expression(self, type, scope, depth):
        leaves, forms = self.forms[type]
        named = [name for name, each in scope.items() if each == type]
        if depth <= 0 or self.random.random() < 0.2:
            return f"({self.random.choice(named if named and self.random.random() < 0.8 else leaves)})"
        forms = [*forms, f"<{type}> if <flag> else <{type}>"]
        form = self.one_of(RISKY.get(type, forms) if self.random.random() < self.risk else forms)
        return f"({self.fill(form, scope, depth - 1)})"

    def fill(self, form, scope, depth=3):
        name = self.fresh() if "$" in form else "it"

        def part(found):
            return self.expression(found[1], scope | ({name: found[2]} if found[2] else {}), depth)

        form = re.sub("SOMEWHERE", lambda _: self.random.choice(PLACES), form)
        form = form.replace("WHO", "me" if "me" in scope else "p2").replace("$", name)
        return re.sub(r"<([a-z]+)(?:\+([a-z]+))?>", part, form)

    def steps(self, scope, depth, asks=()):
        steps = []
        for _ in range(self.random.randint(1, 3)):
            if asks and self.random.random() < 0.2:
                ask = self.fill(self.random.choice(asks), scope, 1)
                nested = {"if": "nesting < 3", "then": ["nesting += 1", ask, "nesting -= 1"]}
                steps.append(nested if self.recurses else ask)
            elif depth and self.random.random() < 0.35:
                steps += self.control(scope, depth - 1, asks)
            elif self.random.random() < 0.25:
                step, scope = self.naming(scope)
                steps.append(step)
            else:
                steps.append(self.command(scope))
        return steps

    def command(self, scope):
        if self.random.random() < 0.25:
            condition, command = self.one_of(GUARDED)
            return {"if": self.fill(condition, scope, 2), "then": self.fill(command, scope, 1)}
        return self.fill(
            self.one_of(RISKY_COMMANDS if self.random.random() < self.risk else COMMANDS), scope, 2
        )

    def naming(self, scope):
        lets = [name for name in scope if name.startswith("let_")]
        if lets and self.random.random() < 0.5:
            name = self.random.choice(lets)
            return self.fill(f"{name} = <{scope[name]}>", scope, 2), scope
        name = f"let_{self.fresh()}"
        if self.random.random() < 0.3:
            type = self.random.choice(CHOOSABLE)
            return self.fill(f"pick {name} from <{type}s> + [<{type}>]", scope, 1), scope | {name: type}
        type = self.random.choice([*CHOOSABLE, "cards", "sets", "flag", "text"])
        return self.fill(f"let {name} = <{type}>", scope), scope | {name: type}

    def control(self, scope, depth, asks):
        shape, name, type = self.random.randrange(6), self.fresh(), self.random.choice(CHOOSABLE)
        if shape < 2:
            then, otherwise = (self.steps(scope, depth, asks) for _ in range(2))
            return [{"if": self.fill("<flag>", scope), "then": then, "else": otherwise}]
        if shape == 2:
            body = self.steps(scope | {name: type}, depth, asks)
            return [{"for": self.fill(f"{name} in <{type}s>[:4]", scope, 1), "do": body}]
        if shape == 3:
            return [{"repeat": self.fill("<number> % 3", scope, 1), "do": self.steps(scope, depth, asks)}]
        loop = {"while": self.fill(f"{name} < 2 and <flag>", scope, 1)}
        if shape == 5:
            loop = {"turns": f"{name}_turn from p2", **loop}
            scope = scope | {f"{name}_turn": "player"}
        return [f"let {name} = 0", loop | {"do": [f"{name} += 1", *self.steps(scope, depth, asks)]}]

    def choices(self, scope):
        choose = {}
        for _ in range(self.random.randint(0, 2)):
            name, type, kind = self.fresh(), self.random.choice(CHOOSABLE), self.random.random()
            choose[name] = {"from": self.fill(f"<{type}s>", scope, 2)}
            if kind < 0.2:
                bounds = self.random.choice([{"count": 2}, {"min": 0, "max": "total % 3"}])
                choose[name] = {"from": choose[name]["from"] + "[:5]", **bounds}
            if self.random.random() < 0.2:
                choose[name]["when"] = self.fill("<flag>", scope, 1)
            if self.random.random() < 0.1:
                choose[name]["seen_by"] = "me"
            scope = scope | {name: type + "s" * (kind < 0.2)}
        return choose, scope

    def action(self, offered, asks):
        scope = {"me": "player"} | ({"stake": "number", "shown": "cards"} if "(" in offered else {})
        action = {"offered": offered}
        if self.random.random() < 0.3:
            action["when"] = self.fill("<flag>", scope, 1)
        action["choose"], scope = self.choices(scope)
        reasons = range(self.random.randint(0, 2))
        action["unless"] = {f"Reason {number}": self.fill("<flag>", scope) for number in reasons}
        if self.random.random() < 0.3:
            action["ends"] = self.fill("<flag>", scope, 1)
        if self.random.random() < 0.3:
            action["log"] = self.fill("{me} does {<number>} to {<card>}", scope, 2)
        action["do"] = self.steps(scope, 2, asks)
        return {key: value for key, value in action.items() if value}

    def definitions(self):
        self.barred = ("weigh", "climb")
        weigh = self.fill("<number>", {"thing": "card", "extra": "number"})
        self.barred = ("climb",)
        foot = self.fill("<number>", {"rest": "cards"}, 2)
        self.barred = ()
        return {
            "weigh(thing, extra)": weigh,
            "climb(height, rest)": f"{foot} if height <= 0 else 1 + climb(height - 1, rest[1:])",
        }

    def procedures(self, replies):
        self.barred = ("tidy",)
        tidy = self.steps({"spot": "place", "amount": "number"}, 1)
        self.barred = ()
        if self.recurses:
            again = {
                "if": "amount != 0",
                "then": self.fill("tidy(<place>, min(abs(amount), 3) - 1)", {"spot": "place"}, 1),
            }
            tidy.insert(self.random.choice([0, len(tidy)]), again)
        interlude = self.steps(
            {"host": "player", "seen": "cards"}, 1, replies + ["interlude(p3, <cards>)"] * self.recurses
        )
        opening = ["shuffle deck", "deal 2 from deck to each of hand", "deal 1 from deck to each of board"]
        turn = self.random.choice(["ask player for turn", "ask player for turn while total % 4"])
        rounds = {
            "for": "player in players + players + players",
            "do": [turn, "interlude(player, open.cards)"],
        }
        return {
            "main": [*opening, "ask p1 for reply(1, open.cards)", rounds],
            "tidy(spot, amount)": tidy,
            "interlude(host, seen)": interlude,
        }

    def game(self):
        replies = [
            "ask WHO.next for reply(<number>, <cards>)",
            "ask each of (<players> where it) for reply(<number>, <cards>)",
            "ask WHO for reply(<number>, <cards>) while <flag>",
        ]
        asks = [*replies, "interlude(me, <cards>)"]
        actions = {f"act_{number}": self.action("turn", asks) for number in range(3)}
        actions |= {
            f"answer_{number}": self.action("reply(stake, shown)", asks * self.recurses)
            for number in range(2)
        }
        actions["pass"] = {"offered": ["turn", "reply"], "ends": True}
        result = {"score": self.fill("<number>", {"player": "player"})}
        if self.random.random() < 0.5:
            result["wins"] = self.fill("<flag> and true", {"player": "player"}, 2)
        playtest = {
            "group_by": {"kept": self.fill(f"<{self.random.choice(CHOOSABLE)}>", {"player": "player"}, 2)},
            "measure": {"figure": self.fill("<number>", {}, 2)},
        }
        cards = {name: group for name, group in CARDS.items() if name != "dice" or self.has_dice}
        sections = {
            "players": self.random.choice([3, 3, 4]),
            "cards": cards,
            "vars": TABLE["vars"] | self.card_vars,
            "define": self.definitions(),
            "actions": actions,
            "flow": self.procedures(replies),
            "result": result,
            "playtest": playtest,
        }
        add_foresight(self, sections)
        return json.dumps(TABLE | sections, indent=1)
