"""Putting a run into its record, and taking it out again."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from goodfellow.core.errors import GoodfellowError
from goodfellow.kiosk import wording
from goodfellow.kiosk.actions import ChooseItem, ConfirmSheet, Touch, Wait
from goodfellow.kiosk.memory.atlas import Atlas
from goodfellow.kiosk.memory.consent import Consent
from goodfellow.kiosk.memory.menus import Menus
from goodfellow.kiosk.memory.visit import Visit
from goodfellow.kiosk.order.cart import Row
from goodfellow.kiosk.report import Report
from goodfellow.kiosk.request import Request
from goodfellow.kiosk.steps.record import Allowed, Done, Fitted, RunRecord
from goodfellow.kiosk.steps.run_state import RunState


class Journal:
    def __init__(
        self, request: Request, visit: Visit, state: RunState, menus: Menus, keep: Callable[[RunRecord], None] | None
    ) -> None:
        self._request = request
        self._visit = visit
        self._state = state
        self._menus = menus
        self._keep = keep
        self._atlas_saved = ""
        self._saving = asyncio.Lock()

    def report(self) -> Report:
        visit, state = self._visit, self._state
        total = visit.basket.total
        return Report(
            status=state.status,
            cart=visit.lines(),
            total=total,
            total_text=None if total is None else wording.money(total, visit.money_pattern),
            question=state.question,
            question_id=state.question_id,
            message=state.message,
            is_fault=state.is_fault,
            language=visit.order.language,
            iteration=state.decisions,
            steps=state.touches,
            seconds=state.seconds,
        )

    async def save(self, under_way: Touch | Wait | None) -> None:
        if not self._keep and self._state.status == "running":
            return
        atlas = self._visit.atlas.model_dump_json()
        record = _record(self._request, self._visit, self.report(), under_way, atlas)
        async with self._saving:
            await asyncio.to_thread(self._write, record, atlas)

    async def save_if_possible(self, under_way: Touch | Wait | None) -> None:
        """After a fault, which may be that nothing can be saved."""
        with suppress(GoodfellowError):
            await self.save(under_way)

    def restore(self, record: RunRecord) -> None:
        """Blocks."""
        if record.kiosk_key:
            if record.atlas:
                self._visit.atlas, self._atlas_saved = Atlas.recall(record.atlas, is_same_visit=True), record.atlas
            else:
                self._visit.atlas = self._menus.atlas(record.kiosk_key, is_same_visit=True)
            self._visit.nicknames = self._menus.nicknames()
        _restore(record, self._visit, self._state)

    def _write(self, record: RunRecord, atlas: str) -> None:
        if record.kiosk_key and atlas != self._atlas_saved:
            self._menus.remember(record.request.device, record.kiosk_key, atlas)
            self._atlas_saved = atlas
        if self._keep:
            self._keep(record)


def _record(request: Request, visit: Visit, report: Report, under_way: Touch | Wait | None, atlas: str) -> RunRecord:
    consent, is_open = visit.consent, report.status in ("running", "needs_human")
    return RunRecord(
        # Prepared answers may hold a name or a number, and a restored run has a person to ask.
        request=request.model_copy(update={"answers": ()}),
        turns=tuple(visit.turns),
        inquiry=visit.inquiry,
        is_aborting=visit.is_aborting,
        allowed=Allowed(
            read_backs=tuple(sorted(consent.read_backs)),
            may_clear_cart=consent.may_clear_cart,
            wants_delivery=consent.wants_delivery,
            button=consent.button,
            details=consent.details if is_open else {},
        ),
        done=_done(visit, under_way),
        kiosk_key=visit.kiosk_key,
        atlas=atlas if is_open else None,
        first_screen=visit.first_screen,
        money_pattern=visit.money_pattern,
        report=report,
    )


def _done(visit: Visit, under_way: Touch | Wait | None) -> Done:
    basket, building, progress = visit.basket, visit.building, visit.progress
    intent = under_way.intent if under_way else None
    last_item = None
    if isinstance(intent, ChooseItem) and intent.where != "cart" and intent.wish.item:
        last_item = intent.wish.item.name
    elif building and building.where != "cart":
        may_be_in = isinstance(intent, ConfirmSheet) or building.confirmed_on or not building.has_had_sheet
        last_item = building.item.name if may_be_in else None
    return Done(
        items=tuple(sorted(basket.touched)),
        others=tuple(sorted(basket.others or ())),
        last_item=last_item,
        fitted=tuple(
            Fitted(item=item, price=price, options=options, without=without)
            for item, price, options, without in basket.fitted
        ),
        preselected=tuple(sorted(basket.defaults)),
        dine=visit.order.dine if intent == "dine" else progress.dine,
        was_dining_first=progress.was_dining_first or (intent == "dine" and not visit.has_seen_menu),
        has_item_open=bool(building) or isinstance(intent, ChooseItem) or visit.is_astray,
        is_past_cart=progress.is_checking_out or progress.is_order_unanswered,
        may_have_ordered=progress.may_have_ordered or progress.is_order_unanswered,
        has_blind_touch=progress.has_blind_touch,
    )


def _restore(record: RunRecord, visit: Visit, state: RunState) -> None:
    """What the record says of the cart is a belief, which the next looks check."""
    report, allowed, done = record.report, record.allowed, record.done
    visit.kiosk_key, visit.first_screen = record.kiosk_key, record.first_screen
    visit.money_pattern = record.money_pattern
    visit.has_seen_menu, visit.is_astray = bool(visit.atlas.items), done.has_item_open
    visit.turns, visit.inquiry, visit.is_aborting = list(record.turns), record.inquiry, record.is_aborting
    visit.consent = Consent(
        set(allowed.read_backs), allowed.may_clear_cart, allowed.wants_delivery, allowed.button, dict(allowed.details)
    )
    if visit.has_seen_menu:
        visit.search.lost_place()
    visit.take_in_atlas()
    visit.understand_again()
    _restore_cart(record, visit)
    progress = visit.progress
    progress.dine, progress.was_dining_first = done.dine, done.was_dining_first
    progress.has_blind_touch = done.has_blind_touch
    progress.is_checking_out, progress.may_have_ordered = done.is_past_cart, done.may_have_ordered
    if done.may_have_ordered and report.status == "running":
        # Nobody saw what the last press did, so only a fresh yes may make another.
        visit.consent.read_backs.clear()
        visit.consent.must_ask = True
    state.decisions, state.touches, state.earlier_s = report.iteration, report.steps, report.seconds
    if report.question:
        state.ask(report.question, report.question_id)
    elif report.status != "running":
        state.end(report.status, report.message, is_fault=report.is_fault)


def _restore_cart(record: RunRecord, visit: Visit) -> None:
    basket, done = visit.basket, record.done
    basket.touched, basket.defaults = set(done.items), set(done.preselected)
    basket.others = set(done.others)
    basket.fitted = {(line.item, line.price, line.options, line.without) for line in done.fitted}
    basket.rows = [Row(line.item, ", ".join(line.options), line.quantity) for line in record.report.cart]
    if done.last_item:
        # Taking it to be there leads to a look at the cart, where taking it to be missing would add it twice.
        basket.touched.add(done.last_item)
        for wish in visit.order.wishes:
            if wish.item and wish.item.name == done.last_item and not wish.question:
                lacking = max(0, wish.quantity - basket.count_of(wish, visit.order, visit.menu))
                basket.rows = basket.rows + [Row(done.last_item, ", ".join(wish.options), lacking)] * bool(lacking)
    elif record.report.total is not None and (done.is_past_cart or record.report.status != "running"):
        basket.is_read, basket.total = True, record.report.total
