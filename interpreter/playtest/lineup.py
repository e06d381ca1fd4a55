"""The bots of a run: built in, from the rules, or the user's own."""

from __future__ import annotations

from dataclasses import replace

from interpreter import bots, learning
from interpreter.bots.budget import LEVELS
from interpreter.bots.guidance import guide_for
from interpreter.bots.players import SearchBot
from interpreter.bots.plug_ins import is_plug_in
from interpreter.engine.strategies import StrategyBot
from interpreter.playtest.plan import Plan, PlaytestError
from rulesdsl import Rules


def policy_of(plan: Plan, level: str) -> learning.Policy | None:
    """One that the plan does not carry comes from the cache, or is trained now."""
    if carried := dict(plan.policies).get(level):
        return carried
    effort = learning.effort_named(level)
    return None if effort is None else learning.usual_policy(plan.game, effort)


def with_policies(plan: Plan) -> Plan:
    """Ready to send to a worker, which then has nothing to train."""
    levels = dict.fromkeys(map(plan.level_of, plan.bots))
    if not plan.guide and any(LEVELS[level].learns for level in levels if level in LEVELS):
        plan = replace(plan, guide=guide_for(plan.game))
    missing = (level for level in levels if level not in dict(plan.policies))
    found = tuple((level, policy) for level in missing if (policy := policy_of(plan, level)))
    return replace(plan, policies=plan.policies + found) if found else plan


def bot_of(plan: Plan, name: str, seed: int) -> bots.Bot:
    if (level := plan.level_of(name)) != name:
        return StrategyBot(name, seed, bot_of(plan, level, seed))
    if policy := policy_of(plan, name):
        return learning.TrainedBot(seed, policy=policy)
    if name in LEVELS:
        return SearchBot(LEVELS[name], seed, plan.guide)
    return _make_bot(name, seed, plan.game.rules)


def _make_bot(name: str, seed: int, rules: Rules | None) -> bots.Bot:
    try:
        return bots.plug_in(name, seed) if is_plug_in(name) else bots.make(name, seed, rules)
    except ValueError as error:
        raise PlaytestError(str(error)) from None


def read_lineup(text: str, rules: Rules | None = None) -> tuple[str, ...]:
    """From names with commas between. Loading a plug-in runs it, so they must come from the command line."""
    typed = [name.strip() for name in text.split(",") if name.strip()]
    names = tuple(name if is_plug_in(name) else name.lower() for name in typed)
    if not names:
        raise PlaytestError("name one or more bots, as in `random` or `normal,easy`")
    for name in dict.fromkeys(names):
        _make_bot(name, 0, rules)
    return names
