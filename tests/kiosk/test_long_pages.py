"""Sheets and carts that do not fit in one view, judged by what the site holds at the end."""

from dataclasses import replace

from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.memory.atlas import Atlas
from goodfellow.kiosk.tree import Node
from tests.kiosk.test_web_shops import METHODS, Shop
from tests.support.kiosk.ordering import agent_on
from tests.support.kiosk.screens import button, column, row, screen_of, text


class Unfolding(Shop):
    """One long page: options unfold under the cards, and payment methods under the order button."""

    def __init__(self):
        super().__init__()
        self.chosen, self.beans, self.is_down, self.shows_methods = None, [], False, False

    def menu(self):
        cards = super().menu()[0]
        if self.chosen:
            beans = row(*(button(name, selected=name in self.beans) for name in ("Kenya", "Brazil")))
            return [beans, button("Add to cart")] if self.is_down else [cards, text("Options")]
        if self.shows_methods:
            return METHODS if self.is_down else super().menu()
        return [*super().menu(), button("Made by us")]

    async def tree(self):
        is_long = self.chosen or self.shows_methods
        return replace(await super().tree(), scrolls=frozenset(["up" if self.is_down else "down"] if is_long else []))

    async def swipe(self, start, end):
        self.is_down = end.y < start.y

    def press(self, label, point):
        if label in ("Latte", "Mocha"):
            self.chosen = label
        elif label in ("Kenya", "Brazil"):
            self.beans = [label]
        elif label == "Add to cart":
            self.cart, self.chosen, self.is_down = [*self.cart, self.chosen], None, False
        self.shows_methods |= label == "Checkout"


async def test_what_unfolds_below_the_fold_is_scrolled_to_and_the_order_button_is_pressed_once():
    shop = Unfolding()

    report = await agent_on(shop, "a mocha with Brazil").run()

    assert (report.status, shop.touched) == ("finished", ["Mocha", "Brazil", "Add to cart", "Checkout"])


class Toppings(Shop):
    """The sheet's quantity and a near match are at its top, and the real match at its foot."""

    def __init__(self):
        super().__init__(links={"Mocha": "top", "Add to cart": "menu"})
        self.count, self.ticked = 1, set()

    async def tree(self):
        def boxes(*names):
            return row(*(button(name, selected=name in self.ticked) for name in names))

        stepper = row(text("Quantity"), button("-"), text(str(self.count)), button("+"))
        top = column(text("Mocha", 30), stepper, boxes("Cream", "Fried Onions"), scrolls=frozenset({"down"}))
        foot = column(boxes("Cream", "Fried Onions", "Onion Rings"), scrolls=frozenset({"up"}))
        self.pages |= {"top": [top, button("Add to cart")], "foot": [foot, button("Add to cart")]}
        return await super().tree()

    async def swipe(self, start, end):
        self.page = "foot" if end.y < start.y else "top"

    def press(self, label, point):
        self.count += label == "+"
        self.ticked ^= {label} & {"Cream", "Fried Onions", "Onion Rings"}
        self.cart += ["Mocha"] * self.count * (label == "Add to cart")
        self.page = self.links.get(label, self.page)


async def test_a_pick_is_undone_for_a_better_match_and_a_quantity_out_of_view_still_counts():
    shop = Toppings()

    report = await agent_on(shop, "two mochas with onion rings").run()

    assert "Fried Onions" in shop.touched
    assert (report.status, shop.ticked, shop.touched.count("Add to cart")) == ("finished", {"Onion Rings"}, 1)


class Drawer(Shop):
    """The cart is a drawer with no way on. A running total at the side leaves out the tax."""

    def __init__(self):
        links = {"View cart": "drawer", "×": "menu", "Review": "review", "Proceed to payment": "pay"}
        super().__init__(links=links)

    async def tree(self):
        tabs = row(button("Food", selected=self.page == "menu"), button("Drinks"))
        steps, side = [button("Review"), button("Payment")], [self.foot()[0], button("View cart")]
        bill = [text("Subtotal: $4.00"), text("Tax: $0.40"), text("Total: $4.40"), button("Proceed to payment")]
        pages = {
            "menu": [*steps, tabs, self.menu()[0], *side],
            "drawer": [button("×"), text("Your order", 40), *self.lines(), self.foot()[0]],
            "review": [*steps, tabs, *self.lines(), *bill, *side],
            "pay": [*steps, tabs, *METHODS, *side],
        }
        return Node(Box(0, 0, 900, 900), children=column(*pages[self.page]).children)


async def test_a_drawer_with_no_way_on_is_closed_and_the_total_is_the_one_with_tax():
    shop = Drawer()

    report = await agent_on(shop, "a latte").run()

    assert shop.touched == ["Latte", "View cart", "×", "Review", "Proceed to payment"]
    assert (report.status, str(report.total)) == ("finished", "4.40")


def test_a_list_first_seen_from_its_middle_is_remembered_in_its_own_order():
    atlas = Atlas()

    for view in (("Mocha", "Scone"), ("Chai", "Latte", "Mocha"), ("Scone", "Bagel")):
        atlas.learn_cards(screen_of(*(button(name, "$4.00") for name in view)).cards, "")

    assert [item.name for item in atlas.items] == ["Chai", "Latte", "Mocha", "Scone", "Bagel"]
