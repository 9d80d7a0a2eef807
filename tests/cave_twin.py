"""A brute-force twin of `Reasoner`: every whole world, with its exact chance.

It reads only a rule set's data, and shares no inference code with the engine.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from math import comb, lcm, prod
from typing import NamedTuple

STEPS = {"east": (1, 0), "north": (0, 1), "west": (-1, 0), "south": (0, -1)}


def cells_in(size):
    return [(x, y) for x in range(1, size[0] + 1) for y in range(1, size[1] + 1)]


def around(cell):
    return {(cell[0] + dx, cell[1] + dy) for dx, dy in STEPS.values()}


class Cave(NamedTuple):
    """One world, and what shots and grabs have left of it."""

    size: tuple
    pits: frozenset
    wumpuses: frozenset
    gold: frozenset
    alive: frozenset
    lying: frozenset

    def has(self, cell):
        return 1 <= cell[0] <= self.size[0] and 1 <= cell[1] <= self.size[1]


def holds(name, cell, cave, rules):
    """The truth of one of a cave's predicates."""
    match name:
        case "Pit" | "Wumpus" | "Gold" | "Alive" | "Lying":
            return cell in cave[1 + ["Pit", "Wumpus", "Gold", "Alive", "Lying"].index(name)]
        case "InCave":
            return cave.has(cell)
        case "Safe":
            return cell not in cave.pits and cell not in cave.alive
        case "Breeze":
            return bool(around(cell) & cave.pits)
        case "Stench" if rules.stench_stays:
            return bool({cell, *around(cell)} & cave.wumpuses)
        case "Stench":
            return bool(around(cell) & cave.alive)
        case "Glitter":
            return bool(({cell} if rules.glitter == "here" else around(cell)) & cave.lying)
    raise ValueError(name)


def percepts(cell, cave, rules):
    """What `observe` is told in a cell, or None if the game would not go on there."""
    fell = cell in cave.pits
    if not cave.has(cell) or cell in cave.alive or (fell and rules.pit_score is None):
        return None
    if cell in cave.gold and not rules.must_grab:
        return None
    senses = ("Breeze", "Stench", "Glitter")
    return {name.lower(): holds(name, cell, cave, rules) for name in senses} | {"in_pit": fell}


def victim(cell, heading, cave, rules):
    """The cell of the wumpus that a shot would kill, if any."""
    dx, dy = STEPS[heading]
    for far in range(1, (rules.arrow_range or max(cave.size)) + 1):
        if (target := (cell[0] + far * dx, cell[1] + far * dy)) in cave.alive:
            return target
    return None


def allowed_cells(placement, size, start):
    def barred(x, y):
        regions = {
            "start": (x, y) == start,
            "left": x == 1,
            "right": x == size[0],
            "bottom": y == 1,
            "top": y == size[1],
            "off-square": max(x, y) > min(size),
        }
        return any(regions.get(place, place == (x, y)) for place in placement.barred)

    return [cell for cell in cells_in(size) if not barred(*cell)]


def most_worlds(rules, size, start):
    """A bound on the number of worlds of one size, to tell whether listing them is affordable."""

    def ways(placement):
        room = len(allowed_cells(placement, size, start))
        if placement.number is not None:
            return max(1, comb(room, placement.number))
        return 2**room if 0 < placement.prior < 1 else 1

    return prod(map(ways, rules.placements(size)))


@lru_cache(maxsize=64)
def worlds_of_size(rules, size, start):
    """Each cave with its chance, given the size. There are none if the counts do not fit."""
    if start and start not in cells_in(size):
        return []
    layouts = [({}, Fraction(1))]
    for placement in rules.placements(size):
        thing, number, prior, _ = placement
        allowed, grown = allowed_cells(placement, size, start), []
        for placed, weight in layouts:
            rivals = [cells for other, cells in placed.items() if not rules.may_share(thing, other)]
            free = [cell for cell in allowed if not any(cell in cells for cells in rivals)]
            for count in range(len(free) + 1) if number is None else [number]:
                roll = prior**count * (1 - prior) ** (len(free) - count) if number is None else 1
                if chance := weight * roll:
                    choices = map(frozenset, combinations(free, count))
                    grown += [(placed | {thing: cells}, chance) for cells in choices]
        layouts = grown
    total = sum(weight for _, weight in layouts)
    return [
        (Cave(size, at["pit"], at["wumpus"], at["gold"], at["wumpus"], at["gold"]), weight / total)
        for at, weight in layouts
    ]


@dataclass(frozen=True)
class Twin:
    """The worlds that fit so far. Each event gives a new twin, with none left if it is impossible.

    A test is a function from a `Cave` to a bool. A world of weight 0 counts only for verdicts.
    """

    rules: object
    worlds: list

    @classmethod
    def of(cls, rules, sizes, start):
        """`sizes` maps each size to its prior weight."""
        worlds = [
            (cave, chance * weight)
            for size, weight in sizes.items()
            for cave, chance in worlds_of_size(rules, size, start)
        ]
        scale = lcm(*{weight.denominator for _, weight in worlds})  # whole numbers add faster
        return cls(rules, [(cave, w.numerator * scale // w.denominator) for cave, w in worlds])

    def tell(self, test):
        return replace(self, worlds=[world for world in self.worlds if test(world[0])])

    def observe(self, cell, *, breeze=False, stench=False, glitter=False, in_pit=False):
        sensed = {"breeze": breeze, "stench": stench, "glitter": glitter, "in_pit": in_pit}
        return self.tell(lambda cave: percepts(cell, cave, self.rules) == sensed)

    def observe_bump(self, cell, heading):
        dx, dy = STEPS[heading]
        return self.tell(lambda cave: cave.has(cell) and not cave.has((cell[0] + dx, cell[1] + dy)))

    def observe_shot(self, cell, heading, *, scream=False):
        worlds = []
        for cave, weight in self.worlds:
            dead = victim(cell, heading, cave, self.rules)
            if cave.has(cell) and (dead is not None) == scream:
                worlds.append((cave._replace(alive=cave.alive - {dead}), weight))
        return replace(self, worlds=worlds)

    def observe_grab(self, cell):
        worlds = [(cave._replace(lying=cave.lying - {cell}), w) for cave, w in self.worlds]
        return replace(self, worlds=worlds).tell(lambda cave: cave.has(cell))

    def probability(self, test):
        by_answer = {True: 0, False: 0}
        for cave, weight in self.worlds:
            if weight:
                by_answer[test(cave)] += weight
        return Fraction(by_answer[True], sum(by_answer.values()))

    def verdict(self, test):
        """One of "true", "false" and "unknown"."""
        answers = {test(cave) for cave, _ in self.worlds}
        return "unknown" if len(answers) == 2 else str(answers.pop()).lower()
