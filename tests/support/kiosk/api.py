"""Kiosk's routes with the real agent and store, on practice kiosks that a test can see into and hold still."""

import asyncio
import json
from contextlib import aclosing, asynccontextmanager

from ag_ui.core import Event
from PIL import Image
from pydantic import TypeAdapter
from websockets.asyncio.client import connect

from goodfellow.core.settings import Settings
from goodfellow.kiosk.practice.device import PracticeDevice
from goodfellow.kiosk.practice.generate import build_kiosk
from goodfellow.kiosk.runners.base import BaseAgent
from goodfellow.wiring.kiosk.routes import open_kiosk_routes
from goodfellow.wiring.models import Models
from tests.support.server.serving import client_of
from tests.support.store.local import open_database

AG_UI_EVENT = TypeAdapter(Event)
ORDER = "two iced americanos to go"
CART = [{"item": "아메리카노", "quantity": 2, "options": ["ICE"]}]
AT_PAYMENT = ({"아메리카노": 2}, True)

_IDLING_S = 4


class HeldDevice(PracticeDevice):
    """No time passes at it while a question waits, unless `idles`. It cannot be looked at while `held`."""

    def __init__(self, shop):
        self.kiosk = build_kiosk(None)
        super().__init__(self.kiosk)
        self.shop = shop
        self.taps = 0
        self.is_open = False
        self.closed = asyncio.Event()

    async def tree(self):
        if self.shop.failure:
            raise self.shop.failure
        if self.shop.hold_when(self):
            self.shop.held.set()
            await self.shop.let_go.wait()
        return await super().tree()

    async def screenshot(self):
        """Painting is most of a step's cost. The width says how many taps came before."""
        return Image.linear_gradient("L").resize((100 + self.taps, 100))

    async def tap(self, point):
        self.taps += 1
        await super().tap(point)

    async def wait(self, seconds):
        if seconds >= _IDLING_S:
            await self.shop.idles.wait()
        await super().wait(seconds)


class Shop:
    """The device `counter` is always the same kiosk, and `practice` a new one for each opening."""

    def __init__(self, monkeypatch):
        self.counter = HeldDevice(self)
        self.opened = []
        self.failure = None
        self.hangs = False
        self.hold_when = lambda _device: False
        self.held, self.let_go, self.idles = asyncio.Event(), asyncio.Event(), asyncio.Event()
        monkeypatch.setenv("GOODFELLOW_DEVICES", "counter=adb:stand-in")
        monkeypatch.setattr("goodfellow.wiring.kiosk.agent.open_device", self._open_device)
        stop = BaseAgent.stop
        # A held kiosk is let go only once the stop has reached the agent, so no test depends on which comes first.
        monkeypatch.setattr(BaseAgent, "stop", lambda agent: (stop(agent), self.hangs or self.let_go.set()))

    @asynccontextmanager
    async def serving(self):
        settings = Settings()
        with open_database(settings.home) as database:
            self.database, self.store = database, database.of("local")
            async with (
                aclosing(Models(settings)) as models,
                open_kiosk_routes(settings, database, models) as console,
                client_of(*console.routers, database=database, stop_work=console.stop_work) as client,
            ):
                yield client

    @asynccontextmanager
    async def _open_device(self, name, *_arguments, **_options):
        device = self.counter if name == "counter" else HeldDevice(self)
        self.opened.append(device)
        device.is_open = True
        try:
            yield device
        finally:
            device.is_open = False
            device.closed.set()


def events_in(response):
    """Each is valid AG-UI, and has its frame's id added."""
    assert response.headers["content-type"].startswith("text/event-stream"), response.text
    events = []
    for frame in filter(None, response.text.split("\n\n")):
        fields = dict(line.split(": ", 1) for line in frame.split("\n"))
        AG_UI_EVENT.validate_json(fields["data"])
        events.append(json.loads(fields["data"]) | {"id": int(fields.get("id", 0))})
    return events


async def run(client, route, **body):
    return events_in(await client.post(f"/agent/{route}", json={"thread_id": "t"} | body))


async def replay(client, after=None):
    headers = {"Last-Event-ID": str(after)} if after else {}
    return events_in(await client.get("/agent/session/t/events", headers=headers))


async def session(client, thread_id="t"):
    return (await client.get(f"/agent/session/{thread_id}")).json()


async def begin_and_hang_up(client, route="start", **body):
    async with client.stream("POST", f"/agent/{route}", json={"thread_id": "t"} | body) as response:
        assert response.status_code == 200


async def held_with_a_full_cart(client, shop, **body):
    shop.hold_when = lambda device: device.kiosk.record.cart
    await begin_and_hang_up(client, instruction=ORDER, device="counter", **body)
    await shop.held.wait()


@asynccontextmanager
async def console(client):
    """Gives a way to wait for an overview that passes a check."""
    signed_in = {name: value for name, value in client.headers.items() if name == "authorization"}
    address = f"ws://{client.base_url.netloc.decode()}/ws/kiosk"
    async with connect(address, additional_headers=signed_in, proxy=None) as socket:

        async def until(check):
            while not check(overview := json.loads(await socket.recv())):
                pass
            return overview

        yield until


def spoken(events):
    return [event["value"]["text"] for event in events if event.get("name") == "tts_generated"]


def on_kiosk(device):
    """What the kiosk itself has: the count of each item, and whether it shows the payment screen."""
    record = device.kiosk.record
    assert not record.payments
    return {line.item: line.quantity for line in record.cart}, record.at_payment
