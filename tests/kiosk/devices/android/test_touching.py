"""Touches and typing, through the real adb, judged by what the kiosk received."""

import unicodedata

import pytest

from goodfellow.core.errors import DeviceError
from goodfellow.kiosk.actions import Browse, Swipe
from goodfellow.kiosk.devices.port import TypingError
from goodfellow.kiosk.geometry import Box, Point
from goodfellow.kiosk.practice.adb.faults import Fault
from goodfellow.kiosk.practice.adb.input_commands import OWN_KEYBOARD
from goodfellow.kiosk.screen.navigation import Scroll
from goodfellow.kiosk.steps.hands import perform
from tests.support.kiosk.slate import FIELD, SELECT


def programs_run(face):
    return {words[0] for words in face.android.history}


async def test_each_touch_arrives_as_itself(plug_in, slate):
    device, _ = await plug_in(slate)

    await device.tap(Point(100.4, 200.6))
    await device.long_press(Point(30, 220))
    await device.back()
    await device.home()

    assert slate.touches == [("tap", (100, 201)), ("long_press", (30, 220)), ("back",), ("home",)]


@pytest.mark.parametrize(("towards", "finger"), [("down", "up"), ("up", "down"), ("right", "left"), ("left", "right")])
async def test_the_finger_moves_against_the_scroll_and_stays_in_its_panel(plug_in, slate, towards, finger):
    device, _ = await plug_in(slate)
    panel = Box(100, 150, 220, 330)

    await perform(Swipe("", Browse("items", "on"), Scroll(panel, towards)), device)

    [(_, start, end)] = slate.touches
    moved = {"up": end.y < start.y, "down": end.y > start.y, "left": end.x < start.x, "right": end.x > start.x}
    assert [direction for direction in moved if moved[direction]] == [finger]
    assert panel.holds(start)
    assert panel.holds(end)


async def test_a_swipe_is_never_a_tap_nor_a_gesture_from_the_edge(plug_in, slate):
    device, _ = await plug_in(slate)

    await device.swipe(slate.button.centre, Point(slate.button.centre.x, slate.button.centre.y - 3))
    await device.swipe(Point(0, 200), Point(500, 200))

    assert slate.touches == [("swipe", (14, 200), (225, 200))]


async def test_a_tap_off_the_screen_is_refused(plug_in, slate):
    device, _ = await plug_in(slate)

    with pytest.raises(DeviceError, match="off the 240x400 screen"):
        await device.tap(Point(300, 10))
    assert not slate.touches


@pytest.mark.parametrize("link", [[], [Fault.old_android]], ids=" ".join)
async def test_refused_input_is_one_clear_error(plug_in, slate, link):
    device, face = await plug_in(slate, Fault.refused_input, *link)

    with pytest.raises(DeviceError, match=r"refuses touches \(SecurityException\).*Security settings"):
        await device.tap(slate.button.centre)
    assert [words[0] for words in face.android.history].count("input") == 1


ASCII = ["a b", "#1", "~/a", "a$b", "50%s", "010-0000-0000", "5% ; reboot && `id` $(id) 'a' \"b\" \\ | *", ""]


@pytest.mark.parametrize("text", ASCII)
async def test_ascii_arrives_as_written_with_no_helper(plug_in, slate, text):
    device, face = await plug_in(slate, Fault.no_keyboard_helper)

    await device.enter(FIELD.centre, text)

    assert slate.value == text
    assert programs_run(face) <= {"screencap", "wm", "dumpsys", "rm", "uiautomator", "cat", "input"}
    assert not face.android.screen.shows_keyboard
    assert not slate.touches


@pytest.mark.parametrize("text", ["불고기", unicodedata.normalize("NFD", "김 씨; 50%s")])
async def test_hangul_arrives_and_the_kiosk_gets_its_keyboard_back(plug_in, slate, text):
    device, face = await plug_in(slate)

    await device.enter(FIELD.centre, text)

    assert slate.value == unicodedata.normalize("NFC", text)
    assert face.android.controls.keyboard == OWN_KEYBOARD
    assert (await device.link.run("ime", "list", "-s")).text.split() == [OWN_KEYBOARD]


