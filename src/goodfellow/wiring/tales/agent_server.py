"""One agent, ready to be served."""

import asyncio
from collections.abc import Mapping
from contextlib import AsyncExitStack
from functools import partial

from starlette.types import ASGIApp

from goodfellow.core.errors import InputError
from goodfellow.core.once import Once
from goodfellow.core.settings import Settings
from goodfellow.core.settings.values import LOCAL_MODEL
from goodfellow.tales.story.engine import AgentName
from goodfellow.tales.story.remote.callers import Callers, GoogleAccounts, SecretHolders
from goodfellow.wiring.language import LoadModel
from goodfellow.wiring.models import Models
from goodfellow.wiring.tales.gate import safety_gate


def allowed_callers(settings: Settings, own_url: str) -> list[Callers]:
    """Raises InputError if the settings give no way to check a token."""
    callers: list[Callers] = []
    if settings.agent_secret:
        callers.append(SecretHolders(settings.agent_secret.get_secret_value()))
    if settings.agent_callers:
        callers.append(GoogleAccounts(settings.agent_callers, own_url))
    if not callers:
        raise InputError(
            "An agent answers only callers that it can check: set GOODFELLOW_AGENT_SECRET to a long random string, "
            "or GOODFELLOW_AGENT_CALLERS to the Google accounts that may call."
        )
    return callers


def peers_in(settings: Settings) -> dict[AgentName, str]:
    return {"seeker": settings.seeker_url, "guardian": settings.guardian_url, "storysmith": settings.storysmith_url}


async def ready_agent_app(
    name: AgentName,
    settings: Settings,
    models: Models,
    held: AsyncExitStack,
    *,
    callers: list[Callers],
    public_url: str | None,
    peers: Mapping[AgentName, str],
    local_model: LoadModel,
) -> ASGIApp:
    """Fetches and loads what the agent needs first, so that no story's time is spent on that."""
    from goodfellow.tales.story.agents.orchestrator import Team, orchestrator_agent
    from goodfellow.tales.story.remote.server import agent_app
    from goodfellow.wiring.tales.agents import AgentFactory
    from goodfellow.wiring.tales.remote_agents import remote_agent

    gate = Once(partial(safety_gate, models), held)
    if name != "seeker":
        await gate.get()
    if name == "orchestrator":
        team = Team(**{peer: await remote_agent(peer, url, settings, held) for peer, url in peers.items()})
        return agent_app(orchestrator_agent(team, gate.get), callers, public_url)
    model_name = settings.model_name if name == "storysmith" else settings.model_name_flash
    asks_local_model = model_name == LOCAL_MODEL and name != "guardian"
    await asyncio.gather(models.embedder(), *([local_model()] if asks_local_model else []))
    workshop = AgentFactory(settings, models, held, local_model, gate.get)
    make = {"seeker": workshop.seeker, "guardian": workshop.guardian, "storysmith": workshop.storysmith}[name]
    return agent_app(make(), callers, public_url)
