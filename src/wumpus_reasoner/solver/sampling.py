"""Draw models in proportion to their weights, many at a time.

Each choice uses an exact conditional probability, rounded to a float only to throw the dice.
"""

from collections import Counter as Multiset
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from wumpus_reasoner.solver.counter import Component, Counter
from wumpus_reasoner.solver.formula import Group, Number
from wumpus_reasoner.solver.tallies import Polynomial, Pool, unit

Bits = NDArray[np.bool_]
Indexes = NDArray[np.intp]


def sample(counter: Counter, variables: Sequence[int], size: int, rng: np.random.Generator) -> Bits:
    """A row for each of some distinct variables, and a column for each model drawn."""
    return _Sampler(counter, variables, size, rng).run()


class _Sampler:
    def __init__(
        self, counter: Counter, variables: Sequence[int], size: int, rng: np.random.Generator
    ) -> None:
        self.counter, self.size, self.rng = counter, size, rng
        self.row = {variable: row for row, variable in enumerate(variables)}
        self.drawn: Bits = np.zeros((len(variables), size), dtype=bool)

    def run(self) -> Bits:
        counter, formula = self.counter, self.counter.formula
        counter.catch_up()
        components: dict[Component, None] = {}
        free: dict[Group | None, list[int]] = {}
        for variable, row in self.row.items():
            if variable in formula.true:
                self.drawn[row] = True
            elif -variable in formula.true:
                continue
            elif component := counter.component(variable):
                components[component] = None
            else:
                free.setdefault(formula.group_of.get(variable), []).append(variable)
        self._draw_coins(free.pop(None, []))
        pools: dict[Pool, list[Component | Group]] = {}
        for component in components:
            if component.groups:
                pools.setdefault(counter.pool(component.members[0]), []).append(component)
            else:
                self._draw_component(component, np.zeros(self.size, dtype=np.intp))
        for group in filter(None, free):
            pools.setdefault(counter.pool(group), []).append(group)
        for pool, parts in pools.items():
            for part, tallies, picks in self._share_out(pool, parts, free):
                if isinstance(part, Component):
                    self._draw_component(part, picks)
                else:
                    counts = np.array([tally // unit(part) for tally in tallies])[picks]
                    self._draw_members(free[part], counts)
        return self.drawn

    def _draw_coins(self, variables: list[int]) -> None:
        odds = [self.counter.odds[variable] for variable in variables]
        chances = np.array([true / (false + true) for false, true in odds], dtype=np.float32)
        dice = self.rng.random((len(variables), self.size), dtype=np.float32)
        self.drawn[[self.row[variable] for variable in variables]] = dice < chances[:, None]

    def _draw_members(self, variables: list[int], counts: Indexes) -> None:
        """Set so many of the variables in each model, by Floyd's way of choosing a subset."""
        rows = np.array([self.row[variable] for variable in variables])
        for left in range(int(counts.max()), 0, -1):
            models = np.flatnonzero(counts >= left)
            last = len(rows) - left
            picks = rows[self.rng.integers(0, last + 1, len(models))]
            self.drawn[np.where(self.drawn[picks, models], rows[last], picks), models] = True

    def _share_out(
        self, pool: Pool, parts: list[Component | Group], free: dict[Group | None, list[int]]
    ) -> Iterator[tuple[Component | Group, list[int], Indexes]]:
        """Choose each wanted part's tally in turn, given the tallies chosen before it."""
        quota, unwanted = pool.quota, Multiset(pool.copies)
        polynomials: list[Polynomial] = []
        for part in parts:
            if isinstance(part, Component):
                unwanted[part.diagram.signature] -= 1
                polynomials.append(part.diagram.totals)
            else:
                signature = self.counter.free_signature(part)
                unwanted[signature] -= len(free[part])
                polynomials.append(quota.power(signature, len(free[part])))
        rests: list[Polynomial] = [{0: 1}]
        for signature, copies in unwanted.items():
            rests[0] = quota.multiply(rests[0], quota.power(signature, copies))
        for polynomial in polynomials[:0:-1]:
            rests.append(quota.multiply(rests[-1], polynomial))
        used, state = [0], np.zeros(self.size, dtype=np.intp)
        for part, polynomial, rest in zip(parts, polynomials, reversed(rests), strict=True):
            table = [
                [weight * quota.completion(rest, so_far + t) for t, weight in polynomial.items()]
                for so_far in used
            ]
            picks = self._choose(table, state)
            yield part, list(polynomial), picks
            # Only the tallies that some model has reached need a row next time.
            pairs, state = np.unique(state * len(polynomial) + picks, return_inverse=True)
            tallies, number = list(polynomial), dict[int, int]()
            reached = [divmod(pair, len(tallies)) for pair in pairs.tolist()]
            moves = [number.setdefault(used[row] + tallies[t], len(number)) for row, t in reached]
            used, state = list(number), np.array(moves)[state]

    def _choose(self, table: list[list[Number]], rows: Indexes) -> Indexes:
        """For each model, a column drawn by the weights in that model's row."""
        possible = {column for row in table for column, weight in enumerate(row) if weight}
        if len(possible) == 1:
            return np.full(self.size, possible.pop(), dtype=np.intp)
        bounds = []
        for offset, row in enumerate(table):
            total, running = sum(row), 0
            for weight in row:
                running += weight
                bounds.append(offset + running / total)
        dice = rows + self.rng.random(self.size) * (1 - 1e-9)
        return np.searchsorted(bounds, dice, side="right") - rows * len(table[0])

    def _draw_component(self, component: Component, final_states: Indexes) -> None:
        """Walk the diagram backwards from each model's final state."""
        diagram, variables = component.diagram, list(component.place)
        state = final_states
        for layer in reversed(diagram.layers):
            false, true = diagram.shape.odds[layer.variable]
            targets = np.concatenate([layer.if_false, layer.if_true])
            weights = [w * false for w in layer.weights] + [w * true for w in layer.weights]
            edges = np.argsort(targets, kind="stable")[np.count_nonzero(targets < 0) :]
            ordered = [(int(targets[edge]), weights[edge]) for edge in edges]
            totals: Multiset[int] = Multiset()
            running = []
            for target, weight in ordered:
                totals[target] += weight
                running.append((target, totals[target]))
            bounds = [target + so_far / totals[target] for target, so_far in running]
            dice = state + self.rng.random(self.size) * (1 - 1e-9)
            chosen = edges[np.searchsorted(bounds, dice, side="right")]
            state = chosen % len(layer.weights)
            row = self.row.get(variables[layer.variable])
            if row is not None:
                self.drawn[row] = chosen >= len(layer.weights)
