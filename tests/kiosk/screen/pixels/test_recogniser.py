import numpy as np
import pytest

from goodfellow.kiosk.screen.pixels.paddle import LatinReader
from goodfellow.kiosk.screen.pixels.raster import INKED, extent, grown, window
from goodfellow.kiosk.screen.pixels.recogniser import Recogniser
from goodfellow.kiosk.screen.pixels.syllables import SyllableMatcher
from tests.support.kiosk.drawn_screen import DrawnScreen


@pytest.fixture(scope="module")
def without_tesseract():
    return Recogniser(LatinReader(), SyllableMatcher(), tesseract=None)


@pytest.mark.parametrize(
    "line",
    ["장바구니 (0)", "아이스 4,800원", "카드결제", "펩시 콜라(L)", "디저트·치킨", "수량: 2개", "Apple Pie", "₩0", "대"],
)
def test_hangul_and_its_lookalikes_are_told_apart_without_tesseract(without_tesseract, line):
    screen = DrawnScreen(200, 40, "black")
    screen.text(100, 20, line, colour="white")
    ink = np.asarray(screen.image.convert("L"))
    assert without_tesseract.read(ink[window(grown(extent(ink > INKED), 1))]).text == line
