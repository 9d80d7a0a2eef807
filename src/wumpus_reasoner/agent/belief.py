"""The agent's reasoner, told of events only when a question needs it, with proofs remembered."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from wumpus_reasoner.agent.listener import Listener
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
        self._listener: Listener | None = None
        self._shown = False  # whether others may hold the reasoner, so that it cannot be lent
        self._events = -1
        self._safe: set[Cell] = set()  # once proved, for good
        self._unproved: set[Cell] = set()  # until the next event
        self._bounds: tuple[Size, Size] = (1, 1), (1, 1)

    @property
    def reasoner(self) -> Reasoner:
        self._shown = True
        return self._up_to_date()

    @property
    def was_told(self) -> bool:
        """Whether somebody else has added facts, so that percepts alone no longer decide."""
        listener = self._listener
        return listener is not None and len(listener.reasoner._theory.facts) != listener.own_facts

    @property
    def theory(self) -> Theory:
        return self._up_to_date()._theory

    @property
    def history(self) -> History:
        return self._up_to_date()._history

    def rest(self) -> None:
        """Let other games use the reasoner until the next question."""
        if self._listener and not self._shown and self._listener.give_back():
            self._listener = None

    def bounds(self) -> tuple[Size, Size]:
        """The far corners of the cells that must be in the cave, and of those that may be."""
        self._up_to_date()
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

    def _up_to_date(self) -> Reasoner:
        events, listener = self.situation.events, self._listener
        if listener is None or self._events != len(events):
            listener = self._listener = listener or Listener.borrow(self.situation, self.limits)
            self._events = -1
            listener.hear(events)
            self._unproved.clear()
            self._events, self._bounds = len(events), listener.reasoner._bounds()
        return listener.reasoner
