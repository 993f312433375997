"""The reader and a model together, on kiosks that the reader cannot do alone."""

import pytest

from goodfellow.core.errors import ModelError
from tests.support.kiosk.ordering import agent_on
from tests.support.kiosk.screens import button, row, text
from tests.support.kiosk.vision_models import Model, Stall, after_the_reader, following


async def together(stall, order, *script, **options):
    model = following(stall, *script)
    return await agent_on(stall, order, policy=after_the_reader(model), **options).run(), model


async def test_a_kiosk_that_the_reader_understands_is_never_shown_to_the_model():
    report, model = await together(Stall(), "a latte", "Mocha")

    assert (report.status, model.records) == ("finished", [])


class Gated(Stall):
    """Two pages of bare words come before the menu."""

    def nodes(self):
        if "Hungry" not in self.touched:
            return [text("Hello there"), text("Hungry"), text("Just looking")]
        return super().nodes() if "Onwards" in self.touched else [text("Fresh"), text("Tasty"), text("Onwards")]


async def test_the_model_finds_the_way_in_and_the_reader_does_the_rest():
    stall = Gated()

    report, model = await together(stall, "a latte and a mocha", "Hungry", "Onwards")

    assert (report.status, stall.touched) == ("finished", ["Hungry", "Onwards", "Latte", "Mocha", "Checkout"])
    assert len(model.records) == 2


class OddWayOn(Stall):
    def nodes(self):
        return [*super().nodes()[:-1], button("Feed me")] if self.page == "menu" else super().nodes()

    def press(self, words):
        super().press("Checkout" if words == "Feed me" else words)


@pytest.mark.parametrize(
    ("checkout", "status", "page"),
    [("press", "finished", "pay"), ("ask", "needs_human", "menu"), ("stop", "finished", "menu")],
)
async def test_an_unfamiliar_way_on_that_the_model_finds_follows_the_checkout_rule(checkout, status, page):
    stall = OddWayOn()

    report, _ = await together(stall, "a latte", "Feed me", checkout=checkout)

    assert (report.status, stall.cart, stall.page) == (status, ["Latte"], page)


class Chalkboard(Stall):
    """Its menu has no buttons or prices, and its cart no word for the total that the reader knows."""

    def nodes(self):
        if self.page == "menu":
            return [text("Today"), text("Latte"), text("Mocha"), button("View cart")]
        lines = [row(text(name), text(f"${self.PRICES[name]}.00")) for name in self.cart]
        return (
            [*lines, row(text("The damage"), text(f"${self.total}.00")), button("Checkout")]
            if self.page == "cart"
            else super().nodes()
        )

    def press(self, words):
        self.page = "cart" if words == "View cart" else self.page
        super().press(words)

    def checking_out(self, total, **lines):
        cart = {"lines": [{"item": name, "quantity": count} for name, count in lines.items()], "total": total}
        return lambda: self.click("Checkout", cart=cart)


async def test_the_model_points_out_items_and_a_cart_that_the_reader_missed():
    stall = Chalkboard()
    script = ("Latte", "Mocha", "View cart", stall.checking_out(9, Latte=1, Mocha=1))

    report, _ = await together(stall, "a latte and a mocha", *script)

    assert (report.status, report.total, stall.cart, stall.page) == ("finished", 9, ["Latte", "Mocha"], "pay")


@pytest.mark.parametrize(
    ("order", "total", "lines"),
    [("a latte", 4, {"Latte": 1}), ("a latte", 9, {"Latte": 1}), ("two lattes", 9, {"Latte": 2})],
)
async def test_a_cart_that_the_screen_does_not_bear_out_is_not_believed(order, total, lines):
    stall = Chalkboard()
    stall.cart = ["Mocha"]

    def answer(_record):
        if stall.page == "menu":
            return stall.click("View cart" if "Latte" in stall.cart else "Latte")
        return {**stall.checking_out(total, **lines)(), "action": "FINISH"}

    report = await agent_on(stall, order, policy=after_the_reader(Model(answer)), checkout="stop").run()

    assert report.status != "finished"
    assert (stall.cart, stall.page) == (["Mocha", "Latte"], "cart")


class Hidden(Stall):
    """Its scones are behind words that are no button."""

    PRICES = {"Latte": 4, "Mocha": 5, "Scone": 3, "Bagel": 2}  # noqa: RUF012

    def nodes(self):
        return [text("From the oven"), *super().nodes()] if self.page == "menu" else super().nodes()

    def cards(self):
        names = ("Scone", "Bagel") if "From the oven" in self.touched else ("Latte", "Mocha")
        return row(*(button(name, f"${self.PRICES[name]}.00") for name in names))


async def test_the_model_looks_before_an_item_is_called_absent():
    stall = Hidden()

    report, model = await together(stall, "a scone", "From the oven")

    assert (report.status, stall.cart, len(model.records)) == ("finished", ["Scone"], 1)
    assert "“scone” was not found" in model.records[0]["you_take_over_because"]


def _down():
    raise ModelError("The service is down.")


@pytest.mark.parametrize("step", [_down, {"action": "FINISH"}])
async def test_when_the_model_is_of_no_help_the_reader_asks_the_person(step):
    report, _ = await together(Hidden(), "a scone", step)

    assert (report.status, report.question.topic) == ("needs_human", "absent")
