"""Converting in a process of its own, which can be stopped at once and gives its gigabytes of memory back."""

import asyncio
import importlib
import sys
from pathlib import Path

from goodfellow.weights.catalogue import Conversion

TIMEOUT_S = 1800
_EXIT_DISK_TROUBLE = 74


class ConversionError(Exception):
    """Its message is a clause that says what went wrong."""


async def convert(conversion: Conversion, sources: Path, target: Path) -> None:
    """Fill the folder `target`. Raises OSError if the disk is at fault."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", __name__, conversion, sources, target),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        async with asyncio.timeout(TIMEOUT_S):
            _, complaint = await process.communicate()
    except TimeoutError as error:
        raise ConversionError("it took too long") from error
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    last_line = complaint.decode(errors="replace").strip().rpartition("\n")[2]
    if process.returncode == _EXIT_DISK_TROUBLE:
        raise OSError(last_line)
    if process.returncode:
        raise ConversionError(last_line or "the converter was stopped, perhaps for lack of memory")


def _main(conversion: str, sources: str, target: str) -> None:
    try:
        importlib.import_module(f"goodfellow.weights.conversion.{conversion}").convert(Path(sources), Path(target))
    except OSError as error:
        # NumPy reports a short write without the system's reason.
        print(error.strerror or "No space left on device", file=sys.stderr)
        sys.exit(_EXIT_DISK_TROUBLE)


if __name__ == "__main__":
    _main(*sys.argv[1:])
