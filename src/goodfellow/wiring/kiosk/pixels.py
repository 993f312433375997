"""The reader of pixels, loaded only when there is something to read: most orders go by the UI tree alone."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from PIL.Image import Image

from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.steps.eyes import PixelReader
from goodfellow.kiosk.tree import Node


class LazyPixelReader:
    def __init__(self, cache_folder: Path | None) -> None:
        self._cache_folder = cache_folder

    def read(self, image: Image) -> Node:
        return self._reader.read(image)

    def read_text(self, image: Image, boxes: Sequence[Box]) -> list[list[Node]]:
        return self._reader.read_text(image, boxes)

    @cached_property
    def _reader(self) -> PixelReader:
        from goodfellow.kiosk.screen.pixels import reader

        return reader.PixelReader(self._cache_folder)
