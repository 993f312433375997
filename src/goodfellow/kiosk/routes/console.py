"""The routes that only the console and the customer's view use. They are no part of the public API."""

import asyncio
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Depends, Query, WebSocket, WebSocketDisconnect

from goodfellow.core.concurrency_limit import ConcurrencyLimit
from goodfellow.core.errors import StorageError
from goodfellow.kiosk.memory.menus import Menus
from goodfellow.kiosk.order.names import name_key
from goodfellow.kiosk.order.replies.phrases import plain_yes_or_no
from goodfellow.kiosk.order.talk.asides import aside_in
from goodfellow.kiosk.routes.shop import Shop, ShopDependencies
from goodfellow.kiosk.wire.agent import MAX_ID_CHARACTERS
from goodfellow.kiosk.wire.console import (
    AsideBody,
    AsideFound,
    CallBody,
    ListedOrder,
    Nickname,
    NicknameBody,
    NicknameList,
    Overview,
    StaffCall,
)
from goodfellow.kiosk.wording import is_reply

LOOK_EVERY_S = 1.0
"""For what other servers have changed."""

MAX_WAITING_ASIDES = 32

_NICKNAMES_HOLD = "nicknames"

Name = Annotated[str, Query(max_length=MAX_ID_CHARACTERS)]


def overview_router(shops: ShopDependencies) -> APIRouter:
    router = APIRouter(include_in_schema=False)

    @router.websocket("/ws/kiosk")
    async def watch(socket: WebSocket, shop: Annotated[Shop, Depends(shops.for_staff)]) -> None:
        await socket.accept()
        async with shop.bell.heard_by_a_console(), asyncio.TaskGroup() as tasks:
            telling = tasks.create_task(_keep_telling(socket, shop))
            # A console has nothing to say, so anything but its leaving ends the socket too.
            await socket.receive()
            telling.cancel()

    @router.delete("/api/kiosk/orders/{thread_id}", status_code=204)
    async def delete(thread_id: str, shop: Annotated[Shop, Depends(shops.for_staff)]) -> None:
        await shop.threads.delete(thread_id)

    return router


async def _keep_telling(socket: WebSocket, shop: Shop) -> None:
    orders: list[ListedOrder] = []
    told, catalog = None, shop.catalog
    with suppress(WebSocketDisconnect):
        while True:
            changed = shop.context.notifier.next
            with suppress(StorageError):  # The bell must still ring.
                orders = await shop.threads.stored_orders.listed()
            calls = (await shop.bell.calls()).values()
            overview = Overview(devices=catalog.devices, models=catalog.models, orders=orders, calls=calls)
            if overview != told:
                await socket.send_text(overview.model_dump_json())
                told = overview
            with suppress(TimeoutError):
                async with asyncio.timeout(LOOK_EVERY_S):
                    await changed.wait()


def bell_router(shops: ShopDependencies) -> APIRouter:
    router = APIRouter(prefix="/api/kiosk/bell", include_in_schema=False)

    @router.post("")
    async def ring(body: CallBody, shop: Annotated[Shop, Depends(shops.for_anyone)]) -> StaffCall:
        return await shop.bell.ring(shop.catalog.device(body.device), body.thread_id)

    @router.get("")
    async def unanswered(device: Name, shop: Annotated[Shop, Depends(shops.for_anyone)]) -> StaffCall | None:
        return (await shop.bell.calls()).get(device) if device in shop.catalog.devices else None

    @router.delete("", status_code=204)
    async def answer(device: Name, shop: Annotated[Shop, Depends(shops.for_staff)]) -> None:
        await shop.bell.answer(device)

    return router


def aside_router(shops: ShopDependencies) -> APIRouter:
    router = APIRouter(include_in_schema=False)
    limit = ConcurrencyLimit(MAX_WAITING_ASIDES, "words are waiting to be understood")

    @router.post("/api/kiosk/aside")
    async def aside(body: AsideBody, shop: Annotated[Shop, Depends(shops.for_anyone)]) -> AsideFound:
        """What words are, if they are said with no question open and are not about food."""
        async with limit:
            return await asyncio.to_thread(_aside_found, body, shop.menus)

    return router


def _aside_found(body: AsideBody, menus: Menus) -> AsideFound:
    found = aside_in(body.words, menus.known(body.device))
    is_yes_or_no = is_reply(body.words, "yes") or plain_yes_or_no(body.words) is not None
    return AsideFound(aside=found, is_yes_or_no=is_yes_or_no and not found)


def nickname_router(shops: ShopDependencies) -> APIRouter:
    router = APIRouter(prefix="/api/kiosk/nicknames", include_in_schema=False)

    @router.get("")
    def listed(device: Name, shop: Annotated[Shop, Depends(shops.for_staff)]) -> NicknameList:
        return _nicknames(shop.menus, device)

    @router.post("")
    async def add(device: Name, body: NicknameBody, shop: Annotated[Shop, Depends(shops.for_staff)]) -> NicknameList:
        async with shop.context.holds.holding(_NICKNAMES_HOLD):
            pairs = (await asyncio.to_thread(_nicknames, shop.menus, device)).nicknames
            names = [pair.nickname for pair in pairs if name_key(pair.item) == name_key(body.item)]
            await asyncio.to_thread(shop.menus.set_nicknames, body.item, [*names, body.nickname])
        return await asyncio.to_thread(_nicknames, shop.menus, device)

    @router.delete("")
    async def remove(device: Name, nickname: Name, shop: Annotated[Shop, Depends(shops.for_staff)]) -> NicknameList:
        async with shop.context.holds.holding(_NICKNAMES_HOLD):
            for item, names in (await asyncio.to_thread(shop.menus.nicknames)).items():
                if nickname in names:
                    others = [name for name in names if name != nickname]
                    await asyncio.to_thread(shop.menus.set_nicknames, item, others)
        return await asyncio.to_thread(_nicknames, shop.menus, device)

    return router


def _nicknames(menus: Menus, device: str) -> NicknameList:
    pairs = [Nickname(nickname=name, item=item) for item, names in menus.nicknames().items() for name in names]
    return NicknameList(nicknames=pairs, items=[item.name for item in menus.known(device).items])
