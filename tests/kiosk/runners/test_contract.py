"""What every runner must do, judged by the practice kiosk's own record."""

import asyncio
import logging
from contextlib import aclosing

import pytest

from goodfellow.core.errors import DeviceError, InputError
from goodfellow.kiosk.actions import Finish, Tap, Wait
from goodfellow.kiosk.devices.port import ProtectedScreenError
from goodfellow.kiosk.memory.menus import Menus
from goodfellow.kiosk.policies.reader import reader_policy
from goodfellow.kiosk.practice.device import PracticeDevice
from goodfellow.kiosk.report import Reply, Step
from goodfellow.kiosk.request import Request
from goodfellow.kiosk.screen.pixels.reader import PixelReader
from goodfellow.kiosk.steps.run import OrderRun
from goodfellow.wiring.kiosk.runners import load_runner
from tests.support.kiosk.interrupting import Interrupted, KilledError, in_cart, kill, plain_kiosk
from tests.support.kiosk.ordering import Shelf

CAKE = "a cheesecake to go"
ONE_CAKE = {("치즈케이크",): 1}


@pytest.fixture
def kiosk():
    return plain_kiosk()


@pytest.fixture
async def start(runner, kiosk, capfd, caplog):
    """It also holds each test's run to silence, and to leaving no task behind."""
    make_agent, tasks = load_runner(runner), asyncio.all_tasks()

    def start(text=CAKE, *, device=None, policy=reader_policy, checkout="press"):
        request, menus = Request(text=text, checkout=checkout), Menus(Shelf(), Shelf())
        return make_agent(OrderRun(request, device or PracticeDevice(kiosk), PixelReader(), menus, policy))

    yield start
    assert not kiosk.record.payments
    assert tuple(capfd.readouterr()) == ("", "")
    assert [record for record in caplog.get_records("call") if record.levelno >= logging.WARNING] == []
    assert asyncio.all_tasks() - tasks == {asyncio.current_task()}


async def test_an_order(start, kiosk):
    agent = start("two iced americanos to go")

    steps = [step async for step in agent.stream()]

    record, report = kiosk.record, agent.report
    assert (in_cart(kiosk), record.dine, record.at_payment) == ({("아메리카노", "ICE", "레귤러"): 2}, "out", True)
    assert (report.status, report.total, report.steps) == ("finished", record.total, record.taps + record.swipes)
    assert [step.iteration for step in steps] == list(range(1, report.iteration + 1))


async def test_questions_and_their_answers(start, kiosk):
    agent = start("a cheesecake", checkout="ask")
    first = await agent.run()
    assert (first.status, first.question.topic) == ("needs_human", "dine")

    taps = kiosk.record.taps
    assert [reply.kind async for reply in agent.resume("purple elephants?!")] == ["unclear"]
    assert (agent.report.question_id, kiosk.record.taps) == (first.question_id, taps)

    reply, *steps = [event async for event in agent.resume("to go", first.question_id)]
    assert (reply.kind, agent.report.question.topic, kiosk.record.at_payment) == ("answered", "checkout", False)
    assert [reply.kind async for reply in agent.resume("yes", first.question_id)] == ["stale"]

    steps += [event async for event in agent.resume("yes") if isinstance(event, Step)]
    assert (agent.report.status, in_cart(kiosk), kiosk.record.dine) == ("finished", ONE_CAKE, "out")
    assert kiosk.record.at_payment
    # No framework took an earlier step again as it resumed.
    assert [step.iteration for step in steps] == list(range(first.iteration + 1, agent.report.iteration + 1))


async def test_a_callback_answers_until_the_order_ends(start, kiosk):
    answers, events = ["", "for here", "make that two", "yes"], []

    async def answer(_question):
        return answers.pop(0)

    report = await start("a cheesecake", checkout="ask").run(answer, events.append)

    assert (report.status, in_cart(kiosk), kiosk.record.dine) == ("finished", {("치즈케이크",): 2}, "in")
    replies = [event.kind for event in events if isinstance(event, Reply)]
    assert replies == ["unclear", "answered", "changed", "answered"]


async def test_an_abort_at_a_question_empties_the_cart(start, kiosk):
    agent = start(checkout="ask")
    await agent.run()
    assert in_cart(kiosk) == ONE_CAKE

    await agent.abort()

    assert ((await agent.run()).status, kiosk.record.cart, kiosk.record.committed) == ("aborted", (), False)


async def test_an_abort_under_way_empties_the_cart(start, kiosk):
    agent, held = start(), None

    async for _ in agent.stream():
        if kiosk.record.cart and not held:
            held = in_cart(kiosk)
            await agent.abort()

    assert (held, agent.report.status, kiosk.record.cart, kiosk.record.committed) == (ONE_CAKE, "aborted", (), False)


async def test_the_step_limit_is_the_runs_own_and_not_the_frameworks(start, kiosk):
    async def dither(_now):
        return Wait("Not yet.", "reconsider")

    report = await start(policy=dither).run()

    assert (report.status, report.iteration, report.is_fault, kiosk.record.taps) == ("failed", 133, False, 0)
    assert "too many steps" in report.message


async def test_a_policy_that_tries_to_pay(start, kiosk):
    tried = []

    async def spender(now):
        if not isinstance(action := await reader_policy(now), Finish):
            return action
        tried.append(now.screen.find("pay_method")[0])
        return Tap("Pay.", "forward", tried[-1])

    report = await start(policy=spender).run()

    assert tried
    assert (report.status, kiosk.record.at_payment, kiosk.record.payments) == ("finished", True, ())


async def test_cancelling_ends_the_touch_under_way_and_the_run(start, kiosk):
    is_touching = asyncio.Event()

    async def hang():
        is_touching.set()
        await asyncio.Event().wait()

    agent = start(device=Interrupted(kiosk, at_tap=2, interruption=hang, after=False))
    running = asyncio.create_task(agent.run())
    await is_touching.wait()
    running.cancel()
    await asyncio.wait([running])

    assert running.cancelled()
    assert ((await agent.run()).status, kiosk.record.taps) == ("aborted", 1)


async def test_a_step_that_is_not_read_past_is_not_carried_out(start, kiosk):
    agent = start()

    async with aclosing(agent.stream()) as steps:
        assert (await anext(steps)).action == "CLICK"
        with pytest.raises(InputError, match="one stream"):
            await agent.run()

    assert (agent.report.status, kiosk.record.taps) == ("aborted", 0)


async def test_a_failing_device_fails_the_run_with_its_sentence(start, kiosk):
    async def unplug():
        raise DeviceError("The cable is out.")

    report = await start(device=Interrupted(kiosk, at_tap=2, interruption=unplug, after=False)).run()

    assert (report.status, report.is_fault, report.message, kiosk.record.taps) == (
        "failed",
        True,
        "The cable is out.",
        1,
    )


async def test_a_run_goes_on_after_a_fault_that_a_person_can_mend(start, kiosk):
    async def hide():
        raise ProtectedScreenError("The screen is protected.")

    agent = start(device=Interrupted(kiosk, at_tap=2, interruption=hide))
    assert (await agent.run()).question.topic == "hidden_screen"

    await agent.say("yes")

    assert ((await agent.run()).status, in_cart(kiosk), kiosk.record.at_payment) == ("finished", ONE_CAKE, True)


async def test_a_bug_reaches_the_caller_as_it_was_raised(start, kiosk):
    with pytest.raises(KilledError):
        await start(device=Interrupted(kiosk, at_tap=2, interruption=kill)).run()

    assert kiosk.record.taps == 2
