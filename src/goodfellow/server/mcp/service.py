"""What the tools do: menus and orders on the kiosks that the operator offers."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from goodfellow.core.errors import GoodfellowError, InputError
from goodfellow.kiosk.devices.port import DeviceBusyError
from goodfellow.kiosk.memory.menus import Menus, with_nicknames
from goodfellow.kiosk.order.names import name_key
from goodfellow.kiosk.order.understand import check_order
from goodfellow.kiosk.policies.situation import Policy
from goodfellow.kiosk.report import Checkout, Reply
from goodfellow.kiosk.request import Request
from goodfellow.kiosk.steps.station import AWAKE_FOR_S
from goodfellow.kiosk.survey.findings import ListedItem
from goodfellow.server.mcp.jobs import Holding, Job, MenuScan, OrderJob, Progress
from goodfellow.server.mcp.results import MenuPage, OrderState

WAIT_S = 25.0
"""Well inside the minute after which many clients give a call up."""
ITEMS_A_PAGE = 50

_MOST_ORDERS_KEPT = 100
_SCAN_AGAIN_AFTER_S = 600
_TIME_TO_EMPTY_CARTS_S = 30


@dataclass(frozen=True)
class ServiceOptions:
    """What the operator has settled, and no tool can change."""

    devices: Sequence[str]
    checkout: Checkout = "ask"
    pixels_only: bool = False
    wait_s: float = WAIT_S
    patience_s: float = AWAKE_FOR_S


class OrderService:
    def __init__(
        self, options: ServiceOptions, menus: Menus, hold: Callable[[str], Holding], make_policy: Callable[[], Policy]
    ) -> None:
        self.options = options
        self._menus = menus
        self._hold = hold
        self._make_policy = make_policy
        self._orders: dict[str, OrderJob] = {}
        self._scans: dict[str, MenuScan] = {}
        self._giving_up: set[asyncio.Task[None]] = set()

    async def menu(self, device: str | None, category: str | None, offset: int, progress: Progress) -> MenuPage:
        device = self._offered(device)
        atlas = await asyncio.to_thread(self._menus.last_seen, device)
        scan = self._scans.get(device)
        is_due = not scan or (scan.is_over and (scan.fault or time.monotonic() - scan.started_s > _SCAN_AGAIN_AFTER_S))
        if not atlas.is_whole and is_due and not self._order_at(device):
            self._scans[device] = scan = MenuScan(self._hold(device), self._request("", device))
        if scan:
            await scan.wait(self.options.wait_s, progress)
            atlas = await asyncio.to_thread(self._menus.last_seen, device)
        menu = with_nicknames(atlas.menu, await asyncio.to_thread(self._menus.nicknames))
        categories = list(dict.fromkeys(item.category for item in menu.items if item.category))
        items = [item for item in menu.items if not category or name_key(item.category) == name_key(category)]
        if menu.items and not items:
            raise InputError("The menu has no such category: leave `category` out to see those that it has.")
        end = offset + ITEMS_A_PAGE
        return MenuPage(
            device=device,
            items=[ListedItem.of(item) for item in items[offset:end]],
            categories=categories,
            next_offset=end if end < len(items) else None,
            is_whole=atlas.is_whole,
            is_looking=bool(scan and not scan.is_over),
            note="" if atlas.is_whole else self._why_not_whole(device),
        )

    async def order(self, text: str, device: str | None, progress: Progress) -> OrderState:
        device = self._offered(device)
        await asyncio.to_thread(check_order, text)
        if (scan := self._scans.get(device)) and not scan.is_over:
            await scan.give_up()
            await scan.wait(self.options.wait_s)
            if not scan.is_over:
                raise DeviceBusyError("The kiosk's menu is still being read: try again in a moment.")
            del self._scans[device]
        order = self._order_at(device)
        # The same words again are a call that was sent twice.
        if order and order.request.text != text:
            raise DeviceBusyError(f"Order {order.id} is still open on this kiosk: answer it, or stop it first.")
        order = order or self._begin(self._request(text, device))
        return await self._await_order(order, progress)

    async def answer(self, order_id: str, question_id: str, text: str, progress: Progress) -> OrderState:
        order = self._known(order_id)
        return await self._await_order(order, progress, order.say(text, question_id))

    async def status(self, order_id: str | None, progress: Progress) -> OrderState:
        order = self._known(order_id)
        await order.wait(self.options.wait_s, progress)
        return order.state()

    async def stop(self, order_id: str | None, progress: Progress, *, empties_cart: bool) -> OrderState:
        order = self._known(order_id)
        await (order.give_up() if empties_cart else order.stop())
        await order.wait(self.options.wait_s, progress)
        return order.state()

    async def close(self) -> None:
        """Nobody is left to answer or pay, so open orders are given up."""
        jobs: list[Job] = [*self._orders.values(), *self._scans.values()]
        await asyncio.gather(*map(_wind_up, jobs), *self._giving_up)

    async def _await_order(
        self, order: OrderJob, progress: Progress, saying: Awaitable[Reply] | None = None
    ) -> OrderState:
        try:
            reply = await saying if saying else None
            await order.wait(self.options.wait_s, progress)
        except asyncio.CancelledError:
            # Whoever cancels an order's call does not expect the order to be placed.
            task = asyncio.create_task(_give_up(order))
            self._giving_up.add(task)
            task.add_done_callback(self._giving_up.discard)
            raise
        return order.state(reply)

    def _begin(self, request: Request) -> OrderJob:
        policy = self._make_policy()
        order = OrderJob(self._hold(request.device), request, policy, self.options.patience_s)
        self._orders[order.id] = order
        for old in [old for old in self._orders.values() if old.is_over][:-_MOST_ORDERS_KEPT]:
            del self._orders[old.id]
        return order

    def _request(self, text: str, device: str) -> Request:
        return Request(text=text, device=device, checkout=self.options.checkout, pixels_only=self.options.pixels_only)

    def _offered(self, device: str | None) -> str:
        offered = self.options.devices
        if not device and len(offered) == 1:
            return offered[0]
        if device not in offered:
            raise InputError(f"`device` must be one of the kiosks on offer: {', '.join(offered)}.")
        return str(device)

    def _order_at(self, device: str) -> OrderJob | None:
        return next((one for one in self._orders.values() if one.request.device == device and not one.is_over), None)

    def _known(self, order_id: str | None) -> OrderJob:
        order = self._orders.get(order_id) if order_id else next(reversed(self._orders.values()), None)
        if not order:
            raise InputError("There is no such order: `order` starts one, and gives its id.")
        return order

    def _why_not_whole(self, device: str) -> str:
        if self._order_at(device):
            return "An order is using the kiosk, so this is what has been seen of it so far."
        scan = self._scans.get(device)
        if not scan or not scan.is_over:
            return ""
        findings = scan.survey.findings
        return scan.fault or (findings.message if findings else "")


async def _give_up(job: Job) -> None:
    with suppress(GoodfellowError):  # The run meets a lasting fault at its next step, and ends.
        await job.give_up()


async def _wind_up(job: Job) -> None:
    await _give_up(job)
    await job.wait(_TIME_TO_EMPTY_CARTS_S)
    await job.end_now()
