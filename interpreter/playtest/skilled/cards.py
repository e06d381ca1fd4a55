"""Which cards are too strong, or useless. The evidence is what a player loses when denied one."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from statistics import fmean, median, mode

from interpreter.engine.game import Game
from interpreter.playtest.designs import designs_of
from interpreter.playtest.estimates import ALPHA, Estimate, estimate, paired_difference
from interpreter.playtest.findings import Finding
from interpreter.playtest.skilled.results import Card, Side
from interpreter.playtest.skilled.sides import share_of, total, watched
from interpreter.playtest.skilled.trial import FEW_CARDS, Trial
from interpreter.playtest.summary import Summary
from interpreter.playtest.sums import Pooled, Sums
from interpreter.playtest.tally import Tally
from interpreter.playtest.wording import Digits, listed, percent

# A loss matters if it is this much of a skilled player's wins, or of their lead in score over random.
_MATTERS = 0.2
# A card is passed over if it is chosen under this much as often as by chance.
_SELDOM = 0.5
# Wins tell little when they are this near to never, or to always.
_HARDLY = 0.05


def usual(summary: Summary, part: str) -> float:
    """The average seat's `wins` or `score`."""
    return fmean(seat.mean for seat in summary.family("seats", part))


def is_judged_by_score(trained: Summary) -> bool:
    return trained.has_scores and not _HARDLY < usual(trained, "wins") < 1 - _HARDLY


def peers_of(game: Game, used: Collection[str], name: str) -> list[str]:
    """Itself, and the other cards of its deck, or of all decks if that has few. A suit's are the suits."""
    layout, designs = game.program.layout, designs_of(game)
    groups = {other: layout.faces[layout.sides[min(designs[other].cards)][0]].group.name for other in used}
    apart = [other for other in used if designs[other].cards.isdisjoint(designs[name].cards)]
    near = [other for other in apart if groups[other] == groups[name]]
    return [name, *(near if len(near) > 1 else apart)]


class Evidence:
    def __init__(self, trained: Summary, at_random: Summary, trials: Sequence[Trial]) -> None:
        self._trials, self._players = trials, trained.plan.game.players
        self._skilled = [trial.watched for trial in trials]
        self._random = [trial.watched_at_random for trial in trials]
        self._uses: dict[str, str] = {}
        for name in (designs := designs_of(trained.plan.game)):
            if uses := [use for trial in trials if (use := trial.use_of(name))]:
                self._uses[name] = mode(uses)
        self._designs = designs
        self._peers = {name: peers_of(trained.plan.game, self._uses, name) for name in self._uses}
        self._part = "score" if is_judged_by_score(trained) else "wins"
        worth = usual(trained, self._part) - (usual(at_random, "score") if self._part == "score" else 0)
        self._matters = _MATTERS * abs(worth)
        self._losses = {name: self._loss(name, ALPHA) for name in self._uses}
        self._alpha = trained.alpha / max(len(self._uses), 1)
        self._strong = set(filter(self._is_strong, self._uses))

    def cards(self) -> list[Card]:
        cards = map(self._card, self._uses)
        return sorted(cards, key=lambda card: (-(card.loss.mean or 0), -(card.chosen.mean or 0)))

    def _card(self, name: str) -> Card:
        taken, played = (watched(self._skilled, "design", name, use) for use in ("taken", "played"))
        at_random = self._chosen(self._random, name)
        return Card(
            name,
            self._designs[name].title,
            estimate(taken) if self._uses[name] == "taken" else Estimate(),
            estimate(played),
            estimate(self._chosen(self._skilled, name)),
            self._losses[name],
            "strong" if name in self._strong else "weak" if self._is_weak(name) else "",
            estimate(at_random).mean,
        )

    def _chosen(self, tallies: Sequence[Tally], name: str, but: Collection[str] = ()) -> Pooled:
        use, peers = self._uses[name], [each for each in self._peers[name] if each not in but]
        return share_of(
            (total(tally, "design", name, use), sum(total(tally, "design", each, use) for each in peers))
            for tally in tallies
        )

    def _loss(self, name: str, alpha: float) -> Estimate:
        pairs, forced, used = [], 0.0, 0.0
        for trial in self._trials:
            denied = trial.denials.get(name)
            if denied is None or trial.use_of(name) not in (None, self._uses[name]):
                continue
            free = Sums()
            for seat in range(self._players):
                free.merge(trial.self_play.figures["seat", seat, self._part])
            pairs.append((denied.figures["denied", self._part] if denied.games else free, free))
            forced += estimate(denied.figures["denied", "forced"]).mean or 0
            used += estimate(watched([trial.watched], "design", name, self._uses[name])).mean or 0
        # Where the rules make a player use it anyway, as in a game of tricks, it cannot be denied.
        return Estimate() if 2 * forced > used else paired_difference(pairs, alpha)

    def _is_strong(self, name: str) -> bool:
        others = [self._losses[each].mean for each in self._peers[name][1:]]
        known = [loss for loss in others if loss is not None]
        if not known:
            return False
        middling = max(median(known), 0)
        is_far_above = self._losses[name].floor > middling + self._matters
        return is_far_above and self._loss(name, self._alpha).floor > middling

    def _is_weak(self, name: str) -> bool:
        loss = self._losses[name]
        if loss.floor > 0 or loss.ceiling > self._matters:
            return False
        # A card that is too strong crowds out sound ones, so it is left out.
        skilled, at_random = (
            self._chosen(each, name, self._strong) for each in (self._skilled, self._random)
        )
        return estimate(skilled, self._alpha).ceiling < _SELDOM * (estimate(at_random).mean or 0)


