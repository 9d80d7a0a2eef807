"""A game in a cave of rooms, replayed to some step. The latest are kept, to be played on from."""

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from wumpus_reasoner.agent.options import Decision
from wumpus_reasoner.agent.rooms.agent import RoomAgent
from wumpus_reasoner.arena.fitting import fit_rules
from wumpus_reasoner.errors import WumpusError
from wumpus_reasoner.limits import Limits
from wumpus_reasoner.rules.rooms.actions import AnyAction, RoomPercept, read_action
from wumpus_reasoner.rules.rooms.tunnels import Room, Tunnels
from wumpus_reasoner.rules.ruleset import RuleSet
from wumpus_reasoner.web import bounds
from wumpus_reasoner.web.positions import rules_of, world_of
from wumpus_reasoner.web.rooms.layout import Sighting
from wumpus_reasoner.web.schema.requests import Position
from wumpus_reasoner.worlds.rooms.simulator import RoomGame
from wumpus_reasoner.worlds.rooms.world import RoomWorld

MOST_KEPT = 8

_kept: dict[Hashable, "RoomPlayed"] = {}


class Adviser(RoomAgent):
    def advise(self, percept: RoomPercept) -> Decision:
        """Made afresh and then forgotten, so that it depends on the position alone."""
        try:
            self.act(percept)
            assert self._decision is not None
            return self._decision
        finally:
            self._decision = self._action = self._proposal = None

    def is_stale(self, room: Room) -> bool:
        """Whether the wumpus has woken since the last visit."""
        return room in self._visited and room not in self._sniffed


class RoomPlayed:
    """The truth in `game`, beside what the player has learnt in all the rest."""

    def __init__(self, world: RoomWorld, rules: RuleSet, seed: int, limits: Limits) -> None:
        self.rules, self.notes = fit_rules(rules, world)
        self.game = RoomGame(world, self.rules, seed)
        self.hidden = not self.rules.map_known
        graph = None if self.hidden else world.tunnels
        self.agent = Adviser(self.rules, graph, start=world.start, limits=limits)
        self.reasoner = self.agent.reasoner
        self.visits = Counter([world.start])
        self.sensed: dict[Room, RoomPercept] = {}
        self.sightings: dict[Sighting, None] = {}
        """The rooms that were entered and the tunnels seen from each, in order."""
        self.names: list[str] = []
        """The actions, as requests spell them."""
        self._learn()

    @property
    def known(self) -> Tunnels:
        return self.reasoner._chart.tunnels

    def step(self, action: AnyAction) -> None:
        game, before = self.game, self.game.cell
        if game.outcome is not None:
            raise WumpusError(f"the game was over ({game.outcome}) at step {len(game.actions)}")
        self.agent.follow(action)
        landings = game.step(action).landings
        entered = [each.room for each in landings] or [game.cell] * (game.cell != before)
        self.visits.update(entered)
        self.sightings |= dict.fromkeys((room, ()) for room in entered)
        if game.outcome is None:
            self._learn()

    def _learn(self) -> None:
        percept = self.sensed[self.game.cell] = self.game.percept
        self.agent.observe(percept)
        self.sightings[percept.room, percept.exits] = None


def has_rooms(position: Position) -> bool:
    if position.stalker:  # `game_of` refuses rooms, and says why
        return False
    drawn = position.world is not None or position.percepts is not None
    return position.rooms is not None or (not drawn and rules_of(position).cave != "grid")


@contextmanager
def playing(position: Position) -> Iterator[RoomPlayed]:
    """Leave its reasoner as it was found: make what-ifs inside `assuming`."""
    bounds.check(len(position.actions), bounds.ACTIONS, "actions")
    rules = rules_of(position)
    world = world_of(position, rules)
    assert isinstance(world, RoomWorld)
    key = world, rules, position.seed
    played = _kept.pop(key, None)
    if played is None or played.names != position.actions[: len(played.names)]:
        played = RoomPlayed(world, rules, position.seed, bounds.LIMITS)
    for name in position.actions[len(played.names) :]:
        played.step(read_action(name, played.known))
        played.names.append(name)
    yield played
    _kept[key] = played
    if len(_kept) > MOST_KEPT:
        del _kept[next(iter(_kept))]
