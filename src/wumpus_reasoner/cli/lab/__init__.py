"""`wumpus lab`. Each command imports the extra's libraries only when it runs."""

import typer

lab = typer.Typer(no_args_is_help=True, rich_markup_mode=None)


@lab.callback()
def _lab() -> None:
    """Train learners, and measure them against logic.

    These commands need the 'lab' extra.
    """
