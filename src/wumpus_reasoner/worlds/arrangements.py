"""Draw counted things uniformly over all their joint arrangements.

Placing one thing after another is biased where their allowed cells differ, and drawing again after
a clash never ends in a crowded cave. So cells are pooled by which things they could still hold.
Each thing's share of each pool is drawn in proportion to the arrangements that it leaves open.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from math import exp, inf, lgamma, log
from random import Random
from typing import TypeVar

from wumpus_reasoner.limits import Limits

Cell = TypeVar("Cell", bound=Hashable)
Room = frozenset[str]
"""The things that a cell could still hold."""
Shares = dict[Room, int]
"""A number of cells for each pool."""


class Arranger:
    def __init__(
        self, numbers: Mapping[str, int], may_share: Callable[[str, str], bool], limits: Limits
    ) -> None:
        self._numbers = numbers
        self._limits = limits
        self._work = 0
        self._known_ways: dict[tuple[int, frozenset[tuple[Room, int]]], float] = {}
        self._rivals = {
            thing: {other for other in numbers if other != thing and not may_share(thing, other)}
            for thing in numbers
        }
        # The last thing has only one pool to draw from, so the most numerous is cheapest there.
        self._order = sorted(filter(self._rivals.get, numbers), key=numbers.__getitem__)

    def draw(
        self, allowed: Mapping[str, Sequence[Cell]], rng: Random
    ) -> dict[str, set[Cell]] | None:
        """The cells of each thing, or None if they cannot all fit."""
        if any(number > len(allowed[thing]) for thing, number in self._numbers.items()):
            return None
        placed = {
            thing: set(rng.sample(allowed[thing], number))
            for thing, number in self._numbers.items()
            if not self._rivals[thing]
        }
        for turn, thing in enumerate(self._order):
            pools = self._pools(turn, allowed, placed)
            options = list(self._options(turn, {room: len(pools[room]) for room in pools}))
            most = max((ways for _, ways in options), default=-inf)
            if most == -inf:
                return None
            [(shares, _)] = rng.choices(options, [exp(ways - most) for _, ways in options])
            placed[thing] = {
                cell for room, share in shares.items() for cell in rng.sample(pools[room], share)
            }
        return placed

    def _pools(
        self, turn: int, allowed: Mapping[str, Sequence[Cell]], placed: Mapping[str, set[Cell]]
    ) -> dict[Room, list[Cell]]:
        rooms: dict[Cell, list[str]] = defaultdict(list)
        for thing in self._order[turn:]:
            taken = {cell for rival in self._rivals[thing] for cell in placed.get(rival, ())}
            for cell in allowed[thing]:
                if cell not in taken:
                    rooms[cell].append(thing)
        pools: dict[Room, list[Cell]] = defaultdict(list)
        for cell, room in rooms.items():
            pools[frozenset(room)].append(cell)
        return pools

    def _options(self, turn: int, sizes: Shares) -> Iterator[tuple[Shares, float]]:
        """Each way to share a thing among the pools, and the log of its number of arrangements."""
        thing = self._order[turn]
        rooms = [room for room in sizes if thing in room]
        for split in _splits(self._numbers[thing], [sizes[room] for room in rooms]):
            self._work += len(sizes)
            self._limits.check("work", self._work, "these counts take too long to arrange evenly")
            shares = dict(zip(rooms, split, strict=True))
            after: Shares = Counter()
            ways = 0.0
            for room, size in sizes.items():
                share = shares.get(room, 0)
                after[room - {thing}] += size - share
                after[room - {thing} - self._rivals[thing]] += share
                ways += lgamma(size + 1) - lgamma(share + 1) - lgamma(size - share + 1)
            yield shares, ways + self._ways(turn + 1, after)

    def _ways(self, turn: int, sizes: Shares) -> float:
        """The log of the number of arrangements of the things from `turn` on."""
        if turn == len(self._order):
            return 0.0
        sizes = {room: size for room, size in sizes.items() if room and size}
        key = turn, frozenset(sizes.items())
        if key not in self._known_ways:
            self._known_ways[key] = _log_sum([ways for _, ways in self._options(turn, sizes)])
        return self._known_ways[key]


def _splits(total: int, caps: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Every way to write `total` as one part for each cap, with no part above its cap."""
    if not caps:
        if total == 0:
            yield ()
        return
    for first in range(max(0, total - sum(caps[1:])), min(total, caps[0]) + 1):
        for rest in _splits(total - first, caps[1:]):
            yield first, *rest


def _log_sum(logs: Sequence[float]) -> float:
    most = max(logs, default=-inf)
    return most if most == -inf else most + log(sum(exp(value - most) for value in logs))
