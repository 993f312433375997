"""Ways of building a page that public web kiosks have, and the practice generator has not."""

from dataclasses import replace

import pytest

from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.screen.form import detail_asked_by, detail_in
from goodfellow.kiosk.screen.lexicon import meaning_of
from goodfellow.kiosk.screen.navigation import page_dots
from goodfellow.kiosk.screen.phrases import money_pattern, read_phrase
from goodfellow.kiosk.screen.sheet import read_sheet
from goodfellow.kiosk.tree import Node
from tests.support.kiosk.screens import button, column, field, picture, row, screen_of, text

CARDS = row(button("Latte", "$4.00"), button("Mocha", "$5.00"))


def meanings(screen):
    return [control.meaning for control in screen.controls if control.sure]


@pytest.mark.parametrize("label", ["장바구니", "Yum!", "Order"])
def test_the_button_that_every_card_repeats_adds_its_item(label):
    screen = screen_of(row(*(column(text(name), text("$4.00"), button(label)) for name in ("Latte", "Mocha"))))

    assert [card.add.label for card in screen.cards] == [label, label]


def test_a_stepper_may_stand_apart_from_its_number():
    line = row(column(text("Latte"), text("$4.00 × 2")), text("ready soon " * 3, 12), button("-"), button("+"))

    (entry,) = screen_of(CARDS, line, text("Total: $8.00")).rows

    assert (entry.quantity.value, entry.quantity.plus.label) == (2, "+")


def test_a_card_whose_name_has_scrolled_away_is_not_named_after_its_description():
    cut = column(text("Slow roasted for hours", 16), text("$9.00"), button("Add"), cut_line_px=24)
    whole = column(text("Brisket", 24), text("$8.00"), button("Add"))

    assert [card.name for card in screen_of(cut, whole).cards] == ["Brisket"]


def test_a_heading_is_the_name_even_under_a_tag_as_large():
    cards = (
        column(text("Mains"), replace(text(name), heading=True), text("$8.00"), button("Add"))
        for name in ("Pie", "Stew")
    )

    assert [card.name for card in screen_of(row(*cards)).cards] == ["Pie", "Stew"]


def test_a_line_that_its_developer_calls_a_cart_item_is_a_row():
    line = column(text("Latte"), text("$4.00"), hint="cart-item")

    assert [entry.name for entry in screen_of(line, button("Checkout")).rows] == ["Latte"]


@pytest.mark.parametrize(
    ("control", "meaning"),
    [
        (button("🛒 (2)"), "cart"),
        (row(picture(), text("2"), clickable=True), "cart"),
        (button("Yes please, chef", hint="addToCartBtn"), "add"),
        (button("Acme Wallet", hint="payment-option"), "pay_method"),
        (button("Delivery", "To your door", "$3.00"), "delivery"),
        (button("2 items", "Total $8.00"), "commit"),
        (row(text("2 items"), text("$8.00"), clickable=True), "commit"),
        (button("➖ 빼기"), "minus"),
    ],
)
def test_a_button_is_known_by_its_build_when_its_words_say_little(control, meaning):
    assert meanings(screen_of(control)) == [meaning]


def test_a_picture_is_named_by_the_words_under_it_or_by_its_file():
    tiles = row(*(column(picture(clickable=True), text(name)) for name in ("Burgers", "Drinks")))
    choices = row(*(column(picture(hint=name), text("+$0.00"), clickable=True) for name in ("hot.png", "ice.png")))

    assert [tab.label for tab in screen_of(tiles).tabs] == ["Burgers", "Drinks"]
    assert [control.label for control in screen_of(choices).controls] == ["HOT", "ICE"]


def test_an_empty_cover_makes_its_tile_the_button():
    tile = column(text("Large"), text("+$1.00"))
    covered = replace(tile, children=(*tile.children, Node(tile.box, clickable=True)))

    assert [control.label for control in screen_of(covered).controls] == ["Large"]


def test_a_radio_button_in_its_label_is_one_choice():
    def choice(name, price, **state):
        radio = Node(Box(0, 0, 16, 16), "toggle", clickable=True, **state)
        return row(row(radio, text(name)), text(price), clickable=True, **state)

    screen = screen_of(column(choice("Small", "Free", selected=True), choice("Large", "+$1.00")), button("Add"))

    (group,) = read_sheet(screen, "Latte", frozenset(screen.root.parts)).groups

    assert ([offer.choice.name for offer in group.offers], group.many) == (["Small", "Large"], False)


