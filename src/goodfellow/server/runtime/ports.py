"""Binding a port, and naming its address."""

import errno
import socket

from goodfellow.core.errors import SetupError


def take_port(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(
                f"Port {port} is already in use: stop the program that has it, or choose another with --port."
            ) from error
        raise SetupError(
            f"This machine does not let Goodfellow listen on {host} port {port}: choose another --host or --port."
        ) from error


def address_of(listener: socket.socket, scheme: str = "http") -> str:
    host, port = listener.getsockname()[:2]
    return f"{scheme}://[{host}]:{port}" if listener.family == socket.AF_INET6 else f"{scheme}://{host}:{port}"
