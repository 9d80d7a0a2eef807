"""What a player can type in `wumpus play`."""

import re
from collections.abc import Iterator
from enum import Enum

from wumpus_reasoner.errors import WumpusError, excerpt
from wumpus_reasoner.rules.actions import COMPASS_MOVES, COMPASS_SHOTS, Action
from wumpus_reasoner.rules.moves import actions_in
from wumpus_reasoner.rules.ruleset import RuleSet


class Request(Enum):
    HINT = "the agent's choice, and why"
    AUTO = "take the agent's choice"
    ODDS = "the map, with the risk of each cell"
    MAP = "the map"
    HELP = "this list"
    QUIT = "stop, and see the cave"


Order = Action | Request

# The short form, the long one, and any others that people try.
SPELLINGS: dict[Order, tuple[str, ...]] = {
    Action.FORWARD: ("f", "forward", "go forward", "move forward"),
    Action.TURN_LEFT: ("l", "left"),
    Action.TURN_RIGHT: ("r", "right"),
    Action.SHOOT: ("s", "shoot", "x"),
    Action.GRAB: ("g", "grab"),
    Action.CLIMB: ("c", "climb"),
    Action.WAIT: ("z", "wait"),
    **{
        action: (way.value[0], way.value, f"go {way}", f"move {way.value[0]}")
        for way, action in COMPASS_MOVES.items()
    },
    **{
        action: (f"x{way.value[0]}", f"shoot {way}", f"x {way.value[0]}", f"shoot {way.value[0]}")
        for way, action in COMPASS_SHOTS.items()
    },
    Request.HINT: ("h", "hint"),
    Request.AUTO: ("a", "auto"),
    Request.ODDS: ("o", "odds"),
    Request.MAP: ("m", "map"),
    Request.HELP: ("?", "help"),
    Request.QUIT: ("q", "quit", "exit"),
}


def read_orders(line: str, rules: RuleSet) -> list[Order]:
    """All of a line or none of it, since the moves after a slip would lead somewhere else."""
    known: dict[str, Order] = {
        spelling: order
        for order in (*actions_in(rules), *Request)
        for spelling in (*SPELLINGS[order], order.name.lower().replace("_", " "))
    }
    words = re.findall(r"[^\s,;_\ufeff-]+", line.partition("#")[0].lower())
    orders, place = [], 0
    while place < len(words):
        pair = " ".join(words[place : place + 2])
        spelling = pair if pair in known else words[place]
        if spelling not in known:
            moves = ", ".join(_entries(actions_in(rules)))
            raise WumpusError(
                f"{excerpt(spelling)} is no command in this game, so that line was not played. "
                f"Type {moves}, or ? for help."
            )
        orders.append(known[spelling])
        place += len(spelling.split())
    return orders


def short_help(rules: RuleSet) -> list[str]:
    return [
        f"Actions: {', '.join(_entries(actions_in(rules)))}.",
        f"Also: {', '.join(_entries(tuple(Request)))}.",
    ]


def full_help(rules: RuleSet) -> list[list[str]]:
    return [
        *([*SPELLINGS[action][:2], ""] for action in actions_in(rules)),
        *([*SPELLINGS[request][:2], request.value] for request in Request),
    ]


def _entries(orders: tuple[Order, ...]) -> Iterator[str]:
    return (" ".join(SPELLINGS[order][:2]) for order in orders)
