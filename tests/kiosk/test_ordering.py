"""Whole orders, judged by the practice kiosk's own record."""

from decimal import Decimal

import pytest

from goodfellow.kiosk.order.model import Line
from goodfellow.kiosk.practice.device import PracticeDevice
from goodfellow.kiosk.practice.generate import build_kiosk, build_shop
from goodfellow.kiosk.practice.kiosk import PracticeKiosk
from goodfellow.kiosk.practice.traits import Traits
from tests.support.kiosk.ordering import Shelf, agent_on, order_at
from tests.support.kiosk.practice_orders import sample_absent_order, sample_order, verdict

ICED_AMERICANO = "아아 한 잔 포장이요"


def cafe(**traits):
    return PracticeKiosk(build_shop(Traits(**traits)))


def iced_americanos(quantity):
    return (Line(item="아메리카노", quantity=quantity, options=("ICE", "레귤러")),)


async def resumed(agent, reply):
    async for _ in agent.resume(reply):
        pass
    return agent.report


@pytest.mark.parametrize(("text", "quantity"), [("two iced americanos to go", 2), (ICED_AMERICANO, 1)])
async def test_an_order_reaches_the_payment_screen(text, quantity):
    kiosk = build_kiosk(None)

    report = await order_at(kiosk, text)

    record = kiosk.record
    assert (record.cart, record.dine, record.at_payment) == (iced_americanos(quantity), "out", True)
    assert not record.payments
    assert (report.status, report.total, report.steps) == ("finished", record.total, record.taps + record.swipes)
    assert report.cart == (Line(item="아메리카노", quantity=quantity, options=("ICE",)),)


@pytest.mark.parametrize(
    "traits",
    [
        {"attract": False, "dine": "toggle", "reports_states": False},
        {"language_screen": True, "dine": "last"},
        {"tabs": "paged", "misplaced_item": True},
        {"tabs": "sliding", "browsing": "scrolling", "cards": "rows", "add_buttons": True},
        {"options": "cart", "cart": "page"},
        {"options": "page", "quantity": "field"},
        {"quantity": "select", "quantity_in": "cart", "unit_prices": True},
        {"quantity": "keypad", "charge": "tax_added"},
        {"quantity": "repeat", "cart": "beside", "charge": "take_out_fee"},
        {"menu": "burger", "sets": "in_turn", "upsell": True},
        {"choices_as_items": True, "points": "keypad"},
        {"native_dialogs": True, "announces_adding": True, "confirms_order": True},
        {"advert": "moving", "advert_instructs": True, "countdown": True, "idle_limit_s": 60},
        {"transition_s": 1.5, "pay_button": True},
        {"leftover_cart": True, "language": "en"},
        {"sends_at_once": True},
    ],
    ids=str,
)
@pytest.mark.parametrize("order_seed", [1, 2, 3])
async def test_each_kind_of_kiosk_gets_the_right_order(traits, order_seed):
    kiosk = cafe(**traits)
    order = sample_order(kiosk, order_seed, counts_taps=False)

    report = await order_at(kiosk, order.say, answers=order.answers)

    assert verdict(kiosk, order, report.status) == "right", (order.say, report.message)


@pytest.mark.parametrize(("traits", "pixels_only"), [({"baked_names": True}, False), ({}, True)])
async def test_words_are_read_from_pixels(traits, pixels_only):
    kiosk = cafe(**traits)

    report = await order_at(kiosk, ICED_AMERICANO, pixels_only=pixels_only)

    assert (report.status, kiosk.record.cart, kiosk.record.at_payment) == ("finished", iced_americanos(1), True)


@pytest.mark.parametrize("order_seed", range(6))
async def test_an_absent_or_sold_out_item_is_asked_about(order_seed):
    kiosk = cafe(sold_out=True)
    order = sample_absent_order(kiosk, order_seed)

    report = await order_at(kiosk, order.say, answers=("포장", "English"))

    assert (report.status, kiosk.record.cart) == ("needs_human", ())


async def test_a_second_visit_goes_straight_there():
    kiosk, shelf = cafe(tabs="paged", misplaced_item=True), Shelf()
    await order_at(kiosk, "양꼬치 하나 포장이요", shelf=shelf)
    for order_seed in range(4):
        kiosk.next_customer()
        order = sample_order(kiosk, order_seed)

        report = await order_at(kiosk, order.say, shelf=shelf)

        assert verdict(kiosk, order, report.status) == "right"
        assert kiosk.record.taps <= order.taps * 1.3


async def test_a_near_match_is_searched_for_no_further_on_a_second_visit_than_on_the_first():
    kiosk, shelf = cafe(), Shelf()
    first = await order_at(kiosk, "two iced americanos to go", shelf=shelf)
    kiosk.next_customer()

    second = await order_at(kiosk, "two iced americanos to go", shelf=shelf)

    assert (second.status, second.cart) == ("finished", first.cart)
    assert second.steps <= first.steps


async def test_a_remembered_route_that_no_longer_holds_is_dropped():
    kiosk, shelf = cafe(), Shelf()
    await order_at(kiosk, "치즈케이크 하나 포장이요", shelf=shelf)
    ((key, document),) = shelf.items()
    right_tab, wrong_tab = (
        next(item.category for item in kiosk.menu.items if item.name == name) for name in ("치즈케이크", "카페라떼")
    )
    shelf[key] = document.replace(f'"category":"{right_tab}"', f'"category":"{wrong_tab}"')
    assert shelf[key] != document
    kiosk.next_customer()

    report = await order_at(kiosk, "치즈케이크 하나 포장이요", shelf=shelf)

    assert (report.status, kiosk.record.cart) == ("finished", (Line(item="치즈케이크", quantity=1),))


