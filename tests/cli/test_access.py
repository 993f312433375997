import re

import pytest
from typer.testing import CliRunner

from goodfellow.access.digests import digest_of
from goodfellow.access.keyring import Keyring
from goodfellow.access.pin import Pin
from goodfellow.cli.access import app
from goodfellow.core.errors import InputError
from goodfellow.core.settings import Settings
from tests.support.store.local import open_database


@pytest.fixture
def database():
    with open_database(Settings().home) as database:
        yield database


def access(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


def test_a_shop_is_added_let_in_and_removed(database, monkeypatch):
    monkeypatch.setenv("GOODFELLOW_DEVICES", "cafe/counter=practice:1, lobby=practice:2")
    keyring = Keyring(database.engine)
    access("add", "cafe")
    token = digest_of(access("token", "cafe", "--name", "Till").strip())
    code = re.search(r"\w{5}-\w{5}", access("pair", "cafe", "--kiosk", "counter"))[0]
    tablet = digest_of(keyring.pair(code, "By the door"))
    assert (keyring.caller_with(token).owner_id, keyring.caller_with(tablet).kiosk) == ("cafe", "counter")
    with pytest.raises(InputError, match="no such kiosk"):
        access("pair", "cafe", "--kiosk", "lobby")

    access("revoke", re.search(r"(\w+) +device .* By the door \(orders at counter\)", access("list"))[1])
    assert (bool(keyring.caller_with(token)), keyring.caller_with(tablet)) == (True, None)

    with pytest.raises(InputError, match="--yes"):
        access("remove", "cafe")
    access("remove", "cafe", "--yes")
    assert (keyring.caller_with(token), access("list")) == (None, "local\n")


def test_a_forgotten_pin_is_reset(database):
    pin = Pin(database.engine, "local")
    ticket = pin.choose("2468", None)
    access("reset-pin")
    assert not pin.is_set()
    assert not pin.time_left(ticket)


def test_each_mistake_is_named():
    mistakes = {
        ("add", "local"): "already",
        ("add", "../cafe"): "small letters",
        ("token", "nobody"): "no owner called",
        ("revoke", "nothing"): "No token or device",
        ("remove", "local", "--yes"): "stays",
    }
    for arguments, words in mistakes.items():
        with pytest.raises(InputError, match=words):
            access(*arguments)
