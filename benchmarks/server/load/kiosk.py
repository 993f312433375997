"""Many practice kiosks ordering at once through one server's API, five to a shop, judged by their own records.

The kiosks run in real time inside the server, so its figures include painting their screens, and a step's time
includes the half second that a touch takes.
"""

import asyncio
import json
import pickle
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import httpx
import psutil
from sqlalchemy import select

from benchmarks import ROOT
from benchmarks.figures import spread
from goodfellow.kiosk.practice.generate import build_kiosk
from goodfellow.store.sql.engine import reading
from goodfellow.store.tables import kiosk as tables
from tests.support.kiosk.practice_orders import LANGUAGE_NAMES, sample_order, verdict
from tests.support.server.serving import bearer, serving
from tests.support.store.fixtures import database_with
from tests.support.store.postgres import postgres_programs, running_postgres

KIOSKS_A_SHOP = 5
_COMMAND = (sys.executable, "-m", "benchmarks.server.load.kiosk_server")
_GIVE_UP_AFTER_S = 150
_MOST_QUESTIONS = 6
_LOOK_EVERY_S = 0.2
_YESES = ("Yes", "네")

now = time.perf_counter


def _shop_of(seed: int, seeds: range) -> str:
    return f"shop-{seeds.index(seed) // KIOSKS_A_SHOP}"


class Customer:
    def __init__(self, client: httpx.AsyncClient, headers: dict, seed: int, waits_s: dict[str, list[float]]) -> None:
        self.seed, self.status, self.is_known = seed, "running", False
        self.kiosk = build_kiosk(seed)
        self.wanted = sample_order(self.kiosk, seed)
        self._client, self._headers, self._waits_s = client, headers, waits_s

    async def order(self) -> None:
        began_s = now()
        asked = await self._run("start", instruction=self.wanted.say, device=f"k{self.seed}")
        for _ in range(_MOST_QUESTIONS):
            if not asked or not (answer := self._answer_to(asked)):
                break
            asked = await self._run("respond", response=answer, interrupt_id=asked["interrupt_id"])
        self._waits_s["order"].append(now() - began_s)

    async def look(self) -> None:
        began_s = now()
        (await self._client.get(f"/agent/session/{self.seed}", headers=self._headers)).raise_for_status()
        self._waits_s["status_request"].append(now() - began_s)

    def _answer_to(self, asked: dict) -> str | None:
        is_language = asked["reason"] != "CONFIRMATION_REQUIRED"
        prepared = (answer for answer in self.wanted.answers if (answer in LANGUAGE_NAMES.values()) == is_language)
        return next((option for option in asked["options"] if option in _YESES), None) or next(prepared, None)

    async def _run(self, route: str, **body) -> dict | None:
        """The question that it ends at."""
        body["thread_id"], last_s, event = str(self.seed), now(), {}
        async with self._client.stream("POST", f"/agent/{route}", json=body, headers=self._headers) as response:
            async for line in response.raise_for_status().aiter_lines():
                if line.startswith("data: "):
                    event, self.is_known = json.loads(line.removeprefix("data: ")), True
                    if name := {"RUN_STARTED": f"{route}_request", "STATE_SNAPSHOT": "step"}.get(event["type"]):
                        self._waits_s[name].append(now() - last_s)
                        last_s = now()
        result = event.get("result", {"status": "failed", "interrupt": None})
        self.status = result["status"]
        return result["interrupt"]


