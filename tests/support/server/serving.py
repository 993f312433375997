"""The real server on a real socket, as a process or in the test's own event loop."""

import asyncio
import atexit
import functools
import os
import re
import subprocess
import sys
import tempfile
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

from goodfellow.access.keyring import Keyring
from goodfellow.server.app import AccessConfig, create_app
from goodfellow.server.runtime.main_server import GRACE_S, Loaded, Server
from goodfellow.server.runtime.ports import address_of, take_port
from tests.support.store.local import open_database

GOODFELLOW = (sys.executable, "-m", "goodfellow")
PIN = "2468"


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


@functools.cache
def _spare_database():
    """For the many tests whose routes need no PIN and no token, so that each need not migrate a store."""
    folder = tempfile.TemporaryDirectory()
    database = open_database(Path(folder.name))
    atexit.register(lambda: (database.close(), folder.cleanup()))
    return database


def app_of(*routers, database=None, access_config=None):
    """Only these routers and the page, behind the real sign-in. A test that sets a PIN gives its own database."""
    return create_app(routers, database or _spare_database(), access_config)


def in_process(app, base_url="http://127.0.0.1", address="127.0.0.1", **options):
    """A client that needs no socket. By default it is this machine's own user."""
    return httpx.AsyncClient(transport=httpx.ASGITransport(app, client=(address, 1)), base_url=base_url, **options)


async def unlock(client, pin=PIN):
    """Sets the PIN, or enters it. The client keeps the cookie."""
    response = await client.put("/api/access/pin", json={"pin": pin})
    if response.status_code == 409:
        response = await client.post("/api/access/unlock", json={"pin": pin})
    assert response.status_code == 200, response.text


def bearer(database, owner_id, kiosk=None):
    """The headers of a request from this owner, who is added if need be."""
    database.add_owner(owner_id)
    return {"Authorization": f"Bearer {Keyring(database.engine).issue_token(owner_id, 'tests', kiosk)}"}


@asynccontextmanager
async def client_of(
    *routers, database=None, access_config=None, while_loading=nothing, stop_work=nothing, grace_s=GRACE_S
):
    """As `app_of`, on a real socket."""
    access_config = access_config or AccessConfig()
    app = app_of(*routers, database=database, access_config=access_config)
    async with client_at(app, access_config, while_loading, stop_work, grace_s) as client:
        yield client


@asynccontextmanager
async def client_at(app, access_config, while_loading=nothing, stop_work=nothing, grace_s=GRACE_S):
    async def load():
        await while_loading()
        return Loaded(app, stop_work)

    server = Server(load, access_config.reach, access_config.settings.max_connections, grace_s=grace_s)
    with take_port("127.0.0.1", 0) as listener:
        async with httpx.AsyncClient(base_url=address_of(listener), trust_env=False, timeout=60) as client:
            running = asyncio.create_task(server.serve([listener]))
            try:
                yield client
            finally:
                server.should_exit = True
                await running
