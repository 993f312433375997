"""The AG-UI events that an order is told in."""

from typing import Literal

from ag_ui import core as ag

from goodfellow.kiosk.report import Report, Step
from goodfellow.kiosk.speech.announcer import Announcement
from goodfellow.kiosk.wire.agent import Interrupt, Result, Snapshot, WaitingHuman


class StepEvent(ag.StateSnapshotEvent):
    """One step, told just before it is carried out."""

    snapshot: Snapshot


class SpeechEvent(ag.CustomEvent):
    """Something to say to the person."""

    name: Literal["tts_generated"]
    value: Announcement


class QuestionEvent(ag.CustomEvent):
    """The order waits for an answer. RUN_FINISHED follows."""

    name: Literal["waiting_human"]
    value: WaitingHuman


class FinishedEvent(ag.RunFinishedEvent):
    """The run has come to a question, or the order to its end."""

    result: Result


AgentEvent = ag.RunStartedEvent | StepEvent | SpeechEvent | QuestionEvent | FinishedEvent | ag.RunErrorEvent


def step_event(step: Step, report: Report, screenshot_url: str | None, *, is_last: bool) -> StepEvent:
    # The agent may have run on ahead, so how it stands is told only with a run's last step.
    snapshot = Snapshot(
        status=report.status if is_last else "running",
        interrupt=Interrupt.open_in(report) if is_last else None,
        iteration=step.iteration,
        thought=step.thought,
        action=step.action,
        box_2d=step.box_2d,
        plan=step.plan,
        cart=step.cart,
        total=report.total,
        total_text=report.total_text,
        screenshot_url=screenshot_url,
    )
    return StepEvent(snapshot=snapshot)


def closing_events(thread_id: str, run_id: str, report: Report) -> list[AgentEvent]:
    if report.is_fault:
        return [ag.RunErrorEvent(message=report.message)]
    interrupt = Interrupt.open_in(report)
    result = Result(
        status=report.status,
        interrupt=interrupt,
        message=report.message,
        cart=report.cart,
        total=report.total,
        total_text=report.total_text,
    )
    finished = FinishedEvent(thread_id=thread_id, run_id=run_id, result=result)
    if not interrupt:
        if report.status == "aborted":
            finished.outcome = ag.RunFinishedCancelledOutcome()
        return [finished]
    asked = ag.Interrupt(
        id=interrupt.interrupt_id,
        reason=interrupt.reason,
        message=interrupt.question,
        response_schema={"type": "string", "examples": list(interrupt.options)},
    )
    finished.outcome = ag.RunFinishedInterruptOutcome(interrupts=[asked])
    waiting = WaitingHuman(thread_id=thread_id, **interrupt.model_dump())
    return [QuestionEvent(name="waiting_human", value=waiting), finished]
