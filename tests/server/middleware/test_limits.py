import asyncio
from contextlib import AsyncExitStack, closing

import httpx
import pytest
import uvicorn
from fastapi import APIRouter, FastAPI, WebSocket
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from goodfellow.access.reach import Reach
from goodfellow.server.middleware.authentication import STRANGERS_REQUESTS_PER_MINUTE
from goodfellow.server.middleware.limits import MAX_HEADER_BYTES, MAX_URL_BYTES, RateLimiter, RequestLimits
from goodfellow.server.runtime.connections import limited_protocol
from goodfellow.server.runtime.ports import take_port
from tests.support.server.access import OPERATOR_TOKEN, PUBLIC_URL, access_config
from tests.support.server.serving import app_of, client_of, in_process

TOKEN = {"Authorization": f"Bearer {OPERATOR_TOKEN}"}

router = APIRouter()


@router.post("/echo")
@router.post("/agent/interrupt")
async def echo(body: dict):
    return body


@router.websocket("/socket")
async def socket(client: WebSocket):
    await client.accept()
    await client.receive()


def dial(client):
    return connect(f"ws://{client.base_url.netloc.decode()}/socket", proxy=None)


def test_a_minutes_worth_fills_up_evenly_and_no_further():
    now_s = 0
    rates = RateLimiter(60, lambda: now_s)

    def taken():
        return sum(rates.has_room("one") and not rates.count("one") for _ in range(200))

    assert (taken(), rates.has_room("another")) == (60, True)
    now_s = 5
    assert taken() == 5
    now_s = 5000
    assert taken() == 60


async def test_one_callers_flood_is_refused_and_costs_another_or_a_stop_nothing():
    client = in_process(app_of(router, access_config=access_config(Reach(), requests_per_minute=2)))
    flood = [(await client.post("/echo", json={})).status_code for _ in range(3)]
    others = [await client.post("/echo", json={}, headers=TOKEN), await client.post("/agent/interrupt", json={})]
    assert (flood, [other.status_code for other in others]) == ([200, 200, 429], [200, 200])


async def test_strangers_run_out_without_shutting_out_whoever_shares_their_address():
    client = in_process(app_of(router, access_config=access_config()), PUBLIC_URL)
    await client.post("/echo", json={}, headers=TOKEN)
    for _ in range(3 * STRANGERS_REQUESTS_PER_MINUTE):
        if (status := (await client.get("/")).status_code) != 401:
            break
    assert (status, (await client.post("/echo", json={}, headers=TOKEN)).status_code) == (429, 200)


async def test_a_caller_holds_only_so_many_sockets():
    async with (
        client_of(router, access_config=access_config(Reach(), open_per_caller=2)) as client,
        dial(client),
        dial(client),
    ):
        with pytest.raises(InvalidStatus):
            await dial(client)
        assert (await client.post("/echo", json={})).status_code == 429
        assert (await client.post("/echo", json={}, headers=TOKEN)).status_code == 200


async def test_one_connection_too_many_is_told_so():
    async with client_of(router, access_config=access_config(Reach(), max_connections=2)) as client:
        async with dial(client), dial(client):
            refused = await client.get("/health")
        assert (refused.status_code, "too many connections" in refused.json()["detail"]) == (503, True)


async def test_addresses_and_headers_have_a_size():
    async with client_of() as client:
        asked = [
            client.get("/health", params={"a": "x" * (MAX_URL_BYTES - 100)}, headers={"Cookie": "x" * 30_000}),
            client.get("/health", params={"a": "x" * MAX_URL_BYTES}),
            client.get("/health", headers={"Cookie": "x" * MAX_HEADER_BYTES}),
        ]
        await client.get("/")
        assert [(await one).status_code for one in asked] == [200, 414, 431]


async def test_a_body_that_only_trickles_is_given_up():
    async def trickle():
        while True:
            yield b" "
            await asyncio.sleep(0.01)

    app = FastAPI()
    app.include_router(router)
    response = await in_process(RequestLimits(app, patience_s=0.05)).post("/echo", content=trickle())
    assert (response.status_code, "too slowly" in response.json()["detail"]) == (408, True)


async def test_a_connection_that_never_finishes_its_headers_is_closed_and_a_socket_is_not():
    app = FastAPI()
    app.include_router(router)
    config = uvicorn.Config(app, http=limited_protocol(9, deadline_s=0.5), lifespan="off", log_config=None)
    config.load()
    server = uvicorn.Server(config)
    server.lifespan = config.lifespan_class(config)
    with take_port("127.0.0.1", 0) as listener:
        port = listener.getsockname()[1]
        await server.startup([listener])
        async with connect(f"ws://127.0.0.1:{port}/socket", proxy=None) as link:
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            with closing(writer):
                writer.write(b"GET / HTTP/1.1\r\nHost: 127.")
                assert await reader.read() == b""
            await (await link.ping())
        await server.shutdown([listener])


async def test_stopping_during_a_long_request_logs_nothing(caplog):
    slow, begun, ended = APIRouter(), asyncio.Event(), asyncio.Event()

    @slow.get("/slow")
    async def wait():
        begun.set()
        try:
            await asyncio.Event().wait()
        finally:
            ended.set()

    async with AsyncExitStack() as outliving:
        async with client_of(slow, grace_s=0.01) as client:
            other = await outliving.enter_async_context(httpx.AsyncClient(trust_env=False, timeout=60))
            asking = asyncio.create_task(other.get(client.base_url.join("/slow")))
            await begun.wait()
        with pytest.raises(httpx.TransportError):
            await asking
    assert (ended.is_set(), caplog.text) == (True, "")
