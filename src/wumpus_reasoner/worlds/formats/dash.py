"""One character a cell, with no header. The start is not marked.

--P
WG-
---
"""

from wumpus_reasoner.worlds.formats import rows
from wumpus_reasoner.worlds.formats.source import Source
from wumpus_reasoner.worlds.world import World

# A is no part of the format, but its meaning is plain where someone adds one.
NOTATION = rows.Notation(list, "PWGA", "-_")


def resemblance(source: Source) -> float:
    sample = rows.page_of(source, NOTATION, 50).rows
    # Half of a row of "-.-.-" is dashes, too.
    split = sum("." in cells or "," in cells for _, cells in sample)
    if 2 * split > len(sample):
        return 0.0
    return rows.share_known(sample, lambda _, cell: NOTATION.knows(cell))


def read(source: Source) -> list[World]:
    page = rows.page_of(source, NOTATION)
    if len({len(cells) for _, cells in page.rows}) > 1:
        # Blanks are stray, unless they split rows such as "- WG -" into equal numbers of cells.
        spaced = [rows.Row(line, line.text.upper().split()) for line, _ in page.rows]
        is_even = {len(cells) for _, cells in spaced} == {len(spaced[0].cells)} - {1}
        if is_even and all(c.isalpha() or len(c) == 1 for _, cells in spaced for c in cells):
            page = page._replace(rows=spaced)
    return [rows.read_rows(source, page, NOTATION, wants_start=False)]


def write(world: World) -> str:
    letters = rows.letters_of(world)
    del letters["A"]
    return "".join("".join(row) + "\n" for row in rows.drawn(world.size, letters, "-"))
