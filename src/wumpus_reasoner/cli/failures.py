"""The one place where an error becomes a message and an exit code."""

from collections.abc import Callable

from wumpus_reasoner.cli.screen.terminal import ReaderGone, warn
from wumpus_reasoner.errors import WumpusError

INVALID_PROOF = 1
BAD_INPUT = 2
INTERRUPTED = 130


def report(error: object) -> None:
    warn(f"error: {error}")


def exit_code_of(command: Callable[[], object]) -> int:
    """Any error not handled here is a bug, and keeps its traceback."""
    try:
        command()
    except SystemExit as stop:
        # Typer prints the help itself, and exits with 1 if nobody is reading.
        return 0 if isinstance(stop.__context__, BrokenPipeError) else int(stop.code or 0)
    except ReaderGone:
        return 0
    except KeyboardInterrupt:
        return INTERRUPTED
    except WumpusError as error:
        report(error)
        return BAD_INPUT
    except MemoryError:
        report("out of memory; try a smaller cave or sentence")
        return BAD_INPUT
    return 0
