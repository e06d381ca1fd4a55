"""PettingZoo's agent-by-agent cycle, over a game's states."""

from __future__ import annotations

import operator
import random
from functools import cached_property
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]

from interpreter.contracts.moves import IllegalMove, Result
from interpreter.contracts.view import ViewData
from interpreter.engine.game import Game
from interpreter.environments.actions import Numbering, Spelling
from interpreter.environments.observations import LARGEST, Observer
from interpreter.knowledge.views.phrases import plain_text
from rulesdsl.diagnostics import printable

__all__ = ["GameEnvironment", "OrderEnforcingWrapper"]

_RENDER_MODES = ["ansi", "human"]


class GameEnvironment(AECEnv):  # type: ignore[misc]
    def __init__(
        self, game: Game, rewards: str, max_moves: int | None, history: int, render_mode: str | None
    ) -> None:
        if rewards not in ("scores", "wins"):
            raise ValueError(f"rewards is 'scores' or 'wins', not {rewards!r}")
        if max_moves is not None and operator.index(max_moves) < 1:
            raise ValueError(f"max_moves is at least 1, or None for no limit, not {max_moves}")
        if operator.index(history) < 0:
            raise ValueError(f"history is at least 0, not {history}")
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(f"render_mode is 'ansi', 'human' or None, not {render_mode!r}")
        super().__init__()
        self.game, self.render_mode = game, render_mode
        self.metadata = {"name": game.rules.name, "render_modes": _RENDER_MODES, "is_parallelizable": False}
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self._rewards_wins, self._max_moves = rewards == "wins", max_moves
        self._seeds = random.Random()
        self._history = history
        self._spelt: Spelling = ()
        self._lay_out()

        # Each agent has spaces of its own, since a space has a random generator.
        actions = max(len(self.action_names), 1)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-LARGEST, LARGEST, (self._observer.size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def _lay_out(self) -> None:
        self._numbering = Numbering(self.game.program)
        self.action_names = tuple(self._numbering.names)
        steps = [self.action_names[number] for number in self._numbering.steps]
        self._observer = Observer(self.game, self._history, steps)

    def __getstate__(self) -> dict[str, Any]:
        """A game pickles as its sources, so what points into the compiled game is made again."""
        return {**self.__dict__, "_numbering": None, "_observer": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__ = state
        self._lay_out()

    @cached_property
    def observation_names(self) -> tuple[str, ...]:
        return tuple(self._observer.names)

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is None:
            seed = self._seeds.getrandbits(63)
        else:
            self._seeds.seed(operator.index(seed))
        self.game_state = self.game.start(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._moves_made = self._lines_printed = 0
        self._ask_next()

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        mask = np.zeros(self.action_spaces[agent].n, np.int8)
        if seat != self.game_state.player:
            return {"observation": self._observer.observe(self._view_of(seat)), "action_mask": mask}
        mask[list(self._allowed())] = 1
        steps = [self.action_names[number] for number in self._spelt]
        return {"observation": self._observer.observe(self._view, steps), "action_mask": mask}

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or operator.index(action) not in self._allowed():
            known = action is not None and 0 <= action < len(self.action_names)
            name = f" (`{self.action_names[action or 0]}`)" if known else ""
            raise IllegalMove(f"action {action}{name} is not in the action mask of {agent}")
        spelt = (*self._spelt, operator.index(action))
        if spelt not in self._moves:
            self._spelt = spelt
            return
        self.game_state.apply(self._moves[spelt])
        self._moves_made += 1
        self._ask_next()

    def actions_for(self, move: str) -> Spelling:
        """The actions that make a legal move, which is given as for `State.apply`."""
        text = self.game_state.watched().resolve(move)
        return next(spelling for spelling, each in self._moves.items() if each == text)

    def render(self) -> str | None:
        """A spectator's log: all of it as text, or printed from where it was left."""
        lines = [printable(plain_text(entry["text"])) for entry in self._view_of(None)["log"]]
        if self.render_mode != "human":
            return "\n".join(lines)
        for line in lines[self._lines_printed :]:
            print(line)
        self._lines_printed = len(lines)
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _view_of(self, seat: int | None) -> ViewData:
        return self.game_state.watched().view(seat)

    def _allowed(self) -> set[int]:
        done = len(self._spelt)
        return {spelling[done] for spelling in self._moves if spelling[:done] == self._spelt}

    def _ask_next(self) -> None:
        seat, result = self.game_state.player, self.game_state.result
        self._spelt, self._view = (), self._view_of(seat)
        self._moves = {self._numbering.spelling(move): move["text"] for move in self._view["moves"]}
        self.agent_selection = self.possible_agents[seat or 0]
        if result:
            self.rewards = dict(zip(self.agents, self._payoffs(result), strict=True))
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(self.agents, True)
        elif self._moves_made == self._max_moves:
            self.truncations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()

    def _payoffs(self, result: Result) -> list[float]:
        if not self._rewards_wins:
            return [float(score) for score in result.scores]
        seats = range(self.game.players)
        is_level = self.game.rules.model.scoring.wins is None and len(result.winners) == len(seats) > 1
        if is_level or not result.winners:
            return [0.0 for _ in seats]
        return [1.0 if seat in result.winners else -1.0 for seat in seats]
