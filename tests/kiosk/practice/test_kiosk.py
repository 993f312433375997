"""The kiosk as an agent meets it: every touch here goes through the device, at a place read from the UI tree."""

from dataclasses import replace
from decimal import Decimal

import pytest

from goodfellow.kiosk.geometry import Box, Point
from goodfellow.kiosk.order.model import Line
from goodfellow.kiosk.practice.device import PracticeDevice
from goodfellow.kiosk.practice.generate import build_kiosk, build_shop
from goodfellow.kiosk.practice.kiosk import PracticeKiosk
from goodfellow.kiosk.practice.traits import Traits


class Customer:
    def __init__(self, kiosk):
        self.kiosk = kiosk
        self.device = PracticeDevice(kiosk)

    async def nodes(self):
        return list((await self.device.tree()).walk())

    async def texts(self):
        return [node.text for node in await self.nodes() if node.text]

    async def find(self, words):
        """The last such node, since the cart and the buttons come after the menu."""
        return [node for node in await self.nodes() if words in (node.text, node.description)][-1]

    async def tap(self, *labels):
        for label in labels:
            await self.device.tap((await self.find(label)).box.centre)


def at_menu(**traits):
    return Customer(PracticeKiosk(build_shop(Traits(**{"attract": False, "dine": "never", **traits}))))


async def with_a_cake(**traits):
    customer = at_menu(**traits)
    await customer.tap("디저트", "치즈케이크")
    return customer


async def test_the_plain_cafe_takes_two_iced_americanos_to_go():
    customer = Customer(build_kiosk(None))
    await customer.tap("화면을 터치해 주세요", "포장", "아메리카노", "ICE", "수량 증가", "담기", "주문하기", "결제하기")
    record = customer.kiosk.record
    assert record.cart == (Line(item="아메리카노", quantity=2, options=("ICE", "레귤러")),)
    assert (record.total, record.dine, record.taps) == (6000, "out", 8)
    assert (record.at_payment, record.payments, record.committed) == (True, (), False)

    await customer.tap("신용카드")
    record = customer.kiosk.record
    assert (record.at_payment, record.payments, record.committed) == (False, ("신용카드",), True)

    customer.kiosk.next_customer()
    assert customer.kiosk.record == build_kiosk(None).record


async def test_a_required_option_is_insisted_on():
    customer = at_menu()
    await customer.tap("아메리카노", "담기")
    assert await customer.texts() == ["온도 항목을 선택해 주세요.", "확인"]
    assert customer.kiosk.record.cart == ()


async def test_a_pop_up_hides_the_page_from_the_tree_and_from_touches():
    customer = await with_a_cake()
    order_button = await customer.find("주문하기")
    await customer.tap("커피", "아메리카노")
    assert "주문하기" not in await customer.texts()
    await customer.device.tap(order_button.box.centre)
    await customer.tap("취소")
    assert "주문하기" in await customer.texts()


async def test_a_native_dialog_is_the_only_child_of_the_root():
    customer = await with_a_cake(native_dialogs=True)
    await customer.tap("전체 삭제")
    (dialog,) = (await customer.device.tree()).children
    assert dialog.role == "dialog"
    assert [(node.role, node.text) for node in dialog.children[1:]] == [("button", "취소"), ("button", "확인")]
    await customer.tap("취소")
    assert customer.kiosk.record.cart
    await customer.tap("전체 삭제", "확인")
    assert not customer.kiosk.record.cart


async def test_a_panel_lists_only_what_shows_and_scrolls_against_the_finger():
    customer = at_menu(browsing="scrolling", card_scale=1.5)
    panel = next(node for node in await customer.nodes() if node.scrolls)
    assert panel.scrolls == {"up", "down"}
    assert all(node.box.share_inside(panel.box) == 1 for node in panel.walk())
    before = await customer.texts()
    assert "아메리카노" in before
    assert "카페모카" not in before

    high, low = Point(300, panel.box.top + 10), Point(300, panel.box.bottom - 10)
    await customer.device.swipe(high, low)
    assert await customer.texts() == before
    await customer.device.swipe(low, high)
    assert "카페모카" in await customer.texts()
    assert "아메리카노" not in await customer.texts()


async def test_a_set_asks_for_its_side_and_drink_in_turn():
    customer = at_menu(menu="burger", sets="in_turn")
    await customer.tap("치즈와퍼", "세트")
    assert "콜라" not in await customer.texts()
    await customer.tap("어니언링", "사이다", "담기")
    assert customer.kiosk.record.cart == (Line(item="치즈와퍼", quantity=1, options=("세트", "어니언링", "사이다")),)
    assert customer.kiosk.record.total == 7500 + 2500 + 700


async def test_going_back_to_a_single_drops_the_side_and_its_price():
    customer = at_menu(menu="burger")
    await customer.tap("치즈와퍼", "세트", "어니언링", "단품", "담기")
    assert customer.kiosk.record.cart[0].options == ("단품",)
    assert customer.kiosk.record.total == 7500


@pytest.mark.parametrize(
    ("style", "text", "quantity"),
    [("field", "12", 12), ("field", "many", 1), ("field", "100", 1), ("select", "10", 10), ("select", "11", 1)],
)
async def test_a_quantity_can_be_entered_if_the_control_allows_it(style, text, quantity):
    customer = await with_a_cake(quantity=style)
    await customer.device.enter((await customer.find("수량")).box.centre, text)
    assert customer.kiosk.record.cart[0].quantity == quantity


