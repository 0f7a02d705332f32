"""Trains an agent for Skirmish by PPO, until it beats a random mover nine times in ten.

pip install "./crates/python[pettingzoo]" sb3-contrib && python crates/python/examples/train_agent.py
"""

from typing import Any

import gymnasium
import numpy as np
from hpchess.pettingzoo import raw_env
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

TEST_GAMES = 400


class AgainstRandom(gymnasium.Env[NDArray[np.float32], int]):
    """The game for one agent, who has either side."""

    def __init__(self) -> None:
        self.game = raw_env("skirmish", max_plies=300)
        self.observation_space = gymnasium.spaces.Box(0, 1, self.game.encoding.observation_shape)
        self.action_space = self.game.action_space("player_0")

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[NDArray[np.float32], dict[str, Any]]:
        super().reset(seed=seed)
        self.game.reset()
        self.agent = self.game.agents[self.np_random.integers(2)]
        return self.reply(), {}

    def step(self, action: int) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        game, agent = self.game, self.agent
        game.step(action)
        return self.reply(), game.rewards[agent], game.terminations[agent], game.truncations[agent], {}

    def reply(self) -> NDArray[np.float32]:
        seen, _, is_terminated, is_truncated, _ = self.game.last()
        if self.game.agent_selection != self.agent and not (is_terminated or is_truncated):
            self.game.step(self.np_random.choice(np.flatnonzero(seen["action_mask"])))
        return self.game.observe(self.agent)["observation"]

    def action_masks(self) -> NDArray[np.bool_]:
        return self.game.observe(self.agent)["action_mask"].astype(bool)


def wins(model: MaskablePPO, seed: int) -> bool:
    env = AgainstRandom()
    seen, is_over = env.reset(seed=seed)[0], False
    while not is_over:
        action, _ = model.predict(seen, action_masks=env.action_masks(), deterministic=True)
        seen, reward, is_terminated, is_truncated, _ = env.step(int(action))
        is_over = is_terminated or is_truncated
    return reward > 0


if __name__ == "__main__":
    envs = make_vec_env(AgainstRandom, n_envs=16, seed=1)
    model = MaskablePPO("MlpPolicy", envs, n_steps=128, batch_size=256, n_epochs=3, learning_rate=1e-3, seed=1)
    share = 0.0
    while share < 0.9:
        model.learn(40_000, reset_num_timesteps=False)
        share = sum(wins(model, model.num_timesteps + game) for game in range(TEST_GAMES)) / TEST_GAMES
        print(f"After {model.num_timesteps:,} moves, it wins {share:.0%} of {TEST_GAMES} games.")
    model.save("skirmish-agent")
