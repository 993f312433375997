"""`goodfellow serve`."""

import importlib
import threading
from contextlib import AsyncExitStack
from typing import TYPE_CHECKING, Annotated

import typer

from goodfellow.core.errors import InputError

if TYPE_CHECKING:
    from goodfellow.core.settings import Settings
    from goodfellow.server.runtime.listeners import Listeners

DEFAULT_PORT = 8000

Host = Annotated[
    str | None, typer.Option(help="The address to listen on. Beyond 127.0.0.1, the default, everyone must sign in.")
]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on; 0 picks a free one.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Do not open the home page.")]
Lan = Annotated[bool, typer.Option("--lan", help="Let tablets and phones on this network join, with a pairing code.")]


def serve(host: Host = None, port: Port = DEFAULT_PORT, no_browser: NoBrowser = False, lan: Lan = False) -> None:
    """Serve Tales and Kiosk, and open the home page."""
    import asyncio

    from goodfellow.core.settings import Settings
    from goodfellow.server.runtime.listeners import listen, listen_on_lan
    from goodfellow.server.runtime.log_format import log_plainly

    settings = Settings()
    log_plainly()
    with (listen_on_lan if lan else listen)(settings, host, port) as listeners:
        asyncio.run(_serve(settings, listeners, open_browser=not no_browser and not listeners.reach.needs_sign_in))


async def _serve(settings: "Settings", listeners: "Listeners", *, open_browser: bool) -> None:
    import asyncio

    from goodfellow.cli.access import invite_to_lan
    from goodfellow.server.runtime.main_server import Loaded, Server
    from goodfellow.server.runtime.ports import address_of

    reach = listeners.reach

    async def load() -> Loaded:
        # Importing both apps is most of the start, and in a thread it leaves the server free to answer.
        await asyncio.to_thread(importlib.import_module, "goodfellow.server.full_app")
        from goodfellow.cli.progress import terminal_progress
        from goodfellow.server.app import AccessConfig
        from goodfellow.server.full_app import full_app
        from goodfellow.wiring.server import open_services

        services = await held.enter_async_context(open_services(settings))
        held.enter_context(terminal_progress(services.models))
        app = full_app(services, AccessConfig(settings, reach, listeners.authority))
        _announce(address_of(listeners.plain), open_browser=open_browser)
        if reach.lan_url:
            await asyncio.to_thread(invite_to_lan, services.database, reach.lan_url)
        elif reach.public_url:
            typer.echo(f"Others sign in at {reach.public_url}")
        elif reach.needs_sign_in:
            typer.echo("This address is not encrypted: let others reach it only through an HTTPS proxy.", err=True)
        if not settings.orchestrator_url:
            _warn_about_story_models(settings)
        return Loaded(app, services.stop_work)

    async with AsyncExitStack() as held:
        await Server(load, reach, settings.max_connections, listeners.secure).serve([listeners.plain])


def _warn_about_story_models(settings: "Settings") -> None:
    from goodfellow.wiring.language import check_story_models

    try:
        if terms := check_story_models(settings):
            typer.echo(terms, err=True)
    except InputError as error:
        # Kiosk and the library need no such model, so the server goes on.
        typer.echo(f"{error} Until then, stories come from the library.", err=True)


def _announce(address: str, *, open_browser: bool) -> None:
    typer.echo(f"Goodfellow is at {address} (press Ctrl-C to stop)")
    if open_browser:
        import webbrowser

        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
