"""The loop from a percept to an action."""

import logging
from copy import copy, deepcopy
from dataclasses import replace
from typing import Any, Self

from wumpus_reasoner.agent.belief import Belief
from wumpus_reasoner.agent.memo import Memo, memo_for
from wumpus_reasoner.agent.options import Decision
from wumpus_reasoner.agent.policy import Policy
from wumpus_reasoner.agent.reasoner import Reasoner
from wumpus_reasoner.agent.situation import Situation
from wumpus_reasoner.agent.turns import Narrator, Turn
from wumpus_reasoner.errors import WumpusError, excerpt
from wumpus_reasoner.limits import DEFAULT_LIMITS, Limits
from wumpus_reasoner.picture import Picture
from wumpus_reasoner.rules import moves, values
from wumpus_reasoner.rules.actions import Action, Percept
from wumpus_reasoner.rules.grid import Cell, Size, as_cell, inside, show_cell
from wumpus_reasoner.rules.loading import RulesLike, load_rules
from wumpus_reasoner.text import listing

log = logging.getLogger("wumpus_reasoner.agent")


class Agent:
    """Plays one game. The same seed and percepts give the same actions.

    Leave out `size` where the rules hide it. Each step's explanation goes to the logger
    "wumpus_reasoner.agent" at level INFO, and is worked out only if that level is on.

    It can also advise another player. Give it each percept, through `act` for its choice or
    `observe` to skip the thinking, and then `follow` the action that was really taken.
    """

    _policy_type = Policy
    _turn: Turn | None

    def __new__(cls, *args: Any, **keywords: Any) -> Any:
        """A `graph` in place of the size, or rules for one, make a `RoomAgent`."""
        rules = keywords.get("rules", args[0] if args else "aima")
        if "graph" not in keywords and load_rules(rules).cave == "grid":
            return super().__new__(cls)
        from wumpus_reasoner.agent.rooms.agent import RoomAgent

        if cls._policy_type.grids_only:
            raise WumpusError("this agent plays only on grids; choose reasoner, cautious or random")
        if keywords.pop("size", None) or args[1:]:
            raise WumpusError("a cave of rooms has no size; give its graph by name, as graph=G")
        return RoomAgent(*args, **keywords, takes_risks=cls._policy_type.takes_risks)

    def __init__(
        self,
        rules: RulesLike = "aima",
        size: Size | None = None,
        seed: int = 0,
        *,
        start: Cell | None = None,
        limits: Limits = DEFAULT_LIMITS,
    ) -> None:
        self.rules = rules = load_rules(rules).on_grid()
        if size is not None or rules.size_known:
            size = values.size(size or rules.size, "size")
            limits.check("cells", size[0] * size[1], f"a {size[0]}x{size[1]} cave is too large")
        start = rules.start if start is None else as_cell(start)
        if start is None:
            raise WumpusError(f"the rules '{rules.name}' start anywhere, so give start=(x, y)")
        if not inside(start, size or start):
            raise WumpusError(f"the start {show_cell(start)} is not in the cave")
        if type(seed) is not int:
            raise WumpusError(f"a seed is a whole number, not {excerpt(seed)}")
        self._seed, self._limits = seed, limits
        self._attach(Situation(rules, size, start, start, rules.heading, rules.arrows))
        self._memo: Memo | None = memo_for((self._policy_type, rules, size, start, seed, limits))
        self._decision: Decision | None = None
        self._done = 0  # how many of the decision's actions have been taken
        self._afresh = True
        self._stale = False  # whether news or another's action has outdated the decision
        self._proposal: Action | None = None  # the answer to the latest percept, if there is one
        self._action: Action | None = None  # what is done about the latest percept

    @property
    def reasoner(self) -> Reasoner:
        """What the agent believes. Ask it anything, but make what-ifs inside `assuming`."""
        return self._belief.reasoner

    def act(self, percept: Percept) -> Action:
        """Choose an action. It counts as taken, unless `follow` names another."""
        self.observe(percept)
        decision, news = self._decision, self._stale
        if decision is None or news or self._done == len(decision.chosen.route.actions):
            rest = decision and decision.chosen.route.actions[self._done :]
            previous, decision = decision, self._decide(percept)
            self._belief.rest()
            self._decision, self._done, self._stale = decision, 0, False
            # News on the way home that changes nothing is not worth a second announcement.
            self._afresh = not (
                previous
                and previous.chosen.kind == decision.chosen.kind in ("leave", "idle")
                and (rest == decision.chosen.route.actions or not news)
            )
        action: Action = decision.chosen.route.actions[self._done]
        self._action = self._proposal = action
        self._done += 1
        if log.isEnabledFor(logging.INFO):
            turn = self.explain()
            log.info("%s", turn, extra={"explanation": turn})
        return action

    def observe(self, percept: Percept) -> None:
        """Take in a percept and decide nothing. `act` may still be asked about the same one."""
        situation = self._situation
        if not isinstance(percept, Percept):
            raise WumpusError(f"an agent acts on a Percept, not on {excerpt(percept)}")
        if self._action is None and situation.visited and percept != situation.percept:
            raise WumpusError("a new percept needs an action before it; call follow(action)")
        if self._action is not self._proposal:
            # The memo's keys hold percepts only, so they assume the agent's own actions.
            self._decision = self._memo = None
        self._stale |= situation.update(self._action, percept)
        self._action = self._proposal = self._turn = None

    def follow(self, action: Action) -> None:
        """This is the action taken after the latest percept, whatever the agent proposed."""
        allowed = moves.actions_in(self.rules)
        if not isinstance(action, Action) or action not in allowed:
            names = listing([f"Action.{name}" for name in allowed], "or")
            raise WumpusError(f"cannot follow {excerpt(action)}; these rules have {names}")
        if not self._situation.visited:
            raise WumpusError("an action needs a percept before it; call observe(percept)")
        self._action = action

    def explain(self) -> Turn:
        """The last step: the percept, what is newly known and why, the options, and the choice."""
        if self._decision is None or self._proposal is None:
            raise WumpusError("the agent has not acted yet")
        if self._turn is None:
            self._turn = self._narrator.turn(self._decision, self._done - 1, self._afresh)
        return self._turn

    def picture(self) -> Picture:
        situation = self._situation
        heading = str(situation.heading) if self.rules.moves == "heading" else None
        return replace(self.reasoner.picture(), agent=situation.cell, heading=heading)

    def __deepcopy__(self, memo: object) -> Self:
        """The copy builds its own reasoner from the same events, if it ever needs one."""
        twin, situation = copy(self), self._situation
        twin._attach(replace(situation, visited={**situation.visited}, events=[*situation.events]))
        twin._narrator.told = deepcopy(self._narrator.told)
        return twin

    def _attach(self, situation: Situation) -> None:
        self._turn = None
        if situation.rules.patrol:
            from wumpus_reasoner.agent.patrols.outfit import outfit

            self._belief, self._policy, self._narrator = outfit(
                situation, self._policy_type, self._seed, self._limits
            )
            self._situation = self._belief.situation
            return
        self._situation = situation
        self._belief = Belief(situation, self._limits)
        self._policy = self._policy_type(self._belief, self._seed)
        self._narrator = Narrator(self._belief)

    def _decide(self, percept: Percept) -> Decision:
        if self._memo is None or self._belief.was_told:
            self._memo = None
            return self._policy.decide()
        key = self._situation.actions, percept
        later = self._memo.get(key) or self._memo.add(key, self._policy.decide())
        self._memo = later if later.depth < later.DEEPEST else None
        decision: Decision = later.decision
        return decision
