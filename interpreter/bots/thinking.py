"""Chooses a search to suit the game, and hands it nothing but what the thinking seat knows."""

from __future__ import annotations

from contextlib import suppress
from random import Random
from typing import TYPE_CHECKING

from interpreter.backends.native.codec import Declined
from interpreter.bots import flat
from interpreter.bots.budget import Budget
from interpreter.bots.forgetting import forgetting_for
from interpreter.bots.ratings import BEST_FEW, Rated
from interpreter.bots.samples import are_alike, draw
from interpreter.bots.survey import survey_of
from interpreter.knowledge.memory import witness_of
from interpreter.learning import Policy

if TYPE_CHECKING:
    from interpreter.bots.native import Method
    from interpreter.engine.game import Game, State


def rank(state: State, budget: Budget, random: Random, policy: Policy | None = None) -> list[Rated]:
    """The best few moves of `state.player`, best first. Only a race uses `policy`."""
    game, legal = state.game, state.legal_moves()
    if is_native := game.backend is not game.reference:
        from interpreter.bots import native

        if way := forgetting_for(game, may_lose=not budget.level.infers):
            with suppress(Declined):
                task = native.Task(method_for(game, way.loses_nothing), None, way.blanks, policy)
                return native.search(state, task, budget, random)
            is_native = False
    witness = witness_of(state.watched(), state.player, budget.is_stopped)
    if witness is None:
        return [Rated(move) for move in legal[:BEST_FEW]]
    samples = draw(witness, budget, random, wants_few=method_for(game, False) == "planner")
    if is_native:
        with suppress(Declined):
            task = native.Task(method_for(game, are_alike(samples.positions)), samples, (), policy)
            return native.search(state, task, budget, random)
    return flat.search(game, legal, samples, budget, random)


def method_for(game: Game, is_all_known: bool) -> Method:
    if game.secrets:
        return "race"
    if game.rules.model.scoring.estimate:
        return "planner"
    return "solver" if is_all_known and not survey_of(game).has_chance else "race"
