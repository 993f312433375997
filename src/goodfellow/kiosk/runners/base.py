"""What every runner offers: one order on one device."""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator

from goodfellow.kiosk.report import Report, Step


class BaseAgent(ABC):
    @property
    @abstractmethod
    def report(self) -> Report: ...

    @abstractmethod
    def stream(self) -> AsyncGenerator[Step, None]:
        """Work until the order ends or needs a person."""

    @abstractmethod
    def resume(self, reply: str) -> AsyncGenerator[Step, None]:
        """Answer the open question and work on. A reply that does not answer it leaves the question open."""

    @abstractmethod
    def stop(self) -> None:
        """End the run as aborted: no further touch is made."""

    async def run(self) -> Report:
        async for _ in self.stream():
            pass
        return self.report
