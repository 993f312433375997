"""A model that is fetched to this machine and loaded here, when it is first needed."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Generic, TypeVar

from goodfellow.core.errors import ModelError, SetupError
from goodfellow.core.once import Once
from goodfellow.weights.choice import Weights
from goodfellow.weights.status import ModelStatus

T = TypeVar("T")


class LocalModel(Generic[T]):
    """One fetch and load for all callers, which goes on if some of them give up."""

    def __init__(self, weights: Weights, load: Callable[[Path], Awaitable[T]]) -> None:
        self.weights = weights
        self._load = load
        self._closing = AsyncExitStack()
        self._model = Once(self._fetch_and_load, self._closing)
        self._load_error: str | None = None
        self._closed = False

    async def get(self) -> T:
        if not self._closed:
            task = self._model.begin()
            # Unlike awaiting the task, this neither cancels it with the caller nor the caller with it.
            await asyncio.wait([task])
            if not task.cancelled():
                return task.result()
        raise ModelError("Goodfellow is shutting down.")

    def status(self) -> ModelStatus:
        status = self.weights.status()
        return status.model_copy(update={"state": "failed", "error": self._load_error}) if self._load_error else status

    async def aclose(self) -> None:
        self._closed = True
        await self._closing.aclose()

    async def _fetch_and_load(self) -> T:
        self._load_error = None
        path = await self.weights.fetch()
        try:
            return await self._load(path)
        except SetupError as error:
            self._load_error = str(error)
            raise ModelError(self._load_error) from error
        except Exception as error:  # The runtimes share no error type: some raise a bare Exception.
            reason = " ".join(str(error).split()).rstrip(".")
            self._load_error = f"Could not load {self.weights.status().name} ({reason}): {self.weights.cure}."
            raise ModelError(self._load_error) from error