def test_an_empty_quantity_field_holds_none():
    assert [quantity.value for quantity in screen_of(text("Latte"), field("", "Quantity")).quantities] == [0]


@pytest.mark.parametrize(("is_lit", "is_payment"), [(False, False), (True, True)])
def test_payment_in_a_progress_bar_counts_only_when_it_is_lit(is_lit, is_payment):
    steps = row(text("Place"), text("Food"), replace(text("Payment method"), selected=is_lit))

    assert screen_of(steps, row(button("Acme"), button("Zip"))).is_payment == is_payment


def test_a_list_of_payment_methods_makes_a_payment_screen():
    methods = Node(Box(0, 0, 200, 30), "select", "Choose", choices=("Choose", "Cash", "Card"), clickable=True)

    assert screen_of(methods, button("Place order")).is_payment


def test_a_sites_links_are_not_categories():
    links = row(*map(button, ("Menu", "Specials", "Catering", "About", "Contact")))

    assert screen_of(links, CARDS).tabs == ()


def test_the_dot_after_the_lit_one_turns_the_page():
    dots = row(*(Node(Box(0, 0, 12, 12), clickable=True, hint="dot", selected=place == 1) for place in range(3)))
    screen = screen_of(CARDS, dots)

    turns = [page_dots(screen.controls, way, under=screen.cards[0].box) for way in ("back", "on")]

    assert turns == [[screen.controls[-3]], [screen.controls[-1]]]


@pytest.mark.parametrize(
    ("message", "accepted"),
    [
        ("포장하시겠습니까?", "dine_out"),
        ("Will you be dining in?", "dine_in"),
        ("매장에서 드시나요? (취소: 포장, 확인: 매장)", "dine_in"),
        ("Eat in or take out? OK = take out, Cancel = eat in", "dine_out"),
        ("Eat in or take out?", "confirm"),
        ("일회용 컵은 매장에서 쓸 수 없는데 괜찮으세요?", "confirm"),
        ("포장 주문을 결제하시겠습니까?", "confirm"),
        ("Take out, $8.00. Is that right?", "confirm"),
    ],
)
def test_ok_may_mean_a_way_of_dining_but_never_in_a_question_about_money(message, accepted):
    assert meanings(screen_of(text(message), row(button("OK"), button("Cancel"))))[0] == accepted


@pytest.mark.parametrize(
    ("caption", "detail"),
    [
        ("Your name", "name"),
        ("테이블 번호", "table"),
        ("Phone number", "phone"),
        ("Name on card", None),
        ("Phone (optional)", None),
        ("Notes", None),
    ],
)
def test_a_field_is_known_by_the_words_over_it(caption, detail):
    screen = screen_of(text(caption, 8), replace(field(""), box=Box(0, -10, 200, 30)))

    assert detail_asked_by(screen.controls[0], screen.root) == detail


@pytest.mark.parametrize("detail", ["name", "table", "phone"])
@pytest.mark.parametrize("card", ["4111111111111111", "4111 1111 1111 1111", "3782-822463-10005"])
def test_a_cards_number_is_no_detail(detail, card):
    assert detail_in(card, detail) is None


@pytest.mark.parametrize(
    ("written", "pattern"), [("$45.00", "${}"), ("45원", "{}원"), ("45 EUR", "{} EUR"), ("Rs. 45", "Rs. {}")]
)
def test_a_price_keeps_its_currency(written, pattern):
    assert (read_phrase(written).prices, money_pattern(written)) == ((45,), pattern)


def test_a_drink_is_not_an_arrow():
    assert (meaning_of("Up"), meaning_of("7 Up")) == ("up", None)


def test_whatever_stands_between_subtotal_and_total_is_a_charge():
    sums = (("Subtotal", "$4.00"), ("Kindness", "$1.00"), ("Total is", "$5.00"))

    screen = screen_of(text("Latte x1 $4.00"), *(row(*map(text, line)) for line in sums))

    assert (screen.bill.adjustments, [entry.name for entry in screen.rows]) == ((1,), ["Latte"])


def test_an_amount_that_its_developer_calls_the_total_is_the_total():
    assert screen_of(row(text("The damage"), replace(text("$9.00"), hint="cartTotal"))).bill.total == 9


