"""The list of commands."""

from typing import Annotated

import typer

from wumpus_reasoner import __version__
from wumpus_reasoner.cli import ask, run
from wumpus_reasoner.cli.events import KeepsOrder
from wumpus_reasoner.cli.terminal import say

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    # Typer's rich output would read a user's text as markup, and is slow to load.
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command(epilog=run.EXAMPLES)(run.run)
app.command(epilog=ask.EXAMPLES, cls=KeepsOrder)(ask.ask)


def _show_version(wanted: bool) -> None:
    if wanted:
        say(f"wumpus-reasoner {__version__}")
        raise typer.Exit


@app.callback()
def wumpus(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Exact logic and probability for the Wumpus World.

    To begin, try: wumpus run --explain
    """
