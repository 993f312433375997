"""Runs that are spoken to, aborted or killed part of the way through, on practice kiosks."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from goodfellow.kiosk.memory.menus import Menus
from goodfellow.kiosk.practice.device import PracticeDevice
from goodfellow.kiosk.practice.generate import build_kiosk, build_shop
from goodfellow.kiosk.practice.kiosk import PracticeKiosk
from goodfellow.kiosk.practice.traits import Traits
from goodfellow.kiosk.request import Request
from goodfellow.kiosk.runners.langgraph import LangGraphAgent
from goodfellow.kiosk.screen.pixels.reader import PixelReader
from goodfellow.kiosk.steps.record import RunRecord
from goodfellow.kiosk.steps.run import OrderRun
from tests.support.kiosk.ordering import Shelf


def plain_kiosk(seed=None, **traits):
    """With no names in pictures, which take long to read."""
    if seed is None:
        return PracticeKiosk(build_shop(Traits(**traits)))
    shop = build_kiosk(seed).shop
    return PracticeKiosk(replace(shop, traits=replace(shop.traits, baked_names=False, **traits)))


def in_cart(kiosk):
    return Counter((line.item, *sorted(line.options)) for line in kiosk.record.cart for _ in range(line.quantity))


class Interrupted(PracticeDevice):
    """Calls `interruption` at one tap: just before it lands, or just after."""

    def __init__(self, kiosk, *, at_tap, interruption=None, after=True):
        super().__init__(kiosk)
        self.interruption = interruption
        self.has_interrupted = False
        self._taps_left, self._after = at_tap, after

    async def tap(self, point):
        self._taps_left -= 1
        if self._after:
            await super().tap(point)
        if self._taps_left == 0:
            self.has_interrupted = True
            await self.interruption()
        if not self._after:
            await super().tap(point)


class KilledError(Exception):
    """Nothing in the product catches it, and nothing is saved after it."""


async def kill():
    raise KilledError


class Saved:
    """All that outlives a process."""

    def __init__(self):
        self.menus = Menus(Shelf(), Shelf())
        self.document = None

    def start(self, device, text, **request):
        return LangGraphAgent(self._run(device, Request(text=text, **request)))

    async def restore(self, device):
        record = RunRecord.read(self.document)
        run = self._run(device, record.request)
        await run.restore(record)
        return LangGraphAgent(run)

    async def killed(self, kiosk, text, *, at_tap, after, **request):
        """Whether the run got as far as that tap."""
        device = Interrupted(kiosk, at_tap=at_tap, interruption=kill, after=after)
        with suppress(KilledError):
            await self.start(device, text, **request).run()
        return device.has_interrupted

    def _run(self, device, request):
        return OrderRun(request, device, PixelReader(), self.menus, keep=self._keep)

    def _keep(self, record):
        self.document = record.model_dump_json()


async def say_and_run(agent, *utterances):
    for words in utterances:
        await agent.say(words)
        await agent.run()
    return agent.report
