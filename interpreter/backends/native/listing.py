"""Code that lists a prompt's legal moves, as records of words.

A record has the action's number and each choice's value. Then comes the spelling of each choice of cards, and
where different choices could read alike, the move's text as a list of numbered words.
"""

from __future__ import annotations

from functools import reduce

from interpreter.backends.moves import MoveMaker
from interpreter.backends.native.abi import ABI
from interpreter.backends.native.emitter import Cursor, Emitter
from interpreter.backends.native.heuristics import is_worth_sharing
from interpreter.backends.native.rewrites import unmetered, with_bit_sets, worst_case
from interpreter.backends.native.wat import ADDRESS, at_most, store, widened, within
from interpreter.ir.facts import Facts
from interpreter.ir.layout import Layout
from interpreter.ir.program import Menu, Offer, Program
from interpreter.lowering.menus import held_variable, spelling_of, values_of
from interpreter.lowering.optimiser import lookup
from interpreter.lowering.sharing import Use, share, share_between
from rulesdsl import builtins, limits
from rulesdsl.model.declarations import Action, Choice
from rulesdsl.model.expressions import Expr, If, Let, Loop, Scope, apply, const, end_of, local, loop
from rulesdsl.model.types import CARD, FLAG, NUMBER, list_of

_WORDS = list_of(NUMBER)
_MOST_RESERVED = builtins.FUEL_FOR_A_MOVE // 10


def _can_read_alike(action: Action) -> bool:
    return sum(not choice.is_plain for choice in action.choices) > 1


def stride_of(program: Program) -> int:
    """The words in a record."""
    sizes = (len(columns_of(action)) + _can_read_alike(action) for action in program.actions)
    return max(sizes, default=1)


def columns_of(action: Action) -> list[int]:
    """The runtime's `Column` for the action's number, each value and each spelling."""
    held = [*action.choices, *(choice for choice in action.choices if choice.item_type == CARD)]
    return [0, *(2 * at + (not choice.is_plain) for at, choice in enumerate(held, 1))]


def spelling_columns(action: Action) -> list[int]:
    """For each choice, which of `columns_of` says how it is written."""
    later = iter(range(len(action.choices) + 1, 2 * len(action.choices) + 1))
    return [next(later) if choice.item_type == CARD else at for at, choice in enumerate(action.choices, 1)]


class ListerWriter:
    def __init__(self, program: Program, maker: MoveMaker) -> None:
        self._program, self._maker, self._stride = program, maker, stride_of(program)
        self._word_numbers: dict[str, int] = {}
        # The most fuel that any menu takes without paying.
        self.reserve = 0

    def code(self, out: Emitter, menu: Menu) -> str:
        """`menu.prompt.me` must have been bound."""
        offers = [self._records(offer) for offer in menu.offers]
        if (price := sum(worst_case(each, Facts(self._program.layout)) for each in offers)) <= _MOST_RESERVED:
            offers, self.reserve = list(map(unmetered, offers)), max(self.reserve, int(price))
        cells, offers = share_between(
            [Use(with_bit_sets(each, self._program.layout)) for each in offers], is_worth_sharing
        )
        offers = [share(each, is_worth_sharing) for each in offers]
        at, first = out.fresh("i32"), out.fresh("i32")
        end, start = widened(at), widened(first)
        code = [f"i32.const {ABI.MOVES} local.set {at}", out.cells((*menu.cells, *cells), offers)]
        for offer, records in zip(menu.offers, offers, strict=True):
            action = self._program.actions[offer.action]
            code += [
                f"local.get {at} local.set {first}",
                out.append(records, Cursor(at, within(at, ABI.BUILD))),
            ]
            columns = columns_of(action)
            keys = [([2 * len(columns) + 1], False)] * _can_read_alike(action)
            keys += [([columns[each] for each in spelling_columns(action)], True)] * offer.may_repeat
            for key in keys:
                code += [
                    out.runtime("drop_repeats", start, end, *map(out.constant, key)),
                    f"{ADDRESS} local.set {at}",
                ]
        keep, count = out.kept(f"{end} i64.const {ABI.MOVES} i64.sub i64.const {8 * self._stride} i64.div_u")
        check = at_most(f"{count} i64.const 1 i64.sub", limits.MOVES_AT_A_PROMPT - 1)
        return "\n".join([*code, keep, check, store(ABI.LEGAL_COUNT, count), "i64.const 0"])

    def _records(self, offer: Offer) -> Expr:
        action, layout = self._program.actions[offer.action], self._program.layout
        span, nothing = action.span, const((), _WORDS, action.span)
        held = list(map(held_variable, offer.levels))
        values = [local(each, span) for each in held]
        spellings = [spelling_of(level, value) for level, value in zip(offer.levels, values, strict=True)]
        words: list[Expr] = [const(offer.action, NUMBER, span), *values]
        words += [each for each, level in zip(spellings, offer.levels, strict=True) if level.spelling]
        if _can_read_alike(action):
            texts = (
                self._text(choice, each, layout)
                for choice, each in zip(action.choices, spellings, strict=True)
            )
            words.append(reduce(lambda *lists: apply(builtins.JOIN, span, *lists, type=_WORDS), texts))
        records: Expr = apply(
            builtins.LIST, span, *words, *words[:1] * (self._stride - len(words)), type=_WORDS
        )
        for level, variable in reversed(list(zip(offer.levels, held, strict=True))):
            records = If(_WORDS, span, (level.allowed, records, nothing))
            records = Scope(_WORDS, span, (records,), level.cells) if level.cells else records
            if variable is not level.choice.variable:
                value = local(variable, span) if level.choice.count else end_of(local(variable, span))
                records = Let(_WORDS, span, (value, records), level.choice.variable)
            records = Loop(_WORDS, span, (values_of(level, variable), records), "flat_map", variable)
        return If(_WORDS, span, (offer.when, records, nothing))

    def _text(self, choice: Choice, spelling: Expr, layout: Layout) -> Expr:
        """A number stands for itself, and any other word for one that no game would reach."""

        def number_of(word: str) -> int:
            is_number = (
                word.isascii()
                and word.removeprefix("-").isdigit()
                and len(word) < 19
                and str(int(word)) == word
            )
            return (
                int(word)
                if is_number
                else self._word_numbers.setdefault(word, len(self._word_numbers) - 2**63)
            )

        type = choice.item_type
        variants = max(layout.variants.values(), default=1)
        count = 2 if type == FLAG else len(layout.faces) * variants if type == CARD else layout.count(type)
        table = [number_of(self._maker.word(choice, each)) for each in range(count or 0)]
        items = apply(builtins.LIST, spelling.span, spelling, type=_WORDS) if choice.is_plain else spelling
        return loop("map", _WORDS, items, lambda each: lookup(table, each, NUMBER)) if table else items
