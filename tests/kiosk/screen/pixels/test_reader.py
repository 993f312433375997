import numpy as np
import pytest
from PIL import Image

from goodfellow.core.errors import InputError
from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.screen.pixels.reader import PixelReader, ocr_problem
from tests.support.kiosk.drawn_screen import DrawnScreen


@pytest.fixture(scope="module")
def reader():
    return PixelReader()


def texts(node):
    return [inner.text for inner in node.walk() if inner.role == "text"]


def having(role, node):
    return [inner for inner in node.walk() if inner.role == role]


def cafe():
    screen = DrawnScreen(400, 330, "#f3f3f3")
    for left, name, price in ((20, "카페라떼", "4,500원"), (210, "Iced Tea", "$3.20")):
        screen.plate((left, 20, left + 170, 230), "white")
        screen.photo((left + 15, 35, left + 155, 150))
        screen.text(left + 85, 175, name)
        screen.text(left + 85, 205, price, 15, "#d00")
    screen.plate((100, 260, 300, 310), "#1a56db", radius=25, label="주문하기", colour="white")
    return screen


def test_this_machine_can_read():
    assert ocr_problem() is None


def test_cards_hold_their_photo_name_and_price(reader):
    root = reader.read(cafe().image)
    *cards, button = root.children
    assert root.box == Box(0, 0, 400, 330)
    assert [texts(card) for card in cards] == [["카페라떼", "4,500원"], ["Iced Tea", "$3.20"]]
    assert [len(having("image", card)) for card in cards] == [1, 1]
    assert (button.role, button.clickable, texts(button)) == ("button", True, ["주문하기"])
    assert button.box == pytest.approx((100, 260, 300, 310), abs=2)


@pytest.mark.parametrize(("size", "paper", "ink"), [(12, "white", "#666"), (18, "#222", "white"), (32, "#fd0", "#000")])
def test_names_and_prices_are_read_exactly(reader, size, paper, ink):
    lines = [
        "짬뽕",
        "팥빙수",
        "아메리카노(ICE)",
        "총 2개",
        "12,300원",
        "₩4,500",
        "(+$1.20)",
        "RM 11.50",
        "이용 방법",
        "Teh O",
    ]
    screen = DrawnScreen(12 * size, 21 * size, paper)
    for row, line in enumerate(lines):
        screen.text(size, (1.5 + 2 * row) * size, line, size, ink, "lm")
    assert texts(reader.read(screen.image)) == lines


@pytest.mark.parametrize("count", ["0", "1", "7", "12"])
def test_a_cart_line_falls_into_its_parts(reader, count):
    screen = DrawnScreen(400, 60)
    screen.text(10, 30, "치즈버거", anchor="lm")
    screen.text(200, 30, f"−  {count}  +")
    screen.text(390, 30, "5,000원", anchor="rm")
    assert texts(reader.read(screen.image)) == ["치즈버거", "-", count, "+", "5,000원"]


def test_small_round_buttons_and_a_boxed_number(reader):
    screen = DrawnScreen(300, 120)
    screen.plate((60, 46, 88, 74), outline="#999", radius=14, label="−")
    screen.plate((100, 44, 160, 76), outline="#999", radius=2, label="3")
    screen.plate((172, 46, 200, 74), "#e40", radius=14, label="+", colour="white")
    minus, field, plus = reader.read(screen.image).children
    assert [(button.role, texts(button)) for button in (minus, plus)] == [("button", ["-"]), ("button", ["+"])]
    assert (field.role, field.text) == ("field", "3")


@pytest.mark.parametrize("style", [{"fill": "#c00", "colour": "white"}, {"fill": "white", "outline": "#c00"}])
@pytest.mark.parametrize("labels", [("HOT", "ICE"), ("Small", "Medium", "Large")])
def test_the_button_that_stands_out_is_selected(reader, style, labels):
    screen = DrawnScreen(400, 200)
    for index, label in enumerate(labels):
        look = style if index == 1 else {"fill": "white", "outline": "#ccc"}
        screen.plate((10 + 130 * index, 70, 130 + 130 * index, 120), label=label, **look)
    assert [texts(node) for node in reader.read(screen.image).walk() if node.selected] == [[labels[1]]]


def test_tick_boxes_tell_their_state(reader):
    screen = DrawnScreen(300, 200)
    for row, radius in enumerate((10, 10, 2, 2)):
        screen.plate((20, 20 + 44 * row, 40, 40 + 44 * row), outline="#555", radius=radius)
        screen.text(50, 30 + 44 * row, "Extra shot", anchor="lm")
    screen.plate((25, 69, 35, 79), "#555", radius=5)
    screen.plate((20, 152, 40, 172), "#16c", radius=2)
    screen.stroke((24, 162), (28, 167), (36, 157), colour="white")
    root = reader.read(screen.image)
    assert [toggle.selected for toggle in having("toggle", root)] == [False, True, False, True]
    assert texts(root) == ["Extra shot"] * 4


