"""Random rule files with random strategies, which read whatever they please."""

import json

from tests.support.random_rules import Author

WORDS = {"number": "1", "player": "p2", "hue": "red", "flag": "true", "place": "a1", "card": "R1"}


class StrategyAuthor(Author):
    def __init__(self, seed):
        super().__init__(seed)
        self._offers = []

    def choices(self, scope):
        self._offers.append(offer := super().choices(scope))
        return offer

    def preference(self, rules):
        name = self.random.choice([name for name in rules["actions"] if name.startswith(("act_", "answer_"))])
        choose = list(rules["actions"][name].get("choose", ()))
        scope = next(
            (scope for each, scope in self._offers if choose and list(each) == choose), {"me": "player"}
        )
        words = [
            WORDS[scope[each]] for each in choose[:1] if scope[each] in WORDS and self.random.random() < 0.3
        ]
        preference = {"move": " ".join([name, *words])}
        for key, form in (
            ("when", "<flag>"),
            ("by", self.random.choice(["<number>", "afterwards(<number>)"])),
        ):
            if self.random.random() < 0.7:
                preference[key] = self.fill(form, scope, self.random.choice([1, 2, 3]))
        return preference

    def game(self):
        rules = json.loads(super().game())
        rules["strategies"] = {f"way_{number}": [self.preference(rules)] for number in range(6)}
        rules["strategies"]["all"] = list(rules["strategies"])
        return json.dumps(rules)
