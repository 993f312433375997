"""Ways through an ordering site, judged by what the site holds at the end."""

from dataclasses import replace

import pytest

from goodfellow.kiosk.devices.browser.native_dialog import dialog_tree
from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.tree import Node
from tests.support.kiosk.ordering import agent_on
from tests.support.kiosk.screens import button, column, field, row, text

PRICES = {"Latte": 4, "Mocha": 5}
METHODS = [row(button("Card"), button("Cash"))]


class Shop:
    """A menu with its cart beside it. `pages` are further screens, and `links` say where a button leads."""

    def __init__(self, start="menu", pages=None, links=None):
        self.page, self.cart, self.touched, self.typed = start, [], [], []
        self.pages, self.links = {"pay": METHODS, **(pages or {})}, {"Checkout": "pay", **(links or {})}

    def menu(self):
        return [row(*(button(name, f"${price}.00") for name, price in PRICES.items())), *self.lines(), *self.foot()]

    def lines(self):
        return [row(text(f"{name} x1"), text(f"${PRICES[name]}.00"), button("Remove")) for name in self.cart]

    def foot(self):
        return [text(f"Total: ${sum(map(PRICES.get, self.cart))}.00"), button("Checkout")]

    def press(self, label, point):
        if label in PRICES:
            self.cart.append(label)
        self.page = self.links.get(label, self.page)

    async def tree(self):
        return Node(Box(0, 0, 900, 900), children=column(*self.pages.get(self.page) or self.menu()).children)

    async def tap(self, point):
        touched = [node for node in (await self.tree()).walk() if node.clickable and node.box.holds(point)]
        self.touched.append(label := touched[0].children[0].text if touched else "")
        self.press(label, point)

    async def wait(self, seconds):
        pass


async def test_choices_on_the_way_in_are_tried_while_the_cart_is_empty():
    pages = {
        "mode": [row(button("Mission"), button("Free play"))],
        "terms": [text("We use cookies"), row(button("Agree"), button("Cancel"))],
    }
    shop = Shop("mode", pages, {"Free play": "terms", "Agree": "menu"})

    report = await agent_on(shop, "a latte").run()

    assert (report.status, shop.touched) == ("finished", ["Free play", "Agree", "Latte", "Checkout"])


async def test_a_front_pages_favourites_are_not_taken_for_the_whole_menu():
    front = [button("Our menu"), row(button("Scone", "$3.00"), button("Bagel", "$2.00"))]
    shop = Shop("front", {"front": front}, {"Our menu": "menu"})

    report = await agent_on(shop, "a mocha").run()

    assert (report.status, shop.cart) == ("finished", ["Mocha"])


class TwoTaps(Shop):
    def press(self, label, point):
        super().press(label, point)
        self.page = "menu" if self.touched == ["Coffee", "Coffee"] else self.page


async def test_a_category_that_stays_shut_gets_a_second_touch():
    shop = TwoTaps("tiles", {"tiles": [row(button("Coffee"), button("Desserts"))]})

    report = await agent_on(shop, "a latte").run()

    assert (report.status, shop.cart) == ("finished", ["Latte"])


class Prose(Shop):
    def lines(self):
        return [text(", ".join(self.cart))] if self.cart else []


class Steppers(Shop):
    def menu(self):
        def card(name):
            stepper = row(button("-"), text(str(self.cart.count(name))), button("+"))
            return column(text(name), text(f"${PRICES[name]}.00"), stepper)

        return [row(*map(card, PRICES)), *self.foot()]

    def press(self, label, point):
        super().press(("Latte" if point.x < 90 else "Mocha") if label == "+" else label, point)


@pytest.mark.parametrize(
    ("kind", "order", "cart"),
    [(Prose, "a latte and a mocha", ["Latte", "Mocha"]), (Steppers, "two mochas", ["Mocha"] * 2)],
)
async def test_a_cart_with_no_rows_is_read_from_names_or_from_the_cards(kind, order, cart):
    shop = kind()

    report = await agent_on(shop, order).run()

    assert (report.status, shop.cart, shop.page) == ("finished", cart, "pay")


class Overcharging(Prose):
    def foot(self):
        return [text(f"Total: ${9 * len(self.cart)}.00"), button("Checkout")]


async def test_such_a_cart_is_not_believed_unless_it_adds_up():
    assert (await agent_on(Overcharging(), "a latte").run()).status == "failed"


class Silent(Shop):
    def press(self, label, point):
        super().press(label, point)
        if label == "Checkout":
            self.cart, self.page = [], "menu"


async def test_an_order_that_vanishes_at_its_button_is_not_placed_again():
    shop = Silent()

    report = await agent_on(shop, "a latte").run()

    assert (report.status, shop.touched) == ("failed", ["Latte", "Checkout"])
    assert "may have been sent" in report.message


@pytest.mark.parametrize("message", ["Cheers!", "Order could not be sent."])
async def test_a_message_after_the_order_button_is_neither_success_nor_a_reason_to_press_again(message):
    shop = Shop(pages={"note": [text(message), button("OK")]}, links={"Checkout": "note", "OK": "menu"})

    report = await agent_on(shop, "a latte").run()

    assert (report.status, shop.touched.count("Checkout")) == ("failed", 1)


