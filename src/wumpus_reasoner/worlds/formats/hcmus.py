"""HCMUS CSC14003's maps. Cells are split by dots; B is a breeze and S a stench.

3
S.B.P
W.GS.B
AS.-.-
"""

import re
from dataclasses import replace

from wumpus_reasoner.errors import excerpt
from wumpus_reasoner.worlds.formats import rows
from wumpus_reasoner.worlds.formats.source import Source
from wumpus_reasoner.worlds.world import World

LATER_ITEMS = {
    "P_G": "poison gas",
    "H_P": "a healing potion",
    "W_H": "the whiff of poison gas",
    "G_L": "the glow of a potion",
}
_LATER_ITEM = re.compile("|".join(LATER_ITEMS))
_LISTING_COMMA = re.compile(r"(?<=[A-Z]),(?=[A-Z])")  # as in "B,S"
_JOINED = re.compile(r"[A-Z]_[A-Z]")


def _split(text: str) -> list[str]:
    return _LISTING_COMMA.sub("", text).split(".")


NOTATION = rows.Notation(_split, "AWPGBS", "-_")


def resemblance(source: Source) -> float:
    return rows.share_known(
        rows.page_of(source, NOTATION, 50).rows,
        lambda row, cell: len(row.cells) > 1 and NOTATION.knows(_LATER_ITEM.sub("", cell)),
    )


def read(source: Source) -> list[World]:
    page = rows.page_of(source, NOTATION)
    for line, _ in page.rows:
        text = rows.squeezed(line.text)
        if item := _LATER_ITEM.search(text):
            cause = f"{item[0]} is {LATER_ITEMS[item[0]]}, from a later game that is not supported"
            raise source.fault(line, cause)
        if item := _JOINED.search(text):
            raise source.fault(line, f"unknown item {excerpt(item[0])}")

    width = _width(page)
    page = page._replace(rows=[_without_stray_dot(row, width) for row in page.rows])
    world = rows.read_rows(source, page, NOTATION)
    if not page.sides and world.width != world.height:
        warning = f"The cave is {world.width}x{world.height}, not square; is a row missing?"
        world = replace(world, warnings=(*world.warnings, warning))
    return [world]


def write(world: World) -> str:
    letters = rows.letters_of(world) | {
        "B": frozenset(world.around(world.pits)),
        "S": frozenset(world.around(world.wumpuses)),
    }
    return f"{world.width}\n" + rows.joined(rows.drawn(world.size, letters, "-"), ".")


def _width(page: rows.Page) -> int:
    """A cell may be empty, so only the width says whether a final dot is stray."""
    if len(page.sides) == 1:
        return page.sides[0]
    side = len(page.rows)
    if rows.usual_width([_without_stray_dot(row, side) for row in page.rows]) == side:
        return side
    # Not square: a final dot on every row is a habit, and not a column of empty cells.
    return rows.usual_width(page.rows) - all(not cells[-1] for _, cells in page.rows)


def _without_stray_dot(row: rows.Row, width: int) -> rows.Row:
    return rows.Row(row.line, row.cells[:width]) if row.cells[width:] == [""] else row
