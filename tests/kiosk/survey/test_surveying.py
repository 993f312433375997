"""Surveys of practice kiosks, judged by each kiosk's own stock and cart."""

import asyncio
from contextlib import suppress

import pytest

from goodfellow.core.errors import DeviceError
from goodfellow.kiosk.practice.device import PracticeDevice
from goodfellow.kiosk.survey.run import Survey
from tests.support.kiosk.interrupting import Interrupted, plain_kiosk
from tests.support.kiosk.surveying import agents_on, restocked, small_kiosk, survey_of, surveyed


class Watched(PracticeDevice):
    def __init__(self, kiosk):
        super().__init__(kiosk)
        self.stages = set()

    async def tap(self, point):
        await super().tap(point)
        self.stages.add(self._kiosk.visit.stage)


def listing(items):
    def choices(item):
        return {(choice.name, float(choice.price)) for group in item.options for choice in group.choices}

    return {
        (item.name, item.category): (float(item.price), item.sold_out, None if item.sold_out else choices(item))
        for item in items
    }


@pytest.mark.parametrize(
    "kiosk",
    [
        lambda: plain_kiosk(2),
        lambda: small_kiosk(menu="burger", sets="in_turn", language="en", dine="last"),
        lambda: small_kiosk(menu="burger", sets="in_turn_with_next", native_dialogs=True, announces_adding=True),
        lambda: small_kiosk(options="cart", cart="page", defaults=True, quantity_in="cart", sends_at_once=True),
    ],
)
async def test_it_finds_the_stock_and_goes_no_further_than_the_cart(kiosk):
    device = Watched(kiosk := kiosk())

    found = await survey_of(device)

    assert listing(found.items) == listing(kiosk.menu.items)
    assert (found.status, found.cart, kiosk.record.cart, kiosk.record.committed) == ("finished", "empty", (), False)
    assert device.stages <= {"attract", "language", "dine_first", "menu", "cart"}


async def test_groups_are_as_the_kiosk_has_them_and_the_next_customer_is_asked_where_to_eat():
    kiosk = small_kiosk()

    found = await survey_of(PracticeDevice(kiosk))

    def groups(item):
        return [(group.name, group.required, group.many) for group in item.options]

    assert groups(found.items[0]) == groups(kiosk.menu.items[0]) != []
    assert (kiosk.visit.stage, kiosk.record.dine) == ("attract", None)


async def drop_the_line():
    raise DeviceError("The kiosk did not answer.")


async def press_ctrl_c():
    next(task for task in asyncio.all_tasks() if task.get_name() == "survey").cancel()
    await asyncio.sleep(0)


@pytest.mark.parametrize(
    ("interruption", "traits"),
    [(drop_the_line, {}), (press_ctrl_c, {"options": "cart", "cart": "page", "defaults": True, "quantity_in": "cart"})],
)
async def test_the_cart_is_emptied_whichever_touch_is_the_last(interruption, traits):
    was_filled = []
    for at_tap in range(2, 9):
        kiosk = small_kiosk(tabs_kept=(-1, 0), each=1, attract=False, dine="never", **traits)
        survey = Survey("practice")

        async def interrupt(kiosk=kiosk):
            was_filled.append(bool(kiosk.record.cart))
            await interruption()

        device = Interrupted(kiosk, at_tap=at_tap, interruption=interrupt)

        async def work(survey=survey, device=device):
            async with survey.begun(agents_on(device)) as agent:
                await agent.run()

        with suppress(asyncio.CancelledError):
            await asyncio.create_task(work(), name="survey")

        assert (kiosk.record.cart, kiosk.visit.draft) == ((), None), at_tap
        assert survey.findings.cart in ("empty", "as_found")
        assert (survey.findings.status == "finished") != device.has_interrupted
    assert any(was_filled)


async def test_a_kiosk_that_is_lost_for_good_is_not_said_to_be_empty(monkeypatch):
    monkeypatch.setattr("goodfellow.kiosk.survey.run._PAUSE_BETWEEN_TRIES_S", 0)
    kiosk = small_kiosk(tabs_kept=(-1,), attract=False, dine="never")

    class Lost(PracticeDevice):
        async def tree(self):
            return await (drop_the_line() if kiosk.record.cart else super().tree())

    found = await survey_of(Lost(kiosk))

    assert (found.status, found.cart, len(found.items)) == ("failed", "unseen", 2)
    assert "The kiosk did not answer." in found.gaps
    assert "empty it on the kiosk" in found.message


async def test_at_its_limit_it_empties_the_cart_and_says_what_it_missed():
    kiosk = small_kiosk(tabs_kept=(-1,), each=4, attract=False, dine="never")

    found = await survey_of(PracticeDevice(kiosk), most_decisions=3)

    assert (found.status, found.cart, kiosk.record.cart) == ("incomplete", "empty", ())
    assert "limit" in found.gaps[0]
    assert kiosk.menu.items[-1].name in found.gaps[-1]


@pytest.mark.parametrize(
    ("cart", "answers", "status"),
    [("page", (), "needs_human"), ("below", ["no"], "incomplete"), ("page", ["yes"], "finished")],
)
async def test_someone_elses_order_is_emptied_only_with_leave(cart, answers, status):
    kiosk = small_kiosk(each=1, leftover_cart=True, cart=cart)
    theirs = kiosk.record.cart

    found = await survey_of(PracticeDevice(kiosk), answers=answers)

    assert (found.status, len(found.items)) == (status, len(kiosk.menu.items))
    assert theirs
    assert kiosk.record.cart == (() if status == "finished" else theirs)


async def test_a_payment_screen_is_left_untouched():
    kiosk = small_kiosk()
    kiosk.visit.position = kiosk.visit.route.index("payment")

    found = await survey_of(PracticeDevice(kiosk))

    assert (found.status, found.items, kiosk.record.taps) == ("failed", [], 0)
    assert "payment screen" in found.message


async def test_an_item_that_has_gone_is_not_listed_again():
    kiosk, menus = small_kiosk(each=2), (await surveyed(small_kiosk(each=2)))
    gone = kiosk.shop.stock.products[-1]
    kiosk = restocked(kiosk, kiosk.shop.stock.products[:-1])

    found = await survey_of(PracticeDevice(kiosk), menus)

    assert gone.name not in [item.name for item in (*found.items, *menus.known().items)]
    assert len(menus.known().items) == 3
