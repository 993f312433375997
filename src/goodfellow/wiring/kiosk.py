"""Connects the kiosk agent to a device."""

import contextlib
import re
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager

from goodfellow.core.chromium import find_chromium
from goodfellow.core.errors import InputError
from goodfellow.core.settings import Settings
from goodfellow.kiosk.devices.port import Device
from goodfellow.kiosk.order.understand import check_order
from goodfellow.kiosk.practice.device import PracticeDevice
from goodfellow.kiosk.practice.generate import build_kiosk
from goodfellow.kiosk.request import Request
from goodfellow.kiosk.runners.base import BaseAgent
from goodfellow.kiosk.runners.langgraph import LangGraphAgent
from goodfellow.kiosk.screen.pixels.reader import PixelReader
from goodfellow.kiosk.steps.run import OrderRun
from goodfellow.store.database import Store

_DEFAULT_VIEWPORT = (1080, 1920)
_VIEWPORT_RANGE_PX = range(200, 4097)
_DEVICES = "practice, practice:SEED, browser:URL or cdp:URL"


def agent_for(request: Request, device: Device, store: Store) -> BaseAgent:
    return LangGraphAgent(OrderRun(request, device, PixelReader(), store.atlases))


@contextlib.asynccontextmanager
async def open_practice_agent(request: Request, store: Store) -> AsyncIterator[BaseAgent]:
    """An agent on the practice cafe, at a pace that a person can follow."""
    check_order(request.text)
    yield agent_for(request, PracticeDevice(build_kiosk(None), real_time=True), store)


def open_device(name: str, viewport: str | None, settings: Settings) -> AbstractAsyncContextManager[Device]:
    kind, _, address = name.strip().partition(":")
    if kind not in ("practice", "browser", "cdp"):
        raise InputError(f"There is no device called “{name}”: use {_DEVICES}.")
    if viewport and kind != "browser":
        raise InputError("--viewport goes only with a browser:URL device.")
    if kind == "practice":
        return contextlib.nullcontext(PracticeDevice(build_kiosk(_seed(address))))
    schemes = ("http://", "https://", "file://") if kind == "browser" else ("http://", "https://", "ws://", "wss://")
    if not address.startswith(schemes):
        raise InputError(f"The {kind} device needs a whole address, such as {kind}:http://127.0.0.1:9222.")
    from goodfellow.kiosk.devices import browser

    if kind == "cdp":
        return browser.attach(address)
    return browser.launch(address, _viewport(viewport), find_chromium(settings.chromium))


def _seed(text: str) -> int | None:
    if text and not re.fullmatch(r"[0-9]{1,18}", text):
        raise InputError(f"A practice kiosk's seed is a whole number of up to 18 digits, not “{text}”.")
    return int(text) if text else None


def _viewport(text: str | None) -> tuple[int, int]:
    if text is None:
        return _DEFAULT_VIEWPORT
    size = re.fullmatch(r"\s*([0-9]{1,5})\s*[xX×]\s*([0-9]{1,5})\s*", text)
    if not size or not all(int(side) in _VIEWPORT_RANGE_PX for side in size.groups()):
        raise InputError(f"A viewport is WIDTHxHEIGHT, each from 200 to 4096 pixels, not “{text}”.")
    return int(size[1]), int(size[2])
