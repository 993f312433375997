"""The line to one page of a Chromium."""

from collections.abc import Callable
from typing import Any, Protocol

DEADLINE_S = 20

Fields = dict[str, Any]


class DevTools(Protocol):
    async def send(self, method: str, parameters: Fields) -> Fields | None:
        """None if the page refused, as it does while it navigates. Raises DeviceError once it has closed.

        Calls reach the page in the order in which they were begun.
        """

    def on(self, event: str, handle: Callable[[Fields], None]) -> None: ...
