"""The solver's few verbs: add constraints, ask if they can hold, count, and roll back."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from operator import mul

from wumpus_reasoner.errors import LimitExceeded
from wumpus_reasoner.limits import DEFAULT_LIMITS, Limits
from wumpus_reasoner.solver.budget import Budget
from wumpus_reasoner.solver.counter import Counter, Ratio
from wumpus_reasoner.solver.formula import Formula, Mark, Number
from wumpus_reasoner.solver.witness import Witness

QUICK_CONFLICTS = 2_000
# Verdicts must still work under a small counting budget, so SAT always gets this much.
LEAST_CONFLICTS = 100_000


class Solver:
    def __init__(self, limits: Limits = DEFAULT_LIMITS, ratio: Ratio = Fraction) -> None:
        self.formula = Formula()
        self.budget = Budget(limits)
        self.counter = Counter(self.formula, self.budget, ratio)
        self._zero = ratio(0, 1)
        self.witness = Witness(self.formula)

    def rollback(self, mark: Mark) -> None:
        """Undo all that was added since `formula.mark()`."""
        self.counter.retract(mark)
        self.witness.retract(mark)
        self.formula.rollback(mark)

    def satisfiable(self) -> bool:
        """Whether there is a model. If so, `witness.on` holds the true variables of one."""
        if self.formula.conflict:
            return False
        if self.witness.repair():
            return True
        answer = self.witness.search(QUICK_CONFLICTS)
        if answer is None:
            # Arguments by counting, as about pigeons and holes, are hard for SAT and easy to count.
            with suppress(LimitExceeded):
                if self.formula.groups and not self.total():
                    return False
            limits = self.budget.limits
            answer = self.witness.search(max(LEAST_CONFLICTS, limits.work // 50))
            if answer is None:
                raise limits.exceeded("work", "these sentences are too hard to decide")
        return answer

    def probability(self, literals: Sequence[int]) -> Number:
        """The exact chance that all the literals hold. The formula must be satisfiable."""
        formula = self.formula
        for literal in literals:
            if -literal in formula.true:
                return self._zero  # most questions about a well-explored position end here
        self.budget.refill()
        if len(literals) == 1:
            return self.counter.probability(literals[0])
        chances = list(map(self._joint, self.counter.independent_sets(literals)))
        return reduce(mul, chances) if chances else 1 - self._zero

    def _joint(self, literals: list[int]) -> Number:
        if len(literals) == 1:
            return self.counter.probability(literals[0])
        formula, mark = self.formula, self.formula.mark()
        try:
            both = formula.new_variables()
            formula.add_clause([both, *(-literal for literal in literals)])
            for literal in literals:
                formula.add_clause([-both, literal])
            return self.counter.probability(both)
        finally:
            self.rollback(mark)

    def total(self) -> Number:
        """The weight of all models."""
        self.budget.refill()
        return 0 if self.formula.conflict else self.counter.total()
