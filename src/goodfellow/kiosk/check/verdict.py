"""Telling a kiosk's wrong total from an order that could not be placed."""

from dataclasses import dataclass, field
from decimal import Decimal

from goodfellow.kiosk.actions import Action
from goodfellow.kiosk.check.cases import Case
from goodfellow.kiosk.check.results import Outcome, Result, amount_text
from goodfellow.kiosk.policies.situation import Policy, Situation
from goodfellow.kiosk.report import Report
from goodfellow.kiosk.screen.screen import Screen


@dataclass
class RecordingPolicy:
    """A policy that decides as another does, and remembers what the screen showed."""

    policy: Policy
    screen: Screen | None = None
    action: Action | None = None
    totals: list[Decimal] = field(default_factory=list)
    """Those shown since the cart came to hold exactly the order."""
    adds_up: bool = True
    is_at_payment: bool = False

    async def __call__(self, now: Situation) -> Action:
        visit, self.screen = now.visit, now.screen
        if not visit.basket.agrees_with(visit.order, visit.menu):
            self.totals.clear()
        elif now.screen.bill.total and not visit.building:
            self.totals.append(now.screen.bill.total)
        self.adds_up, self.is_at_payment = visit.basket.total is not None, visit.is_at_payment(now.screen)
        self.action = await self.policy(now)
        return self.action


def judge(case: Case, device: str, report: Report, recorder: RecordingPolicy, *, has_stopped_early: bool) -> Result:
    # A running total beside the menu may leave out a tax that the cart has shown.
    total = report.total if report.total in recorder.totals else next(reversed(recorder.totals), None)
    outcome, message = _outcome(case, report, total, recorder)
    if (
        outcome == "wrong_total"
        and has_stopped_early
        and not recorder.is_at_payment
        and total
        and total < case.expected
    ):
        message += " That was before the order button: if the kiosk adds a tax or fee after it, use --checkout press."
    return Result(case, device, outcome, message, total, report.cart, report.question, report.steps, report.seconds)


def _outcome(case: Case, report: Report, total: Decimal | None, recorder: RecordingPolicy) -> tuple[Outcome, str]:
    if report.is_fault:
        return "fault", report.message
    if question := report.question:
        choices = f" ({' / '.join(question.options)})" if question.options else ""
        if question.topic in ("button", "model", "hidden_screen"):
            return "not_ordered", f"The agent did not understand a screen: {question.text}{choices}"
        cure = "use --checkout press" if question.topic == "checkout" else "answer it in the sheet"
        return "needs_answer", f"To get past this question, {cure}: {question.text}{choices}"
    # The agent also gives up when the right cart has a total that its prices do not make, which is the kiosk's doing.
    if report.status != "finished" and (total is None or recorder.adds_up):
        return "not_ordered", report.message
    if total is None:
        return "not_ordered", "The cart holds the order, but no total was read from the screen."
    shown, oddity = amount_text(total), "" if recorder.adds_up else " It is not the sum of the prices that it lists."
    if total != case.expected:
        return "wrong_total", f"The kiosk shows {shown}, and {amount_text(case.expected)} was expected.{oddity}"
    return "passed", f"The kiosk shows {shown}, as expected.{oddity}"
