"""Paces a stalked game. It sees both sides, and tells the stalker no more than an area."""

from typing import NamedTuple

from wumpus_reasoner.rules.grid import Cell, Size

FULL = 10
RISES = {1: 3, 2: 1}
"""What a tick adds to the gauge, by the distance between the two. Any other takes 1 away."""
RELIEF = 2


class Order(NamedTuple):
    area: tuple[Cell, ...]
    back_off: bool


def distance(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def area_of(cell: Cell, size: Size) -> tuple[Cell, ...]:
    """Its block of 2x2. The last in a row or column takes in any odd cells."""

    def span(place: int, side: int) -> range:
        first = max(1, min(place - 1 + place % 2, side - 1 - side % 2))
        return range(first, side + 1 if side - first < 3 else first + 2)

    return tuple((x, y) for x in span(cell[0], size[0]) for y in span(cell[1], size[1]))


class Director:
    def __init__(self, size: Size) -> None:
        self._size = size
        self.menace = 0
        self.backing_off = False
        """From when the gauge is full until it is empty."""

    def direct(self, player: Cell, stalker: Cell) -> Order:
        change = -RELIEF if self.backing_off else RISES.get(distance(player, stalker), -1)
        self.menace = max(0, min(FULL, self.menace + change))
        self.backing_off = self.menace > 0 if self.backing_off else self.menace == FULL
        area = area_of(player, self._size)
        if self.backing_off:
            # Measured from the area, or the choice would say where in it the player stands.
            corners = [(x, y) for x in (1, self._size[0]) for y in (1, self._size[1])]
            far = max(corners, key=lambda cell: sum(distance(cell, c) for c in area))
            area = area_of(far, self._size)
        return Order(area, self.backing_off)
