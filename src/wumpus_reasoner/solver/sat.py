"""Incremental SAT under assumptions, on PySAT's Minicard, which has native cardinality.

So has Gluecard, but it looks at its budget only on a restart, and may put that off for minutes.
"""

from collections.abc import Iterable, Sequence

import pysolvers
from pysat.solvers import Minicard


class Sat:
    """Variables may be any positive integers: they are renumbered, so sparse ones are cheap."""

    def __init__(self, first_free_variable: int) -> None:
        self._solver = Minicard()
        self._inner: dict[int, int] = {}
        self._outer = [0]
        self._next_variable = first_free_variable

    def new_variables(self, count: int = 1) -> int:
        self._next_variable += count
        return self._next_variable - count

    def add_clause(self, literals: Iterable[int]) -> None:
        self._solver.add_clause(self._inward(literals))

    def add_count(self, literals: Sequence[int], low: int, high: int, unless: int = 0) -> None:
        """Between `low` and `high` of some distinct literals hold, or else `unless` does."""
        self._add_at_most(literals, high, unless)
        self._add_at_most([-literal for literal in literals], len(literals) - low, unless)

    def solve(self, assumptions: Iterable[int] = (), conflicts: int = -1) -> bool | None:
        """Whether there is a model; None if that takes more than so many conflicts."""
        self._solver.conf_budget(conflicts)
        try:
            answer: bool | None = self._solver.solve_limited(self._inward(assumptions))
        except pysolvers.error:  # PySAT's way of reporting Ctrl-C
            raise KeyboardInterrupt from None
        return answer

    def model(self) -> set[int]:
        """The true variables, after a satisfiable call."""
        return {self._outer[inner] for inner in self._solver.get_model() if inner > 0}

    def core(self) -> list[int]:
        """Some assumptions that cannot all hold, after an unsatisfiable call."""
        core = self._solver.get_core() or ()
        return [self._outer[inner] if inner > 0 else -self._outer[-inner] for inner in core]

    def _add_at_most(self, literals: Sequence[int], bound: int, unless: int) -> None:
        excess = len(literals) - bound
        if excess <= 0:
            return
        escape = [unless] if unless else []
        if bound < 0:
            self.add_clause(escape)
        elif excess == 1:
            self.add_clause([*escape, *(-literal for literal in literals)])
        else:
            # The native constraint takes no guard, so padding uses up its slack until `unless`.
            padding = [self.new_variables() for _ in range(excess if unless else 0)]
            for variable in padding:
                self.add_clause([unless, variable])
            self._solver.add_atmost(self._inward([*literals, *padding]), bound + len(padding))

    def _inward(self, literals: Iterable[int]) -> list[int]:
        inner, result = self._inner, []
        for literal in literals:
            number = inner.get(abs(literal))
            if number is None:
                number = inner[abs(literal)] = len(self._outer)
                self._outer.append(abs(literal))
            result.append(number if literal > 0 else -number)
        return result