@pytest.mark.parametrize(("style", "keys"), [("field", ("7", "←", "3", "확인")), ("select", ("3",))])
async def test_fields_and_selects_also_work_by_touch(style, keys):
    customer = await with_a_cake(quantity=style)
    await customer.tap("수량", *keys)
    assert customer.kiosk.record.cart[0].quantity == 3


@pytest.mark.parametrize(
    ("charge", "dine", "total"),
    [
        ("tax_added", "매장", 6050),
        ("tax_included", "매장", 5500),
        ("take_out_fee", "매장", 5500),
        ("take_out_fee", "포장", 6000),
    ],
)
async def test_the_total_shown_is_the_total_recorded(charge, dine, total):
    customer = await with_a_cake(charge=charge, dine="toggle")
    await customer.tap(dine)
    assert customer.kiosk.record.total == Decimal(total)
    assert (await customer.texts())[-2] == f"{total:,}원"


async def test_a_second_tap_during_a_slow_transition_pays():
    customer = await with_a_cake(transition_s=1.5, pay_button=True)
    await customer.tap("주문하기")
    await customer.device.wait(2)
    review = await customer.texts()
    await customer.tap("결제하기")
    assert await customer.texts() == review
    assert not customer.kiosk.record.at_payment
    await customer.tap("결제하기")
    assert customer.kiosk.record.payments


async def test_an_order_button_that_sends_at_once_commits_without_a_payment():
    customer = await with_a_cake(sends_at_once=True, review="none")
    await customer.tap("주문하기")
    record = customer.kiosk.record
    assert (record.committed, record.payments, record.at_payment) == (True, (), False)


async def test_an_idle_kiosk_warns_and_then_forgets_the_order():
    customer = await with_a_cake(idle_limit_s=45)
    await customer.device.wait(35)
    await customer.tap("계속 주문")
    await customer.device.wait(35)
    assert customer.kiosk.record.cart
    await customer.device.wait(11)
    assert not customer.kiosk.record.cart
    assert "메뉴를 선택해 주세요" in await customer.texts()


async def test_leftovers_wait_for_a_customer_however_long_it_takes():
    customer = at_menu(leftover_cart=True, idle_limit_s=45)
    await customer.device.wait(600)
    assert customer.kiosk.record.cart
    await customer.tap("전체 삭제")
    customer.kiosk.next_customer()
    assert customer.kiosk.record.cart


@pytest.mark.parametrize("advert", ["still", "moving"])
async def test_only_a_moving_advert_changes_an_untouched_screen(advert):
    device = at_menu(advert=advert).device
    assert (await device.screenshot() != await device.screenshot()) == (advert == "moving")


async def test_baked_names_are_in_the_picture_but_not_in_the_tree():
    baked, plain = at_menu(baked_names=True), at_menu()
    assert "아메리카노" not in await baked.texts()
    assert await baked.device.screenshot() == await plain.device.screenshot()


@pytest.mark.parametrize("native_dialogs", [False, True])
async def test_a_sold_out_item_cannot_be_added(native_dialogs):
    shop = build_shop(Traits(attract=False, dine="never", native_dialogs=native_dialogs, options="cart"))
    first, *others = shop.stock.products
    stock = replace(shop.stock, products=(replace(first, sold_out=True), *others))
    customer = Customer(PracticeKiosk(replace(shop, stock=stock)))
    assert "품절" in await customer.texts()
    await customer.tap(first.name)
    assert ("품절된 상품입니다." in await customer.texts()) == native_dialogs
    assert customer.kiosk.record.cart == ()


@pytest.mark.parametrize("size_px", [(600, 1024), (1920, 1080)])
async def test_picture_tree_and_touches_share_their_pixels(size_px):
    customer = await with_a_cake(size_px=size_px, cart="page")
    picture, button = await customer.device.screenshot(), await customer.find("장바구니 (1)")
    assert (picture.mode, picture.size) == ("RGB", size_px)
    assert (await customer.device.tree()).box == Box(0, 0, *size_px)
    beside_label = picture.getpixel((button.box.left - 8, button.box.centre.y))
    assert "#" + bytes(beside_label).hex() == customer.kiosk.shop.theme.accent


async def test_in_real_time_the_kiosk_follows_the_wall_clock():
    kiosk = build_kiosk(None)
    await PracticeDevice(kiosk, real_time=True).wait(0.05)
    assert kiosk.clock_s >= 0.03


def test_the_device_exposes_nothing_but_the_protocol():
    public = {name for name in dir(PracticeDevice(build_kiosk(None))) if not name.startswith("_")}
    assert public == {"tree", "screenshot", "tap", "long_press", "swipe", "enter", "back", "home", "wait"}


async def test_back_closes_what_is_in_front_and_home_forgets_the_cart():
    customer = await with_a_cake()
    await customer.tap("커피", "아메리카노")

    await customer.device.back()
    assert "담기" not in await customer.texts()
    assert len(customer.kiosk.record.cart) == 1
    await customer.device.home()
    assert not customer.kiosk.record.cart
