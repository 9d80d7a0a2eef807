"""The built-in agents, by the names that `--agent` takes."""

from wumpus_reasoner.agent.agent import Agent
from wumpus_reasoner.agent.rivals import CautiousAgent, TextbookAgent

DEFAULT_AGENT = "reasoner"
AGENTS: dict[str, type[Agent]] = {
    DEFAULT_AGENT: Agent,
    "cautious": CautiousAgent,
    "textbook": TextbookAgent,
}
