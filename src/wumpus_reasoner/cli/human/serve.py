"""`wumpus serve`: play, watch and ask in a browser."""

from typing import Annotated

import typer

from wumpus_reasoner.cli.screen.terminal import say, warn
from wumpus_reasoner.errors import needs_extra

EXAMPLES = """\b
Examples:
  wumpus serve
  wumpus serve --port 8080 --no-open
"""


def serve(
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="The port, or 0 for any free one.")
    ] = 8000,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen; 0.0.0.0 lets others in.")
    ] = "127.0.0.1",
    no_open: Annotated[bool, typer.Option("--no-open", help="Do not open a browser.")] = False,
) -> None:
    """Play, watch the agent and ask why, in a browser."""
    import threading
    import webbrowser

    with needs_extra("web", "wumpus serve"):
        from wumpus_reasoner.web import server

    def announce(url: str, public: bool) -> None:
        if public:
            warn("warning: anybody who can reach this machine can use the page; it has no login")
        say(f"Serving on {url} (Ctrl-C stops it)")
        if not no_open:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    server.serve(host, port, announce)
