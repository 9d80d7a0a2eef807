"""Partly explored caves for the speed benchmarks."""

import random
from typing import NamedTuple

from wumpus_reasoner import Reasoner, generate_world, load_rules
from wumpus_reasoner.rules.grid import neighbours


class Position(NamedTuple):
    side: int
    prior: object
    observations: list  # of (cell, breeze, stench)


def explored(side, prior="1/5", share=0.6, seed=0):
    """Grow a visited region from the start, one random hazard-free neighbour at a time."""
    rules, size = load_rules("aima", pit_prior=prior), (side, side)
    while True:
        world, rng = generate_world(rules, seed=seed, size=size), random.Random(seed)
        edge, seen, observations = [(1, 1)], {(1, 1), *world.pits, *world.wumpuses}, []
        while edge and len(observations) < share * side * side:
            place = rng.randrange(len(edge))
            edge[place], edge[-1] = edge[-1], edge[place]
            around = neighbours(cell := edge.pop(), size)
            sensed = [not things.isdisjoint(around) for things in (world.pits, world.wumpuses)]
            observations.append((cell, *sensed))
            edge += [other for other in around if other not in seen]
            seen.update(around)
        if edge:
            return Position(side, rules.pit_prior, observations)
        seed += 1000  # the start was walled in by pits


def loaded(position, upto=None):
    rules = load_rules("aima", pit_prior=position.prior)
    reasoner = Reasoner(position.side, position.side, rules)
    for cell, breeze, stench in position.observations[:upto]:
        reasoner.observe(cell, breeze=breeze, stench=stench)
    return reasoner
