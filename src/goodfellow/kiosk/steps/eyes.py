"""Looking at a kiosk: waiting until its screen is still, and reading it from its tree, its pixels or both."""

import asyncio
import time
from collections.abc import Callable, Container, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from PIL.Image import Image

from goodfellow.kiosk.devices.port import Device, SlowTree
from goodfellow.kiosk.geometry import Box, around
from goodfellow.kiosk.screen.baked import is_mostly_picture, unread_pictures, with_words
from goodfellow.kiosk.screen.phrases import is_clock
from goodfellow.kiosk.screen.screen import Screen, read_screen
from goodfellow.kiosk.tree import Node

_FIRST_PAUSE_S = 0.05
_LONGEST_PAUSE_S = 0.4
_RESTLESS_AFTER_S = 0.9
_RESTLESS_AFTER_GLANCES = 3
_LONGEST_TRANSITION_S = 4.0
_CELLS_ACROSS = 16
_LARGEST_LASTING_ADVERT = 0.3


class PixelReader(Protocol):
    def read(self, image: Image) -> Node: ...

    def read_text(self, image: Image, boxes: Sequence[Box]) -> list[list[Node]]: ...


@dataclass(frozen=True)
class _Glance:
    """A quick capture, enough to tell where the screen has changed."""

    source: Node | Image
    patches: frozenset[tuple[Box, Hashable]]
    took_s: float = 0
    """On a slow device, the kiosk's time that passed while it was made."""

    @property
    def is_busy(self) -> bool:
        return isinstance(self.source, Node) and self.source.busy

    @cached_property
    def looping(self) -> set[Hashable]:
        """What is shown by the things that never stop moving."""
        nodes = self.source.walk() if isinstance(self.source, Node) else ()
        return {_state(inner) for node in nodes if node.looping for inner in node.walk()}

    def changes_since(self, other: "_Glance", *, but: Container[Hashable] = ()) -> list[Box]:
        return [box for box, state in self.patches ^ other.patches if state not in but]


