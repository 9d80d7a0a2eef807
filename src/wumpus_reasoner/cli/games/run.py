"""`wumpus run`: watch an agent play."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wumpus_reasoner.cli import options
from wumpus_reasoner.cli.failures import BAD_INPUT, report
from wumpus_reasoner.cli.screen.progress import progress
from wumpus_reasoner.errors import WumpusError, printable
from wumpus_reasoner.rules.grid import Cell
from wumpus_reasoner.rules.loading import setting
from wumpus_reasoner.rules.ruleset import RuleSet

if TYPE_CHECKING:
    from wumpus_reasoner.worlds.world import World

EXAMPLES = """\b
Examples:
  wumpus run --explain
  wumpus run --seed 7 --size 6x6 --set pit_prior=0.1
  wumpus run my-worlds/ --json
"""


def run(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="FILE|FOLDER", help="World files, or folders of them."),
    ] = None,
    rules: options.RulesOption = None,
    settings: options.SetOption = None,
    agent: Annotated[
        str,
        typer.Option(
            "--agent",
            metavar="AGENT",
            help="Who plays: reasoner, cautious, textbook, a course's .py file, 'cmd:COMMAND' "
            "or MODULE:ATTRIBUTE.",
        ),
    ] = "reasoner",
    seconds: Annotated[
        float | None,
        typer.Option(metavar="S", help="The time that a file or command has for a move (10)."),
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help="Seeds the agent; with no files, generates a cave too."),
    ] = None,
    size: Annotated[
        str | None, typer.Option(metavar="WxH", help="Generate a cave of this size.")
    ] = None,
    file_format: options.FormatOption = None,
    start: options.FileStartOption = None,
    explain: Annotated[bool, typer.Option("--explain", help="Give reasons for each step.")] = False,
    limit: options.LimitOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Watch an agent play.

    With no files it plays the textbook's cave, or a generated one if --seed or --size is given.
    A file is played under the rules that its format suggests, unless --rules names others.
    """
    from wumpus_reasoner.arena.entrants import DEFAULT_SECONDS, load_agent
    from wumpus_reasoner.cli.games.commentary import Commentator
    from wumpus_reasoner.worlds.generator import generate_world
    from wumpus_reasoner.worlds.reading import format_named, load_worlds, world_files
    from wumpus_reasoner.worlds.world import textbook_cave

    @cache
    def rules_for(suggested: str | None) -> RuleSet:
        return options.read_rules(suggested if rules is None else rules, settings)

    limits = options.read_limits(limit)
    factory = load_agent(agent, DEFAULT_SECONDS if seconds is None else seconds)
    commentator = Commentator(factory, seed or 0, limits, settings, explain, as_json)
    if not paths:
        if start is not None:
            raise WumpusError("--start is for files; for a generated cave, use --set start=X,Y")
        if seed is None and size is None:
            world = textbook_cave()
        else:
            sides = None if size is None else options.read_size(size)
            world = generate_world(rules_for(None), seed=seed or 0, size=sides, limits=limits)
        commentator.play(world, rules_for(None), alone=True)
        return

    if size is not None:
        raise WumpusError("--size is for a generated cave; a file gives its own size")
    if file_format is not None:
        format_named(file_format)  # so that a misspelt one is reported once, not for each file
    chosen_start = options.read_start(start)
    rules_start = None if chosen_start else _start_in_rules(rules, settings)

    def worlds_in(file: Path) -> "list[World]":
        if rules_start:
            # A file that cannot start there keeps its own start, and the rules give way.
            with suppress(WumpusError):
                return load_worlds(file, format=file_format, start=rules_start, limits=limits)
        return load_worlds(file, format=file_format, start=chosen_start, limits=limits)

    files, faults = world_files(paths), 0
    with progress(len(files), "Playing") as bar:
        commentator.make_way = bar.hide
        for file in files:
            try:
                worlds = worlds_in(file)
            except WumpusError as error:
                worlds, faults = [], faults + 1
                bar.hide()
                report(error)
            for world in worlds:
                game = rules_for(world.rules)  # a fault in the rules is no file's, and ends the run
                try:
                    commentator.play(world, game, alone=len(files) == len(worlds) == 1)
                except WumpusError as error:
                    faults += 1
                    bar.hide()
                    report(f"{printable(world.name)}: {error}")
            bar.advance()
    commentator.summarise(faults)
    if faults:
        raise typer.Exit(BAD_INPUT)


def _start_in_rules(rules: str | None, settings: list[str] | None) -> Cell | None:
    """The start that --rules or --set asks for, if it is not the usual one."""
    if rules is None:  # the other settings may suit only the rules that a file will suggest
        settings = [text for text in settings or [] if setting(text)[0].strip().lower() == "start"]
    start = options.read_rules(rules, settings).start
    return None if start == RuleSet.start else start
