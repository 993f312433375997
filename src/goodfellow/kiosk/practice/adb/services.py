"""What a stream can be opened for: a command, or reading a file."""

import stat
import struct
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Protocol

from goodfellow.kiosk.practice.adb.android import Android
from goodfellow.kiosk.practice.adb.faults import Fault
from goodfellow.kiosk.practice.adb.shell import run_line

_STDOUT, _STDERR, _EXIT = 1, 2, 3
_SYNC_REQUEST = struct.Struct("<4sI")
_SYNC_CHUNK_BYTES = 64 * 1024
_LONGEST_PATH_BYTES = 1024


class Stream(Protocol):
    async def read(self, size: int) -> bytes: ...

    async def write(self, content: bytes) -> None: ...


def service_for(name: str, android: Android) -> Callable[[Stream], Awaitable[None]] | None:
    head, _, line = name.partition(":")
    kind, *options = head.split(",")
    if kind == "sync":
        return partial(_sync, android)
    if kind not in ("shell", "exec") or not line:
        return None
    if "v2" not in options:
        return partial(_bare, android, line)
    return None if Fault.old_android in android.faults else partial(_framed, android, line)


async def _bare(android: Android, line: str, stream: Stream) -> None:
    result = await run_line(line, android.run)
    await stream.write(result.stderr + result.stdout)


async def _framed(android: Android, line: str, stream: Stream) -> None:
    result = await run_line(line, android.run)
    frames = (_STDERR, result.stderr), (_STDOUT, result.stdout), (_EXIT, bytes([result.code]))
    await stream.write(
        b"".join(struct.pack("<BI", kind, len(content)) + content for kind, content in frames if content)
    )


async def _sync(android: Android, stream: Stream) -> None:
    """Enough for `adb pull`."""
    while True:
        request, length = _SYNC_REQUEST.unpack(await stream.read(_SYNC_REQUEST.size))
        if request == b"QUIT" or length > _LONGEST_PATH_BYTES:
            return
        content = android.files.get((await stream.read(length)).decode(errors="replace"))
        if request == b"STAT":
            mode = 0 if content is None else stat.S_IFREG | 0o644
            await stream.write(struct.pack("<4s3I", b"STAT", mode, len(content or b""), 0))
        elif request == b"RECV" and content is not None:
            chunks = (content[at : at + _SYNC_CHUNK_BYTES] for at in range(0, len(content), _SYNC_CHUNK_BYTES))
            await stream.write(b"".join(_SYNC_REQUEST.pack(b"DATA", len(chunk)) + chunk for chunk in chunks))
            await stream.write(_SYNC_REQUEST.pack(b"DONE", 0))
        else:
            reason = b"No such file or directory" if request == b"RECV" else b"Read-only file system"
            await stream.write(_SYNC_REQUEST.pack(b"FAIL", len(reason)) + reason)
            return
