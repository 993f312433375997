"""The kiosks that this machine works, and the way to Android devices."""

import re
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, Field
from pydantic_settings import BaseSettings, NoDecode

DEVICE_KINDS = ("practice", "adb", "browser", "cdp")

_MOST_DEVICES = 50
_NAME = re.compile(r"\w[\w .-]{0,39}")
# An address may hold commas too, so an entry ends only where the next one's name and kind begin.
_NEXT_ENTRY = re.compile(rf"\n|[,;](?=[^,;=:/]*=\s*(?:{'|'.join(DEVICE_KINDS)})\b)")


def _named_devices(listed: object) -> object:
    if not isinstance(listed, str):
        return listed
    devices: dict[str, str] = {}
    for entry in filter(None, (entry.strip(" \t\r,;") for entry in _NEXT_ENTRY.split(listed))):
        name, _, address = (part.strip() for part in entry.partition("="))
        if not _NAME.fullmatch(name) or address.partition(":")[0] not in DEVICE_KINDS:
            raise ValueError("it must be NAME=DEVICE pairs with commas between them, such as counter=adb:R58M123")
        if address.startswith(("adb", "practice")) and re.search("[,;=]", address):
            raise ValueError(f"“{address}” is not one device")
        if name in DEVICE_KINDS or name in devices:
            raise ValueError(f"the name “{name}” is taken")
        devices[name] = address
    if len(devices) > _MOST_DEVICES:
        raise ValueError(f"it may name at most {_MOST_DEVICES} devices")
    return devices


class DeviceSettings(BaseSettings):
    devices: Annotated[dict[str, str], NoDecode, BeforeValidator(_named_devices)] = Field(default_factory=dict)
    adb: Path | None = None

    # These go by adb's own names, and since they may have been set for another tool, are not checked until used.
    adb_server_socket: str | None = Field(default=None, validation_alias="ADB_SERVER_SOCKET")
    adb_server_address: str | None = Field(default=None, validation_alias="ANDROID_ADB_SERVER_ADDRESS")
    adb_server_port: str | None = Field(default=None, validation_alias="ANDROID_ADB_SERVER_PORT")
    android_serial: str | None = Field(default=None, validation_alias="ANDROID_SERIAL")
    android_home: Path | None = Field(default=None, validation_alias="ANDROID_HOME")