async def test_hangul_without_the_helper_says_what_to_install(plug_in, slate):
    device, _ = await plug_in(slate, Fault.no_keyboard_helper)

    with pytest.raises(TypingError, match="install the ADBKeyboard app"):
        await device.enter(FIELD.centre, "불고기")
    assert slate.value == "old"


@pytest.mark.parametrize("sight", [[], [Fault.failing_dump]], ids=" ".join)
async def test_a_helper_that_accepts_and_types_nothing_is_noticed(plug_in, slate, sight):
    device, face = await plug_in(slate, Fault.deaf_keyboard, *sight)

    with pytest.raises(TypingError, match="does not hold it"):
        await device.enter(FIELD.centre, "불고기")
    assert face.android.controls.keyboard == OWN_KEYBOARD
    assert not face.android.screen.shows_keyboard


async def test_typing_works_on_a_screen_with_no_tree(plug_in, slate):
    device, _ = await plug_in(slate, Fault.failing_dump)

    await device.enter(FIELD.centre, "Morgan")

    assert slate.value == "Morgan"


async def test_a_field_that_cuts_the_text_short_is_noticed_without_quoting_it(plug_in, slate):
    device, _ = await plug_in(slate, Fault.no_keyboard_helper)
    slate.accept = lambda text: text[:5]

    with pytest.raises(TypingError) as refusal:
        await device.enter(FIELD.centre, "01012345678")
    assert "010" not in str(refusal.value)


async def test_a_phone_field_may_add_its_own_hyphens(plug_in, slate):
    device, _ = await plug_in(slate)
    slate.accept = lambda text: f"{text[:3]}-{text[3:7]}-{text[7:]}"

    await device.enter(FIELD.centre, "01012345678")

    assert slate.value == "010-1234-5678"


@pytest.mark.parametrize("text", ["two\nlines", "a\0b", "\ud800", "x" * 201], ids=["enter", "nul", "half", "long"])
async def test_what_is_not_one_short_line_is_not_typed(plug_in, slate, text):
    device, face = await plug_in(slate)

    with pytest.raises(TypingError, match="one line of up to 200"):
        await device.enter(FIELD.centre, text)
    assert "input" not in programs_run(face)


async def test_no_key_is_pressed_where_there_is_no_field(plug_in, slate):
    device, face = await plug_in(slate)

    with pytest.raises(TypingError, match="no field"):
        await device.enter(Point(100, 200), "a b")
    assert [words[1] for words in face.android.history if words[0] == "input"] == ["tap"]


async def test_a_list_is_opened_and_its_choice_touched(plug_in, slate):
    device, _ = await plug_in(slate)

    await device.enter(SELECT.centre, "3")
    with pytest.raises(TypingError, match="does not offer"):
        await device.enter(SELECT.centre, "9")
    await device.tap(slate.button.centre)

    assert (slate.chosen, slate.touches) == ("3", [("tap", "button")])


async def test_a_closed_list_is_read_by_choosing_what_it_holds(plug_in, slate):
    slate.chosen, slate.choices = "Small", ("Small", "Large (+500)")
    device, _ = await plug_in(slate)

    async def choices():
        return next(node.choices for node in (await device.tree()).walk() if node.role == "select")

    assert await choices() == ("Small",)
    await device.enter(SELECT.centre, "Small")
    assert (await choices(), slate.chosen, slate.touches) == (slate.choices, "Small", [])


async def test_a_keyboard_that_covers_a_button_is_put_away_first(plug_in, slate):
    device, face = await plug_in(slate)
    await device.tap(FIELD.centre)
    await device.tree()
    assert face.android.screen.shows_keyboard

    await device.tap(slate.button.centre)

    assert slate.touches == [("tap", "button")]
