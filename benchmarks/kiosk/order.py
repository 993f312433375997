"""Whole orders on the six public kiosks, timed against the least that a screenshot agent could take.

That floor is the shortest tap path, with a PNG screenshot and a wait of 1.5 s at each step, and no model. The limit is
the same path with only the waits that the kiosk needs. Neither pays for starting a process, so ours is a call of
`goodfellow.api.order` in a process that has ordered before, from attaching to the browser until it returns.
`command_line` is a second visit by `goodfellow kiosk order`, from the start of its process to the end.

Every run gets a fresh browser, and the page's own state judges it.
"""

import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.kiosk.public_kiosks import GOODFELLOW, kiosks_of, load_judge, new_home
from goodfellow import api

USUAL_WAIT_MS = 1500
_POLL_MS = 20


class Run(NamedTuple):
    kiosk: str
    seconds: float
    is_right: bool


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


def call_api(page, order: dict, address: str, *, pixels_only: bool = False) -> str:
    page.on("dialog", lambda _: None)  # With no listener, Playwright would dismiss what is the agent's to answer.
    options = {"device": f"cdp:{address}", "answers": list(order["answers"].values()), "pixels_only": pixels_only}
    with ThreadPoolExecutor(1) as pool:
        ordering = pool.submit(api.order, order["say"], checkout="press", **options)
        while not ordering.done():
            page.wait_for_timeout(_POLL_MS)  # As the judge does, or Playwright's events would pile up.
    return ordering.result().status


def run_command(judge, page, order: dict, address: str) -> str:
    answers = [f"--answer={answer}" for answer in order["answers"].values()]
    options = [f"--device=cdp:{address}", "--checkout=press", "--json", *answers]
    return judge.run_agent([*GOODFELLOW, "kiosk", "order", order["say"], *options], page)["status"]


def run(data: Path, judge_folder: Path, only: list[str] | None, with_pixels: bool) -> dict:
    from playwright.sync_api import sync_playwright

    judge = load_judge(judge_folder)
    runs: dict[str, list[Run]] = defaultdict(list)

    def timed(kiosk: dict, order: dict, side: str, work: Callable[..., str]) -> None:
        with judge.served(kiosk, data) as url, judge.opened(playwright, kiosk, url) as (page, address):
            began_s = time.perf_counter()
            status = work(page, order, address)
            seconds = time.perf_counter() - began_s
            outcome = judge.verdict(page, kiosk, order, status)
        runs[side].append(Run(kiosk["name"], seconds, outcome == "right"))
        print(f"{kiosk['name']} {side}: {outcome}, {seconds:.2f} s", file=sys.stderr)

    with new_home():
        api.order("an iced americano to go", checkout="press", pixels_only=True)
    with sync_playwright() as playwright:
        for kiosk in kiosks_of("six", judge_folder, only):
            for order in (order for order in kiosk["orders"] if order["expect_total"] is not None):
                time_side = partial(timed, kiosk, order)
                time_side("floor", partial(follow_path, as_screenshot_agent=True))
                with new_home():
                    time_side("first_visit", call_api)
                    time_side("second_visit", call_api)
                    time_side("command_line", partial(run_command, judge))
                time_side("limit", partial(follow_path, as_screenshot_agent=False))
                if with_pixels:
                    with new_home():
                        time_side("pixels_only", partial(call_api, pixels_only=True))
    return _figures(runs)


def _figures(runs: dict[str, list[Run]]) -> dict:
    """A run that went wrong keeps its time, so each ratio is to be read beside its count of right ones."""

    def median_s(side: str, kiosk: str | None = None) -> float:
        return statistics.median(run.seconds for run in runs[side] if kiosk in (None, run.kiosk))

    def ratio(side: str, kiosk: str | None = None) -> float:
        return round(median_s(side, kiosk) / median_s("floor", kiosk), 3)

    sides = {
        side: {"median_s": round(median_s(side), 2), "ratio": ratio(side), "right": sum(run.is_right for run in each)}
        for side, each in runs.items()
    }
    by_kiosk = {run.kiosk: {side: ratio(side, run.kiosk) for side in runs if side != "floor"} for run in runs["floor"]}
    return {"ratio": ratio("second_visit"), "orders": len(runs["floor"]), **sides, "ratios_by_kiosk": by_kiosk}
