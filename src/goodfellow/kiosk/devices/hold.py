"""One run holds a device at a time, whichever process it is in."""

import contextlib
import hashlib
import tempfile
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from goodfellow.core.errors import DeviceError
from goodfellow.kiosk.devices.port import DeviceBusyError


@contextlib.contextmanager
def held(address: str) -> Iterator[None]:
    """The system frees the lock when its process ends, however that happens."""
    key = hashlib.sha256(address.replace("localhost", "127.0.0.1").encode()).hexdigest()[:24]
    # Not under Goodfellow's home, since runs with different homes share the machine's devices.
    lock = FileLock(Path(tempfile.gettempdir(), f"goodfellow-device-{key}.lock"), mode=0o666, thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise DeviceBusyError(f"Another run is using {address}: wait for it to end, or stop it.") from None
    except OSError as error:
        raise DeviceError(f"{lock.lock_file}, the lock on {address}, cannot be opened ({error.strerror}).") from error
    try:
        yield
    finally:
        lock.release()
