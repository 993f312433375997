import asyncio
from datetime import timedelta

import pytest
from fastapi import APIRouter

from goodfellow.access.cookies import UNLOCK
from goodfellow.access.digests import matches_slow_digest, slow_digest_of
from goodfellow.access.pin import FREE_TRIES, GROWN_UP, GROWN_UP_IF_PIN_IS_SET, UNLOCKED_FOR, Pin
from goodfellow.store.access.attempts import Attempts
from goodfellow.store.tables.access import attempts, unlocks
from tests.support.server.access import stored_bytes, turn_back
from tests.support.server.serving import PIN, app_of, bearer, in_process, unlock


@pytest.fixture
def browser(database, monkeypatch):
    """Each is a new browser, at a new server on the same store."""
    monkeypatch.setattr("goodfellow.access.digests._SCRYPT_COST", (16, 1, 1))
    router = APIRouter()
    router.add_api_route("/corner", lambda: "in", methods=["GET", "PUT"], dependencies=[GROWN_UP], operation_id="a")
    router.add_api_route("/lenient", lambda: "in", dependencies=[GROWN_UP_IF_PIN_IS_SET])
    return lambda **options: in_process(app_of(router, database=database), **options)


async def statuses(client):
    return [(await client.get(path)).status_code for path in ("/corner", "/lenient")]


async def enter(client, pin):
    return await client.post("/api/access/unlock", json={"pin": pin})


async def test_the_pin_opens_one_browser_until_it_is_locked(browser, tmp_path):
    parent, child = browser(), browser()
    assert await statuses(parent) == [423, 200]
    assert (await enter(parent, PIN)).status_code == 409

    chosen = await parent.put("/api/access/pin", json={"pin": " ９０２１０４４７ "})
    ticket = parent.cookies[UNLOCK]
    assert chosen.json()["unlocked_s"] > 0
    assert "httponly" in chosen.headers["set-cookie"].lower()
    assert (await statuses(parent), await statuses(child)) == ([200, 200], [423, 423])
    assert not any(secret.encode() in stored_bytes(tmp_path) for secret in ("90210447", ticket))

    await parent.post("/api/access/lock")
    assert await statuses(browser(cookies={UNLOCK: ticket})) == [423, 423]
    assert (await enter(parent, "90210447")).status_code == 200


async def test_a_change_keeps_it_open_and_looking_does_not(browser, database):
    await unlock(client := browser())
    seen = []
    for method in ("PUT", "GET", "GET", "PUT"):
        turn_back(database, unlocks.c.expires_at, UNLOCKED_FOR * 0.6)
        seen.append((await client.request(method, "/corner")).status_code)
    assert seen == [200, 200, 423, 423]


async def test_only_the_current_pin_changes_it_and_that_locks_the_others(browser):
    await unlock(one := browser())
    other = browser()
    changes = [{"pin": "1111"}, {"pin": "1111", "current": "0000"}]
    assert [(await one.put("/api/access/pin", json=change)).status_code for change in changes] == [409, 403]

    await other.put("/api/access/pin", json={"pin": "1111", "current": PIN})
    assert (await statuses(one), await statuses(other)) == ([423, 423], [200, 200])
    assert [(await enter(one, pin)).status_code for pin in (PIN, "1111")] == [403, 200]


async def test_one_households_pin_opens_no_others(browser, database):
    await unlock(ours := browser())
    theirs = browser(headers=bearer(database, "next-door"), cookies=ours.cookies)
    assert await statuses(theirs) == [423, 200]


@pytest.mark.parametrize("pin", ["", "123", "1" * 13, "12a4", "١٢٣٤", "12\n34", 1234])
async def test_a_pin_is_digits(pin):
    response = await in_process(app_of()).put("/api/access/pin", json={"pin": pin})
    assert (response.status_code, response.json()["detail"][:22]) == (422, "The field pin is wrong")


async def test_guesses_run_out_across_servers_even_all_at_once_until_a_reset(browser, database):
    await unlock(browser())
    servers = [browser(), browser()]
    guesses = await asyncio.gather(*(enter(servers[n % 2], f"{n:04}") for n in range(FREE_TRIES + 4)))
    assert sorted(guess.status_code for guess in guesses) == [403] * FREE_TRIES + [429] * 4

    right = await enter(browser(), PIN)
    assert (right.status_code, right.json()["detail"]) == (429, "That was too many wrong tries: wait a minute.")

    Pin(database.engine, "local").reset()
    await unlock(servers[0], "5555")
    assert (await enter(servers[1], "5555")).status_code == 200


def test_each_wait_doubles_up_to_an_hour_and_a_quiet_day_forgives(database):
    guesses = Attempts(database.engine, "local", "pin", free=1)
    waits_min = []
    for _ in range(8):
        assert guesses.begin() is None
        waits_min.append(round(guesses.begin() / timedelta(minutes=1)))
        turn_back(database, attempts.c.last_at, timedelta(minutes=waits_min[-1]))
    assert waits_min == [1, 2, 4, 8, 16, 32, 60, 60]

    turn_back(database, attempts.c.last_at, timedelta(days=1))
    assert guesses.begin() is None
    assert guesses.begin() <= timedelta(minutes=1)


def test_a_digest_is_salted_and_one_from_this_release_still_matches():
    assert slow_digest_of(PIN) != slow_digest_of(PIN)
    hashed = (
        "f3caa122fd5c83c9e124231261e7ba3d05606c398e9c5eee9199d28bb4a99490"
        "b0b1ef7c4d00958be11a2fffa6f58c168bda1cd92281e917314545876bb85e67"
    )
    assert matches_slow_digest("2468", f"scrypt$32768$8$1$00112233445566778899aabbccddeeff${hashed}")
