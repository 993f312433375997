"""Giving an order up, judged by the practice kiosk's own cart."""

import pytest

from goodfellow.kiosk.practice.device import PracticeDevice
from tests.support.kiosk.interrupting import Interrupted, in_cart, plain_kiosk, say_and_run
from tests.support.kiosk.ordering import agent_on

ORDER = "치즈케이크 두 개랑 아아 한 잔 포장이요"


@pytest.mark.parametrize("at_tap", range(3, 11, 2))
async def test_an_abort_at_any_tap_empties_the_cart(at_tap):
    kiosk = plain_kiosk(cart="page", native_dialogs=True, announces_adding=True)
    device = Interrupted(kiosk, at_tap=at_tap)
    agent = agent_on(device, ORDER)
    device.interruption = agent.abort

    report = await agent.run()

    assert (report.status, report.cart, in_cart(kiosk), kiosk.record.at_payment) == ("aborted", (), {}, False)


@pytest.mark.parametrize("words", ["취소할 수 있나요?", "never mind"])
async def test_cancelling_at_a_question_leaves_only_someone_elses_items(words):
    kiosk = plain_kiosk(cart="page", leftover_cart=True)
    theirs = in_cart(kiosk)
    agent = agent_on(PracticeDevice(kiosk), "아아 한 잔 포장이요")
    await agent.run()
    assert in_cart(kiosk) > theirs

    report = await say_and_run(agent, words)

    assert (report.status, in_cart(kiosk)) == ("aborted", theirs)


async def test_never_mind_about_one_absent_thing_keeps_the_rest():
    kiosk = plain_kiosk()
    agent = agent_on(PracticeDevice(kiosk), "a cheesecake and a burrito to go")
    assert (await agent.run()).question.topic == "absent"

    report = await say_and_run(agent, "never mind")

    assert (report.status, in_cart(kiosk)) == ("finished", {("치즈케이크",): 1})


async def test_a_stop_during_an_abort_makes_no_further_tap():
    kiosk = plain_kiosk(cart="page")
    agent = agent_on(PracticeDevice(kiosk), ORDER, checkout="ask")
    await agent.run()
    taps = kiosk.record.taps
    await agent.abort()

    async for _ in agent.stream():
        agent.stop()

    assert (agent.report.status, kiosk.record.taps) == ("aborted", taps)


async def test_a_total_of_a_bare_zero_shows_that_the_cart_was_emptied():
    kiosk = plain_kiosk(204)
    agent = agent_on(PracticeDevice(kiosk), "an iced latte to go", checkout="ask")
    assert len((await agent.run()).cart) == 1

    report = await say_and_run(agent, "cancel")

    assert (report.cart, in_cart(kiosk), "taken it out" in report.message) == ((), {}, True)


class GoesDeaf(PracticeDevice):
    is_deaf = False

    async def tap(self, point):
        if not self.is_deaf:
            await super().tap(point)


async def test_a_cart_that_cannot_be_emptied_is_owned_up_to():
    kiosk = plain_kiosk()
    device = GoesDeaf(kiosk)
    agent = agent_on(device, "a cheesecake to go", checkout="ask")
    await agent.run()
    device.is_deaf = True

    report = await say_and_run(agent, "cancel my order")

    assert (report.status, len(report.cart), len(kiosk.record.cart)) == ("aborted", 1, 1)
    assert "could not take your order out" in report.message
