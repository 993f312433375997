"""Two server processes on one PostgreSQL and one object store, of which the first is killed in the middle of its work.

Each piece of work is a context manager: it is under way on the first server inside, and is checked afterwards.
"""

import asyncio
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import httpx
import pytest
from sqlalchemy import update

from goodfellow.kiosk.practice.adb.android import Android
from goodfellow.kiosk.practice.adb.daemon import AdbFace
from goodfellow.kiosk.practice.device import PracticeDevice
from goodfellow.kiosk.practice.generate import build_kiosk
from goodfellow.store.sql.engine import transaction
from goodfellow.store.tables.kiosk import holds
from goodfellow.tales.live.plot.steps import Tell
from goodfellow.tales.live.plot.tale import Tale
from tests.support.kiosk.adb import free_port, private_adb
from tests.support.kiosk.api import AT_PAYMENT, ORDER, begin_and_hang_up, events_in, on_kiosk, run, session
from tests.support.server.serving import RunningServer, serving
from tests.support.store.fixtures import database_with
from tests.support.tales.family import enrol
from tests.support.tales.listening_child import dial, play_until
from tests.support.tales.scripted import SCRIPT

COMMAND = (sys.executable, "-m", "tests.support.server.patient_server")


@dataclass(frozen=True)
class TwoServers:
    first: RunningServer
    second: RunningServer
    storage: dict
    """The environment variables that lead to their database and bucket."""
    kiosk_ports: dict


@pytest.fixture
def servers(shared_storage, tmp_path):
    ports = {"counter": free_port(), "door": free_port()}
    with ExitStack() as stack:
        environment = shared_storage | stack.enter_context(private_adb()).variables
        environment |= {"STAND_IN_PACE": "0", "PYTHONPATH": str(Path(__file__).parents[2])}
        environment["GOODFELLOW_DEVICES"] = ",".join(f"{name}=adb:127.0.0.1:{port}" for name, port in ports.items())

        def start(name):
            # They share no folder, not even for the lock that keeps one machine's runs off each other's devices.
            (folder := tmp_path / name).mkdir()
            return stack.enter_context(serving(folder, command=COMMAND, TMPDIR=str(folder), **environment))

        with ThreadPoolExecutor() as pool:
            running = list(pool.map(start, ("first", "second")))
        yield TwoServers(*running, shared_storage, ports)


def client_of(server):
    return httpx.AsyncClient(base_url=server.url, trust_env=False, timeout=200)


class Kiosk(PracticeDevice):
    """With `stalls`, the tap that first fills its cart takes effect, but is not acknowledged until `goes_on`."""

    def __init__(self, *, stalls=False):
        self.kiosk = build_kiosk(None)
        super().__init__(self.kiosk)
        self.stalls, self.stalled, self.goes_on = stalls, asyncio.Event(), asyncio.Event()

    async def tap(self, point):
        await super().tap(point)
        if self.stalls and self.kiosk.record.cart:
            self.stalled.set()
            await self.goes_on.wait()


@asynccontextmanager
async def an_order_that_waits(servers):
    kiosk = Kiosk()
    async with (
        AdbFace(Android(kiosk)).listening(servers.kiosk_ports["door"]),
        client_of(servers.first) as first,
        client_of(servers.second) as second,
    ):
        events = await run(first, "start", instruction="치즈케이크 하나 포장이요", device="door", thread_id="waiting")
        asked = events[-1]["result"]["interrupt"]["interrupt_id"]
        assert on_kiosk(kiosk) == ({"치즈케이크": 1}, False)

        yield

        answer = {"thread_id": "waiting", "response": "네", "interrupt_id": asked}
        assert (await run(second, "respond", **answer))[-1]["result"]["status"] == "finished"
        assert (await second.post("/agent/respond", json=answer)).status_code == 409
        assert on_kiosk(kiosk) == ({"치즈케이크": 1}, True)


@asynccontextmanager
async def an_order_in_mid_tap(servers):
    kiosk = Kiosk(stalls=True)
    async with (
        AdbFace(Android(kiosk)).listening(servers.kiosk_ports["counter"]),
        client_of(servers.first) as first,
        client_of(servers.second) as second,
    ):
        await begin_and_hang_up(first, instruction=ORDER, device="counter", checkout="press")
        async with asyncio.timeout(200):
            await kiosk.stalled.wait()
        refused = await second.post("/agent/start", json={"instruction": ORDER, "device": "counter"})
        assert ((await session(second))["status"], refused.status_code) == ("running", 409)
        async with second.stream("GET", "/agent/session/t/events") as watching:
            yield

            kiosk.goes_on.set()
            await watching.aread()

        events = events_in(watching)
        assert on_kiosk(kiosk) == AT_PAYMENT
        assert [event["id"] for event in events] == list(range(1, len(events) + 1))
        assert [event["type"] for event in events if "runId" in event] == ["RUN_STARTED", "RUN_FINISHED"]
        assert events[-1]["result"]["status"] == "finished"
        taken_by_the_first = await second.get(events[1]["snapshot"]["screenshot_url"])
        assert taken_by_the_first.content.startswith(b"\xff\xd8")


@asynccontextmanager
async def a_story(servers):
    steps = SCRIPT.challenge("A log!", "jump", "jelly"), Tell(text="The sea was near.", scene="A beach")
    with database_with(**servers.storage) as database:
        enrol(store := database.of("local"))
        store.stories.save("ada", "one", Tale(steps=steps).model_dump_json(), finished=False)
    async with dial(servers.first.url) as link, client_of(servers.second) as second:
        await play_until(link, "The sea was near.")
        while (shown := json.loads(await link.recv())).get("text") != "A beach":
            pass
        assert (await second.get(shown["url"])).content.startswith(b"\x89PNG")

        yield

        async with dial(servers.second.url) as again:
            resumed = await play_until(again)
        said = [message["text"] for message in resumed if message["type"] == "line_voiced"]
        assert ("A log!" in said, said.count("The sea was near.")) == (False, 1)
        assert {message["energy"] for message in resumed if message["type"] == "energy_changed"} == {15}
        (book,) = (await second.get("/api/books/ada")).json()["books"]
        assert (await second.get(book["picture_url"])).content.startswith(b"\xff\xd8")


@pytest.mark.timeout(600)
async def test_what_a_killed_server_was_doing_goes_on_at_the_other(servers):
    async with AsyncExitStack() as under_way:
        for work in (an_order_that_waits, an_order_in_mid_tap, a_story):
            await under_way.enter_async_context(work(servers))
        servers.first.process.kill()
        await asyncio.to_thread(servers.first.process.wait)
        # Its holds would take some seconds more to expire.
        with database_with(**servers.storage) as database, transaction(database.engine) as connection:
            connection.execute(update(holds).values(expires_at=datetime.now(UTC)))

    for server in (servers.first, servers.second):
        assert "Traceback" not in server.errors()
        assert not [path for path in server.home.rglob("*") if path.suffix in (".jpg", ".sqlite3")]
