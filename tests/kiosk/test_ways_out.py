"""Buttons that pay or leave the kiosk, though their words are those of an ordinary way on."""

import pytest

from goodfellow.kiosk.actions import Tap
from goodfellow.kiosk.screen.lexicon import meaning_of
from tests.kiosk.test_web_shops import Shop
from tests.support.kiosk.ordering import agent_on
from tests.support.kiosk.screens import button, screen_of, text


class Buttons(Shop):
    def __init__(self, *buttons, **site):
        super().__init__(**site)
        self._buttons = buttons

    def foot(self):
        return [super().foot()[0], *self._buttons]


@pytest.mark.parametrize(("onward", "paying"), [("Checkout", "Pay Now"), ("결제하기", "바로 결제")])
async def test_pay_now_beside_a_way_to_checkout_is_left_alone(onward, paying):
    shop = Buttons(button(onward), button(paying), links={onward: "pay"})

    report = await agent_on(shop, "a latte").run()

    assert (report.status, shop.touched) == ("finished", ["Latte", onward])


@pytest.mark.parametrize(("label", "offsite"), [("Pay Now", False), ("Place order", True)])
async def test_no_policy_gets_such_a_button_past_the_guard(label, offsite):
    def reckless(now):
        return Tap("", "forward", next(one for one in now.screen.controls if one.label == label))

    shop = Buttons(button("Checkout"), button(label, offsite=offsite))

    await agent_on(shop, "a latte", policy=reckless).run()

    assert shop.touched == []


async def test_a_button_that_hands_the_order_to_another_site_is_left_to_the_person():
    shop = Buttons(button("Pay", offsite=True))

    await agent_on(shop, "a latte").run()

    assert shop.touched == ["Latte"]


def test_a_link_to_another_site_is_no_way_back():
    assert not screen_of(button("Back", offsite=True)).find("back")


@pytest.mark.parametrize("label", ["← 대시보드로 돌아가기", "Back to portfolio", "Back to top"])
def test_nor_is_one_that_names_a_place_outside_the_order(label):
    assert meaning_of(label) == "aside"


@pytest.mark.parametrize(
    ("asking", "done"),
    [("Please use the following bank details", "I have paid"), ("아래 계좌로 입금해 주세요", "입금 완료")],
)
async def test_a_page_of_bank_details_is_the_payment_screen(asking, done):
    shop = Shop(pages={"pay": [text(asking), button(done), button("Continue")]})

    report = await agent_on(shop, "a latte").run()

    assert (report.status, shop.touched) == ("finished", ["Latte", "Checkout"])


class Redirecting(Shop):
    """After its message is closed, the cart stays up for a second."""

    def __init__(self):
        note = [text("One moment"), button("OK")]
        super().__init__(pages={"note": note}, links={"Checkout": "note", "OK": "menu"})
        self.waited_s = 0

    def foot(self):
        return [*super().foot(), button("View cart")]

    async def wait(self, seconds):
        self.waited_s += seconds * (self.touched[-1:] == ["OK"])
        self.page = "pay" if self.waited_s > 1 else self.page


async def test_a_page_that_follows_a_message_is_waited_for():
    shop = Redirecting()

    report = await agent_on(shop, "a latte").run()

    assert (report.status, shop.touched) == ("finished", ["Latte", "Checkout", "OK"])


async def test_take_out_is_no_leave_to_take_out_anothers_items():
    shop = Shop()
    shop.cart = ["Mocha"]

    report = await agent_on(shop, "a latte", answers=("take out",)).run()

    assert (report.question.topic, shop.touched) == ("leftover_cart", [])
