"""Waking tasks when something has changed. They read the thing itself, so a slow one fills no queue."""

import asyncio


class Notifier:
    def __init__(self) -> None:
        self.next = asyncio.Event()
        """Take this before reading, and wait for it afterwards, so that no change is missed."""

    def notify(self) -> None:
        self.next.set()
        self.next = asyncio.Event()
