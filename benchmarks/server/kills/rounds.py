"""Start a server, let children and customers loose on it, kill it, and start the next."""

import asyncio
import os
import random
import re
import tempfile
import time
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import httpx
from websockets.exceptions import WebSocketException

from benchmarks import ROOT
from benchmarks.server.kills.ledger import Ledger
from benchmarks.server.kills.orders import Till
from benchmarks.server.kills.server import COMMAND
from benchmarks.server.kills.stories import Child, tale
from goodfellow.store.database import FILE_NAME
from tests.support.store.local import open_store
from tests.support.tales.family import enrol

CHILDREN, TILLS = ("ada", "ben"), ("door", "window")
MOST_MOMENTS = {"tales": 40, "kiosk": 40}
"""A kill comes after up to so many messages and touches in one of the apps, and up to `MOST_DELAY_S` more."""
MOST_DELAY_S = 0.02
PATIENCE_S = 120

_SERVER_GONE = (httpx.TransportError, WebSocketException, OSError)


class Scene:
    def __init__(self, folder: Path, seed: int) -> None:
        self.ledger, self.home, self.log = Ledger(), folder / "home", folder / "server.log"
        self.children = [Child(name, self.ledger, random.Random(f"{seed} {name}")) for name in CHILDREN]
        self.tills = [Till(name, self.ledger, random.Random(f"{seed} {name}")) for name in TILLS]
        self._environment: dict[str, str] = {}
        self._next: asyncio.subprocess.Process | None = None

    @asynccontextmanager
    async def set_for(self, stories: int):
        with open_store(self.home) as store:
            for child in self.children:
                enrol(store, child.name)
                for number in range(stories):
                    store.stories.save(child.name, f"story-{number}", tale().model_dump_json(), finished=False)
        async with AsyncExitStack() as stack:
            devices = []
            for till in self.tills:
                far_end = await stack.enter_async_context(await asyncio.start_server(till.be_worked, "127.0.0.1", 0))
                devices.append(f"{till.name}=adb:{far_end.sockets[0].getsockname()[1]}")
            self._environment = {
                "GOODFELLOW_HOME": str(self.home),
                "GOODFELLOW_DEVICES": ",".join(devices),
                "GOODFELLOW_MAX_STORIES": str(2 * len(CHILDREN)),
                "PYTHONPATH": str(ROOT),
                "STAND_IN_PACE": "0",
            }
            try:
                yield self
            finally:
                await _kill(self._next)

    @asynccontextmanager
    async def serving(self, *, is_last: bool = False):
        """A client, and the server's process, which is killed at the end."""
        process, self._next = self._next or await self._spawn(), None
        try:
            process.stdin.write(b"go\n")
            self._next = None if is_last else await self._spawn()
            if not (address := re.search(r"http://\S+", (await process.stdout.readline()).decode())):
                raise RuntimeError(self.log.read_text(encoding="utf-8"))
            async with httpx.AsyncClient(base_url=address[0], trust_env=False, timeout=PATIENCE_S) as client:
                yield client, process
        finally:
            await _kill(process)

    async def _spawn(self) -> asyncio.subprocess.Process:
        # Anything else of Goodfellow's could name a store that is in real use.
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("GOODFELLOW_")}
        pipe, arguments = asyncio.subprocess.PIPE, (*COMMAND, "--no-browser", "--port", "0")
        with self.log.open("ab") as log:
            return await asyncio.create_subprocess_exec(
                *arguments, cwd=self.home, env=inherited | self._environment, stdin=pipe, stdout=pipe, stderr=log
            )


async def _kill(process: asyncio.subprocess.Process | None) -> None:
    if process and process.returncode is None:
        process.kill()
        await process.wait()


async def _round(scene: Scene, dice: random.Random, most_each: int) -> None:
    app, delay_s = dice.choice(list(MOST_MOMENTS)), dice.uniform(0, MOST_DELAY_S)
    is_killed = False

    async def until_the_kill(player: Child | Till, client: httpx.AsyncClient) -> None:
        try:
            await player.play(client, most_each)
        except _SERVER_GONE:
            if not is_killed:
                raise

    async with asyncio.timeout(PATIENCE_S), scene.serving() as (client, process), asyncio.TaskGroup() as playing:
        for player in (*scene.children, *scene.tills):
            playing.create_task(until_the_kill(player, client))
        await scene.ledger.moments(app, dice.randint(1, MOST_MOMENTS[app]))
        await asyncio.sleep(delay_s)
        is_killed = True
        await _kill(process)


async def _last_round(scene: Scene) -> None:
    """Whatever was in hand is finished, and then, after one more kill, everything is looked at again."""
    players = (*scene.children, *scene.tills)
    async with asyncio.timeout(PATIENCE_S), scene.serving() as (client, _):
        await asyncio.gather(*(player.play(client, 0) for player in players))
    async with scene.serving(is_last=True) as (client, _):
        await asyncio.gather(*(till.play(client, 0) for till in scene.tills))
        for child in scene.children:
            await child.audit(client, child.stories)


async def _measure(folder: Path, kills: int, seed: int, forgetful: bool) -> dict:
    dice, most_each = random.Random(seed), 5 * kills + 20
    async with Scene(folder, seed).set_for(stories=most_each) as scene:
        for _ in range(kills):
            await _round(scene, dice, most_each)
            if forgetful:
                (scene.home / f"{FILE_NAME}-wal").unlink(missing_ok=True)
        await _last_round(scene)
    return scene.ledger.figures() | {"tracebacks": scene.log.read_text(encoding="utf-8").count("Traceback")}


def run(kills: int, seed: int, forgetful: bool = False) -> dict:
    """A `forgetful` disk loses SQLite's log at each kill, which the judge must notice."""
    began_s = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        figures = asyncio.run(_measure(Path(folder), kills, seed, forgetful))
    return {"kills": kills, "seed": seed, **figures, "minutes": round((time.monotonic() - began_s) / 60, 1)}
