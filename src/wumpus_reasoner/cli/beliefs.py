"""What `wumpus ask` prints."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from wumpus_reasoner.agent.reasoner import Reasoner
from wumpus_reasoner.cli.closeup import Sensed, closeup
from wumpus_reasoner.cli.maps import show_map
from wumpus_reasoner.cli.options import rules_in_words
from wumpus_reasoner.cli.terminal import say, say_json, say_prose
from wumpus_reasoner.errors import LimitExceeded
from wumpus_reasoner.kb.theory import Verdict
from wumpus_reasoner.picture import Picture
from wumpus_reasoner.rules.grid import Cell, neighbours, show_cell
from wumpus_reasoner.text import chance_in_words, exact

MOST_ROWS = 12
COLUMNS = ("pit", "wumpus", "risk")


class Position(NamedTuple):
    reasoner: Reasoner
    settings: list[str] | None
    sensed: Sensed
    focus: Cell | None
    """Where the last event happened."""

    def title(self) -> str:
        size = self.reasoner.size
        cave = "A cave of hidden size" if size is None else f"Cave {size[0]}x{size[1]}"
        return f"{cave}, {rules_in_words(self.reasoner.rules, self.settings)}"

    def to_json(self) -> dict[str, Any]:
        return {"rules": self.reasoner.rules.name, "size": self.reasoner.size}


def show_answer(position: Position, sentence: str, *, as_json: bool) -> None:
    reasoner = position.reasoner
    verdict, explanation = reasoner.ask(sentence), reasoner.explain(sentence)
    chance = working = overrun = None
    try:
        chance = reasoner.probability(sentence)
        if verdict is Verdict.UNKNOWN:
            working = reasoner.explain_probability(sentence)
    except LimitExceeded as error:
        overrun = error  # a verdict needs no counting, so it is still worth giving
    if as_json:
        answer = {
            "sentence": sentence,
            "verdict": verdict.value,
            "probability": None if chance is None else exact(chance),
            "decimal": None if chance is None else float(chance),
            "explanation": explanation.to_json(),
            "working": working and working.to_json(),
        }
        say_json(position.to_json() | answer)
    else:
        say(position.title())
        show_map(closeup(reasoner, position.sensed), _first_cell(sentence) or position.focus)
        say(f"\nVerdict: {verdict}")
        say(f"Probability: {'not counted' if chance is None else chance_in_words(chance)}")
        say_prose(f"\n{explanation}" + (f"\n\n{working}" if working else ""))
    if overrun:
        raise overrun


def show_beliefs(position: Position, *, as_json: bool) -> None:
    if as_json:
        say_json(position.to_json() | {"cells": list(_cells_as_json(position.reasoner.picture()))})
    else:
        say(position.title())
        picture = closeup(position.reasoner, position.sensed)
        show_map(picture, position.focus)
        _show_frontier(picture, set(position.sensed), position.focus or (1, 1))


def _first_cell(sentence: str) -> Cell | None:
    found = re.search(r"\(\s*([0-9]{1,9})\s*,\s*([0-9]{1,9})\s*\)", sentence)
    return (int(found[1]), int(found[2])) if found else None


def _cells_as_json(picture: Picture) -> Iterator[dict[str, Any]]:
    for cell, tile in sorted(picture.tiles.items()):
        chances = {name: exact(chance) for name, chance in (tile.chances or {}).items()}
        yield {"cell": cell, "marks": sorted(tile.marks), **chances}


def _show_frontier(picture: Picture, visited: set[Cell], focus: Cell) -> None:
    """The map rounds and adds up. Here are the exact parts, for the cells to enter next."""
    size = picture.width, picture.height
    frontier = {near for cell in visited for near in neighbours(cell, size)} - visited
    nearest = sorted(frontier, key=lambda c: (abs(c[0] - focus[0]) + abs(c[1] - focus[1]), c))
    rows = [
        [show_cell(cell), *(chance_in_words(chances[name]) for name in COLUMNS)]
        for cell in sorted(nearest[:MOST_ROWS])
        if (chances := picture.tiles[cell].chances)
    ]
    if not rows:
        return
    rows.insert(0, ["next door", *COLUMNS])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    say()
    for row in rows:
        say("   ".join(map(str.ljust, row, widths)).rstrip())
    if len(nearest) > MOST_ROWS:
        say(f"and {len(nearest) - MOST_ROWS:,} more; --json gives every cell")
