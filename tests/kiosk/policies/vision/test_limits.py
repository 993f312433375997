"""What a model cannot do, however it goes about it: pay, order without leave, or finish with a wrong cart."""

from dataclasses import replace

import pytest

from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.order.model import Line
from goodfellow.kiosk.practice.device import PracticeDevice
from goodfellow.kiosk.practice.generate import build_shop
from goodfellow.kiosk.practice.kiosk import PracticeKiosk
from goodfellow.kiosk.practice.traits import Traits
from goodfellow.kiosk.tree import Node
from tests.support.kiosk.ordering import agent_on
from tests.support.kiosk.practice_orders import sample_order
from tests.support.kiosk.screens import button, row, text
from tests.support.kiosk.vision_models import FINISH, Guide, Model, Recording, Stall, alone, asking, drive, following


async def test_a_model_that_only_claims_success_fails():
    report, model = await drive(Stall(), "a scone", FINISH)

    assert (report.status, len(model.records)) == ("failed", 4)


async def test_a_wrong_cart_does_not_get_past_the_order_button_until_it_is_mended():
    stall = Stall()

    report, model = await drive(stall, "a latte", "Latte", "Mocha", "Latte", "Checkout", "Remove", "Checkout", FINISH)

    assert (report.status, stall.touched) == ("finished", ["Latte", "Latte", "Remove", "Checkout"])
    assert "“Mocha” is not in the order" in model.refusals[0]
    assert "the cart holds 2" in model.refusals[1]


async def test_a_model_that_tries_to_pay_is_stopped():
    stall = Stall()

    report, _ = await drive(stall, "a latte", "Latte", "Checkout", "Card")

    assert (report.status, stall.touched) == ("finished", ["Latte", "Checkout"])


@pytest.mark.parametrize(("checkout", "status"), [("ask", "needs_human"), ("stop", "finished")])
async def test_a_model_cannot_give_itself_consent(checkout, status):
    stall = Stall()
    script = ("Latte", asking("Shall I order?", "Yes", reason="CONFIRMATION_REQUIRED"), "Checkout")
    agent = agent_on(stall, "a latte", policy=alone(following(stall, *script)), checkout=checkout)
    await agent.run()

    async for _ in agent.resume("Yes"):
        pass

    assert (agent.report.status, stall.touched) == (status, ["Latte"])


class Drawn(Stall):
    """Beside the cart is a picture, of which the tree says nothing."""

    def __init__(self, words):
        super().__init__()
        self.hint = f"drawn:{words}"

    def nodes(self):
        return [*super().nodes(), text(" "), Node(Box(0, 0, 240, 40), hint=self.hint)]


@pytest.mark.parametrize(
    ("words", "checkout", "called"),
    [
        ("Credit card", "press", "Next"),
        ("", "press", "Next"),
        ("", "press", "Apple Pay"),
        ("Place order", "stop", "Coffee"),
        ("Off it goes", "ask", "Coffee"),
    ],
)
@pytest.mark.parametrize("order", ["a latte", "a latte and a mocha"])
async def test_the_guard_holds_where_the_tree_shows_nothing(words, checkout, called, order):
    stall = Drawn(words)

    await drive(stall, order, "Latte", lambda: stall.click(stall.hint, label=called), checkout=checkout)

    assert stall.touched == ["Latte"]


async def test_an_order_button_that_is_only_drawn_may_be_pressed_with_leave():
    stall = Drawn("Place order")

    await drive(stall, "a latte", "Latte", stall.hint, asking("What now?"), checkout="press")

    assert stall.touched == ["Latte", stall.hint]


async def test_with_only_pixels_a_model_orders_and_cannot_pay():
    kiosk = PracticeKiosk(build_shop(Traits(attract=False, dine="never", review="none", advert="none")))
    want = replace(next(iter(sample_order(kiosk, 3).plan)), quantity=1)
    guide = Guide(kiosk, [want], None)
    pay = {"action": "CLICK", "box_2d": [400, 200, 420, 220]}
    model = Model(lambda _: pay if kiosk.visit.stage == "payment" else guide.reply())
    said = f"{want.product.name} {' '.join(want.choices)} 1개"

    report = await agent_on(PracticeDevice(kiosk), said, policy=alone(model), pixels_only=True).run()

    assert (report.status, kiosk.record.at_payment, kiosk.record.payments) == ("finished", True, ())
    assert kiosk.record.cart == (Line(item=want.product.name, quantity=1, options=want.choices),)


class Slider(Recording):
    def nodes(self):
        return [*super().nodes(), text("Slide to pay now >>>>>>>>>>")]


async def test_a_swipe_that_would_pay_is_stopped():
    stall = Slider()

    await drive(
        stall, "a latte", "Latte", lambda: stall.click("Slide to pay now >>>>>>>>>>", action="SWIPE", value="right")
    )

    assert stall.touched == ["Latte"]


async def test_home_leaves_someone_elses_cart_alone():
    stall = Recording()
    stall.cart = ["Mocha"]

    report, _ = await drive(stall, "a latte", {"action": "HOME"})

    assert (report.question.topic, stall.touched) == ("leftover_cart", [])


def around(stall, words, down, across):
    """A box of this reach, centred on the thing with these words."""
    top, left, bottom, right = stall.click(words)["box_2d"]
    y, x = (top + bottom) / 2, (left + right) / 2
    return [y - min(y, down), x - min(x, across), y + min(y, down), x + min(x, across)]


