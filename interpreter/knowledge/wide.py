"""Wide choices at a table: an action with too many moves to list is picked one step at a time.

Each step is worked out from the seat's legal moves alone, so it shows nothing that listing them would not.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from interpreter.backends.move_tree import Fork, MoveTree, Node
from interpreter.contracts.moves import Move
from interpreter.contracts.numbers import runs_in
from interpreter.contracts.view import LogEntry, MoveView, NumbersView, StepView, ViewData
from interpreter.knowledge.long_log import log_of
from interpreter.knowledge.refusals import Referee
from interpreter.knowledge.views.building import MoveViews, ViewBuilder
from interpreter.knowledge.views.figures import update_figures
from interpreter.knowledge.views.glimpses import add_glimpses
from interpreter.knowledge.views.phrases import Phrasebook, title_of
from interpreter.knowledge.watched import Watched
from rulesdsl.model.declarations import Action, Choice
from rulesdsl.model.types import NUMBER

# In all the moves that a view lists. Each word takes about 140 bytes of it.
_MOST_WORDS = 400
# An action with no more moves than this is always listed, and so are this many numbers.
_FEW = 30
_MOST_RUNS = 50
_MOST_WHOLE_MOVES = 5


def table_view(watched: Watched, seat: int | None, moves: bool = True) -> ViewData:
    """A view that costs the same however wide the choice and however long the game."""
    game, seat = watched.game, watched.game.require_seat(seat)

    def log(phrasebook: Phrasebook, observer: int) -> Sequence[LogEntry]:
        return log_of(watched.events, lambda event: event.entry(phrasebook, observer))

    with watched.reporting_faults(), watched.position.one_budget():
        builder = ViewBuilder(game.phrasebook, watched.position, seat)
        view = builder.build(log, game.rules.title, game.secrets, moves=False)
        update_figures(view, game.phrasebook, watched.position.rules)
        if watched.moves_made:
            add_glimpses(view, game.phrasebook, watched.position)
        if seat is None or seat not in watched.waiting or not moves:
            return view
        legal = legal_tree(watched, seat)
        views, wide = _views(watched, seat), _wide_actions(legal)
        view["moves"] = [views.move(move) for move in legal.listed(without=wide)]
        if wide:
            view["wide"] = [
                _step(views, action, list(legal.follow(action.name, (), legal.read_exactly)))
                for action in wide
            ]
    return view


def next_step(watched: Watched, seat: int, words: Sequence[str]) -> StepView:
    """`words` are an action's name and the picks so far. Raises `IllegalMove` if they lead nowhere."""
    with watched.reporting_faults():
        action, found = Referee(watched.position, watched.game.phrasebook, seat + 1).follow(words)
        with watched.position.one_budget():
            return _step(_views(watched, seat), action, found)


def every_move(watched: Watched, seat: int) -> Iterator[MoveView]:
    """The `moves` of a whole view, one at a time. `watched` must be left alone meanwhile."""
    with watched.reporting_faults(), watched.position.one_budget():
        yield from map(_views(watched, seat).move, legal_tree(watched, seat).listed())


def move_view(watched: Watched, seat: int, text: str) -> MoveView:
    """Of a legal move of a seat that is waited for."""
    move = watched.resolve(text, seat)
    with watched.reporting_faults(), watched.position.one_budget():
        return _views(watched, seat).move(move)


def legal_tree(watched: Watched, seat: int) -> MoveTree:
    """Of a seat that is waited for."""
    with watched.reporting_faults():
        return watched.position.tree_of(seat + 1)


def _views(watched: Watched, seat: int) -> MoveViews:
    return MoveViews(watched.game.phrasebook, watched.position, seat, legal_tree(watched, seat))


def _wide_actions(legal: MoveTree) -> list[Action]:
    """Those with many numbers to choose from, and then the largest, until the rest are few enough."""
    if legal.size <= _FEW:
        return []
    large = {action: root for action, root in legal.actions.items() if root and root.size > _FEW}
    wide = [action for action, root in large.items() if root.size > _MOST_WORDS or _has_many_numbers(root)]
    words = Counter[str]()
    for move in legal.listed(without=wide):
        words[move.action] += 1 + len(move.args)
    for action in sorted(large, key=lambda action: -words[action.name]):
        if words.total() > _MOST_WORDS and words.pop(action.name, 0):
            wide.append(action)
    return [action for action in large if action in wide]


def _has_many_numbers(root: Node) -> bool:
    numbers: dict[Choice, set[int]] = {}
    for node in root.nodes():
        if node.choice.item_type == NUMBER:
            numbers.setdefault(node.choice, set()).update(node.items)
    return any(len(each) > _FEW for each in numbers.values())


def _step(views: MoveViews, action: Action, found: Sequence[Move | Fork]) -> StepView:
    forks = [each for each in found if isinstance(each, Fork)]
    moves = [each for each in found if isinstance(each, Move)]
    items: dict[Choice, dict[int, int]] = {}
    for fork in forks:
        known = items.setdefault(fork.node.choice, {})
        known.update([pair for pair in fork.next_items().items() if pair[0] not in known])
    ranges = [choice for choice, each in items.items() if choice.item_type == NUMBER and len(each) > _FEW]
    are_several = all(fork.node.choice.count for fork in forks)
    return {
        "action": action.name,
        "title": title_of(action),
        "options": [
            views.argument(choice, item, spelling)
            for choice, each in items.items()
            if choice not in ranges
            for spelling, item in each.items()
        ],
        "numbers": [_numbers(choice, list(items[choice])) for choice in ranges],
        "fewest": min(fork.fewest for fork in forks) if forks and are_several and not moves else 0,
        "moves": [views.move(move) for move in moves[:_MOST_WHOLE_MOVES]],
    }


def _numbers(choice: Choice, numbers: list[int]) -> NumbersView:
    """Numbers with no pattern are given as one run that covers them. A gap is refused when it is picked."""
    runs = runs_in(numbers)
    return {
        "choice": choice.variable.name,
        "runs": runs if len(runs) <= _MOST_RUNS else [(runs[0][0], runs[-1][1], 1)],
    }
