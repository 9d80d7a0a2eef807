"""Put the app on a socket."""

import errno
import os
import socket
from collections.abc import Callable
from ipaddress import ip_address

import uvicorn

from wumpus_reasoner.errors import WumpusError, excerpt
from wumpus_reasoner.web.app import LOOPBACK, create_app


def serve(host: str, port: int, on_listening: Callable[[str, bool], None]) -> None:
    """Run until interrupted. `on_listening` gets the URL, and whether others can reach it."""
    with _listen(host, port) as listener:
        bound, port = listener.getsockname()[:2]
        address = ip_address(bound)
        name = f"[{bound}]" if address.version == 6 else bound
        app = create_app((*LOOPBACK, name, host.lower()) if address.is_loopback else None)
        config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1, ws="none")
        url = f"http://{'localhost' if address.is_unspecified else name}:{port}/"
        on_listening(url, not address.is_loopback)
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    # To a socket, no name means every network, which nobody should get by accident.
    if not host.strip():
        raise WumpusError("--host is empty; give an address such as 127.0.0.1")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        code = getattr(error, "errno", None) or 0
        if code == errno.EADDRINUSE:
            raise WumpusError(
                f"port {port} is in use; choose another with --port, or --port 0 for any free one"
            ) from None
        cause = os.strerror(code).lower() if code > 0 else "no such address"
        raise WumpusError(f"cannot listen on {excerpt(host)}, port {port}: {cause}") from None
    # Connections inherit this. Without it, each small answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
