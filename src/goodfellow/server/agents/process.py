"""The process of one agent.

Run as a module, it is one of `goodfellow tales agents`: it reads an `AgentConfig` as a line of JSON, prints its address
when it is ready, and lives until its standard input closes, which also happens when its parent is killed.
"""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import AsyncExitStack, aclosing, suppress

from pydantic import BaseModel

from goodfellow.core.errors import GoodfellowError
from goodfellow.core.logs import redacted_logs
from goodfellow.core.privacy import keep_libraries_offline
from goodfellow.core.settings import Settings
from goodfellow.llm.port import LanguageModel
from goodfellow.llm.relayed import RelayedModel
from goodfellow.server.runtime.background import in_background
from goodfellow.server.runtime.ports import address_of, take_port
from goodfellow.tales.story.engine import AgentName
from goodfellow.wiring.models import Models
from goodfellow.wiring.tales.agent_server import allowed_callers, peers_in, ready_agent_app
from goodfellow.wiring.tracing import tracing


class AgentConfig(BaseModel):
    """Which agent a process is, and where."""

    name: AgentName
    host: str = "127.0.0.1"
    port: int
    public_url: str | None = None
    peers: dict[AgentName, str] = {}
    """For the Orchestrator, in place of those in the settings."""
    relay: tuple[str, str] | None = None
    """The address and key of a language model to use instead of loading one."""


async def serve_agent(config: AgentConfig, settings: Settings, models: Models, announce: Callable[[str], None]) -> None:
    """Until cancelled."""

    async def local_model() -> LanguageModel:
        return relayed or await models.language()

    async with AsyncExitStack() as held:
        held.enter_context(redacted_logs())
        relayed = await held.enter_async_context(aclosing(RelayedModel(*config.relay))) if config.relay else None
        listener = held.enter_context(take_port(config.host, config.port))
        url = config.public_url or address_of(listener)
        app = await ready_agent_app(
            config.name,
            settings,
            models,
            held,
            callers=allowed_callers(settings, url),
            public_url=config.public_url,
            peers=config.peers or peers_in(settings),
            local_model=local_model,
        )
        await held.enter_async_context(in_background(app, listener, lifespan=True))
        announce(url)
        await asyncio.Event().wait()


async def _serve_until_stdin_closes(config: AgentConfig, settings: Settings) -> None:
    def cancel_at_end_of_stdin() -> None:
        # Unbuffered, because Python aborts at exit if a thread holds the lock of a buffered stream.
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as pipe:
            pipe.read()
        with suppress(RuntimeError):
            serving.get_loop().call_soon_threadsafe(serving.cancel)

    async with aclosing(Models(settings)) as models:
        serving = asyncio.create_task(serve_agent(config, settings, models, lambda url: print(url, flush=True)))
        threading.Thread(target=cancel_at_end_of_stdin, daemon=True).start()
        with suppress(asyncio.CancelledError):
            await serving


def _main() -> None:
    # Ctrl-C reaches the whole process group, but it is the parent that decides when this ends.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    keep_libraries_offline()
    try:
        if line := sys.stdin.readline():
            config, settings = AgentConfig.model_validate_json(line), Settings()
            with tracing(settings, part=config.name):
                asyncio.run(_serve_until_stdin_closes(config, settings))
    except GoodfellowError as error:
        print(error, flush=True)
        sys.exit(1)
    # Everything is closed, and Python would spend another second taking ADK apart.
    os._exit(0)


if __name__ == "__main__":
    _main()
