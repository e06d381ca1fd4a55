"""Slips that newcomers make, as changes to a sound file. Each leaves it plain what was meant."""

import functools
import re
from pathlib import Path

from rulesdsl.folders import bundled_games
from rulesdsl.loading import load_bundle
from rulesdsl.reading.nodes import Map, Seq
from rulesdsl.reading.validation import schema_at
from tests.rulesdsl.robustness.properties import bundle
from tests.rulesdsl.robustness.verdicts import bundle_of, with_text

MARKET = Path(__file__).with_name("market.yaml").read_text(encoding="utf-8")
_SMALL_GAMES = ("tic-tac-toe", "connect-four", "pig", "kuhn-poker", "goofspiel", "liars-dice", "crazy-eights")
_CODE = ("expression", "steps")

# What is right, and what is typed in its place, inside an expression or a command.
IN_CODE = {
    "= for ==": (r"==", "="),
    "===": (r"==", "==="),
    "is": (r"==", "is"),
    "is not": (r"!=", "is not"),
    "<>": (r"!=", "<>"),
    "≠": (r"!=", "≠"),
    "=>": (r">=", "=>"),
    "≤": (r"<=", "≤"),
    "at least": (r">=", "is at least"),
    "more than": (r" > ", " more than "),
    "&&": (r"\band\b", "&&"),
    "&& without spaces": (r"(?<=\w) and (?=\w)", "&&"),
    "||": (r"\bor\b", "||"),
    "AND": (r"\band\b", "AND"),
    "Not": (r"\bnot (?!in\b)(?=\w)", "Not "),
    "!": (r"\bnot (?!in\b)(?=\w)", "!"),
    "a slash": (r"//", "/"),
    "a times sign": (r" \* ", " × "),
    "x": (r" \* (?=\w)", " x "),
    "a long dash": (r" - ", " – "),
    "three dots": (r"(?<=\w)\.\.(?=\w)", "..."),
    "to for two dots": (r"\b(\d+)\.\.(\d+)\b", r"\1 to \2"),
    "a dash for two dots": (r"^(\d+)\.\.(\d+)$", r"\1-\2"),
    "a decimal point": (r"^[0-9]+$", r"\g<0>.0"),
    "wide letters": (r"(?<![\w.])deck\b", "ｄｅｃｋ"),
    "wide brackets": (r"\((\w+)\)", r"（\1）"),
    "a number in words": (r"(?<=^deal )1(?= )", "one"),
    "all of": (r"^(shuffle|roll) (?=\w+$)", r"\1 all of "),
    "next alone": (r"(?<=^ask )me\.(?=next)", ""),
    "thousands": (r"\b1000\b", "1,000"),
    "is empty": (r"\bnot (deck|me\.hand)$", r"\1 is empty"),
    "null": (r"(?<=[=!]= )none\b", "null"),
    "len": (r"\bcount\(", "len("),
    "count as an attribute": (r"\bcount\((deck|\w+\.(?:hand|stall))\)", r"\1.count"),
    "count without brackets": (r"\bcount\(([\w.]+)\)", r"count \1"),
    "count left out": (r"\bcount\((deck)\)(?= [<>])", r"\1"),
    "top as a function": (r"(?<![\w.])(deck|me\.hand)\.top\b", r"top(\1)"),
    "top of": (r"(?<![\w.])(deck|me\.hand)\.top\b(?!\.)", r"top of \1"),
    "top left out": (r"(?<=deck)\.top(?=\.good| with)", ""),
    "a column read from the card": (r"\.good(?=\.worth)", ""),
    "a field alone": (r"\bit\.(?=good|size|suit|rank)", ""),
    "card for it": (r"(?<=where )it(?=\.(?:good|size))", "card"),
    "an apostrophe": (r"\b(me|player)\.(hand|stall)\b", r"\1's \2"),
    "my": (r"\bme\.(hand|stall)\b", r"my \1"),
    "an owner in brackets": (r"\b(me|player)\.(hand|stall)\b", r"\2[\1]"),
    "an owner left out": (r"\bme\.(?=coins)", ""),
    "you": (r"\bme(?=\.)", "you"),
    "me for player": (r"(?<=^wealth\()player", "me"),
    "a definition as an attribute": (r"\b(wealth|is_rich|has_prize)\((player)\)", r"\2.\1"),
    "an option alone": (r"\boptions\.(?=rounds|pace|target)", ""),
    "a member in quotes": (r"(?<=== )(silk|wool|fast)\b", r'"\1"'),
    "a member by its symbol": (r"(?<=== )wool\b", "W"),
    "a seat by its number": (r"(?<=== )p(\d)\b|(?<=^win )p(\d)", r"\1\2"),
    "player 1": (r"\bp(\d)\b", r"player \1"),
    "a capital in a name": (r"(?<![\w.])deck\b", "Deck"),
    "braces": (r"(?<= to )([\w.]+)$", r"{\1}"),
    "the": (r"(?<=^shuffle )", "the "),
    "a full stop": (r"(?<=[a-z)])$", "."),
    "a semicolon after bottom of": (r"(?<=bottom of deck)$", ";"),
    "a semicolon": (r"(?<=[a-z)])$", ";"),
    "return": (r"^(?=count\(|sum\(|any\()", "return "),
    "if first": (r"^(\w+) if ([^:]+) else (\w+)$", r"if \2 then \1 else \3"),
    "a question mark": (r"^(\w+) if ([^:]+) else (\w+)$", r"\2 ? \1 : \3"),
    "where without brackets": (r"(?<=and )\((\S+ where [^()]+)\)$", r"\1"),
    "a closing bracket left out": (r"(?<=\w)\)$", ""),
    "a square bracket for a round one": (r"(?<=count\(deck)\)(?= <=)", "]"),
    "a capital in a command": (r"^(move|deal|shuffle|ask|roll)\b", lambda found: found[1].title()),
    "into": (r"(?<= )to(?= [\w.]+$)", "into"),
    "to left out": (r"^(move [\w.]+) to(?= \w+\.\w+$)", r"\1"),
    "move from": (r"^(move card) (to [\w.]+)$", r"\1 from me.hand \2"),
    "move for deal": (r"^deal(?= \d+ from \w+ to [\w.]+$)", "move"),
    "deal back to front": (r"^(deal \w+) (from \w+) (to .+)", r"\1 \3 \2"),
    "a number of cards": (r"(?<=^deal \d)(?= )", " cards"),
    "each without of": (r"each of", "each"),
    "each of left out": (r"(?<=to )each of (?=hand)", ""),
    "bottom without of": (r"bottom of", "bottom"),
    "on top of": (r"^(move card) to ", r"\1 to the top of "),
    "face down": (r"^move card to [\w.]+$", r"\g<0> face down"),
    "swap and": (r"^(swap [\w.]+) with", r"\1 and"),
    "pick in": (r"^(pick \w+) from", r"\1 in"),
    "ask to": (r"^(ask [\w.]+) for", r"\1 to"),
    "for each": (r"^(?=\w+ in (?:players|1\.\.))", "each "),
    "++": (r" \+= 1$", "++"),
    "add to": (r"^([\w.]+) \+= (\d+)$", r"add \2 to \1"),
    "set to": (r"^(\w+) = (\d+)$", r"set \1 to \2"),
    "== for =": (r"^(\w+) = ", r"\1 == "),
    "wins": (r"^win (\w+)$", r"\1 wins"),
    "end game": (r"^end$", "end game"),
    "call": (r"^(?=take_turn\()", "call "),
    "a procedure without brackets": (r"^(take_turn|refill)\((\w+)\)$", r"\1 \2"),
}
# The same, anywhere in a file.
IN_FILE = {
    "no quotes around a text": (r'(?m)^( +(?:label|log|why|show|[\w()]+): )"(.*(?:\} .|: | #).*)"$', r"\1\2"),
    "no quotes around a step": (r'(?m)^( +- )"(say .*: .*\} .*)"$', r"\1\2"),
    "no quotes in a list": (r'(?<=[\[ ])"((?:say|move) [^":]*)"(?=[,\]])', r"\1"),
    "no quotes in braces": (r'(?<=: )"([^"\n]*[*#{][^"\n]*)"(?=, \w+: )', r"\1"),
    "quotes inside quotes": (r"""(?m)(?<=label: )'(.*".*)'$""", r'"\1"'),
    "curly quotes": (r'(?m)(?<=: )"([^"\n]*: [^"\n]*)"$', r"“\1”"),
    "a curly closing quote": (r'(?m)(?<=: )("[^"\n]*)"$', r"\1”"),
    "an open quote": (r'(?m)(?<=: )("[^"\n]*)"$', r"\1"),
    "an open brace": (r"(?m)^( +\w+: \{[^{}\n]*)\}$", r"\1"),
    "a brace too many": (r"(?m)^( +\w+: \{[^{}\n]*\})$", r"\1}"),
    "an inner bracket left open": (r"(?<=fast)\]|(?<=face: side)\}", ""),
    "the wrong bracket": (r"(?m)^( +\w+: \{[^{}\n]*)\}$", r"\1]"),
    "a stray bracket": (r"(?<=\{per: player)", "]"),
    "a comma left out": (r"(?<=\w), (?=(?:seen_by|max|title): )", " "),
    "no space after a colon": (r"(?m)^( +(?:when|offered|copies|into):) (?=\w)(?=.*\n +\w+:)", r"\1"),
    "no space in braces": (r"(?<=\{per:) ", ""),
    "no colon": (r"(?m)^( +(?:when|offered|copies)): (?=.*\n +\w+:)", r"\1 "),
    "an equals sign": (r"(?m)^( +(?:when|offered|copies)): (?=.*\n +\w+:)", r"\1 = "),
    "no colon after a heading": (r"(?m)^(zones|actions|flow|result):$", r"\1"),
    "a wide colon": (r"(?m)^( +(?:when|offered|copies)): (?=.*\n +\w+:)", r"\1："),
    "no space after a dash": (r"(?m)(?<=\n)( +- [^:\n]+\n +)- (?=\w[^:\n]+$)", r"\1-"),
    "no dash": (r"(?m)^(( +)- [^:\n]+\n\2)- (?=\w[^:\n]+$)", r"\1"),
    "a bullet": (r"(?m)^(( +)- [^:\n]+\n\2)- (?=\w[^:\n]+$)", r"\1• "),
    "a star for the only dash": (r"(?m)(?<=:\n)( +)- (?=\w[^:\n]+\n(?!\1))", r"\1* "),
    "a numbered step": (r"(?m)(?<=:\n)( +)- (?=\w[^:\n]+\n(?!\1))", r"\g<1>1. "),
    "a dash on the key's line": (r"(?m)^( +do: )(?=\w)", r"\1- "),
    "a dash before then": (r"(?m)^( +)  then:", r"\1- then:"),
    "if without a colon": (r"(?m)^( +- if): (?=\w[^:\n]*\n +then:)", r"\1 "),
    "if as in Python": (r"(?m)^( +- if): ([^:\n]+)\n +then:$", r"\1 \2:"),
    "do for then": (r"(?m)^( +)then:", r"\1do:"),
    "when for if": (r"- if:", "- when:"),
    "for each as a key": (r"- for:", "- for each:"),
    "a colon after a command": (r"(?m)^( +- (?:shuffle|move|deal)) ", r"\1: "),
    "a number of times": (r"(?<=- repeat: \d)", " times"),
    "tabs": (r"(?m)^  (?=\w)", "\t"),
    "one space too many": (r"(?m)^( +)(offered: .*\n\1)(?=\w+: \w)", r"\1\2 "),
    "one space too few": (r"(?m)^( +)(offered: .*\n)\1(?=\w+: \w)", lambda found: found[0][:-1]),
    "three dots between sections": (r"(?m)^(?=actions:|flow:)", "...\n"),
    "three dots among keys": (r"(?m)^( +)(?=offered:)", r"\1...\n\1"),
    "three dashes between sections": (r"(?m)^(?=actions:|flow:)", "---\n"),
    "a Markdown fence": (r"(?s)\A(.*)\Z", r"```yaml\n\1```\n"),
    "a comment with slashes": (r"(?m)^(?=actions:|flow:)", "// Mine\n"),
    "a comment with slashes after a value": (r"(?m)^( +(?:when|score): \w.*[\w)])$", r"\1 // my own note"),
    "a comment in a long value": (r"(?m)^( +)(when: \w[^#\n]*?) ((?:and|or) .*)", r"\1\2  # first\n\1  \3"),
    "a comment line in a long value": (r"(?m)^( +)(when: \w.*?) ((?:and|or) .*)", r"\1\2\n\1  # so\n\1  \3"),
    "a comment in a folded value": (r"(?m)^(  \w+\(\w+\): >\n.*)", r"\1  # first"),
    "a tag on a value": (r"(?m)^(title: )", r"\1!!str "),
    "a tag on a map": (r"(?m)^(  deck: )(?=\{)", r"\1!zone "),
    "no format": (r"(?m)^format: 1\n", ""),
    "a later format": (r"(?m)(?<=^format: )1", "2"),
    "a capital in a key": (r"(?m)^( +)(offered|when|into):", lambda found: found[0].title()),
    "another word for a key": (r"(?m)^vars:", "variables:"),
    "a colour without its sign": (r'"#(ff8800)"', r"\1"),
    "a short colour": (r"#ff8800", "#f80"),
    "a range of players": (r"(?m)^players: \{min: (\d), max: (\d), default: \1\}", r"players: \1-\2"),
    "a grid in words": (r"(?<=grid: \d)x(?=\d)", " by "),
    "a kind without brackets": (r"(?m)^(  side: )\[(.*)\]", r"\1\2"),
    "a misspelt kind for choices": (r"(?<=choices: good)", "s"),
    "braces for a prompt's argument": (r"(?m)(?<=^  answer)\(asker\)", "{asker}"),
    "choices without commas": (r"\[slow, fast\]", "slow fast"),
    "an option as a list": (r"\{choices: (\[(\w+), \w+\]), default: \2\}", r"\1"),
    "another word for a type": (r"type: number", "type: int"),
    "a misspelt type in a list": (r"list of player", "list of plyer"),
    "all for everyone": (r"seen_by: everyone", "seen_by: all"),
    "none for nobody": (r"seen_by: nobody", "seen_by: none"),
    "me for owner": (r"seen_by: owner", "seen_by: me"),
    "a choice in words": (r"(?m)^( +choose:)\n +(\w+): ([\w.]+)\n(?= {4}\w)", r"\1 \2 from \3\n"),
    "unless back to front": (r"(?m)^( +)([A-Z][a-z]+(?: [a-z]+){2,}): (\w+\.[^:\n]+)$", r"\1\3: \2"),
    "a look on a grid": (r"(?m)^( +)grid: .*\n", r"\g<0>\1look: pile\n"),
    "a prompt's text without its argument": (r"(?m)^(  answer)\(asker\):", r"\1:"),
    "an action for a prompt": (r"turn(?=\n    - refill)", "sell"),
    "an offer without its argument": (r"(?<=offered: answer)\(asker\)", ""),
    "a parameter left out": (r"refill\(player\)\n  refill\(player\)", "refill\n  refill"),
}
# These load as a game that differs from the original, or is written otherwise.
REWRITTEN = {
    "let on one line": (r"(?m)^(  wealth\(player\): )(player.coins)( .*)", r"\1let cash = \2 in cash\3"),
    "let in a folded value": (
        r"(?m)^(  is_rich\(player\): >\n)    (player.coins)",
        r"\1    let n = \2\n    n",
    ),
    "a name without let": (r"(?m)^(  is_rich\(player\):) >\n    (player.coins)", r"\1 |\n    n = \2\n    n"),
    "a member sought among cards": (r"me.hand and not is_late", "silk not in me.hand and not is_late"),
    "a name with a dash": (r"(?m)^  cup: \{\}", "  cup: {}\n  spare-pile: {}"),
    "zones as a list": (
        r"(?s)\A.*",
        "format: 1\nplayers: 2\nzones: [deck, bin]\nflow: {main: shuffle deck}\n",
    ),
    "colour": (r"color: (purple.*\n.*)color: \S+,", r"colour: \1colour: orange,"),
    "break": (r"(?m)^    - end$", "    - break"),
    "until": (r"(?m)ask player for turn$", "ask player for turn until true"),
}


