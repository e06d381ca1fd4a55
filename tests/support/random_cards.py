"""Random games whose cards have their own choices, steps, triggers and changes to definitions."""

import json

from tests.support.random_rules import Author

NAMES = ["anvil", "bell", "comet", "drum"]
PLACES = ["me.hand", "me.hand", "open", "hand", "me.hand + open", "cards", "me.hand.under", "[open.top]"]
# What each event's triggers can read. The first two are actions.
EVENTS = {
    "pass": {},
    "invoke": {"art": "card"},
    "tidy(where_to, much)": {"where_to": "place", "much": "number"},
    "interlude": {"host": "player", "seen": "cards"},
}
OWN = {"this": "card", "me": "player"}


class CardAuthor(Author):
    def expression(self, type, scope, depth):
        forms = {
            "flag": ["<card> == bell", "anvil in <cards>", "<card>.name in names(<cards>)"],
            "number": ["count(names(<cards>))", "<card>.name.value"],
            "place": ["<card>.rack"],
        }
        if depth > 0 and type in forms and self.random.random() < 0.1:
            return f"({self.fill(self.random.choice(forms[type]), scope, depth - 1)})"
        return super().expression(type, scope, depth)

    def nested(self, steps):
        """So that cards cannot set one another off for ever."""
        return [{"if": "nesting < 2", "then": ["nesting += 1", *steps, "nesting -= 1"]}]

    def question(self, scope, may):
        choose, scope = self.choices(scope)
        keys = {"choose": choose, "may": may and self.fill("Use {this} on {<number>}", scope, 1)}
        return {key: value for key, value in keys.items() if value}, scope

    def effect(self, scope, base=False, depth=1):
        steps = self.steps(scope, 1, ["ask me.next for reply(<number>, <cards>)"])
        if self.random.random() < 0.3:
            steps.append(self.fill("resolve <card> for <player>", scope, 1).replace("(p3)", "me"))
        if depth and self.random.random() < 0.4:
            keys, inner = self.question(scope, self.random.random() < 0.4)
            if keys:
                asked = {
                    **keys,
                    "who": self.random.choice(["me.next", "players - [me]"]),
                    "do": self.effect(inner, base, 0),
                }
                steps.insert(0, asked | ({"else": "total += 1"} if self.random.random() < 0.5 else {}))
        if base:
            steps.insert(self.random.randint(0, len(steps)), "base")
        return self.nested(steps)

    def lasts(self):
        more = self.fill(" and <flag>", OWN, 1) if self.random.random() < 0.3 else ""
        return f"this in {self.random.choice(PLACES)}{more}"

    def trigger(self, event):
        scope, trigger = OWN | {"actor": "player"} | EVENTS[event], {}
        if self.random.random() < 0.3:
            trigger["by"] = self.random.choice(["me", "players - [me]"])
        if self.random.random() < 0.3:
            trigger["while"] = self.lasts()
        trigger["when"] = self.fill(
            "nesting < 2 and <flag>" if self.random.random() < 0.5 else "nesting < 2", scope, 1
        )
        if self.random.random() < 0.6:
            keys, scope = self.question(scope, self.random.random() < 0.7)
            trigger |= keys
        time = self.random.choice(["before", "instead", "after"])
        steps = self.effect(scope, base=time == "instead" and self.random.random() < 0.6)
        if time == "instead" and "much" in scope:
            steps.insert(0, "much -= 1")
        return trigger | {time: steps}

    def abilities(self):
        events = self.random.sample(list(EVENTS), self.random.randint(0, 2))
        keys = {"while": self.lasts(), "whenever": {event: self.trigger(event) for event in events}}
        if self.random.random() < 0.5:
            self.barred = ("weigh", "climb")
            change = self.fill("(base * 2 + <number>) % 50", OWN | {"it_is": "card", "plus": "number"}, 2)
            keys["define"], self.barred = {"weigh(it_is, plus)": change}, ()
        return keys

    def card(self, has_base):
        keys, scope = self.question(OWN, self.random.random() < 0.3)
        steps = self.effect(scope, base=has_base and self.random.random() < 0.5)
        return {**keys, "do": steps, **self.abilities(), "copies": self.random.randint(1, 2)}

    def game(self):
        rules = json.loads(super().game())
        shared = {"do": self.effect(OWN)} if self.random.random() < 0.6 else {}
        named = {name: self.card(bool(shared)) for name in NAMES[:3]} | {NAMES[3]: {}}
        if self.random.random() < 0.4:
            shared |= self.abilities()
        rules["cards"]["arts"] = {"into": "rack", "fields": {"value": 2}, "named": named, **shared}
        rules["zones"]["rack"] = {"per": "arts", "seen_by": "nobody"}
        rules["actions"]["invoke"] = {"offered": "turn", "choose": {"art": "arts"}, "do": "resolve art"}
        rules["flow"]["main"].append({"if": "total == 3", "then": "win p1"})
        hands = ["p1.hand", "p2.hand", "p3.hand", "open", "p2.hand.under"]
        rules["flow"]["main"][3:3] = [
            {"if": f"{name}.rack", "then": f"deal 1 from {name}.rack to {self.random.choice(hands)}"}
            for name in NAMES * 2
        ]
        return json.dumps(rules, indent=1)
