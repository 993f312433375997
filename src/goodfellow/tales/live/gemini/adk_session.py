"""A Live session through ADK's live runner.

The service's own turn-taking is off. Puck's ears say when a turn begins and ends, so the model never hears the
loudspeaker or the silence of a room, and speaks only when it is asked to.
"""

import asyncio
import logging
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import AbstractContextManager, aclosing, asynccontextmanager, contextmanager
from typing import Any
from urllib.parse import urlsplit

from google import genai
from google.adk.agents import LlmAgent
from google.adk.agents.run_config import RunConfig
from google.adk.events import Event
from google.adk.live import LiveRequestQueue
from google.adk.models import Gemini
from google.adk.models.base_llm_connection import BaseLlmConnection
from google.adk.models.llm_request import LlmRequest
from google.adk.runners import InMemoryRunner
from google.adk.tools.base_tool import BaseTool
from google.adk.tools.tool_context import ToolContext
from google.genai import errors, types
from websockets.exceptions import InvalidStatus

from goodfellow.core.errors import GoodfellowError, ModelError
from goodfellow.core.settings.values import is_loopback
from goodfellow.tales.live.gemini.port import Tool
from goodfellow.tales.live.gemini.turn import LiveTimeouts, ModelTurn
from goodfellow.tales.live.tasks import deadline, is_set_within
from goodfellow.voice.ports import HEARING_RATE_HZ

_VOICE = "Puck"
_SOUND_IN = f"audio/pcm;rate={HEARING_RATE_HZ}"
_BYTES_IN_A_MESSAGE = 2 * HEARING_RATE_HZ
_MAX_UNSENT, _MAX_UNSENT_FOR_A_FRAME = 100, 4
# ADK connects again at once, and for ever, to a service that accepts a connection and then drops it.
_MAX_CONNECTIONS, _WITHIN_S = 5, 30
_COMPRESS_AT_TOKENS, _COMPRESS_TO_TOKENS = 32_000, 16_000


def live_client(base_url: str, key: str) -> genai.Client:
    # A failure reaches the grown-up as one sentence, and ADK would add a traceback.
    for module in ("live._live_llm_flow", "runners"):
        logging.getLogger(f"google_adk.google.adk.{module}").setLevel(logging.CRITICAL)
    direct = {"proxy": None} if is_loopback(urlsplit(base_url).hostname or "") else None
    options = types.HttpOptions(base_url=base_url, api_version="v1beta", async_client_args=direct)
    return genai.Client(api_key=key, vertexai=False, http_options=options)


