"""A GGUF model on llama.cpp's server.

The server runs in a child process, so that a damaged file or a lack of memory ends only that process.
It listens on loopback and answers only to a key that this object made.
"""

import asyncio
import json
import secrets
import ssl
import sys
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing, suppress
from pathlib import Path

import httpx

from goodfellow.core.errors import ModelError, SetupError
from goodfellow.core.gpu import GpuChoice
from goodfellow.core.telemetry import spanned
from goodfellow.llm import llama_host
from goodfellow.llm.port import JsonSchema, Message

LOAD_TIMEOUT_S = 600
PIECE_TIMEOUT_S = 300
"""Long enough to read a full context on a busy machine."""
STUCK_S = 60
"""A server at work still gives an account of itself between batches. One that does not for this long is ended."""


class LlamaModel:
    def __init__(self, model: Path, threads: int, stuck_s: float = STUCK_S, *, use_gpu: bool = False) -> None:
        self._threads = threads
        self._model = model
        self._name = model.parent.name if model.stem == "model" else model.stem
        self._gpu = GpuChoice(self._name, use_gpu=use_gpu)
        self._stuck_s = stuck_s
        self._open_requests = 0
        self._watching: asyncio.Task[None] | None = None
        self._key = secrets.token_urlsafe()
        self._process: asyncio.subprocess.Process | None = None
        self._address = ""
        self._starting = asyncio.Lock()
        self._client = httpx.AsyncClient(
            headers={"Authorization": f"Bearer {self._key}"},
            timeout=PIECE_TIMEOUT_S,
            limits=httpx.Limits(max_connections=16, max_keepalive_connections=0),
            # Prompts must not go to a proxy.
            trust_env=False,
            # Plain HTTP has no use for the certificates that are slow to load by default.
            verify=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
        )

    async def start(self) -> None:
        """Load the model unless it is running. Every request does this first, so a server that died comes back."""
        async with self._starting:
            if self._client.is_closed:
                raise ModelError("The language model has been shut down.")
            if self._process and self._process.returncode is None:
                return
            try:
                self._address = await self._launch()
            except BaseException:
                await self._stop()
                raise

    async def aclose(self) -> None:
        if self._watching:
            self._watching.cancel()
            await asyncio.wait([self._watching])
        await self._client.aclose()
        await self._stop()

    def stream(
        self, messages: Sequence[Message], *, max_tokens: int, temperature: float, schema: JsonSchema | None = None
    ) -> AsyncGenerator[str, None]:
        return spanned("model.language", self._reply(messages, max_tokens, temperature, schema), model=self._name)

    async def _reply(
        self, messages: Sequence[Message], max_tokens: int, temperature: float, schema: JsonSchema | None
    ) -> AsyncGenerator[str, None]:
        await self.start()
        server = self._process
        request = {
            "messages": [{"role": message.role, "content": _defused(message.text)} for message in messages],
            "max_tokens": max_tokens,
            "temperature": temperature,
            "cache_prompt": True,
            "stream": True,
            # A closed connection is noticed when it is written to, and otherwise only once a second.
            "return_progress": True,
        }
        if schema:
            request["response_format"] = {"type": "json_schema", "json_schema": {"schema": schema}}
        self._open_requests += 1
        if not self._watching or self._watching.done():
            self._watching = asyncio.create_task(self._end_if_stuck())
        try:
            # The server drops its work on a request when the connection closes.
            async with self._client.stream("POST", f"{self._address}/v1/chat/completions", json=request) as response:
                if response.is_error:
                    raise _refusal(json.loads(await response.aread())["error"])
                async for line in response.aiter_lines():
                    if piece := _piece_in(line):
                        yield piece
        except httpx.PoolTimeout as error:
            raise ModelError("The language model has too many requests waiting: try again.") from error
        except httpx.HTTPError as error:
            # Another request may have met the same fault and started a new server already.
            if self._process is server:
                self._gpu.fall_back("its server stopped answering")
                await self._stop()
            raise ModelError("The language model stopped answering, perhaps for lack of memory: try again.") from error
        finally:
            self._open_requests -= 1

    async def warm(self, messages: Sequence[Message]) -> None:
        # Some chat templates refuse a conversation in which the user has not spoken.
        ending = [] if messages and messages[-1].role != "system" else [Message("user", "")]
        async with aclosing(self.stream([*messages, *ending], max_tokens=1, temperature=0)) as pieces:
            async for _ in pieces:
                pass

    async def _end_if_stuck(self) -> None:
        """Outlives the requests, whose callers give up sooner: else a server that hangs would never be replaced."""
        while True:
            await asyncio.sleep(self._stuck_s / 10)
            server = self._process
            try:
                await self._client.get(f"{self._address}/slots", timeout=self._stuck_s)
            except (httpx.ReadTimeout, httpx.ConnectTimeout):
                if self._process is server:
                    await self._stop()
            except httpx.PoolTimeout:
                continue
            except httpx.HTTPError:
                pass  # It has died, which the next request mends.
            if not self._open_requests:
                return

    async def _launch(self) -> str:
        try:
            return await self._launch_once()
        except ModelError:
            if not self._gpu.fall_back("it could not be loaded"):
                raise
        await self._stop()
        return await self._launch_once()

    async def _launch_once(self) -> str:
        self._process = process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", llama_host.__name__),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,
        )
        assert process.stdin
        assert process.stdout
        order = {"model": str(self._model), "key": self._key, "threads": self._threads, "use_gpu": self._gpu.use_gpu}
        process.stdin.write(f"{json.dumps(order)}\n".encode())
        try:
            async with asyncio.timeout(LOAD_TIMEOUT_S):
                answer = json.loads(await process.stdout.readline())
                if "gpu" in answer:
                    self._gpu.use_gpu = bool(answer["gpu"])
                    answer = json.loads(await process.stdout.readline())
        except (TimeoutError, json.JSONDecodeError) as error:
            raise ModelError(f"{self._model.name} is damaged, or too large for this machine's memory.") from error
        if "problem" in answer:
            raise SetupError(answer["problem"])
        return str(answer["address"])

    async def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate(b"")


def _defused(text: str) -> str:
    """llama.cpp would read a marker such as <|im_end|> in someone's words as the end of their turn."""
    return text.replace("<|", "< |").encode(errors="replace").decode()


def _piece_in(line: str) -> str | None:
    if not line.startswith("data: {"):
        return None
    event = json.loads(line.removeprefix("data: "))
    if "error" in event:
        raise _refusal(event["error"])
    return "".join(choice["delta"].get("content") or "" for choice in event["choices"])


def _refusal(error: dict[str, str]) -> ModelError:
    if error.get("type") == "exceed_context_size_error":
        return ModelError(f"The prompt is longer than the language model's {llama_host.CONTEXT_TOKENS:,} tokens.")
    # What follows a colon may quote the text, and this sentence is logged.
    reason = " ".join(error["message"].partition(":")[0].split()).rstrip(".")
    return ModelError(f"The language model refused the request: {reason}.")
