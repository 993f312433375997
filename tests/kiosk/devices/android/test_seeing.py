"""Screenshots and UI dumps, through the real adb."""

import asyncio
from types import SimpleNamespace

import pytest
from PIL import Image

from goodfellow.core.errors import DeviceError
from goodfellow.kiosk.devices.port import ProtectedScreenError
from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.practice.adb.faults import Fault
from goodfellow.kiosk.practice.adb.shell import Result, said
from goodfellow.kiosk.steps.eyes import Eyes
from goodfellow.kiosk.tree import Node
from tests.support.kiosk.slate import red_spot


def words_in(tree):
    return [node.text for node in tree.walk() if node.role == "text"]


def calls(face, program):
    return [words[1:] for words in face.android.history if words[0] == program]


def slowed(face, program, seconds, when=lambda _: True):
    original = face.android.programs[program]

    async def slow(words):
        await asyncio.sleep(seconds if when(words) else 0)
        return await original(words)

    face.android.programs[program] = slow


@pytest.mark.parametrize(
    "faults",
    [[], [Fault.old_android], [Fault.two_displays], [Fault.two_displays, Fault.old_android], [Fault.asleep]],
    ids=" ".join,
)
async def test_every_capture_is_exactly_the_kiosks_screen(plug_in, slate, faults):
    device, face = await plug_in(slate, *faults)

    shots = {(await device.screenshot()).tobytes() for _ in range(5)}

    assert shots == {(await slate.screenshot()).tobytes()}
    assert {"-p" in words for words in calls(face, "screencap")} == {True, False}


@pytest.mark.parametrize("missing", ["dumpsys", "wm"])
async def test_capture_needs_no_other_command(plug_in, slate, missing):
    device, face = await plug_in(slate, Fault.two_displays if missing == "wm" else Fault.rotated)
    del face.android.programs[missing]

    assert (await device.link.run("cmd", "display", "get-displays")).code
    assert (await device.screenshot()).tobytes() == (await slate.screenshot()).tobytes()


@pytest.mark.parametrize("png_is_slow", [True, False])
async def test_the_faster_form_of_capture_is_kept(plug_in, slate, png_is_slow):
    device, face = await plug_in(slate)
    slowed(face, "screencap", 1, when=lambda words: ("-p" in words) == png_is_slow)

    for _ in range(6):
        await device.screenshot()

    assert ["-p" in words for words in calls(face, "screencap")[-2:]] == [not png_is_slow] * 2


@pytest.mark.parametrize("png_is_broken", [True, False])
async def test_one_form_of_capture_is_enough(plug_in, slate, png_is_broken):
    device, face = await plug_in(slate)
    screencap = face.android.programs["screencap"]

    async def half_broken(words):
        whole = await screencap(words)
        return Result(whole.stdout[:200]) if ("-p" in words) == png_is_broken else whole

    face.android.programs["screencap"] = half_broken

    assert {(await device.screenshot()).tobytes() for _ in range(4)} == {(await slate.screenshot()).tobytes()}


async def test_a_screenshot_that_takes_six_seconds_is_waited_for(plug_in, slate):
    device, _ = await plug_in(slate, Fault.slow_capture)

    assert slate.button.holds(red_spot(await device.screenshot()))


async def test_a_screenshot_that_is_too_slow_is_a_timeout_and_not_a_protected_screen(plug_in, slate):
    device, _ = await plug_in(slate, Fault.slow_capture, capture_s=0.2)

    with pytest.raises(DeviceError, match=r"did not answer `screencap` within 0\.2 seconds"):
        await device.screenshot()


@pytest.mark.parametrize("link", [[], [Fault.old_android]], ids=" ".join)
@pytest.mark.parametrize("fault", [Fault.black_capture, Fault.empty_capture])
async def test_a_protected_screen_is_called_one(plug_in, slate, fault, link):
    device, _ = await plug_in(slate, fault, *link)

    with pytest.raises(ProtectedScreenError, match="a person must take over"):
        await device.tree()


async def test_a_moment_of_black_is_waited_out(plug_in, slate):
    device, face = await plug_in(slate, blank_s=30)
    screencap, fade = face.android.programs["screencap"], [True, True, True]

    async def fading(words):
        face.android.faults.clear()
        face.android.faults.update([Fault.black_capture] if fade and fade.pop() else [])
        return await screencap(words)

    face.android.programs["screencap"] = fading

    assert slate.button.holds(red_spot(await device.screenshot()))


