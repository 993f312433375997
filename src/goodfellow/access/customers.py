"""All that a customer's tablet may ask for. A route that is not named here is closed to it."""

import re
from urllib.parse import urlencode

from goodfellow.core.errors import InputError
from goodfellow.core.settings import Settings

_PAGE = "/kiosk/simple"

_ALLOWED = re.compile(
    rf"""
    (GET|HEAD) \s ({_PAGE} | /assets/.+)
    | GET \s (/api/models | /api/access/session | /tts/audio/[^/]+)
    | GET \s /agent/session/[^/]+ (/events | /screenshots/[^/]+)?
    | POST \s (/agent/(start|respond|interrupt) | /stt/[a-z_]+ | /tts/synthesize | /api/kiosk/aside)
    | (GET|POST) \s /api/kiosk/bell
    """,
    re.VERBOSE,
)


def customer_may(method: str, path: str) -> bool:
    return bool(_ALLOWED.fullmatch(f"{method} {path}"))


def customers_page(kiosk: str) -> str:
    return f"{_PAGE}?{urlencode({'device': kiosk})}"


def kiosks_of(owner_id: str, settings: Settings) -> list[str]:
    return ["practice", *settings.devices_of(owner_id)]


def checked_kiosk(kiosk: str | None, owner_id: str, settings: Settings) -> str | None:
    if kiosk is not None and kiosk not in (offered := kiosks_of(owner_id, settings)):
        raise InputError(f"There is no such kiosk: choose one of {', '.join(offered)}.")
    return kiosk
