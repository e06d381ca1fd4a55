"""Small changes that make an expression or a command readable. Each is tried before it is advised."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from rulesdsl.diagnostics import closest
from rulesdsl.reading.commands import COMMAND_FORMS

# Where the parser stops in a text, or None if it reads it all.
Trial = Callable[[str], int | None]
_Rule = tuple[str, str, str]

_NEARBY = 120
_MOST_IN_A_ROW = 3
_MOST_TRIED = 4
# Each trial parses the whole text again.
_LONGEST_REWORDED = 500
_VALUE = r"(?<![\w.])[\w.]*\w(?:\([^()]*\))?(?:\.\w+)*(?![\w.(\[])"
_JOINING_WORDS = ("and", "or", "not", "in", "if", "else", "where", "for", "by")

# What was typed, what to type, and what leads up to that advice. Signs leave no doubt about what was meant.
_SIGNS: list[_Rule] = [
    (r"!==|<>|≠|=/=|[/~]=|! =", "!=", ""),
    (r"=>|≥|> =", ">=", ""),
    (r"=<|≤|< =", "<=", ""),
    (r"([-+]) =", r"\1=", ""),
    (r"===|= =|(?<![-+<>!=])=(?!=)", "==", "to compare,"),
    (r"&&?", "and", ""),
    (r"\|\|?", "or", ""),
    (r"!(?!=) *(\w+|\()", r"not \1", ""),
    (r"(?<!/)/(?![/*])|÷", "//", "numbers are whole, so to divide,"),
    (r"×", "*", "to multiply,"),
    (r"[–—−]", "-", "this is a typographic dash, so"),
    (r"(?<=\w) ?(?:…|\.\.\.) ?(?=\w)", "..", "for the numbers from one to another,"),
    (r"""[“‘]([^“”‘’"]*)[”’]""", r'"\1"', "these are curly quotes, so"),
    (r"\$?\{([^{}]+)\}", r"\1", "braces belong only in text, such as a `label` or a `say`. Here,"),
    (r"\b([0-9]+)\.00?\b", r"\1", "numbers are whole, so"),
    (r"\$(\w+)", r"\1", ""),
    (r"\b(\w+)['’]s (\w+)", r"\1.\2", ""),
]
_WORDS: list[_Rule] = [
    (rf"({_VALUE}) is(?: not|n't) empty", r"\1", "an empty place counts as false, so"),
    (rf"({_VALUE}) is empty", r"not \1", "an empty place counts as false, so"),
    (r"\bis (not in|in)\b", r"\1", ""),
    (r"\b(?:is )?(?:greater|more|higher) than\b", ">", ""),
    (r"\b(?:is )?(?:less|fewer|lower) than\b", "<", ""),
    (r"\b(?:is )?at least\b", ">=", ""),
    (r"\b(?:is )?at most\b", "<=", ""),
    (r"\bis(?: not|n't)\b", "!=", "to compare,"),
    (r"\b(?:is equal to|is|equals)\b", "==", "to compare,"),
    (r"(?<=in )[({](\w+(?:, *\w+)+)[)}]", r"[\1]", "for a list,"),
    (r"\bplus\b", "+", ""),
    (r"\bminus\b", "-", ""),
    (r"\bmod\b", "%", ""),
    (r"(?<= )(?:x|times)(?= \w)", "*", "to multiply,"),
    (rf"({_VALUE}) (?:contains|includes) ({_VALUE})", r"\2 in \1", ""),
    (rf"\b(?:the )?(?:number|count|size) of ({_VALUE})", r"count(\1)", ""),
    (rf"\b(count|sum|min|max|first|last|any|all|abs) (?:of )?({_VALUE})(?! in )", r"\1(\2)", ""),
    (r"\b(?:to|on|onto) (?:the )?top of\b", "to", "cards arrive on top, so"),
    (r"\bto (?:the )?(bottom|each)(?: of)?(?= )(?! player\b)", r"to \1 of", ""),
    (r"^ask (?:each|every|all)(?: player| players)(?= for )", "ask each of players", ""),
    (r"^ask each(?= (?!of\b))", "ask each of", ""),
    (r"\bthe (\w+)", r"\1", ""),
    (r"\b(?:my|your) (\w+)", r"me.\1", ""),
    (r"(?i)\b(?:player|seat) ([0-9]+)", r"p\1", ""),
    (r"\b([0-9]+) (?:cards?|times|turns|rounds|points|players)\b", r"\1", "a number stands alone, so"),
    (rf"\b(?!each\b|(?<=to )bottom\b)(\w+)(?: card)? of (?:the )?({_VALUE})", r"\2.\1", ""),
    (r"\b([0-9]{1,3}),([0-9]{3})\b", r"\1\2", ""),
    (r"(?<![\w)] )(?<![\w)])\+([0-9]+)", r"\1", ""),
    (r"[.;,:]$", "", ""),
]
_EXPRESSIONS: list[_Rule] = [
    (r"\b([0-9]+) to ([0-9]+)\b", r"\1..\2", "for the numbers from one to another,"),
    (r"^if (.+?):? then (.+?) else (.+)", r"\2 if \1 else \3", "in an expression the value comes first, so"),
    (r"^(.+?) \? (.+?) ?: (.+)", r"\2 if \1 else \3", ""),
    (r"^(?:return|from) (\w+)", r"\1", "the value stands alone, so"),
]
_STEPS: list[_Rule] = [
    (r"(?<![=!<>])==|:=", "=", "to change a variable,"),
    (r"=\+", "+=", ""),
    (rf"^({_VALUE}) ?([-+])\2$", r"\1 \2= 1", ""),
    (rf"^(?:add|give) ([0-9]+) to ({_VALUE})$", r"\2 += \1", ""),
    (rf"^subtract (.+) from ({_VALUE})$", r"\2 -= \1", ""),
    (rf"^increase ({_VALUE}) by\b", r"\1 +=", ""),
    (rf"^decrease ({_VALUE}) by\b", r"\1 -=", ""),
    (rf"^set ({_VALUE}) (?:to\b|=)", r"\1 =", ""),
    (rf"^({_VALUE}) wins?$", r"win \1", ""),
    (r"^(?:call|run|do) (\w+)(?=\(|$)", r"\1", "a procedure's name stands alone, so"),
    (
        r"^(move|reveal|hide|roll|flip|shuffle) all(?: of| cards in)?(?= )",
        r"\1",
        "a place stands for all its cards, so",
    ),
    (r"^end (?:the )?game$", "end", ""),
    (r"^move ([0-9]+ from)\b", r"deal \1", "for a number of cards,"),
    (rf"(?<=\D )from {_VALUE} to\b", "to", "`move` knows where cards lie, so"),
    (rf"^(deal .+?) (to .+) (from {_VALUE})$", r"\1 \3 \2", ""),
    (rf"^swap ({_VALUE})(?: and|,) ({_VALUE})$", r"swap \1 with \2", ""),
    (r"\buntil (.+)", r"while not (\1)", ""),
    (r"\bface down$", "", "cards arrive face down wherever not everyone sees them, so"),
]
_RULES: dict[str, list[_Rule]] = {
    "expression": [*_EXPRESSIONS, *_WORDS],
    "loop": [
        (r"^(?:each|every) player$", "player in players", ""),
        (r"^(?:each|every|for) (\w+)", r"\1", ""),
        *_EXPRESSIONS,
        *_WORDS,
    ],
    "turns": [(r"^(\w+) in players$", r"\1", "turns go round all the players, so"), *_WORDS],
    "signature": [(r"[.;,:]$", "", "")],
    "command": [*_STEPS, *_WORDS],
    "statement": [*_STEPS, *_WORDS],
}


