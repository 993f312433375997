"""A device that knows only the commonest commands, and hangs up on the rest or calls them unknown."""

import pytest

from goodfellow.kiosk.practice.adb import daemon
from goodfellow.kiosk.practice.adb.faults import Fault
from goodfellow.kiosk.practice.adb.shell import failed
from tests.support.kiosk.slate import FIELD, red_spot

COMMONEST = ("screencap -p", "wm size", "input ", "uiautomator dump", "cat ", "am broadcast")


@pytest.mark.parametrize("link", [[], [Fault.old_android]], ids=" ".join)
async def test_seeing_touching_and_typing_need_only_the_commonest_commands(plug_in, slate, monkeypatch, link):
    serve = daemon.service_for
    monkeypatch.setattr(
        daemon,
        "service_for",
        lambda name, android: serve(name, android) if name.partition(":")[2].startswith(COMMONEST) else None,
    )
    device, face = await plug_in(slate, *link)
    face.android.controls.keyboard = "com.android.adbkeyboard/.AdbIME"

    await device.screenshot()
    await device.tap(red_spot(await device.screenshot()))
    await device.enter(FIELD.centre, "불고기")

    assert (slate.touches, slate.value) == ([("tap", "button")], "불고기")
    assert "불고기" in [node.text for node in (await device.tree()).walk()]


@pytest.mark.parametrize("place", ["/sdcard/window_dump.xml", "/dev/tty"])
async def test_a_dump_is_fetched_from_wherever_the_device_can_put_it(plug_in, slate, place):
    device, face = await plug_in(slate)
    dump = face.android.programs["uiautomator"]

    async def only_there(words):
        return await dump(words) if place in words else failed(f"UI hierchary dumped to: {words[-1]}", code=0)

    face.android.programs["uiautomator"] = only_there
    assert "Welcome" in [node.text for node in (await device.tree()).walk()]
    face.android.history.clear()
    slate.lines = ["Goodbye"]

    assert "Goodbye" in [node.text for node in (await device.tree()).walk()]
    assert [words[2] for words in face.android.history if words[0] == "uiautomator"] == [place]


async def test_hangul_that_is_cut_off_on_its_way_is_read_back_and_not_typed_twice(plug_in, slate):
    device, face = await plug_in(slate)
    broadcast = face.android.programs["am"]

    async def then_drop(words):
        result = await broadcast(words)
        face.unplug()
        return result

    face.android.programs["am"] = then_drop

    await device.enter(FIELD.centre, "불고기")

    assert slate.value == "불고기"
