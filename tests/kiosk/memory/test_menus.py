import pytest

from goodfellow.core.errors import InputError
from goodfellow.kiosk.practice.device import PracticeDevice
from tests.support.kiosk.interrupting import Saved, in_cart, plain_kiosk


async def test_a_nickname_orders_its_item_and_shows_in_the_known_menu():
    kiosk, saved = plain_kiosk(), Saved()
    saved.menus.set_nicknames("치즈케이크", [" 노란  거 ", "the usual slice", "노란거"])

    report = await saved.start(PracticeDevice(kiosk), "노란 거 두 개 포장이요", checkout="press").run()

    assert (report.status, in_cart(kiosk)) == ("finished", {("치즈케이크",): 2})
    known = {item.name: item.aliases for item in saved.menus.known("practice").items}
    assert (known["치즈케이크"], known["아메리카노"]) == (("노란거", "the usual slice"), ())
    assert saved.menus.known("adb").items == ()
    with pytest.raises(InputError, match="already means 아메리카노"):
        saved.menus.set_nicknames("치즈케이크", ["아메리카노"])


@pytest.mark.parametrize(
    ("nicknames", "cause"),
    [
        (["JOE"], "already means Drip Coffee"),
        (["  "], "letter"),
        (["a\0b"], "printable"),
        (["x" * 61], "60"),
        ([f"name {number}" for number in range(500)], "500"),
    ],
)
def test_a_bad_nickname_is_refused_and_nothing_is_lost(nicknames, cause):
    menus = Saved().menus
    menus.set_nicknames("Drip Coffee", ["joe"])

    with pytest.raises(InputError, match=cause):
        menus.set_nicknames("Latte", nicknames)

    assert menus.nicknames() == {"Drip Coffee": ["joe"]}


def test_no_nicknames_removes_the_item():
    menus = Saved().menus
    menus.set_nicknames("Drip Coffee", ["joe"])

    menus.set_nicknames("drip coffee", [])

    assert menus.nicknames() == {}
