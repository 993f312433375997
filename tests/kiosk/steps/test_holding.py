"""One run to a device, and one server to a run, through the real store."""

import pytest

from goodfellow.core.errors import DeviceError, InputError, StorageError
from goodfellow.core.settings import Settings
from goodfellow.kiosk.devices.port import DeviceBusyError
from goodfellow.kiosk.geometry import Point
from goodfellow.kiosk.request import Request
from goodfellow.kiosk.steps.lease import Lease
from goodfellow.wiring.kiosk.agent import open_agent
from tests.support.kiosk.slate import Slate
from tests.support.store.local import open_store

REQUEST = Request(text="치즈케이크 하나 포장이요")


@pytest.fixture
def store(tmp_path):
    with open_store(tmp_path) as store:
        yield store


async def test_a_device_is_refused_before_it_is_opened_while_another_run_holds_it(store):
    device = "cdp:http://127.0.0.1:9"
    async with Lease(store.leases, device, "holder").held("first"):
        with pytest.raises(DeviceBusyError):
            async with open_agent(store, Settings(), "second", REQUEST.model_copy(update={"device": device})):
                pass

    assert store.runs.load("second") is None
    assert store.leases.take(device, "second", "another", for_s=1)


async def test_a_holder_learns_that_it_has_lost_its_device(store):
    lease = Lease(store.leases, "adb", "before the restart")
    async with lease.held("thread"), Lease(store.leases, "adb", "after it").held("thread"):
        with pytest.raises(DeviceError, match="taken"):
            lease.renew()


async def test_a_holder_that_slept_through_the_loss_of_its_device_does_not_touch_it(store, monkeypatch):
    slate, lease = Slate(), Lease(store.leases, "adb", "asleep")
    async with lease.held("thread"):
        device = lease.fenced(slate)
        await device.tap(Point(1, 1))
        monkeypatch.setattr("goodfellow.kiosk.steps.lease.TRUSTED_S", -1)
        async with Lease(store.leases, "adb", "awake").held("thread"):
            pass
        for touch in (device.tap(Point(2, 2)), device.swipe(Point(1, 1), Point(9, 9)), device.back()):
            with pytest.raises(DeviceError, match="taken"):
                await touch

    assert len(slate.touches) == 1


async def test_a_run_that_was_restored_elsewhere_takes_no_more_answers(store):
    async with open_agent(store, Settings(), "thread", REQUEST) as first:
        asked = await first.run()
        async with open_agent(store, Settings(), "thread") as second:
            with pytest.raises(StorageError, match="taken over"):
                await first.say("네")
            assert (await first.run()).steps == asked.steps
            await second.say("네", asked.question_id)
            await second.run()

    assert store.runs.load("thread").status == "finished"


async def test_closing_leaves_a_run_waiting_unless_it_was_stopped(store):
    async with open_agent(store, Settings(), "thread", REQUEST) as agent:
        await agent.run()
    assert store.runs.load("thread").status == "needs_human"

    async with open_agent(store, Settings(), "thread") as agent:
        agent.stop()

    assert store.runs.load("thread").status == "aborted"


async def test_an_unknown_thread_cannot_be_restored(store):
    with pytest.raises(InputError, match="not known"):
        async with open_agent(store, Settings(), "thread"):
            pass
