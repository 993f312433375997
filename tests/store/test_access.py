"""What two servers must agree on about who gets in."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from goodfellow.core.errors import InputError
from goodfellow.store.access.attempts import Attempts
from goodfellow.store.access.keys import Key, Keys
from goodfellow.store.access.pins import Pins

RIVALS = 6


@pytest.fixture
def owner_id(new_store):
    return new_store().owner_id


def race(servers, work):
    with ThreadPoolExecutor(RIVALS) as pool:
        return list(pool.map(work, [servers[number % 2].engine for number in range(RIVALS)]))


def soon():
    return datetime.now(UTC) + timedelta(minutes=5)


def test_a_code_is_used_once(servers, owner_id):
    Keys(servers[0].engine).add_code(owner_id, digest := secrets.token_hex(), "counter", soon())
    assert [used for used in race(servers, lambda engine: Keys(engine).use_code(digest)) if used] == [
        (owner_id, "counter")
    ]


def test_guesses_made_at_once_are_all_counted(servers, owner_id):
    assert race(servers, lambda engine: Attempts(engine, owner_id, "pin", free=2).begin()).count(None) == 2


def test_only_one_first_pin_is_set_and_an_unlock_holds_on_every_server(servers, owner_id):
    assert race(servers, lambda engine: Pins(engine, owner_id).replace(None, secrets.token_hex())).count(True) == 1
    one, other = (Pins(server.engine, owner_id) for server in servers)
    one.unlock("ticket", soon())
    assert other.prolong("ticket", until := soon())
    assert one.unlocked_until("ticket") == until


def test_an_owner_holds_only_so_many_keys_and_revokes_only_its_own(database, owner_id, monkeypatch):
    monkeypatch.setattr("goodfellow.store.access.keys.MOST_KEYS", 1)
    keys, key = Keys(database.engine), Key(owner_id, "a", "token", None, "Till", datetime.now(UTC))
    keys.add(key, digest := secrets.token_hex())
    with pytest.raises(InputError, match="revoke one"):
        keys.add(key, secrets.token_hex())

    assert (keys.revoke("local", "a"), keys.find(digest)) == (False, key)
    assert (keys.revoke(owner_id, "a"), keys.find(digest)) == (True, None)
