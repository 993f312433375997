"""The packets that pass between the adb server and a device."""

import asyncio
import struct
from dataclasses import dataclass

MOST_PAYLOAD_BYTES = 1 << 20

_HEADER = struct.Struct("<4s5I")
_ALL_ONES = 0xFFFFFFFF


class ProtocolError(Exception):
    """The peer is not speaking adb. A stream of bytes cannot be picked up again after that."""


@dataclass(frozen=True)
class Packet:
    command: bytes
    arg0: int
    arg1: int
    payload: bytes = b""

    def encode(self, *, with_sum: bool = True) -> bytes:
        check = sum(self.payload) & _ALL_ONES if with_sum else 0
        return (
            _HEADER.pack(self.command, self.arg0, self.arg1, len(self.payload), check, _magic(self.command))
            + self.payload
        )


async def read_packet(reader: asyncio.StreamReader) -> Packet:
    command, arg0, arg1, length, _, magic = _HEADER.unpack(await reader.readexactly(_HEADER.size))
    if magic != _magic(command) or length > MOST_PAYLOAD_BYTES:
        raise ProtocolError
    return Packet(command, arg0, arg1, await reader.readexactly(length))


def _magic(command: bytes) -> int:
    return int.from_bytes(command, "little") ^ _ALL_ONES
