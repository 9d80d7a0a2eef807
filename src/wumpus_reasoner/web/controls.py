"""What a player can do next, as buttons and as steps to neighbouring cells."""

from wumpus_reasoner.rules import moves
from wumpus_reasoner.rules.actions import COMPASS_MOVES, Action
from wumpus_reasoner.rules.grid import HEADINGS, Size, ahead, inside
from wumpus_reasoner.web.boards import id_of
from wumpus_reasoner.web.schema.scenes import LegalAction, Move
from wumpus_reasoner.worlds.simulator import Game

TURNS = [[], [Action.TURN_LEFT], [Action.TURN_LEFT] * 2, [Action.TURN_RIGHT]]
"""By the number of quarter turns to the left."""


def label_of(action: Action) -> str:
    return action.name.replace("_", " ").capitalize()


def legal_actions(game: Game) -> list[LegalAction]:
    return [_described(action, game) for action in moves.actions_in(game.rules)]


def steps(game: Game, board: Size) -> list[Move]:
    """`board` and not the world says where the walls are, since its size may be hidden."""
    found = []
    for way in HEADINGS:
        lefts = (HEADINGS.index(way) - HEADINGS.index(game.heading)) % 4
        turning = game.rules.moves == "heading"
        actions = [*TURNS[lefts], Action.FORWARD] if turning else [COMPASS_MOVES[way]]
        target = ahead(game.cell, way)
        cell = id_of(target) if inside(target, board) else None
        found.append(Move(way.value, cell, [action.name for action in actions]))
    return found


def _described(action: Action, game: Game) -> LegalAction:
    names = action.name, label_of(action)
    if way := moves.step_direction(action, game.heading):
        return LegalAction(*names, "move", way.value)
    if way := moves.shot_direction(action, game.heading):
        return LegalAction(*names, "shoot", way.value)
    if action in moves.TURNS:
        return LegalAction(*names, "turn", "left" if moves.TURNS[action] > 0 else "right")
    if action is Action.GRAB:
        return LegalAction(*names, "grab", None)
    return LegalAction(*names, "climb" if action is Action.CLIMB else "wait", None)
