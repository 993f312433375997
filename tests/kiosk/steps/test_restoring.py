"""Runs that go on from their record in another process."""

from pathlib import Path

import pytest

from goodfellow.core.errors import StorageError
from goodfellow.kiosk.practice.device import PracticeDevice
from goodfellow.kiosk.steps.record import RunRecord
from tests.support.kiosk.interrupting import Saved, in_cart, plain_kiosk, say_and_run

ORDER = "치즈케이크 하나랑 아아 한 잔 포장이요"
CART = {("치즈케이크",): 1, ("아메리카노", "ICE", "레귤러"): 1}


@pytest.mark.parametrize("has_reset", [False, True])
@pytest.mark.parametrize("traits", [{}, {"language_screen": True, "cart": "page", "options": "page"}], ids=str)
async def test_a_waiting_run_goes_on_and_rebuilds_what_the_kiosk_forgot(traits, has_reset):
    kiosk, saved = plain_kiosk(**traits), Saved()
    asked = await saved.start(PracticeDevice(kiosk), "치즈케이크 하나랑 아메리카노 한 잔 포장이요").run()
    kiosk = plain_kiosk(**traits) if has_reset else kiosk

    agent = await saved.restore(PracticeDevice(kiosk))

    assert (agent.report.question, agent.report.question_id) == (asked.question, asked.question_id)
    assert ((await say_and_run(agent, "아이스", "네")).status, in_cart(kiosk)) == ("finished", CART)


async def test_an_acknowledged_answer_is_not_asked_for_again():
    kiosk, saved = plain_kiosk(), Saved()
    agent = saved.start(PracticeDevice(kiosk), ORDER)
    await agent.run()
    await agent.say("네")

    report = await (await saved.restore(PracticeDevice(kiosk))).run()

    assert (report.status, in_cart(kiosk), kiosk.record.at_payment) == ("finished", CART, True)


@pytest.mark.parametrize(("at_tap", "after"), [(3, True), (5, False), (5, True), (7, False), (7, True)])
async def test_a_run_killed_at_any_tap_neither_loses_nor_doubles_an_item(at_tap, after):
    kiosk, saved = plain_kiosk(cart="page"), Saved()
    assert await saved.killed(kiosk, ORDER, at_tap=at_tap, after=after, checkout="stop")

    report = await (await saved.restore(PracticeDevice(kiosk))).run()

    assert (report.status, in_cart(kiosk)) == ("finished", CART)


async def test_a_run_keeps_what_it_has_seen_though_another_till_saves_over_the_menu():
    kiosk, saved = plain_kiosk(cart="page"), Saved()
    assert await saved.killed(kiosk, ORDER, at_tap=7, after=True, checkout="stop")
    record = RunRecord.read(saved.document)
    saved.menus.remember("other till", record.kiosk_key, "{}")

    report = await (await saved.restore(PracticeDevice(kiosk))).run()

    assert (report.status, in_cart(kiosk)) == ("finished", CART)
    assert RunRecord.read(saved.document).atlas is None


async def killed_at_the_order_button(*, after):
    rehearsal = plain_kiosk(sends_at_once=True)
    await Saved().start(PracticeDevice(rehearsal), ORDER, checkout="press").run()
    kiosk, saved = plain_kiosk(sends_at_once=True), Saved()
    await saved.killed(kiosk, ORDER, at_tap=rehearsal.record.taps, after=after, checkout="press")
    assert kiosk.record.committed == after
    return kiosk, saved


async def test_an_order_button_that_may_have_been_pressed_needs_a_fresh_yes():
    kiosk, saved = await killed_at_the_order_button(after=False)
    agent = await saved.restore(PracticeDevice(kiosk))

    assert ((await agent.run()).question.topic, kiosk.record.committed) == ("checkout", False)
    assert ((await say_and_run(agent, "네")).status, kiosk.record.committed) == ("finished", True)


async def test_an_order_that_was_sent_is_not_built_again():
    kiosk, saved = await killed_at_the_order_button(after=True)
    kiosk.next_customer()

    report = await (await saved.restore(PracticeDevice(kiosk))).run()

    assert (report.status, in_cart(kiosk)) == ("failed", {})


async def test_a_screen_that_is_still_changing_gets_no_second_tap():
    rehearsal, kiosk = (plain_kiosk(transition_s=2.0, pay_button=True) for _ in range(2))
    await Saved().start(PracticeDevice(rehearsal), ORDER, checkout="press").run()
    saved = Saved()
    await saved.killed(kiosk, ORDER, at_tap=rehearsal.record.taps, after=True, checkout="press")

    report = await (await saved.restore(PracticeDevice(kiosk))).run()

    assert (report.status, kiosk.record.taps, kiosk.record.payments) == ("finished", rehearsal.record.taps, ())


async def test_an_abort_survives_too():
    kiosk, saved = plain_kiosk(), Saved()
    agent = saved.start(PracticeDevice(kiosk), ORDER)
    await agent.run()
    await agent.abort()

    report = await (await saved.restore(PracticeDevice(kiosk))).run()

    assert (report.status, in_cart(kiosk)) == ("aborted", {})


async def test_a_record_of_the_first_format_still_opens():
    kiosk, saved = plain_kiosk(), Saved()
    saved.document = (Path(__file__).parent / "record_format_1.json").read_text(encoding="utf-8")

    report = await say_and_run(await saved.restore(PracticeDevice(kiosk)), "네")

    assert (report.status, in_cart(kiosk)) == ("finished", CART)


@pytest.mark.parametrize("document", ['{"format": 2}', "{"])
def test_a_record_that_cannot_be_read_gets_one_sentence(document):
    with pytest.raises(StorageError, match="newer Goodfellow"):
        RunRecord.read(document)
