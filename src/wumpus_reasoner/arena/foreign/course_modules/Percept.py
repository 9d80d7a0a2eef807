"""What a WSU agent is given."""

from dataclasses import dataclass


@dataclass
class Percept:
    stench: bool = False
    breeze: bool = False
    glitter: bool = False
    bump: bool = False
    scream: bool = False
