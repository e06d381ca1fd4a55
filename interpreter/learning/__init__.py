"""Policies that teach themselves a game by self-play, from only what their seat sees."""

from interpreter.learning.bot import TrainedBot, effort_named
from interpreter.learning.library import EFFORT, at_hand, never_wait, policy_for, usual_policy
from interpreter.learning.policy import Policy
from interpreter.learning.training import Stopped

__all__ = [
    "EFFORT",
    "Policy",
    "Stopped",
    "TrainedBot",
    "at_hand",
    "effort_named",
    "never_wait",
    "policy_for",
    "usual_policy",
]
