"""Calling an agent that runs as a server. Importing this imports ADK, which is slow."""

import asyncio
import logging
from contextlib import AsyncExitStack
from functools import partial
from urllib.parse import urlsplit

import httpx
from a2a.client import ClientConfig, ClientFactory
from a2a.utils.constants import AGENT_CARD_WELL_KNOWN_PATH
from google.adk.agents.base_agent import BaseAgent
from google.adk.agents.remote_a2a_agent import RemoteA2aAgent

from goodfellow.core.settings import Settings
from goodfellow.core.settings.values import is_loopback
from goodfellow.core.telemetry import trace_headers
from goodfellow.tales.story.engine import AgentName
from goodfellow.tales.story.remote.tokens import IdentityAuth, SecretAuth, token_from_gcloud, token_from_metadata

# An agent says nothing while it works, so the story's own deadline usually comes first.
_TIMEOUT = httpx.Timeout(600, connect=10)


async def remote_agent(name: AgentName, url: str, settings: Settings, held: AsyncExitStack) -> BaseAgent:
    """Nothing is sent until it is first asked."""
    # A failed call is reported once, in a sentence, by whoever falls back on the library.
    logging.getLogger(f"google_adk.{RemoteA2aAgent.__module__}").setLevel(logging.CRITICAL)
    # Making a client reads the machine's certificates, which is slow.
    client = await asyncio.to_thread(
        httpx.AsyncClient,
        auth=auth_for(url, settings),
        timeout=_TIMEOUT,
        event_hooks={"request": [_pass_trace_on]},
        trust_env=not is_loopback(urlsplit(url).hostname or ""),
    )
    held.push_async_callback(client.aclose)
    factory = ClientFactory(ClientConfig(httpx_client=client, streaming=True))
    return RemoteA2aAgent(name, f"{url}{AGENT_CARD_WELL_KNOWN_PATH}", a2a_client_factory=factory)


async def _pass_trace_on(request: httpx.Request) -> None:
    request.headers.update(trace_headers())


def auth_for(url: str, settings: Settings) -> httpx.Auth:
    if settings.agent_secret:
        return SecretAuth(settings.agent_secret.get_secret_value())
    if settings.k_service:
        return IdentityAuth(partial(token_from_metadata, settings.gce_metadata_host, url))
    return IdentityAuth(token_from_gcloud)
