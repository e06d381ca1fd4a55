"""What one run found."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_

from interpreter.playtest.estimates import ALPHA
from interpreter.playtest.figures import Figure, Path, figures_of
from interpreter.playtest.plan import Plan
from interpreter.playtest.sums import Pooled, Sums
from interpreter.playtest.tally import Tally

_MOST_BINS = 30


@dataclass(frozen=True)
class Summary:
    plan: Plan
    tally: Tally
    wanted: int
    alpha: float = ALPHA  # the risk of a false alarm that each kind of finding may take
    trainings: Sequence[Tally] = ()  # if the tally is of several, each one's own

    @cached_property
    def figures(self) -> dict[Path, Figure]:
        return figures_of(self.plan, self.tally, self.trainings)

    def lead(self, seat: int, part: str) -> Sums:
        """A seat's `wins` or `score` over the table's average, times the number of players."""
        key = "lead", seat, part
        parts = [each.figures[key] for each in self.trainings]
        return Pooled.over(parts) if parts else self.tally.figures[key]

    def family(self, *family: str) -> list[Figure]:
        return [figure for figure in self.figures.values() if figure.family == family]

    @cached_property
    def has_scores(self) -> bool:
        """Whether scores say more than wins do."""
        if not self.tally.finished or self.plan.game.rules.model.scoring.score is None:
            return False
        seats = list(zip(self.family("seats", "wins"), self.family("seats", "score"), strict=True))
        return any(wins.sums != score.sums for wins, score in seats)

    @property
    def is_won_by_teams(self) -> bool:
        """Whether those who win together are partners, in a file that declares no teams.

        They are if they are always the same seats, or just the holders of one value of a group.
        """
        tally, everyone = self.tally, (1 << self.plan.game.players) - 1
        shared = tally.figures["shared_win",].total - tally.winners[everyone]
        if self.plan.game.rules.model.teams or shared <= tally.winners[everyone]:
            return False
        sides = [winners for winners in tally.winners if winners != everyone]
        are_fixed = sum(map(int.bit_count, sides)) == reduce(or_, sides).bit_count()
        return are_fixed or any(tally.figures["as_one", name].total == shared for name in tally.groups)

    @cached_property
    def legal_actions(self) -> set[str]:
        actions = self.plan.game.program.actions
        return {actions[index].name for index in self.tally.seen}

    @property
    def median_moves(self) -> int | None:
        so_far = 0
        for moves, games in sorted(self.tally.lengths.items()):
            so_far += games
            if 2 * so_far >= self.tally.finished:
                return moves
        return None

    def histogram(self, bins: Iterable[range]) -> list[int]:
        return [sum(games for moves, games in self.tally.lengths.items() if moves in each) for each in bins]


def length_bins(summaries: Iterable[Summary]) -> list[range]:
    """Equal stretches that cover the lengths of all their games."""
    lengths = {moves for summary in summaries for moves in summary.tally.lengths}
    if not lengths:
        return []
    step = (max(lengths) - min(lengths)) // _MOST_BINS + 1
    return [range(start, start + step) for start in range(min(lengths), max(lengths) + 1, step)]


def headline_paths(summaries: Sequence[Summary]) -> list[Path]:
    """The figures worth showing side by side, and so worth testing, family by family."""
    families: dict[Path, dict[Path, None]] = {}
    for summary in summaries:
        for path, figure in summary.figures.items():
            if _is_worth_showing(figure, summaries):
                families.setdefault(figure.family, {})[path] = None
    return [path for paths in families.values() for path in paths]


def _is_worth_showing(figure: Figure, summaries: Sequence[Summary]) -> bool:
    if figure.path in [("shared_win",), ("unfinished_share",)]:
        return any(summary.figures[figure.path].mean for summary in summaries)
    if figure.path == ("no_winner",):
        return any(summary.plan.game.players > 1 for summary in summaries)
    if figure.family[-1:] == ("score",):
        return any(summary.has_scores for summary in summaries)
    return figure.family != ("actions", "games")
