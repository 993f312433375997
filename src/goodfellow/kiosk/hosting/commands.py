"""A person's answer, abort or stop, as JSON that can be sent to whichever server has the order."""

from collections.abc import Awaitable, Callable
from typing import Literal

from fastapi import HTTPException
from pydantic import BaseModel, ValidationError

from goodfellow.core.errors import GoodfellowError, InputError


class Command(BaseModel):
    format: Literal[1] = 1
    kind: Literal["say", "abort", "stop"]
    words: str = ""
    question_id: str | None = None
    run_id: str | None = None


class _Outcome(BaseModel):
    format: Literal[1] = 1
    before_run: int | None = None
    """None if nothing was done."""
    refusal: tuple[int, str] | None = None


async def reply_to(carry_out: Callable[[Command], Awaitable[int | None]], letter: str) -> str:
    try:
        outcome = _Outcome(before_run=await carry_out(Command.model_validate_json(letter)))
    except HTTPException as error:
        outcome = _Outcome(refusal=(error.status_code, error.detail))
    except GoodfellowError as error:
        outcome = _Outcome(refusal=(422 if isinstance(error, InputError) else 503, str(error)))
    except ValidationError:
        outcome = _Outcome(refusal=(503, "The server that has this order runs an older Goodfellow: try again later."))
    return outcome.model_dump_json()


def outcome_in(reply: str) -> int | None:
    """What `carry_out` gave on the other server, or raised."""
    outcome = _Outcome.model_validate_json(reply)
    if outcome.refusal:
        raise HTTPException(*outcome.refusal)
    return outcome.before_run
