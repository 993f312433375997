"""An agent that follows a script."""

import asyncio
from contextlib import asynccontextmanager
from decimal import Decimal

from PIL import Image

from goodfellow.core.errors import InputError
from goodfellow.kiosk.order.model import Line, Question
from goodfellow.kiosk.report import Report, Step
from goodfellow.kiosk.runners.base import BaseAgent

CART = (Line(item="아메리카노", quantity=2, options=("ICE",)),)
QUESTION = Question(topic="dine", text="Eat in or take out?", options=("매장", "포장"))
BOX = (100, 200, 300, 400)


class ScriptedAgent(BaseAgent):
    """Does what the order's words say, one at a time: tap, ask, hold (until stopped) or fail. Then it finishes."""

    def __init__(self, request, failure):
        self.request = request
        self.touches = 0
        self.replies = []
        self.closed = asyncio.Event()
        self._failure = failure
        self._script = iter(request.text.split())
        self._status = "running"
        self._steps = 0
        self._stopped = asyncio.Event()

    @property
    def report(self):
        question = QUESTION if self._status == "needs_human" else None
        return Report(
            status=self._status,
            cart=CART,
            total=Decimal(9000),
            question=question,
            message=f"It is {self._status}.",
            steps=self._steps,
            seconds=0,
        )

    async def stream(self):
        for word in self._script:
            if word == "fail":
                raise self._failure
            if word == "ask":
                yield self._step("INTERRUPT")
                self._status = "needs_human"
                return
            yield self._step("CLICK")
            if word == "hold":
                await self._stopped.wait()
            if self._stopped.is_set():
                return
            self.touches += 1
        yield self._step("FINISH")
        self._status = "finished"

    def resume(self, reply):
        self.replies.append(reply)
        self._status = "running"
        return self.stream()

    def stop(self):
        self._status = "aborted"
        self._stopped.set()

    def _step(self, action):
        self._steps += 1
        return Step(
            iteration=self._steps,
            thought=f"Step {self._steps}",
            action=action,
            box_2d=BOX if action == "CLICK" else None,
            plan=("Add it", "Pay"),
            cart=CART,
            # The width says which step a picture belongs to.
            screenshot=Image.new("RGBA", (self._steps, 8)) if self.request.pictures else None,
        )


class ScriptedAgents(list):
    """Every agent opened so far."""

    failure = RuntimeError("a secret detail")

    @asynccontextmanager
    async def open(self, request):
        if not request.text:
            raise InputError("The order is empty.")
        agent = ScriptedAgent(request, self.failure)
        self.append(agent)
        try:
            yield agent
        finally:
            agent.closed.set()
