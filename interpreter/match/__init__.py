"""A game being played in this process: its seats, its bots, its saved file, undo and live reload."""

from interpreter.match.match import Match
from interpreter.match.replay import Replay
from interpreter.match.setup import Setup

__all__ = ["Match", "Replay", "Setup"]
