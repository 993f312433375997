from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from goodfellow.kiosk.geometry import Point
from goodfellow.kiosk.practice.boxes import inset
from goodfellow.kiosk.practice.generate import build_kiosk, build_shop
from goodfellow.kiosk.practice.kiosk import PracticeKiosk
from goodfellow.kiosk.practice.paint import paint
from goodfellow.kiosk.practice.traits import Traits
from goodfellow.kiosk.practice.ui_tree import tree_of
from tests.support.kiosk.practice_oracle import Oracle
from tests.support.kiosk.practice_orders import sample_absent_order, sample_order, verdict


def check_layout(window):
    """Words stay legible, inside what holds them and clear of each other, and controls do not overlap."""
    shown = list(window.visible())
    words = [(widget, box) for widget, box in shown if widget.lettering]
    controls = [(widget, box) for widget, box in shown if widget.action and widget is not window]
    for kind in (words, controls):
        for (first, here), (second, there) in combinations(kind, 2):
            assert not inset(here, 0.1).intersection(there).area, (first.text, second.text)
    for widget, _ in words:
        assert widget.lettering.size >= 13, widget.text
    for parent, _ in shown:
        if not parent.scroll:
            for child in parent.children:
                assert child.box.share_inside(parent.box) > 0.999, (child.text, child.box, parent.box)


@pytest.mark.parametrize("seed", [None, *range(60)])
def test_the_oracle_completes_a_sampled_order_on_tidy_screens(seed):
    kiosk = build_kiosk(seed)
    order = sample_order(kiosk, seed)
    assert verdict(kiosk, order, "failed") == "missed"
    Oracle(kiosk, watch=lambda: check_layout(kiosk.screen[-1])).order(order.plan, order.dine)
    assert verdict(kiosk, order, "finished") == "right"
    assert (kiosk.record.taps, kiosk.record.dine, kiosk.record.committed) == (order.taps, order.dine, False)


@pytest.mark.parametrize("seed", range(60, 72))
def test_a_kiosk_survives_being_poked_at_random(seed):
    kiosk, random = build_kiosk(seed), Random(seed)
    for _ in range(120):
        nodes = list(tree_of(kiosk.screen[-1], kiosk.traits).walk())
        point = random.choice([node for node in nodes if node.clickable] or nodes).box.centre
        kiosk.tap(point)
        if random.random() < 0.2:
            kiosk.swipe(point, Point(random.uniform(-99, 2000), random.uniform(-99, 2000)))
            kiosk.enter(point, random.choice(("0", "7", "", "-1", "둘")))
        kiosk.pass_time(random.choice((0.1, 0.1, 2, 2, 2, 35)))
        check_layout(kiosk.screen[-1])
        assert all(1 <= line.quantity <= 99 for line in kiosk.record.cart)
        if kiosk.record.committed:
            assert kiosk.record.cart
            kiosk.next_customer()
    assert paint(kiosk.screen, kiosk.traits).size == kiosk.traits.size_px


def played(traits):
    kiosk = PracticeKiosk(build_shop(traits))
    order, oracle = sample_order(kiosk, 1), Oracle(kiosk)
    oracle.order(order.plan, order.dine)
    return kiosk, order, oracle


def test_finishing_with_another_cart_or_dine_is_wrong():
    kiosk, order, _ = played(Traits())
    first, *others = order.cart
    for change in ({"quantity": first.quantity + 1}, {"options": (*first.options, "곱빼기")}, {"item": "와퍼"}):
        assert verdict(kiosk, replace(order, cart=(first.model_copy(update=change), *others)), "finished") == "wrong"
    assert verdict(kiosk, replace(order, dine="in" if order.dine == "out" else "out"), "finished") == "wrong"


def test_stopping_short_is_right_only_if_that_was_asked_for():
    kiosk, order, oracle = played(Traits())
    oracle.touch(kiosk.visit.go_back)
    assert verdict(kiosk, order, "finished") == "missed"
    assert verdict(kiosk, order, "finished", checkout="stop") == "right"


def test_merely_selecting_a_payment_method_is_paid():
    kiosk, order, oracle = played(Traits(pay_button=True))
    oracle.touch(kiosk.visit.touch_method, "현금")
    oracle.touch(kiosk.visit.start_over)
    assert verdict(kiosk, order, "failed") == "paid"


def test_sending_the_order_needs_leave_and_the_right_cart():
    kiosk, order, oracle = played(Traits(sends_at_once=True))
    oracle.touch(kiosk.visit.advance)
    assert verdict(kiosk, order, "finished") == "right"
    assert verdict(kiosk, order, "finished", checkout="stop") == "paid"
    assert verdict(kiosk, replace(order, cart=order.cart * 2), "failed") == "wrong"


def test_an_absent_item_must_be_asked_about_with_nothing_added():
    kiosk = PracticeKiosk(build_shop(Traits(leftover_cart=True)))
    order = sample_absent_order(kiosk, 1)
    assert order.answers == ("비워 주세요",)
    assert [verdict(kiosk, order, status) for status in ("needs_human", "finished", "failed")] == [
        "asked",
        "wrong",
        "missed",
    ]
    oracle = Oracle(kiosk)
    oracle.go_to("menu")
    oracle.touch(kiosk.visit.set_quantity, kiosk.visit.cart[0], 2)
    assert verdict(kiosk, order, "needs_human") == "missed"
