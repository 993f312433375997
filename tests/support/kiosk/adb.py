"""A private adb server, which looks for no devices by itself, and kiosks behind the adb face."""

import contextlib
import os
import socket
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from goodfellow.core.settings.devices import DeviceSettings
from goodfellow.kiosk.devices.android.adb_client import AdbClient, find_adb

NO_DISCOVERY = {"ADB_MDNS": "0", "ADB_EMU": "0", "ADB_USB": "0"}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def adb_environment(port, home):
    return NO_DISCOVERY | {"ADB_SERVER_SOCKET": f"tcp:{port}", "HOME": str(home), "TMPDIR": str(home)}


@dataclass(frozen=True)
class PrivateAdb:
    program: Path
    port: int
    home: str

    @property
    def client(self):
        return AdbClient(DeviceSettings(ADB_SERVER_SOCKET=f"tcp:{self.port}"))

    @property
    def variables(self):
        """What sends Goodfellow, in another process, to this server."""
        return NO_DISCOVERY | {"ADB_SERVER_SOCKET": f"tcp:{self.port}"}

    @property
    def environment(self):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("ADB", "ANDROID"))}
        return inherited | adb_environment(self.port, self.home)

    def run(self, *words):
        """The adb program, as a person would run it."""
        return subprocess.run(
            [self.program, *words], env=self.environment, stdin=subprocess.DEVNULL, capture_output=True, timeout=60
        )


@contextlib.contextmanager
def private_adb():
    with tempfile.TemporaryDirectory() as home:
        adb = PrivateAdb(find_adb(DeviceSettings()), free_port(), home)
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([adb.program, "server", "nodaemon"], env=adb.environment, **quiet) as server:
            try:
                _wait_until_listening(adb.port, server)
                yield adb
            finally:
                server.kill()


def _wait_until_listening(port, server):
    while server.poll() is None:
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.05)
    raise RuntimeError("The adb server did not start.")
