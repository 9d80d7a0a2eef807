"""Estimate what a gamble or a shot is worth, by playing on in many drawn caves at once.

Caves that would feel the same are kept together. A large class of them is played properly: step
by step, with further gambles and shots. The small classes are played all together by a plain rule,
"go wherever a calm neighbour allows". This only ranks options; it never calls a cell safe.
"""

from collections.abc import Sequence
from typing import NamedTuple

from wumpus_reasoner.agent.futures import Caves, Cells, Futures, Line, places
from wumpus_reasoner.agent.stakes import Stakes

# Later choices are made among this many of the least risky cells, and of the likeliest shots.
GAMBLES, SHOTS = 4, 3


class Armed(NamedTuple):
    """What shots have changed."""

    arrows: int | None
    alive: list[Caves]
    stench: list[Caves]
    deadly: list[Caves]
    hazard: list[Caves]
    shots: tuple[Line, ...]


class Position(NamedTuple):
    caves: Caves
    entered: Cells
    frontier: Cells
    heaps: int


class Lookahead:
    """Every value is a sum over caves, measured from giving up."""

    def __init__(self, futures: Futures, stakes: Stakes, arrows: int | None) -> None:
        self.futures, self.stakes = futures, stakes
        self.work = 0
        self.smallest = futures.size + 1
        self.start = Position(futures.everywhere, 0, futures.frontier, 0)
        self.armed = self._arm(arrows, futures.alive, ())
        self._calm = [futures.everywhere ^ caves for caves in futures.breeze]
        self._hope = self._reachable_gold()
        self._later = 0.0  # what further gambles add, for each stuck cave with reachable gold
        self._gained = self._hoped = 0.0
        self._values: dict[tuple[Position, tuple[Line, ...]], float] = {}

    def refine(self, smallest: int, best: float) -> None:
        """Play classes down to this size from now on. `best` is the best value found so far."""
        hoped = self._hoped + self._hope.bit_count()
        self._later = (self._gained + max(best, 0)) / max(hoped, 1)
        self._gained = self._hoped = 0.0
        self.smallest = smallest
        self._values.clear()

    def after_entering(self, at: Position, armed: Armed, place: int) -> float:
        """The value in those caves where the step is survived, without the cost of the step."""
        survived = at._replace(caves=at.caves & ~armed.deadly[place])
        pending: list[Position] = []
        seen = {place: survived.caves}
        value = self._enter(survived, armed, place, pending)
        return value + self._play(at, armed, pending, seen)

    def after_shooting(self, at: Position, armed: Armed, line: Line) -> float:
        alive, flying = list(armed.alive), self.futures.everywhere
        for place in line:
            alive[place], flying = alive[place] & ~flying, flying & ~alive[place]
        arrows = None if armed.arrows is None else armed.arrows - 1
        armed = self._arm(arrows, alive, (*armed.shots, line))
        value = 0.0
        for caves in filter(None, (at.caves & flying, at.caves & ~flying)):
            # A shot is only worth what follows it, so the next choice is always played properly.
            outcome = at._replace(caves=caves)
            value += self._play(outcome, armed, [outcome], {}, len(armed.shots) == 1)
        return value

    def _arm(self, arrows: int | None, alive: list[Caves], shots: tuple[Line, ...]) -> Armed:
        futures = self.futures
        hazard = [pit | wumpus for pit, wumpus in zip(futures.pit, alive, strict=True)]
        if not futures.rules.stench_stays or futures.rules.wumpus_count == 1:
            stench = futures.spread(alive)  # a lone dead wumpus's stench tells nothing of use
        else:
            stench = self.armed.stench if shots else futures.spread(futures.lair)
        deadly = hazard if self.stakes.fall is None else alive
        return Armed(arrows, alive, stench, deadly, hazard, shots)

    def _enter(self, at: Position, armed: Armed, place: int, pending: list[Position]) -> float:
        """Sort the caves by what is sensed there. Returns the gold found, less any fall."""
        futures, stakes = self.futures, self.stakes
        caves, entered, frontier, heaps = at
        entered |= 1 << place
        self.work += 1
        inside = caves & futures.inside[place]
        if inside != caves:
            pending.append(Position(caves ^ inside, entered, frontier & ~entered, heaps))
        rich = inside & futures.gold[place]
        value = stakes.gold * rich.bit_count()
        if stakes.fall is not None:
            value += stakes.fall * (inside & futures.pit[place]).bit_count()
        frontier = (frontier | futures.near_cells[place]) & ~entered
        senses = [futures.breeze[place], armed.stench[place]]
        if futures.glitter:
            senses.append(futures.glitter[place])
        for group, found in ((inside ^ rich, heaps), (0 if stakes.last_gold else rich, heaps + 1)):
            classes = [group] if group else []
            for sense in senses:
                classes = [part for c in classes for part in (c & sense, c & ~sense) if part]
            pending += [Position(part, entered, frontier, found) for part in classes]
        return value

    def _play(
        self,
        origin: Position,
        armed: Armed,
        pending: list[Position],
        seen: dict[int, Caves],
        force: bool = False,
    ) -> float:
        """`seen` has, for each cell entered since `origin`, the caves in which it was."""
        value, small, hazard, inside = 0.0, 0, armed.hazard, self.futures.inside
        while pending:
            at = pending.pop()
            caves, count = at.caves, at.caves.bit_count()
            if count < self.smallest and not (force and at is origin):
                small |= caves
                continue
            walls = 0
            for place in places(at.frontier):
                if not caves & hazard[place]:
                    if caves & inside[place]:
                        seen[place] = seen.get(place, 0) | caves
                        at = at._replace(frontier=at.frontier ^ walls)
                        value += self.stakes.cell * count + self._enter(at, armed, place, pending)
                        break
                    walls |= 1 << place
            else:
                value += self._choose(at._replace(frontier=at.frontier ^ walls), armed, count)
        return value + (self._flood(origin, armed, small, seen) if small else 0)

    def _choose(self, at: Position, armed: Armed, count: int) -> float:
        """No safe cell is left: the best of giving up, a gamble and a shot."""
        if (known := self._values.get((at, armed.shots))) is not None:
            return known
        stakes, caves, best = self.stakes, at.caves, 0.0
        death, frontier = stakes.death - stakes.carried * at.heaps, places(at.frontier)
        hope = caves & self._hope
        self.work += len(frontier) // 2
        risks = sorted(((caves & armed.deadly[place]).bit_count(), place) for place in frontier)
        for deaths, place in risks[:GAMBLES]:
            sure = death * deaths + stakes.cell * count
            most = stakes.gold * (hope & ~armed.deadly[place]).bit_count()
            if deaths < count and (sure + most > best or not stakes.last_gold):
                best = max(best, sure + self.after_entering(at, armed, place))
        if armed.arrows != 0 and hope:
            for line in self._shots(at, armed, frontier):
                best = max(best, stakes.shot * count + self.after_shooting(at, armed, line))
        self._gained += best
        self._hoped += hope.bit_count()
        self._values[at, armed.shots] = best
        return best

    def _shots(self, at: Position, armed: Armed, frontier: Sequence[int]) -> list[Line]:
        hits: dict[Line, int] = {}
        for place in frontier:
            if at.caves & armed.alive[place] & ~self.futures.pit[place]:
                for stand, line in self.futures.lines_into(place):
                    if stand is None or at.entered >> stand & 1:
                        counts = [(at.caves & armed.alive[other]).bit_count() for other in line]
                        useful = tuple(other for other, n in zip(line, counts, strict=True) if n)
                        hits[useful] = sum(counts)
        return sorted(hits, key=lambda line: -hits[line])[:SHOTS]

    def _flood(self, origin: Position, armed: Armed, caves: Caves, seen: dict[int, Caves]) -> float:
        """The value of going wherever a calm neighbour, or what was known at `origin`, allows."""
        futures, known = self.futures, origin.caves
        count = len(futures.cells)
        # With an arrow and one wumpus, a stench seldom blocks more than the wumpus's own cell.
        bold = armed.arrows != 0 and futures.rules.wumpus_count == 1
        no_pit = [0 if known & pit else caves for pit in futures.pit]
        no_wumpus = [
            (caves & ~alive if bold else 0) if known & alive else caves for alive in armed.alive
        ]
        reached, beside = [0] * count, [0] * count
        for place in places(origin.frontier):
            beside[place] = caves
        for place, entered in seen.items():
            reached[place] = entered & caves & futures.inside[place]
        before = sum(reached[place].bit_count() for place in seen)
        queue = list(dict.fromkeys([*seen, *places(origin.frontier)]))
        waiting, closed = set(queue), origin.entered
        fresh = set(seen)
        for place in queue:
            waiting.remove(place)
            now = reached[place] | (
                beside[place] & no_pit[place] & no_wumpus[place] & futures.inside[place]
            )
            if now == reached[place] and place not in fresh:
                continue
            fresh.discard(place)
            reached[place] = now
            calm, clean = now & self._calm[place], now & ~armed.stench[place]
            for other in futures.near[place]:
                if not closed >> other & 1:
                    beside[other] |= now
                    no_pit[other] |= calm
                    no_wumpus[other] |= clean
                    if other not in waiting:
                        waiting.add(other)
                        queue.append(other)
        self.work += (len(queue) + count) // 4
        return self._tally(caves, reached, seen, before)

    def _tally(self, caves: Caves, reached: list[Caves], seen: dict[int, Caves], old: int) -> float:
        futures, stakes = self.futures, self.stakes
        rich, heaps, cells, cells_if_rich = 0, 0, -old, 0
        for place, there in enumerate(reached):
            if there:
                cells += there.bit_count()
                found = there & futures.gold[place] & ~seen.get(place, 0)
                rich |= found
                heaps += 0 if stakes.last_gold else found.bit_count()
        if stakes.last_gold:
            heaps = rich.bit_count()
            cells_if_rich = sum([(there & rich).bit_count() for there in reached if there])
        # The search stops at the gold, which on average is halfway.
        value = stakes.gold * heaps + stakes.cell * max(cells - cells_if_rich / 2, 0)
        if futures.rim:
            out = 0
            for place in futures.rim:
                out |= reached[place] & self._calm[place]
            share = sum((there & out).bit_count() for there in reached) / len(reached)
            value += stakes.gold * futures.gold_beyond * share
        return value + self._later * (caves & self._hope & ~rich).bit_count()

    def _reachable_gold(self) -> Caves:
        """The caves in which an agent that saw everything could still get some gold."""
        futures = self.futures
        if futures.rim:
            return futures.everywhere
        free = futures.inside
        if self.stakes.fall is None:
            free = [inside & ~pit for inside, pit in zip(free, futures.pit, strict=True)]
        reached = [0] * len(free)
        queue = places(futures.frontier)
        for place in queue:
            reached[place] = free[place]
        waiting, hope = set(queue), 0
        for place in queue:
            waiting.remove(place)
            hope |= reached[place] & futures.gold[place]
            for other in futures.near[place]:
                more = reached[other] | reached[place] & free[other]
                if more != reached[other]:
                    reached[other] = more
                    if other not in waiting:
                        waiting.add(other)
                        queue.append(other)
        return hope
