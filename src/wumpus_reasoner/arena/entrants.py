"""Turn the text that names an agent into a factory for `play`."""

import importlib
from functools import reduce
from typing import cast

from wumpus_reasoner.agent.roster import AGENTS
from wumpus_reasoner.arena.episode import AgentFactory
from wumpus_reasoner.errors import WumpusError

DEFAULT_SECONDS = 10.0


def load_agent(spec: str, seconds: float = DEFAULT_SECONDS) -> AgentFactory:
    """The agent that `spec` names: a built-in one, or `module:attribute`."""
    if spec in AGENTS:
        return AGENTS[spec]
    module, _, attribute = spec.partition(":")
    try:
        found = reduce(getattr, attribute.split("."), importlib.import_module(module))
    except (ImportError, AttributeError, ValueError) as error:
        raise WumpusError(f"cannot load the agent {spec!r}: {error}") from error
    return cast(AgentFactory, found)
