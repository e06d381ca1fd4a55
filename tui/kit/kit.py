"""Everything that is printed for one game, and what is left of it when only changes are wanted."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace

from interpreter.contracts.rulebook import Rulebook, RuleSection, in_words
from interpreter.engine.game import Game
from interpreter.rulebook import rulebook
from tui.kit.boards import boards
from tui.kit.components import components
from tui.kit.images import Images
from tui.kit.parts import Board, Component, Face, ScoreSheet
from tui.kit.records import counters, score_sheets
from tui.kit.reference import reference_sides
from tui.kit.sizes import Size

_USUAL_TOKEN, _SMALLEST_TOKEN = 22, 10


@dataclass(frozen=True)
class Kit:
    game: Game
    paper: Size
    card: Size
    token: float
    book: Rulebook
    components: list[Component]
    reference: list[Face]
    reference_copies: int
    boards: list[Board]
    score_sheets: list[ScoreSheet]
    images: Images
    is_changes: bool = False
    taken_out: list[Component] = field(default_factory=list)

    def having(self, look: str) -> list[Component]:
        return [each for each in self.components if each.look == look]

    @property
    def back(self) -> Face:
        """One for all the cards, house rules' too, since any of them may be shuffled together."""
        return Face("back", self.book["title"])

    @property
    def is_empty(self) -> bool:
        parts = (self.components, self.taken_out, self.boards, self.score_sheets, self.reference)
        return not (any(parts) or self.book["house_rules"] or self.book["sections"])


def kit_for(game: Game, paper: Size, card: Size) -> Kit:
    images, book = Images(card), in_words(rulebook(game))
    made = components(game, images)
    drawn = list(boards(game, made, paper, card))
    token = max(min((board.token for board in drawn if board.token), default=_USUAL_TOKEN), _SMALLEST_TOKEN)
    return Kit(
        game,
        paper,
        card,
        round(token, 1),
        book,
        [*made, *counters(game)],
        reference_sides(book, card),
        game.players,
        drawn,
        list(score_sheets(game)),
        images,
    )


def changes(kit: Kit, base: Kit) -> Kit:
    """What someone who has printed `base` needs, to have `kit`."""
    do_tokens_fit = base.token <= kit.token * 1.1
    reusable = [each for each in base.components if each.look != "piece" or do_tokens_fit]
    old_entries = [entry for section in base.book["sections"] for entry in section["entries"]]
    sections: list[RuleSection] = [
        {**section, "entries": [entry for entry in section["entries"] if entry not in old_entries]}
        for section in kit.book["sections"]
    ]
    old_boards = [(board.shapes, board.at_start) for board in base.boards]
    return replace(
        kit,
        token=base.token if do_tokens_fit else kit.token,
        book={**kit.book, "sections": [section for section in sections if section["entries"]]},
        components=_without(kit.components, reusable),
        taken_out=_without(reusable, kit.components),
        reference=reference_sides(kit.book, kit.card, without=base.book),
        reference_copies=1,
        boards=[board for board in kit.boards if (board.shapes, board.at_start) not in old_boards],
        score_sheets=[sheet for sheet in kit.score_sheets if sheet not in base.score_sheets],
        is_changes=True,
    )


def _without(components: list[Component], others: list[Component]) -> list[Component]:
    spare: Counter[tuple[Face, ...]] = Counter()
    for each in others:
        spare[each.sides] += each.copies
    left = []
    for each in components:
        matched = min(each.copies, spare[each.sides])
        spare[each.sides] -= matched
        left += [replace(each, copies=each.copies - matched)] * (matched < each.copies)
    return left
