"""An ADK agent whose request and answer are typed JSON, and the functions that call one."""

import re
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from typing import Any, TypeVar

from google.adk.agents.base_agent import BaseAgent
from google.adk.agents.invocation_context import InvocationContext
from google.adk.events.event import Event
from google.adk.runners import Runner
from google.adk.sessions.in_memory_session_service import InMemorySessionService
from google.adk.workflow import BaseNode
from google.genai import types
from pydantic import BaseModel, ValidationError

from goodfellow.core.errors import GoodfellowError, InputError, ModelError

M = TypeVar("M", bound=BaseModel)

_MAX_REASON_CHARS = 400
# ADK warns unless an app has the name of the folder that its agent comes from.
_APP, _USER = "agents", "goodfellow"


class TypedAgent(BaseAgent):
    """Reads the message as a `takes`, and answers with the JSON of what `work` makes of it."""

    takes: type[BaseModel]
    work: Callable[[Any], Awaitable[BaseModel]]

    async def _run_async_impl(self, ctx: InvocationContext) -> AsyncGenerator[Event, None]:
        try:
            event = message_event(await self.work(read_request(self.takes, ctx.user_content)))
        except GoodfellowError as error:
            event = _error_event(error)
        yield event.model_copy(update={"author": self.name, "invocation_id": ctx.invocation_id})


def message_event(message: BaseModel) -> Event:
    return Event(content=types.ModelContent(message.model_dump_json()))


def _error_event(error: GoodfellowError) -> Event:
    return Event(error_code=type(error).__name__, error_message=str(error))


def read_request(shape: type[M], content: types.Content | None) -> M:
    try:
        return shape.model_validate_json(_text_of(content))
    except ValidationError as error:
        raise InputError(f"The message must be JSON with the fields {', '.join(shape.model_fields)}.") from error


def read_answer(shape: type[M], text: str) -> M | None:
    """None if it is anything else. Models like to put JSON in a code fence."""
    try:
        return shape.model_validate_json(re.sub(r"\A```\w*|```\Z", "", text.strip()))
    except ValidationError:
        return None


def runner_for(agent: BaseNode) -> Runner:
    sessions = InMemorySessionService()
    if isinstance(agent, BaseAgent):
        return Runner(app_name=_APP, agent=agent, session_service=sessions)
    return Runner(app_name=_APP, node=agent, session_service=sessions)


async def replies(agent: BaseNode, message: str) -> AsyncGenerator[str, None]:
    """All that the agent says. It has a session of its own, so it knows only the message, as it would over A2A."""
    runner = runner_for(agent)
    session = await runner.session_service.create_session(app_name=runner.app_name, user_id=_USER)
    run = runner.run_async(user_id=_USER, session_id=session.id, new_message=types.UserContent(message))
    async with aclosing(run) as events:
        async for event in events:
            # A failure does not raise, and what comes with it must not be taken for an answer.
            if event.error_code or event.error_message:
                raise ModelError(_reason(agent, event))
            if text := _text_of(event.content):
                yield text


async def last_reply(agent: BaseNode, message: str) -> str:
    last = ""
    async with aclosing(replies(agent, message)) as texts:
        async for text in texts:
            last = text
    return last


async def ask(agent: BaseNode, message: BaseModel, shape: type[M]) -> M:
    if answer := read_answer(shape, await last_reply(agent, message.model_dump_json())):
        return answer
    raise ModelError(f"The {agent.name} agent's answer was not in the form agreed.")


def _text_of(content: types.Content | None) -> str:
    return "".join(part.text or "" for part in (content and content.parts) or ())


def _reason(agent: BaseNode, event: Event) -> str:
    reason = " ".join((event.error_message or "no reason was given").split())[:_MAX_REASON_CHARS].rstrip(".")
    if event.error_code == "A2A_CLIENT_ERROR":
        return f"The {agent.name} agent could not be called ({reason})."
    return f"{reason}."
