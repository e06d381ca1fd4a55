"""Random rules on every kind of board."""

import json

from tests.support.random_rules import FORMS, Author

MAP = """\
fen ---- moor --- crag
 | \\    /  |       |
 |  wold   |       |
 |         |       |
mere --- keep --- vale   isle"""
HOLES = ["[]", "[c2]", "[b2, c3]", "column + row == 5 and column > 1"]
BOARDS = ["field", "corner", "road", "lane", "land", "way"]
REGIONS = [f"connected(<place>, {each} where <flag+place>)" for each in ["field", "land", "field[:7]"]]
REGIONS += ["connected(<places>, (field + lane + road) where it.heat < 1 and not it)"]
MORE = {
    "number": (
        ["lane3.number"],
        [
            *["distance(<place>, <place>)", "distance(<place>, <place>, <places>)", "<place>.number"],
            *["longest_route(<places>[:7])", "longest_route((way + road)[<number> % 9:][:9], <places>)"],
            *["longest_route(<places>[:6] by <number+place>)", "<place>.toll", "link(fen, <place>).toll"],
            *["count(directions(<places>))", "matching(field, <picture>)", "count(<places>)"],
        ],
    ),
    "flag": (
        [],
        [
            *(f"{word}(<flag+place> for $ in <region>)" for word in ["any", "all"] * 2),
            *(f"{word}(<flag+place> for $ in neighbours(<region>))" for word in ["any", "all"] * 2),
            *["not (neighbours(<region>) where <flag+place>)", "<place> in <region>"] * 2,
            "any(each == <place> for $ in <places> for each in neighbours($))",
            "not flatten(ray(<place>, $) for $ in directions(field))",
        ],
    ),
    "direction": (["forward", "backward", "down_left"], []),
    "place": (
        ["field.a2", "field.c2", "field.b3", "moor", "vale", "lane2", "a2_ne", "a2_right", "keep_moor"],
        [
            *(f"{each}[<number> % count({each})]" for each in BOARDS),
            *["along(<place>, <number>)", "along(lane1, <number>)", "link(<place>, <place>)"],
            *["link(moor, <place>)", "square(field, <number>, <number>)", "land.fen"],
        ],
    ),
    "places": (
        BOARDS,
        [
            *REGIONS,
            *["neighbours(<place>)", "neighbours(<places>)", "connected(<place>, <places>)"],
            *["path(<place>, <place>)", "path(<place>, <place>, <places>)", "path(fen, <place>, <places>)"],
            *["ray(<place>, <direction>)", "<places> while <flag+place>", "touching(<place>, <places>)"],
            *["walk(<place>, <number> % 20)", "walk(lane2, <number> % 20 - 10)", "path(field.a2, <place>)"],
        ],
    ),
    "cards": ([], ["<cards> while <flag+card>"]),
    "lines": (["rows(field)"], ["regions(<places>)", "lines(<places>, <number>)"]),
}
# What is too rare above to be sure of.
SURVEY = (
    "count(regions(touching(field[spin % 5], corner + road) + <places>))"
    " + count(reach(field[spin % 5], leaps(spin % 3, 1, field)))"
)


class BoardAuthor(Author):
    forms = FORMS | {
        type: (FORMS[type][0] + leaves, FORMS[type][1] + more) for type, (leaves, more) in MORE.items()
    }
    forms["region"] = (
        ["connected(moor, land where not it)", "connected(field.a2, field where not it)"],
        REGIONS,
    )

    def boards(self):
        choose, holes = self.random.choice, {"holes": self.random.choice(HOLES)}
        shapes = ["4x3", {"columns": 3, "rows": 4, "shape": "rectangle"}, {"columns": 4, "rows": 4}]
        if self.random.random() < 0.5:
            zones = {"board": {"hexes": "3x2"}, "field": {"hexes": choose(shapes), **holes}}
        else:
            zones = {"field": {"grid": "4x4", "diagonals": choose([True, False]), **holes}}
        return zones | {
            "corner": {"corners_of": "field"},
            "road": {"edges_of": "field", "holes": choose(["[]", "[a2_left]"])},
            "lane": {"track": 7, "loop": choose([True, False]), "holes": choose(["[]", "number == 5"])},
            "land": {
                "map": MAP,
                "links": {"fen - moor": {"toll": 2}, "crag - wold": {"toll": "options.size"}},
                "places": {"moor": {"toll": 5, "title": "The Moor"}},
                "holes": choose(["[]", "[vale] if count(players) == 3 else []"]),
            },
            "way": {"edges_of": "land"},
        }

    def game(self):
        rules = json.loads(super().game())
        rules["zones"] |= self.boards()
        rules["cards"]["stones"] = {"for": {"hue": "hue", "value": "[1]"}, "copies": 3, "into": "shelf"}
        scatter = "move stone to (field + land + lane)[(at * 7 + spin) % count(field + land + lane)]"
        rules["flow"]["main"][:0] = [
            "pick spin from 1..20",
            f"say {{{self.fill(SURVEY, {'spin': 'number'}, 0)}}}",
            {"for": "stone in stones", "do": ["let at = index(stones, stone)", scatter]},
        ]
        return json.dumps(rules, indent=1)
