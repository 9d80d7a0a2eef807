"""The verdict, chance and reasons for a sentence, or for what may be in a cell."""

from contextlib import suppress

from wumpus_reasoner.errors import Contradiction, LimitExceeded, WumpusError
from wumpus_reasoner.kb.explanations import Proof
from wumpus_reasoner.rules.grid import Cell, inside, show_cell
from wumpus_reasoner.web.boards import cell_of, cells_named, ids_of
from wumpus_reasoner.web.explaining import chance_of, explained
from wumpus_reasoner.web.positions import Standpoint, about, game_of, standpoint_in
from wumpus_reasoner.web.schema import Answer, Claim, WhyRequest


def why(request: WhyRequest) -> Answer:
    if (request.cell is None) == (request.sentence is None):
        raise WumpusError("give either a cell or a sentence")
    position = request.position
    played = game_of(position) if position.percepts is None else None
    with standpoint_in(position, played) as standpoint:
        if standpoint.conflict:
            raise Contradiction(explained(standpoint.conflict, standpoint.extent))
        if request.cell is not None:
            return Answer(_cell_claims(standpoint, cell_of(request.cell)))
        with about(sentence := request.sentence or ""):
            return Answer([_claim(standpoint, sentence.strip(), sentence)])


def _cell_claims(standpoint: Standpoint, cell: Cell) -> list[Claim]:
    if not inside(cell, standpoint.extent):
        raise WumpusError(f"{show_cell(cell)} is not on the board")
    history = standpoint.reasoner._history
    # The board shows live wumpuses and gold that still lies there. Say so only once it matters.
    grabbed = history.grabbed(cell, len(history.deeds))
    predicates = {
        "Safe": "Safe",
        "Pit": "Pit",
        "Wumpus": "Alive" if history.kills else "Wumpus",
        "Gold": "Lying" if grabbed else "Gold",
    }
    claims = [_claim(standpoint, t, name + show_cell(cell)) for t, name in predicates.items()]
    return sorted(claims, key=_dullness)


def _dullness(claim: Claim) -> tuple[int, float]:
    """What is proved to be so leads, and then the likeliest hazard."""
    chance = claim.chance.value if claim.chance else 0
    if claim.verdict == "true":
        return 0, 0
    if claim.verdict == "unknown" and claim.title in ("Pit", "Wumpus"):
        return 1, -chance
    return 2, 0


def _claim(standpoint: Standpoint, title: str, sentence: str) -> Claim:
    reasoner, board = standpoint.reasoner, standpoint.extent
    reasons = [reasoner.explain(sentence)]
    printed = str(reasoner._resolve(sentence))
    claim = Claim(title, sentence, "unknown", None, ids_of(cells_named(printed), board), [])
    claim.verdict = reasoner.ask(sentence).value
    with suppress(LimitExceeded):
        claim.chance = chance_of(reasoner.probability(sentence))
        if not isinstance(reasons[0], Proof):
            reasons.insert(0, reasoner.explain_probability(sentence))
    claim.explanations = [explained(reason, board, standpoint.sensed) for reason in reasons]
    return claim
