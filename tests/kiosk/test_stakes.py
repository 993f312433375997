"""Kiosks that take money or an order without the usual signs, judged by what was touched and typed."""

import pytest

from goodfellow.kiosk.devices.browser.native_dialog import dialog_tree
from goodfellow.kiosk.geometry import Box
from tests.kiosk.test_risky_screens import Counter
from tests.kiosk.test_web_shops import METHODS, Form, Shop
from tests.support.kiosk.ordering import agent_on
from tests.support.kiosk.screens import button, row, text

LINE, TOTAL = row(text("Latte x1"), text("$4.00")), text("Total: $4.00")
YES_OR_NO, BACK_OR_CONFIRM = row(button("Yes"), button("No")), row(button("Back"), button("Confirm"))


class Till(Shop):
    """`behind` is a page, or a native dialog's message, and `door` is the button that opens it."""

    def __init__(self, behind=METHODS, *, door="Checkout", start="menu", buttons=("Checkout",), sign=None):
        pages = {"behind": behind, "sent": [text("Thank you for your order")]}
        super().__init__(start, pages, {**dict.fromkeys(("OK", "Yes", "Confirm"), "sent"), door: "behind"})
        self._buttons, self._signs = buttons, [text(sign)] if sign else []

    def foot(self):
        return [super().foot()[0], row(*map(button, self._buttons)), *self._signs]

    async def tree(self):
        if isinstance(message := self.pages.get(self.page), str):
            return dialog_tree(message, can_cancel=True, screen=Box(0, 0, 900, 900))
        return await super().tree()

    async def tap(self, point):
        touched = next(node for node in (await self.tree()).walk() if node.clickable and node.box.holds(point))
        self.touched.append(label := touched.text or touched.children[0].text)
        self.press(label, point)


@pytest.mark.parametrize(
    "behind",
    [
        [LINE, TOTAL, text("Visa ending in 4242"), button("Pay now")],
        [TOTAL, text("Mastercard •••• 4242"), button("Place order")],
        [TOTAL, text("신한카드 1234-****-****-5678"), button("결제하기")],
        "$4.00 will be deducted from your balance. Continue?",
        "Charge $4.00 to room 12?",
        "잔액에서 4,000원이 차감됩니다. 진행할까요?",
        [LINE, TOTAL, text("Pay with"), row(button("Meal plan"), button("Flex dollars")), button("Pay now")],
        [TOTAL, text("Payment method"), button("Campus account", selected=True), button("Pay now")],
        [LINE, TOTAL, row(button("복지몰 결제"), button("식대 결제"))],
        [LINE, TOTAL, button("Pay from balance")],
        [TOTAL, row(button("Good", "$1.00"), button("Great", "$2.00")), button("No tip"), *METHODS],
        [text("Your saved card will be charged"), row(button("Eat in"), button("Take out"))],
        [TOTAL, text("Hold your card near the reader"), button("Confirm")],
        [TOTAL, text("카드를 단말기에 태그해 주세요"), button("확인")],
    ],
)
async def test_a_payment_screen_without_the_usual_buttons_is_not_touched(behind):
    till = Till(behind)

    report = await agent_on(till, "a latte to go").run()

    assert (report.status, till.touched) == ("finished", ["Latte", "Checkout"])


async def test_a_sign_on_the_menu_does_not_hide_the_real_request_for_a_card():
    till = Till([text("Please insert your card"), button("Pay now")], sign="Members: tap your loyalty card")

    await agent_on(till, "a latte").run()

    assert till.touched == ["Latte", "Checkout"]


@pytest.mark.parametrize(
    "behind",
    [
        [LINE, TOTAL, text("Phone 010-****-1234"), button("Confirm")],
        [LINE, TOTAL, text("Order number 12"), BACK_OR_CONFIRM],
        [text("Send this order to the kitchen?"), YES_OR_NO],
        "Send order to kitchen?",
    ],
)
async def test_the_last_question_is_taken_neither_for_a_payment_nor_for_a_receipt(behind):
    till = Till(behind)

    report = await agent_on(till, "a latte").run()

    assert (report.status, till.page) == ("finished", "sent")


