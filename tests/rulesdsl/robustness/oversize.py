"""House rules for the tiny game that each pass one limit. `benchmarks/check_speed.py` times their refusal."""

import io
import zipfile

from interpreter import Game
from rulesdsl import limits, load
from tests.rulesdsl.reading.samples import GAME, HEAD, write


def load_and_play(files):
    """In the current folder."""
    write(".", game=GAME, **files)
    state = Game(load("rule")).start(seed=1)
    while state.result is None:
        state.apply(state.legal_moves()[0])


def _rule(body):
    return {"rule": HEAD + body + "\n"}


def _numbered(line, count):
    return "".join(line.format(n=number, next=number + 1) + "\n" for number in range(count))


def _chain(count, padding=""):
    files = {f"link{n}": f"format: 1\nextends: link{n + 1}\n{padding}" for n in range(count)}
    return {"rule": "format: 1\nextends: link0\n"} | files | {f"link{count}": HEAD}


def _nested_loops(count):
    steps = "end"
    for number in range(count):
        steps = f"{{for: n{number} in players, do: {steps}}}"
    return f"flow:\n  main:\n    after: {steps}"


def _alias_bomb():
    lines = [f"  a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12)]
    return "define:\n  a0: &a0 [1, 1]\n" + "".join(lines)


def _many_uses():
    """Each level uses the next with more combinations of types."""
    levels = "  d{n}(a, b, c): d{next}([a], b, c) + d{next}(a, [b], c) + d{next}(a, b, [c]) + " + " + ".join(
        ["count([1, 2, 3, 4, 5, 6, 7, 8])"] * 5
    )
    return "define:\n" + _numbered(levels, 25) + "  d25(a, b, c): 1\nresult:\n  score: d0(1, 1, 1)"


def _sheet(content, name="cards.csv", groups=1):
    return _rule("cards:\n" + _numbered(f"  g{{n}}: {{{{from: {name}, into: deck}}}}", groups)) | {
        name: content
    }


def _zip_bomb():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/styles.xml", b" " * (limits.WORKBOOK_UNPACKED_BYTES + 1))
    return packed.getvalue()


def _map(lines, links=""):
    return _rule("zones:\n  land:\n    map: |\n" + "".join(f"      {line}\n" for line in lines) + links)


# A limit's name in `rulesdsl.limits`, with a word to tell apart several ways past it.
OVERSIZE = {
    "FILE_BYTES": lambda: _rule("#" * limits.FILE_BYTES),
    "ALL_FILES_CHARACTERS": lambda: _chain(8, "#" * (limits.FILE_BYTES // 4)),
    "ALL_FILES_CHARACTERS by alias": lambda: _rule(
        "about: &a " + "x" * 50_000 + "\nprompts:\n" + _numbered("  p{n}: *a", 500)
    ),
    "FILES": lambda: _chain(limits.FILES),
    "YAML_DEPTH": lambda: _rule("define:\n  deep: " + "[" * 100_000),
    "YAML_VALUES": lambda: _rule("zones:\n" + _numbered("  z{n}: {{holds: 1}}", limits.YAML_VALUES // 2)),
    "YAML_VALUES by alias": lambda: _rule(_alias_bomb()),
    "PROBLEMS": lambda: _rule("zones:\n  bin:\n" + _numbered("    key{n}: 1", 1000)),
    "PROBLEMS in expressions": lambda: _rule("define:\n" + _numbered("  d{n}: e{n}", 1000)),
    "SHEETS": lambda: _sheet(b"name\na\n", groups=limits.SHEETS + 1),
    "CSV_BYTES": lambda: _sheet(b"name\n" + b"," * limits.CSV_BYTES),
    "WORKBOOK_BYTES": lambda: _sheet(b"PK\x03\x04" + bytes(limits.WORKBOOK_BYTES), "cards.xlsx"),
    "WORKBOOK_UNPACKED_BYTES": lambda: _sheet(_zip_bomb(), "cards.xlsx"),
    "SHEET_ROWS": lambda: _sheet(b"name\n" + b"a\n" * 500_000),
    "SHEET_COLUMNS": lambda: _sheet(b"name" + b",a" * 100_000),
    "CELL_CHARACTERS": lambda: _sheet(b"name,about\na," + b"a" * 1_000_000),
    "EXPRESSION_CHARACTERS": lambda: _rule("result:\n  score: 1" + " + 1" * 100_000),
    "EXPRESSION_DEPTH": lambda: _rule("result:\n  score: " + "(" * 2000 + "1" + ")" * 2000),
    "NESTED_LOOPS": lambda: _rule(
        "result:\n  score: sum(1" + " for n in players" * (limits.NESTED_LOOPS + 1) + ")"
    ),
    "NESTED_LOOPS in steps": lambda: _rule(_nested_loops(50)),
    "BRANCHES": lambda: _rule(
        "flow:\n  main:\n    before:\n      - {if: deck, then: end}\n"
        + _numbered("      - {{else if: count(deck) == {n}, then: end}}", 1000)
    ),
    "SUPPOSED_PARTS": lambda: _rule(
        "actions:\n" + _numbered("  a{n}: {{offered: turn, unless: {{No: 'afterwards(can(me, turn))'}}}}", 25)
    ),
    "STRATEGIES": lambda: _rule("strategies:\n" + _numbered("  s{n}: [play]", 1000)),
    "PREFERENCES": lambda: _rule("strategies:\n  long:\n" + _numbered("    - play", 5000)),
    "CALL_DEPTH": lambda: _rule(
        "define:\n" + _numbered("  d{n}: d{next}", 500) + "  d500: 1\nresult:\n  score: d0"
    ),
    "RECURSION_DEPTH of procedures": lambda: _rule(
        "flow:\n  main:\n    before: dive(1)\n  dive(n): {do: {if: n, then: [dive(n + 1), shuffle deck]}}"
    ),
    "RECURSION_DEPTH": lambda: _rule(
        "define:\n  d(n): d(n + 1) if n else 0\nresult:\n  score: d(1 + count(deck))"
    ),
    "CHECKED_PARTS": lambda: _rule(_many_uses()),
    "PLAYERS": lambda: _rule("players: 999999999"),
    "CARDS": lambda: _rule("cards:\n  pack: {copies: 999999999999}"),
    "FACES by combination": lambda: _rule(
        "cards:\n  pack:\n    for:\n" + _numbered("      f{n}: range(1000)", 6)
    ),
    "SIDES": lambda: _rule("cards:\n  pack:\n    sides: {pips: range(50000)}"),
    "FACES": lambda: _rule(
        "cards:\n  pack:\n    copies: 1\n    for: {n: range(900)}\n    sides: {pips: range(900)}"
    ),
    "PLACES": lambda: _rule("zones:\n  heap: {per: 999999999}"),
    "PLACES by nesting": lambda: _rule(
        "zones:\n  z0: {grid: 20x20}\n" + _numbered("  z{next}: {{per: [z{n}]}}", 200)
    ),
    "GRID_COLUMNS": lambda: _rule("zones:\n  board: {grid: 999999x2}"),
    "GRID_ROWS": lambda: _rule("zones:\n  board: {grid: 2x999999}"),
    "TRACK_PLACES": lambda: _rule("zones:\n  lane: {track: 999999999}"),
    "MAP_WIDTH": lambda: _map([f"one {'-' * 4000} two"]),
    "MAP_LINES": lambda: _map(f"n{number}" for number in range(500)),
    "LINKS_AT_A_PLACE": lambda: _map(
        ["hub", *(f"n{number}" for number in range(50))], "    links:\n" + _numbered("      - hub - n{n}", 50)
    ),
    "LAYERS": lambda: _rule(
        "zones:\n  board: {hexes: 20x20}\n" + _numbered("  c{n}: {{corners_of: board}}", 500)
    ),
    "SPLIT_ITEMS": lambda: _rule("result:\n  score: count(best_split(subsets(range(count(deck) + 100), 2)))"),
    "LARGEST_NUMBER": lambda: _rule("result:\n  score: " + "9" * 4500),
    "LARGEST_NUMBER in play": lambda: _rule(
        "vars:\n  n: {start: 2}\nflow:\n  main:\n    before: {repeat: 99, do: n = n * n}"
    ),
    "LIST_ITEMS": lambda: _rule("result:\n  score: sum(range(999999999999))"),
    "LIST_ITEMS in play": lambda: _rule(
        "flow:\n  main:\n    before:\n      - let xs = [1]\n      - {repeat: 99, do: xs = xs + xs}"
    ),
    "MOVES_AT_A_PROMPT": lambda: _rule(
        "actions:\n  play:\n    choose:\n" + _numbered("      c{n}: range(100)", 6)
    ),
    "MOVES_AT_A_PROMPT by subsets": lambda: _rule(
        "actions:\n  play:\n    choose:\n      some: {from: range(60), count: 30}"
    ),
    "STEPS_IN_A_MOVE": lambda: _rule("flow:\n  main:\n    before: {while: true, do: shuffle deck}"),
    "STEPS_IN_A_MOVE in the set-up": lambda: _rule(
        "require:\n  Slow: {for: n in 1..100, that: sum(x * n % 7 for x in n..90000) >= 0}"
    ),
    "STEPS_IN_A_MOVE by saying": lambda: _rule(
        "flow:\n  main:\n    before:\n      while: true\n      do: say {cards}"
    ),
    "STEPS_IN_A_MOVE by nesting": lambda: _rule(
        "define:\n  two(x): '[x, x]'\nflow:\n  main:\n    before: say {"
        + "two(" * 20
        + "cards"
        + ")" * 20
        + "}"
    ),
    "STEPS_IN_A_MOVE by recursion": lambda: _rule(
        "define:\n  d(n): d(n - 1) + d(n - 2) if n > 0 else 1\nresult:\n  score: d(30 + count(deck))"
    ),
}
