"""Bad arguments other than sentences are refused with a WumpusError, and change nothing."""

from fractions import Fraction

import pytest
from truth_tables import rooms_kb

from wumpus_reasoner.errors import WumpusError
from wumpus_reasoner.kb.knowledge_base import KnowledgeBase

BAD_CALLS = {
    "limits": lambda kb: KnowledgeBase(limits=5),
    "domain twice": lambda kb: kb.domain("Room", [1]),
    "domain named by a list": lambda kb: kb.domain([], [1]),
    "domain named by a keyword": lambda kb: kb.domain("exists", [1]),
    "objects as text": lambda kb: kb.domain("D", "abc"),
    "objects as a number": lambda kb: kb.domain("D", 3),
    "no objects": lambda kb: kb.domain("D", []),
    "object that is a list": lambda kb: kb.domain("D", [[1]]),
    "object too long to type": lambda kb: kb.domain("D", [10**5000]),
    "predicate twice": lambda kb: kb.predicate("Bat", "Room"),
    "predicate after use": lambda kb: kb.predicate("a"),
    "predicate named by a list": lambda kb: kb.predicate([]),
    "unknown domain": lambda kb: kb.predicate("P", "Rom"),
    "domains as a list": lambda kb: kb.predicate("P", ["Room"]),
    "domain that is None": lambda kb: kb.predicate("P", None),
    "prior without its keyword": lambda kb: kb.predicate("P", "Room", 0.2),
    "prior too large": lambda kb: kb.predicate("P", prior=Fraction(3, 2)),
    "prior too long to print": lambda kb: kb.predicate("P", prior=10**5000),
    "prior that is nan": lambda kb: kb.predicate("P", prior=float("nan")),
    "prior that is None": lambda kb: kb.predicate("P", prior=None),
    "name that is a list": lambda kb: kb.tell("b", name=["rule"]),
    "source that is a list": lambda kb: kb.tell("b", source=["file"]),
    "nothing to find": lambda kb: kb.find("Bat(hall)"),
    "condition that is a number": lambda kb: kb.probability("a", given=0),
}


@pytest.mark.parametrize("name", BAD_CALLS)
def test_bad_arguments(name):
    kb = rooms_kb("a")
    with pytest.raises(WumpusError):
        BAD_CALLS[name](kb)
    assert (len(kb.atoms()), kb.count_models()) == (7, 64)
