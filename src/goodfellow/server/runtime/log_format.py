"""The server's log, in which nobody's text can forge a line or command the terminal."""

import logging


def log_plainly() -> None:
    """Leaves alone any logging that has been set up already."""
    handler = logging.StreamHandler()
    handler.setFormatter(PlainFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])


class PlainFormatter(logging.Formatter):
    """Each record begins a line of its own. Only a traceback follows, indented."""

    def format(self, record: logging.LogRecord) -> str:
        failure = self.formatException(record.exc_info) if record.exc_info else record.exc_text or ""
        first = f"{self.formatTime(record)} {record.levelname} {record.getMessage().strip()}"
        return "\n".join(map(_printable, (first, *(f"  {line}" for line in failure.splitlines()))))


def _printable(line: str) -> str:
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in line)
