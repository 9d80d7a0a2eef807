"""Snake, a warm-up game: eat and grow, and hit neither a wall nor yourself."""

from collections import deque
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from wumpus_reasoner.rules.grid import HEADINGS, Cell, ahead, cells_of, inside

SIZE, STEPS = (8, 8), 100
Seen = NDArray[np.int64]


class Snake(gymnasium.Env[Seen, np.int64]):
    """Observed, for each direction: whether the food lies that way; then whether it is blocked.

    Food pays 1. A crash costs 1 and ends the game, and turning back is a crash.
    """

    ACTIONS = tuple(heading.name for heading in HEADINGS)

    def __init__(self) -> None:
        self.observation_space = gymnasium.spaces.MultiDiscrete([2] * 8)
        self.action_space = gymnasium.spaces.Discrete(len(self.ACTIONS))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Seen, dict[str, Any]]:
        super().reset(seed=seed)
        self.body: deque[Cell] = deque([(4, 4), (3, 4), (2, 4)])  # head first
        self._place_food()
        return self._seen(), {}

    def step(self, action: np.int64) -> tuple[Seen, float, bool, bool, dict[str, Any]]:
        head = ahead(self.body[0], HEADINGS[action])
        if self._is_blocked(head):
            return self._seen(), -1.0, True, False, {}
        self.body.appendleft(head)
        eats, fills_board = head == self.food, len(self.body) == SIZE[0] * SIZE[1]
        if not eats:
            self.body.pop()
        elif not fills_board:
            self._place_food()
        return self._seen(), float(eats), eats and fills_board, False, {}

    def _is_blocked(self, cell: Cell) -> bool:
        """The tip of the tail is not in the way, since it moves on."""
        return not inside(cell, SIZE) or (cell in self.body and cell != self.body[-1])

    def _place_food(self) -> None:
        free = [cell for cell in cells_of(SIZE) if cell not in self.body]
        self.food: Cell = free[self.np_random.integers(len(free))]

    def _seen(self) -> Seen:
        (x, y), (food_x, food_y) = self.body[0], self.food
        blocked = [self._is_blocked(ahead((x, y), heading)) for heading in HEADINGS]
        return np.array([food_x > x, food_y > y, food_x < x, food_y < y, *blocked], np.int64)


gymnasium.register("Snake-v0", f"{__name__}:Snake", max_episode_steps=STEPS)
