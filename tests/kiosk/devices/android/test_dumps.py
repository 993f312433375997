"""Reading what devices write: dumps built as real apps build them, and captures in every form."""

import io
import struct
from xml.sax.saxutils import quoteattr

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from goodfellow.kiosk.devices.android.hierarchy import on_screen, read_dump
from goodfellow.kiosk.devices.android.occlusion import as_pictured, uncovered
from goodfellow.kiosk.devices.android.screencap import decode, is_black
from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.screen.screen import read_screen

SCREEN = Box(0, 0, 400, 800)


def view(kind, box, *children, text="", desc="", name="", on=""):
    flags = " ".join(f'{flag}="true"' for flag in on.split())
    words = f'text={quoteattr(text)} content-desc={quoteattr(desc)} resource-id="{name}"'
    bounds = "[{},{}][{},{}]".format(*box)
    return f'<node class="android.widget.{kind}" {words} {flags} bounds="{bounds}">{"".join(children)}</node>'


def label(text, box):
    return view("TextView", box, text=text)


def button(text, box):
    return view("Button", box, text=text, on="clickable")


def dump_of(*views, window=SCREEN):
    return f'<?xml version="1.0" ?><hierarchy rotation="0">{view("FrameLayout", window, *views)}</hierarchy>'.encode()


def tree_of(*views, window=SCREEN):
    return uncovered(on_screen(read_dump(dump_of(*views, window=window), SCREEN).window, SCREEN))


def words(tree):
    return [node.text for node in tree.walk() if node.text]


MENU = view("LinearLayout", SCREEN, button("Latte", (0, 0, 200, 60)), button("Mocha", (100, 300, 300, 360)))


def test_an_open_drawer_hides_the_page_even_where_it_shows_beside_it():
    drawer = view("FrameLayout", (0, 0, 90, 800), button("Help", (0, 100, 90, 150)))

    assert words(tree_of(view("DrawerLayout", SCREEN, MENU, drawer))) == ["Help"]
    assert words(tree_of(view("DrawerLayout", SCREEN, MENU))) == ["Latte", "Mocha"]


def test_a_scrim_hides_everything_before_it():
    assert words(tree_of(MENU, view("View", SCREEN, on="clickable"), button("Add", (0, 700, 400, 800)))) == ["Add"]


def test_a_floating_button_hides_the_button_whose_middle_it_covers():
    assert words(tree_of(MENU, button("Pay", (190, 290, 400, 370)))) == ["Latte", "Pay"]


def test_a_clear_list_a_stamp_and_a_cards_own_touch_layer_hide_nothing():
    under_header = view("RecyclerView", SCREEN, button("Tea", (0, 500, 400, 560)), on="scrollable")
    stamp, layer = label("Sold out", (0, 0, 200, 60)), view("View", (100, 300, 300, 360), on="clickable")

    assert words(tree_of(MENU, under_header, stamp, layer)) == ["Latte", "Mocha", "Tea", "Sold out"]


def test_a_pages_header_stays_above_what_scrolls_under_it():
    page = view("WebView", SCREEN, button("Drinks", (0, 0, 100, 50)), button("Latte", (0, 0, 400, 200)), text="Title")

    assert words(tree_of(page)) == ["Drinks", "Latte"]


def picture_of(tree, *, only):
    picture = Image.new("RGB", (400, 800), "white")
    for node in tree.walk():
        if node.text in only:
            ImageDraw.Draw(picture).text((node.box.left + 5, node.box.top + 5), node.text, "black")
    return picture


def test_words_that_are_not_drawn_are_not_there():
    tree = tree_of(MENU)

    assert as_pictured(tree, picture_of(tree, only=["Latte", "Mocha"])) is None
    assert words(as_pictured(tree, picture_of(tree, only=["Mocha"]))) == ["Mocha"]