class Eyes:
    def __init__(self, device: Device, reader: PixelReader, *, pixels_only: bool) -> None:
        self._device = device
        self._slow = device if isinstance(device, SlowTree) else None
        self._reader = reader
        self._pixels_only = pixels_only
        self._is_looking_closer = False
        self._adverts: set[Box] = set()
        self._last: tuple[_Glance, Screen] | None = None
        self._last_tree: Node | None = None

    def look_closer(self) -> None:
        """Read every picture at the next look."""
        self._is_looking_closer, self._last = True, None

    async def look(self, is_awaited: Callable[[Screen, float], bool]) -> Screen:
        """The first still screen that `is_awaited` accepts, given the seconds waited so far."""
        waited_s = 0.0
        while True:
            glance, settling_s = await self._still()
            read_at_s = time.monotonic()
            screen = await self._read(glance)
            waited_s += settling_s
            if is_awaited(screen, waited_s):
                return screen
            pause_s = min(waited_s, _LONGEST_PAUSE_S)
            await self._device.wait(pause_s)
            waited_s += glance.took_s + time.monotonic() - read_at_s if self._slow else pause_s

    async def changed_at(self, box: Box) -> Screen | None:
        """The screen as it is now, if anything has moved at this place since the last look."""
        glance = await self._glance()
        changes = glance.changes_since(self._last[0]) if self._last else [box]
        return await self._read(glance) if any(change.intersection(box).area for change in changes) else None

    async def picture(self) -> Image:
        source = self._last[0].source if self._last else None
        return source if isinstance(source, Image) else await self._device.screenshot()

    async def _still(self) -> tuple[_Glance, float]:
        waited_s, pause_s = 0.0, _FIRST_PAUSE_S
        glance = await self._glance()
        glances = 0
        while True:
            await self._device.wait(pause_s)
            waited_s, glances = waited_s + pause_s + glance.took_s, glances + 1
            earlier, glance = glance, await self._glance()
            moved = glance.changes_since(earlier, but=glance.looping & earlier.looping)
            changes = [box for box in moved if not self._is_advert(box)]
            # One transition may follow another, so both glances must find the device idle.
            is_busy = glance.is_busy or earlier.is_busy
            # Captures that are further apart than any transition lasts gain nothing from a third.
            if (not changes and not is_busy) or (waited_s >= _LONGEST_TRANSITION_S and (not changes or glances == 1)):
                return glance, waited_s
            if changes and waited_s >= _RESTLESS_AFTER_S and glances >= _RESTLESS_AFTER_GLANCES:
                self._note_advert(around(changes), glance)
                return glance, waited_s
            is_ending_soon = is_busy and (waited_s < _RESTLESS_AFTER_S or not glance.is_busy)
            pause_s = _FIRST_PAUSE_S if is_ending_soon else min(pause_s * 1.5, _LONGEST_PAUSE_S)

    def _is_advert(self, box: Box) -> bool:
        return any(box.share_inside(advert) > 0.5 for advert in self._adverts)

    def _note_advert(self, moving: Box, glance: _Glance) -> None:
        """What never stops moving is not a transition. Adverts slide sideways, so the whole band is ignored."""
        screen = glance.source.box if isinstance(glance.source, Node) else Box(0, 0, *glance.source.size)
        band = Box(screen.left, moving.top, screen.right, moving.bottom)
        if band.area <= screen.area * _LARGEST_LASTING_ADVERT:
            self._adverts.add(band)

    async def _glance(self) -> _Glance:
        tree = None if self._pixels_only or self._slow else await self._device.tree()
        if tree:
            return _Glance(tree, _patches(tree))
        started_s = time.monotonic()
        image = await self._device.screenshot()
        return _Glance(image, _cells(image), time.monotonic() - started_s if self._slow else 0)

    async def _read(self, glance: _Glance) -> Screen:
        source, tree = glance.source, None
        if self._slow and not self._pixels_only and isinstance(source, Image):
            tree = await self._slow.tree_of(source)
        if self._last and self._last[0].patches == glance.patches and glance.patches and tree is self._last_tree:
            return self._last[1]
        if isinstance(source, Node):
            screen = await self._read_tree(source, None)
        else:
            screen = await (self._read_tree(tree, source) if tree else self._read_pixels(source))
        self._last, self._last_tree = (glance, screen), tree
        return screen

    async def _read_tree(self, tree: Node, picture: Image | None) -> Screen:
        screen = read_screen(tree)
        is_closer, self._is_looking_closer = self._is_looking_closer, False
        if is_closer and is_mostly_picture(screen):
            self._pixels_only = any(node.role == "image" and "canvas" in node.hint for node in tree.walk())
            return await self._read_pixels(picture or await self._device.screenshot())
        if not (boxes := unread_pictures(screen, every=is_closer)):
            return screen
        words = await asyncio.to_thread(self._reader.read_text, picture or await self._device.screenshot(), boxes)
        return read_screen(with_words(tree, dict(zip(boxes, words, strict=True))))

    async def _read_pixels(self, image: Image) -> Screen:
        return read_screen(await asyncio.to_thread(self._reader.read, image), guessed=True)


def _patches(tree: Node) -> frozenset[tuple[Box, Hashable]]:
    shown = (node for node in tree.walk() if node.text or node.clickable or node.description)
    return frozenset((node.box, _state(node)) for node in shown if not is_clock(node.text))


def _state(node: Node) -> Hashable:
    return node.text or node.description, node.hint, node.selected, node.enabled


def _cells(image: Image) -> frozenset[tuple[Box, Hashable]]:
    side = max(1, image.width // _CELLS_ACROSS)
    corners = [(left, top) for left in range(0, image.width, side) for top in range(0, image.height, side)]
    boxes = [Box(left, top, left + side, top + side) for left, top in corners]
    return frozenset((box, hash(image.crop(box).tobytes())) for box in boxes)
