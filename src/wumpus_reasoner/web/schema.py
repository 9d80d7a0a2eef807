"""What the page and the server say to each other. Each class is a JSON object with these keys.

    GET  /                                        static/index.html
    GET  /NAME and /static/NAME                   any file under static/
    GET  /api/openapi.json                        this module, as OpenAPI
    GET  /api/presets                   Catalogue
    POST /api/board    Cave             Board     an empty cave, for the editor
    POST /api/view     ViewRequest      View
    POST /api/advice   PositionRequest  Advice    needs a game that is not over
    POST /api/why      WhyRequest       Answer
    POST /api/review   PositionRequest  Review    needs a game on a grid, finished or not
    POST /api/import   ImportRequest    Imported
    POST /api/export   ExportRequest    Exported  needs a game

Bodies are sent as application/json. A request may leave out keys that have defaults, and a
response has every key. Any status but 200 has a `Failure` as its body. The server keeps no game:
to move, append to `Position.actions`, and to go back, send fewer of them.

Cell ids are opaque. A cell keeps its id when its cave is resized.

The page is served under `default-src 'self'`, with `data:` and `blob:` images: no inline script,
<style> or style attribute. Setting `element.style.x` from a script is allowed.

A saved replay holds a `Replay` in <script type="application/json" id="game">. Its modules may use
static imports by relative path, and cannot fetch anything.
"""

from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

CellId = str
Sensed = Literal["breeze", "stench", "glitter", "in_pit"]


class Request:
    # A misspelt key would otherwise be ignored, and the answer be about another position.
    __pydantic_config__: ClassVar[dict[str, str]] = {"extra": "forbid"}


@dataclass
class Cave(Request):
    """The shape of a cave. Pass on one that the server gave unchanged: it may have more keys."""

    width: int
    height: int


@dataclass
class WorldSpec(Request):
    cave: Cave
    start: CellId | None = None
    """None for the usual corner."""
    pits: list[CellId] = field(default_factory=list)
    wumpuses: list[CellId] = field(default_factory=list)
    gold: list[CellId] = field(default_factory=list)


@dataclass
class RoomSpec(Request):
    """A world that is a graph. A room's id is its number or name."""

    tunnels: dict[CellId, list[CellId]]
    """Where each room leads. A two-way tunnel is listed at both ends."""
    start: CellId | None = None
    """None for the first room."""
    pits: list[CellId] = field(default_factory=list)
    wumpuses: list[CellId] = field(default_factory=list)
    gold: list[CellId] = field(default_factory=list)
    bats: list[CellId] = field(default_factory=list)
    cops: list[list[CellId]] = field(default_factory=list)
    """The two ends of each tunnel that has them."""


@dataclass
class Observation(Request):
    """Somebody stood here alive. Percepts that are not named were absent."""

    cell: CellId
    sensed: list[Sensed] = field(default_factory=list)


@dataclass
class Position(Request):
    """Homework if there are `percepts`, even []; else a game in `world`, or in a generated one."""

    rules: str = "aima"
    """A preset's name."""
    overrides: dict[str, Any] = field(default_factory=dict)
    """Such as {"pit_prior": "0.1"}. Values may be typed as for --set."""
    cave: Cave | None = None
    """For a generated world or homework. None leaves the size to the rules."""
    seed: int = 0
    world: WorldSpec | None = None
    actions: list[str] = field(default_factory=list)
    percepts: list[Observation] | None = None
    assume: list[str] = field(default_factory=list)
    """Sentences supposed after the last action. Advice and reviews ignore them."""
    rooms: RoomSpec | None = None
    """In place of `world`. Actions then name rooms, as in "MOVE 5", "SHOOT 2 3" or "CHARGE 7"."""
    stalker: bool = False
    """Whether the wumpus hunts the player. It needs the lab extra, and homework ignores it."""


@dataclass
class PositionRequest(Request):
    position: Position


@dataclass
class ViewRequest(PositionRequest):
    reveal: bool = False
    advise: bool = False


@dataclass
class WhyRequest(PositionRequest):
    """Give a cell or a sentence."""

    cell: CellId | None = None
    sentence: str | None = None


@dataclass
class ImportRequest(Request):
    text: str
    name: str = "upload"
    """Only a label for messages."""
    format: str | None = None
    """None detects it."""


