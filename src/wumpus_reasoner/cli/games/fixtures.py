"""A tournament's worlds, each with the rules that it is played under."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from wumpus_reasoner.arena.crews import Alone, Crew, share_out
from wumpus_reasoner.arena.fitting import fit_rules
from wumpus_reasoner.arena.tournament import Fixture
from wumpus_reasoner.cli.failures import report
from wumpus_reasoner.cli.screen.progress import progress
from wumpus_reasoner.cli.screen.terminal import warn
from wumpus_reasoner.errors import WumpusError, printable
from wumpus_reasoner.limits import Limits
from wumpus_reasoner.rules.grid import Cell, Size
from wumpus_reasoner.rules.ruleset import RuleSet
from wumpus_reasoner.text import listing, plural
from wumpus_reasoner.worlds.generator import generate_world, seeds_from
from wumpus_reasoner.worlds.reading import load_worlds
from wumpus_reasoner.worlds.world import World

# Fewer files than this are read before a worker could start.
FILES_WORTH_SHARING = 1000
MOST_REMARKS, MOST_NOTES_ON_FILES = 10, 2


@dataclass(frozen=True)
class Reader:
    format: str | None
    start: Cell | None
    rules_start: Cell | None
    limits: Limits

    def read(self, file: Path) -> list[World] | str:
        """The file's worlds, or what is wrong with it."""
        # A file that cannot start where the rules do keeps its own start.
        starts = [self.rules_start, self.start] if self.rules_start else [self.start]
        for start in starts:
            try:
                return load_worlds(file, format=self.format, start=start, limits=self.limits)
            except WumpusError as error:
                fault = str(error)
        return fault


def from_files(
    files: list[Path], reader: Reader, rules_for: Callable[[str | None], RuleSet], crew: Crew
) -> tuple[list[Fixture], int]:
    """The fixtures in order, and the number of bad files, which are reported."""
    read: dict[int, list[World] | str] = {}
    readers = crew if len(files) >= FILES_WORTH_SHARING else Alone()
    with progress(len(files), "Reading") as bar:
        for finished in share_out(readers, reader.read, dict(enumerate(files))):
            read |= finished
            for _ in finished:
                bar.advance()
    fixtures, faults = [], 0
    for _, worlds in sorted(read.items()):
        if isinstance(worlds, str):
            report(worlds)
            faults += 1
        else:
            fixtures += [Fixture(world, rules_for(world.rules)) for world in worlds]
    return fixtures, faults


def from_seed(
    rules: RuleSet, count: int, seed: int, size: Size | None, limits: Limits
) -> list[Fixture]:
    """The same worlds as `wumpus generate` makes from this seed."""
    cells = max(width * height for width, height in ([size] if size else rules.size_prior()))
    limits.check("cells", cells, f"a cave of {cells:,} cells is too large")
    limits.check("work", count * cells, f"{plural(count, 'world')} of {cells:,} cells are too many")
    fixtures = []
    with progress(count, "Generating") as bar:
        for each in islice(seeds_from(seed), count):
            world = generate_world(rules, seed=each, size=size, limits=limits)
            fixtures.append(Fixture(world, rules))
            bar.advance()
    return fixtures


def warn_of_misfits(fixtures: Iterable[Fixture]) -> None:
    # Apart, so that many small notes on files cannot crowd out a loosened rule.
    of_files, of_rules = defaultdict(list), defaultdict(list)
    for world, rules in fixtures:
        for note in world.warnings:
            of_files[note].append(world.name)
        for note in fit_rules(rules, world)[1]:
            of_rules[note].append(world.name)
    remark("warning", of_files, MOST_NOTES_ON_FILES)
    remark("warning", of_rules)


def remark(kind: str, worlds: Mapping[str, list[str]], most: int = MOST_REMARKS) -> None:
    """Say each thing once, however many worlds it is true of."""
    for note, names in islice(worlds.items(), most):
        warn(f"{kind}: {printable(listing(names, most=1))}: {printable(note)}")
    if len(worlds) > most:
        rest = {name for names in islice(worlds.values(), most, None) for name in names}
        warn(f"{kind}: {len(worlds) - most:,} more not shown, about {plural(len(rest), 'world')}")
