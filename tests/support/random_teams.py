"""Random games that also have `else if`, `let` in expressions and skipped questions."""

import json

from tests.support.random_rules import Author


class TeamAuthor(Author):
    def expression(self, type, scope, depth):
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

    def game(self):
        rules = json.loads(super().game())
        # With no pass, a prompt often has one move or none.
        rules["actions"]["narrow"] = self.action("corner", ())
        rules["flow"]["interlude(host, seen)"].append("ask host for corner unless forced")
        return json.dumps(rules, indent=1)
