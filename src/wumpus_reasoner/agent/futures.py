"""Many whole caves at once, drawn from the exact posterior.

A set of caves is an integer with one bit for each cave, so one `&` tests thousands of them. Only
unvisited cells are kept, numbered from 0, and a set of cells is an integer too.
"""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from wumpus_reasoner.agent.belief import Belief
from wumpus_reasoner.kb.draws import draw_models
from wumpus_reasoner.kb.sentences import Atom
from wumpus_reasoner.rules.grid import HEADINGS, Cell, ahead, neighbours
from wumpus_reasoner.rules.moves import line_of_fire

Caves = int
Cells = int
Line = tuple[int, ...]

# The look-ahead sees this many unvisited cells, and treats all beyond them as one region.
HORIZON = 150


class Futures:
    def __init__(
        self, belief: Belief, seeds: Sequence[Cell], size: int, seed: Sequence[int]
    ) -> None:
        """The cells kept are the nearest to `seeds`."""
        situation, rules = belief.situation, belief.situation.rules
        self.rules, self._visited = rules, situation.visited
        self._sure, self._extent = belief.bounds()
        self.size, self.everywhere = size, (1 << size) - 1
        self._draw(belief, self._nearest(seeds), seed)
        self.number = number = {cell: place for place, cell in enumerate(self.cells)}
        around = [neighbours(cell, self._extent) for cell in self.cells]
        self.near = [[number[cell] for cell in cells if cell in number] for cells in around]
        self.near_cells: list[Cells] = [sum(1 << other for other in near) for near in self.near]
        self.frontier: Cells = sum(
            1 << place
            for place, cells in enumerate(around)
            if any(cell in self._visited for cell in cells)
        )
        self.rim = [
            place
            for place, cells in enumerate(around)
            if any(cell in self._beyond for cell in cells)
        ]
        self.breeze = self.spread(self.pit)
        self.glitter = self.spread(self.gold) if rules.glitter == "adjacent" else None
        self._lines: dict[int, list[tuple[int | None, Line]]] = {}

    def spread(self, column: Sequence[Caves]) -> list[Caves]:
        """For each cell, the caves that have the thing next door."""
        return [reduce(or_, [column[other] for other in near], 0) for near in self.near]

    def line(self, cells: Sequence[Cell]) -> Line:
        return tuple(self.number[cell] for cell in cells if cell in self.number)

    def lines_into(self, place: int) -> list[tuple[int | None, Line]]:
        """Shots into a cell from next door: where from (None if visited already), and the path."""
        if place not in self._lines:
            found = self._lines[place] = []
            for heading, back in zip(HEADINGS, HEADINGS[2:] + HEADINGS[:2], strict=True):
                stand = ahead(self.cells[place], back)
                if stand in self.number or stand in self._visited:
                    path = line_of_fire(self.rules, stand, heading, self._extent)
                    found.append((self.number.get(stand), self.line(path)))
        return self._lines[place]

    def _nearest(self, seeds: Sequence[Cell]) -> list[Cell]:
        cells = list(dict.fromkeys(seeds))
        seen, small = set(cells), self._extent[0] * self._extent[1] <= 4 * HORIZON
        kept: list[Cell] = []
        for cell in cells:
            if cell not in self._visited:
                kept.append(cell)
                if len(kept) >= max(HORIZON, len(seeds)):
                    break
            for other in neighbours(cell, self._extent):
                if other not in seen and (small or other not in self._visited):
                    seen.add(other)
                    cells.append(other)
        self._beyond = seen.difference(kept, self._visited)
        return kept

    def _draw(self, belief: Belief, cells: list[Cell], seed: Sequence[int]) -> None:
        history, every = belief.history, self.everywhere
        paths = [history.path(shot) for shot in history.kills]
        lairs = dict.fromkeys([*cells, *(cell for path in paths for cell in path)])
        atoms = [Atom(name, (cell,)) for name in ("Pit", "Gold") for cell in cells]
        atoms += [Atom("Wumpus", (cell,)) for cell in lairs]
        for name, sure, last in zip(("Column", "Row"), self._sure, self._extent, strict=True):
            atoms += [Atom(name, (line,)) for line in range(sure + 1, last + 1)]
        drawn = dict(zip(atoms, draw_models(belief.theory, atoms, self.size, seed), strict=True))
        alive = {cell: drawn[Atom("Wumpus", (cell,))] for cell in lairs}
        for path in paths:
            flying = every
            for cell in path:
                alive[cell], flying = alive[cell] & ~flying, flying & ~alive[cell]
        inside = {
            (x, y): drawn.get(Atom("Column", (x,)), every) & drawn.get(Atom("Row", (y,)), every)
            for x, y in cells
        }
        self.cells = cells
        self.inside = list(inside.values())
        self.pit, self.gold, self.lair = (
            [drawn[Atom(name, (cell,))] for cell in cells] for name in ("Pit", "Gold", "Wumpus")
        )
        self.alive = [alive[cell] for cell in cells]
        heaps = self.rules.gold_count
        self.gold_beyond = 0.0
        """How many heaps are expected past the horizon."""
        if self._beyond:
            unseen = self._extent[0] * self._extent[1] - len(self._visited) - len(cells)
            here = sum(caves.bit_count() for caves in self.gold) / self.size
            left = None if heaps is None else heaps - belief.situation.gold - here
            self.gold_beyond = unseen * float(self.rules.gold_prior) if left is None else left


def places(cells: Cells) -> list[int]:
    found = []
    while cells:
        lowest = cells & -cells
        found.append(lowest.bit_length() - 1)
        cells ^= lowest
    return found
