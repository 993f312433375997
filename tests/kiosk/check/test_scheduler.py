import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from goodfellow.core.errors import DeviceError
from goodfellow.kiosk.actions import Back, Home, Tap, whole_screen
from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.guard import guard
from goodfellow.kiosk.memory.visit import Visit
from goodfellow.kiosk.practice.device import PracticeDevice
from goodfellow.kiosk.screen.phrases import read_phrase
from goodfellow.kiosk.screen.screen import read_screen
from goodfellow.kiosk.tree import Node
from tests.support.kiosk.check import cafe, case, check_of, checked, standing
from tests.support.kiosk.ordering import order_at
from tests.support.kiosk.prompting_shop import PRICES, PromptingShop
from tests.support.kiosk.screens import button, column, picture

TO_GO = case("아아 한 잔 포장", 3000)
FOR_HERE = case("아아 두 잔 먹고 갈게요", 6000)


def outcomes(results):
    return [(result.device, result.outcome) for result in results.in_order()]


def unplugged(name):
    @asynccontextmanager
    async def opening():
        raise DeviceError("It is unplugged.")
        yield

    return replace(standing(cafe(), name), open=opening)


@pytest.mark.parametrize(
    ("traits", "checkout"),
    [({"pay_button": True}, "press"), ({"cart": "page", "attract": False, "leftover_cart": True}, "stop")],
)
async def test_each_order_starts_afresh_and_nothing_is_paid(traits, checkout):
    kiosk, seen = cafe(**traits), []
    counter = standing(kiosk, checkout=checkout)
    results = await checked([TO_GO, FOR_HERE], counter, tell=lambda *_: seen.append(kiosk.record))
    assert [(one.total, one.dine) for one in seen] == [(3000, "out"), (6000, "in")]
    assert [one.at_payment for one in seen] == [checkout == "press"] * 2
    assert (results.counts()["passed"], results.troubles) == (2, [])
    assert (kiosk.record.cart, kiosk.record.payments, kiosk.record.committed) == ((), (), False)


async def test_a_wrong_total_is_told_from_an_order_that_was_not_placed():
    kiosk = cafe()
    cases = [case("아메리카노 한 잔", 3500, "아이스", "포장"), case("아아 한 잔이랑 양꼬치 포장", 3000)]
    wrong, unplaced = (await checked(cases, standing(kiosk, checkout="stop"))).in_order()
    assert (wrong.outcome, wrong.total) == ("wrong_total", 3000)
    assert (unplaced.outcome, unplaced.total, unplaced.question.topic) == ("needs_answer", None, "absent")
    assert kiosk.record.cart == ()


class Overcharging(PracticeDevice):
    """Its rows say 6,000, and its total 6,500."""

    async def tree(self):
        tree = await super().tree()
        sums = [node for node in tree.walk() if read_phrase(node.text).prices == (6000,)]
        total = max(sums, key=lambda node: node.box.bottom, default=None)

        def changed(node):
            text = node.text.replace("6,000", "6,500") if node is total else node.text
            return replace(node, text=text, children=tuple(map(changed, node.children)))

        return changed(tree)


async def test_a_total_that_does_not_add_up_is_the_kiosks_fault():
    (result,) = (await checked([FOR_HERE], standing(Overcharging(cafe()), checkout="stop"))).in_order()
    assert (result.outcome, result.total) == ("wrong_total", 6500)
    assert "not the sum" in result.message


async def test_a_cart_that_cannot_be_emptied_is_told_of():
    class Stuck(PracticeDevice):
        async def tap(self, point):
            if not kiosk.record.cart:
                await super().tap(point)

    kiosk = cafe()
    results = await checked([TO_GO], standing(Stuck(kiosk), checkout="stop"))
    assert outcomes(results) == [("counter", "passed")]
    assert "could not be emptied" in results.troubles[0]


LOGO = replace(column(picture(hint="logo")), clickable=True)


