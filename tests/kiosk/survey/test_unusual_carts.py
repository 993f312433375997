"""Carts that a survey cannot simply read and empty, and misreadings that surveys brought to light."""

import pytest

from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.memory.menus import Menus
from goodfellow.kiosk.screen.phrases import is_clock
from goodfellow.kiosk.screen.screen import read_screen
from goodfellow.kiosk.tree import Node
from tests.support.kiosk.ordering import Shelf
from tests.support.kiosk.prompting_shop import PromptingShop
from tests.support.kiosk.screens import button, column, row, text
from tests.support.kiosk.surveying import survey_of

PRICES = {"Latte": 4, "Mocha": 5, "Scone": 3}


class Shop:
    """A touch on a card adds it, and shows nothing."""

    def __init__(self, *buttons):
        self.buttons, self.page, self.cart, self.touched = buttons, "menu", [], []

    async def tree(self):
        menu = [row(*(button(name, f"${price}.00") for name, price in PRICES.items())), *map(button, self.buttons)]
        cart = [text(f"You chose {' and '.join(self.cart) or 'nothing'}"), row(button("Clear all"), button("Back"))]
        return Node(Box(0, 0, 900, 900), children=column(*(menu if self.page == "menu" else cart)).children)

    async def tap(self, point):
        touched = [node for node in (await self.tree()).walk() if node.clickable and node.box.holds(point)]
        self.touched.append(label := touched[0].children[0].text)
        self.cart = [] if label == "Clear all" else self.cart + [label] * (label in PRICES)
        self.page = {"View cart": "cart", "Back": "menu"}.get(label, self.page)

    async def wait(self, seconds):
        pass


async def test_a_cart_behind_the_order_button_is_not_opened_and_no_more_goes_in():
    found = await survey_of(shop := Shop("Place order"))

    assert (shop.touched, found.status, found.cart) == (["Latte"], "incomplete", "unseen")
    assert {item.name: item.price for item in found.items} == PRICES


@pytest.mark.parametrize("words", ["Place your order?", "Press OK to send your order.", "Visa ending in 4242"])
async def test_an_ok_that_would_send_the_item_is_not_pressed_and_the_cart_is_told_of(words):
    found = await survey_of(shop := PromptingShop(PRICES, words, "OK"))

    assert (shop.has_sent, shop.cart, found.status, found.cart) == (False, ["Latte"], "incomplete", "unseen")


async def test_a_cart_with_no_rows_is_not_taken_for_an_empty_one():
    found = await survey_of(shop := Shop("View cart"))

    assert (shop.cart, shop.touched.count("Clear all"), found.status) == ([], 3, "finished")


async def test_a_home_button_that_leaves_the_kiosk_is_undone_and_adds_nothing_to_the_menu():
    pages = {
        "dine": [row(button("Eat in"), button("Take out"))],
        "site": [row(button("Tote bag", "$20.00"), button("Mug", "$9.00"))],
    }

    class Embedded(Shop):
        async def tree(self):
            page = pages.get(self.page)
            return Node(Box(0, 0, 900, 900), children=column(*page).children) if page else await super().tree()

        async def tap(self, point):
            await super().tap(point)
            self.page = {"Eat in": "menu", "Home": "site"}.get(self.touched[-1], self.page)

        async def back(self):
            self.page = "dine"

    shop, menus = Embedded("View cart", "Home"), Menus(Shelf(), Shelf())
    shop.page = "dine"

    found = await survey_of(shop, menus)

    assert ([item.name for item in found.items], shop.page) == (list(PRICES), "dine")
    assert menus.last_seen("practice").is_whole


def test_a_stepper_keeps_its_own_minus_where_the_next_cards_is_nearer():
    def stepper(left, count):
        boxes = [Box(left + at, 100, left + at + 40, 140) for at in (0, 80, 160)]
        signs = zip(boxes, ("-", str(count), "+"), strict=True)
        return [Node(box, text=sign, clickable=not sign.isdigit()) for box, sign in signs]

    screen = read_screen(Node(Box(0, 0, 900, 900), children=(*stepper(0, 1), *stepper(260, 2))))

    assert {one.value: one.minus.box.left for one in screen.quantities} == {1: 0, 2: 260}


def test_a_numbered_name_is_no_clock():
    assert list(map(is_clock, ["1 초코라떼", "2 분식 세트", "30초 후", "30초후", "남은 시간 30 초"])) == [0, 0, 1, 1, 1]
