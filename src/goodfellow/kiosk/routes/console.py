"""The routes that only the console and the customer's view use. They are no part of the public API."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from goodfellow.core.errors import StorageError
from goodfellow.kiosk.memory.menus import Menus
from goodfellow.kiosk.order.names import name_key
from goodfellow.kiosk.order.settling.reply_words import plain_yes_or_no
from goodfellow.kiosk.order.talk.asides import aside_in
from goodfellow.kiosk.routes.bell import Bell
from goodfellow.kiosk.routes.changes import Changes
from goodfellow.kiosk.routes.console_wire import (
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
from goodfellow.kiosk.routes.offers import Offers
from goodfellow.kiosk.routes.threads import Threads
from goodfellow.kiosk.wording import is_reply


def overview_router(threads: Threads, offers: Offers, bell: Bell, changes: Changes) -> APIRouter:
    router = APIRouter(include_in_schema=False)

    async def keep_telling(socket: WebSocket) -> None:
        orders: list[ListedOrder] = []
        with suppress(WebSocketDisconnect):
            while True:
                changed = changes.next
                with suppress(StorageError):  # The bell must still ring.
                    orders = await threads.archive.listed()
                overview = Overview(devices=offers.devices, models=offers.models, orders=orders, calls=bell.calls)
                await socket.send_text(overview.model_dump_json())
                await changed.wait()

    @router.websocket("/ws/kiosk")
    async def watch(socket: WebSocket) -> None:
        await socket.accept()
        with bell.heard_by_a_console():
            async with asyncio.TaskGroup() as tasks:
                telling = tasks.create_task(keep_telling(socket))
                while (await socket.receive())["type"] != "websocket.disconnect":
                    pass
                telling.cancel()

    @router.delete("/api/kiosk/orders/{thread_id}", status_code=204)
    async def delete(thread_id: str) -> None:
        await threads.delete(thread_id)

    return router


def bell_router(bell: Bell, offers: Offers) -> APIRouter:
    router = APIRouter(prefix="/api/kiosk/bell", include_in_schema=False)

    @router.post("")
    async def ring(body: CallBody) -> StaffCall:
        return await bell.ring(offers.device(body.device), body.thread_id)

    @router.get("")
    async def unanswered(device: str) -> StaffCall | None:
        return bell.call_from(device)

    @router.delete("", status_code=204)
    async def answer(device: str) -> None:
        await bell.answer(device)

    return router


def aside_router(menus: Menus) -> APIRouter:
    router = APIRouter(include_in_schema=False)

    @router.post("/api/kiosk/aside")
    def aside(body: AsideBody) -> AsideFound:
        """What words are, if they are said with no question open and are not about food."""
        found = aside_in(body.words, menus.known(body.device))
        is_yes_or_no = is_reply(body.words, "yes") or plain_yes_or_no(body.words) is not None
        return AsideFound(aside=found, is_yes_or_no=is_yes_or_no and not found)

    return router


def nickname_router(menus: Menus) -> APIRouter:
    router = APIRouter(prefix="/api/kiosk/nicknames", include_in_schema=False)
    changing = asyncio.Lock()

    @router.get("")
    def listed(device: str) -> NicknameList:
        pairs = [Nickname(nickname=name, item=item) for item, names in menus.nicknames().items() for name in names]
        return NicknameList(nicknames=pairs, items=[item.name for item in menus.known(device).items])

    @router.post("")
    async def add(device: str, body: NicknameBody) -> NicknameList:
        async with changing:
            pairs = (await asyncio.to_thread(listed, device)).nicknames
            names = [pair.nickname for pair in pairs if name_key(pair.item) == name_key(body.item)]
            await asyncio.to_thread(menus.set_nicknames, body.item, [*names, body.nickname])
        return await asyncio.to_thread(listed, device)

    @router.delete("")
    async def remove(device: str, nickname: str) -> NicknameList:
        async with changing:
            for item, names in (await asyncio.to_thread(menus.nicknames)).items():
                if nickname in names:
                    await asyncio.to_thread(menus.set_nicknames, item, [name for name in names if name != nickname])
        return await asyncio.to_thread(listed, device)

    return router
