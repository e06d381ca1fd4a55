"""What skilled play showed. Every interval allows for the differences between trainings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from interpreter.playtest.comparison import Comparison
from interpreter.playtest.estimates import Estimate
from interpreter.playtest.findings import Finding
from interpreter.playtest.summary import Summary

Topic = Literal["players", "change", "fair", "cards", "cost", "strategy", "quality", "stall"]
QUESTIONS: dict[Topic, str] = {
    "players": "Who played?",
    "cost": "What should it be set to?",
    "change": "What changed?",
    "fair": "Is it fair?",
    "cards": "Which card is too strong, or useless?",
    "strategy": "Is there one best strategy?",
    "quality": "Is it a good game?",
    "stall": "Can it stall?",
}


class Answer(NamedTuple):
    topic: Topic
    findings: Sequence[Finding]

    @property
    def question(self) -> str:
        return QUESTIONS[self.topic]


class Matchup(NamedTuple):
    """One seat or team of `bot` at a table of `rival`. With one player, each plays alone."""

    bot: str
    rival: str
    wins: Estimate
    rival_wins: Estimate  # of each rival
    score: Estimate
    rival_score: Estimate
    games: int
    verdict: Literal["better", "worse", "unclear"]
    is_by_score: bool = False  # whether only their scores tell them apart


class Card(NamedTuple):
    name: str
    label: str
    taken: Estimate  # times a game, by each player. Empty if no move takes it
    played: Estimate
    chosen: Estimate  # its share of all the cards taken, or if nobody takes it, of all those played
    # What a player who may not have it loses: a share of games, or if `Side.is_by_score`, points.
    loss: Estimate
    verdict: Literal["strong", "weak", ""]
    at_random: float | None = None  # `chosen`, for random players


class Habit(NamedTuple):
    """What the trained bots do about one action."""

    action: str
    label: str
    chosen: Estimate  # the share of its chances
    at_random: float | None  # the same for a random player


class Course(NamedTuple):
    """A figure as games go on, with an estimate for each step."""

    label: str
    steps: Sequence[int]
    estimates: Sequence[Estimate]
    is_share: bool = False
    chart: str = ""  # the title of one that it shares with others


@dataclass(frozen=True)
class Quality:
    turns: Estimate = field(default_factory=Estimate)
    lead_changes: Estimate = field(default_factory=Estimate)
    decided: Estimate = field(default_factory=Estimate)  # the share of a game after which its winner leads
    forced: Estimate = field(default_factory=Estimate)  # the share of decisions with one legal move
    obvious: Estimate = field(default_factory=Estimate)  # and with one sensible move, those included
    endings: Sequence[tuple[str, Estimate]] = ()  # with the share of games
    leader_wins: Course | None = None  # by percent of the game played
    by_turn: Sequence[Course] = ()  # the file's own figures


@dataclass(frozen=True)
class Side:
    """One run of the study: a side of a comparison, or a value of a sweep."""

    summary: Summary  # of skilled bots in every seat
    matchups: Sequence[Matchup] = ()
    cards: Sequence[Card] = ()  # the greatest loss first
    is_by_score: bool = False
    habits: Sequence[Habit] = ()
    quality: Quality = field(default_factory=Quality)
    by_bot: Sequence[Summary] = ()  # of the trained and the searching bots, one of which is `summary`


class Curve(NamedTuple):
    """What a sweep does to the figure that should be even."""

    label: str  # such as "Wins lost without Mill" or "Seat 1's wins"
    estimates: Sequence[Estimate]  # for each value of the sweep
    is_share: bool
    even: float  # where the figure would be, if it were even
    nearest: int  # the position of the value that comes nearest to that


@dataclass(frozen=True)
class Skilled:
    bot: str  # whose games the summaries are of: `trained`, or a searching bot that beats it
    trainings: int  # for each side, that were finished
    effort: float
    sides: Sequence[Side]  # in the order of the study's plans
    comparisons: Sequence[Comparison]  # in the order of its pairs
    answers: Sequence[Answer]  # in the order to show them; a topic with nothing to say is left out
    curve: Curve | None = None

    @property
    def summaries(self) -> list[Summary]:
        return [side.summary for side in self.sides]
