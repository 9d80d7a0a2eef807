"""Worlds from files, in whichever format they turn out to be."""

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from wumpus_reasoner.errors import FileError, WumpusError, excerpt
from wumpus_reasoner.limits import DEFAULT_LIMITS, Limits
from wumpus_reasoner.rules.grid import Cell, as_cell
from wumpus_reasoner.text import PathLike, listing, read_text
from wumpus_reasoner.worlds.formats.catalogue import FORMATS, Format, format_named
from wumpus_reasoner.worlds.formats.source import Source
from wumpus_reasoner.worlds.rooms.world import AnyWorld

LEAST_RESEMBLANCE = 0.5
SAMPLE = 100_000
"""Characters enough to tell a format by, so that a long file is not read once for each."""


def load_worlds(
    path: PathLike,
    *,
    format: str | None = None,
    start: Cell | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> list[AnyWorld]:
    """Every world in a file. The format is detected from the content unless it is named.

    `start` replaces (1, 1) as the start of each world whose file does not mark one.
    """
    path = _as_path(path)
    chosen = None if format is None else format_named(format)
    start = None if start is None else as_cell(start)
    if os.path.isdir(path) and not _files_in(path):
        raise FileError(path, None, "this folder holds no files")
    # Joining files, or putting a title above one, leaves a byte-order mark in the middle.
    source = Source(path, read_text(path, limits).replace("\ufeff", ""), limits, start)
    if not source.text.strip():
        raise source.fault(None, "this file is empty")
    chosen = chosen or detect_format(source)
    worlds = chosen.read(source)
    return [
        replace(
            world,
            name=path if len(worlds) == 1 else f"{path}#{number}",
            rules=world.rules or chosen.rules,
        )
        for number, world in enumerate(worlds, 1)
    ]


def world_files(paths: Iterable[PathLike] | PathLike) -> list[Path]:
    """The paths in order, with each folder replaced by the files under it, hidden ones apart.

    A missing path or an empty folder stays in the list. Loading it reports the fault, and the
    other files can still be played.
    """
    if isinstance(paths, str | os.PathLike):
        paths = [paths]
    return [file for path in map(_as_path, paths) for file in _files_in(path) or [Path(path)]]


def detect_format(source: Source) -> Format:
    if len(source.text) > SAMPLE:
        source = replace(source, text=source.text[:SAMPLE])
    best = max(FORMATS.values(), key=lambda candidate: candidate.resemblance(source))
    if best.resemblance(source) < LEAST_RESEMBLANCE:
        raise source.fault(
            source.lines[0] if source.lines else None,
            f"this does not look like a world in {listing(list(FORMATS), 'or')} format; "
            "if it is one, name its format to learn what is wrong",
        )
    return best


def _as_path(path: PathLike) -> str:
    if not isinstance(path, str | os.PathLike):
        raise WumpusError(f"a world file is named by its path, not {excerpt(path)}")
    return os.fspath(path)


def _files_in(top: str) -> list[Path]:
    if not os.path.isdir(top):
        return []
    found: list[Path] = []
    # A folder that cannot be listed is kept, so that its worlds do not go missing in silence.
    for folder, folders, names in os.walk(top, onerror=lambda e: found.append(Path(e.filename))):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found.extend(Path(folder, name) for name in names if not name.startswith("."))
    return sorted(found, key=lambda path: [_natural_order(part) for part in path.parts])


def _natural_order(name: str) -> tuple[list[str | int], str]:
    """Puts world2 before world10."""
    pieces = re.split(r"([0-9]+)", name.casefold())
    return [int(piece) if i % 2 else piece for i, piece in enumerate(pieces)], name
