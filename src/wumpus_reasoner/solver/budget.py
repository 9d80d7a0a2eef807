"""Counting is #P-hard, so each question has a budget of work."""

from wumpus_reasoner.limits import Limits


class Budget:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.left = limits.work

    def refill(self) -> None:
        self.left = self.limits.work

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise self.limits.exceeded("work", "this position is too tangled to count exactly")
