"""The generator and the axioms are two readings of one rule set, and must agree."""

from collections import Counter
from math import sqrt

import pytest
from grid_presets import GRID_PRESETS

from wumpus_reasoner import Reasoner, generate_world, load_rules
from wumpus_reasoner.rules.grid import cells_of

DRAWS = 400
# Where the size is hidden each question is slower, so these stand for every edge and the middle.
SOME_CELLS = [(1, 1), (2, 1), (1, 2), (3, 3), (4, 4), (1, 6), (6, 1), (7, 7)]


@pytest.mark.parametrize("preset", GRID_PRESETS)
def test_frequencies_match_the_reasoners_priors(preset):
    rules = load_rules(preset)
    rules = load_rules(rules, start=rules.start or (2, 3))  # the agent is told its start
    if rules.sides_are_rule:  # the largest caves take seconds, and add no kind of rule
        rules = load_rules(rules, sides=rules.sides[:2] if rules.square else rules.sides)
    reasoner = Reasoner(rules=rules)
    cells = cells_of(rules.size) if rules.size_known else SOME_CELLS
    worlds = [generate_world(rules, seed=seed) for seed in range(DRAWS)]
    chances = {
        "pit": reasoner.pit_probability,
        "wumpus": reasoner.wumpus_probability,
        "gold": reasoner.gold_probability,
    }
    for thing, chance_at in chances.items():
        seen = Counter(cell for world in worlds for cell in world.things[thing])
        expected = {cell: DRAWS * float(chance_at(cell)) for cell in cells}
        # Each cell shows a barred place; only their sum is precise enough to show a wrong prior.
        for cell, mean in expected.items():
            assert abs(seen[cell] - mean) <= 4.5 * sqrt(mean) + (mean > 0), (thing, cell)
        total = sum(expected.values())
        assert abs(sum(seen[cell] for cell in cells) - total) <= 4 * sqrt(total), thing
