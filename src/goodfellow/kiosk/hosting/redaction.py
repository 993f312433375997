"""Keeping kiosks' addresses out of what an API caller is told."""

import logging
import re
from collections.abc import Mapping

_DETAILS = re.compile(r" ?\(.*\)", re.DOTALL)
_END = r"[^\s]*[^\s.,:;]"
_ADDRESS = re.compile(rf"\b[a-z]+://{_END}|\b\d{{1,3}}(?:\.\d{{1,3}}){{3}}(?::\d+)?|[\w.:\[\]-]+:\d{{2,5}}\b")
_AROUND_A_HOST = re.compile(r"^\w+://(?:[^/]*@)?|(?::\d+)?(?:[/?#].*)?$")
_SERIAL = re.compile(r"\b(?=[\w-]*\d)[A-Za-z0-9][\w.-]{4,}\w")

_log = logging.getLogger(__name__)


def redact_addresses(addresses: Mapping[str, str], message: str, device: str) -> str:
    """A fault's sentence with the kiosk's name for its address. The log gets the whole of it."""
    kind, _, address = addresses.get(device, "practice").partition(":")
    if kind == "practice":
        return message
    # What stands in brackets comes from adb or the browser, and may list other shops' kiosks.
    told = _DETAILS.sub("", message)
    host = _AROUND_A_HOST.sub("", address)
    own = [rf"(?<![\w/]){re.escape(part)}(?::\d+)?(?!\w)" for part in (address, host) if part]
    # A plain `adb` is whichever device is plugged in, so its serial can only be known by its looks.
    patterns = [_ADDRESS.pattern, *own, *([_SERIAL.pattern] if kind == "adb" and not address else [])]
    told = re.sub("|".join(patterns), lambda _: f"“{device}”", told)
    if told != message:
        _log.warning("The kiosk %r: %r", device, message)
    return told
