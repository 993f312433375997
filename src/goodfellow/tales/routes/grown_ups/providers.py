"""Reading and changing a grown-up's choice of providers."""

from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import BaseModel

from goodfellow.access.pin import GROWN_UP
from goodfellow.tales.family.privacy.providers import Decision, Job, Offer
from goodfellow.tales.routes.household import Household, Households


class ProviderChoices(BaseModel):
    offers: list[Offer]


def providers_router(households: Households) -> APIRouter:
    router = APIRouter(dependencies=[GROWN_UP])

    @router.get("/api/providers")
    async def choices(home: Annotated[Household, Depends(households)]) -> ProviderChoices:
        return ProviderChoices(offers=await home.providers.offers())

    @router.put("/api/providers/{job}")
    async def choose(home: Annotated[Household, Depends(households)], job: Job, decision: Decision) -> ProviderChoices:
        await home.providers.choose(job, decision)
        return await choices(home)

    return router