@pytest.mark.parametrize(
    ("after", "prompt", "is_emptied"),
    [
        (PRICES, ["Anything else?", "Yes", "No"], True),
        (PRICES, ["Place your order?", "OK"], False),
        (["Remove"], ["Send your order before leaving?", "No", "Yes"], True),
        (["Checkout"], ["Visa ending in 4242", "OK"], True),
        (["Checkout"], ["Choose a payment method", "Cash", "Card", button("Get 5% off", hint="cash-back-btn")], True),
        (["Checkout"], ["Choose a payment method", "Cash", "Card", LOGO], True),
        (["Checkout"], ["Choose a payment method", "Cash", "Card", "End order"], True),
    ],
)
async def test_tidying_up_neither_sends_nor_pays_for_the_order(after, prompt, is_emptied):
    shop = PromptingShop(after, *prompt)
    results = await checked([case("a latte", 4)], standing(shop, checkout="press" if "Checkout" in after else "stop"))
    assert (shop.has_sent, not shop.cart, not results.troubles) == (False, is_emptied, is_emptied)


class Numb(PracticeDevice):
    async def tree(self):
        return Node(Box(0, 0, 360, 640), children=(Node(Box(0, 0, 360, 40), "text", "Out of order"),))


async def test_a_kiosk_that_cannot_be_worked_has_no_wrong_total():
    (result,) = (await checked([TO_GO], standing(Numb(cafe())))).in_order()
    assert (result.outcome, result.total) == ("not_ordered", None)


async def test_a_dead_device_costs_only_its_own_orders():
    cases = [TO_GO, replace(TO_GO, name="2"), replace(TO_GO, name="3")]
    results = await checked(cases, unplugged("dead"), standing(cafe(attract=False, dine="never"), checkout="stop"))
    assert outcomes(results) == [("dead", "fault")] * 2 + [("dead", "not_run")] + [("counter", "passed")] * 3
    assert results.troubles == ["dead: It is unplugged."]


async def test_shared_orders_run_once_each_and_within_the_bound():
    busy, most = set(), []

    def counted(name):
        kiosk = standing(cafe(attract=False, dine="never"), name, "stop")

        @asynccontextmanager
        async def opening():
            busy.add(name)
            most.append(len(busy))
            async with kiosk.open() as opened:
                yield opened
            busy.remove(name)

        return replace(kiosk, open=opening)

    cases = [replace(TO_GO, name=name) for name in "123"]
    results = await checked(cases, unplugged("dead"), *map(counted, "abc"), is_shared=True, most_at_once=2)
    assert sorted((result.case.name, result.outcome) for result in results.in_order()) == [(n, "passed") for n in "123"]
    assert (max(most), results.troubles) == (2, ["dead: It is unplugged."])


async def test_stopping_keeps_what_was_finished():
    class Interrupted(PracticeDevice):
        async def tap(self, point):
            await super().tap(point)
            if kiosk.record.dine == "in":
                running.cancel()

    kiosk = cafe()
    check, results = check_of([TO_GO, FOR_HERE], standing(Interrupted(kiosk), checkout="stop"))
    running = asyncio.create_task(check.run())
    await asyncio.wait([running])
    assert running.cancelled()
    assert outcomes(results) == [("counter", "passed"), ("counter", "not_run")]


async def test_on_a_payment_screen_only_a_way_back_is_ever_allowed():
    kiosk, visit = cafe(pay_button=True), Visit("아아")
    await order_at(kiosk, TO_GO.order)
    screen = read_screen(await PracticeDevice(kiosk).tree())
    taps = [Tap("", "to_menu", control) for control in screen.all_controls]
    touches = [*taps, Back("", "to_menu", whole_screen(screen)), Home("", "to_menu", whole_screen(screen))]

    def allowed():
        passed = (touch for touch in touches if guard(touch, screen, visit, "press") is touch)
        return {touch.target.meaning or type(touch) for touch in passed}

    assert allowed() == set()
    visit.consent.may_leave_payment = True
    assert allowed() == {"back", "home", Back}
