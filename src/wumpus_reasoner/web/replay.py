"""One game as a page that opens with no server. It needs no extra."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

from wumpus_reasoner.errors import LimitExceeded, WumpusError
from wumpus_reasoner.limits import Limits
from wumpus_reasoner.rules.ruleset import RuleSet
from wumpus_reasoner.web import bounds
from wumpus_reasoner.web.bundle import STATIC, bundled
from wumpus_reasoner.web.replies import as_json
from wumpus_reasoner.web.rooms import views as rooms
from wumpus_reasoner.web.rooms.played import RoomPlayed
from wumpus_reasoner.web.schema.requests import Position
from wumpus_reasoner.web.schema.scenes import Replay, View
from wumpus_reasoner.web.timeline import Played
from wumpus_reasoner.web.views import view_of
from wumpus_reasoner.worlds.rooms.world import AnyWorld, RoomWorld, streets_of

MOST_BYTES = 16_000_000
"""About what the frames may take. A game that would take more skips steps evenly."""


def check_fits(world: AnyWorld) -> None:
    if isinstance(world, RoomWorld):
        count, tunnels = len(world.tunnels.rooms), len(streets_of(world.tunnels))
        if count > bounds.ROOMS or tunnels > bounds.TUNNELS:
            raise LimitExceeded(
                f"a replay shows at most {bounds.ROOMS} rooms and {bounds.TUNNELS:,} tunnels, "
                f"and this cave has {count:,} and {tunnels:,}"
            )
    elif world.patrol:
        raise WumpusError("a replay cannot follow a patrolling wumpus; leave out --html")
    elif max(world.size) > bounds.SIDE:
        raise LimitExceeded(
            f"a replay shows at most {bounds.SIDE}x{bounds.SIDE} cells, "
            f"and this cave is {world.width}x{world.height}"
        )


def record(
    world: AnyWorld, rules: RuleSet, actions: Sequence[Any], *, seed: int, limits: Limits
) -> Replay:
    """The advice in each frame is the reasoner's, whoever played."""
    played = (
        RoomPlayed(world, rules, seed, limits)
        if isinstance(world, RoomWorld)
        else Played(world, rules, seed, limits)
    )
    frames = list[View]()
    spent = due = 0
    for step in range(len(actions) + 1):
        if step:
            played.step(actions[step - 1])
        if step >= due or step == len(actions):
            frames.append(_frame(played))
            size = len(as_json(frames[-1]))
            spent += size
            affordable = max(1, (MOST_BYTES - spent) // size)
            due = step + -(-(len(actions) - step) // affordable)
    # The folders above a world's file are nobody's business once the page is passed on.
    return Replay("wumpus-replay", 1, PurePath(world.name).name, frames)


def _frame(played: Played | RoomPlayed) -> View:
    if isinstance(played, RoomPlayed):
        return rooms.view_of(played, [], reveal=True, advise=True)
    return view_of(Position(), played, reveal=True, advise=True)


def page_of(replay: Replay) -> str:
    return bundled(STATIC / "replay.html", as_json(replay))
