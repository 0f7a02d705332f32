"""Many games that are stepped in one call, on all cores. It needs NumPy."""

import os

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._core import Board, Encoding, Ruleset

__all__ = ["BatchEnv"]


class BatchEnv:
    """Each step plays one move in every game, for whichever side is to move there.

    A game that ends is replaced at once by a new one, which opens with `opening_plies` random moves. `observations`,
    `action_masks` and `turns` are overwritten by each step, so copy what you keep.
    """

    def __init__(
        self,
        variant: str | os.PathLike[str] | Ruleset | None = None,
        games: int = 256,
        *,
        max_plies: int = 600,
        opening_plies: int = 0,
        threads: int | None = None,
        version: int = 1,
    ) -> None:
        self.encoding = Encoding(variant, version=version)
        self._batch = _core.Batch(self.encoding, games, max_plies, opening_plies, threads)
        self.observations: NDArray[np.float32] = np.zeros((games, *self.encoding.observation_shape), np.float32)
        """Each game as its side to move sees it."""
        self.action_masks: NDArray[np.bool_] = np.zeros((games, self.encoding.action_count), np.bool_)
        self.turns: NDArray[np.bool_] = np.zeros(games, np.bool_)
        """`WHITE` or `BLACK`, for the side to move."""
        self.reset()

    def reset(self, seed: int | None = None) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Starts every game afresh, and gives the observations and the masks. The seed decides all random moves."""
        self._batch.reset(seed, self._sights())
        return self.observations, self.action_masks

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.float32], NDArray[np.bool_], NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_]]:
        """Gives the observations, the masks, the rewards, and which games were terminated and truncated.

        A reward is for the side that moved: 1 if it has won, -1 if it has lost, and otherwise 0. If any action is
        illegal, a `ValueError` names its game, and no game changes.
        """
        numbers = np.asarray(actions)
        if numbers.ndim != 1 or numbers.dtype.kind not in "iu":
            raise ValueError(f"actions are one whole number a game, not {numbers.dtype} of the shape {numbers.shape}")
        results = self._batch.step(numbers.astype(np.int64), self._sights())
        return self.observations, self.action_masks, *results

    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for each game."""
        return self._batch.random_actions()

    def board(self, index: int) -> Board:
        """A copy of one game."""
        return self._batch.board(index)

    def __len__(self) -> int:
        return len(self.turns)

    def _sights(self) -> tuple[NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_]]:
        sights = self.observations, self.action_masks, self.turns
        if not all(array.flags.writeable for array in sights):
            raise ValueError("the environment's arrays must stay writeable")
        return sights
