"""Count one connected component by sweeping its variables in order.

A state of the sweep is the set of clause remainders still to be satisfied, with the tally of
group members so far. Assignments that reach the same state have the same future, so they merge.
The forward pass gives the count; one backward pass gives every marginal.
"""

from array import array
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wumpus_reasoner.solver.budget import Budget
from wumpus_reasoner.solver.formula import Number, Odds
from wumpus_reasoner.solver.ordering import sweep_order
from wumpus_reasoner.solver.tallies import Polynomial, Signature, within

DEAD = -1


class Shape(NamedTuple):
    """A component with its variables renumbered from 1, so that look-alikes share a diagram."""

    clauses: tuple[tuple[int, ...], ...]
    odds: tuple[Odds, ...]
    units: tuple[int, ...]  # what each variable adds to the tally when true
    ceiling: int  # the largest tally worth keeping


class Layer(NamedTuple):
    """One variable's step. For each state before it: its weight, and where each value leads."""

    variable: int  # numbered from 0
    weights: list[Number]
    if_false: Sequence[int]
    if_true: Sequence[int]


class _Step(NamedTuple):
    """The remainders that begin with one variable, as (bit, literal is positive, next bit)."""

    variable: int
    remainders: list[tuple[int, bool, int]]  # bit 0: a whole clause; next bit 0: nothing is left


class Diagram:
    def __init__(self, shape: Shape, budget: Budget) -> None:
        self.shape = shape
        self.layers: list[Layer] = []
        self.size = 0
        steps, width = _plan(shape.clauses, sweep_order(shape.clauses, len(shape.odds)))
        states: list[int] = [0]
        weights: list[Number] = [1]
        for step in steps:
            # Long chains have long integers, whose arithmetic and memory must be paid for too.
            budget.spend(len(states) * (1 + (len(self.layers) + width) // 1000))
            self.size += len(states)
            states, weights = self._advance(step, states, weights, width)
        self.totals: Polynomial = {
            state >> width: weight for state, weight in zip(states, weights, strict=True)
        }
        self.signature: Signature = tuple(sorted(self.totals.items(), key=lambda term: term[0]))
        self._marginals: tuple[Polynomial | None, list[Number], Number] | None = None

    def marginals(self, outside: Polynomial | None) -> tuple[list[Number], Number]:
        """The weight with each variable true, and the total, given the weight beyond each tally."""
        if self._marginals is None or self._marginals[0] is not outside:
            true: list[Number] = [0] * len(self.layers)
            total = 0
            for layer, _, via_true, before in self.backward(outside):
                true[layer.variable] = sum(
                    [weight * after for weight, after in zip(layer.weights, via_true, strict=True)]
                )
                total = before[0] if before else 0
            self._marginals = (outside, true, total)
        return self._marginals[1:]

    def backward(
        self, outside: Polynomial | None
    ) -> Iterator[tuple[Layer, list[Number], list[Number], list[Number]]]:
        """Last layer first: each state's weight to the end by false, by true, and in all."""
        after = [1 if outside is None else outside[tally] for tally in self.totals]
        for layer in reversed(self.layers):
            false, true = self.shape.odds[layer.variable]
            padded = [*after, 0]  # so that DEAD indexes a zero
            via_false = _scaled([padded[state] for state in layer.if_false], false)
            via_true = _scaled([padded[state] for state in layer.if_true], true)
            after = [left + right for left, right in zip(via_false, via_true, strict=True)]
            yield layer, via_false, via_true, after

    def _advance(
        self, step: _Step, states: list[int], weights: list[Number], width: int
    ) -> tuple[list[int], list[Number]]:
        variable = step.variable - 1
        heads = sum({bit for bit, _, _ in step.remainders})
        patterns = {state & heads for state in states}
        index: dict[int, int] = {}
        edges = []
        for value in (False, True):
            change = {pattern: _after(step, pattern, value) for pattern in patterns}
            keep = ~heads
            targets = [state & keep | change[state & heads] for state in states]  # DEAD is all ones
            if value and (unit := self.shape.units[variable] << width):
                ceiling = self.shape.ceiling
                targets = [
                    t + unit if t != DEAD and within((t + unit) >> width, ceiling) else DEAD
                    for t in targets
                ]
            number = index.setdefault
            edges.append([DEAD if t == DEAD else number(t, len(index)) for t in targets])
        sums: list[Number] = [0] * (len(index) + 1)
        for targets, factor in zip(edges, self.shape.odds[variable], strict=True):
            for target, weight in zip(targets, _scaled(weights, factor), strict=True):
                sums[target] += weight
        self.layers.append(Layer(variable, weights, array("i", edges[0]), array("i", edges[1])))
        return list(index), sums[:-1]


def _scaled(weights: list[Number], factor: Number) -> list[Number]:
    return weights if factor == 1 else [weight * factor for weight in weights]


def _after(step: _Step, pattern: int, value: bool) -> int:
    """The remainders that are left when the step's variable takes a value, or DEAD."""
    left = 0
    for bit, positive, next_bit in step.remainders:
        if positive != value and (not bit or pattern & bit):
            if not next_bit:
                return DEAD
            left |= next_bit
    return left


def _plan(clauses: Sequence[Sequence[int]], order: list[int]) -> tuple[list[_Step], int]:
    """Give each distinct remainder a bit while it is pending. Also return the bits needed."""
    place = {variable: index for index, variable in enumerate(order)}
    remainders: dict[tuple[int, int], int] = {}  # (first literal, the rest) -> a number from 1
    whole: list[set[int]] = [set() for _ in order]
    for clause in clauses:
        rest = 0
        for literal in sorted(clause, key=lambda literal: -place[abs(literal)]):
            rest = remainders.setdefault((literal, rest), len(remainders) + 1)
        whole[place[abs(literal)]].add(rest)
    parts = [(0, 0), *remainders]
    pending: list[list[int]] = [[] for _ in order]
    bits, spare, width = {0: 0}, list[int](), 0
    steps = []
    for index, variable in enumerate(order):
        current = [(bits.pop(number), number) for number in pending[index]]
        spare += [bit for bit, _ in current]
        step = _Step(variable, [])
        for bit, number in current + [(0, number) for number in sorted(whole[index])]:
            literal, rest = parts[number]
            if rest not in bits:
                if not spare:
                    spare.append(1 << width)
                    width += 1
                bits[rest] = spare.pop()
                pending[place[abs(parts[rest][0])]].append(rest)
            step.remainders.append((bit, literal > 0, bits[rest]))
        steps.append(step)
    return steps, width
