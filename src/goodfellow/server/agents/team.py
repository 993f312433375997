"""The four agents, each in a process of its own. This process holds the one local language model that they share."""

import asyncio
import logging
import secrets
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from typing import get_args

from goodfellow.core.errors import SetupError
from goodfellow.core.settings import Settings
from goodfellow.server.agents import process as agent_process
from goodfellow.server.agents.model_relay import model_relay
from goodfellow.server.agents.process import AgentConfig
from goodfellow.server.runtime.background import in_background
from goodfellow.server.runtime.ports import address_of, take_port
from goodfellow.tales.story.engine import AgentName
from goodfellow.wiring.models import Models
from goodfellow.wiring.tales.story import still_to_fetch

AGENTS: tuple[AgentName, ...] = get_args(AgentName)

_HOST = "127.0.0.1"
_START_TIMEOUT_S, _STOP_TIMEOUT_S = 300, 10

_log = logging.getLogger(__name__)


async def serve_team(
    first_port: int, settings: Settings, models: Models, announce: Callable[[AgentName, str, int], None]
) -> None:
    """Until cancelled, or until every agent has ended. `announce` is told each one's address and process id."""
    ports = {name: first_port and first_port + at for at, name in enumerate(AGENTS)}
    for port in ports.values():
        take_port(_HOST, port).close()
    async with AsyncExitStack() as held:
        # Fetched here, each is fetched once and its progress is shown.
        for model in still_to_fetch(models, with_language=False):
            await models.fetch(model)
        relay = await _start_model_relay(models, held) if settings.uses_local_model else None
        team: dict[AgentName, _AgentProcess] = {}
        held.push_async_callback(lambda: asyncio.gather(*(member.stop() for member in team.values())))
        for name in AGENTS[:-1]:
            team[name] = await _AgentProcess.start(AgentConfig(name=name, port=ports[name], relay=relay))
        urls = {name: await member.address() for name, member in team.items()}
        team["orchestrator"] = await _AgentProcess.start(
            AgentConfig(name="orchestrator", port=ports["orchestrator"], peers=urls)
        )
        urls["orchestrator"] = await team["orchestrator"].address()
        for name, member in team.items():
            announce(name, urls[name], member.process.pid)
        await asyncio.gather(*(member.report_end() for member in team.values()))
    raise SetupError("Every agent has ended.")


async def _start_model_relay(models: Models, held: AsyncExitStack) -> tuple[str, str]:
    key, listener = secrets.token_urlsafe(), held.enter_context(take_port(_HOST, 0))
    await held.enter_async_context(in_background(model_relay(await models.language(), key), listener, lifespan=False))
    return address_of(listener), key


class _AgentProcess:
    def __init__(self, name: AgentName, process: asyncio.subprocess.Process) -> None:
        self._name = name
        self.process = process

    @classmethod
    async def start(cls, config: AgentConfig) -> "_AgentProcess":
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-X", "utf8", "-m", agent_process.__name__),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
        )
        assert process.stdin
        process.stdin.write(f"{config.model_dump_json()}\n".encode())
        return cls(config.name, process)

    async def address(self) -> str:
        assert self.process.stdout
        line = ""
        with suppress(TimeoutError):
            async with asyncio.timeout(_START_TIMEOUT_S):
                line = (await self.process.stdout.readline()).decode().strip()
        if not line.startswith("http://"):
            raise SetupError(line or f"The {self._name} agent did not start.")
        return line

    async def report_end(self) -> None:
        await self.process.wait()
        _log.warning("The %s agent has ended, so stories come from the library until you start again.", self._name)

    async def stop(self) -> None:
        assert self.process.stdin
        self.process.stdin.close()
        try:
            async with asyncio.timeout(_STOP_TIMEOUT_S):
                await self.process.wait()
        except TimeoutError:
            self.process.kill()
            await self.process.wait()
