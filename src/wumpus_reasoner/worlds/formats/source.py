"""A world file's lines, and the checks that every reader shares."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from wumpus_reasoner.errors import FileError, WumpusError, printable
from wumpus_reasoner.limits import Limits
from wumpus_reasoner.rules.grid import Cell, Size
from wumpus_reasoner.worlds.world import check_place

_COMMENT = re.compile(r"#|//")
_FIELD = re.compile(r"[^\s,;:=()\"\x1a]+")  # \x1a is the end-of-file mark of DOS editors
_INTEGER = re.compile(r"[+-]?[0-9]{1,30}")
_WORD = re.compile(r"[^\W\d_]{2}")


class Line(NamedTuple):
    number: int
    text: str
    fields: list[str]
    """In lower case, split at blanks and at the punctuation that people put between values."""


@dataclass(frozen=True)
class Source:
    path: str
    text: str
    limits: Limits

    @cached_property
    def lines(self) -> list[Line]:
        """Those that say something, without their comments."""
        found = []
        for number, whole in enumerate(self.text.split("\n"), 1):
            text = _COMMENT.split(whole, maxsplit=1)[0].strip()
            if fields := _FIELD.findall(text.lower()):
                found.append(Line(number, text, fields))
        return found

    def split_title(self, is_title: Callable[[Line], bool]) -> tuple[list[Line], list[Line]]:
        """The title lines at the top, and the rest."""
        lines = self.lines
        first = next((i for i, line in enumerate(lines) if not is_title(line)), len(lines))
        return lines[:first], lines[first:]

    def fault(self, line: Line | None, cause: str) -> FileError:
        return FileError(self.path, line.number if line else None, cause)

    def check_size(self, line: Line, size: Size) -> None:
        shown = f"{size[0]}x{size[1]}"
        if min(size) < 1:
            raise self.fault(line, f"a cave's sides must be at least 1, and this one is {shown}")
        place = f"{printable(self.path)}, line {line.number}"
        self.limits.check("cells", size[0] * size[1], f"{place}: a {shown} cave is too large")

    def check_place(self, line: Line, thing: str, cell: Cell, size: Size, start: Cell) -> None:
        try:
            check_place(thing, cell, size, start)
        except WumpusError as error:
            raise self.fault(line, str(error)) from None


def integers(fields: Sequence[str]) -> list[int] | None:
    """The fields as whole numbers, if every one is."""
    return [int(field) for field in fields] if all(map(_INTEGER.fullmatch, fields)) else None


def has_words(fields: Sequence[str]) -> bool:
    """A lone letter, as in "4x4", is more likely mistyped data than a word."""
    return any(map(_WORD.search, fields))


def share_of(lines: Sequence[Line], fits: Callable[[Line], bool]) -> float:
    """How many of the first lines fit a format, from 0 to 1."""
    sample = lines[:50]
    return sum(map(fits, sample)) / len(sample) if sample else 0.0
