"""A client of the adb server, which does the talking to devices. It sets no deadlines: `Link` does."""

import asyncio
import contextlib
import os
import re
import shutil
import struct
import subprocess
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path

from goodfellow.core.errors import DeviceError, InputError, SetupError
from goodfellow.core.settings.devices import DeviceSettings
from goodfellow.core.settings.values import is_loopback

_DEFAULT_PORT = "5037"
_MOST_OUTPUT_BYTES = 80_000_000
_SHELL_FRAME = struct.Struct("<BI")
_STDOUT, _STDERR, _EXIT = 1, 2, 3
_NOT_FOUND_CODE = 127
_BROKEN = (OSError, asyncio.IncompleteReadError)


class NotSentError(DeviceError):
    """The request never reached the device."""


class CutOffError(DeviceError):
    """The connection broke with a command under way, so it may or may not have run."""


class NoServerError(NotSentError):
    """Nothing listens at the server's address."""


@dataclass(frozen=True)
class Output:
    stdout: bytes
    stderr: bytes = b""
    code: int | None = None
    """Without shell v2 there is none, and errors are mixed into stdout."""

    @property
    def text(self) -> str:
        return (self.stdout + self.stderr).decode(errors="replace")

    @property
    def is_missing(self) -> bool:
        """Whether the device has no such command."""
        return self.code == _NOT_FOUND_CODE or bool(re.match(r"\S*sh: .*not found", self.text))


class AdbClient:
    def __init__(self, settings: DeviceSettings) -> None:
        self._settings = settings
        self._host, self._port = _address(settings)

    async def states(self) -> dict[str, str]:
        """Each device's state, by serial."""
        rows = (line.partition("\t") for line in (await self.query("host:devices")).splitlines())
        return {serial: state for serial, _, state in rows if state}

    async def query(self, request: str) -> str:
        async with self._connection() as socket:
            try:
                await socket.request(request)
                return await socket.counted_text()
            except _BROKEN as error:
                raise NotSentError("The adb server hung up.") from error

    async def run(self, serial: str, command: str, *, shell_v2: bool) -> Output:
        async with self._connection() as socket:
            try:
                await socket.request(f"host:transport:{serial}")
            except _BROKEN as error:
                raise NotSentError("The adb server hung up.") from error
            try:
                await socket.request(f"shell,v2,raw:{command}" if shell_v2 else f"exec:{command}")
                return await socket.shell_output() if shell_v2 else Output(await socket.rest())
            except (*_BROKEN, NotSentError) as error:
                # The server refuses in the same words whether the device declined or vanished.
                raise CutOffError(f"The connection to {serial} broke.") from error

    async def start(self, *, find_emulators: bool) -> None:
        """Left to itself, a new server would search the local network and connect to what it found."""
        if not is_loopback(self._host):
            raise DeviceError(f"No adb server answers at {self._host}:{self._port}.")
        switches = {"ADB_MDNS": "0", "ADB_EMU": "1" if find_emulators else "0"}
        command = [str(find_adb(self._settings)), "-L", f"tcp:{self._port}", "start-server"]
        nowhere = subprocess.DEVNULL
        try:
            starting = await asyncio.create_subprocess_exec(
                *command, env=switches | dict(os.environ), stdin=nowhere, stdout=nowhere, stderr=nowhere
            )
        except OSError as error:
            raise SetupError(f"{command[0]} could not be run ({error.strerror}).") from error
        try:
            if await starting.wait():
                raise SetupError("The adb server did not start: run `adb start-server` to see why.")
        finally:
            if starting.returncode is None:
                starting.kill()

    @contextlib.asynccontextmanager
    async def _connection(self) -> AsyncIterator["_Socket"]:
        try:
            reader, writer = await asyncio.open_connection(self._host, self._port, limit=1 << 20)
        except OSError as error:
            raise NoServerError(f"No adb server answers at {self._host}:{self._port}.") from error
        with contextlib.closing(writer):
            yield _Socket(reader, writer)


@dataclass(frozen=True)
class _Socket:
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    async def request(self, text: str) -> None:
        encoded = text.encode()
        self.writer.write(b"%04x%s" % (len(encoded), encoded))
        status = await self.reader.readexactly(4)
        if status == b"FAIL":
            reason = (await self.counted_text()).partition("\n")[0].rstrip(".")
            raise NotSentError(f"The adb server said: {reason}.")
        if status != b"OKAY":
            raise _not_adb()

    async def counted_text(self) -> str:
        length = await self.reader.readexactly(4)
        if not re.fullmatch(rb"[0-9a-fA-F]{4}", length):
            raise _not_adb()
        return (await self.reader.readexactly(int(length, 16))).decode(errors="replace")

    async def rest(self) -> bytes:
        received = bytearray()
        while chunk := await self.reader.read(1 << 20):
            received += chunk
            _check_size(len(received))
        return bytes(received)

    async def shell_output(self) -> Output:
        streams: dict[int, list[bytes]] = {_STDOUT: [], _STDERR: []}
        total_bytes = 0
        while True:
            kind, length = _SHELL_FRAME.unpack(await self.reader.readexactly(_SHELL_FRAME.size))
            _check_size(total_bytes := total_bytes + _SHELL_FRAME.size + length)
            content = await self.reader.readexactly(length)
            if kind == _EXIT:
                return Output(b"".join(streams[_STDOUT]), b"".join(streams[_STDERR]), content[0] if content else None)
            streams.get(kind, []).append(content)


def find_adb(settings: DeviceSettings) -> Path:
    if settings.adb:
        if not (found := shutil.which(settings.adb)):
            raise SetupError(f"GOODFELLOW_ADB names {settings.adb}, which is not a program.")
        return Path(found)
    in_sdk = shutil.which("adb", path=settings.android_home / "platform-tools") if settings.android_home else None
    if not (found := shutil.which("adb") or in_sdk):
        raise SetupError("No adb was found: install Android's platform tools, or set GOODFELLOW_ADB to its path.")
    return Path(found)


def _address(settings: DeviceSettings) -> tuple[str, int]:
    """Where adb itself would look."""
    host, port = settings.adb_server_address or "127.0.0.1", settings.adb_server_port or _DEFAULT_PORT
    if settings.adb_server_socket:
        if not (given := re.fullmatch(r"tcp:(?:\[?(.+?)\]?:)?([0-9]+)", settings.adb_server_socket)):
            raise InputError("ADB_SERVER_SOCKET must be tcp:PORT or tcp:HOST:PORT.")
        host, port = given[1] or "127.0.0.1", given[2]
    if not re.fullmatch(r"[0-9]{1,5}", port) or not 0 < int(port) < 65536:
        raise InputError(f"The adb server's port must be a number from 1 to 65535, not “{port}”.")
    return host, int(port)


def _check_size(size_bytes: int) -> None:
    if size_bytes > _MOST_OUTPUT_BYTES:
        raise DeviceError(f"The Android device answered one command with over {_MOST_OUTPUT_BYTES // 10**6} MB.")


def _not_adb() -> DeviceError:
    return DeviceError("Something other than adb answers at the adb server's port.")
