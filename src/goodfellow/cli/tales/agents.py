"""`goodfellow tales agents`."""

import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from goodfellow.cli.models import run_with_models
from goodfellow.core.errors import InputError

if TYPE_CHECKING:
    from goodfellow.wiring.models import Models

_FIRST_PORT, _LAST_PORT = 8001, 65535
_LOOPBACK = "127.0.0.1"


def agents(
    port: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=_LAST_PORT,
            help="The first of four ports (8001), or with --only that agent's; 0 picks free ones.",
        ),
    ] = None,
    only: Annotated[
        Literal["seeker", "guardian", "storysmith", "orchestrator"] | None,
        typer.Option(help="Run just this agent, in this process."),
    ] = None,
    host: Annotated[str, typer.Option(help="With --only, the address to listen on.")] = _LOOPBACK,
    url: Annotated[str | None, typer.Option(help="With --only, the https address at which callers reach it.")] = None,
) -> None:
    """Serve the story agents over A2A, each in a process of its own."""
    from goodfellow.core.settings import Settings
    from goodfellow.server.agents.process import AgentConfig, serve_agent
    from goodfellow.server.agents.team import AGENTS, serve_team
    from goodfellow.wiring.language import check_story_models
    from goodfellow.wiring.tales.agent_server import allowed_callers

    if not only and (url or host != _LOOPBACK):
        raise InputError("--host and --url go only with --only.")
    if port is None:
        port = _FIRST_PORT + (AGENTS.index(only) if only else 0)
    if not only and port + len(AGENTS) - 1 > _LAST_PORT:
        raise InputError(f"Four ports in a row are needed, and {_LAST_PORT} is the last: choose a lower --port.")
    public_url, settings = _public_url(url, host), Settings()
    allowed_callers(settings, public_url or "")
    if only != "orchestrator" and (terms := check_story_models(settings)):
        typer.echo(terms, err=True)

    def serve(models: "Models") -> Coroutine[Any, Any, None]:
        if not only:
            return serve_team(port, settings, models, lambda name, at, pid: typer.echo(f"{name} {at} (process {pid})"))
        post = AgentConfig(name=only, host=host, port=port, public_url=public_url)
        return serve_agent(post, settings, models, lambda at: typer.echo(f"{only} {at}"))

    run_with_models(lambda models: _until_signalled(serve(models)))


def _public_url(url: str | None, host: str) -> str | None:
    from goodfellow.core.settings.values import is_loopback, secure_address

    if url is None:
        if not is_loopback(host):
            raise InputError("An agent that listens beyond this machine needs --url, the address that callers use.")
        return None
    try:
        return secure_address(url.strip())
    except ValueError as error:
        raise InputError(f"--url is wrong: {error}.") from error


async def _until_signalled(serving: Coroutine[Any, Any, None]) -> None:
    import asyncio

    def stop(*_: object) -> None:
        # A second signal must not cut the clean-up short.
        if not task.cancelling():
            task.get_loop().call_soon_threadsafe(task.cancel)

    task = asyncio.create_task(serving)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    with suppress(asyncio.CancelledError):
        await task
