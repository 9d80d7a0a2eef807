"""The loop from a percept to an action in a cave of rooms, and its explanation."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from wumpus_reasoner.agent.options import Decision
from wumpus_reasoner.agent.rooms.reasoner import RoomReasoner
from wumpus_reasoner.agent.rooms.routes import Routes
from wumpus_reasoner.agent.rooms.tactics import Standing, Tactics
from wumpus_reasoner.agent.turns import Turn
from wumpus_reasoner.errors import WumpusError, excerpt
from wumpus_reasoner.kb.explanations import Explanation
from wumpus_reasoner.kb.sentences import Atom
from wumpus_reasoner.limits import DEFAULT_LIMITS, Limits
from wumpus_reasoner.picture import Picture
from wumpus_reasoner.rules.actions import Action
from wumpus_reasoner.rules.loading import RulesLike
from wumpus_reasoner.rules.rooms.actions import (
    MOVE,
    AnyAction,
    RoomAction,
    RoomPercept,
    action_limit,
    check_action,
)
from wumpus_reasoner.rules.rooms.tunnels import Room
from wumpus_reasoner.rules.ruleset import RuleSet
from wumpus_reasoner.text import listing, plural

log = logging.getLogger("wumpus_reasoner.agent")

# News is looked for among the rooms this near, and at most this many.
NEAR, MOST_NEAR = 2, 24


@dataclass(frozen=True)
class RoomTurn(Turn):
    rules: RuleSet = RuleSet()  # noqa: RUF009  (it is immutable)

    def where(self) -> str:
        return f"in {self.rules.word('room')} {self.cell}"

    def sensed(self) -> str:
        percept, word = self.percept, self.rules.word
        parts = []
        for landing in percept.landings:
            parts += [f"the wumpus woke in {word('room')} {landing.room}"] * landing.woke
            parts.append(f"a {word('bats')} struck in {word('room')} {landing.room}")
        del parts[-1:]  # the last landing is where the agent stands
        for name in percept.names():
            amount = int(getattr(percept, name))
            parts.append(plural(amount, word(name)) if amount > 1 else word(name))
        return listing(parts)


class RoomAgent:
    """Plays one game in a cave of rooms. `Agent(graph=...)` makes one, with the same calls."""

    def __init__(
        self,
        rules: RulesLike = "aima",
        graph: Any = None,
        seed: int = 0,
        *,
        start: Any = None,
        limits: Limits = DEFAULT_LIMITS,
        takes_risks: bool = True,
    ) -> None:
        """It throws no dice, so the seed changes nothing."""
        self.reasoner = RoomReasoner(graph, rules, start=start, limits=limits)
        self.rules, self._takes_risks = self.reasoner.rules, takes_risks
        self._arrows, self._gold, self._actions = self.rules.arrows, 0, 0
        self._visited: set[Room] = set()
        self._sniffed: set[Room] = set()
        self._told: set[tuple[str, Room]] = set()
        self._percept: RoomPercept | None = None
        self._decision: Decision | None = None
        self._known = self._done = 0  # the facts behind the decision, and its actions taken
        self._proposal: AnyAction | None = None
        self._action: AnyAction | None = None
        self._turn: Turn | None = None

    def act(self, percept: RoomPercept) -> AnyAction:
        """Choose an action. It counts as taken, unless `follow` names another."""
        self.observe(percept)
        decision, known = self._decision, len(self.reasoner._theory.facts)
        if (
            decision is None
            or known != self._known
            or self._done == len(decision.chosen.route.actions)
        ):
            left = action_limit(self.rules, self.reasoner._chart.tunnels) - self._actions
            held = self._arrows, self._gold, percept.glitter
            standing = Standing(self.reasoner._start, *held, self._visited, self._sniffed, left)
            tactics = Tactics(self._routes(percept), standing, takes_risks=self._takes_risks)
            decision = self._decision = tactics.decide()
            self._known, self._done = known, 0
        action: AnyAction = decision.chosen.route.actions[self._done]
        self._action = self._proposal = action
        self._done += 1
        if log.isEnabledFor(logging.INFO):
            turn = self.explain()
            log.info("%s", turn, extra={"explanation": turn})
        return action

    def observe(self, percept: RoomPercept) -> None:
        """Take in a percept and decide nothing. `act` may still be asked about the same one."""
        if not isinstance(percept, RoomPercept):
            raise WumpusError(f"in a cave of rooms, give a RoomPercept, not {excerpt(percept)}")
        before, action, reasoner = self._percept, self._action, self.reasoner
        if before and action is None:
            if percept != before:
                raise WumpusError("a new percept needs an action before it; call follow(action)")
            return
        with reasoner._changing():
            if before and action:
                self._tell_of(action, before.room, percept)
            warnings = {name: getattr(percept, name) for name in RoomPercept._fields[1:7]}
            reasoner.observe(percept.room, **warnings)
        shot = isinstance(action, RoomAction) and action.verb != MOVE
        if self.rules.wumpus_wakes and (shot or any(each.woke for each in percept.landings)):
            self._sniffed.clear()
        if action is not self._proposal or percept.landings[1:]:
            self._decision = None
        self._arrows = self._arrows and self._arrows - shot
        self._gold += bool(before and before.glitter and action is Action.GRAB)
        self._actions += action is not None
        self._visited.add(percept.room)
        self._sniffed.add(percept.room)
        self._percept, self._action, self._proposal, self._turn = percept, None, None, None

    def follow(self, action: AnyAction) -> None:
        """This is the action taken after the latest percept, whatever the agent proposed."""
        if self._percept is None:
            raise WumpusError("an action needs a percept before it; call observe(percept)")
        checked = check_action(self.rules, self.reasoner._chart.tunnels, self._percept.room, action)
        self._action = self._proposal if checked == self._proposal else checked

    def explain(self) -> Turn:
        """The last step: the percept, what is newly known and why, the options, and the choice."""
        decision, percept = self._decision, self._percept
        if decision is None or percept is None or self._proposal is None:
            raise WumpusError("the agent has not acted yet")
        if self._turn is None:
            decided = self._done == 1
            news = tuple(self._news(percept, decision)) if decided else ()
            options = decision.chosen, *decision.others[: 5 * decided]
            where = self._actions + 1, percept.room, None, percept, self._proposal
            self._turn = RoomTurn(*where, decided, news, options, decision.reason, self.rules)
        return self._turn

    def picture(self) -> Picture:
        return replace(self.reasoner.picture(), agent=self._percept and self._percept.room)

    def _routes(self, percept: RoomPercept) -> Routes:
        return Routes(self.reasoner, percept.room)

    def _tell_of(self, action: AnyAction, room: Room, percept: RoomPercept) -> None:
        reasoner = self.reasoner
        if action is Action.GRAB:
            reasoner.observe_grab(room)
        elif isinstance(action, RoomAction) and action.verb == MOVE:
            reasoner.observe_walk(room, action.rooms[0])
        elif isinstance(action, RoomAction) and self._arrows != 0:
            reasoner.observe_shot(room, action.rooms, scream=percept.scream)
        for number, landing in enumerate(percept.landings, 1):
            if landing.woke:
                reasoner.observe_wumpus(landing.room)
            if number < len(percept.landings):
                reasoner.observe_bats(landing.room)

    def _news(self, percept: RoomPercept, decision: Decision) -> Iterator[Explanation]:
        """What was said of a room is said again once it has ceased to hold and holds anew."""
        routes, route = self._routes(percept), decision.chosen.route
        aimed = getattr(route.actions[-1], "rooms", ())
        near = routes.tunnels.within(percept.room, NEAR)[:MOST_NEAR]
        for room in dict.fromkeys([*route.cells[1:], *aimed, *near]):
            claims = [Atom(name, (room, routes.now)) for name in ("Safe", "Alive")]
            claims += [
                Atom(name, (room,)) for name in ("Pit", "Bats")[: 1 + bool(self.rules.bat_count)]
            ]
            for claim in claims:
                if not routes.proves(claim):
                    self._told.discard((claim.name, room))
                elif (claim.name, room) not in self._told:
                    self._told.add((claim.name, room))
                    if room not in self._sniffed:
                        yield self.reasoner.explain(Atom(claim.name, (room,)))
