"""A progress bar on standard error, for terminals only."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from wumpus_reasoner.cli.screen.terminal import is_terminal

SECONDS_BETWEEN_DRAWS = 0.1


class Progress:
    """Shows nothing. `progress` gives one that does, where there is a terminal to show it on."""

    def advance(self) -> None:
        """One more job is done."""

    def hide(self) -> None:
        """Make way for other output. The bar comes back as jobs advance."""


class _Bar(Progress):
    def __init__(self, total: int, label: str) -> None:
        from rich import progress
        from rich.console import Console

        # Rich's own redirection would move results from standard output to the bar's stream.
        self._bar = progress.Progress(
            progress.TextColumn(label),
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(),
            console=Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._task = self._bar.add_task(label, total=total)
        self._bar.start()
        self._drawn = monotonic()

    def advance(self) -> None:
        self._bar.advance(self._task)
        if not self._bar.live.is_started:
            self._bar.start()
        elif monotonic() - self._drawn >= SECONDS_BETWEEN_DRAWS:
            self._bar.refresh()
            self._drawn = monotonic()

    def hide(self) -> None:
        if self._bar.live.is_started:
            self._bar.stop()


@contextmanager
def progress(total: int, label: str) -> Iterator[Progress]:
    bar = _Bar(total, label) if total > 1 and is_terminal(sys.stderr) else Progress()
    try:
        yield bar
    finally:
        bar.hide()