async def test_delivery_is_chosen_only_when_the_person_says_so():
    pages = {"how": [row(button("Dine in"), button("Delivery"))]}
    shop = Shop(pages=pages, links={"Checkout": "how", "Delivery": "pay"})
    agent = agent_on(shop, "a latte")

    assert (await agent.run()).question.topic == "dine"
    async for _ in agent.resume("delivery"):
        pass

    assert (agent.report.status, shop.page) == ("finished", "pay")


class Form(Shop):
    def __init__(self, is_required):
        super().__init__(links={"Checkout": "form"})
        self._is_required = is_required
        self._show("")

    def _show(self, name):
        self.pages["form"] = [replace(field(name, "Your name"), box=Box(0, 0, 200, 30)), button("Continue")]
        self.links["Continue"] = "pay" if name or not self._is_required else "form"

    async def enter(self, point, words):
        self.typed.append(words)
        self._show(words)


async def test_a_name_that_the_kiosk_insists_on_comes_from_the_person():
    shop = Form(is_required=True)
    agent = agent_on(shop, "a latte", answers=("take out", "yes"))

    assert "name" in (await agent.run()).question.text
    async for _ in agent.resume("Ada"):
        pass

    assert (agent.report.status, shop.typed) == ("finished", ["Ada"])


async def test_a_name_that_may_be_left_out_is():
    shop = Form(is_required=False)

    assert ((await agent_on(shop, "a latte").run()).status, shop.typed) == ("finished", [])


async def test_the_read_back_is_in_the_kiosks_currency():
    report = await agent_on(Shop(), "a latte", checkout="ask").run()

    assert "The total is $4.00." in report.question.text


class Doubting(Shop):
    def press(self, label, point):
        if label in PRICES:
            self.page = "sure"
        else:
            super().press("Latte" if label == "OK" else label, point)
            self.page = "pay" if label == "Checkout" else "menu"

    async def tree(self):
        if self.page != "sure":
            return await super().tree()
        return dialog_tree("Would you like to add Latte to your cart?", can_cancel=True, screen=Box(0, 0, 900, 900))

    async def tap(self, point):
        touched = next(node for node in (await self.tree()).walk() if node.clickable and node.box.holds(point))
        self.press(touched.text or touched.children[0].text, point)


async def test_a_question_about_the_item_just_touched_is_no_upsell():
    shop = Doubting()

    report = await agent_on(shop, "a latte").run()

    assert (report.status, shop.cart) == ("finished", ["Latte"])


@pytest.mark.parametrize(("checkout", "page"), [("press", "pay"), ("ask", "else")])
async def test_anything_else_gets_a_yes_until_the_order_is_whole_and_a_no_only_with_consent(checkout, page):
    pages = {
        "else": [text("Anything else?"), row(button("Yes"), button("No"))],
        "pay": [text("Latte x1 $4.00"), text("Mocha x1 $5.00"), text("Total: $9.00"), *METHODS],
    }
    shop = Shop(pages=pages, links={"Latte": "else", "Mocha": "else", "Yes": "menu", "No": "pay"})

    await agent_on(shop, "a latte and a mocha", checkout=checkout).run()

    assert (shop.cart, shop.page) == (["Latte", "Mocha"], page)


class Ingredients(Shop):
    """Every ingredient starts ticked, and the cart does not print them."""

    def __init__(self):
        super().__init__(links={"Mocha": "sheet", "Add to cart": "menu"})
        self.ticked = {"Cream", "Cinnamon", "Sugar"}
        self._show()

    def _show(self):
        boxes = (button(name, selected=name in self.ticked) for name in ("Cream", "Cinnamon", "Sugar"))
        self.pages["sheet"] = [text("Mocha", 30), text("Tap to remove"), row(*boxes), button("Add to cart")]

    def press(self, label, point):
        super().press(label, point)
        self.ticked ^= {label} & {"Cream", "Cinnamon", "Sugar"}
        self._show()


async def test_a_ticked_ingredient_is_not_taken_for_a_removed_one():
    shop = Ingredients()

    report = await agent_on(shop, "a mocha with no sugar").run()

    assert (report.status, shop.ticked) == ("finished", {"Cream", "Cinnamon"})


class LongSheet(Shop):
    """The sheet's button is below its fold."""

    def __init__(self):
        super().__init__(links={"Mocha": "top", "Add to cart": "menu"})
        beans = row(button("Kenya", selected=True), button("Brazil"))
        self.pages["top"] = [column(text("Mocha", 30), beans, scrolls=frozenset({"down"}))]
        self.pages["foot"] = [column(text("Enjoy"), button("Add to cart"), scrolls=frozenset({"up"}))]

    async def swipe(self, start, end):
        self.page = "foot" if end.y < start.y else "top"


async def test_a_choice_that_is_already_made_is_not_asked_about_because_the_button_is_out_of_view():
    shop = LongSheet()

    report = await agent_on(shop, "a mocha").run()

    assert (report.status, shop.touched) == ("finished", ["Mocha", "Add to cart", "Checkout"])
