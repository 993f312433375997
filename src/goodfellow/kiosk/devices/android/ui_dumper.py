"""Running `uiautomator dump`, which is slow and may be stale: when to ask for one, and whether to believe it."""

import asyncio
import contextlib
import re
import time
from dataclasses import dataclass, replace

from PIL.Image import Image

from goodfellow.kiosk.devices.android.hierarchy import Dump, on_screen, read_dump
from goodfellow.kiosk.devices.android.link import DeadlineError, DeclinedError, Link
from goodfellow.kiosk.devices.android.occlusion import as_pictured, uncovered
from goodfellow.kiosk.devices.android.screencap import difference
from goodfellow.kiosk.devices.android.screenshots import Screenshots
from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.tree import Node

_STREAM = "/dev/tty"
# The shell may write in the first on any stock device, whereas /sdcard can be missing or belong to another user.
_PLACES = ("/data/local/tmp/goodfellow_window.xml", "/sdcard/window_dump.xml", _STREAM)
_ROOT = b"<hierarchy"
_COSTLY_S = 0.5
_SECOND_TRY_WITHIN_S = 4.0
_ANOTHER_SCREEN_SHARE = 0.15
_STALE_SHARE = 0.4
_FEWEST_STALE_TEXTS = 3
_MOST_LISTS = 20
_LONGEST_REST_S = 120.0


@dataclass(frozen=True)
class _Reading:
    picture: Image
    dump: Dump
    tree: Node


class UiDumper:
    def __init__(self, link: Link, screenshots: Screenshots) -> None:
        self._link = link
        self._screenshots = screenshots
        self.cost_s = 0.0
        self._is_installed = True
        self._places = list(_PLACES)
        self._last: _Reading | None = None
        self._lists: list[tuple[str, ...]] = []
        self._failures = 0
        self._failed_on: Image | None = None
        self._rest_until_s = 0.0

    @property
    def last(self) -> Dump | None:
        """The dump behind the latest tree."""
        return self._last.dump if self._last and not self._failures else None

    def note_list(self, choices: tuple[str, ...]) -> None:
        """A closed list tells only its value, so what it held when open is kept while any list is in view."""
        self._lists = [choices, *self._lists][:_MOST_LISTS]
        self._last = None

    async def tree_of(self, picture: Image) -> Node | None:
        if self._last and self.cost_s > _COSTLY_S and not difference(self._last.picture, picture).getbbox():
            self._failures = 0
            return self._last.tree
        if not self._is_worth_asking(picture):
            return None
        reading = await self._read(picture)
        # A WebView fills its tree only once it has been asked for it, and may lag behind its picture.
        if not reading and self._is_installed and not self._failures and self.cost_s < _SECOND_TRY_WITHIN_S:
            reading = await self._read(picture)
        if not reading:
            self._failures, self._failed_on = self._failures + 1, picture
            rest_s = self.cost_s * (2 ** min(self._failures - 1, 10) - 1)
            self._rest_until_s = time.monotonic() + min(rest_s, _LONGEST_REST_S)
            return None
        self._last, self._failures = reading, 0
        return reading.tree

    async def dump(self, screen: Box) -> Dump | None:
        """None if it fails, or tells nothing, as on a kiosk that is drawn on a canvas."""
        if not self._is_installed:
            return None
        started_s = time.monotonic()
        try:
            content = await self._fetch()
        except DeadlineError:
            content = b""
        self.cost_s = time.monotonic() - started_s
        dump = await asyncio.to_thread(read_dump, content, screen)
        return dump if dump and (dump.fields or _tells_something(dump.window)) else None

    async def _fetch(self) -> bytes:
        """The way that worked last is tried first. A screen that cannot be dumped is not tried another way."""
        for place in self._places:
            with contextlib.suppress(DeclinedError):
                if (content := await self._dump_to(place)) is not None:
                    self._places = [place, *(other for other in _PLACES if other != place)]
                    return content
        return b""

    async def _dump_to(self, place: str) -> bytes | None:
        """Empty if this screen cannot be dumped, and None if the device cannot give a dump this way."""
        if place != _STREAM:
            # A dump that fails still exits with 0, and leaves the file of the last one in place.
            await self._link.run_optional("rm", "-f", place)
        said = await self._link.run("uiautomator", "dump", place)
        if _ROOT in said.stdout:
            return said.stdout
        if said.is_missing:
            self._is_installed = False
        if said.is_missing or not said.text or re.search("ERROR|Killed|Exception", said.text):
            return b""
        written = re.search(r"dumped to: (\S+)", said.text)
        content = (await self._link.run("cat", written[1])).stdout if written and place != _STREAM else b""
        return content if _ROOT in content else None

    def _is_worth_asking(self, picture: Image) -> bool:
        if not self._failures or not self._failed_on or self.cost_s <= _COSTLY_S:
            return True
        return not _look_alike(self._failed_on, picture) and time.monotonic() >= self._rest_until_s

    async def _read(self, picture: Image) -> _Reading | None:
        screen = Box(0, 0, *picture.size)
        if not (dump := await self.dump(screen)) or self._is_stale(dump, picture):
            return None
        tree = await asyncio.to_thread(uncovered, on_screen(dump.window, screen))
        is_ahead = self._last and _texts(dump) != _texts(self._last.dump) and _look_alike(self._last.picture, picture)
        seen = await asyncio.to_thread(as_pictured, tree, picture)
        if is_ahead or seen:
            # The screen may have moved on while the dump was made.
            picture = await self._screenshots.capture()
            seen = await asyncio.to_thread(as_pictured, tree, picture)
        tree = seen or tree
        if not any(node.role == "select" for node in tree.walk()):
            self._lists.clear()
        return _Reading(picture, dump, self._with_choices(tree)) if _tells_something(tree) else None

    def _with_choices(self, node: Node) -> Node:
        if node.role == "select":
            return replace(node, choices=next((held for held in self._lists if node.text in held), node.choices))
        return replace(node, children=tuple(map(self._with_choices, node.children)))

    def _is_stale(self, dump: Dump, picture: Image) -> bool:
        """Whether it says just what the last one did, though many of its words are now drawn otherwise."""
        texts = _texts(dump)
        if not self._last or texts != _texts(self._last.dump):
            return False
        changes = difference(self._last.picture, picture)
        changed = sum(bool(changes.crop(box).getbbox()) for box, *_ in texts)
        return changed >= max(_FEWEST_STALE_TEXTS, len(texts) * _STALE_SHARE)


def _look_alike(one: Image, other: Image) -> bool:
    return difference(one, other).histogram()[-1] < other.width * other.height * _ANOTHER_SCREEN_SHARE


def _texts(dump: Dump) -> list[tuple[Box, str, bool]]:
    return [(node.box, node.text, node.selected) for node in dump.window.walk() if node.text]


def _tells_something(tree: Node) -> bool:
    return any(node.text or (node.clickable and node.role != "group") for node in tree.walk())
