"""Placing one order on one kiosk: reset it, order, record what was seen, and reset it again."""

import asyncio
from contextlib import aclosing, nullcontext, suppress
from dataclasses import dataclass, field

from PIL.Image import Image

from goodfellow.core.errors import DeviceError, GoodfellowError
from goodfellow.kiosk.actions import NAMES, Touch
from goodfellow.kiosk.check.accessibility.notes import Finding, Notes
from goodfellow.kiosk.check.accessibility.screen import ScreenInspector
from goodfellow.kiosk.check.accessibility.taps import many_taps
from goodfellow.kiosk.check.accessibility.timeouts import IdleObserver, TimeoutDetector
from goodfellow.kiosk.check.cases import Case
from goodfellow.kiosk.check.kiosks import KioskUnderTest, OpenKiosk
from goodfellow.kiosk.check.pictures import picture_of
from goodfellow.kiosk.check.reset import ResetPolicy
from goodfellow.kiosk.check.results import Frame, Result
from goodfellow.kiosk.check.verdict import RecordingPolicy, judge
from goodfellow.kiosk.geometry import Box
from goodfellow.kiosk.memory.visit import Visit
from goodfellow.kiosk.report import Step
from goodfellow.kiosk.screen.screen import Screen


@dataclass
class _Trial:
    """One order on one kiosk, with what was seen on the way."""

    case: Case
    recorder: RecordingPolicy
    frames: list[Frame] = field(default_factory=list)
    touches: list[Touch] = field(default_factory=list)
    screenshot: Image | None = None


class KioskTester:
    def __init__(self, kiosk: KioskUnderTest, notes: Notes, idle_wait_s: float) -> None:
        self._kiosk = kiosk
        self._notes = notes
        self._idle_wait_s = idle_wait_s
        self._inspector = ScreenInspector(notes.inches)
        self._timeouts: TimeoutDetector | None = TimeoutDetector()
        self._start: Screen | None = None

    async def prepare(self, opened: OpenKiosk, case: Case) -> None:
        """Raises DeviceError if a payment screen is in the way. What stays in the cart, the order clears for itself."""
        reset = ResetPolicy(self._start, is_after_an_order=False)
        await self._reset(opened, case, reset)
        self._start = self._start or reset.screen

    async def order(self, opened: OpenKiosk, case: Case) -> tuple[Result, list[Frame]]:
        trial = _Trial(case, RecordingPolicy(opened.policy))
        request = self._kiosk.request.model_copy(update={"text": case.order, "answers": case.answers, "pictures": True})
        agent = opened.agent(request, trial.recorder, None)
        while agent.report.status == "running":
            async with aclosing(agent.stream()) as steps:
                async for step in steps:
                    await self._record(opened, trial, step)
            if agent.report.question and agent.report.question.topic == "leftover_cart":
                await agent.say("yes")
        report = agent.report
        if report.status == "finished" and trial.screenshot and (finding := many_taps(trial.touches, report.cart)):
            self._note(finding, trial.screenshot, case, report.iteration)
        is_early = request.checkout == "stop"
        return judge(case, self._kiosk.name, report, trial.recorder, has_stopped_early=is_early), trial.frames

    async def finish(self, opened: OpenKiosk, result: Result, last_step: int) -> None:
        """With its first full cart, sees how long the kiosk waits. Then leaves it as a customer should find it."""
        watch, idle_wait_s = self._timeouts, 0 if result.total is None else self._idle_wait_s
        self._timeouts = TimeoutDetector() if watch and result.total is None else None
        if watch and (timeout := await watch.conclude(self._observer(opened), idle_wait_s)):
            self._note(timeout.finding, timeout.screenshot, result.case, timeout.step or last_step)
        reset = ResetPolicy(self._start, is_after_an_order=True)
        # A new browser starts empty, unless the kiosk keeps its cart on its server.
        with suppress(DeviceError) if self._kiosk.is_opened_afresh else nullcontext():
            await self._reset(opened, result.case, reset)
            if reset.has_left_items:
                raise DeviceError("The kiosk's cart could not be emptied, which may spoil the orders that follow.")

    async def _reset(self, opened: OpenKiosk, case: Case, reset: ResetPolicy) -> None:
        request = self._kiosk.request.model_copy(update={"text": case.order, "checkout": "stop"})
        visit = Visit(case.order)
        # The vendor's own kiosk, with no customer at it.
        visit.consent.may_clear_cart = visit.consent.may_leave_payment = True
        report = await opened.agent(request, reset, visit).run()
        if report.is_fault:
            raise DeviceError(report.message)
        if reset.screen and reset.screen.is_payment:
            raise DeviceError("The kiosk shows a payment screen that could not be left: start it over by hand.")

    async def _record(self, opened: OpenKiosk, trial: _Trial, step: Step) -> None:
        screen, action, screenshot = trial.recorder.screen, trial.recorder.action, step.screenshot
        if not (screen and screenshot):
            return
        trial.screenshot = screenshot
        if isinstance(action, Touch) and NAMES[type(action)] == step.action:  # The guard may have refused it.
            trial.touches.append(action)
        if self._timeouts:
            with suppress(GoodfellowError):  # The run meets a lasting fault when it goes on, and tells of it.
                await self._timeouts.notice(screen, step.iteration, self._observer(opened))
        picture = await asyncio.to_thread(picture_of, screenshot, _touched_place(step, screenshot))
        trial.frames.append(Frame(step.iteration, step.thought, picture))
        for finding in await asyncio.to_thread(self._inspector.inspect, screen, screenshot):
            self._note(finding, screenshot, trial.case, step.iteration)

    def _observer(self, opened: OpenKiosk) -> IdleObserver:
        return IdleObserver(opened.device, opened.reader, pixels_only=self._kiosk.request.pixels_only)

    def _note(self, finding: Finding, screenshot: Image, case: Case, step: int) -> None:
        self._notes.add(finding, screenshot, self._kiosk.name, case.name, step)


def _touched_place(step: Step, screenshot: Image) -> Box | None:
    if not step.box_2d:
        return None
    top, left, bottom, right = (side / 1000 for side in step.box_2d)
    width, height = screenshot.size
    return Box(left * width, top * height, right * width, bottom * height)
