"""AG-UI's own RunAgentInput, as another way to order, answer or abort."""

from typing import Annotated, Any

from ag_ui import core as ag
from fastapi import HTTPException
from pydantic import BeforeValidator, Field, ValidatorFunctionWrapHandler, WrapValidator

from goodfellow.core.errors import InputError
from goodfellow.kiosk.routes.shop import Shop
from goodfellow.kiosk.wire.agent import MAX_RESPONSE_CHARACTERS, Choices, Id, StartBody, ThreadId


class RunInput(ag.RunAgentInput):
    """AG-UI's RunAgentInput. The last user message is the order, and `resume` answers a question."""

    thread_id: Annotated[ThreadId, Field(min_length=1)]
    run_id: Id
    forwarded_props: Annotated[Choices | None, BeforeValidator(lambda props: props or None)] = None
    resume: Annotated[list[ag.ResumeEntry] | None, Field(max_length=1)] = None


def _whichever_was_meant(body: Any, _either: ValidatorFunctionWrapHandler) -> StartBody | RunInput:
    # Left to try both, Pydantic would complain of the one that was not meant.
    is_run_input = isinstance(body, dict) and "instruction" not in body and not {"messages", "runId"}.isdisjoint(body)
    return (RunInput if is_run_input else StartBody).model_validate(body)


EitherStart = Annotated[StartBody | RunInput, WrapValidator(_whichever_was_meant)]


async def begin_run(asked: RunInput, shop: Shop) -> int:
    """The number of the event before the run."""
    threads, thread_id, run_id = shop.threads, asked.thread_id, asked.run_id
    found = await shop.order_if_any(thread_id)
    if asked.resume:
        (entry,) = asked.resume
        if entry.status == "cancelled":
            return await threads.abort(thread_id, entry.interrupt_id, run_id)
        return await threads.say(thread_id, _answer_in(entry.payload), entry.interrupt_id, run_id)
    words = _last_words(asked)
    if found and found.session.status == "running":
        raise HTTPException(409, "A run is under way on this thread: wait for its end, or use /agent/respond.")
    if found and found.session.waiting_human:
        return await threads.say(thread_id, _answer_in(words), None, run_id)
    return await threads.start(shop.request(words, asked.forwarded_props or Choices()), thread_id, run_id)


def _last_words(asked: RunInput) -> str:
    contents = [message.content for message in asked.messages if isinstance(message, ag.UserMessage)]
    if not contents:
        raise InputError("The messages hold no order: add one whose role is user.")
    last = contents[-1]
    return _text(last if isinstance(last, str) else " ".join(part.text for part in last if part.type == "text"))


def _answer_in(payload: object) -> str:
    if isinstance(payload, dict):
        payload = payload.get("response", payload.get("approved"))
    if isinstance(payload, bool):
        return "yes" if payload else "no"
    if not isinstance(payload, str):
        raise InputError("The payload of a resume must be the answer, as a string.")
    if len(payload) > MAX_RESPONSE_CHARACTERS:
        raise InputError(f"The answer has {len(payload):,} characters, and the limit is {MAX_RESPONSE_CHARACTERS}.")
    return _text(payload)


def _text(words: str) -> str:
    # JSON can spell half of a character, which cannot be saved.
    return words.encode(errors="ignore").decode().strip()