@functools.cache
def sound_bundles():
    """Our own game first, and then some small bundled ones without their examples."""
    others = [bundle_of(bundled_games() / name / f"{name}.yaml") for name in _SMALL_GAMES]
    bare = [
        with_text(each, each["files"][-1]["text"].partition("\nexamples:\n")[0] + "\n") for each in others
    ]
    return [bundle(MARKET), *bare]


def _code_spans(node, keys=()):
    if isinstance(node, Map):
        for name, entry in node:
            yield from _code_spans(entry.value, (*keys, name))
    elif isinstance(node, Seq):
        for item in node.items:
            yield from _code_spans(item, keys)
    elif schema_at(keys).get("shape") in _CODE and node.text == node.span.text and node.text[:4] != "say ":
        yield node.span


@functools.cache
def _code_in(number):
    return list(_code_spans(load_bundle(sound_bundles()[number]).document.game.root))


def slipped(name, number):
    """Every text that one slip of this kind makes of a sound bundle's game."""
    text = sound_bundles()[number]["files"][-1]["text"]
    right, wrong = (IN_CODE | IN_FILE | REWRITTEN)[name]
    for start, end in (
        [(span.start, span.end) for span in _code_in(number)] if name in IN_CODE else [(0, len(text))]
    ):
        for found in re.finditer(right, text[start:end]):
            new = wrong(found) if callable(wrong) else found.expand(wrong)
            yield text[: start + found.start()] + new + text[start + found.end() :]