def test_the_last_sliver_of_a_cards_button_is_not_the_screens_own():
    sliver = Node(Box(0, 0, 36, 6), "button", hint="add", clickable=True)
    cards = (column(text(name), text("$4.00"), button("Add")) for name in ("Latte", "Mocha"))

    assert screen_of(sliver, row(*cards)).find("add") == []


def test_a_choice_in_two_languages_answers_to_both():
    screen = screen_of(row(button("작은 컵", "Small"), button("큰 컵", "Large")), button("담기"))

    (group,) = read_sheet(screen, "라떼", frozenset(screen.root.parts)).groups

    assert "Large" in group.offers[1].choice.aliases


@pytest.mark.parametrize("name", ["카페 마끼아또", "카페 드립", "Totally Nuts", "Free Range Eggs", "모두"])
def test_a_dish_is_not_a_button(name):
    assert meaning_of(name) is None


def test_a_badge_tells_twins_apart_but_is_no_part_of_a_lone_name():
    cards = [button(badge, name, "3,000원") for badge, name in (("HOT", "라떼"), ("ICE", "라떼"), ("HOT", "모카"))]

    assert [card.name for card in screen_of(row(*cards)).cards] == ["라떼 (HOT)", "라떼 (ICE)", "모카"]


def test_a_short_price_may_follow_a_korean_name():
    assert [read_phrase(words).words for words in ("불고기버거 6.9", "콜라 1.5")] == ["불고기버거", "콜라 1.5"]


def test_a_price_label_on_every_card_is_not_the_total():
    cards = (button(name, "가격: 3,000원") for name in ("김밥", "라면"))

    screen = screen_of(row(*cards))

    assert (screen.bill.total, [card.prices for card in screen.cards]) == (None, [(3000,), (3000,)])


def test_two_nameless_icons_around_a_number_are_its_stepper():
    stepper = row(picture(clickable=True), text("2"), picture(clickable=True))

    (quantity,) = screen_of(stepper).quantities

    assert quantity.minus.box.left < quantity.part.box.left < quantity.plus.box.left


def test_a_tab_that_counts_its_items_is_no_row_of_a_cart():
    screen = screen_of(row(button("Coffee", "5 items"), button("Desserts", "2 items")), CARDS)

    assert ([tab.label for tab in screen.tabs], screen.rows) == (["Coffee", "Desserts"], ())


def test_a_bar_that_sums_up_the_cart_is_no_row_of_it():
    bar = row(column(text("Nearly there"), text("$4.00")), button("View cart"), hint="cart-bar")

    assert screen_of(CARDS, bar).rows == ()


def test_a_filter_set_to_all_is_not_more_categories():
    filters = row(button("All", selected=True), button("Mild"), button("Fiery"))

    screen = screen_of(row(button("Food"), button("Drinks")), text("Pick one", 40), filters, CARDS)

    assert [tab.label for tab in screen.tabs] == ["Food", "Drinks"]


def test_the_headings_of_an_accordion_are_tabs():
    def heading(name):
        return replace(button(name), box=Box(0, 0, 900, 40))

    screen = screen_of(heading("Small Plates"), CARDS, heading("From the Pot"))

    assert [tab.label for tab in screen.tabs] == ["Small Plates", "From the Pot"]


@pytest.mark.parametrize(
    ("label", "meaning"), [("네, 더 고를게요", "more"), ("Yes, add more", "more"), ("네, 적립할게요", None)]
)
def test_a_reply_means_what_follows_its_yes(label, meaning):
    assert meaning_of(label) == meaning


def test_a_stepper_under_a_row_of_sizes_is_not_a_size():
    sizes = row(text("Size"), row(button("Regular", selected=True), button("Large")))
    screen = screen_of(sizes, row(text("Extra shot"), row(button("-"), text("0"), button("+"))), button("Add"))

    sheet = read_sheet(screen, "Latte", frozenset(screen.root.parts))

    assert [[offer.choice.name for offer in group.offers] for group in sheet.groups] == [
        ["Regular", "Large"],
        ["Extra shot"],
    ]


def test_prices_on_the_cards_own_buttons_are_no_total():
    screen = screen_of(*(row(text(name), button(f"Add R{price}")) for name, price in (("Chips", 15), ("Cone", 8))))

    assert (screen.bill.total, [card.prices for card in screen.cards]) == (None, [(15,), (8,)])
