"""Hotdog, a warm-up game: walk along a row to the gold, and mind the hotdog."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

CELLS, STEPS = 11, 40
Seen = NDArray[np.int64]


class Hotdog(gymnasium.Env[Seen, np.int64]):
    """Actions: left, right. Observed: the player's cell and the gold's, but not the hotdog's.

    Gold pays 1 and the hotdog costs 1. Either then reappears on a free cell.
    """

    ACTIONS = ("LEFT", "RIGHT")

    def __init__(self) -> None:
        self.observation_space = gymnasium.spaces.MultiDiscrete([CELLS, CELLS])
        self.action_space = gymnasium.spaces.Discrete(len(self.ACTIONS))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Seen, dict[str, Any]]:
        super().reset(seed=seed)
        self.player, self.gold, self.hotdog = self.np_random.permutation(CELLS)[:3].tolist()
        return np.array([self.player, self.gold]), {}

    def step(self, action: np.int64) -> tuple[Seen, float, bool, bool, dict[str, Any]]:
        self.player = min(max(self.player + (1 if action else -1), 0), CELLS - 1)
        reward = 0.0
        if self.player == self.gold:
            reward, self.gold = 1.0, self._free_cell()
        elif self.player == self.hotdog:
            reward, self.hotdog = -1.0, self._free_cell()
        return np.array([self.player, self.gold]), reward, False, False, {}

    def _free_cell(self) -> int:
        free = [cell for cell in range(CELLS) if cell not in (self.gold, self.hotdog)]
        return free[self.np_random.integers(len(free))]


gymnasium.register("Hotdog-v0", f"{__name__}:Hotdog", max_episode_steps=STEPS)
