"""Counting is #P-hard, so each question has a budget of work."""

from collections.abc import Iterator
from contextlib import contextmanager

from wumpus_reasoner.limits import Limits


class Budget:
    def __init__(self, limits: Limits) -> None:
        self.limits, self._shared = limits, False
        self.left = limits.work

    def refill(self) -> None:
        if not self._shared:
            self.left = self.limits.work

    @contextmanager
    def shared(self, steps: int) -> Iterator[None]:
        """All the questions in the block have only so many steps between them."""
        self.left, self._shared = steps, True
        try:
            yield
        finally:
            self._shared = False

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise self.limits.exceeded("work", "this position is too tangled to count exactly")
