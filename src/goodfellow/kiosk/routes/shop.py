"""One shop's part of a server, and how much of it a caller may reach."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import Depends, HTTPException

from goodfellow.access.caller import CurrentCaller
from goodfellow.access.per_owner import PerOwner
from goodfellow.kiosk.hosting.context import ShopContext
from goodfellow.kiosk.hosting.registry import FoundThread
from goodfellow.kiosk.hosting.staff_bell import StaffBell
from goodfellow.kiosk.hosting.threads import Threads, found_or_404
from goodfellow.kiosk.memory.menus import Menus
from goodfellow.kiosk.request import Request
from goodfellow.kiosk.routes.catalog import Catalog
from goodfellow.kiosk.wire.agent import Choices


@dataclass(frozen=True)
class Shop:
    """What a route works with, narrowed to what its caller may reach."""

    catalog: Catalog
    threads: Threads
    bell: StaffBell
    menus: Menus
    context: ShopContext
    tablet: str | None = None
    """The caller's key, if it is a customers' tablet, which reaches only the orders that it placed."""

    def request(self, text: str, choices: Choices) -> Request:
        return self.catalog.request(text, choices).model_copy(update={"placed_by": self.tablet})

    async def order(self, thread_id: str) -> FoundThread:
        return found_or_404(await self.order_if_any(thread_id))

    async def order_if_any(self, thread_id: str) -> FoundThread | None:
        """One that this caller may not reach is refused as unknown."""
        found = await self.threads.find(thread_id)
        return found_or_404(None) if found and self.tablet not in (None, found.request.placed_by) else found

    async def check_access(self, thread_id: str) -> None:
        if self.tablet:
            await self.order_if_any(thread_id)


class ShopDependencies:
    """The dependencies that give a route its caller's shop."""

    def __init__(self, shops: PerOwner[Shop]) -> None:
        async def for_anyone(caller: CurrentCaller, shop: Annotated[Shop, Depends(shops)]) -> Shop:
            if caller.kiosk is None:
                return shop
            if caller.kiosk not in shop.catalog.devices:
                raise HTTPException(403, "This screen was paired for a kiosk that is no longer offered: pair it again.")
            return replace(shop, tablet=caller.key_id, catalog=replace(shop.catalog, devices=[caller.kiosk]))

        async def for_staff(shop: Annotated[Shop, Depends(for_anyone)]) -> Shop:
            if shop.tablet:
                raise HTTPException(403, "This is for the shop's staff, and this screen is paired for customers.")
            return shop

        self.for_anyone: Callable[..., Awaitable[Shop]] = for_anyone
        self.for_staff: Callable[..., Awaitable[Shop]] = for_staff