def card_findings(side: Side, trained: Summary, is_every_card_denied: bool) -> Iterator[Finding]:
    if not side.cards:
        return
    if not (tested := [card for card in side.cards if card.loss.mean is not None]):
        detail = "the rules make players use the cards that they get, so none can be denied"
        if not is_every_card_denied and len(designs_of(trained.plan.game)) > FEW_CARDS:
            detail = f"there are more than {FEW_CARDS}, so add `--cards`"
        yield Finding("cards-untested", "calm", "No card was tested", detail)
        return
    part, unit = ("score", "in score") if side.is_by_score else ("wins", "points of wins")
    digits, free = Digits([card.loss for card in tested], not side.is_by_score), usual(trained, part)
    strong, weak = ([card for card in tested if card.verdict == each] for each in ("strong", "weak"))
    # Several that are only held tend to be the game's money and points, which surprise nobody.
    held = [card for card in strong if not card.played.mean]
    staples = held if len(held) > 1 and any(card.played.mean for card in tested) else []
    for card in (card for card in strong if card not in staples):
        left = free - (card.loss.mean or 0)
        verb, left = ("scores", left) if side.is_by_score else ("wins", max(left, 0))
        result = f"{verb} {digits.amount(left)}"
        detail = (
            f"a player who may not {'play' if card.taken.mean is None else 'take'} it {result}, against the "
            f"usual {digits.amount(free)}. It is too strong, unless the game is meant to turn on it"
        )
        yield Finding("strong-card", "notable", f"{card.label} is hard to do without", detail)
    if staples:
        losses = listed([digits.number(card.loss.mean or 0) for card in staples])
        detail = f"to be denied them costs {losses} {unit}. That is normal if they are the money and points"
        headline = f"{listed([card.label for card in staples])} are hard to do without"
        yield Finding("strong-card", "notable", headline, detail)
    if weak:
        chosen = sum(card.chosen.mean or 0 for card in weak) / len(weak)
        at_random = sum(card.at_random or 0 for card in weak) / len(weak)
        them, each = ("it", "it") if len(weak) == 1 else ("them", "each")
        detail = (
            f"{each} is {percent(chosen)} of what they choose from its deck, against {percent(at_random)} "
            f"by chance, and a player who is denied {them} loses little or nothing. Make {them} better or "
            "cheaper, unless the bots have missed a combination"
        )
        labels = listed(sorted(card.label for card in weak))
        yield Finding("weak-card", "notable", f"The trained bots pass over {labels}", detail)
    if not strong:
        most = max(tested, key=lambda card: card.loss.ceiling)
        detail = "too few games were played to say more"
        if most.loss.high is not None:
            detail = f"to be denied any one costs at most {digits.number(most.loss.high)} {unit}"
        yield Finding("even-cards", "calm", "No card is clearly too strong", detail)
