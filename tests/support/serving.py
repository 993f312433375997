"""The real server on a real socket, as a process or in the test's own event loop."""

import asyncio
import os
import re
import subprocess
import sys
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

from goodfellow.server.app import create_app
from goodfellow.server.listening import Loaded, Server, address_of, listen

GOODFELLOW = (sys.executable, "-m", "goodfellow")


@dataclass(frozen=True)
class RunningServer:
    url: str
    home: Path
    process: subprocess.Popen
    log: Path

    def errors(self):
        """What it has written to standard error."""
        return self.log.read_text(encoding="utf-8")


@contextmanager
def serving(folder, *, command=GOODFELLOW, arguments=("--no-browser",), **environment):
    """Serve on a free port, with the home and the log in `folder`. Keywords are environment variables."""
    home, log = folder / "home", folder / "server.log"
    with (
        log.open("wb") as errors,
        subprocess.Popen(
            [*command, *arguments, "--port", "0"],
            cwd=folder,
            env=os.environ | {"GOODFELLOW_HOME": str(home)} | environment,
            stdout=subprocess.PIPE,
            stderr=errors,
            encoding="utf-8",
        ) as process,
    ):
        try:
            address = re.search(r"http://\S+", process.stdout.readline())
            assert address, log.read_text(encoding="utf-8")
            yield RunningServer(address.group(), home, process, log)
        finally:
            process.terminate()
            try:
                process.wait(timeout=30)
            finally:
                process.kill()


def nothing():
    return asyncio.sleep(0)


@asynccontextmanager
async def client_of(*routers, while_loading=nothing, stop_work=nothing):
    """Serve only these routers and the page."""

    async def load():
        await while_loading()
        return Loaded(create_app(routers), stop_work)

    server = Server(load)
    with listen("127.0.0.1", 0) as listener:
        async with httpx.AsyncClient(base_url=address_of(listener), trust_env=False, timeout=60) as client:
            running = asyncio.create_task(server.serve([listener]))
            try:
                yield client
            finally:
                server.should_exit = True
                await running
