"""From the whole app's own route table, so that a new route is either covered or fails here until it is described."""

import json
from collections import defaultdict

import pytest
from sqlalchemy import select
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from goodfellow.access.cookies import SESSION
from goodfellow.core.settings import Settings
from goodfellow.server.pages.paths import PAGES
from goodfellow.store.sql.engine import reading
from goodfellow.store.tables import metadata
from goodfellow.tales.family.privacy.consent import TERMS_ID
from tests.support.kiosk.api import ORDER, Shop, on_kiosk
from tests.support.server.route_table import PRIVATE, SOCKET, filled, lived_in, whole_server
from tests.support.server.serving import PIN
from tests.support.tales.family import enrol

OPEN = {"GET /health", "GET /pair", "GET /pair/goodfellow.crt", "POST /api/access/session"}
FOR_CUSTOMERS = OPEN | {
    *(f"{method} /kiosk/simple" for method in ("GET", "HEAD")),
    *(f"{method} /api/kiosk/bell" for method in ("GET", "POST")),
    *(f"POST /agent/{verb}" for verb in ("start", "respond", "interrupt")),
    *(f"GET /agent/session/{{thread_id}}{part}" for part in ("", "/events", "/screenshots/{name}")),
    *("POST /stt/prepare", "POST /stt/transcribe", "POST /tts/synthesize", "GET /tts/audio/{name}"),
    *("GET /assets/{file}", "GET /api/models", "GET /api/access/session", "POST /api/kiosk/aside"),
}
# These take no id of anything stored, and give the same to everyone.
NOBODYS = {
    *PAGES,
    *("/health", "/pair", "/pair/goodfellow.crt", "/openapi.json", "/assets/{file}", "/api/models", "/api/config"),
    *("/api/workshop/sketch", "/api/chat_stream", "/api/family/greeting", "/stt/prepare", "/ws/proxy"),
}
# The owner is spared this, which needs a recording and a model. The neighbour still tries it.
SPARED = {"/stt/transcribe"}
QUERY = {"device": "counter", "nickname": PRIVATE, "style": "elf"}
THREAD = {"thread_id": f"table-{PRIVATE}"}
BODIES = {
    "PUT /api/access/pin": {"pin": PIN, "current": PIN},
    "POST /api/access/unlock": {"pin": PIN},
    "POST /api/access/invitations": {},
    "PUT /api/providers/{job}": {"provider": "local"},
    "PUT /api/heroes/{user_id}": {"style": "elf"},
    "PUT /api/heroes/{user_id}/puppet": {"style": "elf"},
    "PUT /api/heroes/{user_id}/tune": {"theme": "harp"},
    "PUT /api/family/consent": {"accepted_terms_id": TERMS_ID},
    "PUT /api/family/arrangements": {"transcript_days": 1},
    "POST /api/family/children": {"nickname": "Bo"},
    "PUT /api/family/children/{user_id}": {"nickname": "Cy"},
    "POST /api/family/children/{user_id}/preview": {"topic": "a kite"},
    "POST /agent/start": THREAD | {"instruction": ORDER, "device": "counter"},
    "POST /agent/respond": THREAD | {"response": "say that again"},
    "POST /agent/interrupt": THREAD,
    "POST /api/kiosk/bell": THREAD | {"device": "counter"},
    "POST /api/kiosk/aside": {"device": "counter", "words": "what is there?"},
    "POST /api/kiosk/nicknames": {"nickname": "the usual", "item": "아메리카노"},
    "POST /tts/synthesize": {"text": "Hello", "language": "en"},
}


@pytest.fixture
def shop(monkeypatch):
    shop = Shop(monkeypatch)
    monkeypatch.setenv("GOODFELLOW_DEVICES", "ours/counter=adb:stand-in")
    return shop


@pytest.fixture
async def whole(shop, monkeypatch):
    async with whole_server(monkeypatch) as whole:
        yield whole


def dial(whole, path, headers):
    return connect(f"ws://{whole.client.base_url.netloc.decode()}{path}", additional_headers=headers, proxy=None)


async def ask(whole, route, ids, headers):
    path = filled(route.path, ids)
    return await whole.client.request(route.method, path, params=QUERY, json=BODIES.get(str(route)), headers=headers)


