"""Tabular Q-learning, with an optional bonus for reaching states that are still new."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from statistics import fmean
from typing import Any, ClassVar, Self

from wumpus_reasoner.lab.features import Row
from wumpus_reasoner.lab.policies import (
    Curve,
    Environment,
    OnProgress,
    read_numbers,
    shape_of,
    training_seeds,
)

CURVE_POINTS = 40
LEAST_EXPLORATION, EXPLORING_SHARE = 0.02, 0.8
# A value's nth update has the rate 1 / sqrt(n), so that the luck of single games averages out.
# Below this rate, a value that began too high would keep the player walking in circles.
LEAST_RATE = 0.03


@dataclass
class Table:
    kind: ClassVar[str] = "table"
    actions: int
    values: dict[Row, list[float]] = field(default_factory=dict)

    def choose(self, row: Row, dice: Random) -> int:
        """A best action. In a state that was never met, all are tied."""
        values = self.values.get(row) or [0.0] * self.actions
        best = max(values)
        return dice.choice([action for action, value in enumerate(values) if value == best])

    def to_json(self) -> dict[str, Any]:
        return {"states": list(self.values), "values": list(self.values.values())}

    @classmethod
    def from_json(cls, data: dict[str, Any], width: int, actions: int) -> Self:
        states = read_numbers(data, "states", None, width).tolist()
        values = read_numbers(data, "values", len(states), actions).tolist()
        return cls(actions, dict(zip(map(tuple, states), values, strict=True)))


def learn(
    env: Environment,
    *,
    games: int,
    seed: int,
    discount: float,
    curiosity: float = 0,
    on_progress: OnProgress,
) -> tuple[Table, Curve]:
    """The nth arrival in a state earns up to `curiosity / sqrt(n)`, which the curve leaves out.

    That bonus and the random moves both fade over the first half of the games. A bonus that stayed
    would leave a table that prefers wandering to winning.
    """
    _, actions = shape_of(env)
    table, dice, scores = Table(actions), Random(seed), []
    arrivals: Counter[Row] = Counter()
    updates: Counter[tuple[Row, int]] = Counter()
    for played, world in enumerate(islice(training_seeds(seed), games)):
        youth = max(0, 1 - 2 * played / games)
        # The last games are played as the saved table will play, so that it unlearns its loops.
        exploration = max(LEAST_EXPLORATION, youth) if played < EXPLORING_SHARE * games else 0
        state, score, over = tuple(env.reset(seed=world)[0].tolist()), 0.0, False
        while not over:
            explores = dice.random() < exploration
            action = dice.randrange(actions) if explores else table.choose(state, dice)
            seen, reward, ended, cut_off, _ = env.step(action)
            after, target = tuple(seen.tolist()), float(reward)
            if not ended:  # a game that is only cut off would have gone on
                arrivals[after] += 1
                target += youth * curiosity / arrivals[after] ** 0.5
                target += discount * max(table.values.get(after, [0.0]))
            updates[state, action] += 1
            values = table.values.setdefault(state, [0.0] * actions)
            rate = max(LEAST_RATE, updates[state, action] ** -0.5)
            values[action] += rate * (target - values[action])
            state, score, over = after, score + float(reward), ended or cut_off
        scores.append(score)
        on_progress(played + 1, games)
    batch = max(1, games // CURVE_POINTS)
    return table, [
        (end, fmean(scores[end - batch : end])) for end in range(batch, games + 1, batch)
    ]
