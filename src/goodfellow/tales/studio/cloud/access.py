"""Which of Google's models does a job, and how it is reached."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class VertexAccount:
    project: str
    location: str
    access_token: Callable[[], Awaitable[str]]


@dataclass(frozen=True)
class Access:
    model: str
    model_setting: str
    address: str
    credentials: str | VertexAccount = field(repr=False)
    """A key is for the Developer API."""
