"""One agent as an A2A server."""

import asyncio
from collections.abc import Sequence
from contextvars import ContextVar
from importlib.metadata import version
from typing import Any

from a2a import types
from a2a.server.agent_execution import RequestContext
from a2a.server.context import ServerCallContext
from a2a.server.events import Event as A2AEvent
from a2a.server.events import EventQueue
from a2a.server.request_handlers.response_helpers import agent_card_to_dict
from a2a.server.tasks import InMemoryTaskStore
from a2a.utils.constants import AGENT_CARD_WELL_KNOWN_PATH, TERMINAL_TASK_STATES
from google.adk.a2a.converters.event_converter import convert_event_to_a2a_events
from google.adk.a2a.converters.request_converter import convert_a2a_request_to_agent_run_request
from google.adk.a2a.executor.a2a_agent_executor import A2aAgentExecutor
from google.adk.a2a.executor.config import A2aAgentExecutorConfig
from google.adk.a2a.utils.agent_to_a2a import to_a2a
from google.adk.agents.base_agent import BaseAgent
from google.adk.events.event import Event
from google.adk.events.event_actions import EventActions
from google.adk.runners import Runner
from google.adk.workflow import Workflow
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from goodfellow.core.telemetry import continuing
from goodfellow.tales.story.agents.typed_agent import runner_for
from goodfellow.tales.story.remote.callers import BearerOnly, Callers

_MAX_BODY_BYTES = 64 * 1024

_hung_up: ContextVar[asyncio.Event] = ContextVar("hung_up")


def agent_app(agent: BaseAgent | Workflow, callers: Sequence[Callers], public_url: str | None) -> ASGIApp:
    """The card is for anyone to read. Everything else needs a token."""

    async def show_card(request: Request) -> JSONResponse:
        # A client refuses a card that names another origin than it came from, even localhost for 127.0.0.1.
        return JSONResponse(agent_card_to_dict(_card(agent, public_url or str(request.base_url))))

    app = to_a2a(
        agent,
        agent_card=_card(agent, public_url or "/"),
        runner=runner_for(agent),
        task_store=_UnansweredTasks(),
        agent_executor_factory=_Executor,
    )
    # ADK adds its own routes at start-up, so this one comes first.
    app.add_route(AGENT_CARD_WELL_KNOWN_PATH, show_card)
    app.max_body_size = _MAX_BODY_BYTES
    return BearerOnly(_NoticingHangUps(_in_callers_trace(app)), callers, public=[AGENT_CARD_WELL_KNOWN_PATH])


def _in_callers_trace(app: ASGIApp) -> ASGIApp:
    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        with continuing(Headers(raw=scope.get("headers", []))):
            await app(scope, receive, send)

    return answer


def _card(agent: BaseAgent | Workflow, url: str) -> types.AgentCard:
    bearer = types.HTTPAuthSecurityScheme(scheme="bearer", description="A Google identity token, or the shared secret.")
    return types.AgentCard(
        name=agent.name,
        description=agent.description,
        version=version("goodfellow"),
        supported_interfaces=[types.AgentInterface(url=url, protocol_binding="JSONRPC", protocol_version="1.0")],
        capabilities=types.AgentCapabilities(streaming=True),
        security_schemes={"bearer": types.SecurityScheme(http_auth_security_scheme=bearer)},
        security_requirements=[types.SecurityRequirement(schemes={"bearer": types.StringList()})],
        default_input_modes=["text/plain"],
        default_output_modes=["text/plain"],
        skills=[types.AgentSkill(id=agent.name, name=agent.name, description=agent.description, tags=["stories"])],
    )


class _UnansweredTasks(InMemoryTaskStore):
    """A task holds a child's wish, so it is forgotten as soon as it ends."""

    async def save(self, task: types.Task, context: ServerCallContext) -> None:
        await super().save(task, context)
        if task.status.state in TERMINAL_TASK_STATES:
            await self.delete(task.id, context)
            # A request that cancels a task reads it back for its answer. This lasts only as long as the request.
            context.state[f"ended {task.id}"] = task

    async def get(self, task_id: str, context: ServerCallContext) -> types.Task | None:
        return await super().get(task_id, context) or context.state.get(f"ended {task_id}")


class _NoticingHangUps:
    """A2A lets a task outlive its caller. Here it would only keep the model from the next child."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        hung_up, answered = asyncio.Event(), False
        _hung_up.set(hung_up)

        async def send_and_note(message: Message) -> None:
            nonlocal answered
            answered = message["type"] == "http.response.body" and not message.get("more_body")
            await send(message)

        async def receive_and_note() -> Message:
            message = await receive()
            if message["type"] == "http.disconnect" and not answered:
                hung_up.set()
            return message

        await self._app(scope, receive_and_note, send_and_note)


def _without_state(event: Event, *others: Any) -> list[A2AEvent]:
    """ADK sends each change of session state along with an event, and the state holds text that is not yet gated."""
    return convert_event_to_a2a_events(event.model_copy(update={"actions": EventActions()}), *others)


class _Executor(A2aAgentExecutor):
    def __init__(self, runner: Runner) -> None:
        super().__init__(runner=runner, config=A2aAgentExecutorConfig(event_converter=_without_state))
        self._own_runner = runner

    async def execute(self, context: RequestContext, event_queue: EventQueue) -> None:
        async def cancel_on_hang_up() -> None:
            await _hung_up.get().wait()
            await self.cancel(context, event_queue)

        watching = asyncio.create_task(cancel_on_hang_up())
        try:
            await super().execute(context, event_queue)
        finally:
            watching.cancel()
            await self._forget(context)

    async def _forget(self, context: RequestContext) -> None:
        """ADK would keep every session for as long as the server runs."""
        run = convert_a2a_request_to_agent_run_request(context)
        await self._own_runner.session_service.delete_session(
            app_name=self._own_runner.app_name, user_id=run.user_id or "", session_id=run.session_id or ""
        )
