"""A reasoner that is kept in step with a list of events, and lent from game to game.

Games begin alike, so rewinding a used reasoner is far quicker than building a new one.
"""

from collections.abc import Hashable, Sequence
from copy import copy
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from wumpus_reasoner.agent.hidden_size import HiddenSize
from wumpus_reasoner.agent.reasoner import Reasoner
from wumpus_reasoner.agent.situation import Event, Situation
from wumpus_reasoner.kb.theory import Snapshot
from wumpus_reasoner.limits import DEFAULT_LIMITS, Limits

# A longer game keeps its reasoner, or games that take turns would replay too much.
LONGEST_LOAN = 60
MOST_SPARES, LARGEST_SPARE = 16, 1024

_spares: dict[Hashable, "Listener"] = {}


class _Mark(NamedTuple):
    theory: Snapshot
    deeds: int
    visits: int
    hidden: HiddenSize | None


class Listener:
    def __init__(self, situation: Situation, limits: Limits) -> None:
        situation.rules.refuse_patrol("a replay of beliefs")
        width, height = situation.size or (None, None)
        self.reasoner = Reasoner(
            width, height, situation.rules, start=situation.start, limits=limits
        )
        self.heard: list[Event] = []
        self.own_facts = len(self.reasoner._theory.facts)
        self._setting = _setting(situation, limits)
        self._window = self.reasoner._history.extent
        self._marks: list[_Mark] = []

    @classmethod
    def borrow(cls, situation: Situation, limits: Limits) -> "Listener":
        """One that has heard only events with which the situation's own begin."""
        listener = _spares.pop(_setting(situation, limits), None)
        if listener is None:
            return cls(situation, limits)
        alike = takewhile(bool, map(eq, listener.heard, situation.events))
        if (same := sum(alike)) < len(listener.heard):
            listener._rewind(same)
        return listener

    def give_back(self) -> bool:
        """False if another game could tell it from a new one. Then it must be kept."""
        reasoner, (width, height) = self.reasoner, self._window
        if (
            len(self.heard) > LONGEST_LOAN
            or width * height > LARGEST_SPARE
            or reasoner._history.extent != self._window
            # Counts that it remembers cost no work, so a tight limit would trip at other times.
            or reasoner._theory.limits.work < DEFAULT_LIMITS.work
        ):
            return False
        if len(_spares) >= MOST_SPARES:
            _spares.clear()
        _spares[self._setting] = self
        return True

    def hear(self, events: Sequence[Event]) -> None:
        """Catch up with the events, of which those heard so far are the first."""
        reasoner = self.reasoner
        for event in events[len(self.heard) :]:
            if len(self.heard) == len(self._marks) < LONGEST_LOAN:
                lengths = len(reasoner._history.deeds), len(reasoner._visits)
                self._marks.append(
                    _Mark(reasoner._theory.snapshot(), *lengths, copy(reasoner._hidden))
                )
            facts = len(reasoner._theory.facts)
            report(reasoner, event)
            self.own_facts += len(reasoner._theory.facts) - facts
            self.heard.append(event)

    def _rewind(self, events: int) -> None:
        reasoner, mark = self.reasoner, self._marks[events]
        reasoner._theory.restore(mark.theory)
        reasoner._history.rewind(mark.deeds)
        if reasoner._hidden and mark.hidden:
            reasoner._hidden.match(mark.hidden)
        del reasoner._visits[mark.visits :], self.heard[events:], self._marks[events:]
        self.own_facts = len(reasoner._theory.facts)


def report(reasoner: Reasoner, event: Event) -> None:
    kind, cell, heading, (stench, breeze, glitter, _, scream, fell) = event
    if kind == "visit":
        reasoner.observe(cell, stench=stench, breeze=breeze, glitter=glitter, in_pit=fell)
    elif kind == "bump":
        reasoner.observe_bump(cell, heading)
    elif kind == "shot":
        reasoner.observe_shot(cell, heading, scream=scream)
    else:
        reasoner.observe_grab(cell)


def forget() -> None:
    _spares.clear()


def _setting(situation: Situation, limits: Limits) -> Hashable:
    return situation.rules, situation.size, situation.start, limits
