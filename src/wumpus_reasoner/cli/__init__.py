"""The `wumpus` command.

app                the list of commands; a new one is a module and a line there
run, ask, prove,   one module for each command, which imports the engine only when it runs
check, export
options, events    options that commands share, and the options that describe a position
panels, arguments  headings in --help; telling a file's name from a sentence
subjects           a position or a .kb file, built from the options
games              what `run` prints
answers, beliefs   what `ask` prints with a sentence, and with none
terminal, maps     all output: plain in a pipe, coloured on a terminal
closeup, progress  just the drawn part of a large cave; the progress bar
failures           the one place where an error becomes a message and an exit code
"""

from collections.abc import Sequence

from wumpus_reasoner.cli.app import app
from wumpus_reasoner.cli.failures import exit_code_of


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, by default the process's own, and return its exit code."""
    return exit_code_of(lambda: app(args=arguments, prog_name="wumpus"))
