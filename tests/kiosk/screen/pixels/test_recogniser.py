from unittest import mock

import numpy as np
import pytest

from goodfellow.kiosk.screen.pixels import syllables
from goodfellow.kiosk.screen.pixels.paddle import LatinReader
from goodfellow.kiosk.screen.pixels.raster import INKED, extent, grown, window
from goodfellow.kiosk.screen.pixels.recogniser import Recogniser
from goodfellow.kiosk.screen.pixels.syllables import SyllableMatcher
from tests.support.kiosk.drawn_screen import DrawnScreen


@pytest.fixture(scope="module")
def cache_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(scope="module")
def without_tesseract(cache_folder):
    return Recogniser(LatinReader(), SyllableMatcher(cache_folder), tesseract=None)


@pytest.mark.usefixtures("without_tesseract")
def test_syllables_are_learnt_once_and_again_if_what_was_kept_is_damaged(cache_folder):
    ink = np.tril(np.full((20, 20), 255, np.uint8))
    (kept,) = cache_folder.iterdir()

    with mock.patch.object(syllables, "_learn", side_effect=LookupError):
        likeness, _ = SyllableMatcher(cache_folder).likeness([ink])
        kept.write_bytes(kept.read_bytes()[:1000])
        with pytest.raises(LookupError):
            SyllableMatcher(cache_folder)

    assert likeness.shape == (1, 2351)


@pytest.mark.parametrize(
    "line",
    ["장바구니 (0)", "아이스 4,800원", "카드결제", "펩시 콜라(L)", "디저트·치킨", "수량: 2개", "Apple Pie", "₩0", "대"],
)
def test_hangul_and_its_lookalikes_are_told_apart_without_tesseract(without_tesseract, line):
    screen = DrawnScreen(200, 40, "black")
    screen.text(100, 20, line, colour="white")
    ink = np.asarray(screen.image.convert("L"))
    assert without_tesseract.read(ink[window(grown(extent(ink > INKED), 1))]).text == line
