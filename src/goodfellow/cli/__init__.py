"""The command line: its start, and its errors put into one sentence."""

import gc
import io
import sys
from typing import NoReturn

import typer

from goodfellow.cli.tree import command_tree
from goodfellow.core.errors import GoodfellowError, InputError, StorageError
from goodfellow.core.files import disk_full_message, is_disk_full
from goodfellow.core.privacy import keep_libraries_offline

_FAILED, _BAD_INPUT, _INTERRUPTED = 1, 2, 130
# At Python's usual 700, a fifth of a command's start goes on searching newly imported modules for garbage.
_GC_THRESHOLD = 50_000


def main() -> None:
    gc.set_threshold(_GC_THRESHOLD)
    keep_libraries_offline()
    _write_utf8()
    try:
        # Given the arguments outright, Typer does not expand the ? and * in an order as wildcards on Windows.
        command_tree(sys.argv[1:])(sys.argv[1:], prog_name="goodfellow")
    except GoodfellowError as error:
        _fail(error)
    except OSError as error:
        if not is_disk_full(error):
            raise
        _fail(StorageError(disk_full_message(error.filename)))
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    finally:
        gc.freeze()  # Or the same search would hold up the exit.


def _write_utf8() -> None:
    """A Windows pipe or a C locale would otherwise fail on the first Korean word."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def _fail(error: GoodfellowError) -> NoReturn:
    typer.echo(str(error), err=True)
    sys.exit(_BAD_INPUT if isinstance(error, InputError) else _FAILED)
