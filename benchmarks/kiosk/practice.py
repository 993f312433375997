"""Whole orders on generated kiosks, judged by each kiosk's own record."""

import asyncio
import sys
from collections import Counter

from goodfellow.kiosk.practice.generate import build_kiosk
from tests.support.kiosk.ordering import Shelf, order_at
from tests.support.kiosk.practice_orders import sample_absent_order, sample_order, verdict

FIRST_KEPT_SEED = 1000
"""Development and tests use only the seeds below this."""


def run(first_seed: int, seeds: int, pixels_only: bool) -> dict:
    return asyncio.run(_measure(range(first_seed, first_seed + seeds), pixels_only))


async def _measure(seeds: range, pixels_only: bool) -> dict:
    verdicts = {"first_visit": Counter(), "second_visit": Counter(), "absent_item": Counter()}
    taps, shortest = Counter(), Counter()
    for seed in seeds:
        kiosk, shelf = build_kiosk(seed), Shelf()
        order = sample_order(kiosk, seed)
        for visit, wanted in zip(verdicts, (order, order, sample_absent_order(kiosk, seed)), strict=True):
            report = await order_at(kiosk, wanted.say, answers=wanted.answers, shelf=shelf, pixels_only=pixels_only)
            outcome = verdict(kiosk, wanted, report.status)
            verdicts[visit][outcome] += 1
            if outcome == "right":
                taps[visit] += kiosk.record.taps
                shortest[visit] += wanted.taps
            elif outcome != "asked":
                print(f"{outcome} on seed {seed}, {visit}: {wanted.say} ({report.message})", file=sys.stderr)
            kiosk.next_customer()
    return {
        "seeds": len(seeds),
        **verdicts,
        "taps_over_shortest": {visit: round(taps[visit] / shortest[visit], 3) for visit in taps},
    }
