"""The built-in agents, by the names that `--agent` takes."""

from wumpus_reasoner.agent.agent import Agent

DEFAULT_AGENT = "reasoner"
AGENTS: dict[str, type[Agent]] = {DEFAULT_AGENT: Agent}
