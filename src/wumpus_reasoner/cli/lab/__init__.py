"""`wumpus lab`. Each command imports the extra's libraries only when it runs."""

import typer

from wumpus_reasoner.cli.lab import league, sweep, train
from wumpus_reasoner.cli.screen.panels import Plain

lab = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
lab.command(epilog=train.EXAMPLES, cls=Plain)(train.train)
lab.command(epilog=league.EXAMPLES)(league.league)
lab.command(epilog=sweep.EXAMPLES)(sweep.sweep)


@lab.callback()
def _lab() -> None:
    """Train learners, and measure them against logic.

    These commands need the 'lab' extra.
    """
