"""Says what a run of ink reads, by whichever engine knows its script."""

import re

from goodfellow.kiosk.screen.pixels.paddle import LatinReader, on_paper
from goodfellow.kiosk.screen.pixels.raster import Array
from goodfellow.kiosk.screen.pixels.tesseract import Reading, TesseractLibrary


class Recogniser:
    def __init__(self) -> None:
        self._latin = LatinReader()
        self._korean = TesseractLibrary()

    def read(self, ink: Array) -> Reading:
        letters = self._latin.read(ink)
        latin = Reading("".join(x.text for x in letters).strip(), min((x.confidence for x in letters), default=0))
        korean = self._korean.read(on_paper(ink, 32, 10))
        return (
            korean
            if re.search("[가-힣]", korean.text) and (korean.confidence > 0.75 or latin.confidence < 0.8)
            else latin
        )
