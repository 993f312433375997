"""From a device's name to the device."""

import contextlib
import re
from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING

from goodfellow.core.chromium import find_chromium
from goodfellow.core.errors import InputError
from goodfellow.core.plugins import plugin_names
from goodfellow.core.settings import Settings
from goodfellow.core.settings.devices import DEVICE_KINDS
from goodfellow.kiosk.devices.port import Device
from goodfellow.wiring.kiosk.plugin_devices import open_added_device

if TYPE_CHECKING:
    from goodfellow.kiosk.devices.android.device import AndroidDevice

_DEFAULT_VIEWPORT = (1080, 1920)
_VIEWPORT_RANGE_PX = range(200, 4097)
_DEVICES = "practice, practice:SEED, adb, adb:SERIAL, browser:URL or cdp:URL"


def settings_of_shop(owner_id: str, settings: Settings) -> Settings:
    """With only that shop's devices, by the names that it knows them by."""
    return settings.model_copy(update={"devices": settings.devices_of(owner_id)})


def offered_devices(settings: Settings) -> list[str]:
    """The names that an API caller may pick from. None of them is an address."""
    return ["practice", *settings.devices]


def device_address(name: str, settings: Settings) -> str:
    """What an offered name stands for. Anything else stands for itself."""
    return settings.devices.get(name.strip(), name.strip())


def open_device(
    name: str, viewport: str | None, settings: Settings, *, watched: bool = False, as_webview: bool = False
) -> AbstractAsyncContextManager[Device]:
    """A practice kiosk that is `watched` goes at a pace that a person can follow. A page that is shown `as_webview`
    tells only what Android would."""
    kind, _, address = device_address(name, settings).partition(":")
    if kind not in DEVICE_KINDS and kind not in (added := plugin_names("device")):
        known = ", ".join([*settings.devices, *added, _DEVICES])
        raise InputError(f"There is no device called “{name}”: use {known}.")
    if viewport and kind != "browser":
        raise InputError("--viewport goes only with a browser:URL device.")
    if kind not in DEVICE_KINDS:
        return open_added_device(kind, address)
    if kind == "practice":
        from goodfellow.kiosk.practice.device import PracticeDevice
        from goodfellow.kiosk.practice.generate import build_kiosk

        return contextlib.nullcontext(PracticeDevice(build_kiosk(_seed(address)), real_time=watched))
    if kind == "adb":
        return open_android(address, settings)
    schemes = ("http://", "https://", "file://") if kind == "browser" else ("http://", "https://", "ws://", "wss://")
    if not address.startswith(schemes):
        raise InputError(f"The {kind} device needs a whole address, such as {kind}:http://127.0.0.1:9222.")
    if kind == "cdp":
        from goodfellow.kiosk.devices.browser.attaching import attach

        return attach(address, as_webview=as_webview)
    from goodfellow.kiosk.devices.browser.launching import launch

    return launch(address, _viewport(viewport), find_chromium(settings.chromium), as_webview=as_webview)


def open_android(serial: str, settings: Settings) -> AbstractAsyncContextManager["AndroidDevice"]:
    from goodfellow.kiosk.devices.android.adb_client import AdbClient
    from goodfellow.kiosk.devices.android.device import attach
    from goodfellow.kiosk.devices.android.link import check_serial

    return attach(AdbClient(settings), check_serial(serial or settings.android_serial or ""))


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
