import asyncio

import pytest

from goodfellow.access.cookies import SESSION
from goodfellow.access.device_routes import FREE_TRIES
from goodfellow.access.keyring import CODE_LIFE, Keyring
from goodfellow.store.access.keys import MOST_OPEN_CODES
from goodfellow.store.tables.access import pairing_codes
from tests.support.server.access import (
    IN_A_CONTAINER,
    LAN_URL,
    ON_THE_LAN,
    OPERATOR_TOKEN,
    PUBLIC_URL,
    access_config,
    stored_bytes,
    turn_back,
)
from tests.support.server.serving import app_of, bearer, in_process, unlock


@pytest.fixture
def app(database):
    return app_of(
        database=database, access_config=access_config(ON_THE_LAN, trusted_for_s=0, devices="counter=practice:1")
    )


def tablet(app, address="192.168.0.40"):
    return in_process(app, LAN_URL, address)


async def join(client, code, name="Tablet", **options):
    return await client.post("/api/access/session", json={"code": code, "name": name}, **options)


async def invite(app, **wish):
    return await in_process(app).post("/api/access/invitations", json=wish)


async def is_in(client):
    return (await client.get("/api/access/session")).status_code == 200


async def test_a_code_lets_one_device_in_until_it_is_revoked(app, tmp_path):
    code = (await invite(app)).json()["code"]
    devices = [tablet(app), tablet(app)]
    joined = await asyncio.gather(*(join(device, code, "Kitchen\n\x1b[2Jtablet") for device in devices))
    assert sorted(response.status_code for response in joined) == [204, 403]

    (device,) = [device for device in devices if await is_in(device)]
    cookie = "".join(response.headers.get("set-cookie", "") for response in joined).lower()
    assert all(flag in cookie for flag in ("httponly", "secure", "samesite=lax"))
    secrets = (device.cookies[SESSION], code, code.replace("-", ""))
    assert not any(secret.encode() in stored_bytes(tmp_path) for secret in secrets)

    (listed,) = (await in_process(app).get("/api/access/keys")).json()
    assert listed["name"] == "Kitchen [2Jtablet"
    await in_process(app).delete(f"/api/access/keys/{listed['key_id']}")
    assert not await is_in(device)


async def test_a_code_may_be_typed_as_it_looks(app, database):
    codes = (Keyring(database.engine).issue_code("local") for _ in range(1000))
    code = next(code for code in codes if "0" in code or "1" in code)
    typed = code.lower().replace("0", "O").replace("1", "l").replace("-", " – ")
    assert (await join(tablet(app), f" {typed}\n")).status_code == 204


async def test_a_code_runs_out_with_age_or_behind_newer_ones(app, database):
    oldest, *_, newer, newest = [Keyring(database.engine).issue_code("local") for _ in range(MOST_OPEN_CODES + 1)]
    assert [(await join(tablet(app), code)).status_code for code in (oldest, newer)] == [403, 204]
    turn_back(database, pairing_codes.c.expires_at, CODE_LIFE)
    assert (await join(tablet(app), newest)).status_code == 403


async def test_guesses_run_out_for_one_address_whatever_it_claims(database):
    client = in_process(app_of(database=database, access_config=access_config()), PUBLIC_URL)

    async def status(code, forwarded_for):
        return (await join(client, code, headers={"X-Forwarded-For": forwarded_for})).status_code

    wrong = [await status("AAAAA-AAAAA", f"10.0.0.{n}, 2001:db8::{n}") for n in range(FREE_TRIES)]
    assert wrong == [403] * FREE_TRIES
    assert [await status(OPERATOR_TOKEN, address) for address in ("2001:db8::ff", "2001:db8:1::1")] == [429, 204]


async def test_inviting_needs_the_pin_once_there_is_one_and_an_address_to_give(app, database):
    assert (await invite(app_of(database=database))).status_code == 409
    await unlock(parent := in_process(app))
    assert (await invite(app)).status_code == 423
    assert (await parent.post("/api/access/invitations", json={})).json()["address"] == LAN_URL


async def test_a_customers_tablet_is_sent_to_its_own_kiosk_and_invites_nobody(app):
    assert "practice, counter" in (await invite(app, kiosk="adb:another")).json()["detail"]
    await join(device := tablet(app), (await invite(app, kiosk="counter")).json()["code"])

    assert (await device.get("/kiosk")).headers["location"] == "/kiosk/simple?device=counter"
    assert (await device.get("/kiosk/simple")).status_code == 200
    assert (await device.post("/api/access/invitations", json={})).status_code == 403


async def test_a_browser_signed_in_with_a_token_lasts_only_as_long_as_the_token(app, database):
    token = bearer(database, "cafe")["Authorization"].split()[1]
    staff, operator = tablet(app), tablet(app)
    await join(staff, token)
    await join(operator, OPERATOR_TOKEN)
    assert (await join(tablet(app), staff.cookies[SESSION])).status_code == 403

    rotated = app_of(
        database=database, access_config=access_config(ON_THE_LAN, operator_token="another-operators-token")
    )
    assert await is_in(operator)
    assert not await is_in(in_process(rotated, LAN_URL, cookies=operator.cookies))

    keys = (await staff.get("/api/access/keys")).json()
    await staff.delete(f"/api/access/keys/{next(key['key_id'] for key in keys if key['kind'] == 'token')}")
    assert not await is_in(staff)
    assert Keyring(database.engine).keys.of("cafe") == []


async def test_a_container_published_at_localhost_can_be_signed_in_to_without_tls(database):
    app = app_of(database=database, access_config=access_config(IN_A_CONTAINER))
    client = in_process(app, "http://127.0.0.1:8000", "172.17.0.1", headers={"Origin": "http://127.0.0.1:8000"})
    assert not await is_in(client)
    await join(client, OPERATOR_TOKEN)
    assert await is_in(client)
