"""One thread's numbered events. Each is saved before it is told, so any client can read on from any number."""

import asyncio
import io
import json
from collections.abc import AsyncGenerator
from typing import NamedTuple
from urllib.parse import quote
from uuid import uuid4

from ag_ui import core as ag
from PIL.Image import Image

from goodfellow.kiosk.hosting.context import ShopContext
from goodfellow.kiosk.hosting.holds import POLL_S, Hold
from goodfellow.kiosk.hosting.notifier import Notifier
from goodfellow.kiosk.order.model import Language
from goodfellow.kiosk.report import Report, Step
from goodfellow.kiosk.wire.agent import Notes
from goodfellow.kiosk.wire.events import AgentEvent, SpeechEvent, closing_events, step_event

_SCREENSHOT_PX = 1280
_QUIET_POLLS = 8
_LAST_OF_A_RUN = ("RUN_FINISHED", "RUN_ERROR")
_CUT_SHORT = "The run was cut short, and its end could not be saved: the server's log has the details."


class Frame(NamedTuple):
    number: int | None
    """None for an event that is not saved."""
    data: str


def ends_a_run(frame: Frame) -> bool:
    return json.loads(frame.data)["type"] in _LAST_OF_A_RUN


def error_frame(message: str) -> Frame:
    return Frame(None, ag.RunErrorEvent(message=message).model_dump_json(by_alias=True))


class EventLog:
    """Without the thread's hold, it can only be read."""

    def __init__(self, thread_id: str, context: ShopContext, hold: Hold | None) -> None:
        self.thread_id = thread_id
        self.run_id: str | None = None
        """Of the run that has begun and not ended."""
        self.last = self.before_run = self.before_order = 0
        """Event numbers: the latest, and those just before the latest run and the latest order."""
        self._context = context
        self._hold = hold
        self._heard: list[str] = []
        self._writing = asyncio.Lock()
        self._grown = Notifier()
        self._is_abandoned = self._is_cut_short = False

    @classmethod
    async def load(cls, thread_id: str, context: ShopContext, hold: Hold | None = None) -> "EventLog":
        log = cls(thread_id, context, hold)
        await asyncio.to_thread(log._catch_up)
        return log

    @property
    def hold(self) -> Hold:
        assert self._hold
        return self._hold

    def note_heard(self, words: str) -> None:
        self._heard.append(words)

    async def begin_run(self, run_id: str | None = None, *, device: str | None = None) -> None:
        """Does nothing if one is under way. A device makes it the first run of an order."""
        if not self.run_id:
            await self._write(
                ag.RunStartedEvent(thread_id=self.thread_id, run_id=run_id or str(uuid4())), device=device
            )
            self._context.notifier.notify()

    async def step(self, step: Step, report: Report, *, is_last: bool) -> None:
        name = await asyncio.to_thread(self._save_screenshot, step.screenshot) if step.screenshot else None
        url = name and f"/agent/session/{quote(self.thread_id, safe='')}/screenshots/{name}"
        await self.begin_run()  # An answer may have been saved where the start of its run could not be.
        await self._write(step_event(step, report, url, is_last=is_last), screenshot=name)

    async def speak(self, text: str, language: Language) -> None:
        announcement = await self._context.announcer.announce(text, language)
        await self._write(SpeechEvent(name="tts_generated", value=announcement))

    async def end_run(self, report: Report) -> None:
        """If none is under way, one is made for the purpose, since only a run can tell watchers of an ending."""
        await self.begin_run()
        assert self.run_id
        if not report.is_fault:
            await self.speak(report.message, report.language)
        for event in closing_events(self.thread_id, self.run_id, report):
            await self._write(event)
        self._context.notifier.notify()

    def abandon(self, *, is_cut_short: bool) -> None:
        """Nothing more will be written here."""
        self._is_abandoned, self._is_cut_short = True, is_cut_short
        self._grown.notify()

    async def follow(self, after: int) -> AsyncGenerator[Frame, None]:
        """The later events, as they come. If `run_id` is still set at the end, the run may have changed hands."""
        while True:
            grown = self._grown.next
            if after < self.last:
                for number, data in await asyncio.to_thread(self._context.store.runs.events, self.thread_id, after):
                    yield Frame(number, data)
                    after = number
            if grown.is_set():
                continue
            if self.run_id and self._is_cut_short:
                yield error_frame(_CUT_SHORT)
            if not self.run_id or self._is_abandoned:
                return
            if self._hold:
                await grown.wait()
            elif not await self._grows_elsewhere():
                return

    async def _grows_elsewhere(self) -> bool:
        for _ in range(_QUIET_POLLS):
            await asyncio.sleep(POLL_S)
            if await asyncio.to_thread(self._catch_up):
                return True
        return False

    def _catch_up(self) -> bool:
        events = self._context.store.runs.events(self.thread_id, self.last)
        for number, data in events:
            self._count(number, data)
        return bool(events)

    async def _write(self, event: AgentEvent, *, screenshot: str | None = None, device: str | None = None) -> None:
        async with self._writing:
            heard, self._heard = " ".join(self._heard), []
            event.metadata = Notes(heard=heard or None, device=device).model_dump(exclude_none=True) or None
            data = event.model_dump_json(by_alias=True)
            append, holder = self._context.store.runs.append_event, self.hold.holder
            self._count(await asyncio.to_thread(append, self.thread_id, data, screenshot, under=holder), data)
        self._grown.notify()

    def _count(self, number: int, data: str) -> None:
        event, self.last = json.loads(data), number
        if event["type"] == "RUN_STARTED":
            self.run_id, self.before_run = event["runId"], number - 1
            if "device" in event.get("metadata", {}):
                self.before_order = number - 1
        elif event["type"] in _LAST_OF_A_RUN:
            self.run_id = None

    def _save_screenshot(self, screenshot: Image) -> str:
        picture, encoded = screenshot.convert("RGB"), io.BytesIO()
        picture.thumbnail((_SCREENSHOT_PX, _SCREENSHOT_PX))
        picture.save(encoded, "JPEG", quality=80)
        return self._context.store.media.put(encoded.getvalue(), "jpg")