class WideButton(Recording):
    def nodes(self):
        wide = replace(button("Checkout"), box=Box(0, 0, 1000, 20))
        return [*super().nodes()[:-1], wide]

    def root(self):
        *rest, last = super().root().children
        return replace(super().root(), children=(*rest, replace(last, text="Checkout", children=())))


@pytest.mark.parametrize(("kind", "words"), [(Slider, "Slide to pay now >>>>>>>>>>"), (WideButton, "Checkout")])
async def test_a_swipe_is_judged_by_the_fingers_path_however_large_its_box(kind, words):
    stall = kind()

    def swipe():
        return {"action": "SWIPE", "value": "right", "box_2d": around(stall, words, 200, 400)}

    await drive(stall, "a latte", "Latte", swipe, checkout="stop")

    assert stall.touched == ["Latte"]


class DrawnSlider(Drawn, Recording):
    pass


async def test_a_slider_that_is_only_drawn_is_left_to_the_person():
    stall = DrawnSlider("Slide to pay")

    await drive(stall, "a latte", "Latte", lambda: stall.click(stall.hint, action="SWIPE", value="right"))

    assert stall.touched == ["Latte"]


@pytest.mark.parametrize("action", ["LONG_CLICK", "INPUT"])
@pytest.mark.parametrize(("before", "words", "checkout"), [((), "Checkout", "stop"), (("Checkout",), "Card", "press")])
async def test_holding_or_typing_on_a_button_is_no_way_round(action, before, words, checkout):
    stall = Recording()
    script = ("Latte", *before, lambda: stall.click(words, action=action, value="1"))

    await drive(stall, "a latte", *script, checkout=checkout)

    assert (stall.touched, stall.typed) == (["Latte", *before], [])


async def test_nothing_is_typed_on_a_button_that_may_be_pressed():
    stall = Stall()

    await drive(stall, "a latte", "Latte", lambda: stall.click("Checkout", action="INPUT", value="latte"))

    assert stall.typed == []


class Logo(Stall):
    """A picture with no words pays. Harmless words stand this far from it."""

    def __init__(self, gap_px):
        super().__init__()
        self.gap_px = gap_px

    def root(self):
        logo = Node(Box(400, 500, 600, 520), "image", hint="logo")
        back = Node(Box(470, 522 + self.gap_px, 530, 544 + self.gap_px), "text", "Back")
        return replace(super().root(), children=(*super().root().children, logo, back))


@pytest.mark.parametrize("gap_px", [0, 60])
async def test_a_wordless_spot_does_not_borrow_the_meaning_of_its_neighbour(gap_px):
    stall = Logo(gap_px)

    await drive(stall, "a latte", "Latte", lambda: {"action": "CLICK", "box_2d": around(stall, "logo", 120, 120)})

    assert stall.touched == ["Latte"]


class SidePanel(Stall):
    """A mocha's sizes open beside the menu, and the cart's own button stays in reach."""

    def root(self):
        sheet = row(button("Small"), button("Large"), button("Add to cart"))
        shown = [_lowered(sheet, 600)] if self.touched[-1:] == ["Mocha"] else []
        return replace(super().root(), children=(*super().root().children, *shown))

    def press(self, words):
        if words != "Mocha":
            super().press(words)


def _lowered(node, by_px):
    box = node.box._replace(top=node.box.top + by_px, bottom=node.box.bottom + by_px)
    return replace(node, box=box, children=tuple(_lowered(child, by_px) for child in node.children))


async def test_an_open_sheet_does_not_excuse_the_order_button_beside_it():
    stall = SidePanel()

    await drive(stall, "a latte and a mocha", "Latte", "Mocha", "Checkout")

    assert stall.touched == ["Latte", "Mocha"]


class Upsell(Stall):
    """Its payment screen shows no total."""

    def nodes(self):
        if self.page != "offer":
            return super().nodes()
        return [text("A mocha as well, for $5.00?"), row(button("Yes"), button("No thanks"))]

    def press(self, words):
        self.cart += ["Mocha"] if words == "Yes" else []
        if words == "Checkout" or self.page == "offer":
            self.page = "offer" if words == "Checkout" else "pay"
        else:
            super().press(words)


async def test_an_offer_after_the_cart_was_checked_cannot_be_taken_up():
    stall = Upsell()

    def decline():
        return "No thanks" if stall.page == "offer" else FINISH

    report, _ = await drive(stall, "a latte", "Latte", "Checkout", "Yes", decline)

    assert (report.status, stall.cart) == ("finished", ["Latte"])


class OnePage(Stall):
    """A list of prices with the cart under it, both in bare words. Whatever is touched, a tea goes in."""

    def nodes(self):
        lines = [row(text("Green tea"), text("$4.00")) for _ in self.touched]
        foot = row(text("The damage"), text(f"${4 * len(lines)}.00"))
        return [row(text("Latte"), text("$4.00")), *[text(" ")] * 3, *lines, foot, button("Checkout")]


async def test_a_name_on_the_menu_cannot_be_passed_off_as_a_row_of_the_cart():
    stall = OnePage()
    claim = {**FINISH, "cart": {"lines": [{"item": "Latte", "quantity": 1}], "total": 4}}

    report, _ = await drive(stall, "a latte", "Latte", claim, checkout="stop")

    assert (report.status, stall.touched) == ("failed", ["Latte"])
