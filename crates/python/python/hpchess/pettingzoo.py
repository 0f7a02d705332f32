"""Any ruleset as an AEC environment of PettingZoo."""

import os
import random
from typing import Any, ClassVar

import numpy as np
from gymnasium import logger, spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from ._core import Board, Encoding, Ruleset

__all__ = ["env", "raw_env"]

Observation = dict[str, NDArray[Any]]
WHITE, BLACK = "player_0", "player_1"


class raw_env(AECEnv):  # type: ignore[misc]
    """`player_0` has White. A win gives 1 and a loss -1, and a game is truncated at `max_plies`.

    Each game opens with `opening_plies` random moves, which the seed of `reset` decides. An illegal action raises a
    `ValueError`. `board` is the game itself, for an engine to search or a notebook to draw.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "hpchess_v1",
        "render_modes": ["ansi", "human", "rgb_array"],
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        variant: str | os.PathLike[str] | Ruleset | None = None,
        *,
        max_plies: int = 600,
        opening_plies: int = 0,
        render_mode: str | None = None,
        version: int = 1,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode is one of {self.metadata['render_modes']}, not {render_mode!r}")
        if not 0 <= opening_plies < max_plies:
            raise ValueError(f"opening_plies must be from 0 to below max_plies, not {opening_plies} of {max_plies}")
        self.encoding = Encoding(variant, version=version)
        self.board = Board(self.encoding.ruleset)
        if self.board.is_game_over():
            raise ValueError("the game is over before its first move: check the ruleset's start")
        self.max_plies, self.opening_plies, self.render_mode = max_plies, opening_plies, render_mode
        self.possible_agents = [WHITE, BLACK]
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: spaces.Discrete(self.encoding.action_count) for agent in self.possible_agents}
        self._random = random.Random()
        self._plies = 0

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """`options` may have a "fen" to start from."""
        board = Board(self.encoding.ruleset, (options or {}).get("fen"))
        if board.is_game_over():
            raise ValueError(f"the game is over before its first move. {board.outcome()}")
        if seed is not None:
            self._random.seed(int(seed))
        for _ in range(self.opening_plies):
            board.push(self._random.choice(list(board.legal_moves)))
            if board.is_game_over():
                board.pop()
        self.board, self._plies = board, len(board.move_stack)
        self.agents = self.possible_agents[:]
        self.agent_selection = self._mover()
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Observation:
        mask = self.encoding.action_mask(self.board)
        observation = self.encoding.observe(self.board, agent == WHITE)
        return {"observation": observation, "action_mask": mask if agent == self._mover() else np.zeros_like(mask)}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("only an agent whose game is over may step with None")
        self.board.push(self.encoding.move(self.board, action))
        self._plies += 1
        if outcome := self.board.outcome():
            for_white = {True: 1, False: -1, None: 0}[outcome.winner]
            self.rewards = {WHITE: for_white, BLACK: -for_white}
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos = {agent: {"termination": outcome.termination} for agent in self.agents}
        elif self._plies >= self.max_plies:
            self.truncations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()
        self.agent_selection = self._mover()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | NDArray[np.uint8] | None:
        """The board as text, as pixels, or for "human" printed."""
        if self.render_mode == "ansi":
            return str(self.board)
        if self.render_mode == "rgb_array":
            return self.board.pixels()
        if self.render_mode == "human":
            print(self.board, end="\n\n")
        else:
            logger.warn("There is nothing to render, since the environment was given no render_mode.")
        return None

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _mover(self) -> str:
        return WHITE if self.board.turn else BLACK

    def _new_observation_space(self) -> spaces.Space[Any]:
        planes = spaces.Box(0, 1, self.encoding.observation_shape, np.float32)
        mask = spaces.Box(0, 1, (self.encoding.action_count,), np.int8)
        return spaces.Dict({"observation": planes, "action_mask": mask})


def env(variant: str | os.PathLike[str] | Ruleset | None = None, **options: Any) -> AECEnv:
    """A `raw_env`, wrapped as PettingZoo's own board games are: an illegal action loses the game."""
    game = wrappers.TerminateIllegalWrapper(raw_env(variant, **options), illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(game))
