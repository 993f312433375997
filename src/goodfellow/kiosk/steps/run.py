"""One order on one device, as five steps that any framework can drive: look, decide, guard, act and route."""

import asyncio
from collections.abc import Callable

from goodfellow.core.errors import GoodfellowError
from goodfellow.core.telemetry import span
from goodfellow.kiosk import wording
from goodfellow.kiosk.actions import NAMES, Action, Ask, Fail, Finish, Touch, Wait
from goodfellow.kiosk.devices.port import Device, ProtectedScreenError
from goodfellow.kiosk.guard import guard
from goodfellow.kiosk.memory.menus import Menus
from goodfellow.kiosk.memory.visit import Visit
from goodfellow.kiosk.policies.emptying import empty_cart
from goodfellow.kiosk.policies.reader import reader_policy
from goodfellow.kiosk.policies.situation import Policy
from goodfellow.kiosk.report import Reply, Report, Route, Step
from goodfellow.kiosk.request import Request
from goodfellow.kiosk.steps.conversation import Conversation
from goodfellow.kiosk.steps.eyes import Eyes, PixelReader
from goodfellow.kiosk.steps.journal import Journal
from goodfellow.kiosk.steps.record import RunRecord
from goodfellow.kiosk.steps.run_state import RunState
from goodfellow.kiosk.steps.station import Station
from goodfellow.kiosk.steps.step_event import step_event


class OrderRun:
    def __init__(
        self,
        request: Request,
        device: Device,
        reader: PixelReader,
        menus: Menus,
        policy: Policy = reader_policy,
        keep: Callable[[RunRecord], None] | None = None,
        *,
        visit: Visit | None = None,
    ) -> None:
        """`keep` blocks until the record is safe, and raises if the run may not go on."""
        self._request = request
        self._policy = policy
        self._visit = visit = visit or Visit(request.text)
        self._state = RunState(wording.remark("running", visit.order.language))
        eyes = Eyes(device, reader, pixels_only=request.pixels_only)
        self._station = Station(device, eyes, menus, visit, request)
        self._conversation = Conversation(visit, self._state, request.answers)
        self._journal = Journal(request, visit, self._state, menus, keep)
        self._proposal: Action | None = None
        self._action: Action | None = None
        """Only the guard makes a proposal into this, so no runner can act round it."""
        self._revision = visit.revision
        """Of the order that the action was decided for."""

    @property
    def report(self) -> Report:
        return self._journal.report()

    async def look(self) -> None:
        if self._state.status == "running":
            with span("kiosk.look", step=self._state.decisions + 1):
                await self._station.look()

    async def decide(self) -> None:
        visit, self._proposal, self._action = self._visit, None, None
        if self._state.status != "running":
            return
        if not visit.order.wishes:
            visit.abort()
        self._state.decisions += 1
        self._revision = visit.revision
        if self._state.decisions > visit.most_decisions:
            self._proposal = Fail("The step limit is reached.", "step_limit")
            return
        with span("kiosk.decide", step=self._state.decisions, policy=self._request.policy):
            now = self._station.now
            self._proposal = empty_cart(now) if visit.is_aborting else await self._policy(now)

    async def guard(self) -> Step | None:
        """None if there is nothing to do after all."""
        if not self._is_current():
            return None
        screen, proposal, self._proposal = self._station.now.screen, self._proposal, None
        self._action = action = proposal and guard(proposal, screen, self._visit, self._station.checkout)
        if action is None or (self._visit.is_aborting and not isinstance(action, Touch | Wait)):
            self._conversation.end_aborted()
            return None
        picture = await self._station.eyes.picture() if self._request.pictures else None
        return step_event(self._state.decisions, action, screen, self._visit, picture)

    async def act(self) -> None:
        action, self._action = self._action, None
        if action and self._is_current():
            with span("kiosk.act", step=self._state.decisions, action=NAMES[type(action)]):
                await self._carry_out(action)

    async def _carry_out(self, action: Action) -> None:
        match action:
            case Wait() as wait:
                self._station.wait(wait)
            case Ask(question=question):
                self._conversation.ask(question)
            case Finish(place=place):
                self._conversation.finish(place)
            case Fail(trouble=trouble):
                self._state.end("failed", wording.remark(trouble, self._visit.order.language))
            case touch:
                self._state.touches += await self._station.make(touch, self.save, self._is_current)

    async def route(self) -> Route:
        if self._state.status != "running":
            await self.save()
        # The person may have answered while that was being saved.
        return "go_on" if self._state.status == "running" else "end" if self._state.is_over else "ask"

    async def say(self, words: str, question_id: str | None = None) -> Reply:
        reply = self._conversation.hear(words, question_id)
        await self.save()
        return reply

    async def abort(self) -> None:
        self._conversation.abort()
        await self.save()

    def stop(self) -> None:
        if not self._state.is_over:
            self._state.end("aborted", wording.remark("stopped", self._visit.order.language))

    async def fail(self, error: GoodfellowError) -> None:
        if isinstance(error, ProtectedScreenError) and self._state.status == "running":
            self._conversation.hand_over()
        elif not self._state.is_over:
            self._state.end("failed", str(error), is_fault=True)
        await self._journal.save_if_possible(self._station.under_way)

    async def keep_awake(self) -> bool:
        asked = self._state.question_id
        return await self._station.keep_awake(self.save, lambda: bool(asked) and self._state.question_id == asked)

    async def save(self) -> None:
        await self._journal.save(self._station.under_way)

    async def restore(self, record: RunRecord) -> None:
        await asyncio.to_thread(self._journal.restore, record)

    def _is_current(self) -> bool:
        """False once the run is stopped, or the person has changed their mind since the decision."""
        return self._state.status == "running" and self._revision == self._visit.revision
