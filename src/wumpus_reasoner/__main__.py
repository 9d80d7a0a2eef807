"""`python -m wumpus_reasoner` is the `wumpus` command."""

import sys

from wumpus_reasoner.cli import main

if __name__ == "__main__":
    sys.exit(main())
