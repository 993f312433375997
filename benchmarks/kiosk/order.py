"""Whole orders on the six public kiosks, timed against the least that a screenshot agent could take.

That floor is the shortest tap path, with a PNG screenshot and a wait of 1.5 s at each step, and no model. The limit is
the same path with only the waits that the kiosk needs. Ours is a call of `goodfellow.api.order` in a process that has
ordered before, from attaching to the browser until it returns. The page's own state judges every run.
"""

import json
import os
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from unittest import mock

from benchmarks.kiosk.public_kiosks import load_judge, manifest_of
from goodfellow import api

USUAL_WAIT_MS = 1500


def follow_path(page, order: dict, _address: str, *, as_screenshot_agent: bool) -> str:
    """A step is a selector, a selector with an offset from the middle of its right edge, or a wait in milliseconds."""
    page.on("dialog", lambda dialog: dialog.accept())
    waited_ms = USUAL_WAIT_MS if as_screenshot_agent else 0
    for step in order["steps"]:
        if isinstance(step, int):
            page.wait_for_timeout(max(0, step - waited_ms))
            continue
        if as_screenshot_agent:
            page.screenshot(type="png")
        if isinstance(step, str):
            page.locator(step).first.click()
        else:
            selector, across, down = step
            box = page.locator(selector).bounding_box()
            page.mouse.click(box["x"] + box["width"] + across, box["y"] + box["height"] / 2 + down)
        page.wait_for_timeout(waited_ms)
    return "finished"


def ask_goodfellow(page, order: dict, address: str, *, pixels_only: bool = False) -> str:
    page.on("dialog", lambda _: None)  # With no listener, Playwright would dismiss what is the agent's to answer.
    answers = list(order["answers"].values())
    return api.order(
        order["say"], device=f"cdp:{address}", checkout="press", answers=answers, pixels_only=pixels_only
    ).status


@contextmanager
def new_home():
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, GOODFELLOW_HOME=home):
        yield


def run(data: Path, judge_folder: Path, only: list[str] | None, with_pixels: bool) -> dict:
    from playwright.sync_api import sync_playwright

    judge = load_judge(judge_folder)
    kiosks = json.loads(manifest_of("six", judge_folder).read_text(encoding="utf-8"))
    times_s, right = defaultdict(list), defaultdict(int)

    def timed(side: str, kiosk: dict, order: dict, work) -> None:
        with judge.served(kiosk, data) as url, judge.opened(playwright, kiosk, url) as (page, address):
            began_s = time.perf_counter()
            status = work(page, order, address)
            times_s[side].append(time.perf_counter() - began_s)
            outcome = judge.verdict(page, kiosk, order, status)
        right[side] += outcome == "right"
        print(f"{kiosk['name']} {side}: {outcome}, {times_s[side][-1]:.2f} s", file=sys.stderr)

    with new_home():
        api.order("an iced americano to go", checkout="press", pixels_only=True)
    with sync_playwright() as playwright:
        for kiosk in (kiosk for kiosk in kiosks if not only or kiosk["name"] in only):
            for order in (order for order in kiosk["orders"] if order["expect_total"] is not None):
                timed("floor", kiosk, order, partial(follow_path, as_screenshot_agent=True))
                with new_home():
                    timed("first_visit", kiosk, order, ask_goodfellow)
                    timed("second_visit", kiosk, order, ask_goodfellow)
                timed("limit", kiosk, order, partial(follow_path, as_screenshot_agent=False))
                if with_pixels:
                    with new_home():
                        timed("pixels_only", kiosk, order, partial(ask_goodfellow, pixels_only=True))
    return _figures(times_s, right)


def _figures(times_s: dict[str, list[float]], right: dict[str, int]) -> dict:
    """A run that went wrong keeps its time, so each ratio is to be read beside its count of right ones."""
    medians_s = {side: statistics.median(each) for side, each in times_s.items()}
    sides = {
        side: {"median_s": round(median_s, 2), "ratio": round(median_s / medians_s["floor"], 2), "right": right[side]}
        for side, median_s in medians_s.items()
    }
    return {"ratio": sides["second_visit"]["ratio"], "orders": len(times_s["floor"]), **sides}
