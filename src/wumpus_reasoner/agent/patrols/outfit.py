"""The parts that an `Agent` needs when the wumpus patrols."""

from dataclasses import fields

from wumpus_reasoner.agent.belief import Belief
from wumpus_reasoner.agent.patrols.belief import PatrolBelief, TimedSituation
from wumpus_reasoner.agent.patrols.narrator import PatrolNarrator
from wumpus_reasoner.agent.patrols.policy import COUNTERPARTS
from wumpus_reasoner.agent.policy import Policy
from wumpus_reasoner.agent.situation import Situation
from wumpus_reasoner.agent.turns import Narrator
from wumpus_reasoner.limits import Limits


def outfit(
    situation: Situation, policy: type[Policy], seed: int, limits: Limits
) -> tuple[Belief, Policy, Narrator]:
    """A policy with no counterpart here is used as it is, on beliefs that follow the patrol."""
    timed = TimedSituation(**{key.name: getattr(situation, key.name) for key in fields(situation)})
    belief = PatrolBelief(timed, limits)
    return belief, COUNTERPARTS.get(policy, policy)(belief, seed), PatrolNarrator(belief)
