"""The questions that can be asked of any place, be it a cell or a room."""

from fractions import Fraction
from typing import Generic, TypeVar

from wumpus_reasoner.kb.queries import Queries
from wumpus_reasoner.kb.sentences import Atom, Not, Sentence, Value
from wumpus_reasoner.picture import Picture

Place = TypeVar("Place")


class PlaceQueries(Queries, Generic[Place]):
    def is_safe(self, cell: Place) -> bool:
        """True only when it is proved that the place has no pit, live wumpus or other hazard."""
        return not self._theory.possible(Atom("Safe", (self._cell(cell), self._now())), False)

    def risk(self, cell: Place) -> Fraction:
        """The chance of a pit, a live wumpus or another hazard."""
        return self._chance(Not(Atom("Safe", (self._cell(cell), self._now()))))

    def pit_probability(self, cell: Place) -> Fraction:
        return self._chance(Atom("Pit", (self._cell(cell),)))

    def wumpus_probability(self, cell: Place) -> Fraction:
        """The chance of a live wumpus."""
        return self._chance(Atom("Alive", (self._cell(cell), self._now())))

    def gold_probability(self, cell: Place) -> Fraction:
        """The chance of gold that has not been picked up."""
        return self._chance(Atom("Lying", (self._cell(cell), self._now())))

    def picture(self) -> Picture:
        raise NotImplementedError

    def _repr_svg_(self) -> str:
        """What a notebook shows."""
        from wumpus_reasoner.svg import as_svg

        return as_svg(self.picture())

    def _cell(self, value: object) -> Value:
        """Check a place that came from a caller."""
        raise NotImplementedError

    def _chance(self, sentence: Sentence) -> Fraction:
        chance: Fraction = self._theory.probabilities([sentence])[0]
        return chance
