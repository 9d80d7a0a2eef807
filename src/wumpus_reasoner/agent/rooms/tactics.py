"""Decide what to do next in a cave of rooms."""

from collections.abc import Set
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import networkx as nx

from wumpus_reasoner.agent.options import Decision, Option
from wumpus_reasoner.agent.rooms.odds import Odds
from wumpus_reasoner.agent.rooms.routes import Routes
from wumpus_reasoner.errors import LimitExceeded
from wumpus_reasoner.kb.sentences import Atom, Not
from wumpus_reasoner.rules.actions import Action
from wumpus_reasoner.rules.rooms.actions import longest_path
from wumpus_reasoner.rules.rooms.tunnels import Room, Tunnels


class Standing(NamedTuple):
    start: Room
    arrows: int | None
    gold: int
    glitter: bool
    visited: Set[Room]
    sniffed: Set[Room]
    """The rooms that were visited since the wumpus last woke."""
    actions_left: int


class Tactics:
    def __init__(self, routes: Routes, standing: Standing, *, takes_risks: bool) -> None:
        self.routes, self.standing, self.takes_risks = routes, standing, takes_risks
        self.rules, self.word = routes.rules, routes.rules.word("room")

    def decide(self) -> Decision:
        routes, standing, rules = self.routes, self.standing, self.rules
        if standing.glitter:
            return Decision(
                Option("grab", routes.route([routes.here], Action.GRAB)), "It glitters."
            )
        hunting = rules.ends_on == "kill"
        if not hunting and standing.gold == rules.gold_count:
            return Decision(self._giving_up(), "There is no more gold to find.")
        try:
            if hunting and (sure := self._sure_shot()):
                return Decision(sure, "It cannot miss.")
            if path := routes.nearest(self._worth_a_visit):
                label = f"explore {self.word} {path[-1]}"
                option = Option("explore", routes.route(path), None, Fraction(0), label=label)
                if self._has_time(option):
                    return Decision(
                        option, "It is proved safe, and the nearest that can tell more."
                    )
            return self._weigh_up(hunting)
        except LimitExceeded:
            reason = "The risks are too tangled to count within the work limit."
            return Decision(self._giving_up(), reason)

    def _weigh_up(self, hunting: bool) -> Decision:
        odds, giving_up = self._odds(), self._giving_up()
        weighed = odds.to_kill() if hunting else odds.for_gold(giving_up.value or 0)
        options = [o for o in weighed if self._has_time(o) and self._bearable(odds, o, hunting)]
        best, *others = sorted([giving_up, *options], key=lambda option: -(option.value or 0))
        if not others:
            return Decision(best, "Nothing else is worth a try.")
        return Decision(best, "It has the best expected score.", tuple(others))

    def _bearable(self, odds: Odds, option: Option, hunting: bool) -> bool:
        if option.kind == "gamble":
            return self.takes_risks and self._leads_home(option.cell)
        last = hunting and (self.rules.charge or self.standing.arrows == 1)
        return self.takes_risks or option.chance == 1 or not (last or odds.may_be_eaten(option))

    def _odds(self) -> Odds:
        unexplored = [r for r in self.routes.tunnels.rooms if r not in self.standing.visited]
        return Odds(self.routes, self.standing.arrows, unexplored)

    def _sure_shot(self) -> Option | None:
        routes, tunnels = self.routes, self.routes.tunnels
        lairs = (r for r in tunnels.rooms if not routes.proves(Not(Atom("Alive", (r, routes.now)))))
        lair, rival = next(lairs, None), next(lairs, None)
        if lair is None or rival is not None or self.standing.arrows == 0:
            return None
        reach = longest_path(self.rules)
        flights = nx.single_source_shortest_path(tunnels.graph.reverse(copy=False), lair, reach)
        path = routes.nearest(
            lambda room: room in flights and (not self.rules.charge or routes.is_open(room, lair))
        )
        return self._odds().shot(path[-1], tuple(flights[path[-1]][-2::-1])) if path else None

    def _worth_a_visit(self, room: Room) -> bool:
        routes, standing = self.routes, self.standing
        if room not in standing.visited:
            return self._leads_home(room)
        near = (
            () if room in standing.sniffed else routes.tunnels.within(room, self.rules.stench_range)
        )
        return not all(routes.proves(Not(Atom("Alive", (other, routes.now)))) for other in near)

    def _leads_home(self, room: Room) -> bool:
        """Past a one-way tunnel there may be no way back, or only a risky one."""
        routes, start = self.routes, self.standing.start
        if not self.rules.can_leave or not _has_one_way(routes.tunnels):
            return True
        home = routes.safest(room, start)
        return bool(home and (self.takes_risks or all(map(routes.is_safe, home, home[1:]))))

    def _has_time(self, option: Option) -> bool:
        standing = self.standing
        way_home = len(standing.visited) + len(option.route.actions) + 2
        return (
            not self.rules.can_leave or standing.actions_left > len(option.route.actions) + way_home
        )

    def _giving_up(self) -> Option:
        routes, rules, start = self.routes, self.rules, self.standing.start
        if not rules.can_leave:
            value = rules.death_score * (rules.ends_on == "kill")
            route = routes.route([routes.here], Action.CLIMB)
            return Option("leave", route, value=value, basis="exact", label="resign")
        safe = routes.nearest(lambda room: room == start)
        path = safe or routes.safest(routes.here, start) or (routes.here,)
        route = routes.route(path, Action.CLIMB, score=rules.action_score)
        prize = rules.exit_score + rules.gold_score * self.standing.gold * (
            rules.gold_pays == "exit"
        )
        option = Option("leave", route, value=route.score + prize, basis="exact")
        if safe:
            return option
        kind, label = ("gamble", "risk the way home") if path[1:] else ("idle", "")
        return option._replace(kind=kind, basis="bound", label=label)


@lru_cache(maxsize=4)
def _has_one_way(tunnels: Tunnels) -> bool:
    return any({*ways} != {*tunnels.entrances[room]} for room, ways in tunnels.exits.items())
