"""Many households at once, each playing a Live story in real time on one server with stand-in models."""

import asyncio
import json
import random
import sys
import tempfile
import time
from collections import defaultdict
from functools import cache
from pathlib import Path

import psutil
from websockets.asyncio.client import connect

from benchmarks import ROOT
from benchmarks.figures import spread
from benchmarks.server.stand_ins import COMMAND
from goodfellow.core.settings import Settings
from goodfellow.tales.moves.watch import MoveWatch
from goodfellow.wiring.store import database_from
from tests.support.server.serving import bearer, serving
from tests.support.tales.family import enrol
from tests.support.tales.figure import doing, standing
from tests.support.tales.scripted import sound

RATE_HZ, BLOCK_S = 48_000, 0.04
_SETTLED_BLOCKS, _JOINED_BLOCKS = 40, 10
"""As the page joins a long silence: see web/src/tales/audio/hush.ts."""
_ARRIVING_S = 20
_THINKING_S, _SPEAKING_S = 1.5, 1.0
_QUIET, _LOUD = sound(BLOCK_S, 0.001, RATE_HZ), sound(BLOCK_S, 0.5, RATE_HZ)

now = time.perf_counter


@cache
def _frames(move: str | None) -> tuple[list[tuple[float, dict]], int | None]:
    """Each frame with its time, and the number of the one that finishes the move."""
    poses, last = list(doing(move) if move else standing()), None
    watch = move and MoveWatch(move, "any")
    for number, pose in enumerate(poses if watch else ()):
        watch.feed([pose])
        if watch.done:
            last = number
            break
    return [(pose.t, pose.model_dump(mode="json")) for pose in poses], last


class Family:
    """A page and its child. It costs as little as it can, since it shares the machine with the server."""

    def __init__(self, waits_s: dict[str, list[float]], troubles: list[str]) -> None:
        self._waits_s, self._troubles = waits_s, troubles
        self._awaited: dict[str, tuple[str, float]] = {}
        self._lines: asyncio.Queue[dict] = asyncio.Queue()
        self._loud_blocks = 0
        self._move: dict | None = None
        self._act: asyncio.Task | None = None

    async def play(self, url: str, headers: dict) -> None:
        self._awaited["line_voiced"] = ("first_words", now())
        async with connect(url, additional_headers=headers, max_size=None, compression=None, open_timeout=60) as socket:
            self._socket = socket
            await self._send("mirror_opened", sample_rate_hz=RATE_HZ)
            await self._send("devices_changed", microphone=True, camera=True)
            devices = [asyncio.create_task(self._microphone()), asyncio.create_task(self._loudspeaker())]
            try:
                async for text in socket:
                    self._react(json.loads(text))
            finally:
                for task in filter(None, (*devices, self._act)):
                    task.cancel()

    def _react(self, message: dict) -> None:
        if awaited := self._awaited.pop(message["type"], None):
            self._waits_s[awaited[0]].append(now() - awaited[1])
        match message:
            case {"type": "line_voiced"}:
                self._lines.put_nowait(message)
            case {"type": "move_shown"}:
                self._move = message
            case {"type": "listening_began"}:
                self._begin(self._answer())
            case {"type": "watching_began", "challenge_id": challenge_id}:
                self._begin(self._moves(challenge_id))
            case {"type": "trouble_met", "message": trouble}:
                self._troubles.append(trouble)

    def _begin(self, act) -> None:
        if self._act:
            self._act.cancel()
        self._act = asyncio.create_task(act)

    async def _send(self, kind: str, **fields) -> None:
        await self._socket.send(json.dumps({"type": kind, **fields}))

    async def _microphone(self) -> None:
        due_s, quiet_blocks, held = now(), 0, b""
        while True:
            due_s += BLOCK_S
            await asyncio.sleep(due_s - now())
            if self._loud_blocks == 1:
                # From when it was due, so that a page which has fallen behind does not flatter the server.
                self._awaited["line_voiced"] = ("speech_to_reply", due_s)
            held += _LOUD if self._loud_blocks else _QUIET
            quiet_blocks = 0 if self._loud_blocks else quiet_blocks + 1
            self._loud_blocks = max(0, self._loud_blocks - 1)
            if quiet_blocks <= _SETTLED_BLOCKS or len(held) >= _JOINED_BLOCKS * len(_QUIET):
                await self._socket.send(held)
                held = b""

    async def _loudspeaker(self) -> None:
        while True:
            line = await self._lines.get()
            if voiced := line["sound"]:
                await asyncio.sleep(len(voiced["pcm16_base64"]) * 3 / 8 / voiced["sample_rate_hz"])
            await self._send("line_played", line_id=line["line_id"])

    async def _answer(self) -> None:
        await asyncio.sleep(_THINKING_S)
        self._loud_blocks = round(_SPEAKING_S / BLOCK_S)

    async def _moves(self, challenge_id: str) -> None:
        move, self._move, began_s = self._move, None, now()
        frames, last = _frames(move and move["move"])
        if move:
            await self._send("text_typed", text=move["magic_word"])
        for number, (t, pose) in enumerate(frames):
            await asyncio.sleep(began_s + t - now())
            if number == last:
                self._awaited["energy_changed"] = ("move_to_saved_reward", began_s + t)
            await self._send("poses_seen", challenge_id=challenge_id, poses=[pose | {"t": began_s + t}])


