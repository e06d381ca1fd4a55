"""Says which cards kept setting one another off, in a move that never ended."""

from __future__ import annotations

from collections import Counter

from interpreter.ir.layout import Layout
from rulesdsl.faults import Fault

# A card that acted this often in the second half of the move is part of the chain.
_OFTEN = 10
_MOST_NAMED = 8


def naming_the_cards(fault: Fault, acted: list[int], layout: Layout) -> Fault:
    if fault.code != "endless":
        return fault
    times = Counter(layout.faces[layout.sides[card][0]].name for card in acted[len(acted) // 2 :] if card)
    names = [f"`{name}`" for name in sorted(times) if times[name] >= _OFTEN]
    if not names:
        return fault
    *others, last = names if len(names) <= _MOST_NAMED else [*names[:_MOST_NAMED], "others"]
    chain = f"the cards {', '.join(others)} and {last} keep" if others else f"the card {last} keeps"
    advice = "give a trigger a `when` that stops holding, or move a card to where its `while` does not hold"
    named = Fault(fault.code, f"{chain} acting in an endless chain: {fault.message}", advice)
    return named.at(fault.span) if fault.span else named
