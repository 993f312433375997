"""Keeping people's words out of the log, whatever its level and whoever writes to it."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from goodfellow.core.errors import GoodfellowError

_WITHHELD = "(withheld, since it may hold someone's words)"


@contextmanager
def redacted_logs() -> Iterator[None]:
    """An unforeseen error is logged by its type and place alone, and a library's chatter not at all.

    An error's message often quotes what it failed on. Below a warning, libraries log whole prompts, socket messages
    and addresses. Our own errors and log lines are written to hold none of these.
    """
    make_record = logging.getLogRecordFactory()

    def make_redacted_record(*arguments: Any, **keywords: Any) -> logging.LogRecord:
        return _redacted(make_record(*arguments, **keywords))

    logging.setLogRecordFactory(make_redacted_record)
    try:
        yield
    finally:
        if logging.getLogRecordFactory() is make_redacted_record:
            logging.setLogRecordFactory(make_record)


def _redacted(record: logging.LogRecord) -> logging.LogRecord:
    error = record.exc_info[1] if record.exc_info else None
    is_ours = (record.name or "").partition(".")[0] == "goodfellow"
    # A library that logs an error often puts its message, or the task that holds it, in the line as well.
    if not is_ours and record.name and (error or record.levelno < logging.WARNING):
        record.msg, record.args = f"{record.name}: {_WITHHELD}", ()
    elif isinstance(record.args, tuple):
        record.args = tuple(_named(one) if isinstance(one, BaseException) else one for one in record.args)
    if error:
        record.exc_info, record.exc_text = None, "\n".join(_described(error, set()))
    return record


def _named(error: BaseException) -> str:
    if isinstance(error, GoodfellowError):
        # One of ours may pass on what a library said.
        if (cause := error.__cause__) and (quoted := _one_line(cause).rstrip(".")):
            return _one_line(error).replace(quoted, _named(cause).rstrip("."))
        return str(error)
    reason = f" ({error.strerror})" if isinstance(error, OSError) and error.strerror else ""
    return f"{type(error).__qualname__}{reason}"


def _one_line(error: BaseException) -> str:
    return " ".join(str(error).split())


def _described(error: BaseException, seen: set[int]) -> Iterator[str]:
    """Its causes first, as Python prints them."""
    seen.add(id(error))
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    for earlier in (cause, *(error.exceptions if isinstance(error, BaseExceptionGroup) else ())):
        if earlier and id(earlier) not in seen:
            yield from _described(earlier, seen)
    yield f"Traceback (most recent call last):\n{''.join(traceback.format_tb(error.__traceback__))}{_named(error)}"
