"""A neural network whose weights are evolved by a genetic algorithm."""

from dataclasses import dataclass, field
from itertools import islice
from random import Random
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from wumpus_reasoner.errors import WumpusError
from wumpus_reasoner.lab.features import Row
from wumpus_reasoner.lab.policies import (
    Curve,
    Environment,
    OnProgress,
    mean_score,
    read_numbers,
    shape_of,
    training_seeds,
)

Numbers = NDArray[np.float64]
GENOMES, ELITE, HIDDEN = 100, 4, 8
MUTATION_RATE, MUTATION_SIZE = 0.1, 0.5
SELECTION_PRESSURE = 4
FINALISTS, FINAL_ROUNDS = 10, 10


@dataclass(eq=False)
class Network:
    """One hidden layer of tanh units. The last row of each layer is its biases."""

    kind: ClassVar[str] = "network"
    levels: Numbers
    """How many values each input has, so that it can be scaled to between -1 and 1."""
    hidden: Numbers
    output: Numbers
    _choices: dict[Row, int] = field(default_factory=dict, repr=False)

    def choose(self, row: Row, dice: Random) -> int:
        if row not in self._choices:
            inputs = 2 * np.array(row) / np.maximum(self.levels - 1, 1) - 1
            units = np.tanh(inputs @ self.hidden[:-1] + self.hidden[-1])
            self._choices[row] = int((units @ self.output[:-1] + self.output[-1]).argmax())
        return self._choices[row]

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name).tolist() for name in ("levels", "hidden", "output")}

    @classmethod
    def from_json(cls, data: dict[str, Any], width: int, actions: int) -> Self:
        hidden = read_numbers(data, "hidden", width + 1, None)
        if not hidden.size:
            raise WumpusError("'hidden' has no units")
        output = read_numbers(data, "output", hidden.shape[1] + 1, actions)
        return cls(read_numbers(data, "levels", width), hidden, output)


def evolve(
    env: Environment, *, generations: int, games: int, seed: int, on_progress: OnProgress
) -> tuple[Network, Curve]:
    """Fitness is the mean score in `games` games: new each generation, and the same for all."""
    levels, actions = shape_of(env)
    split = (len(levels) + 1) * HIDDEN
    rng, worlds, curve = np.random.default_rng(seed), training_seeds(seed), []

    def network(genome: Numbers) -> Network:
        hidden, output = genome[:split].reshape(-1, HIDDEN), genome[split:].reshape(-1, actions)
        return Network(np.array(levels, float), hidden, output)

    def fitness_of(genomes: Numbers, games: int) -> Numbers:
        seeds = list(islice(worlds, games))
        return np.array([mean_score(env, network(genome), seeds) for genome in genomes])

    genomes = rng.normal(size=(GENOMES, split + (HIDDEN + 1) * actions))
    for generation in range(1, generations + 1):
        fitness = fitness_of(genomes, games)
        curve.append((generation, float(fitness.mean())))
        finalists = genomes[np.argsort(-fitness, kind="stable")[:FINALISTS]]
        genomes = np.vstack([finalists[:ELITE], breed(genomes, fitness, GENOMES - ELITE, rng)])
        on_progress(generation, generations)
    # The best of a few games is often only the luckiest.
    return network(finalists[fitness_of(finalists, FINAL_ROUNDS * games).argmax()]), curve


def breed(genomes: Numbers, fitness: Numbers, count: int, rng: np.random.Generator) -> Numbers:
    """Roulette selection, one-point crossover, then Gaussian mutation."""
    # Scores can be negative and one death dwarfs the rest, so the wheel is divided by rank.
    shares = (fitness[:, None] >= fitness).mean(axis=1) ** SELECTION_PRESSURE
    mothers, fathers = rng.choice(len(genomes), size=(2, count), p=shares / shares.sum())
    genes = genomes.shape[1]
    before_cut = np.arange(genes) < rng.integers(1, genes, (count, 1))
    children = np.where(before_cut, genomes[mothers], genomes[fathers])
    mutates = rng.random(children.shape) < MUTATION_RATE
    return np.asarray(children + mutates * rng.normal(0, MUTATION_SIZE, children.shape))
