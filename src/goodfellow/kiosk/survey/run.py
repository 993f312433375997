"""One survey, from its first touch until the cart is empty again, however its run ends."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager

from goodfellow.kiosk.memory.visit import Visit
from goodfellow.kiosk.order.menu import Menu
from goodfellow.kiosk.policies.situation import Policy
from goodfellow.kiosk.report import Report
from goodfellow.kiosk.request import Request
from goodfellow.kiosk.runners.base import BaseAgent, OnEvent
from goodfellow.kiosk.survey.findings import Findings
from goodfellow.kiosk.survey.policy import SurveyPolicy
from goodfellow.kiosk.survey.summary import findings_of, menu_found
from goodfellow.kiosk.survey.visit import GOAL, MOST_DECISIONS

MakeAgent = Callable[[Request, Policy, Visit], BaseAgent]

_STOPPED = "It was stopped."
_TRIES_AT_EMPTYING = 3
_PAUSE_BETWEEN_TRIES_S = 1


class Survey:
    def __init__(
        self,
        device: str,
        *,
        answers: Sequence[str] = (),
        pixels_only: bool = False,
        opens_items: bool = True,
        most_decisions: int = MOST_DECISIONS,
    ) -> None:
        self.request = Request(
            text=GOAL, device=device, policy="reader", answers=tuple(answers), checkout="stop", pixels_only=pixels_only
        )
        self._policy = SurveyPolicy(opens_items=opens_items, most_decisions=most_decisions)
        self._reports: list[Report] = []

    @property
    def progress(self) -> tuple[int, int]:
        """How many items have had their turn, and how many have been seen."""
        return len(self._policy.inspections), len(self._policy.visit.atlas.items)

    @property
    def menu(self) -> Menu:
        return menu_found(self._policy)

    @property
    def findings(self) -> Findings | None:
        """None until it has been at a kiosk."""
        return findings_of(self._policy, self._reports) if self._reports else None

    def wind_up(self) -> None:
        """Its run goes on only to empty the cart."""
        self._policy.wind_up(_STOPPED)

    @asynccontextmanager
    async def begun(self, make_agent: MakeAgent, on_event: OnEvent | None = None) -> AsyncIterator[BaseAgent]:
        """The agent is the caller's to run. If that is cancelled or fails, another empties the cart on the way out."""
        agent = self._agent(make_agent)
        try:
            yield agent
        finally:
            self._reports.append(agent.report)
            if not agent.report.question and not self._policy.visit.is_aborting:
                self._policy.wind_up(agent.report.message if agent.report.status == "failed" else _STOPPED)
                await self._empty_cart(make_agent, on_event)

    async def _empty_cart(self, make_agent: MakeAgent, on_event: OnEvent | None) -> None:
        for tries in range(_TRIES_AT_EMPTYING if self._policy.visit.has_seen_menu else 0):
            await asyncio.sleep(_PAUSE_BETWEEN_TRIES_S if tries else 0)
            self._policy.forget_position()
            self._reports.append(await self._agent(make_agent).run(on_event=on_event))
            if not self._reports[-1].is_fault:
                return

    def _agent(self, make_agent: MakeAgent) -> BaseAgent:
        return make_agent(self.request, self._policy.decide, self._policy.visit)