async def _all_at_once(url: str, server: psutil.Process, households: list[dict], seconds: float) -> dict:
    waits_s, troubles, dice = defaultdict(list), [], random.Random(0)
    address = f"ws{url.removeprefix('http')}/ws/puck_live/ada"

    async def keep_playing(headers: dict) -> None:
        await asyncio.sleep(dice.uniform(0, min(_ARRIVING_S, seconds)))
        while True:
            await Family(waits_s, troubles).play(f"{address}/{dice.getrandbits(64)}", headers)

    warming = asyncio.create_task(Family(defaultdict(list), []).play(f"{address}/warming", households[0]))
    await asyncio.sleep(5)
    warming.cancel()
    idle_mb = server.memory_info().rss / 1e6
    playing = [asyncio.create_task(keep_playing(headers)) for headers in households]
    await asyncio.sleep(min(_ARRIVING_S, seconds))
    server_s, pages_s = sum(server.cpu_times()[:2]), time.process_time()
    await asyncio.sleep(seconds)
    busy_mb = server.memory_info().rss / 1e6
    figures = {
        **{name: spread(times_s, 3) for name, times_s in sorted(waits_s.items())},
        "server_cores": round((sum(server.cpu_times()[:2]) - server_s) / seconds, 2),
        "pages_cores": round((time.process_time() - pages_s) / seconds, 2),
        "memory_mb": round(busy_mb),
        "memory_mb_a_story": round((busy_mb - idle_mb) / len(households), 2),
        "dropped": [repr(task.exception()) for task in playing if task.done()][:5],
        "troubles": sorted(set(troubles)),
    }
    for task in playing:
        task.cancel()
    await asyncio.gather(*playing, return_exceptions=True)
    return figures


def _at(stories: int, seconds: float) -> dict:
    with tempfile.TemporaryDirectory() as folder:
        with database_from(Settings(home=Path(folder) / "home")) as database:
            households = [bearer(database, f"load-{number}") for number in range(stories)]
            for number in range(stories):
                enrol(database.of(f"load-{number}"))
        limits = {"GOODFELLOW_MAX_STORIES": str(stories + 1), "PYTHONPATH": str(ROOT)}
        with serving(Path(folder), command=COMMAND, **limits) as server:
            figures = asyncio.run(_all_at_once(server.url, psutil.Process(server.process.pid), households, seconds))
            sys.stderr.write(server.errors()[-2000:])
    return figures


def _replies(figures: dict, seconds: float) -> dict:
    if "speech_to_reply" not in figures:
        faults = " ".join([*figures["dropped"], *figures["troubles"]])
        raise SystemExit(f"No story reached a reply to its child in {seconds:g} s. {faults or 'Raise --seconds.'}")
    return figures["speech_to_reply"]


def run(stories: int, seconds: float) -> dict:
    if stories < 1 or seconds <= 0:
        raise SystemExit("--stories and --seconds must be more than 0.")
    light, heavy = _at(max(1, stories // 10), seconds), _at(stories, seconds)
    reply, light_reply = _replies(heavy, seconds), _replies(light, seconds)
    return {
        "stories": {max(1, stories // 10): light, stories: heavy},
        "ten_times_over_once": {
            "reply_median": round(reply["median_s"] / light_reply["median_s"], 2),
            "reply_p95": round(reply["p95_s"] / light_reply["p95_s"], 2),
            "memory": round(heavy["memory_mb"] / light["memory_mb"], 2),
        },
    }
