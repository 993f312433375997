"""Calls to a page that may open a dialog, or give way to another page, before it has answered them."""

import asyncio
from typing import Any, NamedTuple, Self

from goodfellow.core.errors import DeviceError
from goodfellow.kiosk.devices.browser.devtools import DEADLINE_S, DevTools, Fields

Call = tuple[str, Fields]


class Dialog(NamedTuple):
    message: str
    can_cancel: bool


class Tab:
    def __init__(self, devtools: DevTools) -> None:
        self.dialog: Dialog | None = None
        self._devtools = devtools
        self._interruptions: set[asyncio.Future[None]] = set()
        devtools.on("Page.javascriptDialogOpening", self._note_dialog)
        devtools.on("Page.javascriptDialogClosed", self._forget_dialog)
        devtools.on("Page.frameNavigated", self._note_navigation)

    @classmethod
    async def open(cls, devtools: DevTools) -> Self:
        tab = cls(devtools)
        # A page that is behind another window would otherwise stop drawing, and take no keys.
        await tab.ask_all(("Page.enable", {}), ("Emulation.setFocusEmulationEnabled", {"enabled": True}))
        return tab

    async def ask(self, method: str, parameters: Fields) -> Fields | None:
        return (await self.ask_all((method, parameters)))[0]

    async def ask_all(self, *calls: Call) -> list[Fields | None]:
        """Sends them at once and in order. One that is refused or interrupted gives None, and is never sent again.

        A page answers nothing while a dialog is open, not even the click that opened it. Nor does one that has gone.
        """
        if self.dialog:
            return [None] * len(calls)
        interruption = asyncio.get_running_loop().create_future()
        self._interruptions.add(interruption)
        tasks = [asyncio.create_task(self._devtools.send(*call)) for call in calls]
        answered = asyncio.gather(*tasks, return_exceptions=True)
        try:
            either: list[asyncio.Future[Any]] = [answered, interruption]
            if not (await asyncio.wait(either, timeout=DEADLINE_S, return_when=asyncio.FIRST_COMPLETED))[0]:
                raise DeviceError(f"The kiosk's page did not answer within {DEADLINE_S} seconds.")
            return [task.result() if task.done() else None for task in tasks]
        finally:
            self._interruptions.discard(interruption)
            for task in tasks:
                task.cancel()
            await answered

    async def close_dialog(self, *, accept: bool) -> None:
        self.dialog = None
        await self.ask("Page.handleJavaScriptDialog", {"accept": accept})

    def _note_dialog(self, event: Fields) -> None:
        self.dialog = Dialog(event["message"], can_cancel=event["type"] != "alert")
        self._interrupt()

    def _forget_dialog(self, _event: Fields) -> None:
        """A person at the kiosk, or the page itself, may close it too."""
        self.dialog = None

    def _note_navigation(self, event: Fields) -> None:
        if "parentId" not in event["frame"]:
            self._interrupt()

    def _interrupt(self) -> None:
        while self._interruptions:
            self._interruptions.pop().set_result(None)
