"""The plain data that a cave is drawn from, whether a belief or the hidden truth."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Tile:
    marks: frozenset[str] = frozenset()
    """Some of: visited, breeze, stench, glitter, safe (proved), pit, wumpus (alive), dead wumpus,
    gold, and unsure (it may be outside the cave). A belief marks only what it has proved."""
    chances: Mapping[str, Fraction] | None = None
    """Of pit, wumpus, gold and risk. None for the truth, or where counting ran out of budget."""


@dataclass(frozen=True)
class Picture:
    width: int
    height: int
    tiles: Mapping[tuple[int, int], Tile]
    agent: tuple[int, int] | None = None
    heading: str | None = None
