"""A kiosk as a check is given it."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass

from goodfellow.kiosk.devices.port import Device
from goodfellow.kiosk.memory.visit import Visit
from goodfellow.kiosk.policies.situation import Policy
from goodfellow.kiosk.request import Request
from goodfellow.kiosk.runners.base import BaseAgent
from goodfellow.kiosk.steps.eyes import PixelReader


@dataclass(frozen=True)
class OpenKiosk:
    device: Device
    reader: PixelReader
    policy: Policy
    agent: Callable[[Request, Policy, Visit | None], BaseAgent]


@dataclass(frozen=True)
class KioskUnderTest:
    name: str
    request: Request
    """How each order is placed on it, but for the order's own words and answers."""
    open: Callable[[], AbstractAsyncContextManager[OpenKiosk]]
    """Called for each order."""
    is_opened_afresh: bool = False
    """Whether each opening shows a new screen, and not the one that the last order left."""