async def _all_at_once(url: str, server: psutil.Process, keys: dict[int, dict]) -> tuple[list[Customer], dict]:
    waits_s = defaultdict(list)
    unlimited = httpx.Limits(max_connections=None, max_keepalive_connections=0)
    async with httpx.AsyncClient(base_url=url, trust_env=False, timeout=None, limits=unlimited) as client:
        customers = [Customer(client, headers, seed, waits_s) for seed, headers in keys.items()]
        await client.post("/agent/start", json={"instruction": "아아 한 잔"})  # It loads the agent's libraries.
        idle_mb = most_mb = server.memory_info().rss / 1e6
        cpu_s, began_s = sum(server.cpu_times()[:2]), now()
        orders = [asyncio.create_task(customer.order()) for customer in customers]
        while not all(order.done() for order in orders) and now() - began_s < _GIVE_UP_AFTER_S:
            await asyncio.sleep(_LOOK_EVERY_S)
            most_mb = max(most_mb, server.memory_info().rss / 1e6)
            if known := [customer for customer in customers if customer.is_known]:
                await known[len(waits_s["status_request"]) % len(known)].look()
        cpu_s = sum(server.cpu_times()[:2]) - cpu_s
        for order in orders:
            order.cancel()
        outcomes = await asyncio.gather(*orders, return_exceptions=True)
    return customers, {
        **{name: spread(times_s, 3) for name, times_s in sorted(waits_s.items())},
        "memory_mb": round(most_mb),
        "memory_mb_an_order": round((most_mb - idle_mb) / len(customers), 1),
        "cpu_s_an_order": round(cpu_s / len(customers), 2),
        "dropped": [repr(outcome) for outcome in outcomes if outcome][:5],
    }


def _stored_bytes(database, shops: set[str], media: Path) -> dict:
    documents = 0
    with reading(database.engine) as connection:
        for table in (tables.runs, tables.run_events):
            texts = connection.scalars(select(table.c.document).where(table.c.owner_id.in_(shops)))
            documents += sum(len(text.encode()) for text in texts)
    pictures = sum(path.stat().st_size for shop in shops for path in (media / shop).rglob("*.jpg"))
    return {"documents": documents, "screenshots": pictures}


def _at(seeds: range, database_url: str | None) -> dict:
    with tempfile.TemporaryDirectory() as name:
        folder, shops = Path(name), {seed: _shop_of(seed, seeds) for seed in seeds}
        environment = {"GOODFELLOW_HOME": str(folder / "home"), "GOODFELLOW_DATABASE_URL": database_url or ""}
        with database_with(**environment) as database:
            keys = {seed: bearer(database, shop) for seed, shop in shops.items()}
            environment |= {
                "GOODFELLOW_DEVICES": ",".join(f"{shop}/k{seed}=practice:{seed}" for seed, shop in shops.items()),
                "GOODFELLOW_MAX_ORDERS": str(len(seeds)),
                "PYTHONPATH": str(ROOT),
            }
            with serving(folder, command=_COMMAND, **environment) as server:
                customers, figures = asyncio.run(_all_at_once(server.url, psutil.Process(server.process.pid), keys))
            sys.stderr.write(server.errors()[-2000:])
            stored = _stored_bytes(database, set(shops.values()), server.home / "media")
        records = pickle.loads((folder / "records.pickle").read_bytes())
    return {
        "carts": Counter(_verdict(customer, records) for customer in customers),
        **figures,
        "bytes_an_order": {kind: size // len(seeds) for kind, size in stored.items()},
    }


def _verdict(customer: Customer, records: dict) -> str:
    kiosk = customer.kiosk
    as_left = SimpleNamespace(record=records.get(customer.seed, kiosk.record), traits=kiosk.traits, shop=kiosk.shop)
    if (outcome := verdict(as_left, customer.wanted, customer.status)) != "right":
        print(f"{outcome} on seed {customer.seed}, {customer.status}: {customer.wanted.say}", file=sys.stderr)
    return outcome


def run(first_seed: int, kiosks: int, on_postgres: bool) -> dict:
    with ExitStack() as stack:
        cluster = on_postgres and stack.enter_context(running_postgres(postgres_programs() or sys.exit("No initdb.")))
        loads = {
            count: _at(range(first_seed, first_seed + count), cluster.new_database() if cluster else None)
            for count in (max(1, kiosks // 10), kiosks)
        }
    light, heavy = loads[min(loads)], loads[kiosks]
    ratios = {
        f"{name}_{figure.removesuffix('_s')}": round(heavy[name][figure] / light[name][figure], 2)
        for name in ("step", "start_request", "status_request")
        for figure in ("median_s", "p95_s")
    }
    ratios |= {name: round(heavy[name] / light[name], 2) for name in ("memory_mb", "cpu_s_an_order")}
    return {"database": "postgresql" if on_postgres else "sqlite", "kiosks": loads, "ten_times_over_once": ratios}
