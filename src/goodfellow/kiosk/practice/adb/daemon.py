"""The device's end of the adb protocol. It asks for no key, so it listens only on loopback."""

import asyncio
import contextlib
import itertools
import secrets
from collections.abc import AsyncIterator

from goodfellow.core.errors import InputError
from goodfellow.kiosk.practice.adb.android import PROPERTIES, Android
from goodfellow.kiosk.practice.adb.faults import Fault
from goodfellow.kiosk.practice.adb.packets import MOST_PAYLOAD_BYTES, Packet, ProtocolError, read_packet
from goodfellow.kiosk.practice.adb.services import service_for

_EMULATOR_PORTS = range(5555, 5586)
_VERSION_WITHOUT_SUMS = 0x01000001
_TOKEN, _SIGNATURE = 1, 2
_MOST_CONNECTIONS = 16
_MOST_STREAMS = 32
_SMALLEST_PAYLOAD_BYTES = 4096
_PATIENCE_S = 60


class AdbFace:
    def __init__(self, android: Android) -> None:
        self.android = android
        self.serial = ""
        self._connections: dict[asyncio.Task[None], asyncio.StreamWriter] = {}
        android.unplug = self.unplug

    def unplug(self) -> None:
        """Break every connection, as a weak network does. New ones are still accepted."""
        for writer in self._connections.values():
            writer.transport.abort()

    @contextlib.asynccontextmanager
    async def listening(self, port: int = 0) -> AsyncIterator["AdbFace"]:
        if port in _EMULATOR_PORTS:
            raise InputError("adb takes ports 5555 to 5585 for emulators: choose another.")
        try:
            server = await asyncio.start_server(self._accept, "127.0.0.1", port)
        except OSError as error:
            raise InputError(f"Port {port} cannot be listened on: choose another.") from error
        self.serial = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        try:
            yield self
        finally:
            server.close()
            self.unplug()
            await asyncio.gather(*self._connections, return_exceptions=True)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if len(self._connections) >= _MOST_CONNECTIONS:
            writer.close()
            return
        task = asyncio.create_task(_Connection(self.android, reader, writer).serve())
        self._connections[task] = writer
        task.add_done_callback(self._connections.pop)


class _Connection:
    def __init__(self, android: Android, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._android = android
        self._reader = reader
        self._writer = writer
        self.payload_bytes = 0
        self._wants_sums = True
        self._ids = itertools.count(1)
        self._streams: dict[int, tuple[_Stream, asyncio.Task[None]]] = {}

    async def serve(self) -> None:
        try:
            with contextlib.suppress(ProtocolError, OSError, asyncio.IncompleteReadError):
                while True:
                    async with asyncio.timeout(None if self.payload_bytes else _PATIENCE_S):
                        self._take(await read_packet(self._reader))
                    await self._writer.drain()
        finally:
            self._writer.close()
            tasks = [task for _, task in self._streams.values()]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def send(self, packet: Packet) -> None:
        if not self._writer.is_closing():
            self._writer.write(packet.encode(with_sum=self._wants_sums))

    def _take(self, packet: Packet) -> None:
        if packet.command == b"CNXN" or (packet.command == b"AUTH" and packet.arg0 == _SIGNATURE):
            self._greet(packet)
        elif packet.command == b"OPEN" and self.payload_bytes and packet.arg0:
            self._open(packet)
        elif packet.arg1 in self._streams:
            stream, task = self._streams[packet.arg1]
            if packet.command == b"CLSE":
                task.cancel()
            else:
                stream.take(packet)

    def _greet(self, packet: Packet) -> None:
        faults = self._android.faults
        if Fault.unauthorized in faults:
            self.send(Packet(b"AUTH", _TOKEN, 0, secrets.token_bytes(20)))
        elif packet.command == b"CNXN" and Fault.offline not in faults:
            features = "" if Fault.old_android in faults else "shell_v2,cmd"
            names = "".join(f"{key}={value};" for key, value in PROPERTIES.items() if key.startswith("ro.product."))
            banner = f"device::{names}features={features}"
            self.send(Packet(b"CNXN", _VERSION_WITHOUT_SUMS, MOST_PAYLOAD_BYTES, banner.encode()))
            self.payload_bytes = min(max(packet.arg1, _SMALLEST_PAYLOAD_BYTES), MOST_PAYLOAD_BYTES)
            self._wants_sums = packet.arg0 < _VERSION_WITHOUT_SUMS

    def _open(self, packet: Packet) -> None:
        service = service_for(packet.payload.rstrip(b"\0").decode(errors="replace"), self._android)
        if not service or len(self._streams) >= _MOST_STREAMS:
            self.send(Packet(b"CLSE", 0, packet.arg0))
            return
        own_id = next(self._ids)
        stream = _Stream(self, own_id, packet.arg0)

        async def serve() -> None:
            try:
                with contextlib.suppress(TimeoutError):
                    await service(stream)
            finally:
                self.send(Packet(b"CLSE", own_id, packet.arg0))

        self.send(Packet(b"OKAY", own_id, packet.arg0))
        task = asyncio.create_task(serve())
        self._streams[own_id] = stream, task
        task.add_done_callback(lambda _: self._streams.pop(own_id))


class _Stream:
    def __init__(self, connection: _Connection, own_id: int, peer_id: int) -> None:
        self._connection = connection
        self._ids = own_id, peer_id
        self._acknowledged = asyncio.Event()
        self._arrived = asyncio.Event()
        self._unread = bytearray()

    def take(self, packet: Packet) -> None:
        if packet.command == b"OKAY":
            self._acknowledged.set()
        elif packet.command == b"WRTE":
            self._unread += packet.payload[: MOST_PAYLOAD_BYTES - len(self._unread)]
            self._arrived.set()
            self._connection.send(Packet(b"OKAY", *self._ids))

    async def read(self, size: int) -> bytes:
        async with asyncio.timeout(_PATIENCE_S):
            while len(self._unread) < size:
                self._arrived.clear()
                await self._arrived.wait()
        taken, self._unread = bytes(self._unread[:size]), self._unread[size:]
        return taken

    async def write(self, content: bytes) -> None:
        step = self._connection.payload_bytes
        for start in range(0, len(content), step):
            self._acknowledged.clear()
            self._connection.send(Packet(b"WRTE", *self._ids, content[start : start + step]))
            async with asyncio.timeout(_PATIENCE_S):
                await self._acknowledged.wait()
