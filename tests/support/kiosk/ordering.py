"""Running the agent on a practice kiosk."""

import inspect

from goodfellow.kiosk.memory.menus import Menus
from goodfellow.kiosk.policies.reader import decide
from goodfellow.kiosk.practice.device import PracticeDevice
from goodfellow.kiosk.request import Request
from goodfellow.kiosk.runners.langgraph import LangGraphAgent
from goodfellow.kiosk.screen.pixels.reader import PixelReader
from goodfellow.kiosk.steps.run import OrderRun


class Shelf(dict):
    """Keeps atlases for as long as a test does."""

    load = dict.get
    save = dict.__setitem__

    def revise(self, key, revised):
        self[key] = revised(self.get(key))


def agent_on(device, text, *, shelf=None, checkout="press", policy=None, **request):
    """The policy may be a plain function."""

    async def awaitable(now):
        action = (policy or decide)(now)
        return await action if inspect.isawaitable(action) else action

    menus = Menus(Shelf() if shelf is None else shelf, Shelf())
    request = Request(text=text, checkout=checkout, **request)
    return LangGraphAgent(OrderRun(request, device, PixelReader(), menus, awaitable))


async def order_at(kiosk, text, **options):
    return await agent_on(PracticeDevice(kiosk), text, **options).run()
