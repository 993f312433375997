"""Running ordering tests on kiosks that stay as each order leaves them."""

from contextlib import nullcontext
from decimal import Decimal

from goodfellow.kiosk.check.accessibility.notes import Notes
from goodfellow.kiosk.check.cases import Case
from goodfellow.kiosk.check.kiosks import KioskUnderTest, OpenKiosk
from goodfellow.kiosk.check.results import Results
from goodfellow.kiosk.check.scheduler import Plan, Scheduler
from goodfellow.kiosk.memory.menus import Menus
from goodfellow.kiosk.policies.reader import reader_policy
from goodfellow.kiosk.practice.device import PracticeDevice
from goodfellow.kiosk.practice.generate import build_shop
from goodfellow.kiosk.practice.kiosk import PracticeKiosk
from goodfellow.kiosk.practice.traits import Traits
from goodfellow.kiosk.request import Request
from goodfellow.kiosk.runners.langgraph import LangGraphAgent
from goodfellow.kiosk.screen.pixels.reader import PixelReader
from goodfellow.kiosk.steps.run import OrderRun
from tests.support.kiosk.ordering import Shelf


def cafe(**traits):
    return PracticeKiosk(build_shop(Traits(**{"size_px": (360, 640), **traits})))


def case(order, expected, *answers):
    return Case(order, order, Decimal(expected), answers, "A2")


def standing(device, name="counter", checkout="press"):
    device = PracticeDevice(device) if isinstance(device, PracticeKiosk) else device
    menus = Menus(Shelf(), Shelf())

    def agent(request, policy, visit):
        return LangGraphAgent(OrderRun(request, device, PixelReader(), menus, policy, visit=visit))

    opened = OpenKiosk(device, PixelReader(), reader_policy, agent)
    return KioskUnderTest(name, Request(text="", checkout=checkout), lambda: nullcontext(opened))


def check_of(cases, *kiosks, tell=lambda *_: None, **plan):
    results = Results("orders.csv", list(cases), [kiosk.name for kiosk in kiosks], Notes(21.5))
    return Scheduler(results, kiosks, Plan(**plan), tell), results


async def checked(cases, *kiosks, **plan):
    check, results = check_of(cases, *kiosks, **plan)
    await check.run()
    return results
