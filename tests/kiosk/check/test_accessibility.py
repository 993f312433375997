from dataclasses import replace

import pytest

from goodfellow.kiosk.check.accessibility.lettering import measure_lettering
from goodfellow.kiosk.check.accessibility.notes import Notes
from goodfellow.kiosk.check.accessibility.screen import ScreenInspector
from goodfellow.kiosk.check.accessibility.timeouts import IdleObserver, TimeoutDetector
from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.practice.device import PracticeDevice
from goodfellow.kiosk.practice.screens import compose
from goodfellow.kiosk.screen.pixels.reader import PixelReader
from goodfellow.kiosk.screen.screen import read_screen
from goodfellow.kiosk.tree import Node
from tests.support.kiosk.check import cafe, case, checked, standing
from tests.support.kiosk.drawn_screen import DrawnScreen

WHOLE = Box(0, 0, 300, 400)
INCHES = 500 * 0.3 / 25.4
"""So that a pixel is 0.3 mm."""
PLATE = Box(40, 100, 260, 180)


def button(box=PLATE, *, words="주문하기", size=34, ink="#222", fill="#fff", **state):
    drawn = DrawnScreen(300, 400, "#345")
    drawn.plate(box, fill, "#000")
    drawn.text(*box.centre, words, size, ink)
    return drawn.image, Node(box, "button", words, clickable=True, **state)


def findings(image, *nodes, inches=INCHES):
    return ScreenInspector(inches).inspect(read_screen(Node(WHOLE, children=nodes)), image)


@pytest.mark.parametrize(
    ("look", "kinds"),
    [
        ({}, []),
        ({"words": "으뜸 음료"}, []),
        ({"ink": "#767676"}, []),
        ({"ink": "#fff", "fill": "#0b4fa8"}, []),
        ({"ink": "#999"}, ["low_contrast"]),
        ({"ink": "#fff", "fill": "#ffb400"}, ["low_contrast"]),
        ({"ink": "#999", "enabled": False}, []),
        ({"size": 16}, ["small_text"]),
        ({"size": 16, "words": "Two\nLines"}, ["small_text"]),
        ({"box": Box(40, 100, 82, 142), "words": ""}, []),
        ({"box": Box(40, 100, 240, 130), "words": ""}, ["small_target"]),
    ],
)
def test_a_note_is_made_only_of_a_screen_with_its_fault(look, kinds):
    assert [finding.kind for finding in findings(*button(**look))] == kinds


def test_contrast_and_height_are_those_that_were_drawn():
    lettering = measure_lettering(button(ink="#999", words="HELLO", size=40)[0], PLATE)
    assert (lettering.ink, lettering.background) == ((153, 153, 153), (255, 255, 255))
    assert lettering.contrast == pytest.approx(2.85, abs=0.01)
    assert lettering.height_px == pytest.approx(40 * 0.71, abs=1.5)
    assert lettering.place.share_inside(PLATE) == 1


def test_sizes_are_of_the_real_screen():
    assert {finding.kind for finding in findings(*button(), inches=INCHES / 3)} == {"small_target", "small_text"}


def test_words_on_a_photograph_and_a_sliver_of_a_list_are_not_judged():
    drawn = DrawnScreen(300, 400)
    drawn.photo((0, 0, 300, 200))
    sliver = Node(Box(0, 290, 300, 300), "button", clickable=True)
    panel = Node(Box(0, 200, 300, 300), scrolls=frozenset({"down"}), children=(sliver,))
    assert findings(drawn.image, Node(PLATE, "text", "Sale"), panel) == []


@pytest.mark.parametrize(("words", "kinds"), [("22", []), ("Menu", ["low_contrast"])])
def test_from_pixels_a_stray_character_is_not_judged(words, kinds):
    image, node = button(words=words, ink="#999")
    screen = read_screen(Node(WHOLE, children=(node,)), guessed=True)
    assert [finding.kind for finding in ScreenInspector(INCHES).inspect(screen, image)] == kinds


def test_one_fault_is_noted_once_and_the_worst_come_first():
    notes, (image, node) = Notes(INCHES), button(ink="#999")
    (pale,) = findings(image, node)
    for device in ("a", "a", "b"):
        notes.add(pale, image, device, "order", 1)
    for shortfall in range(2, 9):
        notes.add(replace(pale, kind="small_text", key=shortfall, shortfall=shortfall), image, "a", "order", 1)
    contrast, text = notes
    assert [one.devices for one in contrast.sightings] == [["a", "b"]]
    assert ([one.finding.shortfall for one in text.sightings], text.unlisted) == ([8, 7, 6, 5, 4, 3], 1)


@pytest.mark.parametrize(
    ("traits", "warning_s", "idle_wait_s", "found"),
    [
        ({"idle_limit_s": 45, "countdown": True}, 15, 0, "countdown"),
        ({"idle_limit_s": 180, "countdown": True}, 15, 0, None),
        ({"idle_limit_s": 25}, 15, 30, "warning"),
        ({"idle_limit_s": 10}, -1, 30, "unwarned"),
        ({"idle_limit_s": 25, "countdown": True}, 20, 30, None),
        ({}, 15, 10, None),
    ],
)
async def test_a_timeout_is_noted_only_once_seen(monkeypatch, traits, warning_s, idle_wait_s, found):
    monkeypatch.setattr(compose, "_IDLE_WARNING_S", warning_s)
    counter = standing(cafe(**traits, attract=False, dine="never"), checkout="stop")
    results = await checked([case("아아 한 잔", 3000)], counter, idle_wait_s=idle_wait_s)
    keys = [one.finding.key for note in results.notes if note.kind == "short_timeout" for one in note.sightings]
    assert (keys, results.counts()["passed"], results.troubles) == ([found] if found else [], 1, [])


async def test_a_time_that_stands_still_is_no_countdown():
    class Notice(PracticeDevice):
        async def tree(self):
            return Node(WHOLE, children=(Node(PLATE, "text", "Ready in 30 sec"),))

    device = Notice(cafe())
    watch, observer = TimeoutDetector(), IdleObserver(device, PixelReader(), pixels_only=False)
    await watch.notice(read_screen(await device.tree()), 1, observer)
    assert observer.passed_s >= 2
    assert await watch.conclude(observer, 0) is None


@pytest.mark.parametrize("is_roundabout", [False, True])
async def test_many_taps(is_roundabout):
    detours = {"language_screen": True, "upsell": True, "points": "question", "announces_adding": True}
    kiosk = cafe(**detours, confirms_order=True) if is_roundabout else cafe()
    results = await checked([case("아아 한 잔 포장", 3000)], standing(kiosk))
    assert results.counts()["passed"] == 1
    assert ("many_taps" in [note.kind for note in results.notes]) == is_roundabout
