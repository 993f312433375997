"""Pipecat's side of the `reply` benchmark: its environment, its llama.cpp server, and the listener on its socket.

It has the same weights, runtimes, threads and sampling as ours, and our system prompt for a short reply. Where the two
cannot be alike, it gets the lighter work: it has no gate, its prompt holds no earlier turns, and all of that prompt but
the child's words is in llama.cpp's cache before the child speaks. Any audio after the end of the speech counts as its
real reply.
"""

import asyncio
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from string import Template

import httpx
import psutil
from websockets.asyncio.client import connect

from benchmarks.tales.conversation.page import now
from benchmarks.tales.reply.turn import PATIENCE_S, Turn, answering
from goodfellow.core.cpu import threads_for_a_model
from goodfellow.core.settings import Settings
from goodfellow.llm import llama_host
from goodfellow.tales.data_files import read_toml
from goodfellow.tales.family.house_rules import HouseRules
from goodfellow.tales.live.narration import narrator
from goodfellow.voice.ports import HEARING_RATE_HZ, Samples
from goodfellow.weights.catalogue import Job
from goodfellow.weights.choice import choose_weights
from goodfellow.weights.hub import Hub
from goodfellow.wiring.loading import SHARE_CORES

PIPECAT = "pipecat-ai==1.15.0"
_EXTRAS = "[piper,websocket,whisper]"
_SHARED_RUNTIMES = ("ctranslate2", "faster-whisper", "onnxruntime", "piper-tts")


async def fetch_weights(settings: Settings) -> dict[str, str]:
    origin = settings.models_folder or Hub(settings.hub_url)
    names = {Job.HEARING: settings.hearing_model, Job.LANGUAGE: settings.language_model, Job.SPEAKING: settings.voice}
    return {
        job.name.lower(): str(await choose_weights(name, job, settings.cache / "models", origin).fetch())
        for job, name in names.items()
    }


def installed_python(cache: Path) -> Path:
    if not (uv := shutil.which("uv")):
        raise SystemExit("Pipecat is installed with uv, which was not found: run this as scripts/bench reply.")
    folder = cache / "peers" / PIPECAT.replace("==", "-")
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    wanted = [PIPECAT.replace("==", f"{_EXTRAS}=="), *(f"{name}=={version(name)}" for name in _SHARED_RUNTIMES)]
    making = [] if python.exists() else [["venv", "--clear", "--python", sys.executable, folder]]
    for command in (*making, ["pip", "install", "--python", python, *wanted]):
        # In the project's folder, uv would apply the project's own overrides.
        if subprocess.run([uv, "--quiet", *command], cwd=cache, stdout=sys.stderr, check=False).returncode:
            raise SystemExit(f"uv could not install {PIPECAT} in {folder}.")
    return python


def system_prompt() -> str:
    wording = read_toml(narrator.__package__, "prompts.toml")["replying"]
    return Template(wording["system"]).substitute(age=HouseRules().age)


class Pipecat:
    def __init__(self, connection, llama: httpx.AsyncClient, process_ids: list[int], log: Path) -> None:
        self._connection, self._llama, self._process_ids, self._log = connection, llama, process_ids, log
        self._turn, self._ends_s, self._replied = Turn(), 0.0, asyncio.Event()

    def processes(self) -> list[psutil.Process]:
        parents = [psutil.Process(process_id) for process_id in self._process_ids]
        return [process for parent in parents for process in (parent, *parent.children(recursive=True))]

    def errors(self) -> str:
        return self._log.read_text(encoding="utf-8")

    async def turn(self, samples: Samples, question: str) -> Turn:
        """Words that it makes out after its reply has begun are still added to the turn."""
        messages = [{"role": "system", "content": system_prompt()}, {"role": "assistant", "content": question}]
        await self._connection.send(json.dumps({"messages": messages}))
        reading = {"messages": [*messages, {"role": "user", "content": ""}], "max_tokens": 1, "cache_prompt": True}
        (await self._llama.post("/v1/chat/completions", json=reading)).raise_for_status()
        self._turn, self._replied = Turn(), asyncio.Event()
        async with answering(self._connection, samples) as self._ends_s:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._ends_s + PATIENCE_S - now()):
                    await self._replied.wait()
        self._replied.set()
        await self._hush()
        return self._turn

    async def listen(self) -> None:
        async for message in self._connection:
            waited_s = now() - self._ends_s
            match message if isinstance(message, bytes) else json.loads(message):
                case {"heard": text}:
                    self._turn.heard.append(text.strip())
                case {"voicing": text}:
                    self._turn.lines.append((round(waited_s, 2), text))
                case bytes() if self._replied.is_set():
                    await self._hush()
                case bytes() if waited_s > 0:
                    self._turn.model_s = waited_s
                    self._replied.set()

    async def _hush(self) -> None:
        await self._connection.send(json.dumps({"interrupt": True}))


@contextmanager
def _ordered(command: list, order: dict, log: Path, **environment: str) -> Iterator[tuple[int, str]]:
    """Runs a server that takes a line of JSON, and answers with one when it is ready. Gives its id and address."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    environment = os.environ | SHARE_CORES | environment
    with (
        log.open("wb") as errors,
        subprocess.Popen(command, stderr=errors, env=environment, cwd=log.parent, **pipes) as process,
    ):
        try:
            process.stdin.write(f"{json.dumps(order)}\n".encode())
            process.stdin.flush()
            answer = next((one for one in map(json.loads, process.stdout) if "gpu" not in one), {})
            if "address" not in answer:
                raise SystemExit(f"{command[-1]} did not start. {answer or log.read_text(encoding='utf-8')}")
            yield process.pid, answer["address"]
        finally:
            process.kill()


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@asynccontextmanager
async def pipecat(cache: Path, weights: dict[str, str], folder: Path) -> AsyncIterator[Pipecat]:
    bot = [installed_python(cache), "-P", Path(__file__).with_name("pipecat_bot.py")]
    threads, key, log = threads_for_a_model(), secrets.token_urlsafe(), folder / "pipecat.log"
    host, hosting = [sys.executable, "-P", "-m", llama_host.__name__], {"key": key, "threads": threads}
    loading = hosting | {"model": weights["language"], "use_gpu": False}
    with _ordered(host, loading, folder / "llama.log") as (llama_id, llama_url):
        order = weights | hosting | {"llama_url": llama_url, "port": _free_port(), "rate_hz": HEARING_RATE_HZ}
        order |= {"temperature": narrator._TEMPERATURE, "max_tokens": narrator._MAX_TOKENS, "patience_s": PATIENCE_S}
        # OMP_NUM_THREADS is the only way to tell its Whisper how many threads to use.
        with _ordered(bot, order, log, OMP_NUM_THREADS=str(threads), NO_PROXY="*", no_proxy="*") as (bot_id, address):
            signed = {"Authorization": f"Bearer {key}"}
            async with (
                httpx.AsyncClient(base_url=llama_url, headers=signed, timeout=300, trust_env=False) as llama,
                connect(address, proxy=None, ping_interval=None) as connection,
            ):
                theirs = Pipecat(connection, llama, [llama_id, bot_id], log)
                listening = asyncio.create_task(theirs.listen())
                try:
                    yield theirs
                finally:
                    listening.cancel()
