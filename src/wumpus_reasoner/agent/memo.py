"""Decisions shared between games. A decision depends only on the setting and on the percepts so
far, so remembering it changes no result."""

from collections.abc import Hashable
from typing import Any

from wumpus_reasoner.agent import listener

MOST_DECISIONS = 100_000
MOST_SETTINGS = 1_000

_roots: dict[Hashable, "Memo"] = {}


class Memo:
    """A decision, and the later ones by what was sensed in between."""

    __slots__ = ("_later", "decision", "depth")
    DEEPEST = 40
    _count = 0

    def __init__(self, decision: Any, depth: int) -> None:
        self.decision, self.depth = decision, depth
        self._later: dict[Hashable, Memo] = {}

    def get(self, key: Hashable) -> "Memo | None":
        return self._later.get(key)

    def add(self, key: Hashable, decision: Any) -> "Memo":
        Memo._count += 1
        return self._later.setdefault(key, Memo(decision, self.depth + 1))


def memo_for(setting: Hashable) -> Memo:
    if Memo._count > MOST_DECISIONS or len(_roots) > MOST_SETTINGS:
        forget()
    return _roots.get(setting) or _roots.setdefault(setting, Memo(None, 0))


def forget() -> None:
    _roots.clear()
    listener.forget()
    Memo._count = 0
