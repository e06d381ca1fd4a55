"""Which value of a sweep comes nearest to even."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import inf
from statistics import fmean

from interpreter.playtest.designs import designs_of
from interpreter.playtest.estimates import Estimate
from interpreter.playtest.figures import Figure
from interpreter.playtest.findings import Finding
from interpreter.playtest.skilled.cards import peers_of
from interpreter.playtest.skilled.results import Curve, Side
from interpreter.playtest.study import Sweep
from interpreter.playtest.wording import percent, spaced


def curve_of(sweep: Sweep, sides: Sequence[Side]) -> Curve | None:
    """Of the card that is swept, or else of what the setting surely moves most: wins, or a card."""
    if not all(side.summary.tally.finished for side in sides):
        return None
    cards = dict(_of_cards(sides))
    if own := cards.get(sweep.name.rpartition(".")[0]):
        return own
    wins = list(_of_wins(sides))
    for curves in (wins, list(cards.values())):
        if curves and _sure_range(best := max(curves, key=_sure_range)) > 0:
            return best
    return wins[0] if wins else None


def curve_finding(sweep: Sweep, curve: Curve) -> Finding:
    best, label = curve.estimates[curve.nearest], curve.label[0].lower() + curve.label[1:]
    label = curve.label if curve.label.split()[0].endswith("'s") else label
    if _sure_range(curve) <= 0:
        detail = f"luck could explain how {label} varies. It is nearest to even with "
        detail += f"{sweep.at([sweep.values[curve.nearest]])}, at {percent(best.mean)}"
        return Finding("no-best-value", "calm", "No value is clearly the most even", detail)
    detail = f"{label} is then {percent(best.mean)}, where even is {percent(curve.even)}"
    furthest = max(_distances(best, curve.even))
    pairs = list(zip(sweep.values, curve.estimates, strict=True))
    if rivals := [
        value for value, at in pairs if at is not best and _distances(at, curve.even)[0] <= furthest
    ]:
        detail += f". It could be as near with {sweep.at(rivals)}"
    if curve.even and len({(at.mean or 0) > curve.even for at in curve.estimates}) == 1:
        detail += ". No value gets past even, so try a wider range"
    headline = f"It is nearest to even with {sweep.at([sweep.values[curve.nearest]])}"
    return Finding("best-value", "notable", headline, detail)


def _distances(at: Estimate, even: float) -> tuple[float, float]:
    """The least and the most that it may be from even."""
    return max(at.floor - even, even - at.ceiling, 0), max(at.ceiling - even, even - at.floor)


def _sure_range(curve: Curve) -> float:
    return max(each.floor for each in curve.estimates) - min(each.ceiling for each in curve.estimates)


def _curve(label: str, estimates: Sequence[Estimate], even: float) -> Curve:
    """A value that may be even is nearer than one that surely is not."""
    gaps = [
        (inf, inf) if each.mean is None else (_distances(each, even)[0], abs(each.mean - even))
        for each in estimates
    ]
    return Curve(label, estimates, True, even, gaps.index(min(gaps)))


def _of_cards(sides: Sequence[Side]) -> Iterator[tuple[str, Curve]]:
    """A card is even when it is chosen as often as the average card of its deck."""
    cards = [{card.name: card for card in side.cards} for side in sides]
    game = sides[0].summary.plan.game
    used = {name: card for each in cards for name, card in each.items() if name in designs_of(game)}
    for name, card in used.items():
        if len(peers := peers_of(game, used, name)) > 1:
            shares = [each[name].chosen if name in each else Estimate(0.0, 0.0, 0.0) for each in cards]
            use = "played" if card.taken.mean is None else "taken"
            yield (
                name,
                _curve(f"{card.label}'s share of the cards {use} from its deck", shares, 1 / len(peers)),
            )


def _of_wins(sides: Sequence[Side]) -> Iterator[Curve]:
    seats = [side.summary.family("seats", "wins") for side in sides]
    if all(len(each) == 1 for each in seats):
        yield _curve("The share of games won", [each[0].estimate for each in seats], 0.5)
    elif all(len(each) == 2 for each in seats):
        leads = [_lead(*each) for each in seats]
        yield _curve("The first seat's share of games, with draws halved", leads, 0.5)
    else:
        yield _curve("The gap in wins between the best and worst seats", list(map(_gap, seats)), 0)
    for group in sides[0].summary.tally.groups:
        values = [side.summary.family("groups", group, "wins") for side in sides]
        if all(len(each) > 1 and each[0].is_a_name for each in values):
            label = f"The gap in wins between the best and worst {spaced(group)}"
            yield _curve(label, list(map(_gap, values)), 0)


def _lead(first: Figure, second: Figure) -> Estimate:
    mean, low, high = second.estimate
    pairs = zip(first.estimate, (mean, high, low), strict=True)
    return Estimate(
        *(None if one is None or other is None else fmean((one, 1 - other)) for one, other in pairs)
    )


def _gap(figures: Sequence[Figure]) -> Estimate:
    means, estimates = [each.mean for each in figures], [each.estimate for each in figures]
    floors, ceilings = [each.floor for each in estimates], [each.ceiling for each in estimates]
    return Estimate(
        max(means) - min(means), max(max(floors) - min(ceilings), 0.0), min(max(ceilings) - min(floors), 1.0)
    )
