"""A kiosk that outlives the server, and its customers, who know only what the server has said."""

import asyncio
import json
import random
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass, field

import httpx

from benchmarks.server.kills.ledger import Ledger
from benchmarks.server.kills.server import NODE
from goodfellow.kiosk.geometry import Point
from goodfellow.kiosk.practice.device import PracticeDevice
from goodfellow.kiosk.practice.generate import build_kiosk
from tests.support.kiosk.practice_orders import PracticeOrder, sample_order, verdict

TOUCH_S = 0.02
_RETRY_S = 0.3


@dataclass
class Order:
    id: str
    wanted: PracticeOrder
    is_accepted: bool = False
    has_ended: bool = False
    events: list[str] = field(default_factory=list)
    answered: dict[str, int] = field(default_factory=dict)
    """Each question whose answer was accepted, and how many events had come by then."""


class Till:
    def __init__(self, name: str, ledger: Ledger, dice: random.Random) -> None:
        self.name, self._ledger, self._dice = name, ledger, dice
        self.kiosk = build_kiosk(None)
        self.orders: list[Order] = []
        self._device, self._audited = PracticeDevice(self.kiosk), 0

    async def be_worked(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """The far end of `server.FarKiosk`. A touch lands at once, so the server can die before it hears so."""
        with closing(writer), suppress(ConnectionError):
            async for line in reader:
                call, *given = json.loads(line)
                tree = await getattr(self._device, call)(
                    *(Point(*one) if isinstance(one, list) else one for one in given)
                )
                if call not in ("tree", "wait"):
                    self._judge_cart()
                    self._ledger.moment("kiosk")
                    await asyncio.sleep(TOUCH_S)
                writer.write(NODE.dump_json(tree) + b"\n")

    async def play(self, client: httpx.AsyncClient, most_orders: int) -> None:
        """Goes on with the order in hand, and then places others until there have been so many."""
        for order in [order for order in self.orders[self._audited :] if order.has_ended]:
            await self._read_again(client, order)
            self._audited += 1
        while (is_in_hand := self.orders and not self.orders[-1].has_ended) or len(self.orders) < most_orders:
            if not is_in_hand:
                self.kiosk.next_customer()
                wanted = sample_order(self.kiosk, self._dice.getrandbits(32))
                self.orders.append(Order(f"{self.name}-{len(self.orders)}", wanted))
            await self._go_on(client, self.orders[-1])

    async def _go_on(self, client: httpx.AsyncClient, order: Order) -> None:
        if not await self._read_again(client, order):
            body = {"instruction": order.wanted.say, "thread_id": order.id, "device": self.name}
            async with client.stream("POST", "/agent/start", json=body) as response:
                if response.status_code == httpx.codes.CONFLICT:
                    # The last order's lease has yet to run out.
                    return await asyncio.sleep(_RETRY_S)
                response.raise_for_status()
                order.is_accepted = True
                self._ledger.told["orders"] += 1
                await self._follow(response, order)
        result = json.loads(order.events[-1]).get("result") or {}
        if not (question := result.get("interrupt")):
            outcome = verdict(self.kiosk, order.wanted, result.get("status"))
            self._ledger.expect(outcome == "right", "orders_not_right", f"{order.id} {outcome} {order.events[-1]}")
            order.has_ended = True
            return None
        self._judge_question(order, question)
        body = {"thread_id": order.id, "response": "yes", "interrupt_id": question["interrupt_id"]}
        async with client.stream("POST", "/agent/respond", json=body) as response:
            response.raise_for_status()
            order.answered[question["question"]] = len(order.events)
            self._ledger.told["customers' answers"] += 1
            return await self._follow(response, order)

    async def _read_again(self, client: httpx.AsyncClient, order: Order) -> bool:
        """From its first event, until no run is under way. False if the server does not know it."""
        async with client.stream("GET", f"/agent/session/{order.id}/events") as response:
            if response.status_code == httpx.codes.NOT_FOUND:
                self._ledger.expect(not order.is_accepted, "orders_lost", order.id)
                order.events.clear()
                return False
            response.raise_for_status()
            last = await self._follow(response, order)
        self._ledger.expect(last == len(order.events), "events_lost_or_changed", order.id)
        del order.events[last:]
        return True

    async def _follow(self, response: httpx.Response, order: Order) -> int:
        """The number of the last event."""
        last, frame = 0, {}
        async for line in response.aiter_lines():
            if line:
                frame.update([line.partition(": ")[::2]])
                continue
            if "id" in frame:
                last = int(frame["id"])
                self._note(order, last, frame["data"])
            elif "data" in frame:
                self._ledger.expect(False, "errors_shown", f"{order.id} {frame['data']}")
            frame = {}
        return last

    def _note(self, order: Order, number: int, event: str) -> None:
        is_new = number == len(order.events) + 1
        self._ledger.expect(is_new or order.events[number - 1 : number] == [event], "events_lost_or_changed", order.id)
        order.events[number - 1 : number] = [event]
        if is_new:
            self._ledger.told["events"] += 1
            self._ledger.moment("kiosk")

    def _judge_question(self, order: Order, question: dict) -> None:
        """A yes is spent on one press of the order button. If nobody saw what that did, the agent must ask again."""
        text, is_checkout = question["question"], question["reason"] == "CONFIRMATION_REQUIRED"
        if text not in order.answered:
            if not is_checkout:
                self._ledger.extra_questions["needless"].add(f"{order.id} {text}")
            return
        since = (json.loads(event).get("snapshot", {}) for event in order.events[order.answered[text] :])
        if is_checkout and any(step.get("action") == "CLICK" for step in since):
            self._ledger.extra_questions["after_a_press_in_doubt"].add(question["interrupt_id"])
        else:
            self._ledger.expect(False, "answers_lost", f"{order.id} {text}")

    def _judge_cart(self) -> None:
        order = self.orders[-1]
        found, wanted = (
            Counter(line.item for line in cart for _ in range(line.quantity))
            for cart in (self.kiosk.record.cart, order.wanted.cart)
        )
        self._ledger.expect(not found - wanted, "carts_doubled", order.id)
