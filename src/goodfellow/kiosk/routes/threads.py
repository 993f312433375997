"""The orders that a server holds, within bounds."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from uuid import uuid4

from fastapi import HTTPException

from goodfellow.core.errors import InputError
from goodfellow.kiosk.request import Request
from goodfellow.kiosk.routes.thread import Run, Thread
from goodfellow.kiosk.runners.base import BaseAgent

MAX_THREADS = 32
MAX_RUNNING = 8

OpenAgent = Callable[[Request], AbstractAsyncContextManager[BaseAgent]]


class Threads:
    def __init__(self, open_agent: OpenAgent) -> None:
        self._open_agent = open_agent
        self._threads: dict[str, Thread] = {}
        self._changing = asyncio.Lock()

    def find(self, thread_id: str) -> Thread:
        if not (thread := self._threads.get(thread_id)):
            raise HTTPException(404, "This order is not known here, perhaps since a restart: start a new one.")
        return thread

    async def start(self, request: Request, thread_id: str | None) -> tuple[Thread, Run]:
        thread_id = thread_id or str(uuid4())
        async with self._changing:
            displaced = self._threads.get(thread_id)
            if displaced and displaced.status == "running":
                raise HTTPException(409, "An order is already running on this thread: stop it first.")
            self._check_room()
            # The agent opens first, so that a refused order displaces nothing.
            resources = AsyncExitStack()
            agent = await resources.enter_async_context(self._open_agent(request))
            thread = Thread(thread_id, agent, resources.aclose)
            if displaced := displaced or self._spare():
                await self._threads.pop(displaced.id).stop()
            self._threads[thread_id] = thread
            return thread, thread.begin()

    async def answer(self, thread_id: str, reply: str) -> tuple[Thread, Run]:
        async with self._changing:
            thread = self.find(thread_id)
            if not reply:
                raise InputError("The answer is empty: choose an option, or type one.")
            if thread.status != "needs_human":
                raise HTTPException(409, "This order is not waiting for an answer.")
            self._check_room()
            return thread, thread.begin(reply)

    async def stop_all(self) -> None:
        for thread in list(self._threads.values()):
            await thread.stop()

    def _check_room(self) -> None:
        if sum(thread.status == "running" for thread in self._threads.values()) >= MAX_RUNNING:
            raise HTTPException(429, f"{MAX_RUNNING} orders are running already: try again when one has ended.")

    def _spare(self) -> Thread | None:
        """When there is no room: the oldest order that has ended, or else the oldest that waits."""
        if len(self._threads) < MAX_THREADS:
            return None
        idle = (thread for thread in self._threads.values() if thread.status != "running")
        return min(idle, key=lambda thread: thread.status == "needs_human")
