"""How far the bots can be trusted, and what they do."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from interpreter.playtest.comparison import compare
from interpreter.playtest.figures import amounts, holders
from interpreter.playtest.findings import Finding
from interpreter.playtest.skilled.results import Matchup, Side
from interpreter.playtest.skilled.trial import RANDOM, SEARCHING, TRAINED
from interpreter.playtest.summary import Summary
from interpreter.playtest.wording import Digits, counted, listed, percent

_MORE_EFFORT = "More `--effort` may help"
_COOPERATING = 0.4  # the share of games won by rivals together
_LEANING = 0.15  # by which a choice must differ from chance to be a habit
_MOST_HABITS = 3


def matchup(side: Side, bot: str, rival: str) -> Matchup | None:
    return next((each for each in side.matchups if (each.bot, each.rival) == (bot, rival)), None)


def outcome(each: Matchup, bot: str = "", rival: str = "") -> str:
    """By wins, unless only the scores tell the two apart."""
    bot, rival = bot or f"`{each.bot}`", rival or f"`{each.rival}`"
    if each.is_by_score:
        digits = Digits([each.score, each.rival_score], is_share=False)
        ours, theirs = digits.amount(each.score.mean), digits.amount(each.rival_score.mean)
        return f"{bot} scores {ours} a game, against {theirs} for {rival}"
    return (
        f"{bot} wins {percent(each.wins.mean)} of games, against {percent(each.rival_wins.mean)} for {rival}"
    )


def lead_over_random(side: Side, trained: Summary, at_random: Summary) -> str:
    """Empty unless it is sure. Where all win or lose together, it shows only between whole tables."""
    if (mixed := matchup(side, TRAINED, RANDOM)) and mixed.verdict == "better":
        return outcome(mixed, "a trained bot", "a random one")
    for part, verb in (("wins", "wins"), ("score", "scores")):
        seats = list(zip(trained.family("seats", part), at_random.family("seats", part), strict=True))
        if all(ours.estimate.floor > theirs.estimate.ceiling for ours, theirs in seats):
            return "at a table of trained bots, seat 1 {} {}, and at a random one {}".format(
                verb, *amounts(*seats[0])
            )
    return ""


def player_findings(side: Side, trained: Summary, searched: Summary, at_random: Summary) -> Iterator[Finding]:
    leader, lead = side.summary.plan.bots[0], lead_over_random(side, trained, at_random)
    trainings, duel = counted(len(trained.trainings), "training"), matchup(side, SEARCHING, TRAINED)
    if duel and leader == SEARCHING:
        detail = f"{outcome(duel)}. The cards and the course of a game are still those of the trained bots"
        yield Finding("players", "calm", f"The figures are from `{SEARCHING}` bots, which search", detail)
    if lead:
        detail = f"{lead}, over {trainings} by self-play"
        yield Finding("players", "calm", "The trained bots are ahead of random play", detail)
    else:
        mixed = matchup(side, TRAINED, RANDOM)
        detail = outcome(mixed, "a trained bot", "a random one") if mixed and mixed.games else "no game ended"
        detail = f"after {trainings}, they have no sure lead over random play, as {detail}"
        if leader == TRAINED:
            detail += f". The figures may be those of aimless play. {_MORE_EFFORT}, unless it is all luck"
        level: Literal["problem", "notable"] = "problem" if leader == TRAINED else "notable"
        yield Finding("not-learned", level, "The trained bots have not learned the game", detail)
    if duel and duel.verdict == "better" and leader == TRAINED:
        detail = f"{outcome(duel)}, but too few of its games fit the time. Check with `--bots {SEARCHING}`"
        yield Finding(
            "outplayed", "notable", "A bot that searches plays better than the trained ones", detail
        )
    elif duel and duel.games and leader == TRAINED:
        headline = "It is not clear whether a bot that searches plays better"
        if duel.verdict == "worse":
            headline = "The trained bots beat one that searches"
        detail = f"{outcome(duel)}, in {counted(duel.games, 'game')}"
        yield Finding("against-search", "calm", headline, detail)
    elif leader == TRAINED:
        detail = f"none of its games fit the time. Try `--bots {SEARCHING},{TRAINED}`"
        yield Finding("against-search", "calm", "A bot that searches might play better", detail)
    for each in side.matchups:
        if each.rival == TRAINED and each.bot not in (RANDOM, SEARCHING) and each.verdict == "better":
            headline = f"The strategy `{each.bot}` beats the trained bots"
            yield Finding("outplayed", "notable", headline, f"{outcome(each)}. {_MORE_EFFORT}")
    yield from _disagreements(trained, searched, duel is not None and duel.verdict == "worse")
    shared, by_chance = trained.figures["shared_win",], at_random.figures["shared_win",]
    if shared.estimate.floor > max(_COOPERATING, by_chance.estimate.ceiling) and not trained.is_won_by_teams:
        detail = "they win together in {} of games, and random players in {}".format(
            *amounts(shared, by_chance)
        )
        detail += ". People who would sooner win alone will play another way"
        yield Finding("cooperation", "notable", "The trained bots win by cooperating", detail)


def _disagreements(trained: Summary, searched: Summary, is_trained_better: bool) -> Iterator[Finding]:
    paths = [path for path in trained.figures if path[0] in ("seats", "groups") and path[-1] == "wins"]
    if not (trained.tally.finished and searched.tally.finished):
        return
    (comparison,) = compare([(trained, searched)], paths)
    if real := [each for each in comparison.differences.values() if each.verdict == "real"]:
        most = max(real, key=lambda each: abs(each.change.mean or 0))
        assert most.before and most.after
        who, is_one = holders([most.figure]) if most.figure.path[0] == "groups" else (most.figure.label, True)
        detail = "above all, {} win{} {} with trained bots, and {} with `{}` ones".format(
            who[0].lower() + who[1:], "s" * is_one, *amounts(most.before, most.after), SEARCHING
        )
        headline = "Trained and searching bots disagree on who wins"
        advice = "The trained bots are the stronger" if is_trained_better else "Trust only what both show"
        yield Finding("disagreement", "notable", headline, f"{detail}. {advice}")


def strategy_findings(side: Side) -> Iterator[Finding]:
    written = side.summary.plan.game.rules.model.strategies
    among = [each for each in side.matchups if each.bot in written and each.rival in written]
    names = list(dict.fromkeys(each.bot for each in among))
    results = {name: [each for each in among if each.bot == name] for name in names}
    if best := [name for name in names if all(each.verdict == "better" for each in results[name])]:
        closest = min(results[best[0]], key=lambda each: each.wins.mean or 0)
        headline = f"The strategy `{best[0]}` beats the other written ones"
        yield Finding("best-strategy", "notable", headline, f"at its closest, {outcome(closest)}")
    elif names:
        detail = f"none of {listed([f'`{name}`' for name in names])} surely beats all the others"
        yield Finding("no-best-strategy", "calm", "No written strategy is clearly the best", detail)
    against = [each for each in side.matchups if each.bot == TRAINED and each.rival in written]
    if against and all(each.verdict == "better" for each in against):
        closest = min(against, key=lambda each: each.wins.mean or 0)
        detail = f"{'at their closest, ' * (len(against) > 1)}{outcome(closest)}"
        yield Finding("beats-strategies", "calm", "The trained bots beat every written strategy", detail)
    if habits := list(_habits(side)):
        yield Finding("habits", "calm", "The trained bots have habits", "they " + "; they ".join(habits))


def _habits(side: Side) -> Iterator[str]:
    favourites = [card for card in side.cards if card.chosen.floor > 1.25 * (card.at_random or 0)]
    if favourites := sorted(favourites, key=lambda card: -(card.taken.mean or card.played.mean or 0)):
        yield f"favour {listed([card.label for card in favourites[: _MOST_HABITS + 1]])}"
    written = side.summary.plan.game.rules.document.root.section("actions")  # and not cards' questions
    leanings = [
        (max(each.chosen.floor - each.at_random, each.at_random - each.chosen.ceiling), each)
        for each in side.habits
        if each.at_random is not None and each.action in written
    ]
    for leaning, each in sorted(leanings, key=lambda pair: -pair[0])[:_MOST_HABITS]:
        if leaning > _LEANING:
            chosen, by_chance = percent(each.chosen.mean), percent(each.at_random)
            yield f"choose `{each.action}` at {chosen} of their chances (random play, {by_chance})"
