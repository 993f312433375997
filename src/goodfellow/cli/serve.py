"""`goodfellow serve`."""

import asyncio
import threading
import webbrowser
from typing import Annotated

import typer

from goodfellow.core.settings import Settings

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8000

Host = Annotated[str, typer.Option(help="The loopback address to listen on.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on; 0 picks a free one.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Do not open the home page.")]


def serve(host: Host = DEFAULT_HOST, port: Port = DEFAULT_PORT, no_browser: NoBrowser = False) -> None:
    """Serve Tales and Kiosk, and open the home page."""
    asyncio.run(_serve(Settings(), host, port, open_browser=not no_browser))


async def _serve(settings: Settings, host: str, port: int, *, open_browser: bool) -> None:
    from goodfellow.cli.progress import terminal_progress
    from goodfellow.server.app import create_app
    from goodfellow.server.listening import Server, address_of, listen
    from goodfellow.server.model_routes import model_routes
    from goodfellow.wiring.server import open_services

    def announce() -> None:
        address = address_of(listener)
        typer.echo(f"Goodfellow is at {address} (press Ctrl-C to stop)")
        if open_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    with listen(host, port) as listener:
        async with open_services(settings) as services:
            app = create_app([model_routes(services.models), *services.routers])
            with terminal_progress(services.models):
                await Server(app, on_ready=announce, on_stopping=services.stop_orders).serve([listener])
