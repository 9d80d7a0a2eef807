"""Where to draw each room. Points are complex numbers, and a room is one unit across.

Rooms sit on a lattice of triangles, so none can overlap. Each in turn moves to the free spot at
which its tunnels are short, cross few others, and pass through no room.
"""

from cmath import rect
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import radians, sqrt
from typing import Any, TypeAlias

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from wumpus_reasoner.rules.rooms.tunnels import Room, Tunnels, dodecahedron

Spots: TypeAlias = dict[Room, complex]
Sighting: TypeAlias = tuple[Room, tuple[Room, ...]]
Points: TypeAlias = NDArray[Any]

GAP = 1.6
ROW = GAP * sqrt(3) / 2
CLEARANCE = 0.68
# Costs, in units of a tunnel's length.
THROUGH_A_ROOM, CROSSING, MOVING = 30, 3, 1.5
# Screens are wide, so straying from the middle costs more upward than sideways.
STRAYING_ACROSS, STRAYING_UP = 0.02, 0.07
MOST_UNTANGLED = 150
"""With more tunnels than this, only their lengths count."""


@lru_cache(maxsize=8)
def whole_map(tunnels: Tunnels) -> Spots:
    graph = nx.Graph(tunnels.graph)
    if len(graph) == 20 and all(degree == 3 for _, degree in graph.degree):
        numbered = dodecahedron()
        same = {room: room for room in graph} if tunnels == numbered else None
        if match := same or nx.vf2pp_isomorphism(graph, nx.Graph(numbered.graph)):
            return {room: _flattened(int(match[room])) for room in graph}
    tries = [_relaxed(graph, seed) for seed in range(3 if len(graph) <= 40 else 1)]
    return min(tries, key=lambda tried: tried[0])[1]


def seen_map(sightings: Sequence[Sighting]) -> Spots:
    """From the sightings alone, so it tells nothing more. Rooms seldom move once they are drawn."""
    spots: Spots = {}
    for count in range(1, len(sightings) + 1):  # in order, so that none recurses far
        spots = _after(tuple(sightings[:count]))
    return spots


@lru_cache(maxsize=1024)
def _after(sightings: tuple[Sighting, ...]) -> Spots:
    spots = dict(_after(sightings[:-1])) if sightings[1:] else {}
    graph: nx.Graph[Room] = nx.Graph()
    graph.add_nodes_from(room for room, _ in sightings)
    graph.add_edges_from((room, other) for room, ways in sightings for other in ways)
    room, ways = sightings[-1]
    for each in (room, *ways):
        if each not in spots:
            _settle(each, graph, spots)
    for each in (*ways, room, *ways) if ways else ():
        _settle(each, graph, spots, MOVING)
    return spots


def _flattened(room: int) -> complex:
    """The dodecahedron as seen through one face: three rings, with no crossing."""
    if room <= 5:
        spot = rect(4.55, radians(90 - 72 * (room - 1)))
    elif room <= 15:
        spot = rect(3 if room % 2 == 0 else 2.8, radians(90 - 36 * (room - 8)))
    else:
        spot = rect(1.3, radians(126 - 72 * (room - 17)))
    return complex(1.25 * spot.real, spot.imag)


def _relaxed(graph: "nx.Graph[Room]", seed: int) -> tuple[float, Spots]:
    rough, reach = nx.spring_layout(graph, seed=seed), 0.85 * GAP * sqrt(len(graph))
    spots: Spots = {}
    for room, (x, y) in rough.items():
        wanted = complex(x, 0.7 * y) * reach
        free = _free_around(wanted, spots.values())
        spots[room] = complex(free[np.argmin(abs(free - wanted))])
    costs = [sum(_settle(room, graph, spots) for room in graph) for _ in range(4)]
    return costs[-1], spots


def _free_around(centre: complex, taken: Iterable[complex]) -> Points:
    used = np.array([*taken], dtype=complex)
    row, column, reach = round(centre.imag / ROW), round(centre.real / GAP), 4
    while True:
        rows, columns = np.mgrid[row - reach : row + reach + 1, column - reach : column + reach + 1]
        spots = (GAP * (columns + rows % 2 / 2) + 1j * ROW * rows).ravel()
        free: Points = spots[(abs(spots[:, None] - used) > GAP / 2).all(axis=1)]
        if len(free):
            return free
        reach *= 2


def _settle(room: Room, graph: "nx.Graph[Room]", spots: Spots, moving: float = 0) -> float:
    """Put the room at its best spot, and return the cost of that."""
    before = spots.pop(room, None)
    others = np.array([*spots.values()], dtype=complex)
    ends = np.array([spots[near] for near in graph[room] if near in spots], dtype=complex)
    middle = complex(others.mean()) if len(others) else 0j
    free = _free_around(complex(ends.mean()) if len(ends) else middle, others)
    free = free if before is None else np.append(free, before)
    cost = STRAYING_ACROSS * (free - middle).real ** 2 + STRAYING_UP * (free - middle).imag ** 2
    cost += abs(free[:, None] - ends).sum(axis=1)
    if before is not None:
        cost += moving * (abs(free - before) > GAP / 2)
    if not len(ends):  # leave space for the tunnels that it will turn out to have
        cost += THROUGH_A_ROOM * (abs(free[:, None] - others) < 1.9 * GAP).any(axis=1)
    if graph.number_of_edges() <= MOST_UNTANGLED:
        pairs = [(spots[a], spots[b]) for a, b in graph.edges if a in spots and b in spots]
        tails, heads = np.array(pairs, dtype=complex).reshape(-1, 2).T
        start, end = free[:, None, None], ends[None, :, None]
        cost += THROUGH_A_ROOM * _grazes(start, end, others).sum(axis=(1, 2))
        cost += THROUGH_A_ROOM * _grazes(tails, heads, free[:, None]).sum(axis=1)
        crossed = _parts(start, end, tails, heads) & _parts(tails, heads, start, end)
        cost += CROSSING * crossed.sum(axis=(1, 2))
    best = np.argmin(cost.round(6))
    spots[room] = complex(free[best])
    return float(cost[best])


def _grazes(start: Points, end: Points, point: Points) -> Points:
    """Whether the tunnel passes too near a room that is not one of its ends."""
    seen = (point - start) / (end - start)
    return (abs(seen.real - 0.5) < 0.499) & (abs(seen.imag) * abs(end - start) < CLEARANCE)  # type: ignore[no-any-return]


def _parts(start: Points, end: Points, one: Points, other: Points) -> Points:
    """Whether the line has one point on each side."""
    along = np.conj(end - start)
    return ((one - start) * along).imag * ((other - start) * along).imag < -1e-6  # type: ignore[no-any-return]
