"""Who is let in, as whom, and for how long."""

import asyncio

import pytest
from fastapi import APIRouter, WebSocket
from fastapi.responses import StreamingResponse
from pydantic import ValidationError
from websockets.asyncio.client import connect

from goodfellow.access.caller import CurrentCaller
from goodfellow.access.cookies import SESSION
from goodfellow.access.reach import Reach
from goodfellow.core.errors import InputError
from goodfellow.core.settings import Settings
from goodfellow.server.runtime.listeners import listen
from goodfellow.store.access.keys import Keys
from tests.support.server.access import (
    BEHIND_A_PROXY,
    IN_A_CONTAINER,
    LAN_URL,
    ON_THE_LAN,
    OPERATOR_TOKEN,
    PUBLIC_URL,
    access_config,
)
from tests.support.server.serving import app_of, bearer, client_of, in_process
from tests.support.store.local import open_database

HERE = "http://127.0.0.1:8000"
TOKEN = {"Authorization": f"bearer {OPERATOR_TOKEN}"}
LINK = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document", "Referer": "https://example.test/"}

router = APIRouter()


@router.get("/whose")
async def whose(caller: CurrentCaller):
    return caller.owner_id


@router.get("/stream")
async def stream():
    async def endless():
        yield "begun\n"
        await asyncio.Event().wait()

    return StreamingResponse(endless())


@router.websocket("/socket")
async def socket(client: WebSocket):
    await client.accept()
    await asyncio.Event().wait()


async def status_of(reach, url, headers=None, address="127.0.0.1"):
    client = in_process(app_of(router, access_config=access_config(reach)), address=address)
    return (await client.get(url, headers=headers)).status_code


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/whose", {}, 200),
        ("/whose", {"Sec-Fetch-Site": "same-origin", "Referer": f"{HERE}/tales"}, 200),
        ("/whose", {"Sec-Fetch-Site": "none"}, 200),
        ("/whose", {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"}, 403),
        ("/whose", {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "audio"}, 403),
        ("/whose", {"Referer": f"{HERE}0/"}, 403),
        ("/whose", LINK, 403),
        ("/tales", LINK, 200),
        ("/tales", LINK | {"Sec-Fetch-Dest": "iframe"}, 403),
        ("/whose", {"Host": "example.test@127.0.0.1"}, 403),
        ("/whose", {"X-Forwarded-For": "127.0.0.1"}, 403),
        ("/whose", {"Forwarded": "for=203.0.113.9"}, 403),
        ("/whose", {"X-Real-IP": "203.0.113.9"}, 403),
        ("/whose", {"Authorization": "Bearer revoked"}, 401),
        ("/whose", {"Cookie": f"{SESSION}=another-servers"}, 200),
    ],
)
async def test_on_loopback_only_this_machines_user_and_our_own_page_are_answered(path, headers, status):
    assert await status_of(Reach(), HERE + path, headers) == status


@pytest.mark.parametrize(
    ("reach", "url", "headers", "status"),
    [
        (BEHIND_A_PROXY, HERE, {}, 401),
        (BEHIND_A_PROXY, HERE, TOKEN | {"Origin": PUBLIC_URL}, 200),
        (BEHIND_A_PROXY, "http://goodfellow.test", TOKEN | {"Origin": PUBLIC_URL}, 200),
        (BEHIND_A_PROXY, "http://goodfellow.test", TOKEN | {"Origin": "http://goodfellow.test"}, 403),
        (BEHIND_A_PROXY, "http://example.test", TOKEN, 403),
        (IN_A_CONTAINER, HERE, {}, 401),
        (IN_A_CONTAINER, "http://any.test", TOKEN | {"Origin": "https://any.test"}, 200),
        (IN_A_CONTAINER, "http://any.test", TOKEN | {"Origin": "https://example.test"}, 403),
        (ON_THE_LAN, HERE, {}, 200),
        (ON_THE_LAN, LAN_URL, {}, 401),
        (ON_THE_LAN, LAN_URL, {"Host": "127.0.0.1:8000"}, 403),
        (ON_THE_LAN, LAN_URL, TOKEN | {"Origin": LAN_URL}, 200),
        (ON_THE_LAN, LAN_URL, TOKEN | {"Sec-Fetch-Site": "same-site"}, 403),
    ],
)
async def test_elsewhere_a_request_needs_a_key_even_from_this_machine(reach, url, headers, status):
    assert await status_of(reach, f"{url}/whose", headers) == status


async def test_only_a_server_for_others_answers_a_probe_under_any_name():
    reaches = (BEHIND_A_PROXY, IN_A_CONTAINER, Reach())
    assert [await status_of(reach, "http://10.0.0.3/health", address="10.0.0.1") for reach in reaches] == [
        200,
        200,
        403,
    ]


async def test_a_redirect_behind_a_proxy_stays_encrypted():
    client = in_process(app_of(access_config=access_config()), "http://goodfellow.test", headers=TOKEN)
    assert (await client.get("/tales/")).headers["location"] == f"{PUBLIC_URL}/tales"


async def test_a_proxy_that_adds_no_header_is_known_by_its_old_http():
    async with client_of(router) as client:
        reader, writer = await asyncio.open_connection("127.0.0.1", client.base_url.port)
        writer.write(b"GET /whose HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n")
        assert b"GOODFELLOW_PUBLIC_URL" in await reader.read()
        writer.close()


async def test_revoking_a_token_ends_its_socket_and_its_stream(tmp_path, caplog):
    with open_database(tmp_path) as database:
        headers, keys = bearer(database, "cafe"), Keys(database.engine)
        async with (
            client_of(router, database=database, access_config=access_config(Reach())) as client,
            connect(f"ws://{client.base_url.netloc.decode()}/socket", additional_headers=headers, proxy=None) as link,
            client.stream("GET", "/stream", headers=headers) as streaming,
        ):
            assert (await client.get("/whose", headers=headers)).json() == "cafe"
            keys.revoke("cafe", keys.of("cafe")[0].key_id)
            await link.wait_closed()

            assert (link.close_code, await streaming.aread()) == (1008, b"begun\n")
            assert (await client.get("/whose", headers=headers)).status_code == 401
    assert caplog.text == ""


def test_a_server_behind_a_proxy_starts_only_once_somebody_could_sign_in():
    settings = Settings(public_url=PUBLIC_URL)
    with pytest.raises(InputError, match="nobody could"), listen(settings, None, 0):
        pass
    with open_database(settings.home) as database:
        bearer(database, "cafe")
    with listen(settings, None, 0) as listeners:
        assert listeners.reach.needs_sign_in


def test_the_public_url_is_read_as_a_browser_would_write_it():
    assert Settings(public_url="HTTPS://Goodfellow.TEST:443/").public_url == PUBLIC_URL
    for wrong in ("goodfellow.test", "http://goodfellow.test", f"{PUBLIC_URL}/tales"):
        with pytest.raises(ValidationError):
            Settings(public_url=wrong)