@pytest.mark.parametrize("has_panel", [True, False])
def test_a_web_popup_that_nothing_marks_hides_the_page_that_it_dims(has_panel):
    panel = (60, 250, 340, 550)
    own = [label("Which size?", (100, 300, 300, 360)), button("Large", (100, 450, 300, 500))]
    footer = button("Checkout", (0, 740, 400, 800))
    tree = tree_of(view("WebView", SCREEN, MENU, footer, *([view("View", panel, *own)] if has_panel else own)))
    picture = picture_of(tree, only=["Latte", "Checkout"]).point(lambda level: level // 2)
    picture.paste(picture_of(tree, only=["Which size?", "Large"]).crop(panel), panel)

    assert words(as_pictured(tree, picture)) == ["Which size?", "Large"]


def test_the_open_tab_and_the_rows_of_a_list_take_touches():
    open_tab = view("LinearLayout", (0, 0, 200, 50), label("Coffee", (9, 9, 99, 40)), on="selected")
    tabs = view("LinearLayout", (0, 0, 400, 50), open_tab, button("Tea", (200, 0, 400, 50)))
    rows = view("ListView", (0, 50, 400, 500), label("Latte", (0, 50, 400, 99)), on="clickable")

    controls = read_screen(tree_of(tabs, rows)).all_controls

    assert [(one.label, one.selected) for one in controls] == [("Coffee", True), ("Tea", False), ("Latte", False)]


def test_an_icon_is_known_by_the_description_of_a_plain_view_inside_it():
    icon = view("View", (340, 0, 400, 60), view("View", (350, 10, 390, 50), desc="Cart"), on="clickable")

    assert read_screen(tree_of(MENU, icon)).find("cart")


def test_an_empty_field_shows_its_hint_which_is_not_its_value():
    fields = [
        view("EditText", (0, 60 * at, 300, 60 * at + 50), text=text) for at, text in enumerate(["Your name", "Mo"])
    ]

    found = [(node.text, node.description) for node in tree_of(*fields).walk() if node.role == "field"]

    assert found == [("", "Your name"), ("Mo", "")]


def test_flutter_gives_its_words_as_descriptions():
    names = ["아메리카노\n3,000원", "카페라떼\n3,500원"]
    cards = [view("View", (200 * at, 100, 200 * at + 190, 300), desc=names[at], on="clickable") for at in (0, 1)]

    found = read_screen(tree_of(*cards)).cards

    assert [(card.name, card.prices) for card in found] == [("아메리카노", (3000,)), ("카페라떼", (3500,))]


@pytest.mark.parametrize(("second", "way"), [((200, 0, 400, 90), "right"), ((0, 100, 200, 190), "down")])
def test_a_recycler_scrolls_the_way_that_its_items_run(second, way):
    items = button("A", (0, 0, 200, 90)), button("B", second)

    tree = tree_of(view("RecyclerView", (0, 0, 400, 300), *items, on="scrollable"))

    assert {"right", "down"} & {direction for node in tree.walk() for direction in node.scrolls} == {way}


def test_an_alert_is_a_dialog_but_a_small_window_of_choices_is_not():
    window, asking = (50, 300, 350, 500), label("Hot or iced?", (60, 310, 340, 350))
    choices = button("Hot", (60, 400, 190, 450)), button("Iced", (210, 400, 340, 450))

    assert read_screen(tree_of(asking, button("OK", (60, 400, 190, 450)), window=window)).is_dialog
    assert not read_screen(tree_of(asking, *choices, window=window)).is_dialog


def test_a_dump_may_have_noise_around_it_and_an_emoji_in_halves():
    content = dump_of(label("Burger EMOJI", (0, 0, 99, 40))).replace(b"EMOJI", b"&#55356;&#57172;&#127828;")

    dump = read_dump(b"WARNING: linker\n" + content + b"UI hierchary dumped to: /dev/tty\n", SCREEN)

    assert words(dump.window) == ["Burger 🍔"]


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"cat: window_dump.xml: No such file or directory",
        dump_of(MENU)[:-20],
        b'<!DOCTYPE x [<!ENTITY a "b">]>' + dump_of(MENU).replace(b"Latte", b"&a;"),
        b"<hierarchy>" + b"<node>" * 2000 + b"</node>" * 2000 + b"</hierarchy>",
        dump_of(*[label("x", (0, 0, 9, 9))] * 3001),
    ],
    ids=["empty", "error", "cut", "entity", "deep", "wide"],
)
def test_what_is_not_a_whole_dump_is_no_tree(content):
    assert read_dump(content, SCREEN) is None


RED_AND_BLUE = {1: b"\xff\0\0\xff\0\0\xff\xff", 3: b"\xff\0\0\0\0\xff", 4: b"\0\xf8\x1f\0", 5: b"\0\0\xff\0\xff\0\0\0"}


@pytest.mark.parametrize("pixel_format", RED_AND_BLUE)
@pytest.mark.parametrize(("warning", "colour_space"), [(b"", b""), (b"[Warning] two\nlines\n", b"\1\0\0\0")])
def test_raw_frames_in_each_format(pixel_format, warning, colour_space):
    picture = decode(warning + struct.pack("<3I", 2, 1, pixel_format) + colour_space + RED_AND_BLUE[pixel_format])

    assert picture.tobytes() == b"\xff\0\0\0\0\xff"


@given(st.binary(max_size=40), st.integers(0, 70))
def test_a_damaged_png_is_no_picture_and_no_crash(rubbish, cut):
    whole = io.BytesIO()
    Image.effect_noise((30, 30), 50).save(whole, "PNG")

    assert decode(whole.getvalue()[:cut] + rubbish) is None


def test_a_protected_window_is_black_between_the_systems_bars_but_a_dark_theme_is_not():
    picture = Image.new("RGB", (400, 800))
    picture.paste("white", (0, 0, 400, 30))
    assert is_black(picture)

    ImageDraw.Draw(picture).text((150, 400), "Touch", "grey")
    assert not is_black(picture)
