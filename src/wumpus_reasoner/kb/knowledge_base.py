"""A knowledge base with no cave in it."""

from fractions import Fraction
from typing import Self

from wumpus_reasoner.errors import WumpusError
from wumpus_reasoner.kb.queries import Queries
from wumpus_reasoner.kb.theory import Theory
from wumpus_reasoner.kb.vocabulary import Vocabulary
from wumpus_reasoner.limits import DEFAULT_LIMITS, Limits
from wumpus_reasoner.solver.formula import EVEN


class KnowledgeBase(Queries):
    """Any propositional or finite first-order theory. Atoms without a prior are fair coins."""

    def __init__(self, *, limits: Limits = DEFAULT_LIMITS) -> None:
        if not isinstance(limits, Limits):
            raise WumpusError(f"limits must be a Limits object, not {type(limits).__name__}")
        self._theory = Theory(Vocabulary(), limits)

    def __deepcopy__(self, memo: object) -> Self:
        """The engine is made of closures, so a copy builds its own from the same facts."""
        twin = object.__new__(type(self))
        twin._theory = Theory(Vocabulary(), self._theory.limits)
        twin._theory.adopt(self._theory)
        return twin

    def count_models(self) -> int:
        """How many assignments to the declared and the told atoms satisfy everything told."""
        theory = self._theory
        weighted = [p.name for p in theory.vocabulary.predicates.values() if p.odds != EVEN]
        if weighted:
            theory = theory.variant(theory.facts, dict.fromkeys(weighted, EVEN), Fraction)
        return int(theory.total())

    def atoms(self) -> list[str]:
        """Every declared or told atom."""
        atoms = self._theory.engine.atoms
        return [str(atoms.atom(variable)) for variable in atoms.variables()]
