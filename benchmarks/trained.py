"""How well `trained` plays, with 95% intervals and seats rotated.

Run: uv run --extra peer python benchmarks/trained.py TEST [--games N] [--effort SECONDS] [--seeds N]
Each game that a test plays is trained first, for each seed, unless the cache has it.
"""

from __future__ import annotations

import pyspiel

from interpreter import Game, State
from interpreter.learning import Policy


def exploitability(game: Game, policy: Policy, name: str) -> float:
    """By OpenSpiel, which is told the policy's chances at each of its information states."""
    theirs, layout = pyspiel.load_game(name.replace("-", "_")), game.program.layout
    is_kuhn, table = name == "kuhn-poker", {}
    pack = ["JS", "QS", "KS"] if is_kuhn else ["JS", "JH", "QS", "QH", "KS", "KH"]
    actions = (
        {"check": 0, "fold": 0, "bet": 1, "call": 1}
        if is_kuhn
        else {"fold": 0, "check": 1, "call": 1, "raise": 2}
    )

    def deal_of(state: State) -> tuple[int, ...]:
        """Each hand, and then the top of the deck."""
        position = state._position.unpacked()
        tops = (position.tops[place] for zone in ("hand", "deck") for place in layout.places_of(zone))
        return tuple(pack.index(layout.faces[position.faces[card]].name) for card in tops)

    def visit(state: State, twin: pyspiel.State, cards: tuple[int, ...]) -> None:
        while twin.is_chance_node():
            twin, cards = twin.child(cards[0]), cards[1:]
        if state.result:
            return
        moves, chances = state.legal_moves(), policy.chances(game, state._position)
        table[twin.information_state_string()] = sorted(zip(map(actions.get, moves), chances, strict=True))
        for move in moves:
            (after := state.copy()).apply(move)
            visit(after, twin.child(actions[move]), cards)

    deals = {deal_of(state): state for state in map(game.start, range(1500))}
    assert len(deals) == len(pack) * (len(pack) - 1) * (len(pack) - 2)
    for cards, state in deals.items():
        visit(state, theirs.new_initial_state(), cards)
    return pyspiel.exploitability(theirs, table)
