"""Random games that also have teams, melds, `log`, `else if`, `let` in expressions and skipped questions."""

import json

from tests.support.random_rules import Author

FORMS = {
    "number": ["<player>.team.honour", "count(<player>.team)", "sum(each.honour for each in teams)"],
    "flag": ["<player>.team == <player>.team", "<player> in owls", "<player>.team == larks"],
    "players": ["<player>.team.members", "owls.members + larks.members"],
    "numbers": ["flatten(best_split(subsets(<numbers>[:5], 2) by sum(it) % 4))"],
    "sets": [
        *["subsets(<cards>[:4], <number> % 3)", "subsets(<cards>[:4], 1..<number> % 4)"],
        *[
            "subsets(<cards>[:4], [3, 1])",
            "best_split(<sets>)",
            "best_split(<sets> by <number+cards> % 9 - 2)",
        ],
    ],
}
# Fixed, changing in the open, and dealt in secret. Each leaves somebody out, or lists somebody twice.
TEAMS = [
    {"owls": "[p1, p3]", "larks": "[p2, p3]"},
    {"owls": "players where it.chips > 2", "larks": "players where it.seat <= total"},
    {
        "owls": {"members": "players where it.hand.top.hue == red", "seen_by": "members"},
        "larks": {"members": "players - [p2]", "seen_by": "nobody"},
    },
]


class TeamAuthor(Author):
    def expression(self, type, scope, depth):
        if depth > 0 and type in FORMS and self.random.random() < (0.5 if type == "sets" else 0.1):
            return f"({self.fill(self.random.choice(FORMS[type]), scope, depth - 1)})"
        if depth <= 0 or self.random.random() > 0.08:
            return super().expression(type, scope, depth)
        name, named = self.fresh(), self.random.choice(["number", "card", "cards", "flag", "place", "player"])
        value = self.expression(named, scope, depth - 1)
        return f"[let {name} = {value}, {self.expression(type, scope | {name: named}, depth - 1)}]"

    def fill(self, form, scope, depth=3):
        skips = form.startswith("ask ") and "each of" not in form and self.random.random() < 0.6
        return super().fill(form, scope, depth) + " unless forced" * skips

    def control(self, scope, depth, asks):
        if self.random.random() > 0.3:
            return super().control(scope, depth, asks)
        keys = ["if", *["else if"] * self.random.randint(1, 2)]
        chain = [{key: self.fill("<flag>", scope, 2), "then": self.steps(scope, 0, asks)} for key in keys]
        return chain + [{"else": self.steps(scope, 0, asks)}] * self.random.randint(0, 1)

    def command(self, scope):
        if self.random.random() > 0.1:
            return super().command(scope)
        honour = self.fill("WHO.team.honour = <number> % 5", scope, 1)
        return {"if": self.fill("WHO.team", scope), "then": honour}

    def choices(self, scope):
        choose, scope = super().choices(scope)
        if len(choose) > 1 or self.random.random() > 0.4:
            return choose, scope
        name = self.fresh()
        groups = self.fill("(<sets> where all(each for each in it))[:6]", scope, 2)
        return choose | {name: groups}, scope | {name: "cards"}

    def game(self):
        rules = json.loads(super().game())
        rules["teams"], rules["log"] = self.random.choice(TEAMS), ["rolls", "open", "board", "heap"]
        rules["vars"]["honour"] = {"per": "team", "seen_by": "members"}
        rules["playtest"]["measure"]["melds"] = "count(best_split(subsets(deck.cards[:5], 2)))"
        # With no pass, a prompt often has one move or none.
        rules["actions"]["narrow"] = self.action("corner", ())
        rules["flow"]["interlude(host, seen)"].append("ask host for corner unless forced")
        return json.dumps(rules, indent=1)
