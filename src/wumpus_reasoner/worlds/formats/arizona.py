"""Arizona's .lay files. Cells are split by commas, and may hold several letters.

.,.,P
W,G,.
A,.,.
"""

import re

from wumpus_reasoner.worlds.formats import rows
from wumpus_reasoner.worlds.formats.source import Source
from wumpus_reasoner.worlds.world import World

_COMMA = re.compile("[,;]")  # some spreadsheets save with semicolons
_CELL = re.compile(r"[.-]|[AWPG]+")
NOTATION = rows.Notation(_COMMA.split, "AWPG", ".-")


def resemblance(source: Source) -> float:
    return rows.share_known(
        rows.page_of(source, NOTATION, 50).rows,
        lambda row, cell: bool(_CELL.fullmatch(cell) and _COMMA.search(row.line.text)),
    )


def read(source: Source) -> list[World]:
    page = rows.page_of(source, NOTATION)
    for line, cells in page.rows:
        # A row of such cells could not be told from a blank line, and would go missing.
        if "" in cells:
            raise source.fault(line, f"cell {cells.index('') + 1} is blank; write '.' for nothing")
    return [rows.read_rows(source, page, NOTATION)]


def write(world: World) -> str:
    return rows.joined(rows.drawn(world.size, rows.letters_of(world), "."), ",")
