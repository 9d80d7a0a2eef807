"""Cells as the page knows them. No other module here turns a cell into an id, or back."""

import re
from collections.abc import Iterable
from functools import lru_cache

from wumpus_reasoner.errors import WumpusError, excerpt
from wumpus_reasoner.rules import values
from wumpus_reasoner.rules.grid import Cell, Size, cells_of, inside, neighbours, show_cell
from wumpus_reasoner.web import bounds
from wumpus_reasoner.web.schema.requests import Cave, CellId, WorldSpec
from wumpus_reasoner.web.schema.scenes import Board, BoardCell
from wumpus_reasoner.worlds.world import World


def id_of(cell: Cell) -> CellId:
    return f"{cell[0]},{cell[1]}"


def ids_of(cells: Iterable[Cell], within: Size | None = None) -> list[CellId]:
    """With `within`, the cells of that board, each once."""
    if within:
        cells = dict.fromkeys(cell for cell in cells if inside(cell, within))
    return [id_of(cell) for cell in cells]


def cell_of(name: CellId) -> Cell:
    match = re.fullmatch(r"([1-9][0-9]{0,3}),([1-9][0-9]{0,3})", name)
    # A hidden size puts one more row and column on the board than are known to exist.
    if match is None or max(int(match[1]), int(match[2])) > bounds.SIDE + 1:
        raise WumpusError(f"{excerpt(name)} is not the id of a cell")
    return int(match[1]), int(match[2])


def cells_named(sentence: str) -> list[Cell]:
    """Those in a sentence as the library prints it."""
    return [(int(x), int(y)) for x, y in re.findall(r"\((\d+), ?(\d+)[,)]", sentence)]


def size_of(cave: Cave) -> Size:
    side = values.whole(1)
    return checked((side(cave.width, "the width"), side(cave.height, "the height")))


def checked(size: Size) -> Size:
    bounds.check(max(size), bounds.SIDE, "cells on a side")
    return size


@lru_cache(maxsize=16)
def board_of(size: Size) -> Board:
    return Board(
        "square",
        [
            BoardCell(id_of(cell), show_cell(cell), *cell, ids_of(neighbours(cell, size)))
            for cell in cells_of(size)
        ],
    )


def empty_board(cave: Cave) -> Board:
    return board_of(size_of(cave))


def spec_of(world: World) -> WorldSpec:
    things = (ids_of(sorted(cells)) for cells in (world.pits, world.wumpuses, world.gold))
    return WorldSpec(Cave(*world.size), id_of(world.start), *things)


def world_from(spec: WorldSpec) -> World:
    return World(
        *size_of(spec.cave),
        start=(1, 1) if spec.start is None else cell_of(spec.start),
        pits=map(cell_of, spec.pits),
        wumpuses=map(cell_of, spec.wumpuses),
        gold=map(cell_of, spec.gold),
    )
