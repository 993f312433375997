from dataclasses import replace
from decimal import Decimal

import pytest

from goodfellow.kiosk.screen.sheet import read_sheet
from tests.support.kiosk.screens import button, column, field, row, screen_of, text

TABS = row(button("Burgers", selected=True), button("Sides"), button("Drinks"))
CARDS = row(
    button("Cheeseburger", "$5.00"), button("Veggie Burger", "$6.00"), button("Fish Burger", "$5.50", "Sold out")
)


def stepper(count):
    return row(button("−"), text(str(count)), button("+"))


def test_a_menu_has_tabs_and_cards():
    screen = screen_of(TABS, CARDS, button("View cart"))

    assert [tab.label for tab in screen.tabs] == ["Burgers", "Sides", "Drinks"]
    assert [(card.name, card.prices, card.sold_out) for card in screen.cards] == [
        ("Cheeseburger", (Decimal(5),), False),
        ("Veggie Burger", (Decimal(6),), False),
        ("Fish Burger", (Decimal("5.5"),), True),
    ]
    assert (screen.rows, screen.is_payment) == ((), False)


def test_buttons_without_prices_are_items_unless_they_name_categories():
    items = screen_of(column(button("떡볶이"), button("순대국"), button("라볶이")))
    categories = screen_of(column(button("분식"), button("식사류"), button("음료")))

    assert ([card.name for card in items.cards], items.tabs) == (["떡볶이", "순대국", "라볶이"], ())
    assert (len(categories.tabs), categories.cards) == (3, ())


@pytest.mark.parametrize(
    "line",
    [
        row(text("Cheeseburger"), stepper(2), text("$10.00")),
        row(text("Cheeseburger"), field("2"), text("$10.00"), button("Remove")),
        row(text("Cheeseburger x2"), text("$10.00")),
        text("2 x Cheeseburger - $10.00"),
        row(text("Cheeseburger"), text("2"), text("$10.00")),
    ],
)
def test_a_cart_row_is_read_in_every_style(line):
    bill = [row(text("Tax"), text("$0.80")), row(text("Total"), text("$10.80"))]
    screen = screen_of(TABS, CARDS, column(text("Your order"), line, *bill, button("Checkout")))

    assert [(entry.name, entry.count, entry.prices) for entry in screen.rows] == [("Cheeseburger", 2, (Decimal(10),))]
    assert (screen.bill.total, screen.bill.adjustments, len(screen.cards)) == (Decimal("10.80"), (Decimal("0.80"),), 3)


def test_an_advert_with_a_price_is_not_a_card():
    screen = screen_of(row(text("Try our new shake"), text("$2.00")), TABS, CARDS)

    assert len(screen.cards) == 3


@pytest.mark.parametrize(
    "parts",
    [
        [row(button("카드 결제"), button("현금"))],
        [text("Choose your payment method"), row(button("Acme Wallet"), button("Zip"))],
        [field("", "Card number"), button("Pay")],
    ],
)
def test_a_payment_screen_shows_methods_or_card_fields(parts):
    assert screen_of(*parts).is_payment


def test_a_pay_button_or_a_drawn_card_reader_does_not_make_a_payment_screen():
    assert not screen_of(text("김밥 x2 6,000원"), button("결제하기"), text("카드를 넣어주세요")).offers_payment


def test_methods_beside_a_menu_leave_the_menu_usable():
    screen = screen_of(TABS, CARDS, row(button("Card"), button("Cash")))

    assert (screen.offers_payment, screen.is_payment) == (True, False)


def test_a_sheet_has_groups_counted_extras_and_its_own_quantity():
    screen = screen_of(
        text("Latte", 30),
        column(text("Size"), row(button("Small", selected=True), button("Large +$1.00"))),
        column(text("Extras"), row(text("Espresso shot"), stepper(0))),
        row(text("Quantity"), stepper(1)),
        button("Add to cart"),
    )

    sheet = read_sheet(screen, "Latte", frozenset(screen.root.parts))

    assert [(group.name, group.many, [offer.choice.name for offer in group.offers]) for group in sheet.groups] == [
        ("Size", False, ["Small", "Large"]),
        ("Extras", True, ["Espresso shot"]),
    ]
    assert (sheet.quantity.value, sheet.groups[0].offers[1].choice.price) == (1, 1)


def test_a_card_whose_price_and_button_sit_apart_is_one_card():
    def card(name):
        return column(column(text(name), text("$4.00")), row(text("lunch"), button("Add")))

    screen = screen_of(row(card("Samosa"), card("Pakora"), card("Naan")))

    assert [(card.name, bool(card.add)) for card in screen.cards] == [
        ("Samosa", True),
        ("Pakora", True),
        ("Naan", True),
    ]


def test_order_on_every_card_adds_the_item_but_a_lone_one_checks_out():
    cards = [column(text(name), text("4,000원"), button("주문")) for name in ("김밥", "라면", "우동")]

    screen = screen_of(row(*cards), column(text("고르신 것 1개"), text("4,000원"), button("결제하기")))

    assert [card.name for card in screen.cards if card.add] == ["김밥", "라면", "우동"]
    assert [control.label for control in screen.find("checkout")] == ["결제하기"]


def test_unfamiliar_wording_about_ordering_is_never_a_tab():
    screen = screen_of(row(button("버거"), button("음료"), button("주방으로 주문 보내기")), CARDS)

    assert [tab.label for tab in screen.tabs] == ["버거", "음료"]
    assert screen.find("commit")


def test_a_tile_is_known_by_its_first_line():
    def tile(name, note):
        return replace(column(text(name, 30), text(note, 14)), clickable=True)

    screen = screen_of(row(tile("커피", "아메리카노와 라떼"), tile("디저트", "케이크와 쿠키")))

    assert [tab.label for tab in screen.tabs] == ["커피", "디저트"]


def test_arrows_around_a_number_count_in_a_row_and_turn_pages_elsewhere():
    arrows = row(button("<"), text("2"), button(">"))

    assert [entry.quantity.value for entry in screen_of(row(text("Udon"), arrows, text("$9.00"))).rows] == [2]
    assert screen_of(CARDS, arrows).quantities == ()


def test_a_discount_stated_only_as_a_share_is_noted():
    screen = screen_of(text("Meal deal: 15% off"), row(text("Total"), text("$17.00")))

    assert screen.bill.rates == (Decimal("0.15"),)


def test_the_usual_mistakes_of_pixels_are_corrected():
    price_tag = replace(button("4,500월"), role="button")
    cards = [column(text(name), price_tag) for name in ("김밥", "라면")]

    screen = screen_of(row(*cards), replace(button("QCART (1)"), role="button"), guessed=True)

    assert [(card.name, card.prices) for card in screen.cards] == [("김밥", (4500,)), ("라면", (4500,))]
    assert screen.find("cart")
