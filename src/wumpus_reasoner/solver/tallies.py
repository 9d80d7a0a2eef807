"""Polynomials that carry "how many members of each group are true" across components.

A tally packs one count for each group into an integer, so adding tallies adds every count.
A polynomial maps tallies to weights, and independent parts combine by convolution.
"""

from collections.abc import Iterable, Sequence
from math import comb

from wumpus_reasoner.solver.budget import Budget
from wumpus_reasoner.solver.formula import MOST_GROUPS, Group, Number

FIELD = 28
# One spare bit above each count survives a subtraction exactly when the count does not borrow.
GUARDS = sum(1 << (FIELD * (index + 1) - 1) for index in range(MOST_GROUPS))

Polynomial = dict[int, Number]
Signature = tuple[tuple[int, Number], ...]
"""A polynomial in hashable form. Parts with equal signatures are pooled."""


def unit(group: Group) -> int:
    """The tally of one true member."""
    return 1 << (FIELD * group.index)


def counts_in(tally: int) -> list[int]:
    return [tally >> (FIELD * index) & ((1 << FIELD) - 1) for index in range(MOST_GROUPS)]


def within(tally: int, bound: int) -> bool:
    """Whether every count of the tally is at most the bound's."""
    return (GUARDS + bound - tally) & GUARDS == GUARDS


class Quota:
    """What some groups still need from their open members, and arithmetic cut off there."""

    def __init__(self, groups: Iterable[Group], budget: Budget) -> None:
        self.groups = list(groups)
        self.low = sum(max(group.low - group.true, 0) * unit(group) for group in self.groups)
        self.high = sum((group.high - group.true) * unit(group) for group in self.groups)
        self._budget = budget

    def multiply(self, left: Polynomial, right: Polynomial) -> Polynomial:
        self._budget.spend(len(left) * len(right) // 4)
        product: Polynomial = {}
        for tally, weight in left.items():
            room = GUARDS + self.high - tally
            for other, factor in right.items():
                if (room - other) & GUARDS == GUARDS:
                    total = tally + other
                    product[total] = product.get(total, 0) + weight * factor
        return product

    def power(self, signature: Signature, copies: int) -> Polynomial:
        """Many copies of a part, divided by `dropped_factor`, which keeps the numbers small."""
        rest = dict(signature)
        if copies == 1 and self.high:
            return rest
        constant = rest.pop(0, 0)
        used = self._most_nonzero(copies)
        if not constant and used < copies:
            return {}
        result: Polynomial = {}
        term: Polynomial = {0: 1}
        for nonzero in range(used + 1):
            if constant or nonzero == used:
                ways = comb(copies, nonzero) * (constant ** (used - nonzero) if constant else 1)
                for tally, weight in term.items():
                    result[tally] = result.get(tally, 0) + ways * weight
            if nonzero < used:
                term = self.multiply(term, rest)
        return result

    def dropped_factor(self, signature: Signature, copies: int) -> Number:
        dropped = copies - self._most_nonzero(copies)
        return dict(signature).get(0, 0) ** dropped if dropped else 1

    def completion(self, others: Polynomial, tally: int) -> Number:
        """The weight of the ways in which `others` brings a tally up to the quota."""
        if self.low == self.high:
            return others.get(self.high - tally, 0) if within(tally, self.high) else 0
        return sum(
            weight
            for other, weight in others.items()
            if within(self.low, tally + other) and within(tally + other, self.high)
        )

    def _most_nonzero(self, copies: int) -> int:
        return min(copies, sum(counts_in(self.high)))


class Pool:
    """All the parts that share some groups, with the product of all but one on demand."""

    def __init__(self, quota: Quota, copies: dict[Signature, int]) -> None:
        self.quota = quota
        self.copies = copies
        self._signatures = list(copies)
        self._before: list[Polynomial] = [{0: 1}]
        self._after: list[Polynomial] = [{0: 1}]
        self._outside: dict[Signature, Polynomial] = {}

    def outside(self, signature: Signature) -> Polynomial:
        """For each tally of one part, the relative weight of all the other parts."""
        if signature not in self._outside:
            quota, place = self.quota, self._signatures.index(signature)
            before = self._running(self._before, self._signatures, place)
            after = self._running(self._after, self._signatures[::-1], len(self.copies) - place - 1)
            twins = quota.power(signature, self.copies[signature] - 1)
            others = quota.multiply(quota.multiply(before, twins), after)
            self._outside[signature] = {t: quota.completion(others, t) for t, _ in signature}
        return self._outside[signature]

    def total(self) -> Number:
        product = self._running(self._before, self._signatures, len(self.copies))
        total = self.quota.completion(product, 0)
        for signature, copies in self.copies.items():
            total *= self.quota.dropped_factor(signature, copies)
        return total

    def _running(
        self, products: list[Polynomial], signatures: Sequence[Signature], length: int
    ) -> Polynomial:
        for signature in signatures[len(products) - 1 : length]:
            power = self.quota.power(signature, self.copies[signature])
            products.append(self.quota.multiply(products[-1], power))
        return products[length]
