"""Tesseract's Korean model, which copes with brush and serif faces better than matching syllables does."""

import threading
from typing import NamedTuple

from goodfellow.core.assets import asset
from goodfellow.core.errors import SetupError
from goodfellow.kiosk.screen.pixels.raster import Array, on_paper

ONE_LINE = 7


class Reading(NamedTuple):
    text: str
    confidence: float


class Tesseract:
    def __init__(self) -> None:
        import tesserocr

        self._lock = threading.Lock()
        folder = str(asset("ocr/kor.traineddata").parent)
        try:
            self._api = tesserocr.PyTessBaseAPI(path=folder, lang="kor", psm=ONE_LINE)
        except RuntimeError as error:
            raise SetupError("The Korean OCR data is damaged: run `uv sync --reinstall-package goodfellow`.") from error

    def read(self, ink: Array) -> Reading:
        page = on_paper(ink, height_px=32, margin_px=10)
        with self._lock:
            self._api.SetImageBytes(page.tobytes(), page.shape[1], page.shape[0], 1, page.shape[1])
            return Reading(self._api.GetUTF8Text().strip(), self._api.MeanTextConf() / 100)
