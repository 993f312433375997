"""Reading and changing a grown-up's choice of providers."""

from fastapi import APIRouter
from pydantic import BaseModel

from goodfellow.tales.family.providers import Decision, Job, Offer, Providers


class ProviderChoices(BaseModel):
    offers: list[Offer]
    story_engine: str | None
    """Where the story engine sends topics, if whoever runs the server has named a model elsewhere."""


def providers_router(providers: Providers, story_engine: str | None) -> APIRouter:
    router = APIRouter()

    @router.get("/api/providers")
    async def choices() -> ProviderChoices:
        return ProviderChoices(offers=await providers.offers(), story_engine=story_engine)

    @router.put("/api/providers/{job}")
    async def choose(job: Job, decision: Decision) -> ProviderChoices:
        await providers.choose(job, decision)
        return await choices()

    return router
