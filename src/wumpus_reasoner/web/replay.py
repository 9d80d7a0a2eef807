"""One game as a page that opens with no server. It needs no extra."""

from collections.abc import Sequence
from pathlib import PurePath

from wumpus_reasoner.errors import LimitExceeded
from wumpus_reasoner.limits import Limits
from wumpus_reasoner.rules.actions import Action
from wumpus_reasoner.rules.ruleset import RuleSet
from wumpus_reasoner.web import bounds
from wumpus_reasoner.web.bundle import STATIC, bundled
from wumpus_reasoner.web.replies import as_json
from wumpus_reasoner.web.schema import Position, Replay, View
from wumpus_reasoner.web.timeline import Played
from wumpus_reasoner.web.views import view_of
from wumpus_reasoner.worlds.world import World

MOST_BYTES = 16_000_000
"""About what the frames may take. A game that would take more skips steps evenly."""


def check_fits(world: World) -> None:
    if max(world.size) > bounds.SIDE:
        raise LimitExceeded(
            f"a replay shows at most {bounds.SIDE}x{bounds.SIDE} cells, "
            f"and this cave is {world.width}x{world.height}"
        )


def record(
    world: World, rules: RuleSet, actions: Sequence[Action], *, seed: int, limits: Limits
) -> Replay:
    """The advice in each frame is the reasoner's, whoever played."""
    played, frames = Played(world, rules, seed, limits), list[View]()
    spent = due = 0
    for step in range(len(actions) + 1):
        if step:
            played.step(actions[step - 1])
        if step >= due or step == len(actions):
            frames.append(view_of(Position(), played, reveal=True, advise=True))
            size = len(as_json(frames[-1]))
            spent += size
            affordable = max(1, (MOST_BYTES - spent) // size)
            due = step + -(-(len(actions) - step) // affordable)
    # The folders above a world's file are nobody's business once the page is passed on.
    return Replay("wumpus-replay", 1, PurePath(world.name).name, frames)


def page_of(replay: Replay) -> str:
    return bundled(STATIC / "replay.html", as_json(replay))
