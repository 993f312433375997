"""The kiosks that this machine works, and the way to Android devices."""

import re
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, Field
from pydantic_settings import BaseSettings, NoDecode

from goodfellow.core.owners import LOCAL_OWNER, OWNER_ID_PATTERN
from goodfellow.core.plugins import plugin_names

DEVICE_KINDS = ("practice", "adb", "browser", "cdp")
SHOP_ID = f"(?ai:{OWNER_ID_PATTERN})"
"""As a setting may write it, in either case."""

_MOST_DEVICES = 1000
_NAME = re.compile(rf"(?:{SHOP_ID}/)?\w[\w .-]{{0,39}}")


def _named_devices(listed: object) -> object:
    if not isinstance(listed, str):
        return listed
    kinds = (*DEVICE_KINDS, *plugin_names("device"))
    # An address may hold commas too, so an entry ends only where the next one's name and kind begin.
    next_entry = rf"\n|[,;](?=(?:[^,;=:/]*/)?[^,;=:/]*=\s*(?:{'|'.join(map(re.escape, kinds))})\b)"
    devices: dict[str, str] = {}
    for entry in filter(None, (entry.strip(" \t\r,;") for entry in re.split(next_entry, listed))):
        name, _, address = (part.strip() for part in entry.partition("="))
        shop, slash, name = name.rpartition("/")
        name = f"{shop.strip().lower()}{slash}{name.strip()}".removeprefix(f"{LOCAL_OWNER}/")
        if not _NAME.fullmatch(name) or address.partition(":")[0] not in kinds:
            raise ValueError("it must be NAME=DEVICE pairs with commas between them, such as counter=adb:R58M123")
        if address.startswith(("adb", "practice")) and re.search("[,;=]", address):
            raise ValueError(f"“{address}” is not one device")
        if name.rpartition("/")[2] in kinds or name in devices:
            raise ValueError(f"the name “{name}” is taken")
        devices[name] = address
    if len(devices) > _MOST_DEVICES:
        raise ValueError(f"it may name at most {_MOST_DEVICES:,} devices")
    return devices


class DeviceSettings(BaseSettings):
    devices: Annotated[dict[str, str], NoDecode, BeforeValidator(_named_devices)] = Field(default_factory=dict)
    """Addresses by name. Any shop's but this machine's own are named SHOP/NAME."""
    adb: Path | None = None

    # These go by adb's own names, and since they may have been set for another tool, are not checked until used.
    adb_server_socket: str | None = Field(default=None, validation_alias="ADB_SERVER_SOCKET")
    adb_server_address: str | None = Field(default=None, validation_alias="ANDROID_ADB_SERVER_ADDRESS")
    adb_server_port: str | None = Field(default=None, validation_alias="ANDROID_ADB_SERVER_PORT")
    android_serial: str | None = Field(default=None, validation_alias="ANDROID_SERIAL")
    android_home: Path | None = Field(default=None, validation_alias="ANDROID_HOME")

    def devices_of(self, owner_id: str) -> dict[str, str]:
        """One shop's addresses, by the names that it knows them by."""
        named = ((*name.rpartition("/"), address) for name, address in self.devices.items())
        return {name: address for shop, _, name, address in named if (shop or LOCAL_OWNER) == owner_id}
