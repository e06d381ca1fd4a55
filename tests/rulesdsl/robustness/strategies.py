"""Hypothesis strategies for expressions, commands and whole rule files, sound and unsound."""

import json

from hypothesis import strategies as st

from rulesdsl.reading.validation import every_key
from tests.rulesdsl.reading.samples import GAME, HEAD

_words = str.split
NAMES = _words("""
    deck hand pile pack cards players p1 p2 me it base none true rank low high card player a1 board up
    diagonal options.rounds me.hand deck.top chips points turn take_turn main winners
    0 1 2 7 99999999999 "text"
""")
FUNCTIONS = _words("""
    count sum any all first last min max sorted reversed unique flatten index range abs players_from above
    sides steps rays leaps facing reach slide neighbour square rows lines matches can_match pictured points
    base line_length
""")
ATTRIBUTES = _words("top bottom cards owner parent next seat zone face_up rank worth title hand pile row a1")
OPERATORS = _words("+ - * // % == != < >= in and or where ..")
COMMANDS = [
    "move {} to {}",
    "move {} to bottom of {} face up",
    "deal {} from {} to each of {}",
    "swap {} with {}",
    "shuffle {}",
    "roll {}",
    "reveal {} to {}",
    "pick card from {}",
    "let card = {}",
    "chips += {}",
    "{} = {}",
    "say {{{}}}",
    "take_turn({})",
    "ask {} for turn while {}",
    "ask each of {} for turn({})",
    "win {}",
    "base",
    "stop",
]
MARKS = [
    *":-#&*!|>?%@`'\"\\,[]{}()=\t\n\r \0\x1b\xa0\u2028“é🃏",
    ": ",
    "\n  ",
    "\n- ",
    "---\n",
    "<<: ",
    "&a ",
    "*a",
    "null",
]

expressions = st.recursive(
    st.sampled_from(NAMES),
    lambda inner: st.one_of(
        st.builds("({} {} {})".format, inner, st.sampled_from(OPERATORS), inner),
        st.builds("{}({})".format, st.sampled_from(FUNCTIONS), st.lists(inner, max_size=3).map(", ".join)),
        st.builds("({}).{}".format, inner, st.sampled_from(ATTRIBUTES)),
        st.builds("[{}]".format, st.lists(inner, max_size=3).map(", ".join)),
        st.builds("({})[{}]".format, inner, inner),
        st.builds("(not {})".format, inner),
        st.builds("({} if {} else {})".format, inner, inner, inner),
        st.builds("({} for card in {})".format, inner, inner),
        st.builds("max({} by {})".format, inner, inner),
    ),
    max_leaves=6,
)
commands = st.builds(str.format, st.sampled_from(COMMANDS), expressions, expressions, expressions)
word_salad = st.lists(
    st.sampled_from(
        [*NAMES, *OPERATORS, *MARKS, "if", "else", "for", "not", "move", "to", "say", "ask", "."]
    ),
    max_size=8,
).map(" ".join)

_keys = st.sampled_from(
    [*sorted(every_key()), "deck", "hand", "play", "main", "rank", "low", "pack", "new", "points(x)", "p1"]
)
_trees = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 9) | expressions | commands,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_keys, inner, max_size=3),
    max_leaves=6,
)
_SLOTS = _words("""
    players players.max options.rounds options.rounds.default options.new kinds.rank kinds.rank.low
    kinds.rank.low.worth kinds.new cards.pack cards.pack.for cards.pack.for.rank cards.pack.copies
    cards.pack.where cards.pack.into cards.pack.sides.pips cards.pack.fields.size cards.pack.named.one
    cards.pack.pictures.rank cards.pack.show zones.deck zones.deck.per zones.deck.seen_by zones.pile.holds
    zones.board.grid zones.pile.shown vars.chips vars.chips.start vars.chips.per vars.chips.type
    define.points(player) define.new actions.play actions.play.when actions.play.offered
    actions.play.choose.card actions.play.choose.card.count actions.play.do actions.play.after
    actions.play.unless.No actions.play.label prompts.turn flow.main flow.main.before
    flow.take_turn(who).after result.score result.wins playtest.measure.new playtest.group_by.new
    table.status.new require.Fine examples.One examples.One.steps include extends
""")


def _house_rule(changes):
    tree = {}
    for slot, value in changes:
        *parents, last = slot.split(".")
        inner = tree
        for name in parents:
            if not isinstance(inner.get(name), dict):
                inner[name] = {}
            inner = inner[name]
        inner[last] = value
    return HEAD + "".join(f"{key}: {json.dumps(value)}\n" for key, value in tree.items())


def _edited(edits):
    text = GAME
    for at, length, new in edits:
        text = text[:at] + new + text[at + length :]
    return text


house_rules = st.lists(
    st.tuples(st.sampled_from(_SLOTS), expressions | commands | _trees | word_salad), min_size=1, max_size=2
).map(_house_rule)
edited_games = st.lists(
    st.tuples(st.integers(0, len(GAME)), st.integers(0, 4), st.sampled_from(["", *MARKS])),
    min_size=1,
    max_size=3,
).map(_edited)
scribbles = st.lists(
    st.sampled_from([*MARKS, "format: 1\n", "flow", "a", "do", "title: "]) | st.text(max_size=3)
).map("".join)
