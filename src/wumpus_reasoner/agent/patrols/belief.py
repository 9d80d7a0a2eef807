"""The situation and the reasoner, as an agent uses them while the wumpus patrols."""

from dataclasses import dataclass, field
from fractions import Fraction

from wumpus_reasoner.agent.belief import Belief
from wumpus_reasoner.agent.listener import report
from wumpus_reasoner.agent.patrols.reasoner import PatrolReasoner
from wumpus_reasoner.agent.reasoner import Reasoner
from wumpus_reasoner.agent.situation import Event, Situation
from wumpus_reasoner.errors import LimitExceeded
from wumpus_reasoner.kb.sentences import Atom, Sentence
from wumpus_reasoner.limits import Limits
from wumpus_reasoner.rules.actions import Action, Percept
from wumpus_reasoner.rules.grid import Cell
from wumpus_reasoner.rules.patrols import routes


@dataclass
class TimedSituation(Situation):
    """A percept is an event only the first time that it comes in that cell at that tick."""

    steps: list[int] = field(default_factory=list)
    """When each event happened."""
    sensed: set[tuple[object, ...]] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.steps, self.sensed = [*self.steps], {*self.sensed}  # a copy must not share them
        self._period = routes.period(self.rules.patrol, self.rules.patrol_lap)

    @property
    def step(self) -> int:
        return self.actions + 1

    @property
    def period(self) -> int:
        return 1 if self.kills else self._period

    def update(self, action: Action | None, percept: Percept) -> bool:
        before = len(self.events)
        if action is not None:
            self._follow(action, percept)
            if percept.bump and self.events[before:] and not self._is_new(*self.events[-1][:3]):
                self.events.pop()
            self.steps += [self.actions] * (len(self.events) - before)
        self.percept = percept
        earlier = self.visited.get(self.cell, percept)
        lasting = self.visited[self.cell] = Percept(*percept[:3], in_pit=earlier.in_pit)
        # The first percept has a key of its own, since it says nothing of the step before.
        when = self.step % self.period, self.kills, action is None
        if self._is_new(self.cell, lasting, when):
            self.events.append(Event("visit", self.cell, self.heading, lasting))
            self.steps.append(self.step)
        return len(self.events) > before

    def _is_new(self, *key: object) -> bool:
        new = key not in self.sensed
        self.sensed.add(key)
        return new


class PatrolBelief(Belief):
    """Answers for any step from now on, and keeps them by tick."""

    situation: TimedSituation

    def __init__(self, situation: Situation, limits: Limits) -> None:
        super().__init__(situation, limits)
        self._reasoner: Reasoner | None = None
        self._heard = self._own_facts = self._facts = 0
        self._impossible: set[tuple[Atom, bool]] = set()  # for good, unless the wumpus dies
        self._possible: set[tuple[Atom, bool]] = set()  # until the next fact

    @property
    def reasoner(self) -> Reasoner:
        reasoner, at = self._up_to_date(), self.situation
        if at.visited:  # says nothing new, but puts the agent where it now stands
            self._report(Event("visit", at.cell, at.heading, at.visited[at.cell]), at.step)
        return reasoner

    @property
    def was_told(self) -> bool:
        return self._reasoner is not None and len(self._reasoner._theory.facts) != self._own_facts

    def is_safe(self, cell: Cell) -> bool:
        return self.is_dry(cell) and self.is_clear(cell, self.situation.step)

    def is_dry(self, cell: Cell) -> bool:
        """Whether it is proved that the cell has no pit."""
        return not self._may(Atom("Pit", (cell,)))

    def is_clear(self, cell: Cell, step: int) -> bool:
        """Whether it is proved that an action at that step, ending there, meets no wumpus."""
        return not (self.may_hold(cell, step) or self.may_hold(cell, step + 1))

    def is_off_route(self, cell: Cell) -> bool:
        return bool(self.situation.kills) or not self._may(Atom("OnRoute", (cell,)))

    def may_hold(self, cell: Cell, step: int) -> bool:
        return not self.situation.kills and self._may(self._by_tick("Alive", cell, step))

    def is_telling(self, cell: Cell, step: int) -> bool:
        """Whether the agent would learn something of the live wumpus by sniffing there, then."""
        stench = self._by_tick("Stench", cell, step)
        return not self.situation.kills and self._may(stench) and self._may(stench, False)

    def guess(self, sentences: list[Sentence]) -> list[Fraction]:
        """Chances for ranking what cannot be avoided. Past the work limit, all doubts are equal."""
        try:
            return self.theory.probabilities(sentences)
        except LimitExceeded:
            return [Fraction(self.theory.possible(sentence), 2) for sentence in sentences]

    def catch_up(self) -> int:
        """Call this before asking what is proved. The number changes whenever the answers may."""
        self._up_to_date()
        return self._facts + len(self.situation.events)

    def _atom(self, name: str, cell: Cell) -> Atom:
        timed = self.theory.vocabulary.predicates[name].timed
        return Atom(name, (cell, self.situation.step) if timed else (cell,))

    def _by_tick(self, name: str, cell: Cell, step: int) -> Atom:
        return Atom(name, (cell, (step - 1) % self.situation.period + 1))

    def _may(self, atom: Atom, value: bool = True) -> bool:
        key = atom, value
        if key in self._impossible:
            return False
        theory = self.theory
        if key in self._possible:
            return True
        possible = theory.possible(atom, value)
        (self._possible if possible else self._impossible).add(key)
        return possible

    def _up_to_date(self) -> Reasoner:
        at = self.situation
        if self._reasoner is None:
            width, height = at.size or (None, None)
            self._reasoner = Reasoner(width, height, at.rules, start=at.start, limits=self.limits)
            self._own_facts = len(self._reasoner._theory.facts)
        reasoner = self._reasoner
        while self._heard < len(at.events):
            self._report(at.events[self._heard], at.steps[self._heard])
            self._heard += 1
        reasoner._pass(at.step - reasoner._now())
        if self._facts != len(reasoner._theory.facts):
            self._facts, self._bounds = len(reasoner._theory.facts), reasoner._bounds()
            self._possible.clear()
        return reasoner

    def _report(self, event: Event, step: int) -> None:
        reasoner = self._reasoner
        assert isinstance(reasoner, PatrolReasoner)
        facts = len(reasoner._theory.facts)
        reasoner._pass(step - reasoner._now())
        reasoner._last = None  # the step is given here, so none need be inferred
        report(reasoner, event)
        self._own_facts += len(reasoner._theory.facts) - facts
