"""What the formats that draw the cave in rows of letters share. The top row comes first."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from wumpus_reasoner.errors import excerpt
from wumpus_reasoner.rules.grid import Cell, Size, show_cell
from wumpus_reasoner.text import listing, plural
from wumpus_reasoner.worlds.formats.source import (
    CORNER,
    Find,
    Line,
    Source,
    signs_warning,
    title_warning,
)
from wumpus_reasoner.worlds.world import World

THINGS = {"A": "start", "W": "wumpus", "P": "pit", "G": "gold"}

_SIDES = re.compile(r"(?:(?:N|SIZE)[:=]?)?([0-9]{1,30})(?:\.0*|[X×,;]([0-9]{1,30}))?")
_WORD = re.compile(r"[^\W\d_]{3,}|[^\W\x00-\x7f]{2}")
_RULING = re.compile(r"([-=_*~+])\1{2,}")


class Row(NamedTuple):
    line: Line
    cells: list[str]


@dataclass(frozen=True)
class Notation:
    split: Callable[[str], list[str]]
    """A `squeezed` line's cells."""
    letters: str
    empty: str
    """The marks that stand for nothing; the usual one first."""

    def knows(self, cell: str) -> bool:
        return not cell.strip(self.letters + self.empty)

    def row(self, line: Line) -> Row:
        return Row(line, self.split(squeezed(line.text)))


class Page(NamedTuple):
    """A file without its title."""

    size_line: Line | None
    sides: list[int]
    rows: list[Row]
    doubtful_titles: Sequence[Line] = ()
    """Those that could also be a mistyped row."""


def squeezed(text: str) -> str:
    """In capitals, without blanks, and without the quotes and padding that spreadsheets add."""
    return "".join(text.upper().replace('"', "").split()).rstrip(",;\x1a")


def page_of(source: Source, notation: Notation, most: int | None = None) -> Page:
    """Find the rows, or the first `most` of them."""
    lines = source.lines
    width = _commonest([len(notation.row(line).cells) for line in lines[-9:]])

    def is_title(line: Line) -> bool:
        cells = notation.row(line).cells
        known = [cell for cell in cells if cell and notation.knows(cell)]
        # A row with a slip in it must get its message, and not vanish as a title.
        if len(cells) == width and 2 * len(known) >= width > 1 and set(known) & set(notation.empty):
            return False
        if _RULING.fullmatch(squeezed(line.text)):
            return not known or (line is not lines[0] and len(cells) != width)
        words = _WORD.findall(line.text.upper())
        is_label = not known and any(map(str.isdigit, line.text))  # such as "v1.0"
        return _sides(line) is None and (is_label or not all(map(notation.knows, words)))

    titles, body = source.split_title(is_title)
    sides = _sides(body[0]) if body else None
    size_line, body = (body[0], body[1:]) if sides else (None, body)
    # A size line vouches for the number of rows.
    doubtful = [t for t in titles[-1:] if not sides and len(notation.row(t).cells) == width > 1]
    return Page(size_line, sides or [], [notation.row(line) for line in body[:most]], doubtful)


def share_known(rows: Sequence[Row], knows: Callable[[Row, str], bool]) -> float:
    """How many of the first cells of these rows are well formed, from 0 to 1."""
    shares = [
        sum(knows(row, cell) for cell in cells) / len(cells) if (cells := row.cells[:50]) else 0
        for row in rows
    ]
    return sum(shares) / len(shares) if shares else 0.0


def usual_width(rows: Sequence[Row]) -> int:
    """That of most rows, so that the odd one is blamed even if it is the first."""
    return _commonest([len(row.cells) for row in rows])


def measure(source: Source, page: Page) -> Size:
    """The size of rows that are all alike, agree with any size line, and are within limits."""
    size_line, sides, rows, _ = page
    if size_line:
        source.check_size(size_line, (sides[0], sides[-1]))
    if not rows:
        raise source.fault(size_line, "there are no rows of cells")
    width = sides[0] if len(sides) == 1 else usual_width(rows)
    for line, cells in rows:
        if len(cells) != width:
            rule = "the size line says" if len(sides) == 1 else "other rows have"
            cause = f"this row has {plural(len(cells), 'cell')}, but {rule} {width}"
            raise source.fault(line, f"{cause}: {excerpt(line.text)}")
    size = width, len(rows)
    if sides and sorted(size) != sorted([sides[0], sides[-1]]):
        cause = f"this line promises a {sides[0]}x{sides[-1]} cave, but there are "
        raise source.fault(size_line, f"{cause}{plural(len(rows), 'row')} of {width}")
    source.check_size(rows[0].line, size)
    return size


def read_rows(source: Source, page: Page, notation: Notation, *, wants_start: bool = True) -> World:
    size = measure(source, page)
    found: list[Find] = []
    signs: dict[str, set[Cell]] = {"B": set(), "S": set()}
    repeats = []
    for y, (line, cells) in zip(range(size[1], 0, -1), page.rows, strict=True):
        for x, cell in enumerate(cells, 1):
            if not notation.knows(cell):
                stranger = cell.strip(notation.letters + notation.empty)[0]
                raise source.fault(
                    line,
                    f"unknown letter {excerpt(stranger)} at {show_cell((x, y))}; a cell is "
                    f"'{notation.empty[0]}' or has {listing(notation.letters, 'or')}",
                )
            for letter in dict.fromkeys(cell.strip(notation.empty)):
                if letter in THINGS:
                    found.append(Find(line, THINGS[letter], (x, y)))
                    if cell.count(letter) > 1:
                        repeats.append(f"{letter} at {show_cell((x, y))}")
                elif letter in signs:
                    signs[letter].add((x, y))

    warnings = [f"Counted a repeated letter once: {listing(repeats, most=2)}."] if repeats else []
    warnings += map(title_warning, page.doubtful_titles)
    if wants_start and not source.start and all(find.thing != "start" for find in found):
        warnings.append(f"There is no A, so the start is {show_cell(CORNER)}.")
    world = source.world(size, found, warnings)
    if "B" in notation.letters and (wrong := signs_warning(world, signs["B"], signs["S"])):
        return replace(world, warnings=(*world.warnings, *wrong))
    return world


def letters_of(world: World) -> dict[str, frozenset[Cell]]:
    things = {"start": frozenset([world.start]), **world.things}
    return {letter: things[thing] for letter, thing in THINGS.items()}


def drawn(size: Size, letters: Mapping[str, frozenset[Cell]], empty: str) -> list[list[str]]:
    """The text of each cell, from the cells that bear each letter."""
    texts: dict[Cell, str] = defaultdict(str)
    for letter, cells in letters.items():
        for cell in cells:
            texts[cell] += letter
    return [
        [texts.get((x, y), empty) for x in range(1, size[0] + 1)] for y in range(size[1], 0, -1)
    ]


def joined(rows: Sequence[Sequence[str]], separator: str) -> str:
    """A lone cell gets a separator too, since that is what the format is told by."""
    return "".join(separator.join(row) + separator * (len(row) == 1) + "\n" for row in rows)


def _sides(line: Line) -> list[int] | None:
    text = re.sub(r"(?<=[0-9])\s+(?=[0-9])", ",", line.text)
    match = _SIDES.fullmatch(squeezed(text))
    return [int(side) for side in match.groups() if side] if match else None


def _commonest(numbers: Sequence[int]) -> int:
    return Counter(numbers).most_common(1)[0][0] if numbers else 0