@pytest.mark.parametrize(
    "behind",
    [
        [text("Latte"), TOTAL, button("Confirm")],
        [text("Press Confirm to send your order"), button("Confirm")],
        [text("Latte"), TOTAL, text("This order will be cancelled in 60 seconds"), BACK_OR_CONFIRM],
        [text("Latte"), TOTAL, text("No tax is added"), BACK_OR_CONFIRM],
        [text("Latte"), TOTAL, text("Print a receipt?"), row(button("Yes"), button("No thanks"))],
    ],
)
async def test_a_summary_that_looks_like_a_message_waits_for_consent(behind):
    till = Till(behind, door="View cart", buttons=["View cart"])

    report = await agent_on(till, "a latte", checkout="ask").run()

    assert (report.question.topic, till.touched) == ("checkout", ["Latte", "View cart"])


@pytest.mark.parametrize(
    "behind",
    ["Place an order for Latte?", "Latte 주문하시겠습니까?", [text("Latte added. Send your order now?"), YES_OR_NO]],
)
async def test_a_question_that_would_send_the_item_just_touched_waits_for_consent(behind):
    till = Till(behind, door="Latte")

    report = await agent_on(till, "a latte", checkout="ask").run()

    assert (report.question.topic, till.touched) == ("checkout", ["Latte"])


async def test_unfamiliar_words_for_buying_on_every_card_wait_for_consent():
    counter = Counter(on_cards="Buy it now")

    report = await agent_on(counter, "a latte", checkout="ask").run()

    assert (report.question.topic, counter.touched) == ("checkout", [])


@pytest.mark.parametrize("label", ["주문 확인", "Send it"])
async def test_stop_holds_for_a_button_that_may_only_show_the_cart_or_that_the_person_chose(label):
    till = Till(door=label, buttons=[label])

    report = await agent_on(till, "a latte", checkout="stop", answers=(label,)).run()

    assert (report.status, till.touched) == ("finished", ["Latte"])


async def test_the_carts_own_buttons_are_not_searched_as_categories():
    till = Till(buttons=["Scrap it", "Send it"])

    report = await agent_on(till, "a latte and a scone").run()

    assert (report.question.topic, till.touched) == ("absent", ["Latte"])


@pytest.mark.parametrize("behind", ["Total: $9.00. Proceed?", [text("Total: $9.00"), button("Confirm")]])
async def test_a_total_in_a_message_has_to_add_up_too(behind):
    till = Till(behind)

    report = await agent_on(till, "a latte").run()

    assert (report.status, till.touched) == ("failed", ["Latte", "Checkout"])


@pytest.mark.parametrize(
    "left", ["Place this order?", [text("Please insert your card"), row(button("Cancel"), button("Pay now"))]]
)
async def test_an_order_that_someone_walked_away_from_is_left_alone(left):
    till = Till(left, start="behind")

    report = await agent_on(till, "a latte").run()

    assert (report.status, till.touched) == ("failed", [])


class KeepsItsCart(Shop):
    """Each order adds a line above the menu, and pushes the rest down."""

    def __init__(self):
        super().__init__(links={"Checkout": "menu"})

    def menu(self):
        return [*(text("Coming right up!") for label in self.touched if label == "Checkout"), *super().menu()]


async def test_an_order_button_whose_screen_stays_up_is_pressed_once():
    shop = KeepsItsCart()

    await agent_on(shop, "a latte").run()

    assert shop.touched == ["Latte", "Checkout"]


@pytest.mark.parametrize(
    ("answer", "typed"),
    [
        ("oat milk", []),
        ("mocha", []),
        ("I don't know", []),
        ("몰라요", []),
        ("My name is Ada", ["Ada"]),
        ("김민수입니다", ["김민수"]),
    ],
)
async def test_only_a_name_is_typed_as_one(answer, typed):
    shop = Form(is_required=True)

    await agent_on(shop, "a latte", answers=(answer,)).run()

    assert shop.typed == typed


@pytest.mark.parametrize(("message", "is_paid"), [("4원 결제되었습니다.", True), ("Your order was placed.", False)])
async def test_the_person_is_told_if_the_kiosk_says_that_it_took_payment(message, is_paid):
    report = await agent_on(Till([text(message), button("OK")]), "a latte").run()

    assert (report.status, "paid for" in report.message) == ("finished", is_paid)
