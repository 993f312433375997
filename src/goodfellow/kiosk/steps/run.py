"""One order on one device, as five steps that any framework can drive: look, decide, guard, act and route."""

import asyncio
import time
from collections.abc import Callable
from typing import Literal

from goodfellow.core.errors import GoodfellowError
from goodfellow.kiosk import wording
from goodfellow.kiosk.actions import Action, Ask, Enter, Fail, Finish, Swipe, Tap, Touch, Wait
from goodfellow.kiosk.devices.port import Device
from goodfellow.kiosk.guard import guard
from goodfellow.kiosk.memory.atlas import Atlas, AtlasShelf, kiosk_key
from goodfellow.kiosk.memory.learning import learn
from goodfellow.kiosk.memory.visit import Visit
from goodfellow.kiosk.order.model import Question
from goodfellow.kiosk.policies.reader import decide
from goodfellow.kiosk.policies.situation import Situation
from goodfellow.kiosk.report import Report, Status, Step
from goodfellow.kiosk.request import Request
from goodfellow.kiosk.screen.screen import Screen
from goodfellow.kiosk.steps.answers import Outcome, PreparedAnswers, apply_reply
from goodfellow.kiosk.steps.expectations import awaiting
from goodfellow.kiosk.steps.eyes import Eyes, PixelReader
from goodfellow.kiosk.steps.hands import perform
from goodfellow.kiosk.steps.telling import tell

Route = Literal["go_on", "ask", "end"]

_BASE_STEPS = 120
_STEPS_FOR_EACH_ITEM = 12


class OrderRun:
    def __init__(
        self,
        request: Request,
        device: Device,
        reader: PixelReader,
        shelf: AtlasShelf,
        policy: Callable[[Situation], Action] = decide,
    ) -> None:
        self._request = request
        self._device = device
        self._eyes = Eyes(device, reader, pixels_only=request.pixels_only)
        self._shelf = shelf
        self._policy = policy
        self._visit = Visit(request.text)
        self._kiosk_key: str | None = None
        self._screen: Screen | None = None
        self._action: Action | None = None
        self._done: Touch | Wait | None = None
        self._status: Status = "running"
        self._message = wording.remark("running", self._visit.order.language)
        self._question: Question | None = None
        self._prepared = PreparedAnswers(request.answers)
        self._decisions = 0
        self._touches = 0
        self._started_s = time.monotonic()
        self._ended_s: float | None = None

    @property
    def report(self) -> Report:
        basket = self._visit.basket
        return Report(
            status=self._status,
            cart=self._visit.lines(),
            total=basket.total,
            question=self._question,
            message=self._message,
            steps=self._touches,
            seconds=round((self._ended_s or time.monotonic()) - self._started_s, 2),
        )

    async def look(self) -> None:
        before, done, self._done = self._screen, self._done, None
        screen = await self._eyes.look(awaiting(done, before if done else None))
        if self._kiosk_key is None and screen.is_menu and not screen.is_attract:
            self._kiosk_key = kiosk_key(screen)
            self._visit.atlas = Atlas.recall(await asyncio.to_thread(self._shelf.load, self._kiosk_key))
        screen = screen if self._visit.building else screen.with_tabs(self._visit.atlas.tabs)
        learn(self._visit, done, before, screen)
        self._screen = screen

    def decide(self) -> None:
        assert self._screen
        self._decisions += 1
        items = sum(wish.quantity for wish in self._visit.order.wishes)
        if self._decisions > _BASE_STEPS + _STEPS_FOR_EACH_ITEM * items:
            self._action = Fail("The step limit is reached.", "step_limit")
        else:
            self._action = self._policy(Situation(self._screen, self._visit))

    async def guard(self) -> Step:
        assert self._action
        assert self._screen
        self._action = guard(self._action, self._screen, self._visit, self._request.checkout)
        picture = await self._eyes.picture() if self._request.pictures else None
        return tell(self._decisions, self._action, self._screen, self._visit, picture)

    async def act(self) -> None:
        if self._status != "running":
            return
        match self._action:
            case Tap() | Enter() | Swipe() as touch:
                await self._touch(touch)
            case Wait(intent=intent) as wait:
                self._done = wait
                if intent == "look_closer":
                    self._eyes.look_closer()
            case Ask(question=question):
                self._ask(question)
            case Finish(place=place):
                self._end("finished", wording.remark(place, self._visit.order.language))
            case Fail(trouble=trouble):
                self._end("failed", wording.remark(trouble, self._visit.order.language))

    async def route(self) -> Route:
        if self._status == "running":
            return "go_on"
        if self._kiosk_key:
            await asyncio.to_thread(self._shelf.save, self._kiosk_key, self._visit.atlas.model_dump_json())
        return "ask" if self._status == "needs_human" else "end"

    def answer(self, reply: str) -> None:
        """A reply that does not answer the open question leaves it open."""
        if not self._question:
            return
        self._go_on_if(apply_reply(self._visit, self._question, reply))

    def stop(self) -> None:
        if self._status in ("running", "needs_human"):
            self._end("aborted", wording.remark("aborted", self._visit.order.language))

    def fail(self, error: GoodfellowError) -> None:
        self._end("failed", str(error))

    async def _touch(self, touch: Touch) -> None:
        assert self._screen
        # The screen may have moved on since the look, and the same spot may now be a payment button.
        if not isinstance(touch, Swipe) and (now := await self._eyes.changed_at(touch.target.box)):
            is_still_there = touch.target.part is self._screen.root or now.holds(touch.target)
            if not is_still_there or guard(touch, now, self._visit, self._request.checkout) is not touch:
                return
        if self._status == "running":
            self._done = touch
            self._touches += 1
            await perform(touch, self._device)

    def _ask(self, question: Question) -> None:
        self._end("needs_human", question.text)
        self._question = question
        self._go_on_if(self._prepared.offer(self._visit, question))

    def _go_on_if(self, outcome: Outcome) -> None:
        if outcome == "answered":
            self._status, self._question, self._ended_s = "running", None, None
            self._message = wording.remark("running", self._visit.order.language)
        elif outcome == "abort":
            self.stop()

    def _end(self, status: Status, message: str) -> None:
        self._status, self._message, self._question, self._ended_s = status, message, None, time.monotonic()