@dataclass(frozen=True)
class Repair:
    """`new` goes in place of the text from `start` to `end`."""

    start: int
    end: int
    new: str
    lead: str = ""
    is_sure: bool = False

    @property
    def advice(self) -> str:
        if self.lead == "?":
            return f"did you mean `{self.new}`?"
        return f"{self.lead} {f'write `{self.new}`' if self.new else 'delete it'}".lstrip()


def repair(text: str, at: int, start: str, trial: Trial, more: int = _MOST_IN_A_ROW) -> Repair | None:
    """A change near `at`, after which the parser reads on: to the end, or to something else to repair."""
    for _, found in zip(range(_MOST_TRIED), _candidates(text, at, start), strict=False):
        found = _spaced(found, text)
        changed = text[: found.start] + found.new + text[found.end :]
        stop = trial(changed)
        if stop is None:
            return found
        is_past = stop >= found.start + len(found.new)
        if is_past and (found.is_sure or (more and repair(changed, stop, start, trial, more - 1))):
            return found
    return None


def _candidates(text: str, at: int, start: str) -> Iterator[Repair]:
    # The parser may stop only at the word after the mistake.
    before = len(text[:at].rstrip())
    is_short = len(text) <= _LONGEST_REWORDED
    for rules, is_sure in ((_SIGNS, True), (_RULES[start] if is_short else [], False)):
        for pattern, new, lead in rules:
            for found in re.compile(pattern).finditer(text, max(0, at - _NEARBY), at + _NEARBY):
                is_near = found.start() <= at and (at < found.end() if is_sure else before <= found.end())
                if is_near and found.expand(new) != found[0]:
                    yield Repair(*found.span(), found.expand(new), lead, is_sure)
    if text[at : at + 1] in (")", "]"):
        other = "]" if text[at] == ")" else ")"
        yield Repair(at, at + 1, other + text[at], "a bracket is still open, so")
        yield Repair(at, at + 1, other, "the brackets must pair up, so")
    if wide := re.match("[！-～]+", text[at:]):
        yield Repair(
            at, at + wide.end(), unicodedata.normalize("NFKC", wide[0]), "this is a wide form, so", True
        )
    if capitals := re.search(r"\b(?:Not|NOT)$", text[max(0, before - 4) : before]):
        yield Repair(before - len(capitals[0]), before, "not")
    word = re.match(r"\w+", text[at:])
    if not word or not is_short or text[:at].split()[-1:] in (["each"], ["every"]):
        return
    form = COMMAND_FORMS.get(text.split()[0], "") if start == "command" else "for in" * (start == "loop")
    linking = [each for each in form.split()[1:] if each.islower() and f" {each} " not in text[:at]][:1]
    if near := closest(word[0], [*linking, *_JOINING_WORDS]):
        yield Repair(at, at + word.end(), near, "?")
    for each in linking if len(text[:at].split()) > (start == "command") else ():
        yield Repair(at, at + word.end(), each)
        yield Repair(at, at + word.end(), f"{each} {word[0]}")


def _spaced(found: Repair, text: str) -> Repair:
    """`a&&b` must not become `aandb`, so the change takes in its neighbours."""
    start, end, new = found.start, found.end, found.new
    if re.match(r"\w", new) and (left := re.search(r"\w+$", text[max(0, start - _NEARBY) : start])):
        start, new = start - len(left[0]), f"{left[0]} {new}"
    if re.search(r"\w$", new) and (right := re.match(r"\w+", text[end:])):
        end, new = end + len(right[0]), f"{new} {right[0]}"
    return Repair(start, end, new, found.lead, found.is_sure)
