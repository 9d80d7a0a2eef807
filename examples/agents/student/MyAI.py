"""A first try at UCI's project: walk east until anything is sensed, then go home."""

from Agent import Agent


class MyAI(Agent):
    def __init__(self):
        self.steps = 0
        self.plan = []

    def getAction(self, stench, breeze, glitter, bump, scream):
        act = Agent.Action
        if not self.plan:
            if not (stench or breeze or glitter or bump):
                self.steps += 1
                return act.FORWARD
            way_home = [act.TURN_LEFT] * 2 + [act.FORWARD] * (self.steps - bump)
            self.plan = [act.GRAB] * glitter + way_home * (self.steps > 0) + [act.CLIMB]
        return self.plan.pop(0)
