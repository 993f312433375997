"""Turns runs of ink into the leaves of the tree: text, signs, icons and tick boxes."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from goodfellow.kiosk.geometry import around
from goodfellow.kiosk.screen.pixels.glyphs import TICK, icon_of, plate_of, sign_of
from goodfellow.kiosk.screen.pixels.raster import digest
from goodfellow.kiosk.screen.pixels.recogniser import Recogniser
from goodfellow.kiosk.screen.pixels.runs import Run
from goodfellow.kiosk.tree import Node

RUNS_KEPT = 4000
MOST_RUNS = 500
SMALLEST_TEXT_PX = 6
LARGEST_LONE_PX = 90
SURE_IN_LINE = 0.62
SURE_ALONE = 0.85


class WordReader:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._known: dict[bytes, Node | None] = {}

    def read(self, runs: list[Run]) -> list[Node]:
        runs = runs[:MOST_RUNS]
        if len(self._known) > RUNS_KEPT:
            self._known.clear()
        keys = [digest(run.ink, run.in_line) for run in runs]
        new = {key: run for key, run in zip(keys, runs, strict=True) if key not in self._known}
        with ThreadPoolExecutor(max_workers=2, thread_name_prefix="ocr") as pool:
            self._known.update(zip(new, pool.map(self._leaf, new.values()), strict=True))
        leaves = ((self._known[key], run) for key, run in zip(keys, runs, strict=True))
        placed = [replace(leaf, box=run.box) for leaf, run in leaves if leaf]
        placed = [leaf for leaf in placed if leaf.text != "-" or leaf.clickable or _is_minus(leaf, placed)]
        return [_with_label_as_child(leaf) for leaf in _with_words_rejoined(placed)]

    def _leaf(self, run: Run) -> Node | None:
        if sign := sign_of(run.ink):
            return Node(run.box, "text", sign)
        if (held := plate_of(run.ink)) in ("", TICK):
            return Node(run.box, "toggle", clickable=True, selected=held == TICK)
        if held:
            return Node(run.box, "button", held, clickable=True)
        text, confidence = self._recogniser.read(run.ink) if run.box.height >= SMALLEST_TEXT_PX else ("", 0.0)
        if confidence < 0.9 and (icon := icon_of(run.ink)):
            return Node(run.box, "image", hint=icon)
        # A round drawing passes for a huge 0 or O.
        if run.box.height > LARGEST_LONE_PX and len(text) <= 2 and text.isascii():
            return None
        if confidence < (SURE_IN_LINE if run.in_line else SURE_ALONE) or not re.search(rf"\w|[$₩₹€£¥{TICK}]", text):
            return None
        return Node(run.box, "text", text)


def _with_label_as_child(leaf: Node) -> Node:
    return replace(leaf, text="", children=(Node(leaf.box, "text", leaf.text),)) if leaf.role == "button" else leaf


def _is_minus(bar: Node, leaves: list[Node]) -> bool:
    """A bar is a minus near a number or a plus; elsewhere it is an underline, a page mark or a handle."""
    nearby = (leaf for leaf in leaves if leaf.box.gap_to(bar.box) < 14 * bar.box.width)
    return any(
        re.match(r"\+$|\D?\d", leaf.text)
        and bar.box.width < 2.2 * leaf.box.height
        and (leaf.box.beside(bar.box) or (leaf.text == "+" and leaf.box.in_column_with(bar.box)))
        for leaf in nearby
    )


def _with_words_rejoined(leaves: list[Node]) -> list[Node]:
    """Latin letters are shorter than Hangul, so the spaces of a wide font can look like gaps between runs."""
    joined: list[Node] = []
    for leaf in sorted(leaves, key=lambda leaf: leaf.box):
        for index, before in enumerate(joined):
            if _continues(before, leaf):
                joined[index] = replace(before, box=around([before.box, leaf.box]), text=f"{before.text} {leaf.text}")
                break
        else:
            joined.append(leaf)
    return joined


def _continues(before: Node, after: Node) -> bool:
    height = max(before.box.height, after.box.height)
    if not before.box.beside(after.box) or not 0 < after.box.left - before.box.right < 1.05 * height:
        return False
    return bool(re.search("[A-Za-z&]$", before.text) and re.match("[A-Za-z&]", after.text))