async def answered(whole, headers, refusals):
    """The routes that are not refused."""
    ids, passed = defaultdict(lambda: "1"), set()
    for route in whole.routes:
        if route.method != SOCKET:
            status = (await whole.client.request(route.method, filled(route.path, ids), headers=headers)).status_code
        else:
            try:
                async with dial(whole, filled(route.path, ids), headers):
                    status = 101
            except InvalidStatus:
                continue
        if status not in refusals:
            passed.add(str(route))
    return passed


async def test_every_route_needs_a_sign_in_and_our_own_origin(whole):
    assert {"SOCKET /ws/kiosk", "GET /assets/{file}", "GET /openapi.json"} < set(map(str, whole.routes))
    grown_up = whole.signed_in("ours")

    assert await answered(whole, {}, {401}) == OPEN
    assert await answered(whole, {"Cookie": f"{SESSION}=made-up"}, {401}) == OPEN
    assert await answered(whole, grown_up | {"Origin": "https://example.test"}, {403}) == {"GET /health"}
    assert await answered(whole, grown_up | {"Host": "example.test"}, {403}) == {"GET /health"}
    assert await answered(whole, whole.signed_in("ours", "counter"), {303, 403}) == FOR_CUSTOMERS


def belongings(database, owner_id):
    """Every row and file, but for what a server renews unasked."""
    with reading(database.engine) as connection:
        rows = {
            table.name: connection.execute(
                select(*(column for column in table.c if column.name != "expires_at")).where(
                    table.c.owner_id == owner_id
                )
            ).all()
            for table in metadata.sorted_tables
            if "owner_id" in table.c
        }
    return rows, {path.name: path.read_bytes() for path in (Settings().home / "media" / owner_id).iterdir()}


def in_a_working_order(writes):
    """Nothing is taken away before its last use."""
    last = ["PUT /api/access/pin", "POST /api/access/unlock", "POST /api/access/lock"]

    def turn(route):
        if str(route) in last:
            return 3, last.index(str(route))
        return (2, -route.path.count("/")) if route.method == "DELETE" else (1, 0)

    return sorted(writes, key=turn)


async def overview(whole, headers):
    async with dial(whole, "/ws/kiosk", headers) as link:
        return await link.recv()


async def greeting(story):
    await story.send(json.dumps({"type": "mirror_opened", "sample_rate_hz": 16_000}))
    async for message in story:
        if "Hello there" in str(message):
            return message
    pytest.fail(f"The story ended: {story.close_reason}")


async def test_a_neighbour_who_knows_every_id_sees_and_changes_nothing(whole, shop):
    owned = [route for route in whole.routes if route.path not in NOBODYS and str(route) not in OPEN]
    reads = [route for route in owned if route.method == "GET"]
    writes = in_a_working_order(route for route in owned if route.method not in ("GET", SOCKET))
    sockets = {route.path for route in owned if route.method == SOCKET}
    assert sockets == {"/ws/kiosk", "/ws/puck_live/{user_id}/{session_id}"}

    owner, neighbour = whole.signed_in("ours", has_pin=True), whole.signed_in("theirs")
    # With a child of the same id, the neighbour gets past each route's first check.
    enrol(whole.database.of("theirs"), nickname="Bo")
    async with lived_in(whole, "ours", owner) as ids:
        for route in reads:
            ours, theirs = [await ask(whole, route, ids, headers) for headers in (owner, neighbour)]
            assert (ours.status_code, theirs.status_code in (200, 404)) == (200, True), (route, ours.text)
            assert PRIVATE not in theirs.text, route
            assert ours.content != theirs.content or route.path == "/api/providers", route
        assert [PRIVATE in await overview(whole, headers) for headers in (owner, neighbour)] == [True, False]

        def world():
            return belongings(whole.database, "ours"), shop.counter.taps, on_kiosk(shop.counter)

        before = world()
        for route in writes:
            response = await ask(whole, route, ids, neighbour)
            assert response.status_code in (200, 201, 204, 404, 422), (route, response.text)
            assert PRIVATE not in response.text, route
            assert world() == before, route

        enrol(whole.database.of("theirs"), nickname="Bo")
        async with dial(whole, "/ws/puck_live/ada/two", owner) as ours:
            assert PRIVATE in await greeting(ours)
            async with dial(whole, "/ws/puck_live/ada/two", neighbour) as theirs:
                assert "Bo" in await greeting(theirs)
            await (await ours.ping())

        # The same requests work for the owner, so the neighbour's were well formed and the ids real.
        for route in writes:
            if route.path not in SPARED:
                response = await ask(whole, route, ids, owner)
                assert response.is_success, (route, response.text)
