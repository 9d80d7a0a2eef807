"""One model of the formula, kept up to date by local repair.

A new fact usually leaves the last model intact or a few flips away. Finding those flips proves
satisfiability at a cost that does not grow with the formula. When repair fails, PySAT decides,
on just the part of the formula that the new constraints can reach.
"""

from collections.abc import Iterable
from itertools import islice

from wumpus_reasoner.solver.formula import MOST_GROUPS, Clause, Formula, Group, Mark

CANDIDATES = 6


class Witness:
    def __init__(self, formula: Formula) -> None:
        self._formula = formula
        self.on: set[int] = set()  # the true variables
        self._on_in_group: list[set[int]] = [set() for _ in range(MOST_GROUPS)]
        self._trail_seen = self._clauses_seen = self._groups_seen = 0
        self._flipped: list[int] = []
        self._suspects: list[Clause] = []

    def retract(self, mark: Mark) -> None:
        """Prepare for a rollback. A model of more constraints is still a model of fewer."""
        self._trail_seen = min(self._trail_seen, mark.trail)
        self._clauses_seen = min(self._clauses_seen, mark.clauses)
        self._groups_seen = min(self._groups_seen, mark.groups)

    def repair(self) -> bool:
        """Try to fit the new constraints, flipping each variable once at most."""
        self._follow_trail()
        frozen: set[int] = set()
        while True:
            if self._suspects:
                clause = self._suspects.pop()
                if self._holds(clause):
                    continue
                options = [abs(literal) for literal in self._formula.remainder(clause)]
            elif group := self._unbalanced_group():
                options = self._options_in(group)
            else:
                return self._finish(keep=True)
            options = list(islice((v for v in options if v not in frozen), CANDIDATES))
            if not options:
                return self._finish(keep=False)
            choice = min(options, key=self._harm) if len(options) > 1 else options[0]
            frozen.add(choice)
            self._flip(choice)

    def search(self, conflicts: int) -> bool | None:
        """Decide by SAT. None means that it ran out of conflicts."""
        from wumpus_reasoner.solver.sat import Sat  # many games never need it

        formula = self._formula
        self._follow_trail()
        variables, clauses, groups = self._troubled_region()
        sat = Sat(len(formula.odds))
        for clause in clauses:
            sat.add_clause(formula.remainder(clause))
        for group in groups:
            inside = [variable for variable in variables if variable in group.open]
            outside = len(group.open) - len(inside)
            sat.add_count(inside, group.low - group.true - outside, group.high - group.true)
        answer = sat.solve(conflicts=conflicts)
        if answer:
            model, region = sat.model(), set(variables)
            for variable in variables:
                if (variable in model) != (variable in self.on):
                    self._flip(variable)
            for group in groups:
                self._balance(group, region)
        self._finish(keep=bool(answer))
        return answer

    def _follow_trail(self) -> None:
        formula, on = self._formula, self.on
        for group in formula.groups[self._groups_seen :]:
            self._on_in_group[group.index] = on.intersection(group.members)
        self._groups_seen = len(formula.groups)
        self._suspects = formula.clauses[self._clauses_seen :]
        for literal in formula.trail[self._trail_seen :]:
            if (literal not in on) if literal > 0 else (-literal in on):
                self._flip(abs(literal))

    def _finish(self, *, keep: bool) -> bool:
        flipped, self._flipped = self._flipped, []
        if keep:
            self._trail_seen = len(self._formula.trail)
            self._clauses_seen = len(self._formula.clauses)
        else:
            for variable in flipped:
                self._flip(variable)
            self._flipped = []
        self._suspects = []
        return keep

    def _flip(self, variable: int) -> None:
        was_true = variable if variable in self.on else -variable
        self.on ^= {variable}
        if group := self._formula.group_of.get(variable):
            self._on_in_group[group.index] ^= {variable}
        self._flipped.append(variable)
        self._suspects += self._formula.occurs.get(was_true, ())

    def _holds(self, clause: Clause, without: int = 0) -> bool:
        if clause.satisfied:
            return True
        on = self.on
        for literal in clause.literals:
            if literal != without and ((literal in on) if literal > 0 else (-literal not in on)):
                return True
        return False

    def _harm(self, variable: int) -> tuple[int, int]:
        """Clauses that a flip would break; among equals, prefer the one that helps most."""
        occurs = self._formula.occurs
        now = variable if variable in self.on else -variable
        broken = sum(not self._holds(clause, now) for clause in occurs.get(now, ())[:32])
        return broken, -len(occurs.get(-now, ()))

    def _balanced(self, group: Group) -> bool:
        return group.low <= len(self._on_in_group[group.index]) <= group.high

    def _unbalanced_group(self) -> Group | None:
        for group in self._formula.groups:
            if not self._balanced(group):
                return group
        return None

    def _options_in(self, group: Group) -> list[int]:
        on = self._on_in_group[group.index]
        if len(on) > group.high:
            spare = [variable for variable in on if variable in group.open]
            return sorted(spare, key=lambda v: self._harm(v)[0])
        # set.pop resumes where it left off, while iteration would rescan the emptied slots.
        drawn: list[int] = []
        options: list[int] = []
        while group.open and len(options) < CANDIDATES:
            drawn.append(group.open.pop())
            if drawn[-1] not in on:
                options.append(drawn[-1])
        group.open.update(drawn)
        return options

    def _troubled_region(self) -> tuple[list[int], list[Clause], list[Group]]:
        """All that is tied, by clauses or groups, to a constraint that the model breaks."""
        formula = self._formula
        broken = (clause for clause in set(self._suspects) if not self._holds(clause))
        seeds = [abs(literal) for clause in broken for literal in clause.literals]
        groups = [group for group in formula.groups if not self._balanced(group)]
        while True:
            tied = (v for group in groups for v in self._constrained(group.open))
            variables, clauses = formula.connected(sorted({*seeds, *tied}))
            reached = [g for g in formula.groups if g in groups or not g.open.isdisjoint(variables)]
            if len(reached) == len(groups):
                return variables, clauses, groups
            groups = reached

    def _constrained(self, variables: Iterable[int]) -> list[int]:
        occurs, live = self._formula.occurs, self._formula.live_clauses
        return [v for v in variables if (v in occurs or -v in occurs) and any(live(v))]

    def _balance(self, group: Group, region: set[int]) -> None:
        """Bring a group within its bounds, using members that are in no clause."""
        on = self._on_in_group[group.index]
        too_many = len(on) > group.high
        for variable in sorted(on) if too_many else group.open:
            if self._balanced(group):
                return
            if variable in group.open and variable not in region and (variable in on) == too_many:
                self._flip(variable)