def test_icons_are_known_by_shape(reader):
    screen = DrawnScreen(420, 80)
    screen.stroke((30, 30), (20, 40), (30, 50))
    screen.polygon((70, 30), (88, 40), (70, 50))
    screen.stroke((120, 45), (130, 35), (140, 45))
    screen.polygon((170, 34), (190, 34), (180, 46))
    screen.stroke((220, 31), (238, 49))
    screen.stroke((238, 31), (220, 49))
    screen.polygon((285, 26), (300, 40), (296, 40), (296, 54), (274, 54), (274, 40), (270, 40))
    screen.plate((282, 44, 288, 54), "white", radius=0)
    screen.stroke((325, 28), (330, 28), (334, 46), (349, 46), (353, 33), (331, 33))
    for left in (333, 345):
        screen.plate((left, 49, left + 5, 54), "#222", radius=2)
    for part in ((388, 27, 396, 30), (381, 30, 403, 33), (384, 35, 400, 54)):
        screen.plate(part, "#222", radius=0)
    found = [node.text or node.hint for node in sorted(reader.read(screen.image).children, key=lambda node: node.box)]
    assert found == ["<", ">", "▲", "▼", "×", "home", "cart", "trash"]


def test_separator_lines_make_rows(reader):
    rows = [["Tea", "$2.00"], ["Cola", "$1.50"], ["Fries", "$3.25"]]
    screen = DrawnScreen(400, 190)
    for index, (name, price) in enumerate(rows):
        screen.text(30, 45 + 50 * index, name, anchor="lm")
        screen.text(370, 45 + 50 * index, price, anchor="rm")
    for y in (70, 120):
        screen.stroke((20, y), (380, y), colour="#ddd", width=1)
    assert [texts(row) for row in reader.read(screen.image).children] == rows


@pytest.mark.parametrize("backdrop", [(0, 0, 400, 330), (0, 12, 400, 330)], ids=["whole", "below a status bar"])
@pytest.mark.parametrize("opacity", [0.3, 0.6])
def test_a_popup_hides_what_it_dims(reader, backdrop, opacity):
    screen = cafe()
    screen.dim(backdrop, opacity)
    screen.plate((60, 40, 340, 160), "white")
    screen.text(200, 70, "담았습니다")
    screen.plate((150, 100, 250, 140), "#333", label="확인", colour="white")
    (dialog,) = reader.read(screen.image).children
    assert (dialog.role, texts(dialog)) == ("dialog", ["담았습니다", "확인"])


def test_a_dark_theme_is_not_a_popup(reader):
    screen = DrawnScreen(400, 300, "#181818")
    screen.text(200, 30, "Menu", colour="white")
    screen.plate((60, 80, 340, 220), "white", label="Latte")
    root = reader.read(screen.image)
    assert (texts(root), having("dialog", root)) == (["Menu", "Latte"], [])


def test_text_over_a_photo(reader):
    screen = DrawnScreen(400, 200)
    screen.photo((20, 20, 380, 180), brightest=130)
    screen.text(200, 100, "화면을 터치하세요", 28, "white")
    assert texts(reader.read(screen.image)) == ["화면을 터치하세요"]


def test_a_changed_screen_reads_as_it_would_afresh(reader):
    screen = cafe()
    reader.read(screen.image)
    screen.plate((30, 193, 180, 220), "white", label="품절")
    again, afresh = reader.read(screen.image), PixelReader().read(screen.image)
    assert texts(again) == texts(afresh) == ["카페라떼", "품절", "Iced Tea", "$3.20", "주문하기"]


def test_text_is_read_from_given_boxes_in_screen_coordinates(reader):
    boxes = [Box(210, 20, 380, 230), Box(100.4, 260, 300, 900), Box(500, 0, 600, 50), Box(5, 5, 5, 5)]
    found = reader.read_text(cafe().image, boxes)
    assert [[node.text for node in nodes] for nodes in found] == [["Iced Tea", "$3.20"], ["주문하기"], [], []]
    assert found[0][0].box.centre == pytest.approx((295, 175), abs=3)


def test_a_huge_screen_is_reported_in_its_own_pixels(reader):
    image = Image.new("RGB", (4000, 800), "white")
    image.paste(cafe().image.resize((800, 660)), (3000, 0))
    (button,) = having("button", reader.read(image))
    assert button.box == pytest.approx((3200, 520, 3600, 620), abs=5)


@pytest.mark.parametrize(("mode", "size"), [("RGBA", (1, 1)), ("L", (300, 2)), ("P", (2, 300)), ("RGB", (90, 90))])
def test_a_blank_screen_is_empty(reader, mode, size):
    assert reader.read(Image.new(mode, size)).children == ()


def test_noise_has_no_buttons(reader):
    noise = np.random.default_rng(1).integers(0, 256, (200, 200, 3), dtype=np.uint8)
    assert having("button", reader.read(Image.fromarray(noise))) == []


@pytest.mark.parametrize("size", [(0, 0), (9000, 10)])
def test_an_impossible_screen_is_refused(reader, size):
    with pytest.raises(InputError, match="1 to 8192 pixels"):
        reader.read(Image.new("RGB", size))


@pytest.mark.parametrize("pitch", [17, 21])
def test_closely_stacked_lines_stay_apart(reader, pitch):
    lines = ["아이스티", "(+600원)", "Large"]
    screen = DrawnScreen(900, 700)
    for row, line in enumerate(lines):
        screen.text(200, 100 + pitch * row, line, 15)
    assert texts(reader.read(screen.image)) == lines