@dataclass
class ExportRequest(PositionRequest):
    format: str = "native"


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
class Chance:
    text: str
    """The exact fraction, such as "25/29" or "0". It can be very long."""
    value: float
    percent: str
    """Rounded for display, but never to 0% or 100%. An estimate between starts with "~"."""
    estimate: bool = False
    """Whether it rests on a guess about tunnels not yet seen."""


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
class Step:
    """One line of an explanation."""

    text: str
    details: list[str]
    """The cases of a proof's step."""
    cells: list[CellId]
    """Those that it rests on, such as where its percepts were sensed."""
    about: list[CellId]
    """Those that it concludes something about."""


@dataclass
class Row:
    """One arrangement in the working behind a probability."""

    label: str
    marks: dict[CellId, list[str]]
    """Where it has a pit, a wumpus or gold."""
    weight: str
    holds: Chance
    """The share of this arrangement in which the sentence is true."""


@dataclass
class Example:
    holds: bool
    text: str
    marks: dict[CellId, list[str]]
    """Where it has a pit, a wumpus or gold."""


@dataclass
class Explanation:
    kind: Literal["proof", "conflict", "probability", "unknown"]
    headline: str
    text: str
    """All of it, as the command line prints it."""
    cells: list[CellId]
    """All that it rests on. For a conflict, the cells in conflict."""
    steps: list[Step]
    """Of a proof; the facts of a conflict; the sentences before and after a working's `rows`."""
    rows: list[Row]
    examples: list[Example]


@dataclass
class Claim:
    title: str
    """For a cell: Safe, Pit, Wumpus, Gold, Cops or the rules' word for bats.
    Otherwise the sentence."""
    sentence: str
    verdict: Literal["true", "false", "unknown"]
    chance: Chance | None
    """None if too costly to count."""
    about: list[CellId]
    explanations: list[Explanation]
    """A proof; or, if unknown, the working and then two example worlds."""


@dataclass
class Answer:
    claims: list[Claim]
    """One for a sentence. Several for a cell, with the most telling first."""


@dataclass
class Option:
    kind: str
    """explore, gamble, shoot, grab, climb, leave or idle."""
    label: str
    cell: CellId
    aim: str | None
    route: list[CellId]
    actions: list[str]
    chance: Chance | None
    """Of a hazard for a step, and of a hit for a shot."""
    value: float | None
    """The expected score from here on, if it was weighed."""
    basis: str | None
    """Whether that value is "exact", an "estimate" or an upper "bound"."""
    flight: list[CellId] = field(default_factory=list)
    """The rooms that a shot or charge names, after the route."""


@dataclass
class Advice:
    action: str
    label: str
    """Of the action, such as "Turn left"."""
    purpose: str
    reason: str
    route: list[CellId]
    """From the player's cell."""
    actions: list[str]
    """The rest of the plan, starting with `action`."""
    options: list[Option]
    """The chosen one is first."""
    proofs: list[Explanation]
    """Why the plan's goal is safe, where it is."""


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


@dataclass
class Finding:
    kind: str
    title: str
    blunder: bool
    step: int
    """Counted from 1: the position before it has `step - 1` actions."""
    cell: CellId
    action: str
    reason: str
    chance: Chance | None
    proofs: list[Explanation]
    options: list[Option]


@dataclass
class Review:
    summary: str
    findings: list[Finding]


@dataclass
class ImportedWorld:
    name: str
    rules: str | None
    """The preset that its format suggests."""
    world: WorldSpec | None
    warnings: list[str]
    rooms: RoomSpec | None = None
    """For a graph, in place of `world`."""


@dataclass
class Imported:
    worlds: list[ImportedWorld]


@dataclass
class Exported:
    filename: str
    text: str
    losses: list[str]


@dataclass
class Setting:
    key: str
    value: str
    meaning: str


@dataclass
class Preset:
    name: str
    title: str
    cave: Cave | None
    """None if the size is hidden, or there is no grid."""
    settings: list[Setting]
    rooms: bool = False
    """Whether its caves are graphs."""


@dataclass
class Catalogue:
    version: str
    presets: list[Preset]
    formats: list[str]
    limits: dict[str, int]
    """body_bytes, side, rooms, tunnels, actions, sentence, assumptions, work and seconds."""
    textbook: WorldSpec
    """The textbook's cave, with which the page opens."""


@dataclass
class Problem:
    kind: Literal["input", "syntax", "contradiction", "limit", "busy", "http", "internal"]
    message: str
    sentence: str | None = None
    """The asked or assumed sentence that is at fault."""
    column: int | None = None
    """In that sentence, counted from 1."""
    conflict: Explanation | None = None


@dataclass
class Failure:
    error: Problem
