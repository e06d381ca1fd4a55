"""Adds `afterwards`, `can` and `times_faced` to a random game."""

POSITIONS = [
    "board",
    "open, total",
    "hand, deck, favourite",
    "heap, marked, sets",
    "a1, open.cards, p1.chips",
]
ASKED = ["turn", "act_0", "act_1", "act_2", "reply(<number>, <cards>)", "answer_0(<number>, <cards>)"]
TYPES = ["number", "number", "flag", "flag", "cards", "place"]


def add_foresight(author, sections):
    """To about half of the games. It draws last, so the rest of a game is as it would be anyway."""
    random, actions = author.random, sections["actions"]
    if random.random() < 0.5:
        return
    position = random.choice(POSITIONS)

    def question(scope, depth):
        shape = random.randrange(6)
        if shape == 0:
            return author.fill(
                f"times_faced(<{random.choice(['player', 'players'])}>, {position}) > 0", scope, 1
            )
        if shape == 1 and depth:
            return can(scope, depth - 1)
        return author.fill("<flag>", scope, 2)

    def beyond(scope, depth):
        type = random.choice(TYPES)
        same = author.fill(f"<{type}>", scope, 2)
        return f"afterwards({question(scope, depth)})" if type == "flag" else f"afterwards({same}) != {same}"

    def can(scope, depth):
        what = author.fill(random.choice(ASKED), scope, 1)
        condition = f" where {beyond(scope, depth)}" * (random.random() < 0.4)
        return author.fill(f"can(<player>, {what}{condition})", scope, 1)

    mover = {"me": "player"}
    for name in random.sample(sorted(actions.keys() - {"pass"}), 3):
        rule = random.choice([beyond, beyond, beyond, can])(mover, 1)
        actions[name]["unless"] = actions[name].get("unless", {}) | {"Foreseen": rule}
    actions["pass"]["log"] = f"{{{beyond(mover, 0)}}} {{times_faced(me, {position})}}"
    actions["pass"]["do"] = {"if": can(mover, 0), "then": f"total += times_faced(players, {position})"}
