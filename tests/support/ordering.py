"""Running the agent on a practice kiosk."""

from goodfellow.kiosk.practice.device import PracticeDevice
from goodfellow.kiosk.request import Request
from goodfellow.kiosk.runners.langgraph import LangGraphAgent
from goodfellow.kiosk.screen.pixels.reader import PixelReader
from goodfellow.kiosk.steps.run import OrderRun


class Shelf(dict):
    """Keeps atlases for as long as a test does."""

    load = dict.get
    save = dict.__setitem__


def agent_on(device, text, *, shelf=None, checkout="press", policy=None, **request):
    shelf = Shelf() if shelf is None else shelf
    chosen = {"policy": policy} if policy else {}
    return LangGraphAgent(
        OrderRun(Request(text=text, checkout=checkout, **request), device, PixelReader(), shelf, **chosen)
    )


async def order_at(kiosk, text, **options):
    return await agent_on(PracticeDevice(kiosk), text, **options).run()
