import asyncio
import re

import pytest
from fastapi import APIRouter, WebSocket
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from goodfellow.core.errors import StorageError
from tests.support.server.serving import client_of


@pytest.fixture
async def client():
    router = APIRouter()

    @router.websocket("/ws/hello")
    async def hello(socket: WebSocket):
        await socket.accept()
        await socket.send_text("hello")
        await socket.close()

    async with client_of(router) as client:
        yield client


@pytest.mark.parametrize("path", ["/", "/tales", "/kiosk", "/kiosk/"])
async def test_each_page_and_the_files_it_names_are_served(client, path):
    page = await client.get(path, follow_redirects=True)
    script = await client.get(re.search(r'<script[^>]* src="([^"]+)"', page.text)[1])

    assert script.headers["content-type"].startswith("text/javascript")
    for response in (page, script):
        assert "connect-src 'self';" in response.headers["content-security-policy"]


@pytest.mark.parametrize("path", ["/nowhere", "/redoc", "/assets/missing.js"])
async def test_nothing_else_is_served(client, path):
    assert (await client.get(path)).status_code == 404


@pytest.mark.parametrize("host", ["localhost:8000", "LOCALHOST", "127.0.0.1:9", "[::1]:8000"])
async def test_this_machines_names_are_answered(client, host):
    response = await client.get("/health", headers={"Host": host, "Origin": f"http://{host}"})
    assert response.json() == {"status": "ok"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test"},
        {"Host": "example.test", "Origin": "http://example.test"},
        {"Host": "127.0.0.1.example.test"},
        {"Host": "localhost.example.test:8000"},
        {"Origin": "https://example.test"},
        {"Origin": "null"},
        {"Host": "localhost:8000", "Origin": "http://localhost:3000"},
    ],
)
async def test_a_foreign_host_or_origin_is_refused(client, headers):
    response = await client.get("/health", headers=headers)
    assert response.status_code == 403
    assert response.json()["detail"].startswith("Goodfellow answers only")


async def test_a_socket_opens_only_from_our_own_page(client):
    ours = str(client.base_url).rstrip("/")
    address = f"{ours.replace('http', 'ws')}/ws/hello"
    async with connect(address, origin=ours, proxy=None) as socket:
        assert await socket.recv() == "hello"

    with pytest.raises(InvalidStatus, match="403"):
        await connect(address, origin="https://example.test", proxy=None)


async def test_health_answers_while_the_apps_load_and_other_requests_wait():
    loaded = asyncio.Event()
    async with client_of(while_loading=loaded.wait) as client:
        page = asyncio.create_task(client.get("/"))
        health = await client.get("/health")
        waited = not page.done()
        loaded.set()
        assert (health.status_code, waited, (await page).status_code) == (200, True, 200)


async def test_a_failed_start_answers_those_who_waited():
    doomed, statuses = asyncio.Event(), []

    async def fail():
        await doomed.wait()
        raise StorageError("The disk is full.")

    async def visit():
        async with client_of(while_loading=fail) as client:
            page = asyncio.create_task(client.get("/"))
            for _ in range(2):
                await client.get("/health")
            doomed.set()
            statuses.append((await page).status_code)

    with pytest.raises(StorageError):
        await visit()
    assert statuses == [503]
