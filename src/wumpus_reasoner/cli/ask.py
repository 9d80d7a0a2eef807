"""`wumpus ask`: describe a position, and question it."""

from typing import Annotated

import typer

from wumpus_reasoner.cli import events, options
from wumpus_reasoner.rules import values
from wumpus_reasoner.rules.loading import load_rules

EXAMPLES = """\b
Examples:
  wumpus ask --saw 1,1 --saw 2,1:breeze
  wumpus ask --saw 1,1 --saw 2,1:breeze --saw 1,2:breeze 'Pit(2,2)'
  wumpus ask --saw 1,1:stench --shot 1,1:east 'Wumpus(1,2)'
"""


def ask(
    context: typer.Context,
    sentence: Annotated[
        str | None,
        typer.Argument(metavar="SENTENCE", help="In quotes, such as 'Pit(2,2) | Pit(3,1)'."),
    ] = None,
    size: Annotated[
        str | None,
        typer.Option(metavar="WxH|hidden", help="The cave's size. By default, as the rules say."),
    ] = None,
    saw: events.SawOption = None,
    bump: events.BumpOption = None,
    shot: events.ShotOption = None,
    grab: events.GrabOption = None,
    tell: events.TellOption = None,
    start: Annotated[
        str | None,
        typer.Option(metavar="X,Y", help="Where the agent began, if not as the rules say."),
    ] = None,
    rules: options.RulesOption = None,
    settings: options.SetOption = None,
    limit: options.LimitOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Say what is known about a position, and why.

    With a sentence: its verdict, its exact probability and the reasons. With none: the risk in
    every cell. --saw, --bump, --shot, --grab and --tell can be repeated, and happen in the order
    given.
    """
    from wumpus_reasoner.agent.reasoner import Reasoner
    from wumpus_reasoner.cli import beliefs
    from wumpus_reasoner.cli.closeup import Sensed

    game, limits = options.read_rules(rules, settings), options.read_limits(limit)
    width = height = None
    if size is not None and size.strip().lower() == "hidden":
        game = load_rules(game, size_known=False)
    elif size is not None:
        width, height = options.read_size(size)
    origin = None if start is None else values.pair(start, "--start")
    reasoner = Reasoner(width, height, game, start=origin, limits=limits)
    focus, sensed = origin, Sensed()
    for event in events.in_order(context, saw=saw, bump=bump, shot=shot, grab=grab, tell=tell):
        focus = events.apply(event, reasoner, sensed) or focus

    position = beliefs.Position(reasoner, settings, sensed, focus)
    if sentence is None:
        beliefs.show_beliefs(position, as_json=as_json)
    else:
        beliefs.show_answer(position, sentence, as_json=as_json)
