"""Connects a survey to a device and this machine's store."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from goodfellow.core.settings import Settings
from goodfellow.kiosk.runners.base import BaseAgent, OnEvent
from goodfellow.kiosk.survey.run import Survey
from goodfellow.wiring.kiosk.agent import hold_kiosk
from goodfellow.wiring.store import local_store


@asynccontextmanager
async def open_survey(
    survey: Survey, settings: Settings, viewport: str | None, on_event: OnEvent
) -> AsyncIterator[BaseAgent]:
    with local_store(settings) as store:
        async with (
            hold_kiosk(store, settings, survey.request.device, viewport=viewport) as kiosk,
            survey.begun(kiosk.agent, on_event) as agent,
        ):
            yield agent
