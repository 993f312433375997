"""Showing downloads on standard error."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rich.console import Console
from rich.filesize import decimal
from rich.progress import BarColumn, DownloadColumn, Progress, TaskID, TextColumn, TimeRemainingColumn

if TYPE_CHECKING:
    from goodfellow.weights.status import ModelStatus
    from goodfellow.wiring.models import Models

_REFRESH_S = 0.2
_LOGGED_STEP_PERCENT = 10


@contextmanager
def terminal_progress(models: "Models") -> Iterator[None]:
    """Draws nothing unless a model is being fetched. Where there is no terminal, it writes plain lines."""
    console = Console(stderr=True)
    display = _Bars(console) if console.is_interactive else _Lines(console)
    finished = threading.Event()

    def watch() -> None:
        while not finished.wait(_REFRESH_S):
            display.show([status for status in models.statuses() if status.state in ("downloading", "converting")])
        display.show([])

    watcher = threading.Thread(target=watch, name="model-progress", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        finished.set()
        watcher.join()


def _label(status: "ModelStatus") -> str:
    return f"{status.state.capitalize()} {status.name}"


class _Bars:
    def __init__(self, console: Console) -> None:
        self._progress = Progress(
            TextColumn("{task.description}"),
            BarColumn(),
            DownloadColumn(),
            TimeRemainingColumn(),
            console=console,
            transient=True,
            # Rich would otherwise send a command's own output to standard error.
            redirect_stdout=False,
        )
        self._bars: dict[str, TaskID] = {}

    def show(self, busy: list["ModelStatus"]) -> None:
        labelled = {_label(status): status for status in busy}
        for label in self._bars.keys() - labelled.keys():
            self._progress.remove_task(self._bars.pop(label))
        for label, status in labelled.items():
            if label not in self._bars:
                # A bar that is not started pulses, which suits a conversion: it has no measure of progress.
                self._bars[label] = self._progress.add_task(
                    label, start=status.state == "downloading", total=status.total_bytes, completed=status.done_bytes
                )
            self._progress.update(self._bars[label], completed=status.done_bytes)
        if busy:
            self._progress.start()
        else:
            self._progress.stop()


class _Lines:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._shown: list[str] = []

    def show(self, busy: list["ModelStatus"]) -> None:
        lines = [self._line(status) for status in busy]
        for line in lines:
            if line not in self._shown:
                self._console.out(line, highlight=False)
        self._shown = lines

    @staticmethod
    def _line(status: "ModelStatus") -> str:
        if status.state == "converting":
            return _label(status)
        percent = 100 * status.done_bytes // status.total_bytes
        return f"{_label(status)}: {percent - percent % _LOGGED_STEP_PERCENT}% of {decimal(status.total_bytes)}"
