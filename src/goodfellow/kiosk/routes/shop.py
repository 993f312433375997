"""One shop's part of a server, and how much of it a caller may reach."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import Depends, HTTPException

from goodfellow.access.caller import CurrentCaller
from goodfellow.access.per_owner import PerOwner
from goodfellow.kiosk.memory.menus import Menus
from goodfellow.kiosk.request import Request
from goodfellow.kiosk.routes.bell import Bell
from goodfellow.kiosk.routes.custody import Found
from goodfellow.kiosk.routes.event_log import Outlets
from goodfellow.kiosk.routes.offers import Offers
from goodfellow.kiosk.routes.threads import Threads, known
from goodfellow.kiosk.routes.wire import Choices


@dataclass(frozen=True)
class Shop:
    offers: Offers
    threads: Threads
    bell: Bell
    menus: Menus
    outlets: Outlets
    tablet: str | None = None
    """The caller's key, if it is a customers' tablet, which reaches only the orders that it placed."""

    def request(self, text: str, choices: Choices) -> Request:
        return self.offers.request(text, choices).model_copy(update={"placed_by": self.tablet})

    async def order(self, thread_id: str) -> Found:
        return known(await self.order_if_any(thread_id))

    async def order_if_any(self, thread_id: str) -> Found | None:
        """One that this caller may not reach is refused as unknown."""
        found = await self.threads.find(thread_id)
        return known(None) if found and self.tablet not in (None, found.request.placed_by) else found

    async def check_reach(self, thread_id: str) -> None:
        if self.tablet:
            await self.order_if_any(thread_id)


class Shops:
    """The dependencies that give a route its caller's shop."""

    def __init__(self, shops: PerOwner[Shop]) -> None:
        async def for_anyone(caller: CurrentCaller, shop: Annotated[Shop, Depends(shops)]) -> Shop:
            if caller.kiosk is None:
                return shop
            if caller.kiosk not in shop.offers.devices:
                raise HTTPException(403, "This screen was paired for a kiosk that is no longer offered: pair it again.")
            return replace(shop, tablet=caller.key_id, offers=replace(shop.offers, devices=[caller.kiosk]))

        async def for_staff(shop: Annotated[Shop, Depends(for_anyone)]) -> Shop:
            if shop.tablet:
                raise HTTPException(403, "This is for the shop's staff, and this screen is paired for customers.")
            return shop

        self.for_anyone: Callable[..., Awaitable[Shop]] = for_anyone
        self.for_staff: Callable[..., Awaitable[Shop]] = for_staff
