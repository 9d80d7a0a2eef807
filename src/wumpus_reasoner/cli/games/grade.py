"""`wumpus grade`: play somebody's agent, and judge its moves."""

from functools import cache
from typing import Annotated

import typer

from wumpus_reasoner.cli import options
from wumpus_reasoner.cli.failures import BAD_INPUT, report
from wumpus_reasoner.cli.games.run import _start_in_rules
from wumpus_reasoner.cli.screen.progress import progress
from wumpus_reasoner.errors import WumpusError, printable
from wumpus_reasoner.rules import values
from wumpus_reasoner.rules.ruleset import RuleSet

EXAMPLES = """\b
Examples:
  wumpus grade MyAI.py --count 100
  wumpus grade Agent.py my-worlds/ --explain
  wumpus grade "cmd:python bot.py" --seed 7 --json
"""


def grade(
    agent: Annotated[
        str,
        typer.Argument(
            metavar="AGENT",
            help="A UCI MyAI.py, a WSU Agent.py, 'cmd:COMMAND', MODULE:ATTRIBUTE or a built-in.",
        ),
    ],
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="FILE|FOLDER", help="World files, or folders of them."),
    ] = None,
    rules: options.RulesOption = None,
    settings: options.SetOption = None,
    count: Annotated[
        int | None, typer.Option("--count", "-n", metavar="N", help="Generate this many caves.")
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help="Seeds the agent; with no files, the caves too."),
    ] = None,
    size: Annotated[
        str | None, typer.Option(metavar="WxH", help="Generate caves of this size.")
    ] = None,
    file_format: options.FormatOption = None,
    start: options.FileStartOption = None,
    seconds: Annotated[
        float | None,
        typer.Option(metavar="S", help="The time that a file or command has for a move (10)."),
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Among many games, give every blunder's proof.")
    ] = False,
    limit: options.LimitOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Play somebody's agent, and judge each of its moves.

    With no files it plays the textbook's cave, or generated ones if --count, --seed or --size is
    given. This is not a sandbox: the agent can do all that you can, so run only code you trust.
    """
    from wumpus_reasoner.arena.crews import Alone
    from wumpus_reasoner.arena.entrants import DEFAULT_SECONDS, load_agent
    from wumpus_reasoner.arena.tournament import Fixture
    from wumpus_reasoner.cli.games import fixtures
    from wumpus_reasoner.cli.games.reviews import Reviewer
    from wumpus_reasoner.worlds.generator import generate_world
    from wumpus_reasoner.worlds.reading import format_named, world_files
    from wumpus_reasoner.worlds.world import textbook_cave

    @cache
    def rules_for(suggested: str | None) -> RuleSet:
        return options.read_rules(suggested if rules is None else rules, settings)

    limits, faults = options.read_limits(limit), 0
    factory = load_agent(agent, DEFAULT_SECONDS if seconds is None else seconds)
    if paths:
        if count is not None or size is not None:
            raise WumpusError("--count and --size are for generated caves, not files")
        if file_format is not None:
            format_named(file_format)
        chosen = options.read_start(start)
        ruled = None if chosen else _start_in_rules(rules, settings)
        reader = fixtures.Reader(file_format, chosen, ruled, limits)
        games, faults = fixtures.from_files(world_files(paths), reader, rules_for, Alone())
    else:
        if start is not None or file_format is not None:
            raise WumpusError("--start and --format are for files, and none are given")
        game = rules_for(getattr(factory, "course", None))
        sides = None if size is None else options.read_size(size)
        if count is not None:
            count = values.whole(1)(count, "--count")
            games = fixtures.from_seed(game, count, seed or 0, sides, limits)
        elif seed is None and size is None:
            games = [Fixture(textbook_cave(), game)]
        else:
            games = [Fixture(generate_world(game, seed=seed or 0, size=sides, limits=limits), game)]

    fixtures.warn_of_misfits(games)
    in_full = explain or len(games) == 1
    with progress(len(games), "Grading") as bar:
        reviewer = Reviewer(factory, seed or 0, limits, in_full, as_json, bar.hide)
        for world, game in games:
            try:
                reviewer.review(world, game)
            except WumpusError as error:
                if not paths:
                    raise  # every generated cave would fail alike
                faults += 1
                bar.hide()
                report(f"{printable(world.name)}: {error}")
            bar.advance()
    reviewer.summarise(faults)
    if faults:
        raise typer.Exit(BAD_INPUT)
