"""A position as the page draws it."""

from dataclasses import dataclass, field
from typing import Literal

from wumpus_reasoner.web.schema.reasons import (
    Advice,
    Chance,
    Explanation,
)
from wumpus_reasoner.web.schema.requests import (
    Cave,
    CellId,
    WorldSpec,
)


@dataclass
class BoardCell:
    id: CellId
    label: str
    """As explanations name it, such as "(2,1)"."""
    x: float
    y: float
    """The centre, with y UPWARD. Cells are one unit across."""
    links: list[CellId]
    """Where one step can lead."""


@dataclass
class Board:
    shape: Literal["square", "round"]
    """Square cells touch their neighbours. Round ones need their links drawn."""
    cells: list[BoardCell]


@dataclass
class Knowledge:
    marks: list[str]
    """Sensed: visited, breeze, stench, glitter. Proved: safe, pit, wumpus, "dead wumpus", gold.
    And unsure, if the cell may lie outside a cave of hidden size. Rooms add flutter, sirens and
    bats, and stale if the wumpus has woken since the visit."""
    visits: int
    chances: dict[str, Chance] | None
    """Of pit, wumpus, gold, risk and any bats. None after a conflict, or if too costly."""


@dataclass
class Truth:
    world: WorldSpec | None
    """As it was before play: what the editor starts from. None for rooms."""
    board: Board | None
    """The whole cave, where a hidden size or map makes it differ from the view's board."""
    marks: dict[CellId, list[str]]
    """Now: pit, wumpus, "dead wumpus", gold, breeze, stench, glitter. Bare cells are left out."""
    cops: list[list[CellId]] = field(default_factory=list)


@dataclass
class LegalAction:
    name: str
    label: str
    kind: Literal["move", "turn", "shoot", "grab", "climb", "wait"]
    direction: str | None
    """east, north, west or south for a move or a shot; left or right for a turn."""


@dataclass
class Move:
    """The actions that take one step, turns included: for a click or an arrow key."""

    direction: str | None
    cell: CellId | None
    """None into a known wall."""
    actions: list[str]


@dataclass
class GameState:
    step: int
    """How many actions have been taken."""
    last_action: str | None
    start: CellId
    cell: CellId
    heading: str | None
    """east, north, west or south. None where the rules have no turning."""
    percept: list[str]
    """Some of stench, breeze, glitter, bump, scream and in_pit."""
    score: int
    arrows: int | None
    """None if unlimited."""
    gold: int
    outcome: str | None
    """won, left, fell, eaten or "timed out"; among rooms also arrested, shot, missed or
    "out of arrows". After a death, or any end among rooms, knowledge is as before the step."""
    actions: list[LegalAction]
    moves: list[Move]
    """Both are empty once the game is over."""


@dataclass
class Attack:
    """Its action is the verb and then the rooms, parted by spaces."""

    verb: str
    """SHOOT or CHARGE."""
    most_rooms: int
    crooked: bool
    """Whether it may name rooms that no tunnel joins, at the risk of straying."""


@dataclass
class Roadblock:
    ends: list[CellId]
    proved: bool
    chance: Chance | None


@dataclass
class Rooms:
    """What only a cave of rooms has."""

    count: int
    hidden: bool
    """If so, the board has only what was seen, and every chance is an estimate."""
    things: list[str]
    """Those of pit, wumpus, bats, gold and cops that the rules allow."""
    words: dict[str, str]
    """The rules' nouns for room, tunnel, bats and the warnings."""
    counts: dict[CellId, dict[str, int]]
    """The warnings that had more than one cause at the last visit."""
    events: list[str]
    """What the last action led to, such as a flight with bats."""
    attack: Attack | None
    """None with no arrow left."""
    roadblocks: list[Roadblock]
    """The tunnels that may have cops, from the rooms where sirens were heard."""


@dataclass
class Stalking:
    menace: int
    most_menace: int
    mood: str
    """hunting, "backing off" or dead."""
    unlocked: dict[str, str]
    """The branches that the player has unlocked, in order, with what each does."""
    terms: str
    """How the stalker may move."""


@dataclass
class View:
    rules: str
    cave: Cave | None
    """None while the size is hidden, and for rooms."""
    board: Board
    """With a hidden size, only as much as the player knows or suspects."""
    cells: dict[CellId, Knowledge]
    game: GameState | None
    """None for homework."""
    conflict: Explanation | None
    """If percepts or assumptions contradict each other. `cells` then has only what was sensed."""
    notes: list[str]
    """Such as rules that were loosened to fit the world."""
    truth: Truth | None
    """If asked for by `reveal`, in a game."""
    advice: Advice | None
    """If asked for by `advise`, in a game that is not over."""
    rooms: Rooms | None = None
    """None on a grid."""
    stalker: Stalking | None = None


@dataclass
class Replay:
    format: Literal["wumpus-replay"]
    version: Literal[1]
    title: str
    frames: list[View]
    """Revealed, and with the agent's advice. A long game skips some steps: see `game.step`."""