@pytest.mark.parametrize(
    "faults",
    [
        [Fault.small_capture],
        [Fault.size_override],
        [Fault.rotated],
        [Fault.rotated, Fault.unturned_capture],
        [Fault.rotated, Fault.size_override, Fault.small_capture],
    ],
    ids=" ".join,
)
async def test_a_tap_lands_on_what_was_seen(plug_in, slate, faults):
    device, _ = await plug_in(slate, *faults)

    await device.tap(red_spot(await device.screenshot()))

    assert slate.touches == [("tap", "button")]


@pytest.mark.parametrize("faults", [[], [Fault.unturned_capture], [Fault.small_capture]], ids=" ".join)
async def test_taps_land_after_the_screen_rotates_between_steps(plug_in, slate, faults):
    device, _ = await plug_in(slate, *faults)

    for slate.size in [(240, 400), (400, 240), (240, 400)]:
        await device.tap(red_spot(await device.screenshot()))

    assert slate.touches == [("tap", "button")] * 3


async def test_an_override_between_black_bars_is_cut_out(plug_in, slate):
    device, face = await plug_in(slate)
    screen = await slate.screenshot()

    async def boxed():
        picture = Image.new("RGB", (800, 400))
        picture.paste(screen, (280, 0))
        return picture

    async def wm(_):
        return said("Physical size: 800x400\nOverride size: 240x400")

    slate.screenshot, face.android.programs["wm"] = boxed, wm

    assert (await device.screenshot()).tobytes() == screen.tobytes()


class SeesPixels:
    def read(self, image):
        whole = Box(0, 0, *image.size)
        return Node(whole, children=(Node(whole, "text", "Pixels"),))


@pytest.mark.parametrize("link", [[], [Fault.old_android]], ids=" ".join)
@pytest.mark.parametrize("fault", [Fault.failing_dump, Fault.stale_dump])
async def test_pixels_are_read_in_place_of_a_failed_or_stale_dump(plug_in, slate, fault, link):
    device, face = await plug_in(slate, *link)
    eyes = Eyes(device, SeesPixels(), pixels_only=False)

    async def first_words():
        return (await eyes.look(lambda *_: True)).root.texts[0].text

    assert await first_words() == "Welcome"
    face.android.faults.add(fault)
    slate.lines = ["Goodbye", "Cake", "Pie"]
    assert await first_words() == "Pixels"
    face.android.faults.remove(fault)
    slate.lines, slate.size = ["Thanks"], (400, 240)
    assert await first_words() == "Thanks"


async def test_a_moving_screen_with_very_slow_captures_is_captured_only_twice(slate, monkeypatch):
    clock, painted = SimpleNamespace(now_s=0), slate.screenshot
    monkeypatch.setattr("goodfellow.kiosk.steps.eyes.time", SimpleNamespace(monotonic=lambda: clock.now_s))

    async def in_six_seconds():
        clock.now_s += 6
        slate.lines = [f"Frame {clock.now_s}"]
        return await painted()

    slate.screenshot, slate.tree_of, slate.wait = in_six_seconds, lambda _: slate.tree(), asyncio.sleep

    screen = await Eyes(slate, SeesPixels(), pixels_only=False).look(lambda *_: True)

    assert "Frame 12" in [text.text for text in screen.root.texts]


async def test_a_costly_dump_is_made_once_for_each_picture(plug_in, slate):
    device, face = await plug_in(slate)
    slowed(face, "uiautomator", 0.6)

    trees = [await device.tree() for _ in range(3)]
    slate.lines = ["Goodbye"]

    assert [words_in(tree) for tree in trees] == [["Welcome", "Coffee", "Tea"]] * 3
    assert words_in(await device.tree()) == ["Goodbye"]
    assert len(calls(face, "uiautomator")) == 2


async def test_a_costly_dump_that_fails_is_not_tried_again_on_the_same_screen(plug_in, slate):
    device, face = await plug_in(slate, Fault.failing_dump)
    slowed(face, "uiautomator", 0.6)
    assert await device.tree() is None
    tried = len(calls(face, "uiautomator"))

    slate.lines = ["59 s", "Coffee", "Tea"]

    assert await device.tree() is None
    assert len(calls(face, "uiautomator")) == tried


async def test_a_device_without_uiautomator_is_asked_only_once(plug_in, slate):
    device, face = await plug_in(slate, Fault.old_android)
    del face.android.programs["uiautomator"]

    assert [await device.tree() for _ in range(3)] == [None] * 3
    assert len(calls(face, "uiautomator")) == 1
