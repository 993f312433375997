"""Tesseract's Korean model: through its library where there is a wheel, else through its program."""

import threading
from typing import NamedTuple, Protocol

from goodfellow.core.assets import asset
from goodfellow.core.errors import SetupError
from goodfellow.kiosk.screen.pixels.raster import Array

ONE_LINE = 7
DEADLINE_S = 10


class Reading(NamedTuple):
    text: str
    confidence: float


class Tesseract(Protocol):
    def read(self, page: Array) -> Reading:
        """One line, black on white."""


class TesseractLibrary:
    def __init__(self) -> None:
        import tesserocr

        self._lock = threading.Lock()
        try:
            self._api = tesserocr.PyTessBaseAPI(path=_data_folder(), lang="kor", psm=ONE_LINE)
        except RuntimeError as error:
            raise SetupError("The Korean OCR data is damaged: run `uv sync --reinstall-package goodfellow`.") from error

    def read(self, page: Array) -> Reading:
        with self._lock:
            self._api.SetImageBytes(page.tobytes(), page.shape[1], page.shape[0], 1, page.shape[1])
            return Reading(self._api.GetUTF8Text().strip(), self._api.MeanTextConf() / 100)


def _data_folder() -> str:
    return str(asset("ocr/kor.traineddata").parent)
