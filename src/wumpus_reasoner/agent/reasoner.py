"""What can be known about a cave from what was sensed in it."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Self

from wumpus_reasoner.agent.hidden_size import HiddenSize, first_window
from wumpus_reasoner.agent.places import PlaceQueries
from wumpus_reasoner.errors import WumpusError, excerpt
from wumpus_reasoner.kb.intake import SentenceLike
from wumpus_reasoner.kb.sentences import Atom, Not, Sentence, Value
from wumpus_reasoner.kb.vocabulary import Fact
from wumpus_reasoner.limits import DEFAULT_LIMITS, Limits
from wumpus_reasoner.picture import Picture
from wumpus_reasoner.rules import values
from wumpus_reasoner.rules.actions import Percept
from wumpus_reasoner.rules.grid import (
    Cell,
    Heading,
    Size,
    ahead,
    as_cell,
    as_heading,
    inside,
    show_cell,
)
from wumpus_reasoner.rules.history import Deed, History
from wumpus_reasoner.rules.language import cave_theory
from wumpus_reasoner.rules.loading import RulesLike, load_rules

VISITED = "{0} was visited safely"
SENSED = {
    name: [f"there was {word} {name.lower()} at {{0}}" for word in ("no", "a")]
    for name in ("Breeze", "Stench", "Glitter")
}
FARTHEST = 10**15


class Reasoner(PlaceQueries[Cell]):
    """Exact beliefs about one cave.

    With no width and height, the size is hidden if the rules hide it, and otherwise the rules' own.
    Every call that adds a fact may raise `Contradiction`, and then changes nothing.
    """

    def __new__(cls, *args: Any, **keywords: Any) -> Any:
        """A networkx graph in place of the size, or rules for one, make a `RoomReasoner`."""
        rules = keywords.get("rules", args[2] if args[2:] else "aima")
        given = "graph" in keywords or any(hasattr(arg, "adj") for arg in args[:1])
        sized = args[:2] not in ((), (None, None)) or {"width", "height"} & keywords.keys()
        if not given and cls is Reasoner and load_rules(rules).patrol:
            from wumpus_reasoner.agent.patrols.reasoner import PatrolReasoner

            return super().__new__(PatrolReasoner)
        if given or (not sized and load_rules(rules).cave != "grid"):
            from wumpus_reasoner.agent.rooms.reasoner import RoomReasoner

            return (
                RoomReasoner(*args[:2], **keywords)
                if given
                else RoomReasoner(**keywords | {"rules": rules})
            )
        return super().__new__(cls)

    def __init__(
        self,
        width: int | None = None,
        height: int | None = None,
        rules: RulesLike = "aima",
        *,
        start: Cell | None = None,
        limits: Limits = DEFAULT_LIMITS,
    ) -> None:
        self.rules = rules = load_rules(rules).on_grid()
        self._size = rules.size if rules.size_known else None
        if not isinstance(limits, Limits):
            raise WumpusError(
                f"limits must be a Limits, such as Limits(work=9), not {excerpt(limits)}"
            )
        if (width is None) != (height is None):
            raise WumpusError("give both a width and a height, as in Reasoner(4, 4), or neither")
        if width is not None:
            self._size = _side(width, "width"), _side(height, "height")
        extent = self._size or first_window(rules)
        limits.check("cells", extent[0] * extent[1], f"a {extent[0]}x{extent[1]} cave is too large")
        self._start = start = rules.start if start is None else as_cell(start)
        self._visits: list[tuple[Cell, Percept]] = []
        self._lay_out(extent, limits)
        if start:
            self._cell(start)
        if not self._theory.engine.satisfiable():
            from wumpus_reasoner.kb.proofs import conflict

            facts = "\n".join(conflict(self._theory, 0).lines())
            cave = f"{extent[0]}x{extent[1]} cave" if self._size else "cave"
            raise WumpusError(f"no {cave} fits the rules '{rules.name}':\n{facts}")

    @property
    def size(self) -> Size | None:
        """The width and height, or None while either is unknown."""
        return self._hidden.found() if self._hidden else self._size

    def observe(
        self,
        cell: Cell,
        *,
        breeze: bool = False,
        stench: bool = False,
        glitter: bool = False,
        in_pit: bool = False,
    ) -> None:
        """The agent stood here alive. Percepts that are not named were absent."""
        cell, now, rules = self._cell(cell), self._now(), self.rules
        if not type(breeze) is type(stench) is type(glitter) is type(in_pit) is bool:
            _check_flags(breeze=breeze, stench=stench, glitter=glitter, in_pit=in_pit)
        if in_pit and rules.pit_score is None:
            raise WumpusError(f"nobody survives a pit under the rules '{rules.name}'")
        kills = 0 if rules.stench_stays else len(self._history.kills)
        stench_at = (cell,) if rules.stench_stays else (cell, now)
        facts = [
            percept_fact("Pit", (cell,), in_pit, "there was a fall at {0}" if in_pit else VISITED),
            percept_fact("Alive", (cell, now), False, "{0} was survived" if in_pit else VISITED),
            sensed_fact("Breeze", (cell,), breeze),
            sensed_fact("Stench", stench_at, stench, f" after kill {kills}" if kills else ""),
            sensed_fact("Glitter", (cell, now), glitter),
        ]
        if self._hidden:
            facts.insert(0, percept_fact("InCave", (cell,), True, "{0} was visited"))
        if not rules.must_grab:
            facts.append(percept_fact("Gold", (cell,), False, "the game went on at {0}"))
        self._add(facts)
        self._visits.append((cell, Percept(stench, breeze, glitter, in_pit=in_pit)))

    def observe_bump(self, cell: Cell, heading: Heading | str) -> None:
        """A step from this cell, that way, hit a wall."""
        cell, heading = self._cell(cell), as_heading(heading)
        words = f"there was a bump going {heading} from {show_cell(cell)}"
        x, y = beyond = ahead(cell, heading)
        if self._size and inside(beyond, self._size):
            words += f", though {show_cell(beyond)} is in the {self._size[0]}x{self._size[1]} cave"
        wall = percept_fact("InCave", (beyond,), False, words)
        if self._hidden:  # the same, given the cell is in the cave, and shorter to reason from
            line, number = ("Column", x) if y == cell[1] else ("Row", y)
            wall = percept_fact(line, (number,), False, words)
        self._add([percept_fact("InCave", (cell,), True, words), wall])

    def observe_shot(self, cell: Cell, heading: Heading | str, *, scream: bool = False) -> None:
        """An arrow flew from this cell, that way."""
        _check_flags(scream=scream)
        shot = Deed(self._cell(cell), as_heading(heading), bool(scream))
        # A shot with no arrow is silent too, and must not be read as a miss.
        if self._history.shots == self.rules.arrows:
            raise WumpusError(
                f"there is no arrow left: the rules '{self.rules.name}' "
                f"have arrows = {self.rules.arrows}"
            )
        if self._hidden:
            self._hidden.make_room_for_shot(shot)
        self._do(shot, percept_fact("Scream", (self._now(),), scream, str(shot)))

    def observe_grab(self, cell: Cell) -> None:
        """Any gold in this cell has been picked up."""
        self._do(Deed(self._cell(cell), None))

    def pass_time(self, actions: int = 1) -> None:
        """So many actions went by unreported. That matters only where the wumpus patrols."""
        self._pass(values.whole(0)(actions, "the number of actions"))

    def formula(self, sentence: SentenceLike, *, given: SentenceLike = None) -> Any:
        """The probability as a sympy expression in the pit prior, `p`."""
        from wumpus_reasoner.agent.symbolic import in_terms_of_prior

        resolved = self._resolve(sentence)
        with self._given(given):
            return in_terms_of_prior(self._theory, resolved, self.rules.placements(self._size))

    def picture(self) -> Picture:
        """Every cell's chances, and what is proved about it."""
        from wumpus_reasoner.agent.portrait import portrait

        return portrait(self._theory, self._bounds(), self._visits, self._history)

    @contextmanager
    def assuming(self, *sentences: SentenceLike) -> Iterator[Self]:
        """Suppose some sentences. All that is told or observed in the block is forgotten after."""
        now, visits = self._now(), len(self._visits)
        try:
            with super().assuming(*sentences):
                yield self
        finally:
            self._history.rewind(now)
            del self._visits[visits:]

    def __deepcopy__(self, memo: object) -> Self:
        """The engine is made of closures, so a copy builds its own from the same facts."""
        theory, twin = self._theory, object.__new__(type(self))
        width, height = self._size or (None, None)
        Reasoner.__init__(twin, width, height, self.rules, start=self._start, limits=theory.limits)
        if twin._hidden and self._hidden:
            twin._hidden.match(self._hidden)
        for deed in self._history.deeds:
            twin._history.add(deed)
        twin._visits = list(self._visits)
        twin._theory.adopt(theory)
        return twin

    def _lay_out(self, extent: Size, limits: Limits) -> None:
        rules, start = self.rules, self._start
        self._history = History(rules, extent)
        self._theory = cave_theory(rules, self._size, start, self._history, limits)
        self._hidden = None if self._size else HiddenSize(rules, self._theory, self._history, start)

    def _pass(self, actions: int) -> None:
        """Here the clock moves only with shots and grabs."""

    def _bounds(self) -> tuple[Size, Size]:
        """The far corners of the cells that must be in the cave, and of those that may be."""
        if self._hidden is None:
            return self._history.extent, self._history.extent
        (left, right), (bottom, top) = self._hidden.bounds(0), self._hidden.bounds(1)
        return (left, bottom), (right, top)

    def _now(self) -> int:
        return len(self._history.deeds)

    def _make_room(self, sentence: Sentence) -> None:
        if self._hidden:
            self._hidden.make_room_for(sentence)

    def _cell(self, value: object) -> Cell:
        x, y = cell = as_cell(value)
        if not (-FARTHEST < x < FARTHEST and -FARTHEST < y < FARTHEST):
            raise WumpusError(f"no cave has a coordinate of {excerpt(max(cell, key=abs), 20)}")
        if self._hidden and x > 0 < y:
            self._hidden.make_room(x, y)
        width, height = self._history.extent
        if not (0 < x <= width and 0 < y <= height):
            where = self._theory.vocabulary.domains["Cell"].description
            raise WumpusError(f"{show_cell(cell)} is not {where}")
        return cell

    def _add(self, facts: Sequence[Fact]) -> None:
        if self._hidden is None:
            super()._add(facts)
            return
        with self._theory.transaction(keep=True):
            super()._add(facts)
            self._hidden.keep_ahead()

    def _do(self, deed: Deed, *facts: Fact) -> None:
        now = self._now()
        if self._hidden:
            facts = percept_fact("InCave", (deed.cell,), True, str(deed)), *facts
        try:
            self._history.add(deed)
            self._add(facts)
        except BaseException:
            self._history.rewind(now)
            raise


def _side(value: object, name: str) -> int:
    if isinstance(value, int) and abs(value) >= FARTHEST:
        raise WumpusError(f"no cave has a {name} of {excerpt(value, 20)}")
    return int(values.whole(1)(value, f"the {name}"))


def _check_flags(**flags: object) -> None:
    for name, flag in flags.items():
        # Comparing lets numpy's booleans through, and stops text such as "no", which is true.
        if type(flag) is not bool and not (isinstance(flag, Hashable) and flag in (0, 1)):
            raise WumpusError(f"{name} must be True or False, not {excerpt(flag)}")


def percept_fact(name: str, args: tuple[Value, ...], holds: bool, words: str) -> Fact:
    atom = Atom(name, args)
    return Fact(atom if holds else Not(atom), "percept", words)


def sensed_fact(name: str, args: tuple[Value, ...], sensed: bool, when: str = "") -> Fact:
    return percept_fact(name, args, sensed, SENSED[name][bool(sensed)] + when)
