"""Simpler ways to play, for comparison."""

from random import Random
from typing import Any

from wumpus_reasoner.agent.agent import Agent
from wumpus_reasoner.agent.options import Decision, Option
from wumpus_reasoner.agent.policy import Policy
from wumpus_reasoner.rules.actions import Action
from wumpus_reasoner.rules.grid import HEADINGS
from wumpus_reasoner.rules.loading import RulesLike, load_rules
from wumpus_reasoner.rules.moves import actions_in, line_of_fire
from wumpus_reasoner.rules.rooms.actions import CHARGE, MOVE, SHOOT, RoomAction, RoomPercept


class CautiousPolicy(Policy):
    takes_risks = False


class TextbookPolicy(Policy):
    """Russell and Norvig's hybrid agent. It knows what is proved, and nothing of chances."""

    grids_only = True

    def _explore(self) -> Decision:
        belief, situation, planner = self.belief, self.situation, self.planner
        if route := planner.nearest(lambda _: 0):
            return self._if_time(Option("explore", route), "It is the nearest safe cell.")
        if situation.can_shoot and (shot := self._shot()):
            return self._if_time(shot, "No cell is safe, and a wumpus may be that way.")
        doubtful = [cell for cell in belief.frontier() if belief.possible("Safe", cell)]
        if routes := [route for cell in doubtful if (route := planner.into(cell))]:
            option = Option("gamble", max(routes, key=lambda route: route.score))
            return self._if_time(option, "It is the nearest cell that is not proved unsafe.")
        return Decision(self.giving_up(), "Every other cell is proved unsafe.")

    def _shot(self) -> Option | None:
        belief, visited, (_, extent) = self.belief, self.situation.visited, self.belief.bounds()
        stands = {
            (cell, heading)
            for cell in visited
            for heading in HEADINGS
            if any(
                target not in visited and belief.possible("Alive", target)
                for target in line_of_fire(self.rules, cell, heading, extent)
            )
        }
        found = self.planner.shot(stands)
        return Option("shoot", *found) if found else None


class CautiousAgent(Agent):
    """Steps only on cells that are proved safe. It does use its arrow."""

    _policy_type = CautiousPolicy


class TextbookAgent(Agent):
    """With no safe cell left, it shoots, and then steps on any cell that is not proved unsafe."""

    _policy_type = TextbookPolicy


class RandomAgent:
    """Acts at random, except that it takes gold that glitters and shoots only at a stench."""

    def __init__(self, rules: RulesLike = "aima", *, seed: int = 0, **_: object) -> None:
        self.rules, self._dice = load_rules(rules), Random(seed)

    def act(self, percept: Any) -> Any:
        rules = self.rules
        if percept.glitter and rules.must_grab:
            return Action.GRAB
        choices: list[Any] = [action for action in actions_in(rules) if action is not Action.GRAB]
        if isinstance(percept, RoomPercept):
            verbs = [MOVE, *[CHARGE if rules.charge else SHOOT] * (rules.arrows != 0)]
            choices = [RoomAction(verb, (room,)) for verb in verbs for room in percept.exits]
            choices += [Action.CLIMB] * (rules.can_leave or not choices)
        quiet = [action for action in choices if not action.name.startswith((SHOOT, CHARGE))]
        return self._dice.choice(choices if percept.stench else quiet)
