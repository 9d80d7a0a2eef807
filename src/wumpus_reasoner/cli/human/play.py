"""`wumpus play`: explore a cave yourself."""

import random
from typing import Annotated

import typer

from wumpus_reasoner.cli import options
from wumpus_reasoner.errors import FileError, WumpusError
from wumpus_reasoner.text import plural

EXAMPLES = """\b
Examples:
  wumpus play
  wumpus play --rules becker --seed 7
  echo 'f l h' | wumpus play cave.txt
"""


def play(
    path: Annotated[str | None, typer.Argument(metavar="FILE", help="A world file.")] = None,
    rules: options.RulesOption = None,
    settings: options.SetOption = None,
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help="Seeds the hints; with no file, picks the cave too."),
    ] = None,
    size: Annotated[
        str | None, typer.Option(metavar="WxH", help="Generate a cave of this size.")
    ] = None,
    number: Annotated[
        int | None, typer.Option("--world", metavar="N", help="Which of a file's worlds to play.")
    ] = None,
    file_format: options.FormatOption = None,
    start: options.FileStartOption = None,
    limit: options.LimitOption = None,
) -> None:
    """Play a cave yourself, with a hint and its reason on request.

    With no file and no seed, each game has a new cave. Commands are read from standard input.
    """
    from wumpus_reasoner.cli.human.expedition import Expedition
    from wumpus_reasoner.worlds.generator import generate_world
    from wumpus_reasoner.worlds.reading import load_worlds

    limits = options.read_limits(limit)
    if path is None:
        if number is not None or file_format is not None or start is not None:
            raise WumpusError("--world, --format and --start are for a file; name one")
        seed = random.randrange(100_000) if seed is None else seed
        chosen = options.read_rules(rules, settings)
        sides = None if size is None else options.read_size(size)
        world = generate_world(chosen, seed=seed, size=sides, limits=limits)
    else:
        if size is not None:
            raise WumpusError("--size is for a generated cave; a file gives its own size")
        worlds = load_worlds(
            path, format=file_format, start=options.read_start(start), limits=limits
        )
        if number is not None and not 1 <= number <= len(worlds):
            held = plural(len(worlds), "world")
            raise FileError(path, None, f"there is no world {number}; this file holds {held}")
        world = worlds[(number or 1) - 1]
        chosen = options.read_rules(world.rules if rules is None else rules, settings)
    Expedition(world, chosen, seed or 0, limits).play(options.rules_in_words(chosen, settings))
