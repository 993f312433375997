"""Running a survey on a practice kiosk."""

from dataclasses import replace

from goodfellow.kiosk.memory.menus import Menus
from goodfellow.kiosk.practice.device import PracticeDevice
from goodfellow.kiosk.practice.kiosk import PracticeKiosk
from goodfellow.kiosk.runners.langgraph import LangGraphAgent
from goodfellow.kiosk.screen.pixels.reader import PixelReader
from goodfellow.kiosk.steps.run import OrderRun
from goodfellow.kiosk.survey.run import Survey
from tests.support.kiosk.interrupting import plain_kiosk
from tests.support.kiosk.ordering import Shelf


def small_kiosk(tabs_kept=(0, -1), each=2, **traits):
    """A few items of some categories. The cafe's first category has options, and its last goes straight in the cart."""
    kiosk = plain_kiosk(**traits)
    stock = kiosk.shop.stock
    return restocked(kiosk, [product for tab in tabs_kept for product in stock.under(stock.tabs[tab])[:each]])


def restocked(kiosk, products):
    tabs = tuple(dict.fromkeys(product.tab for product in products))
    return PracticeKiosk(replace(kiosk.shop, stock=replace(kiosk.shop.stock, products=tuple(products), tabs=tabs)))


def agents_on(device, menus=None):
    menus = menus or Menus(Shelf(), Shelf())
    return lambda request, policy, visit=None: LangGraphAgent(
        OrderRun(request, device, PixelReader(), menus, policy, visit=visit)
    )


async def survey_of(device, menus=None, on_event=None, **options):
    survey = Survey("practice", **options)
    async with survey.begun(agents_on(device, menus), on_event) as agent:
        await agent.run(on_event=on_event)
    return survey.findings


async def surveyed(kiosk, **options):
    """What is remembered of it afterwards."""
    menus = Menus(Shelf(), Shelf())
    await survey_of(PracticeDevice(kiosk), menus, **options)
    return menus
