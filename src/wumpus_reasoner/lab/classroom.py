"""The wumpus environment as the learners that play see it: short games, and a few bits a step."""

from functools import lru_cache
from math import prod
from typing import Any

import gymnasium
import numpy as np

from wumpus_reasoner.arena.gym import WumpusEnv
from wumpus_reasoner.lab.features import FEATURES, Senses
from wumpus_reasoner.limits import DEFAULT_LIMITS
from wumpus_reasoner.rules import moves
from wumpus_reasoner.rules.actions import Percept
from wumpus_reasoner.rules.ruleset import RuleSet
from wumpus_reasoner.worlds.generator import generate_world

FEATURES_SEEN = "compact"
STEPS_A_CELL = 3

# A whole generation plays the same few worlds.
_world = lru_cache(maxsize=128)(generate_world)


class Classroom(gymnasium.Wrapper[Any, Any, Any, Any]):
    """Games are cut off early, because an untrained player mostly walks in circles.

    With `charges_overtime`, such a game costs what idling until the rules' own cut-off would.
    """

    def __init__(self, rules: RuleSet, *, charges_overtime: bool = False) -> None:
        cave = WumpusEnv(rules, "percept", shield=False)
        super().__init__(cave)
        self._rules, self._actions, self._charges_overtime = rules, cave.actions, charges_overtime
        self._features = FEATURES[FEATURES_SEEN]
        self.observation_space = gymnasium.spaces.MultiDiscrete([2] * self._features.width)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        rules = self._rules
        number = int(self.np_random.integers(10**12)) if seed is None else seed
        world: Any = _world(rules, seed=number)
        sensed, info = self.env.reset(seed=seed, options={"world": world})
        size = world.size if rules.size_known else None
        self._senses = Senses(rules, size, world.start, DEFAULT_LIMITS)
        self._steps_left = STEPS_A_CELL * prod(world.size)
        self._overtime = max(0, moves.action_limit(rules, world.size) - self._steps_left)
        self._seen = np.zeros(self._features.width, np.int64)
        # A game that is won before it begins has nothing to believe.
        if rules.must_grab or world.start not in world.gold:
            self._see(None, sensed)
        return self._seen, info

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        chosen = self._actions[action]
        sensed, paid, ended, cut_off, info = self.env.step(chosen)
        reward = float(paid)
        self._steps_left -= 1
        if not ended:
            self._see(chosen, sensed)
            if not (self._steps_left or cut_off):
                cut_off = True
                reward += self._charges_overtime * self._overtime * moves.idle_score(self._rules)
        return self._seen, reward, ended, cut_off, info

    def _see(self, action: Any, sensed: Any) -> None:
        self._senses.update(action, Percept(*map(bool, sensed.tolist())))
        self._seen = np.array(self._features.read(self._senses), np.int64)
