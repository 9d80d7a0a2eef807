"""A game replayed to some step, and a reasoner that is wound back and forth to match it.

Replaying the simulator is cheap, so only reasoners are kept. One serves every game with the same
rules, size and start: it forgets the events that differ, and hears the new ones.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from itertools import takewhile
from operator import eq

from wumpus_reasoner.agent.belief import Belief
from wumpus_reasoner.agent.listener import Listener, _Mark
from wumpus_reasoner.agent.reasoner import Reasoner
from wumpus_reasoner.agent.situation import Event, Situation
from wumpus_reasoner.arena.fitting import fit_rules
from wumpus_reasoner.errors import WumpusError
from wumpus_reasoner.limits import Limits
from wumpus_reasoner.rules.actions import Action, Percept
from wumpus_reasoner.rules.grid import Cell
from wumpus_reasoner.rules.ruleset import RuleSet
from wumpus_reasoner.web.schema.reasons import Advice
from wumpus_reasoner.web.schema.scenes import Stalking
from wumpus_reasoner.worlds.simulator import Game, Outcome
from wumpus_reasoner.worlds.world import World

MOST_KEPT = 8

_kept: dict[Hashable, "_Winder"] = {}


class Played:
    """The truth in `game`, beside what the player has learnt in `situation`."""

    def __init__(self, world: World, rules: RuleSet, seed: int, limits: Limits) -> None:
        self.seed, self.limits = seed, limits
        rules, self.notes = fit_rules(rules, world)
        self.game = Game(world, rules)
        size, start = world.size if rules.size_known else None, world.start
        self.situation = Situation(rules, size, start, start, rules.heading, rules.arrows)
        self.visits = Counter([start])
        self._learn(None)

    def step(self, action: Action) -> None:
        game, before = self.game, self.game.cell
        if game.outcome is not None:
            raise WumpusError(f"the game was over ({game.outcome}) at step {len(game.actions)}")
        game.step(action)
        if game.cell != before:
            self.visits[game.cell] += 1
        self._learn(action)

    @contextmanager
    def knowing(self) -> Iterator[tuple[Reasoner, dict[Cell, Percept]]]:
        """The reasoner for the present step, and what was sensed where."""
        with believing(self.situation, self.limits) as belief:
            yield belief.reasoner, self.situation.visited

    def stalking(self) -> Stalking | None:
        return None

    def own_advice(self) -> Advice | None:
        """For a game that the agent cannot play."""
        return None

    def _learn(self, action: Action | None) -> None:
        game, situation = self.game, self.situation
        # A visit tells the reasoner that the player lived, and that no gold ended the game.
        stumbled_on_gold = game.outcome is Outcome.WON and not game.rules.must_grab
        if stumbled_on_gold or game.outcome in (Outcome.FELL, Outcome.EATEN):
            return
        if situation.update(action, game.percept):
            self.at_last_news = copy(situation)
            """It shares the visits and events, which change only with more news."""


class _Winder(Listener):
    """A listener that can go back to any event, however long the game."""

    def __init__(self, situation: Situation, limits: Limits) -> None:
        super().__init__(situation, limits)
        self._windows = [self._window]  # after each number of events

    def wind_to(self, events: Sequence[Event]) -> bool:
        """False if it cannot, since the window on a cave of hidden size never shrinks."""
        reasoner = self.reasoner
        same = sum(takewhile(bool, map(eq, self.heard, events)))
        if reasoner._history.extent != self._windows[same]:
            return False
        if same < len(self.heard):
            self._rewind(same)
            del self._windows[same + 1 :]
        for count in range(same + 1, len(events) + 1):
            lengths = len(reasoner._history.deeds), len(reasoner._visits)
            self._marks.append(_Mark(reasoner._theory.snapshot(), *lengths, copy(reasoner._hidden)))
            self.hear(events[:count])
            self._windows.append(reasoner._history.extent)
        return True


@contextmanager
def believing(situation: Situation, limits: Limits) -> Iterator[Belief]:
    """Leave its reasoner as it was found: make what-ifs inside `assuming`."""
    key = situation.rules, situation.size, situation.start, limits
    winder = _kept.pop(key, None)
    if winder is None or not winder.wind_to(situation.events):
        winder = _Winder(situation, limits)
        winder.wind_to(situation.events)
    belief = Belief(situation, limits)
    belief._listener, belief._shown = winder, True
    try:
        yield belief
    except WumpusError:  # a refused question changes nothing, which cannot be said of a bug
        _keep(key, winder)
        raise
    _keep(key, winder)


def _keep(key: Hashable, winder: _Winder) -> None:
    _kept[key] = winder
    if len(_kept) > MOST_KEPT:
        del _kept[next(iter(_kept))]
