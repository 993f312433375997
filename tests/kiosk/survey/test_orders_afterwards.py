"""What a survey saves the orders that come after it."""

from dataclasses import replace
from datetime import timedelta

import pytest

from goodfellow.kiosk.policies.reader import reader_policy
from goodfellow.kiosk.practice.device import PracticeDevice
from goodfellow.kiosk.request import Request
from tests.support.kiosk.interrupting import in_cart
from tests.support.kiosk.surveying import agents_on, restocked, small_kiosk, surveyed

NEW = "초코케이크"
ABSENT = "짜장면 하나 포장"


def cafe():
    return small_kiosk(tabs_kept=range(5), attract=False, dine="never")


def order_on(kiosk, text, menus=None):
    return agents_on(PracticeDevice(kiosk), menus)(Request(text=text, checkout="stop"), reader_policy)


def age(menus, by):
    atlas = menus.last_seen("practice")
    atlas.stocktake.at -= by
    menus.remember("practice", "a day later", atlas.model_dump_json())


@pytest.fixture
async def before_the_new_cake():
    kiosk = cafe()
    return await surveyed(restocked(kiosk, kiosk.shop.stock.products[:-1]), opens_items=False)


async def test_an_absent_item_is_asked_about_without_a_touch(before_the_new_cake):
    unsurveyed, kiosk = cafe(), cafe()

    await order_on(unsurveyed, ABSENT).run()
    report = await order_on(kiosk, ABSENT, before_the_new_cake).run()

    assert (report.question.topic, kiosk.record.taps, unsurveyed.record.taps) == ("absent", 0, 4)


async def test_an_order_goes_straight_to_an_unlikely_category_from_wherever_the_menu_was_left():
    kiosk = cafe()
    *others, cake = kiosk.shop.stock.products
    kiosk = restocked(kiosk, [*others, replace(cake, tab=kiosk.shop.stock.tabs[3])])
    menus = await surveyed(kiosk)
    kiosk.next_customer()
    kiosk.visit.show_tab(kiosk.shop.stock.tabs[1])

    report = await order_on(kiosk, f"{NEW} 하나", menus).run()

    assert (report.status, in_cart(kiosk), kiosk.record.taps) == ("finished", {(NEW,): 1}, 2)


async def test_a_new_item_is_found_the_next_day_and_that_search_serves_another_day(before_the_new_cake):
    menus, kiosk, later = before_the_new_cake, cafe(), cafe()
    age(menus, timedelta(hours=25))

    await order_on(kiosk, f"{NEW} 하나", menus).run()
    await order_on(searched := cafe(), ABSENT, menus).run()
    await order_on(later, ABSENT, menus).run()

    assert (in_cart(kiosk), searched.record.taps, later.record.taps) == ({(NEW,): 1}, 4, 0)


async def test_a_new_item_is_found_at_once_for_a_person_who_asks_again(before_the_new_cake):
    agent = order_on(kiosk := cafe(), f"{NEW} 하나", before_the_new_cake)
    asked = []

    async def insist(question):
        asked.append(question.topic)
        return NEW

    report = await agent.run(insist)

    assert (len(asked), report.status, in_cart(kiosk)) == (1, "finished", {(NEW,): 1})


async def test_a_menu_that_is_seen_to_have_changed_is_searched_again(before_the_new_cake):
    await order_on(cafe(), "치즈케이크 하나", before_the_new_cake).run()
    await order_on(kiosk := cafe(), ABSENT, before_the_new_cake).run()

    assert kiosk.record.taps == 4