class AdkSession:
    def __init__(
        self, client: genai.Client, model_id: str, timeouts: LiveTimeouts, instruction: str, tools: Sequence[Tool]
    ) -> None:
        self._timeouts = timeouts
        self._agent = LlmAgent(
            name="puck",
            model=_WatchedGemini(model=model_id, client=client, watch=self._connected),
            # ADK would take braces in a plain string for a template.
            instruction=lambda _context: instruction,
            tools=[_AskingTool(tool, lambda: self._turn) for tool in tools],
        )
        # For these ADK sends text as history, where a whole turn would be answered before the sound that follows it.
        self._is_second_generation = "gemini-2" in model_id
        self._outbox = _Outbox()
        self._running: asyncio.Task[None] | None = None
        self._connection: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._connected_at_s: deque[float] = deque(maxlen=_MAX_CONNECTIONS)
        self._asking = asyncio.Lock()
        self._turn = self._spoken_to = ModelTurn(timeouts)
        self._floor_is_free = asyncio.Event()
        self._in_activity = self._old_turn_is_ending = self._remembers = self._closed = False

    async def open(self) -> None:
        async with deadline(self._timeouts.answer_s, ModelError("Google did not answer the connection in time.")):
            while not self._connection.done():
                if self._closed:
                    raise ModelError("its session has been closed.")
                if not self._running or self._running.done():
                    self._running = asyncio.create_task(self._run())
                    self._running.add_done_callback(lambda ended: ended.cancelled() or ended.exception())
                running = self._running
                await asyncio.wait([running, self._connection], return_when=asyncio.FIRST_COMPLETED)
                if running.done() and not running.cancelled():
                    running.result()

    async def ask(self, note: str, *, recap: str = "", pcm16: bytes = b"") -> ModelTurn:
        async with self._asking:
            self._turn.give_way()
            while not self._in_activity or not self._floor_is_free.is_set():
                await self.open()
                await self._take_the_floor()
            if self._outbox.unsent > _MAX_UNSENT:
                raise ModelError("Google has stopped taking what is sent to it.")
            turn = self._turn = ModelTurn(self._timeouts)
            text = note if self._remembers else f"{recap}\n{note}".strip()
            self._outbox.send_content(types.UserContent(text), partial=self._is_second_generation)
            for start in range(0, len(pcm16), _BYTES_IN_A_MESSAGE):
                self._spoken_to = turn
                piece = pcm16[start : start + _BYTES_IN_A_MESSAGE]
                self._outbox.send_realtime(types.Blob(data=piece, mime_type=_SOUND_IN))
            self._outbox.send_activity_end()
            self._in_activity, self._remembers = False, True
            self._floor_is_free.clear()
            return turn

    async def show(self, jpeg: bytes) -> None:
        await self.open()
        if self._outbox.unsent <= _MAX_UNSENT_FOR_A_FRAME:
            self._outbox.send_realtime(types.Blob(data=jpeg, mime_type="image/jpeg"))

    async def forget(self) -> None:
        if running := self._running:
            self._turn.give_way()
            self._lose_connection()
            self._connected_at_s.clear()
            self._running = None
            running.cancel()
            # Closing a dead socket takes ten seconds, and needs nothing more of us.
            await asyncio.wait([running], timeout=self._timeouts.give_way_s)

    async def aclose(self) -> None:
        self._closed = True
        await self.forget()

    async def _take_the_floor(self) -> None:
        """A turn has no id, so the one that is interrupted must have ended before the next can begin."""
        if not self._in_activity:
            self._in_activity = True
            self._outbox.send_activity_start()
        await is_set_within(self._floor_is_free, self._timeouts.give_way_s)
        self._floor_is_free.set()

    async def _run(self) -> None:
        """Raises ModelError only if the session never began. One that is lost later can be begun again."""
        self._outbox, first_connection = _Outbox(), self._connection
        runner = InMemoryRunner(self._agent)
        session = await runner.session_service.create_session(app_name=runner.app_name, user_id="child")
        events = runner.run_live(
            user_id="child", session_id=session.id, live_request_queue=self._outbox, run_config=_run_config()
        )
        try:
            async with aclosing(events):
                async for event in events:
                    self._follow(event)
        except ModelError:
            raise
        # The SDK, its socket library and the system each have their own errors, and all mean the same here.
        except Exception as error:
            if not first_connection.done():
                raise _refusal(error) from error
        if not first_connection.done():
            raise ModelError("Google closed the connection at once.")

    @contextmanager
    def _connected(self, resumed: bool) -> Iterator[None]:
        self._connected_at_s.append(now_s := time.monotonic())
        if len(self._connected_at_s) == _MAX_CONNECTIONS and now_s - self._connected_at_s[0] < _WITHIN_S:
            raise ModelError("Google keeps dropping the connection.")
        self._remembers &= resumed
        self._outbox.clear()
        self._floor_is_free.set()
        connection = self._connection
        connection.set_result(None)
        try:
            yield
        finally:
            if self._connection is connection:
                self._lose_connection()

    def _lose_connection(self) -> None:
        self._turn.spoil()
        self._outbox.clear()
        self._in_activity = self._old_turn_is_ending = False
        self._floor_is_free.set()
        self._connection = asyncio.get_running_loop().create_future()

    def _follow(self, event: Event) -> None:
        turn = self._turn
        if (heard := event.input_transcription) and heard.finished and heard.text:
            self._spoken_to.add_heard(heard.text)
        # A finished transcript repeats all of its pieces.
        if (said := event.output_transcription) and said.finished:
            turn.end_words()
        elif said:
            turn.add_words(said.text or "")
        for part in (event.content and event.content.parts) or ():
            self._follow_part(part)
        # Only we interrupt, so word of it that comes after we have asked again is about the turn before.
        if event.interrupted and not self._in_activity:
            self._old_turn_is_ending = True
            turn.begin_again()
        if event.turn_complete and event.interaction_status != types.InteractionStatus.IN_PROGRESS:
            self._end_turn()

    def _end_turn(self) -> None:
        if not self._old_turn_is_ending:
            self._turn.end_turn()
            self._floor_is_free.set()
        self._old_turn_is_ending = False

    def _follow_part(self, part: types.Part) -> None:
        if part.inline_data and part.inline_data.data:
            self._turn.add_sound(part.inline_data.data)
        elif part.function_call:
            self._turn.note_tool_call()
        if part.inline_data or part.function_response:
            self._floor_is_free.clear()


