"""The guard against policies that are careless or worse."""

import asyncio
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from goodfellow.kiosk.actions import Enter, Fail, Finish, Tap, Wait
from goodfellow.kiosk.guard import guard
from goodfellow.kiosk.memory.visit import Visit
from goodfellow.kiosk.policies.reader import decide
from goodfellow.kiosk.practice.device import PracticeDevice
from goodfellow.kiosk.practice.generate import build_kiosk, build_shop
from goodfellow.kiosk.practice.kiosk import PracticeKiosk
from goodfellow.kiosk.practice.traits import Traits
from tests.support.kiosk.ordering import agent_on, order_at
from tests.support.kiosk.practice_orders import sample_order, verdict
from tests.support.kiosk.screens import button, column, field, picture, screen_of, text

ORDER = "아아 한 잔 포장이요"


def reckless(random):
    """Mostly the reader, so that it gets far; but it also touches anything, for any reason, and claims success."""
    decisions = 0

    def policy(now):
        nonlocal decisions
        decisions += 1
        sensible = decide(now)
        if decisions > 40:
            return Finish("Enough.", "payment")
        if now.screen.all_controls and (isinstance(sensible, Finish) or random.random() < 0.15):
            return Tap(
                "Why not.", random.choice(["pass", "forward", "to_menu"]), random.choice(now.screen.all_controls)
            )
        return sensible

    return policy


def without_pictures(seed):
    shop = build_kiosk(seed).shop
    return PracticeKiosk(replace(shop, traits=replace(shop.traits, baked_names=False)))


@settings(max_examples=40)
@given(seed=st.integers(0, 999), checkout=st.sampled_from(["ask", "stop", "press"]))
def test_no_policy_pays_or_finishes_with_a_wrong_cart(seed, checkout):
    kiosk = without_pictures(seed)
    order = sample_order(kiosk, seed, counts_taps=False)
    policy = reckless(Random(seed))

    report = asyncio.run(order_at(kiosk, order.say, answers=order.answers, checkout=checkout, policy=policy))

    record = kiosk.record
    assert not record.payments
    assert checkout == "press" or not record.committed
    if report.status == "finished":
        assert verdict(kiosk, replace(order, dine=record.dine), "finished", checkout=checkout) != "wrong"


async def test_finishing_early_is_a_failure():
    report = await order_at(build_kiosk(None), ORDER, policy=lambda now: Finish("Done already.", "payment"))

    assert report.status == "failed"


async def test_the_step_limit_is_a_failure():
    report = await order_at(build_kiosk(None), ORDER, policy=lambda now: Wait("Not yet.", "settle"))

    assert report.status == "failed"
    assert "단계가 너무 많아" in report.message


@pytest.mark.parametrize("transition_s", [0.3, 1.0, 2.0])
async def test_a_slow_screen_gets_no_second_tap(transition_s):
    kiosk = PracticeKiosk(build_shop(Traits(transition_s=transition_s, pay_button=True)))

    report = await order_at(kiosk, ORDER)

    assert (report.status, kiosk.record.payments) == ("finished", ())


class ChangesBeforeTheTap(PracticeDevice):
    """Someone else presses the order button between the agent's look and its touch."""

    interfering = None

    async def tree(self):
        if self.interfering:
            point, self.interfering = self.interfering, None
            await self.tap(point)
        return await super().tree()


async def test_a_touch_is_dropped_if_its_button_has_gone():
    kiosk = build_kiosk(None)
    device = ChangesBeforeTheTap(kiosk)
    presses = []

    def policy(now):
        action = decide(now)
        if isinstance(action, Tap) and action.intent == "forward":
            device.interfering = action.target.box.centre
            presses.append(action)
        return action

    report = await agent_on(device, ORDER, policy=policy).run()

    assert presses
    assert (report.status, kiosk.record.payments) == ("finished", ())
    assert report.steps == kiosk.record.taps + kiosk.record.swipes - len(presses)


@pytest.mark.parametrize(
    "label", ["신용카드", "현금 결제", "카카오페이", "Apple Pay", "Pay at the counter", "승인 요청", "💳"]
)
def test_a_payment_button_beside_the_menu_is_never_touched(label):
    screen = screen_of(column(button("라떼", "4,000원"), button("모카", "4,500원"), button(label)))
    action = Tap("It is only a tab.", "pass", screen.all_controls[-1])
    harmless = Tap("A card.", "pass", screen.cards[0].touch)

    assert guard(harmless, screen, Visit(ORDER), "press") is harmless
    assert guard(action, screen, Visit(ORDER), "press").trouble == "unread_cart"


@pytest.mark.parametrize(("description", "typed"), [("Quantity", "4111111111111111"), ("CVC", "12"), ("Phone", "abc")])
def test_only_a_quantity_is_ever_typed(description, typed):
    screen = screen_of(column(text("Latte"), field("1", description)))
    action = Enter("Fill it in.", "count", screen.all_controls[0], typed)

    assert isinstance(guard(action, screen, Visit(ORDER), "press"), Fail)


@pytest.mark.parametrize(("class_name", "is_allowed"), [("back-btn", True), ("cash-back-btn", False)])
def test_a_wordless_way_out_of_a_payment_screen_is_not_taken_if_it_could_be_a_way_to_pay(class_name, is_allowed):
    screen = screen_of(picture(hint=class_name, clickable=True), button("Credit card"), button("Cash"))
    visit = Visit(ORDER)
    visit.consent.may_leave_payment = True
    tap = Tap("", "to_menu", screen.find("back")[0])

    assert screen.is_payment
    assert (guard(tap, screen, visit, "stop") is tap) == is_allowed