async def test_questions_are_asked_in_turn_and_their_answers_resume_the_run():
    kiosk = cafe()
    agent = agent_on(PracticeDevice(kiosk), "아메리카노 두 잔", checkout="ask")

    assert (await agent.run()).question.topic == "dine"
    assert (await resumed(agent, "글쎄요")).question.topic == "dine"
    assert (await resumed(agent, "포장이요")).question.options == ("HOT", "ICE")
    read_back = (await resumed(agent, "아이스요")).question
    assert read_back.topic == "checkout"
    assert "아메리카노 (ICE) 2개" in read_back.text
    assert f"{kiosk.record.total:,}" in read_back.text
    assert not kiosk.record.at_payment
    assert (await resumed(agent, "네")).status == "finished"
    assert (kiosk.record.cart, kiosk.record.dine, kiosk.record.at_payment) == (iced_americanos(2), "out", True)


@pytest.mark.parametrize(
    ("checkout", "answers", "status"),
    [("stop", (), "finished"), ("ask", (), "needs_human"), ("ask", ("아니요",), "aborted")],
)
async def test_an_order_button_is_pressed_only_with_consent(checkout, answers, status):
    kiosk = cafe(sends_at_once=True)

    report = await order_at(kiosk, ICED_AMERICANO, checkout=checkout, answers=answers)

    left = () if status == "aborted" else iced_americanos(1)
    assert (report.status, kiosk.record.cart, kiosk.record.committed) == (status, left, False)


async def test_someone_elses_items_are_a_question_and_stay_until_it_is_answered():
    kiosk = cafe(leftover_cart=True)
    theirs = kiosk.record.cart

    report = await order_at(kiosk, "치즈케이크 하나 포장이요")

    assert (report.status, report.question.topic, kiosk.record.cart) == ("needs_human", "leftover_cart", theirs)


async def test_the_order_is_rebuilt_if_the_kiosk_resets_while_a_question_waits():
    kiosk = cafe(idle_limit_s=60)
    agent = agent_on(PracticeDevice(kiosk), ICED_AMERICANO, checkout="ask")
    await agent.run()
    for _ in range(30):
        kiosk.pass_time(10)
    assert kiosk.record.cart == ()

    report = await resumed(agent, "네")

    assert (report.status, kiosk.record.cart, kiosk.record.dine) == ("finished", iced_americanos(1), "out")


async def test_stopping_makes_no_further_touch():
    kiosk = cafe()
    agent = agent_on(PracticeDevice(kiosk), ICED_AMERICANO)
    async for step in agent.stream():
        if step.iteration == 3:
            agent.stop()
            taps = kiosk.record.taps

    assert (agent.report.status, kiosk.record.taps) == ("aborted", taps)


class DeafToOneButton(PracticeDevice):
    """Ignores every touch after the first few."""

    touches = 0

    async def tap(self, point):
        self.touches += 1
        if self.touches <= 4:
            await super().tap(point)


async def test_a_kiosk_that_ignores_touches_ends_as_failed():
    device = DeafToOneButton(cafe())

    report = await agent_on(device, ICED_AMERICANO).run()

    assert (report.status, report.total) == ("failed", None)
    assert device.touches < 12


async def test_the_total_includes_the_tax():
    kiosk = cafe(charge="tax_added")
    price = next(item.price for item in kiosk.menu.items if item.name == "아메리카노")

    report = await order_at(kiosk, ICED_AMERICANO)

    assert report.total == kiosk.record.total > Decimal(price)


@pytest.mark.parametrize("prepared", ["yes", "아니요"])
async def test_a_prepared_yes_or_no_neither_swaps_nor_drops_an_item(prepared):
    kiosk = cafe()

    report = await order_at(kiosk, "자몽 스무디 하나 포장이요", answers=(prepared,))

    assert (report.status, kiosk.record.cart) == ("needs_human", ())


async def test_one_item_split_by_option_becomes_two_lines():
    kiosk = cafe()

    report = await order_at(kiosk, "아메리카노 세 잔인데 하나는 뜨겁게 두 개는 차갑게, 포장이요")

    assert report.status == "finished"
    assert sorted((line.options[0], line.quantity) for line in kiosk.record.cart) == [("HOT", 1), ("ICE", 2)]


async def test_names_in_pictures_are_read_beside_prices_that_are_text():
    kiosk = build_kiosk(7)
    assert kiosk.traits.baked_names

    report = await order_at(kiosk, ICED_AMERICANO, answers=("비워 주세요",))

    assert (report.status, [line.quantity for line in kiosk.record.cart]) == ("finished", [1])


@pytest.mark.parametrize("seed", [305, 392])
async def test_an_option_that_a_set_pushes_out_of_view_is_still_chosen(seed):
    kiosk = build_kiosk(seed)
    order = sample_order(kiosk, seed, counts_taps=False)

    report = await order_at(kiosk, order.say, answers=order.answers)

    assert verdict(kiosk, order, report.status) == "right"
