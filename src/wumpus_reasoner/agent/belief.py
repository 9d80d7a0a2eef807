"""The agent's reasoner, told of events only when a question needs it, with proofs remembered."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from wumpus_reasoner.agent.reasoner import Reasoner
from wumpus_reasoner.agent.situation import Situation
from wumpus_reasoner.kb.sentences import Atom, Not
from wumpus_reasoner.kb.theory import Theory
from wumpus_reasoner.limits import Limits
from wumpus_reasoner.rules.grid import Cell, Size, neighbours
from wumpus_reasoner.rules.history import History


class Belief:
    def __init__(self, situation: Situation, limits: Limits) -> None:
        self.situation, self.limits = situation, limits
        self._reasoner: Reasoner | None = None
        self._heard = self._own_facts = 0
        self._safe: set[Cell] = set()  # once proved, for good
        self._unproved: set[Cell] = set()  # until the next event
        self._bounds: tuple[Size, Size] = (1, 1), (1, 1)

    @property
    def reasoner(self) -> Reasoner:
        situation = self.situation
        if self._reasoner is None:
            width, height = situation.size or (None, None)
            self._reasoner = Reasoner(
                width, height, situation.rules, start=situation.start, limits=self.limits
            )
            self._own_facts = len(self._reasoner._theory.facts)
        reasoner = self._reasoner
        if self._heard < len(situation.events):
            self._unproved.clear()
            before = len(reasoner._theory.facts)
            for kind, cell, heading, (stench, breeze, glitter, _, scream, fell) in situation.events[
                self._heard :
            ]:
                if kind == "visit":
                    reasoner.observe(
                        cell, stench=stench, breeze=breeze, glitter=glitter, in_pit=fell
                    )
                elif kind == "bump":
                    reasoner.observe_bump(cell, heading)
                elif kind == "shot":
                    reasoner.observe_shot(cell, heading, scream=scream)
                else:
                    reasoner.observe_grab(cell)
                self._heard += 1
            self._own_facts += len(reasoner._theory.facts) - before
            self._bounds = reasoner._bounds()
        return reasoner

    @property
    def was_told(self) -> bool:
        """Whether somebody else has added facts, so that percepts alone no longer decide."""
        reasoner = self._reasoner
        return reasoner is not None and len(reasoner._theory.facts) != self._own_facts

    @property
    def theory(self) -> Theory:
        return self.reasoner._theory

    @property
    def history(self) -> History:
        return self.reasoner._history

    def bounds(self) -> tuple[Size, Size]:
        """The far corners of the cells that must be in the cave, and of those that may be."""
        _ = self.reasoner
        return self._bounds

    def is_safe(self, cell: Cell) -> bool:
        if cell in self._safe:
            return True
        theory = self.theory
        if cell in self._unproved:
            return False
        unsure = theory.possible(Atom("Safe", (cell, len(self.history.deeds))), False)
        (self._unproved if unsure else self._safe).add(cell)
        return not unsure

    def possible(self, name: str, cell: Cell, value: bool = True) -> bool:
        return self.theory.possible(self._atom(name, cell), value)

    def chances(self, names: Sequence[str], cells: Sequence[Cell]) -> list[list[Fraction]]:
        """For each cell, the chance of each predicate. "Risk" stands for not Safe."""
        questions = [
            Not(self._atom("Safe", cell)) if name == "Risk" else self._atom(name, cell)
            for cell in cells
            for name in names
        ]
        answers = iter(self.theory.probabilities(questions))
        return [[next(answers) for _ in names] for _ in cells]

    def frontier(self) -> Iterator[Cell]:
        """The unvisited cells next to visited ones, in a fixed order."""
        visited, (_, largest) = self.situation.visited, self.bounds()
        around = (near for cell in visited for near in neighbours(cell, largest))
        return (cell for cell in dict.fromkeys(around) if cell not in visited)

    def _atom(self, name: str, cell: Cell) -> Atom:
        timed = self.theory.vocabulary.predicates[name].timed
        return Atom(name, (cell, len(self.history.deeds)) if timed else (cell,))