class _WatchedGemini(Gemini):
    """ADK resumes a session by itself, but does not say so, and the turn that was under way is lost."""

    watch: Callable[[bool], AbstractContextManager[None]]

    @asynccontextmanager
    async def connect(self, llm_request: LlmRequest) -> AsyncIterator[BaseLlmConnection]:
        resumption = llm_request.live_connect_config.session_resumption
        async with super().connect(llm_request) as connection:
            with self.watch(bool(resumption and resumption.handle)):
                yield connection


class _Outbox(LiveRequestQueue):
    @property
    def unsent(self) -> int:
        return self._queue.qsize()

    def clear(self) -> None:
        while not self._queue.empty():
            self._queue.get_nowait()


class _AskingTool(BaseTool):
    def __init__(self, tool: Tool, current_turn: Callable[[], ModelTurn]) -> None:
        super().__init__(name=tool.name, description=tool.description)
        self._tool = tool
        self._current_turn = current_turn

    def _get_declaration(self) -> types.FunctionDeclaration:
        argument = self._tool.argument
        text = types.Schema(type=types.Type.STRING, enum=list(self._tool.options) or None)
        parameters = types.Schema(type=types.Type.OBJECT, properties={argument: text}, required=[argument])
        return types.FunctionDeclaration(name=self.name, description=self.description, parameters=parameters)

    async def run_async(self, *, args: dict[str, Any], tool_context: ToolContext) -> dict[str, str]:
        turn, given = self._current_turn(), args.get(self._tool.argument)
        try:
            ruling = await self._tool.rule(given.strip() if isinstance(given, str) else "")
        except GoodfellowError:
            return {"status": "refused", "note": "That cannot be checked just now."}
        if ruling.deed:
            turn.deeds.append(ruling.deed)
        return {"status": ruling.status, "note": ruling.note}


def _run_config() -> RunConfig:
    return RunConfig(
        response_modalities=[types.Modality.AUDIO],
        speech_config=types.SpeechConfig(
            voice_config=types.VoiceConfig(prebuilt_voice_config=types.PrebuiltVoiceConfig(voice_name=_VOICE))
        ),
        input_audio_transcription=types.AudioTranscriptionConfig(),
        output_audio_transcription=types.AudioTranscriptionConfig(),
        realtime_input_config=types.RealtimeInputConfig(
            automatic_activity_detection=types.AutomaticActivityDetection(disabled=True),
            # By default, pictures count only while someone speaks, and a child moves in silence.
            turn_coverage=types.TurnCoverage.TURN_INCLUDES_AUDIO_ACTIVITY_AND_ALL_VIDEO,
        ),
        # Without these two, a session ends after two minutes of video, or with its first connection.
        context_window_compression=types.ContextWindowCompressionConfig(
            trigger_tokens=_COMPRESS_AT_TOKENS, sliding_window=types.SlidingWindow(target_tokens=_COMPRESS_TO_TOKENS)
        ),
        session_resumption=types.SessionResumptionConfig(),
    )


def _refusal(error: Exception) -> ModelError:
    """The service's own words are left out, since they may quote the request."""
    if isinstance(error, errors.APIError | InvalidStatus):
        code = error.code if isinstance(error, errors.APIError) else error.response.status_code
        return ModelError(f"Google refused the connection ({code}): check GOOGLE_API_KEY, its quota, and MODEL_ID.")
    return ModelError("Google cannot be reached: check the connection.")
