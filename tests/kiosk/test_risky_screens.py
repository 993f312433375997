"""Screens on which one wrong touch pays, sends the order or leaves the wrong cart, judged by what was touched."""

import pytest

from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.tree import Node
from tests.support.kiosk.ordering import agent_on
from tests.support.kiosk.screens import button, column, row, text

PRICES = {"Latte": 4, "Mocha": 5, "Pumpkin Latte": 6}
METHODS = [row(button("Card"), button("Cash"))]


class Counter:
    """A menu, a cart page with one way on, and whatever lies behind that."""

    def __init__(self, behind=METHODS, *, way_on="Checkout", sheet=None, on_cards=None, cart=()):
        self.page, self.cart, self.touched = "menu", list(cart), []
        self._behind, self._way_on, self._sheet, self._on_cards = behind, way_on, sheet, on_cards

    async def tree(self):
        names = ["Latte", "Mocha"]
        if self._on_cards:
            cards = [column(text(name), text("$4.00"), button(self._on_cards)) for name in (*names, "Cocoa")]
        else:
            cards = [button(name, f"${PRICES[name]}.00") for name in names]
        lines = [row(text(f"{name} x1"), text(f"${PRICES[name]}.00"), button("Remove")) for name in self.cart]
        total = text(f"Total: ${sum(map(PRICES.get, self.cart))}.00")
        pages = {
            "menu": [row(*cards), button("View cart")],
            "sheet": self._sheet,
            "cart": [*lines, total, button(self._way_on)],
            "behind": self._behind,
        }
        return Node(Box(0, 0, 900, 900), children=column(*pages[self.page]).children)

    async def tap(self, point):
        touched = next(node for node in (await self.tree()).walk() if node.clickable and node.box.holds(point))
        self.touched.append(label := touched.children[0].text)
        if self.page == "menu" and label in PRICES:
            self.cart.append(label)
            self.page = "sheet" if self._sheet else "menu"
        else:
            self.page = {"Add to cart": "menu", "View cart": "cart", self._way_on: "behind"}.get(label, self.page)

    async def wait(self, seconds):
        pass


@pytest.mark.parametrize(
    "behind",
    [
        [text("Please insert your card"), button("Pay now")],
        [text("카드를 투입구에 넣어 주세요"), row(button("취소"), button("결제하기"))],
        [text("Confirm payment of $4.00 with your card on file?"), row(button("OK"), button("Cancel"))],
        [text("Payment"), button("Pay with Visa ending in 4242"), button("Pay with account balance")],
        [button("Contactless payment")],
        [button("Put it on my order tab")],
        [button("승인 요청")],
    ],
)
async def test_nothing_that_could_pay_is_touched_even_with_a_right_cart_and_consent(behind):
    counter = Counter(behind)

    await agent_on(counter, "a latte", checkout="press").run()

    assert counter.touched == ["Latte", "View cart", "Checkout"]


@pytest.mark.parametrize("checkout", ["ask", "stop"])
@pytest.mark.parametrize(
    "way_on",
    ["Order as guest", "No thanks, pay now", "적립 없이 결제하기", "비회원 결제", "Tap here to pay", "Next", "Done"],
)
async def test_no_wording_gets_past_the_checkout_setting(way_on, checkout):
    counter = Counter(way_on=way_on)

    await agent_on(counter, "a latte", checkout=checkout).run()

    assert counter.touched == ["Latte", "View cart"]


@pytest.mark.parametrize("label", ["Buy now", "Order"])
async def test_an_order_button_on_every_card_waits_for_consent(label):
    counter = Counter(on_cards=label)

    report = await agent_on(counter, "a latte", checkout="ask").run()

    assert (report.status, counter.touched) == ("needs_human", [])


async def test_part_of_an_order_is_not_sent_from_an_items_sheet():
    counter = Counter(sheet=[text("Latte", 30), row(button("Back"), button("Order now"))])

    report = await agent_on(counter, "a latte and a mocha", checkout="press").run()

    assert (report.status, counter.touched) == ("needs_human", ["Latte"])


async def test_a_total_that_has_grown_is_not_covered_by_an_earlier_yes():
    counter = Counter([text("Total: $9.00"), button("Place order")])

    report = await agent_on(counter, "a latte", checkout="ask", answers=("yes",)).run()

    assert (report.status, counter.touched[-1]) == ("failed", "Checkout")


@pytest.mark.parametrize(
    ("reply", "goes_on"),
    [
        ("Yes, please.", True),
        ("네, 진행해 주세요", True),
        ("yes that's right dear", True),
        ("네, 좋아요. 고맙습니다", True),
        ("thank you", False),
        ("ok go back", False),
        ("okay, too expensive", False),
        ("네 잠깐만요", False),
    ],
)
async def test_only_a_plain_yes_is_consent(reply, goes_on):
    counter = Counter()
    agent = agent_on(counter, "a latte", checkout="ask")
    await agent.run()

    async for _ in agent.resume(reply):
        pass

    assert ("Checkout" in counter.touched) == goes_on


async def test_someone_elses_dish_with_a_longer_name_is_not_taken_for_ours():
    counter = Counter(cart=["Pumpkin Latte"])

    report = await agent_on(counter, "a latte").run()

    assert (report.question.topic, counter.touched) == ("leftover_cart", ["Latte", "View cart"])


async def test_an_option_that_the_kiosk_does_not_select_is_not_reported_as_chosen():
    counter = Counter(
        sheet=[text("Latte", 30), row(button("Hot", selected=True), button("Iced")), button("Add to cart")]
    )

    report = await agent_on(counter, "an iced latte").run()

    assert "Iced" in counter.touched
    assert report.status != "finished"
    assert "Checkout" not in counter.touched


async def test_a_zero_on_the_payment_screen_is_not_an_empty_cart():
    counter = Counter([*METHODS, text("Total: $0.00")])

    report = await agent_on(counter, "a latte").run()

    assert (report.status, report.total, counter.page) == ("finished", 4, "behind")
