"""What an agent can do, and what it senses."""

from enum import Enum, auto
from typing import NamedTuple

from wumpus_reasoner.rules.grid import Heading


class Action(Enum):
    FORWARD = auto()
    TURN_LEFT = auto()
    TURN_RIGHT = auto()
    GRAB = auto()
    SHOOT = auto()
    CLIMB = auto()
    WAIT = auto()
    MOVE_EAST = auto()
    MOVE_NORTH = auto()
    MOVE_WEST = auto()
    MOVE_SOUTH = auto()
    SHOOT_EAST = auto()
    SHOOT_NORTH = auto()
    SHOOT_WEST = auto()
    SHOOT_SOUTH = auto()

    def __str__(self) -> str:
        return self.name


COMPASS_MOVES = {heading: Action[f"MOVE_{heading.name}"] for heading in Heading}
COMPASS_SHOTS = {heading: Action[f"SHOOT_{heading.name}"] for heading in Heading}


class Percept(NamedTuple):
    stench: bool = False
    breeze: bool = False
    glitter: bool = False
    bump: bool = False
    scream: bool = False
    in_pit: bool = False
    """Only where pits can be survived: the agent has fallen in, and has not yet climbed out."""

    def names(self) -> list[str]:
        return [name for name, sensed in zip(self._fields, self, strict=True) if sensed]
